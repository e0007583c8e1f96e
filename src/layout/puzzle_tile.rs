//! One puzzle of a book, with its number and its caption.

use crate::calendar::words::Word;
use crate::draw::figure::Figure;
use crate::error::Result;
use crate::geometry::primitives::Rect;
use crate::layout::document::StyledPuzzle;
use crate::layout::figure_fit::FigureRole;
use crate::layout::page::{Align, Page};
use crate::layout::settings::DocumentSettings;
use crate::text::typesetter::Weight;

pub fn format_puzzle_number(settings: &DocumentSettings, index: usize) -> String {
    format!("{} {}", settings.words.get(Word::Maze), index + 1)
}

/// Sets the caption at the bottom of `room`, and fits the maze in the rest.
pub fn draw_captioned_puzzle(page: &mut Page, puzzle: &StyledPuzzle, mut room: Rect) -> Result<Figure> {
    let settings = page.settings;
    if let Some(panel) = &puzzle.panel {
        page.draw_panel(room, Some(panel), false);
        room = room.grown(-4.0 * page.mm);
    }
    if let Some(caption) = &puzzle.caption {
        let points =
            if puzzle.maze_style.is_for_children { 22.0 } else { 14.0 } / (settings.book.per_page as f64).sqrt().sqrt();
        let style =
            page.get_text_style(Weight::Bold, points).inked(&puzzle.maze_style.accent).aligned(Align::Centre).wrapped();
        page.write_caption(caption, &style, &mut room)?;
        room.cut_bottom(2.0 * page.mm);
    }
    let figure = puzzle.figure(settings, room, FigureRole::Puzzle)?;
    page.scene.extend(figure.with_solution(settings.solution));
    Ok(figure)
}
