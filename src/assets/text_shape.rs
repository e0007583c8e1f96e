//! The shape of some text.

use crate::error::{Fault, Result};
use crate::geometry::path::Path;
use crate::geometry::primitives::{Rect, Transform, point};
use crate::grid::silhouette::Silhouette;
use crate::text::typesetter::{Typesetter, Weight};

/// Added between letters, in ems, so that they stay apart as cells.
const TRACKING: f64 = 0.07;
/// Path units to an em.
const EM: f64 = 100.0;

/// The outline of some text in the heading face, centred line by line. A line break, or `\n`, starts a new line.
/// With the `proportion`, height over width, of a page's room, the text is spaced and wrapped to fill it.
pub fn outline_text(text: &str, typesetter: &Typesetter, proportion: Option<f64>) -> Result<Path> {
    let text = text.replace("\\n", "\n");
    let Some(proportion) = proportion else { return outline_lines(text.lines(), typesetter, 0.0) };
    let mut best = (f64::MAX, Path::default());
    let words: Vec<&str> = text.split_whitespace().collect();
    let longest_word = words.iter().map(|word| word.chars().count()).max().unwrap_or(0);
    let mut previous_count = 0;
    for max_length in longest_word..=text.chars().count().min(longest_word + 60) {
        let mut lines: Vec<String> = Vec::new();
        for paragraph in text.lines() {
            let first = lines.len();
            for word in paragraph.split_whitespace() {
                match lines[first..]
                    .last_mut()
                    .filter(|line| line.chars().count() + 1 + word.chars().count() <= max_length)
                {
                    Some(line) => *line = format!("{line} {word}"),
                    None => lines.push(word.into()),
                }
            }
        }
        if std::mem::replace(&mut previous_count, lines.len()) != lines.len() {
            let outline = outline_lines(lines.iter().map(String::as_str), typesetter, TRACKING)?;
            let width = outline.extent().width().max(outline.extent().height() / proportion);
            best = if width < best.0 { (width, outline) } else { best };
        }
    }
    Ok(best.1)
}

fn outline_lines<'a>(lines: impl Iterator<Item = &'a str>, typesetter: &Typesetter, tracking: f64) -> Result<Path> {
    let gap = typesetter.face(Weight::Heading).cap_height * 1.12 * 0.08 + tracking;
    let (mut outline, mut bottom) = (Path::default(), 0.0);
    for words in lines {
        let line = typesetter.line(words, Weight::Heading)?;
        if line.extent.is_empty() {
            continue;
        }
        // Joined scripts and marks cannot be spaced.
        let tracking =
            if words.chars().all(|character| character < '\u{300}' || ('\u{370}'..'\u{530}').contains(&character)) {
                tracking
            } else {
                0.0
            };
        let left = -line.extent.centre().x - tracking * (line.glyphs().count() - 1) as f64 / 2.0;
        for ((face, glyph), index) in line.glyphs().zip(0..) {
            let line_start =
                Transform { origin: point(left + tracking * f64::from(index), bottom - line.extent.top), scale: 1.0 };
            outline.0.extend(
                face.outline(glyph.id).path.transformed(Transform { origin: glyph.at, scale: 1.0 }.then(line_start)).0,
            );
        }
        bottom += line.extent.height() + gap;
    }
    Ok(outline.transformed(Transform { scale: EM, ..Transform::IDENTITY }))
}

/// As [`outline_text`], as a silhouette. With a `proportion`, it knows its type size.
pub fn build_text_silhouette(
    text: &str,
    typesetter: &Typesetter,
    is_inverted: bool,
    proportion: Option<f64>,
) -> Result<Silhouette> {
    let shape =
        Some(outline_text(text, typesetter, proportion)?).filter(|outline| !outline.0.is_empty()).and_then(|outline| {
            // Inverted, the letters are holes in a slab, which needs a border.
            let frame = outline.extent().grown(if is_inverted { 18.0 } else { 0.0 });
            let scale = (400.0 / frame.height().min(frame.width())).min(4000.0 / frame.width().max(frame.height()));
            let area = Rect::new(0.0, 0.0, (frame.width() * scale).ceil(), (frame.height() * scale).ceil());
            let mut mask = tiny_skia::Mask::new(area.width() as u32, area.height() as u32)?;
            mask.fill_path(
                &outline.to_skia(Transform::fitting(frame, area))?,
                tiny_skia::FillRule::Winding,
                false,
                tiny_skia::Transform::identity(),
            );
            let width = mask.width() as usize;
            let mut shape = Silhouette::new(width, mask.height() as usize, false, |x, y| {
                (mask.data()[y * width + x] > 127) != is_inverted
            })?;
            shape.em_pixels = proportion.map(|_| EM * scale);
            Some(shape)
        });
    shape.ok_or_else(|| Fault::InvalidOption {
        option: "mask-text",
        message: format!("{text:?} has no letters to make a shape of"),
    })
}
