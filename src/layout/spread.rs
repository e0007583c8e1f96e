//! The wall calendar that opens to art above, and dates with room to write below.

use crate::calendar::month::Month;
use crate::draw::style::Solution;
use crate::error::Result;
use crate::geometry::primitives::Rect;
use crate::geometry::units::MM;
use crate::layout::calendar::{compose_months, continue_event_list, draw_back_cover, fit_event_list, get_page_number};
use crate::layout::dates;
use crate::layout::document::{Document, NominalArea, PageLayout, PlacedPuzzle, StyledPuzzle};
use crate::layout::footer::Footer;
use crate::layout::heading::draw_heading;
use crate::layout::month_art::{draw_month_art, get_caption_height};
use crate::layout::page::Page;
use crate::layout::settings::{ART_PITCH, DocumentSettings, PENCIL_PITCH};
use crate::maze::model::Maze;
use crate::print::settings::PageNumber;
use crate::scene::tree::Scene;

pub struct SpreadLayout;

/// The part of the art page that is inside its panel.
fn get_art_area(settings: &DocumentSettings, area: Rect) -> Rect {
    area.grown(if settings.is_illustrated { -6.0 * MM * settings.unit() } else { 0.0 })
}

impl PageLayout for SpreadLayout {
    fn get_nominal_area(&self, settings: &DocumentSettings) -> Option<NominalArea> {
        let (shares, pitch) =
            if settings.is_illustrated { ((0.68, 0.7), ART_PITCH) } else { ((0.85, 0.7), PENCIL_PITCH) };
        Some(NominalArea { shares, usual_pitch: pitch, pencil_pitch: pitch })
    }

    fn get_maze_area(&self, settings: &DocumentSettings, area: Rect) -> Rect {
        let area = get_art_area(settings, area);
        Rect { bottom: area.bottom - get_caption_height(settings), ..area }
    }

    fn compose(
        &self,
        settings: &DocumentSettings,
        puzzles: &[StyledPuzzle],
        cover_maze: Option<&Maze>,
    ) -> Result<Document> {
        let mut document = compose_months(settings, puzzles, cover_maze, compose_spread)?;
        document.pages.push(draw_back_cover(settings, puzzles, &document, settings.solution == Solution::Separate)?);
        Ok(document)
    }
}

fn compose_spread(
    settings: &DocumentSettings,
    puzzle: &StyledPuzzle,
    month: Month,
    label: String,
    page_number: PageNumber,
) -> Result<(PlacedPuzzle, Vec<Scene>)> {
    let mut art = Page::new(settings, &puzzle.maze_style, page_number);
    art.draw_panel(art.area, puzzle.panel.as_ref(), false);
    let art_area = get_art_area(settings, art.area);
    let figure = draw_month_art(&mut art, puzzle, art_area, true)?;
    art.scene.bookmark = Some(label.clone());

    let mut page = Page::new(settings, &puzzle.maze_style, get_page_number(page_number.number + 1));
    let footer = Footer::new(&page, Some(puzzle), settings.title.clone().unwrap_or_default())?;
    let (mut area, mut heading) = (page.area, page.overlay());
    draw_heading(&mut heading, month, area.cut_top(17.0 * page.mm))?;
    footer.draw(&mut page, area.cut_bottom(footer.height))?;
    area.cut_bottom(2.0 * page.mm);
    let (list_area, dates, mut list) = fit_event_list(&page, |overlay, list_height| {
        let mut grid = area;
        let list_area = grid.cut_bottom(list_height);
        grid.cut_bottom(if list_height > 0.0 { 2.5 * overlay.mm } else { 0.0 });
        Ok((list_area, list_area, dates::draw_grid(overlay, month, grid)?))
    })?;
    let heading = heading.scene.all_items().to_vec();
    page.scene.extend([heading.clone(), dates.clone()].concat());
    list.draw_into(&mut page, list_area);
    let mut pages = [vec![art.scene], continue_event_list(page, list, &label)?].concat();
    // The next month must open with its art above.
    if pages.len() % 2 == 1 {
        let mut notes = Page::new(settings, &puzzle.maze_style, get_page_number(page_number.number + pages.len()));
        notes.rule_for_notes();
        pages.push(notes.scene);
    }
    Ok((PlacedPuzzle { page: page_number.number, label, figure, dates, heading }, pages))
}
