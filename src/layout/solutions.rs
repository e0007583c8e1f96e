//! Pages of small solved mazes.

use crate::calendar::words::Word;
use crate::error::{Result, refuse};
use crate::geometry::primitives::{Rect, Transform};
use crate::geometry::units::MM;
use crate::layout::document::StyledPuzzle;
use crate::layout::figure_fit::FigureRole;
use crate::layout::page::{Align, Page, draw_running_foot, get_footer_height};
use crate::layout::settings::DocumentSettings;
use crate::parallel::try_map_in_parallel;
use crate::print::settings::PageNumber;
use crate::scene::tree::Scene;
use crate::text::typesetter::Weight;

/// Pitches in points: at which a route is easy to follow, and at which it barely clears the walls.
const CLEAR_PITCH: f64 = 4.2;
const LEAST_PITCH: f64 = 2.8;

/// How the solutions are arranged on their pages.
#[derive(Clone, Copy)]
pub struct SolutionGrid {
    columns: usize,
    rows: usize,
}

/// A page's heading, and the area for its mazes.
fn split_solutions_page(settings: &DocumentSettings, mut area: Rect) -> (Rect, Rect) {
    let mm = MM * settings.unit();
    let heading = area.cut_top(13.0 * mm);
    area.cut_top(4.0 * mm);
    area.cut_bottom(if settings.layout.traits().is_bound { get_footer_height(settings) + 2.0 * mm } else { 0.0 });
    (heading, area)
}

impl SolutionGrid {
    /// The user's number to a page, or else the first of `counts` that keeps every route clear.
    pub fn plan(settings: &DocumentSettings, puzzles: &[StyledPuzzle], counts: &[usize]) -> Result<Self> {
        let area = split_solutions_page(settings, settings.area(PageNumber { number: 1, of: puzzles.len() })).1;
        let best_for = |count: usize| {
            let arrangements = (1..=count)
                .filter(|&columns| count.is_multiple_of(columns))
                .map(|columns| Self { columns, rows: count / columns });
            let finest = |sheets: Self| {
                let room = sheets.get_tile(settings, area, 0).1.grown(-3.0 * MM * settings.unit());
                (
                    puzzles
                        .iter()
                        .map(|puzzle| Transform::fitting(puzzle.maze.geometry.bounds, room).scale)
                        .fold(f64::MAX, f64::min),
                    sheets,
                )
            };
            arrangements.map(finest).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Self { columns: 1, rows: 1 }))
        };
        let Some(requested) = settings.solutions_per_page else {
            // A book's price follows its page count, so four to a page may be finer.
            let counts = counts.iter().filter(|&&count| count < 2 * puzzles.len());
            return Ok(counts
                .map(|&count| best_for(count))
                .find(|best| {
                    best.0
                        >= if best.1.per_page() <= 4 && settings.layout.traits().is_bound {
                            LEAST_PITCH
                        } else {
                            CLEAR_PITCH
                        }
                })
                .unwrap_or(best_for(1))
                .1);
        };
        if best_for(requested).0 < LEAST_PITCH {
            let most = [12, 9, 6, 4, 2].into_iter().find(|&count| best_for(count).0 >= LEAST_PITCH).unwrap_or(1);
            refuse!(
                "solutions-per-page",
                "{requested} solutions a page would be too small to follow; the most that can be is --solutions-per-page {most}"
            );
        }
        Ok(best_for(requested).1)
    }

    /// The arrangement that gives `count` mazes large squares in `area`, with few left empty.
    pub fn fit_all(area: Rect, count: usize) -> Self {
        let get_side = |sheets: &Self| {
            (area.width() / sheets.columns as f64).min(area.height() * 0.8 / sheets.rows as f64) * count as f64
                / sheets.per_page() as f64
        };
        let arrangements = (1..=count).map(|columns| Self { columns, rows: count.div_ceil(columns) });
        arrangements.max_by(|a, b| get_side(a).total_cmp(&get_side(b))).unwrap_or(Self { columns: 1, rows: 1 })
    }

    pub fn per_page(self) -> usize {
        self.columns * self.rows
    }

    /// The label's strip and the maze's area.
    fn get_tile(self, settings: &DocumentSettings, area: Rect, index: usize) -> (Rect, Rect) {
        let mut tile = area.tile(
            self.columns,
            self.rows,
            if self.per_page() > 9 && settings.is_illustrated { 3.0 } else { 7.0 } * MM * settings.unit(),
            index,
        );
        (tile.cut_top(settings.get_type_size(10.0) * 1.5), tile)
    }

    /// The first page of the solutions has a bookmark and the seed, which lets a printed run be generated again.
    pub fn draw_page(
        self,
        page: &mut Page,
        title: &str,
        puzzles: &[StyledPuzzle],
        labels: &[(String, String)],
        is_solved: bool,
        is_first: bool,
    ) -> Result<()> {
        let settings = page.settings;
        let (mut heading, area) = split_solutions_page(settings, page.area);
        let align = if page.get_theme_align() == Align::Centre { Align::Centre } else { Align::Left };
        if is_first {
            let seed = format!("seed {}", settings.seed);
            let style =
                page.get_text_style(Weight::Regular, 7.0).inked(&settings.maze_style.muted(0.6)).aligned(Align::Right);
            let width = settings.typesetter.line(&seed, style.weight)?.width * style.size + page.mm;
            page.write(&seed, &style, heading.cut_right(width))?;
            heading.left += if align == Align::Centre { width } else { 0.0 };
            page.scene.bookmark = Some(title.into());
        }
        page.write(title, &page.get_text_style(Weight::Heading, 28.0).aligned(align), heading)?;
        for (index, (puzzle, (name, note))) in puzzles.iter().zip(labels).enumerate() {
            let (mut strip, mut room) = self.get_tile(settings, area, index);
            // A month's own background is the ground that its colours were chosen for.
            let own_background = puzzle.maze_style.background.as_ref().filter(|ink| *ink != page.maze_style.paper());
            if let Some(panel) = puzzle.panel.as_ref().or(own_background) {
                page.draw_panel(room, Some(panel), false);
                room = room.grown(-1.2 * page.mm);
            }
            let figure = puzzle.figure(settings, room, FigureRole::Illustration)?;
            let baseline = strip.bottom - strip.height() * 0.3;
            let note_area = strip.cut_right(if note.is_empty() { 0.0 } else { strip.width() * 0.45 });
            page.write(
                name,
                &page
                    .get_text_style(Weight::Bold, 10.0)
                    .aligned(if note.is_empty() { Align::Centre } else { Align::Left })
                    .on(baseline),
                strip,
            )?;
            page.write(
                note,
                &page
                    .get_text_style(Weight::Regular, 8.5)
                    .inked(&settings.maze_style.muted(0.7))
                    .aligned(Align::Right)
                    .on(baseline),
                note_area,
            )?;
            page.scene.extend(if is_solved { figure.draw_key() } else { figure.puzzle() });
            let numeral = page
                .get_text_style(Weight::Regular, 7.0)
                .inked(&puzzle.maze_style.get_text_ink())
                .aligned(Align::Centre);
            for (room, day) in
                figure.rooms().zip(1..).filter(|(room, _)| room.width().min(room.height()) > numeral.size * 1.4)
            {
                page.write(&day.to_string(), &numeral, room)?;
            }
        }
        Ok(())
    }

    /// Each label is a name and a note, such as where the puzzle is.
    pub fn compose_pages(
        self,
        settings: &DocumentSettings,
        puzzles: &[StyledPuzzle],
        labels: &[(String, String)],
        first: PageNumber,
    ) -> Result<Vec<Scene>> {
        let sheet = |(sheet, puzzles): (usize, &[StyledPuzzle])| {
            let labels = &labels[sheet * self.per_page()..];
            let page_number = PageNumber { number: first.number + sheet, ..first };
            let mut page = Page::new(settings, &settings.maze_style, page_number);
            self.draw_page(&mut page, settings.words.get(Word::Solutions), puzzles, labels, true, sheet == 0)?;
            if settings.layout.traits().is_bound {
                draw_running_foot(&mut page, page_number)?;
            }
            Ok(page.scene)
        };
        try_map_in_parallel(puzzles.chunks(self.per_page()).enumerate(), sheet)
    }
}
