//! Fits a figure to an area of a page, and labels its doors.

use std::sync::Arc;

use crate::calendar::words::Word;
use crate::draw::figure::{Figure, HAIRLINE, limit_mesh_wall};
use crate::draw::markers::End;
use crate::draw::style::{Markers, MazeStyle, Style};
use crate::error::{Result, refuse};
use crate::geometry::primitives::{Point, Rect, Transform, point};
use crate::geometry::units::MM;
use crate::layout::document::StyledPuzzle;
use crate::layout::settings::DocumentSettings;
use crate::maze::model::Maze;
use crate::scene::drawing::Drawing;
use crate::scene::text::Text;
use crate::scene::tree::{Item, Layer};
use crate::text::typesetter::Weight;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FigureRole {
    /// To be solved: its doors are labelled.
    Puzzle,
    /// A picture of a puzzle, at any size.
    Illustration,
    /// To be solved on a screen: it has the user's cell and wall, and no labels.
    Screen,
}

/// The most that a marker takes beyond a wall on a page.
pub fn get_marker_room(settings: &DocumentSettings) -> f64 {
    1.3 * get_largest_marker(settings) + 2.0
}

fn get_largest_marker(settings: &DocumentSettings) -> f64 {
    (4.4 * MM * settings.unit()).max(3.4 * MM)
}

impl StyledPuzzle {
    pub fn figure(&self, settings: &DocumentSettings, area: Rect, role: FigureRole) -> Result<Figure> {
        Figure::fit(settings, &self.maze, &self.maze_style, area, role)
    }
}

impl Figure {
    /// As large as fits in `area` with its markers and labels, and centred there.
    pub fn fit(
        settings: &DocumentSettings,
        maze: &Arc<Maze>,
        maze_style: &MazeStyle,
        area: Rect,
        role: FigureRole,
    ) -> Result<Self> {
        let bounds = maze.geometry.bounds;
        let cell = maze_style.cell.filter(|_| role != FigureRole::Illustration).unwrap_or(f64::MAX);
        let mut pitch = Transform::fitting(bounds, area).scale.min(cell);
        loop {
            if pitch < 2.0 * HAIRLINE || !area.grown(1e-6).contains(Rect::around([area.centre()])) {
                refuse!(
                    "size",
                    "there is too little room on the page for the maze; choose a smaller --size or --margin, or larger --paper"
                );
            }
            let centred = Transform { origin: area.centre() - bounds.centre() * pitch, scale: pitch };
            let extent = Self::on_page(settings, maze, maze_style, centred, role)?.extent();
            let excess = ((extent.width() - area.width()) / bounds.width())
                .max((extent.height() - area.height()) / bounds.height());
            if excess > 1e-6 {
                pitch -= excess.max(pitch * 1e-4);
                continue;
            }
            let nudge = |under: f64, over: f64| under.max(0.0) + over.min(0.0);
            let shift = point(
                nudge(area.left - extent.left, area.right - extent.right),
                nudge(area.top - extent.top, area.bottom - extent.bottom),
            );
            let figure = Self::on_page(
                settings,
                maze,
                maze_style,
                Transform { origin: centred.origin + shift, ..centred },
                role,
            )?;
            if figure.get_narrowest_passage() <= pitch * 0.1 {
                refuse!(
                    "wall",
                    "walls of {:.1} mm leave no corridor in cells of {:.1} mm; choose a thinner --wall or a smaller --size",
                    figure.wall / MM,
                    pitch / MM
                );
            }
            return Ok(figure);
        }
    }

    fn on_page(
        settings: &DocumentSettings,
        maze: &Arc<Maze>,
        maze_style: &MazeStyle,
        transform: Transform,
        role: FigureRole,
    ) -> Result<Self> {
        let (pitch, largest) = (transform.scale, get_largest_marker(settings));
        // Heavy walls would drown a small solution.
        let is_bold = maze_style.is_for_children && role != FigureRole::Illustration;
        let share = settings
            .theme
            .data()
            .wall_share
            .max(if is_bold { 0.26 } else { 0.0 })
            .min(if role == FigureRole::Illustration { 0.125 } else { 1.0 });
        let wall = match (maze_style.wall.filter(|_| role != FigureRole::Illustration), maze_style.style) {
            (Some(wall), _) => wall,
            (None, Style::Blocks) => pitch / 2.0,
            (None, _) => (pitch * if is_bold { 0.16 } else { share })
                .min(share * 7.0 * MM * settings.unit())
                .min(if maze.is_woven { pitch * 0.09 } else { pitch })
                .max(HAIRLINE),
        };
        let wall = if maze.grid().as_mesh().is_some() && maze_style.wall.is_none() {
            limit_mesh_wall(wall, pitch, maze_style).max(HAIRLINE)
        } else {
            wall
        };
        let marker_size = match role {
            FigureRole::Puzzle if is_bold => largest * 1.6,
            FigureRole::Puzzle => largest,
            FigureRole::Screen => largest * 1.5,
            FigureRole::Illustration => (pitch * 1.3).clamp(largest * 0.55, largest),
        };
        let route_width = ((pitch * if maze.grid().as_mesh().is_some() { 0.8 } else { 1.0 } - wall)
            * if maze_style.is_one_ink() { 0.45 } else { 0.36 })
        .min(3.0 * MM * settings.unit())
        .max(HAIRLINE);
        let mut figure = Self {
            maze: maze.clone(),
            maze_style: maze_style.clone(),
            transform,
            wall,
            route_width,
            marker_size,
            thinnest: HAIRLINE,
            labels: Vec::new(),
        };
        if role != FigureRole::Illustration {
            let size = if maze_style.is_for_children { 28.0 } else { 20.0 } * MM * settings.unit();
            figure.labels = figure.draw_end_pictures(size.min(pitch * 4.0).max(pitch * 1.6));
        }
        if role == FigureRole::Puzzle {
            figure.labels.extend(figure.label_doors(settings)?);
        }
        Ok(figure)
    }

    /// A word beside each door. An end inside the maze gets a key below it.
    pub fn label_doors(&self, settings: &DocumentSettings) -> Result<Vec<Item>> {
        let size = settings.get_type_size(8.5).max(if self.maze_style.is_for_children {
            self.marker_size * 0.75
        } else {
            0.0
        });
        let cap_height = settings.typesetter.face(Weight::Bold).cap_height * size;
        let mut taken: Vec<Rect> =
            self.markers([true; 2]).iter().chain(&self.labels).map(|marker| marker.drawing.extent()).collect();
        let mut items = Vec::new();
        for (end, word) in [(End::Start, Word::Start), (End::Finish, Word::Finish)] {
            let line = settings.typesetter.line(settings.words.get(word), Weight::Bold)?;
            if line.extent.is_empty() || (self.door(end).gap.is_none() && self.maze_style.markers == Markers::None) {
                continue;
            }
            let key = if self.door(end).gap.is_some() { 0.0 } else { size * 1.5 };
            let half = point(line.width * size + key, cap_height) * 0.5;
            let body = self.body();
            let (anchor, outward) =
                self.outside(end).unwrap_or((point(body.centre().x, body.bottom + size * 1.2), point(0.0, 1.0)));
            let beside = match outward.y.abs() > 0.4 {
                _ if key > 0.0 || self.maze_style.markers != Markers::Arrows => Point::default(),
                true => point(
                    (half.x + self.marker_size * 0.55 + size * 0.35).copysign(body.centre().x - anchor.x + 1.0),
                    0.0,
                ),
                false => point(0.0, -half.y - self.marker_size * 0.55 - size * 0.4),
            };
            let area = |centre: Point| Rect::around([centre - half, centre + half]).grown(size * 0.25);
            let mut centres = (0..).flat_map(|step| {
                [1.0, -1.0].map(|side| anchor + beside * side + outward * (f64::from(step) * size * 0.3))
            });
            // The side towards the middle is worth a little distance, because it keeps the figure narrow.
            let is_free = |&centre: &Point| {
                self.is_clear(area(centre)) && !taken.iter().any(|other| other.overlaps(area(centre)))
            };
            let centre =
                centres.clone().step_by(2).take(4).find(is_free).or_else(|| centres.find(is_free)).unwrap_or(anchor);
            taken.push(area(centre));
            if key > 0.0 {
                items.push(Item::new(
                    Layer::Markers,
                    self.draw_token(end, centre + point(size * 0.55 - half.x, 0.0), size * 1.3),
                ));
            }
            let transform = Transform { origin: centre + point(key - half.x, half.y), scale: size };
            items.push(Item::new(
                Layer::Text,
                Drawing::Text(Text { line, transform, ink: self.maze_style.accent.clone() }),
            ));
        }
        Ok(items)
    }
}
