//! How one maze is drawn.

use std::sync::Arc;

use crate::assets::logo::Logo;
use crate::color::ink::Ink;

/// How the walls are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// Lines with sharp corners
    Lines,
    /// Lines that curve round their corners
    Rounded,
    /// Paths cut out of a solid, with walls as thick as the paths
    Blocks,
}

/// How the start and finish are marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Markers {
    /// A solid arrow in and a hollow arrow out
    #[default]
    Arrows,
    /// A square in each end cell
    Squares,
    /// Only the gaps
    None,
}

/// Lengths are in points, and none where the layout chooses them.
#[derive(Clone)]
pub struct MazeStyle {
    pub style: Style,
    pub markers: Markers,
    pub cell: Option<f64>,
    pub wall: Option<f64>,
    pub wall_ink: Ink,
    /// The user chose `wall_ink`, so it replaces a drawing's shades too.
    pub has_own_wall_ink: bool,
    /// Drawings are outlines, with no fills.
    pub is_line_art: bool,
    /// Walls are thick, and markers and labels large.
    pub is_for_children: bool,
    /// What stands at the start and at the finish.
    pub end_pictures: [Option<Arc<Logo>>; 2],
    /// None is transparent.
    pub background: Option<Ink>,
    pub accent: Ink,
    /// None follows the accent.
    pub route_ink: Option<Ink>,
}

impl MazeStyle {
    pub fn paper(&self) -> &Ink {
        self.background.as_ref().unwrap_or(const { &Ink::WHITE })
    }

    /// Black or white, whichever shows on `ground`.
    pub fn ink_on(ground: &Ink) -> Ink {
        if ground.lightness() < 0.5 { Ink::WHITE } else { Ink::BLACK }
    }

    /// The walls' ink, unless it is too faint to read.
    pub fn get_text_ink(&self) -> Ink {
        let faint = (self.wall_ink.lightness() - self.paper().lightness()).abs() < 0.45;
        if faint { Self::ink_on(self.paper()) } else { self.wall_ink.clone() }
    }

    /// The text's ink at `share` of its strength.
    pub fn muted(&self, share: f32) -> Ink {
        self.get_text_ink().tint(share, self.paper())
    }

    pub fn is_one_ink(&self) -> bool {
        self.accent == self.wall_ink
    }

    /// In one ink the route is a tint, so that it is not taken for a wall.
    pub fn route(&self) -> Ink {
        self.route_ink
            .clone()
            .unwrap_or_else(|| self.accent.tint(if self.is_one_ink() { 0.42 } else { 1.0 }, self.paper()))
    }

    /// A pale ground in the accent, never so pale that a press would lose it.
    pub fn wash(&self, strength: f32) -> Ink {
        let contrast = (self.paper().lightness() - self.accent.lightness()).abs().max(0.01);
        self.accent.tint((strength / contrast).min(1.0), self.paper())
    }
}

/// Where the solutions go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Solution {
    /// Nowhere
    None,
    /// On the maze
    Overlay,
    /// On pages at the back, or in files of their own
    Separate,
    /// On a PDF layer that is off at first
    Layer,
}
