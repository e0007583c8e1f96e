//! Finds a layout's implementation, and does what all layouts share.

use crate::error::Result;
use crate::geometry::primitives::Rect;
use crate::geometry::units::{INCH, MM};
use crate::layout::bare::BareLayout;
use crate::layout::book::BookLayout;
use crate::layout::calendar::CalendarLayout;
use crate::layout::document::{Document, PageLayout, StyledPuzzle};
use crate::layout::figure_fit::get_marker_room;
use crate::layout::kind::Layout;
use crate::layout::page::Page;
use crate::layout::poster::PosterLayout;
use crate::layout::settings::{DocumentSettings, FINE_PITCH, get_paper_scale};
use crate::layout::spread::SpreadLayout;
use crate::layout::worksheet::WorksheetLayout;
use crate::maze::model::Maze;
use crate::print::settings::PageNumber;
use crate::select::frame::Frame;

fn get_page_layout(layout: Layout) -> &'static dyn PageLayout {
    match layout {
        Layout::Maze => &BareLayout,
        Layout::Calendar | Layout::Days => &CalendarLayout,
        Layout::Spread => &SpreadLayout,
        Layout::Poster => &PosterLayout,
        Layout::Page => &WorksheetLayout,
        Layout::Book => &BookLayout,
    }
}

/// A4 and Letter count as the sheet that fits both, so that a locale or a printer changes no maze.
pub fn get_nominal_paper(trim: Rect) -> Rect {
    let (short, long) = (trim.width().min(trim.height()), trim.width().max(trim.height()));
    let is_near = |[width, height]: [f64; 2]| (short - width).abs() + (long - height).abs() < 1.0;
    match [[210.0 * MM, 297.0 * MM], [8.5 * INCH, 11.0 * INCH]].into_iter().any(is_near) {
        true if trim.width() > trim.height() => Rect::new(0.0, 0.0, 11.0 * INCH, 210.0 * MM),
        true => Rect::new(0.0, 0.0, 210.0 * MM, 11.0 * INCH),
        false => trim,
    }
}

/// The room that mazes are planned for on `paper`. Only a fixed pitch makes it depend on the real page.
pub fn get_frame(settings: &DocumentSettings, paper: Rect) -> Frame {
    let Some(nominal) = get_page_layout(settings.layout).get_nominal_area(settings) else {
        return Frame {
            proportion: settings.canvas_proportion,
            usual: 20.0,
            comfortable: 200.0,
            finest: 200.0,
            fixed: false,
            min_art_area: 250.0,
        };
    };
    let (width, height) = (paper.width() * nominal.shares.0, paper.height() * nominal.shares.1);
    // Large sheets get bolder mazes, not ever larger ones.
    let count_pitches = |pitch: f64| width / (pitch * (get_paper_scale(paper) / 1.5).max(1.0));
    let frame = Frame {
        proportion: height / width,
        usual: count_pitches(nominal.usual_pitch),
        comfortable: count_pitches(nominal.pencil_pitch),
        finest: count_pitches(FINE_PITCH),
        fixed: false,
        // On a small sheet, the easiest drawing must be coarser to leave room for a ramp.
        min_art_area: (0.165 * count_pitches(nominal.pencil_pitch).powi(2) * height / width).clamp(110.0, 250.0),
    };
    let room = get_maze_room(settings);
    settings.maze_style.cell.map_or(frame, |cell| Frame {
        proportion: (room.height() - cell) / (room.width() - cell),
        usual: room.width() / cell - 1.0,
        fixed: true,
        ..frame
    })
}

/// The room that the walls of a maze really have on a page.
pub fn get_maze_room(settings: &DocumentSettings) -> Rect {
    let mut room =
        get_page_layout(settings.layout).get_maze_area(settings, settings.area(PageNumber { number: 1, of: 1 }));
    room.cut_top(2.0 * get_marker_room(settings));
    room.grown(-1.0)
}

/// Lays out the pages, and adds any that the printer's page count needs.
pub fn compose_document(
    settings: &DocumentSettings,
    puzzles: &[StyledPuzzle],
    cover_maze: Option<&Maze>,
) -> Result<Document> {
    let mut document = get_page_layout(settings.layout).compose(settings, puzzles, cover_maze)?;
    let of = if settings.layout.is_paged() {
        settings.print.get_bound_length(document.pages.len())
    } else {
        document.pages.len()
    };
    document.padding = of - document.pages.len();
    for number in document.pages.len() + 1..=of {
        let mut page = Page::new(settings, &settings.maze_style, PageNumber { number, of });
        // Printers reject a long run of empty pages, so these are ruled for notes.
        if document.padding > 1 {
            page.rule_for_notes();
        }
        document.pages.push(page.scene);
    }
    Ok(document)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a4_and_letter_share_a_nominal_paper_that_fits_both() {
        let [a4, letter, a3] = [(210.0, 297.0), (215.9, 279.4), (297.0, 420.0)]
            .map(|(width, height)| Rect::new(0.0, 0.0, width * MM, height * MM));
        assert_eq!(get_nominal_paper(a4), get_nominal_paper(letter));
        assert!(a4.contains(get_nominal_paper(a4)) && letter.grown(1e-9).contains(get_nominal_paper(a4)));
        assert_eq!(get_nominal_paper(a3), a3);
    }
}
