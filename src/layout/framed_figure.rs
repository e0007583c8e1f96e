//! One maze and what surrounds it, in each state that a picture or an animation shows.

use std::sync::Arc;

use crate::color::ink::Ink;
use crate::draw::figure::Figure;
use crate::draw::illustration::Illustration;
use crate::geometry::primitives::Rect;
use crate::grid::mesh_data::Coloring;
use crate::scene::tree::{Item, Layer, Scene};

/// Which state of a maze is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FigureState {
    /// An illustrated maze's drawing in full colour, with no walls.
    Drawing,
    /// Every cell walled in, with no markers.
    Uncarved,
    Walls,
    /// With the start's marker only.
    Start,
    Puzzle,
    Solved,
}

pub struct FramedFigure {
    pub figure: Figure,
    /// Everything but the figure.
    pub backdrop: Scene,
    /// The box that the figure was fitted to.
    pub viewport: Rect,
    pub dpi: f64,
    /// The backdrop has no more than numerals.
    pub is_bare: bool,
    /// The backdrop has the tints of the figure's rooms.
    pub has_room_tints: bool,
}

impl FramedFigure {
    /// Separates `figure` from the page that it is on.
    pub fn from_page(page: &Scene, figure: &Figure, dpi: f64) -> Self {
        let (extent, is_mesh) = (figure.extent().grown(figure.transform.scale), figure.maze.grid().as_mesh().is_some());
        let is_figure = |item: &Item| {
            let has_figure_layer =
                matches!(item.layer, Layer::Walls | Layer::Solution | Layer::Shading | Layer::Markers)
                    || item.layer == Layer::Art && is_mesh;
            has_figure_layer && extent.contains(Rect::around([item.drawing.extent().centre()]))
        };
        let (mut backdrop, mut figure) = (page.clone(), figure.clone());
        backdrop.retain_items(|item| !is_figure(item));
        figure.labels.retain(|label| label.layer != Layer::Text);
        Self { viewport: figure.body(), figure, backdrop, dpi, is_bare: false, has_room_tints: true }
    }

    /// True if a few inks that do not overlap make up the picture, so that a palette can hold it.
    pub fn is_flat(&self) -> bool {
        self.is_bare
            && self.figure.labels.is_empty()
            && self.figure.maze.grid().as_mesh().is_none_or(|mesh| mesh.data.coloring == Coloring::Plain)
    }

    pub fn build_scene(&self, state: FigureState) -> Scene {
        let figure = &self.figure;
        let items = match (state, figure.maze.grid().as_mesh()) {
            (FigureState::Drawing, Some(mesh)) => Illustration { figure, mesh }
                .draw_ground(Ink::clone)
                .into_iter()
                .map(|node| Item::new(Layer::Art, node))
                .collect(),
            (FigureState::Drawing | FigureState::Uncarved, _) => {
                let maze = Arc::new(figure.maze.with_flags(figure.maze.flags.to_closed()));
                Figure { maze, ..figure.clone() }.walls()
            }
            (FigureState::Walls, _) => figure.walls(),
            (FigureState::Start, _) => [figure.walls(), figure.labels.clone(), figure.markers([true, false])].concat(),
            (FigureState::Puzzle, _) => figure.puzzle(),
            (FigureState::Solved, _) => [figure.puzzle(), figure.solution()].concat(),
        };
        let mut scene = self.backdrop.clone();
        scene.extend(items.into_iter().filter(|item| !(self.has_room_tints && item.layer == Layer::Decoration)));
        scene
    }
}
