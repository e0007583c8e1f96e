//! A shaped line of text on a page.

use std::sync::Arc;

use crate::color::ink::Ink;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Rect, Transform};
use crate::text::face::{Face, Glyph};
use crate::text::line::Line;

/// A line on a page. The placement's origin is the left end of its baseline, and its scale
/// is the type size.
#[derive(Clone)]
pub struct Text {
    pub line: Arc<Line>,
    pub transform: Transform,
    pub ink: Ink,
}

impl Text {
    pub fn extent(&self) -> Rect {
        if self.line.extent.is_empty() { Rect::EMPTY } else { self.transform.rect(self.line.extent) }
    }

    pub fn outline(&self) -> Path {
        let transformed = |(face, glyph): (&Face, &Glyph)| {
            face.outline(glyph.id).path.transformed(Transform { origin: glyph.at, scale: 1.0 }.then(self.transform)).0
        };
        Path(self.line.glyphs().flat_map(transformed).collect())
    }
}
