//! The calendar: a cover, a page a month, and the solutions.

use chrono::{Datelike, NaiveDate};

use crate::calendar::month::{Month, list_years};
use crate::calendar::words::Word;
use crate::draw::style::Solution;
use crate::error::Result;
use crate::geometry::primitives::Rect;
use crate::layout::cover::draw_calendar_cover;
use crate::layout::document::{Document, NominalArea, PageLayout, PlacedPuzzle, StyledPuzzle};
use crate::layout::event_list::EventList;
use crate::layout::figure_fit::FigureRole;
use crate::layout::footer::Footer;
use crate::layout::heading::{cut_caption_area, draw_heading, get_caption_style};
use crate::layout::kind::Layout;
use crate::layout::month_art::{draw_month_art, get_caption_height};
use crate::layout::month_regions::{ContentHeights, MonthRegions};
use crate::layout::page::{LEADING, Page};
use crate::layout::settings::{ART_PITCH, BOOK_PITCH, DocumentSettings, PENCIL_PITCH};
use crate::layout::solutions::SolutionGrid;
use crate::layout::{dates, days};
use crate::maze::model::Maze;
use crate::parallel::{run_both, try_map_in_parallel};
use crate::print::settings::PageNumber;
use crate::scene::tree::{Item, Scene};
use crate::text::typesetter::Weight;

/// The most of a month's page that a list of events may take. The rest follows on more pages.
pub const LIST_SHARE: f64 = 0.2;

pub struct CalendarLayout;

impl PageLayout for CalendarLayout {
    fn get_nominal_area(&self, settings: &DocumentSettings) -> Option<NominalArea> {
        let (shares, pitch) = match (settings.layout.traits().has_rooms, settings.is_landscape()) {
            (false, false) if settings.is_illustrated => ((0.75, 0.51), ART_PITCH),
            (false, true) if settings.is_illustrated => ((0.5, 0.76), ART_PITCH),
            (false, false) => ((0.865, 0.475), PENCIL_PITCH),
            (false, true) => ((0.53, 0.74), PENCIL_PITCH),
            (true, false) => ((0.865, 0.72), BOOK_PITCH),
            (true, true) => ((0.9, 0.62), BOOK_PITCH),
        };
        Some(NominalArea { shares, usual_pitch: pitch, pencil_pitch: pitch })
    }

    fn get_maze_area(&self, settings: &DocumentSettings, area: Rect) -> Rect {
        let mut maze = MonthRegions::new(settings, area, ContentHeights::get_nominal(settings)).maze;
        maze.cut_bottom(if settings.is_illustrated { get_caption_height(settings) } else { 0.0 });
        maze
    }

    fn compose(
        &self,
        settings: &DocumentSettings,
        puzzles: &[StyledPuzzle],
        cover_maze: Option<&Maze>,
    ) -> Result<Document> {
        let mut document = compose_months(settings, puzzles, cover_maze, compose_month)?;
        if settings.solution == Solution::Separate {
            let plan = SolutionGrid::plan(settings, puzzles, &[12, 6, 4, 2, 1][usize::from(puzzles.len() > 4)..])?;
            document.pages.extend(plan.compose_pages(
                settings,
                puzzles,
                &list_labels(&document),
                get_page_number(document.pages.len() + 1),
            )?);
        }
        if settings.brand.has_back_cover {
            document.pages.push(draw_back_cover(settings, puzzles, &document, false)?);
        }
        Ok(document)
    }
}

pub type MonthComposer =
    fn(&DocumentSettings, &StyledPuzzle, Month, String, PageNumber) -> Result<(PlacedPuzzle, Vec<Scene>)>;

/// The cover, and then the pages that `compose` gives each month.
pub fn compose_months(
    settings: &DocumentSettings,
    puzzles: &[StyledPuzzle],
    cover_maze: Option<&Maze>,
    compose: MonthComposer,
) -> Result<Document> {
    let years = list_years(&settings.calendar.months).join("–");
    let compose_all = |first_pages: &[usize]| {
        let months: Vec<_> = puzzles.iter().zip(&settings.calendar.months).zip(first_pages).collect();
        try_map_in_parallel(&months, |&((puzzle, month), &number)| {
            let name = settings.locale.month_name(month.first.month());
            let label = if years.contains('–') { format!("{name} {}", month.first.year()) } else { name.into() };
            compose(puzzle.own_settings.as_deref().unwrap_or(settings), puzzle, *month, label, get_page_number(number))
        })
    };
    let pages_per_month = if settings.layout == Layout::Spread { 2 } else { 1 };
    let expected: Vec<usize> = (0..puzzles.len()).map(|index| 2 + index * pages_per_month).collect();
    let (cover, months) = run_both(
        || draw_calendar_cover(settings, get_page_number(1), cover_maze.expect("a calendar has a cover").clone()),
        || compose_all(&expected),
    );
    let mut months = months?;
    // A page's side sets its margins, and events that run on move the later months.
    let actual: Vec<usize> =
        months.iter().scan(2, |next, month| Some(std::mem::replace(next, *next + month.1.len()))).collect();
    if actual != expected {
        months = compose_all(&actual)?;
    }
    let title = settings.title.clone().unwrap_or_else(|| format!("{} {years}", settings.words.get(Word::Calendar)));
    let (cover, cover_art) = cover?;
    let mut document = Document { title, pages: vec![cover], cover_art, ..Document::default() };
    for (entry, pages) in months {
        document.entries.push(PlacedPuzzle { page: document.pages.len() + 1, ..entry });
        document.pages.extend(pages);
    }
    Ok(document)
}

/// No calendar is long enough to need more than the first gutter.
pub fn get_page_number(number: usize) -> PageNumber {
    PageNumber { number, of: 1 }
}

fn list_labels(document: &Document) -> Vec<(String, String)> {
    document.entries.iter().map(|entry| (entry.label.clone(), String::new())).collect()
}

/// Every month's maze on one page, solved or not, above the footer.
pub fn draw_back_cover(
    settings: &DocumentSettings,
    puzzles: &[StyledPuzzle],
    document: &Document,
    is_solved: bool,
) -> Result<Scene> {
    let mut page = Page::new(settings, &settings.maze_style, get_page_number(document.pages.len() + 1));
    let footer = Footer::new(&page, None, String::new())?;
    if settings.brand.footer.is_some()
        || settings.brand.logos.iter().any(Option::is_some)
        || settings.brand.qr_pattern.is_some()
    {
        let area = page.area.cut_bottom(footer.height);
        footer.draw(&mut page, area)?;
        page.area.cut_bottom(3.0 * page.mm);
    }
    let title = if is_solved { settings.words.get(Word::Solutions) } else { &document.title };
    SolutionGrid::fit_all(page.area, puzzles.len()).draw_page(
        &mut page,
        title,
        puzzles,
        &list_labels(document),
        is_solved,
        is_solved,
    )?;
    Ok(page.scene)
}

/// Draws dates with `draw_dates`, which is given the list's height and returns the days that overflow. The list
/// takes room from the days, which may then send more to the list.
pub fn fit_event_list<T>(
    page: &Page,
    mut draw_dates: impl FnMut(&mut Page, f64) -> Result<(T, Rect, Vec<NaiveDate>)>,
) -> Result<(T, Vec<Item>, EventList)> {
    let mut list_height = 0.0;
    loop {
        let mut overlay = page.overlay();
        let (outcome, list_area, overflow) = draw_dates(&mut overlay, list_height)?;
        let list = EventList::new(page, &overflow, list_area.width())?;
        let needed_height = list.height().min(page.area.height() * LIST_SHARE);
        if needed_height <= list_height {
            return Ok((outcome, overlay.scene.all_items().to_vec(), list));
        }
        list_height = needed_height;
    }
}

/// `page`, and any pages that the rest of `list` runs on to.
pub fn continue_event_list(page: Page, mut list: EventList, label: &str) -> Result<Vec<Scene>> {
    let mut pages = vec![page.scene];
    while !list.is_empty() {
        let mut next = Page::new(page.settings, page.maze_style, get_page_number(page.number.number + pages.len()));
        let mut area = next.area;
        next.write(label, &next.get_text_style(Weight::Heading, 24.0), area.cut_top(14.0 * next.mm))?;
        list.draw_into(&mut next, area);
        pages.push(next.scene);
    }
    Ok(pages)
}

fn compose_month(
    settings: &DocumentSettings,
    puzzle: &StyledPuzzle,
    month: Month,
    label: String,
    page_number: PageNumber,
) -> Result<(PlacedPuzzle, Vec<Scene>)> {
    let mut page = Page::new(settings, &puzzle.maze_style, page_number);
    let (caption, caption_style) = (puzzle.caption.as_deref().unwrap_or_default(), get_caption_style(&page));
    let mut heights = ContentHeights::get_nominal(settings);
    let nominal = MonthRegions::new(settings, page.area, heights);
    let footer_page =
        Page { area: Rect { left: nominal.footer.left, right: nominal.footer.right, ..page.area }, ..page.overlay() };
    let footer = Footer::new(&footer_page, Some(puzzle), settings.title.clone().unwrap_or_default())?;
    heights.footer = footer.height;
    if !settings.is_illustrated {
        let extra_height =
            page.measure_height(caption, &caption_style, nominal.heading.width())? - caption_style.size * LEADING;
        heights.caption = extra_height.clamp(0.0, page.area.height() * 0.12);
    }
    let (regions, dates, mut list) = fit_event_list(&page, |overlay, list| {
        let regions = MonthRegions::new(settings, overlay.area, ContentHeights { list, ..heights });
        let overflow = match settings.layout.traits().has_rooms {
            true => days::draw_rooms(
                overlay,
                month,
                &puzzle.figure(settings, regions.maze, FigureRole::Puzzle)?,
                regions.dates,
            )?,
            false => dates::draw_grid(overlay, month, regions.dates)?,
        };
        let list_area = regions.list;
        Ok((regions, list_area, overflow))
    })?;
    // Only the sides that are on the page's margin reach into it.
    let panel = page.get_panel_area().intersection(regions.panel.grown(7.0 * page.mm));
    let inner = regions.panel.grown(if settings.is_landscape() { 5.5 } else { 3.0 } * page.mm);
    let choose =
        |edge: fn(Rect) -> f64| edge(if (edge(regions.panel) - edge(page.area)).abs() < 0.01 { panel } else { inner });
    let panel = Rect {
        left: choose(|area| area.left),
        top: choose(|area| area.top),
        right: choose(|area| area.right),
        bottom: choose(|area| area.bottom),
    };
    page.draw_panel(panel, puzzle.panel.as_ref(), true);
    let (mut heading, mut heading_area) = (page.overlay(), regions.heading);
    heading.scene.bleed = page.scene.bleed;
    if !settings.is_illustrated {
        heading.write(caption, &caption_style, cut_caption_area(&page, &mut heading_area, heights.caption))?;
    }
    draw_heading(&mut heading, month, heading_area)?;
    // Where the heading is in the panel, the caption goes under it.
    let is_side_column = settings.is_illustrated && regions.panel.left < regions.maze.left;
    if is_side_column {
        let column = Rect { right: regions.maze.left + 8.0 * page.mm, ..regions.panel };
        let height = page.measure_height(caption, &caption_style, column.width())?.min(column.height() * 0.7);
        heading.write(caption, &caption_style, Rect { top: column.bottom - height, ..column })?;
    }
    let maze_area = Rect { left: regions.maze.left + if is_side_column { 8.0 * page.mm } else { 0.0 }, ..regions.maze };
    let figure = draw_month_art(&mut page, puzzle, maze_area, settings.is_illustrated && !is_side_column)?;
    let heading = heading.scene.all_items().to_vec();
    page.scene.extend([heading.clone(), dates.clone()].concat());
    list.draw_into(&mut page, regions.list);
    footer.draw(&mut page, regions.footer)?;
    page.scene.bookmark = Some(label.clone());
    let pages = continue_event_list(page, list, &label)?;
    Ok((PlacedPuzzle { page: page_number.number, label, figure, dates, heading }, pages))
}
