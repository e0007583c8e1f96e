//! The year on one sheet: one maze, whose route passes through the twelve months in order.

use chrono::{Datelike, NaiveDate};

use crate::calendar::month::{Month, list_weekdays, list_years};
use crate::calendar::words::Word;
use crate::color::ink::Ink;
use crate::draw::figure::HAIRLINE;
use crate::draw::style::Solution;
use crate::error::Result;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Rect, Transform};
use crate::geometry::units::MM;
use crate::layout::calendar::{LIST_SHARE, continue_event_list, get_page_number};
use crate::layout::dates;
use crate::layout::document::{Document, NominalArea, PageLayout, PlacedPuzzle, StyledPuzzle};
use crate::layout::event_list::EventList;
use crate::layout::figure_fit::FigureRole;
use crate::layout::footer::Footer;
use crate::layout::page::{Align, Page, TextStyle, get_footer_height};
use crate::layout::settings::{ART_PITCH, DocumentSettings};
use crate::maze::model::Maze;
use crate::scene::drawing::Drawing;
use crate::scene::tree::{Item, Layer};
use crate::text::typesetter::Weight;

use unicode_segmentation::UnicodeSegmentation;

pub struct PosterLayout;

fn cut_heading(settings: &DocumentSettings, area: &mut Rect) -> Rect {
    area.cut_top(17.0 * MM * settings.unit())
}

impl PageLayout for PosterLayout {
    fn get_nominal_area(&self, settings: &DocumentSettings) -> Option<NominalArea> {
        let shares = if settings.is_landscape() { (0.9, 0.7) } else { (0.865, 0.77) };
        Some(NominalArea { shares, usual_pitch: ART_PITCH, pencil_pitch: ART_PITCH })
    }

    fn get_maze_area(&self, settings: &DocumentSettings, mut area: Rect) -> Rect {
        cut_heading(settings, &mut area);
        Rect { bottom: area.bottom - get_footer_height(settings), ..area }
    }

    fn compose(&self, settings: &DocumentSettings, puzzles: &[StyledPuzzle], _: Option<&Maze>) -> Result<Document> {
        let (puzzle, years) = (&puzzles[0], list_years(&settings.calendar.months).join("–"));
        let mut page = Page::new(settings, &puzzle.maze_style, get_page_number(1));
        let (mut area, mut heading) = (page.area, page.overlay());
        let title = settings.title.as_deref().unwrap_or(settings.words.get(Word::Calendar));
        let mut line = cut_heading(settings, &mut area);
        let style = page.get_text_style(Weight::Heading, 40.0).on(line.bottom - 4.5 * page.mm);
        if !title.contains(&years) {
            line.right = heading
                .write(&years, &style.clone().inked(&puzzle.maze_style.accent).aligned(Align::Right), line)?
                .left
                - 6.0 * page.mm;
        }
        heading.write(title, &style, line)?;
        let footer = Footer::new(&page, None, puzzle.caption.clone().unwrap_or_default())?;
        footer.draw(&mut page, area.cut_bottom(footer.height))?;
        let mut event_dates: Vec<NaiveDate> =
            settings.calendar.event_index.events().iter().map(|event| event.date).collect();
        event_dates.dedup();
        let mut list = EventList::new(&page, &event_dates, area.width())?;
        let list_area = area.cut_bottom(list.height().min(page.area.height() * LIST_SHARE));
        list.draw_into(&mut page, list_area);

        let (figure, mut dates) = (puzzle.figure(settings, area, FigureRole::Puzzle)?, page.overlay());
        for (room, &month) in figure.rooms().zip(&settings.calendar.months) {
            draw_room(&mut dates, month, room)?;
        }
        let [heading, dates] = [heading, dates].map(|overlay| overlay.scene.all_items().to_vec());
        // The months have tints of their own, in place of the rooms' wash.
        let is_kept =
            |item: &Item| !matches!(item.layer, Layer::Decoration | Layer::Shading) || !settings.is_illustrated;
        page.scene.extend(
            figure
                .with_solution(settings.solution)
                .into_iter()
                .filter(is_kept)
                .chain(heading.clone())
                .chain(dates.clone()),
        );
        let mut pages = continue_event_list(page, list, title)?;
        if settings.solution == Solution::Separate {
            let mut solved = Page::new(settings, &puzzle.maze_style, get_page_number(pages.len() + 1));
            solved.write(settings.words.get(Word::Solution), &style, cut_heading(settings, &mut { solved.area }))?;
            solved
                .scene
                .extend(figure.with_solution(Solution::Overlay).into_iter().filter(is_kept).chain(dates.clone()));
            pages.push(solved.scene);
        }
        let entry = PlacedPuzzle { page: 1, label: years, figure, dates, heading };
        Ok(Document { title: title.into(), pages, entries: vec![entry], ..Document::default() })
    }
}

/// A month's name, drawing and dates, in its room.
fn draw_room(page: &mut Page, month: Month, room: Rect) -> Result<()> {
    let (settings, mut accent) = (page.settings, page.maze_style.accent.clone());
    let mut area = room.grown(-room.height() * 0.05);
    let mut heading = area.cut_top(area.height() * 0.24);
    if let Some((drawing, picture)) = settings.calendar.pictures.get(month.first.month0() as usize) {
        if !page.maze_style.is_line_art && page.maze_style.paper().lightness() > 0.5 {
            accent = Ink::screen(drawing.accent);
            page.scene.add(Layer::Decoration, Drawing::fill(Path::rect(room), &Ink::screen(drawing.panel)));
        }
        page.scene
            .add(Layer::Art, picture.draw(Transform::fitting(picture.frame, heading.cut_right(heading.height()))));
    }
    let smallest = settings.print.rules().smallest_type;
    let get_style = |weight, size: f64| TextStyle { size: size.max(smallest), ..page.get_text_style(weight, 0.0) };
    let row_height = area.height() / 7.0;
    let [title, weekday, number] = [(Weight::Heading, 1.25), (Weight::Bold, 0.5), (Weight::Regular, 0.78)]
        .map(|(weight, share)| get_style(weight, row_height * share));
    heading.cut_left(area.width() * 0.02);
    page.write(settings.locale.month_name(month.first.month()), &title.inked(&accent), heading)?;
    let get_cell = |index: usize| area.tile(7, 7, 0.0, index / 7 * 7 + dates::get_column(settings, index % 7));
    for (index, day) in list_weekdays(settings.calendar.week_start).enumerate() {
        let name = settings.locale.short_weekday(day);
        let fits = settings.typesetter.line(name, Weight::Bold)?.width * smallest < area.width() / 7.0;
        page.write(
            if fits { name } else { name.graphemes(true).next().unwrap_or(name) },
            &weekday.clone().aligned(Align::Centre),
            get_cell(index),
        )?;
    }
    for (date, index) in month.dates().zip(7 + month.first_column(settings.calendar.week_start) as usize..) {
        let mut style = number.clone().aligned(Align::Centre);
        if dates::is_day_off(settings, date) {
            style = TextStyle { weight: Weight::Bold, ..style }.inked(&accent);
        }
        let digits = page.write(&date.day().to_string(), &style, get_cell(index))?;
        if !settings.calendar.event_index.on(date).is_empty() {
            page.draw_rules(digits, [digits.bottom + row_height * 0.12], &accent, HAIRLINE);
        }
    }
    Ok(())
}
