//! The picture half of a month: its panel, photo, maze and caption.

use crate::draw::figure::Figure;
use crate::error::Result;
use crate::geometry::primitives::Rect;
use crate::layout::document::StyledPuzzle;
use crate::layout::figure_fit::FigureRole;
use crate::layout::heading::get_caption_style;
use crate::layout::page::{LEADING, Page};
use crate::layout::settings::DocumentSettings;

/// Takes a photo's frame from `area`, along its longer side.
pub fn cut_photo_frame(area: &mut Rect, gap: f64) -> Rect {
    let (cut, length): (fn(&mut Rect, f64) -> Rect, f64) =
        if area.width() > area.height() { (Rect::cut_left, area.width()) } else { (Rect::cut_top, area.height()) };
    let frame = cut(area, length * 0.36);
    cut(area, gap);
    frame
}

/// The height that an illustrated month keeps for a caption of one line.
pub fn get_caption_height(settings: &DocumentSettings) -> f64 {
    settings.get_type_size(13.0) * LEADING + 0.1
}

/// Fits the maze in `area`, beside the photo and, with `has_caption`, above the caption.
pub fn draw_month_art(page: &mut Page, puzzle: &StyledPuzzle, mut area: Rect, has_caption: bool) -> Result<Figure> {
    if let Some(caption) = puzzle.caption.as_deref().filter(|_| has_caption) {
        page.write_caption(caption, &get_caption_style(page), &mut area)?;
        area.cut_bottom(if puzzle.photo.is_some() { 3.0 * page.mm } else { 0.0 });
    }
    if let Some(photo) = &puzzle.photo {
        page.draw_photo(photo, cut_photo_frame(&mut area, 4.0 * page.mm));
    }
    // A shape's doors may be at its sides, which leaves nothing to part it from the dates.
    let gap = if puzzle.maze.geometry.is_shaped && !page.settings.is_illustrated { 2.5 * page.mm } else { 0.0 };
    let figure = puzzle.figure(page.settings, area.grown(-gap), FigureRole::Puzzle)?;
    page.scene.extend(figure.with_solution(page.settings.solution));
    Ok(figure)
}
