//! Titled sheets of one puzzle or several.

use crate::calendar::words::Word;
use crate::draw::style::{MazeStyle, Solution};
use crate::error::Result;
use crate::geometry::path::Path;
use crate::geometry::primitives::Rect;
use crate::geometry::units::MM;
use crate::layout::document::{Document, NominalArea, PageLayout, PlacedPuzzle, StyledPuzzle};
use crate::layout::figure_fit::FigureRole;
use crate::layout::footer::Footer;
use crate::layout::page::{Align, Page, get_footer_height};
use crate::layout::puzzle_tile::format_puzzle_number;
use crate::layout::settings::{BOOK_PITCH, DocumentSettings};
use crate::layout::solutions::SolutionGrid;
use crate::maze::model::Maze;
use crate::parallel::try_map_in_parallel;
use crate::print::settings::PageNumber;
use crate::scene::drawing::Drawing;
use crate::scene::tree::{Layer, Scene};
use crate::text::typesetter::Weight;

struct WorksheetRegions {
    heading: Rect,
    subheading: Rect,
    puzzles: Rect,
    footer: Rect,
}

impl WorksheetRegions {
    fn new(settings: &DocumentSettings, mut area: Rect, footer_height: f64) -> Self {
        let mm = MM * settings.unit();
        let (heading, subheading, footer) =
            (area.cut_top(18.0 * mm), area.cut_top((9.0 * mm).max(14.0)), area.cut_bottom(footer_height));
        area.cut_top(3.0 * mm);
        area.cut_bottom(2.0 * mm);
        Self { heading, subheading, puzzles: area, footer }
    }

    /// The strip for a puzzle's number and the area for its maze. A puzzle by itself has the subheading.
    fn get_tile(&self, settings: &DocumentSettings, index: usize) -> (Rect, Rect) {
        if settings.book.per_page == 1 {
            return (self.subheading, self.puzzles);
        }
        let (columns, rows) = settings.get_arrangement();
        let mut tile = self.subheading.union(self.puzzles).tile(columns, rows, 7.0 * MM * settings.unit(), index);
        (tile.cut_top(self.subheading.height()), tile)
    }
}

pub struct WorksheetLayout;

impl PageLayout for WorksheetLayout {
    fn get_nominal_area(&self, settings: &DocumentSettings) -> Option<NominalArea> {
        let ((width, height), (columns, rows)) =
            (if settings.is_landscape() { (0.9, 0.6) } else { (0.865, 0.7) }, settings.get_arrangement());
        let get_share = |whole: f64, count: usize, gap: f64| (whole - gap * (count - 1) as f64) / count as f64;
        let shares = (
            get_share(width, columns, 0.04),
            get_share(height, rows, if settings.is_landscape() { 0.14 } else { 0.1 }),
        );
        Some(NominalArea { shares, usual_pitch: 7.0 * MM, pencil_pitch: BOOK_PITCH })
    }

    fn get_maze_area(&self, settings: &DocumentSettings, area: Rect) -> Rect {
        WorksheetRegions::new(settings, area, get_footer_height(settings)).get_tile(settings, 0).1
    }

    fn compose(&self, settings: &DocumentSettings, puzzles: &[StyledPuzzle], _: Option<&Maze>) -> Result<Document> {
        let title = settings.title.as_deref().unwrap_or(settings.words.get(if puzzles.len() > 1 {
            Word::Book
        } else {
            Word::Maze
        }));
        let mut document = Document { title: title.into(), ..Document::default() };
        let sheets = (settings.solution == Solution::Separate)
            .then(|| SolutionGrid::plan(settings, puzzles, &[12, 9, 6, 4, 2, 1]))
            .transpose()?;
        let page_count = puzzles.len().div_ceil(settings.book.per_page);
        let of = settings
            .print
            .get_bound_length(page_count + sheets.map_or(0, |sheets| puzzles.len().div_ceil(sheets.per_page())));
        let numbers: Vec<usize> = (1..=page_count).collect();
        for (scene, entries) in try_map_in_parallel(&numbers, |&number| {
            compose_worksheet(settings, puzzles, title, PageNumber { number, of })
        })? {
            document.pages.push(scene);
            document.entries.extend(entries);
        }
        if let Some(sheets) = sheets {
            let get_label =
                |index| if puzzles.len() > 1 { format_puzzle_number(settings, index) } else { title.into() };
            let labels: Vec<_> = (0..puzzles.len()).map(|index| (get_label(index), String::new())).collect();
            document.pages.extend(sheets.compose_pages(
                settings,
                puzzles,
                &labels,
                PageNumber { number: page_count + 1, of },
            )?);
        }
        Ok(document)
    }
}

fn compose_worksheet(
    settings: &DocumentSettings,
    puzzles: &[StyledPuzzle],
    title: &str,
    page_number: PageNumber,
) -> Result<(Scene, Vec<PlacedPuzzle>)> {
    let (per_page, is_set) = (settings.book.per_page, puzzles.len() > 1);
    let first_index = (page_number.number - 1) * per_page;
    let on_page = &puzzles[first_index..puzzles.len().min(first_index + per_page)];
    let mut page = Page::new(settings, &on_page[0].maze_style, page_number);
    let (mm, level) =
        (page.mm, on_page.first().filter(|first| on_page.iter().all(|puzzle| puzzle.level() == first.level())));
    let footer = Footer::new(&page, level, String::new())?;
    let regions = WorksheetRegions::new(settings, page.area, footer.height);
    let (mut heading, own_title) = (regions.heading, on_page[0].title.as_deref().filter(|_| per_page == 1));
    let has_fields = is_set || settings.maze_style.is_for_children;
    if has_fields {
        let mut fields = heading.cut_right(heading.width() * 0.42);
        heading.cut_right(5.0 * mm);
        page.draw_field(settings.words.get(Word::Name), 10.0, fields.cut_top(fields.height() / 2.0))?;
        page.draw_field(settings.words.get(Word::Date), 10.0, fields)?;
    }
    let (points, align) = if has_fields { (24.0, Align::Left) } else { (32.0, page.get_theme_align()) };
    page.write(own_title.unwrap_or(title), &page.get_text_style(Weight::Heading, points).aligned(align), heading)?;
    let mut entries = Vec::new();
    for (puzzle, index) in on_page.iter().zip(first_index..) {
        let (mut strip, mut room) = regions.get_tile(settings, index - first_index);
        let label = puzzle
            .title
            .clone()
            .unwrap_or_else(|| if is_set { format_puzzle_number(settings, index) } else { title.into() });
        if is_set {
            draw_number_badge(&mut page, index + 1, &mut strip)?;
            page.scene.bookmark.get_or_insert(label.clone());
        }
        let texts = [puzzle.title.as_deref().filter(|_| per_page > 1), puzzle.caption.as_deref()];
        let style = if puzzle.maze_style.is_for_children {
            page.get_text_style(Weight::Bold, 15.0)
        } else {
            page.get_text_style(Weight::Regular, 11.0)
        };
        page.write(&texts.into_iter().flatten().collect::<Vec<_>>().join(" · "), &style.aligned(align), strip)?;
        room.cut_top(if per_page > 1 { mm } else { 0.0 });
        let figure = puzzle.figure(settings, room, FigureRole::Puzzle)?;
        page.scene.extend(figure.with_solution(settings.solution));
        entries.push(PlacedPuzzle { page: page_number.number, label, figure, dates: Vec::new(), heading: Vec::new() });
    }
    footer.draw(&mut page, regions.footer)?;
    Ok((page.scene, entries))
}

/// Takes a badge with `number` from the left of `strip`.
fn draw_number_badge(page: &mut Page, number: usize, strip: &mut Rect) -> Result<()> {
    let (text, ink, height) = (number.to_string(), page.maze_style.accent.clone(), strip.height() * 0.9);
    let badge = strip.cut_left(height * (0.3 * text.len() as f64 + 0.45).max(1.0));
    let badge = Rect::new(badge.left, badge.centre().y - height / 2.0, badge.width(), height);
    strip.cut_left(3.0 * page.mm);
    page.scene.add(Layer::Decoration, Drawing::fill(Path::rounded_rect(badge, height / 2.0), &ink));
    page.write(
        &text,
        &page.get_text_style(Weight::Bold, 13.0).inked(&MazeStyle::ink_on(&ink)).aligned(Align::Centre),
        badge,
    )
    .map(drop)
}
