//! A book's wraparound cover.

use std::sync::Arc;

use crate::calendar::words::Word;
use crate::color::ink::Ink;
use crate::draw::figure::{Figure, HAIRLINE};
use crate::draw::illustration::get_shade_ink;
use crate::draw::style::MazeStyle;
use crate::error::Result;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Rect, Transform, point};
use crate::geometry::units::MM;
use crate::layout::book_matter::{draw_title_block, get_book_title};
use crate::layout::document::StyledPuzzle;
use crate::layout::figure_fit::FigureRole;
use crate::layout::page::{Align, Page};
use crate::layout::settings::DocumentSettings;
use crate::maze::model::Maze;
use crate::print::printer::BOOK_BLEED;
use crate::print::settings::PageNumber;
use crate::print::wraparound::Wraparound;
use crate::scene::drawing::{Clip, Drawing, Group, Stroke};
use crate::scene::text::Text;
use crate::scene::tree::{Item, Layer, Scene};
use crate::text::typesetter::Weight;

pub struct CoverDesign {
    /// The illustrated maze on the front.
    pub maze: Arc<Maze>,
    /// The cover's ground, and the panel behind the maze.
    pub palette: [Ink; 2],
    pub has_guides: bool,
}

const GUIDE_INK: Ink = Ink::matched([230, 0, 126], [0.0, 100.0, 0.0, 0.0]);

/// `settings` are those of the interior, in colour.
pub fn compose_book_cover(
    settings: &DocumentSettings,
    puzzles: &[StyledPuzzle],
    geometry: &Wraparound,
    design: &CoverDesign,
) -> Result<Scene> {
    let [ground, _] = &design.palette;
    let text_ink = MazeStyle::ink_on(ground);
    let style = MazeStyle {
        background: Some(ground.clone()),
        wall_ink: text_ink.clone(),
        accent: text_ink,
        ..settings.maze_style.clone()
    };
    let mut page = Page::new(settings, &style, PageNumber { number: 1, of: 1 });
    page.scene = Scene::new(geometry.trim, Some(ground.clone()));
    page.scene.bleed =
        geometry.trim.grown(settings.print.bleed.max(if settings.print.crop_marks { 0.0 } else { BOOK_BLEED }));
    page.scene.media = page.scene.bleed;
    if settings.print.crop_marks {
        page.scene.add_crop_marks();
    }
    let margin = (geometry.safe_margin + 3.0 * MM).max(15.0 * page.mm);
    draw_front(&mut page, puzzles, design, geometry.front.grown(-margin))?;
    draw_back(
        &mut page,
        puzzles,
        design,
        Rect { bottom: geometry.barcode.top - 7.0 * MM, ..geometry.back.grown(-margin) },
    )?;
    let logo_area = Rect {
        left: geometry.back.left + margin,
        right: geometry.barcode.left - 8.0 * MM,
        top: geometry.barcode.top + 4.0 * MM,
        bottom: geometry.back.bottom - margin,
    };
    page.draw_logo(Rect { right: logo_area.right.min(logo_area.left + 45.0 * MM), ..logo_area }, Align::Left);
    page.scene.add(Layer::Decoration, Drawing::fill(Path::rect(geometry.barcode.grown(1.0 * MM)), &Ink::WHITE));
    if let Some(area) = geometry.spine_text {
        draw_spine(&mut page, area)?;
    }
    if design.has_guides {
        draw_guides(&mut page, geometry);
    }
    Ok(page.scene)
}

/// How a maze is drawn on a pale panel of the cover.
fn get_panel_style(puzzle_style: &MazeStyle, design: &CoverDesign) -> MazeStyle {
    let accent = get_shade_ink(&design.palette[0], 0.4);
    MazeStyle {
        is_line_art: false,
        background: Some(Ink::WHITE),
        wall_ink: get_shade_ink(&accent, 0.2),
        accent,
        route_ink: None,
        has_own_wall_ink: false,
        ..puzzle_style.clone()
    }
}

fn draw_front(page: &mut Page, puzzles: &[StyledPuzzle], design: &CoverDesign, mut area: Rect) -> Result<()> {
    let (settings, mm, panel) = (page.settings, page.mm, &design.palette[1]);
    draw_title_block(
        page,
        puzzles,
        &mut area,
        if panel.is_lost_on(page.maze_style.paper()) { &page.maze_style.accent } else { panel },
    )?;
    area = area.grown(-2.0 * mm);
    page.scene.add(Layer::Decoration, Drawing::fill(Path::rounded_rect(area, 10.0 * mm), panel));
    let figure = Figure::fit(
        settings,
        &design.maze,
        &get_panel_style(&settings.maze_style, design),
        area.grown(-6.0 * mm),
        FigureRole::Illustration,
    )?;
    page.scene.extend(figure.puzzle());
    Ok(())
}

fn draw_back(page: &mut Page, puzzles: &[StyledPuzzle], design: &CoverDesign, mut area: Rect) -> Result<()> {
    let (settings, mm) = (page.settings, page.mm);
    page.write_paragraph(get_book_title(settings), &page.get_text_style(Weight::Heading, 30.0), &mut area, 0.16)?;
    area.cut_top(5.0 * mm);
    page.write_paragraph(
        settings.book.blurb.as_deref().unwrap_or(settings.words.get(Word::Blurb)),
        &page.get_text_style(Weight::Regular, 16.0),
        &mut area,
        0.45,
    )?;
    area.cut_top(9.0 * mm);
    // The most samples whose cards are still large.
    let (gap, proportion) = (6.0 * mm, area.height() / area.width());
    let (columns, rows) = match proportion {
        0.8.. if puzzles.len() >= 4 => (2, 2),
        0.42.. => (2, 1),
        _ => (3, 1),
    };
    let count = (columns * rows).min(puzzles.len());
    area.bottom = area.bottom.min(area.top + area.width() / columns as f64 * rows as f64 * 1.3);
    for index in 0..count {
        let stride = ((puzzles.len() - 1) / (count - 1).max(1)).max(1);
        let (puzzle, card) = (&puzzles[index * stride], area.tile(columns.min(count), rows, gap, index));
        page.draw_panel(card, Some(&Ink::WHITE), false);
        let (style, room) = (get_panel_style(&puzzle.maze_style, design), card.grown(-4.0 * mm));
        // A maze too fine for its card is shown in part, as a detail.
        let least = Transform { scale: SAMPLE_PITCH, ..Transform::IDENTITY }.rect(puzzle.maze.geometry.bounds);
        let enlarged = room.union(Rect::new(room.left, room.top, least.width(), least.height()));
        let figure = Figure::fit(settings, &puzzle.maze, &style, enlarged, FigureRole::Illustration)?;
        let clip = (enlarged != room).then(|| Clip { path: Arc::new(Path::rect(room)), even_odd: false });
        let nodes = figure.puzzle().into_iter().map(|item| item.drawing).collect();
        page.scene.add(Layer::Walls, Group { clip, ..Group::new(Transform::IDENTITY, nodes) }.into());
    }
    Ok(())
}

/// The finest pitch of a sample puzzle, in points.
const SAMPLE_PITCH: f64 = 2.2;

/// Reads from top to bottom. It is left out where the spine is too thin for legible type.
fn draw_spine(page: &mut Page, area: Rect) -> Result<()> {
    let settings = page.settings;
    let title = settings.typesetter.line(get_book_title(settings), Weight::Heading)?;
    let author = settings.typesetter.line(settings.book.author.as_deref().unwrap_or_default(), Weight::Regular)?;
    let height = title.extent.union(author.extent);
    let size = (area.width() * 0.94 / height.height())
        .min(area.height() / (title.width + author.width + 3.0))
        .min(settings.get_type_size(22.0));
    if height.is_empty() || size < 4.0 {
        return Ok(());
    }
    for (start, line) in [(area.top, title), (area.bottom - author.width * size, author)] {
        let text = Text {
            line,
            transform: Transform { origin: point(start, -height.centre().y * size), scale: size },
            ink: page.maze_style.get_text_ink(),
        };
        let rotate = |at: Point| point(area.centre().x - at.y, at.x);
        let outline = Path(text.outline().0.into_iter().map(|segment| segment.map_points(rotate)).collect());
        page.scene.extend((!outline.0.is_empty()).then(|| Item::new(Layer::Text, Drawing::fill(outline, &text.ink))));
    }
    Ok(())
}

fn draw_guides(page: &mut Page, geometry: &Wraparound) {
    let safe_areas = [geometry.back, geometry.front].map(|side| side.grown(-geometry.safe_margin));
    let boxes =
        [geometry.trim, geometry.spine, geometry.barcode].into_iter().chain(safe_areas).chain(geometry.spine_text);
    let mut path = Path(boxes.flat_map(|area| Path::rect(area).0).collect());
    path.line(geometry.barcode.corner(), point(geometry.barcode.right, geometry.barcode.bottom));
    for (ink, width) in [(Ink::WHITE, 2.0), (GUIDE_INK, HAIRLINE)] {
        page.scene.add(Layer::CropMarks, Drawing::stroke(path.clone(), Stroke { ink, width, round: false }));
    }
}
