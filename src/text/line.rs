//! Shaped text, which every format sets alike.

use std::sync::Arc;

use crate::geometry::primitives::{Rect, Transform};
use crate::text::face::{Face, Glyph};

/// Glyphs of one face, from left to right.
pub struct Run {
    pub face: Arc<Face>,
    pub glyphs: Vec<Glyph>,
}

/// One line of text, measured in ems.
pub struct Line {
    pub text: String,
    pub runs: Vec<Run>,
    pub width: f64,
    pub extent: Rect,
}

impl Line {
    pub fn new(text: &str, runs: Vec<Run>, width: f64) -> Self {
        let mut line = Self { text: text.into(), runs, width, extent: Rect::EMPTY };
        line.extent = line.glyphs().fold(Rect::EMPTY, |all, (face, glyph)| match face.outline(glyph.id).extent {
            blank if blank.is_empty() => all,
            extent => all.union(Transform { origin: glyph.at, scale: 1.0 }.rect(extent)),
        });
        line
    }

    pub fn glyphs(&self) -> impl Iterator<Item = (&Face, &Glyph)> {
        self.runs.iter().flat_map(|run| run.glyphs.iter().map(|glyph| (&*run.face, glyph)))
    }
}
