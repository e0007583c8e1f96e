//! The bare maze, cropped to itself and its markers.

use crate::calendar::words::Word;
use crate::draw::figure::{Figure, limit_mesh_wall};
use crate::draw::style::{Solution, Style};
use crate::error::{Result, refuse};
use crate::geometry::primitives::{Rect, Transform, point};
use crate::geometry::units::INCH;
use crate::grid::any::AnyGrid;
use crate::layout::document::{Document, NominalArea, PageLayout, PlacedPuzzle, StyledPuzzle};
use crate::layout::framed_figure::{FigureState, FramedFigure};
use crate::layout::settings::DocumentSettings;
use crate::maze::model::Maze;
use crate::print::settings::PageNumber;
use crate::scene::drawing::Drawing;
use crate::scene::text::Text;
use crate::scene::tree::{Item, Layer, Scene};
use crate::text::typesetter::Weight;

/// The longer side that a picture aims for, in CSS pixels.
const USUAL_SIDE: f64 = 760.0;
const CSS_DPI: f64 = 96.0;

impl FramedFigure {
    /// With `whole_pixels`, every wall is equally thick in a raster. `zoom` scales the cells.
    pub fn new_bare(settings: &DocumentSettings, puzzle: &StyledPuzzle, whole_pixels: bool, zoom: f64) -> Result<Self> {
        let (maze, maze_style) = (&puzzle.maze, &puzzle.maze_style);
        let (bounds, pixel, css_pixel) = (maze.geometry.bounds, INCH / settings.bare_dpi, INCH / CSS_DPI);
        let snap = |length: f64| if whole_pixels { (length / pixel).round().max(1.0) * pixel } else { length };
        let is_plain =
            matches!(maze.grid(), AnyGrid::Square(_)) && maze_style.style != Style::Rounded && !maze.is_woven;
        let longest = bounds.width().max(bounds.height());
        let least = match longest {
            ..=1500.0 if is_plain => 4.0,
            _ if is_plain => 2.0,
            _ if maze.grid().as_mesh().is_some() => 12.0,
            _ => 6.0,
        };
        let step = if maze_style.style == Style::Blocks { 2.0 } else { 1.0 };
        let usual = ((USUAL_SIDE / (longest + 3.0) / step).floor() * step).clamp(least, 160.0) * css_pixel;
        let pitch = snap(maze_style.cell.unwrap_or(usual.max(maze_style.wall.unwrap_or(0.0) * 2.0)) * zoom);
        let share = if maze_style.style == Style::Blocks {
            0.5
        } else if maze.is_woven {
            0.08
        } else {
            settings.theme.data().wall_share * 0.9
        };
        let whole_css = |length: f64| {
            if maze_style.cell.is_none() { (length / css_pixel).round().max(1.0) * css_pixel } else { length }
        };
        let is_mesh = maze.grid().as_mesh().is_some();
        let wall = match maze_style.wall {
            None if is_mesh => limit_mesh_wall(pitch * share, pitch, maze_style).max(pixel),
            wall => snap(wall.map_or(whole_css(pitch * share), |wall| wall * zoom)),
        };

        let corridor = pitch - wall;
        // The route keeps a whole number of pixels from each wall.
        let clearance = if whole_pixels {
            (corridor * 0.33 / pixel).round().min(((corridor / pixel - 0.99) / 2.0).floor()) * pixel
        } else {
            corridor * 0.32
        };
        let mut figure = Figure {
            maze: maze.clone(),
            maze_style: maze_style.clone(),
            transform: Transform { origin: point(wall, wall) * 0.5, scale: pitch },
            wall,
            route_width: if is_mesh { (pitch * 0.8 - wall) * 0.36 } else { corridor - 2.0 * clearance },
            marker_size: (pitch * 0.9).clamp(14.0 * css_pixel * zoom, (40.0 * css_pixel).max(pitch * 0.45)),
            thinnest: css_pixel,
            labels: Vec::new(),
        };
        figure.labels = figure.draw_end_pictures((pitch * 3.0).max(figure.marker_size * 3.0)); // Smoothed edges need more than a pixel between them, where the square's sharp ones need one.
        let min_passage = if is_plain { 1e-9 } else { (pitch * 0.1).max(if whole_pixels { 1.4 * pixel } else { 0.0 }) };
        if figure.get_narrowest_passage() < min_passage {
            refuse!(
                "wall",
                "walls of {:.0} px close the passages between cells of {:.0} px; make --cell larger than --wall by more",
                wall / pixel,
                pitch / pixel
            );
        }
        let margin = settings.margin.filter(|_| !settings.layout.is_paged());
        let mut area = figure.extent().grown(margin.unwrap_or(whole_css(figure.marker_size * 0.4)));
        if whole_pixels {
            let outward = |edge: f64, way: f64| (edge * way / pixel - 1e-6).ceil() * pixel * way;
            area = Rect {
                left: outward(area.left, -1.0),
                top: outward(area.top, -1.0),
                right: outward(area.right, 1.0),
                bottom: outward(area.bottom, 1.0),
            };
            // Video encoders need even sides.
            let get_padding = |side: f64| if margin.is_none() { (side / pixel).round() % 2.0 * pixel } else { 0.0 };
            area = Rect {
                right: area.right + get_padding(area.width()),
                bottom: area.bottom + get_padding(area.height()),
                ..area
            };
        }
        let numeral = |(room, day): (Rect, u32)| {
            let (line, size) =
                (settings.typesetter.line(&day.to_string(), Weight::Bold)?, room.width().min(room.height()) * 0.5);
            let transform = Transform { origin: room.centre() - line.extent.centre() * size, scale: size };
            Ok(Item::new(Layer::Text, Drawing::Text(Text { line, transform, ink: maze_style.get_text_ink() })))
        };
        let mut backdrop = Scene::new(area, maze_style.background.clone());
        backdrop.extend(figure.rooms().zip(1..).map(numeral).collect::<Result<Vec<_>>>()?);
        Ok(Self { figure, backdrop, viewport: area, dpi: settings.bare_dpi, is_bare: true, has_room_tints: false })
    }
}

/// A page for each maze, and then one for each separate solution.
pub struct BareLayout;

impl PageLayout for BareLayout {
    fn get_nominal_area(&self, _: &DocumentSettings) -> Option<NominalArea> {
        None
    }

    fn get_maze_area(&self, _: &DocumentSettings, area: Rect) -> Rect {
        area
    }

    fn compose(&self, settings: &DocumentSettings, puzzles: &[StyledPuzzle], _: Option<&Maze>) -> Result<Document> {
        let mut document = Document {
            title: settings.title.clone().unwrap_or_else(|| settings.words.get(Word::Maze).into()),
            ..Document::default()
        };
        let mut solutions = Vec::new();
        for (puzzle, page) in puzzles.iter().zip(1..) {
            let bare = FramedFigure::new_bare(settings, puzzle, false, 1.0)?;
            let mut scene = Scene::new(bare.viewport, puzzle.maze_style.background.clone());
            scene.extend(bare.figure.with_solution(settings.solution));
            document.pages.push(scene);
            solutions.extend((settings.solution == Solution::Separate).then(|| bare.build_scene(FigureState::Solved)));
            document.entries.push(PlacedPuzzle {
                page,
                label: page.to_string(),
                figure: bare.figure,
                dates: Vec::new(),
                heading: Vec::new(),
            });
        }
        document.pages.append(&mut solutions);
        document.pages.iter_mut().for_each(|scene| settings.print.add_bleed(scene, PageNumber { number: 1, of: 1 }));
        Ok(document)
    }
}
