//! Shapes from the bundled emoji font, which is line art.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::geometry::path::Path;
use crate::geometry::primitives::Transform;
use crate::geometry::scanline::{get_column, visit_spans};
use crate::grid::mesh_data::{BACKGROUND, Coloring, DECORATION};
use crate::meshing::artwork::Artwork;
use crate::meshing::components::Components;
use crate::meshing::vectorize::vectorize_labels;
use crate::text::face::Bundled;

/// Pixels to an em, where a glyph is turned into regions.
const GLYPH_SCALE: f64 = 360.0;
/// A little more than half the width of the font's lines, in those pixels. Thicker ink is solid.
const LINE_REACH: u8 = 13;
/// Regions alternate between these greys, which are drawn as tints of the accent. Black marks a detail.
const REGION_GREYS: [u8; 2] = [127, 215];

fn normalize_name(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', '_'], " ").replace('’', "'")
}

fn has_glyph(emoji: &emojis::Emoji) -> bool {
    let mut characters = emoji.as_str().chars().filter(|&character| character != '\u{fe0f}');
    characters.next().is_some_and(|character| Bundled::Emoji.face().has(character)) && characters.next().is_none()
}

/// Each emoji that is one character, with its CLDR short name.
pub fn list_emoji() -> impl Iterator<Item = (&'static str, &'static str)> {
    emojis::iter().filter(|emoji| has_glyph(emoji)).map(|emoji| (emoji.as_str(), emoji.name()))
}

/// The outline of an emoji, or of the one with a CLDR short name, in pixels.
pub fn find_emoji_outline(name: &str) -> Option<Path> {
    let requested = normalize_name(name);
    let emoji = emojis::get(name.trim()).or_else(|| {
        emojis::iter().find(|emoji| emoji.name().len() >= requested.len() && normalize_name(emoji.name()) == requested)
    })?;
    let (face, mut path) = (Bundled::Emoji.face(), Path::default());
    for glyph in face
        .shape(emoji.with_skin_tone(emojis::SkinTone::Default).unwrap_or(emoji).as_str(), false, &mut 0.0)
        .iter()
        .filter(|glyph| glyph.id != 0)
    {
        path.0.extend(
            face.outline(glyph.id).path.transformed(Transform { origin: glyph.at * GLYPH_SCALE, scale: GLYPH_SCALE }).0,
        );
    }
    (!path.0.is_empty()).then_some(path)
}

/// Each area that the lines enclose becomes a region, which reaches to the middle of an inner line and to
/// the far side of an outer one. Marks inside a region stay as details.
pub fn convert_emoji_art(outline: &Path, coloring: Coloring) -> Option<Artwork> {
    const INK: u32 = DECORATION;
    let extent = outline.extent().grown(2.0);
    let [width, height] = [extent.width(), extent.height()].map(|side| side.ceil() as usize);
    let mut labels = vec![0; width * height];
    let edges = outline.list_edges(Transform { origin: extent.corner() * -1.0, scale: 1.0 }, 0.1);
    visit_spans(&edges, false, height, |y, from, to| {
        labels[y * width..][get_column(from, width)..get_column(to, width)].fill(INK)
    });
    let components = Components::find(&labels, width);
    let is_ink = |index: usize| components.list[index].label == INK;
    let touching_outside: HashSet<usize> =
        components.list_contacts(|index| index == 0).into_iter().map(|contact| contact.1).collect();
    let mut enclosed: Vec<usize> = (1..components.list.len()).filter(|&index| !is_ink(index)).collect();
    enclosed.sort_by_key(|&index| Reverse(components.list[index].area));
    enclosed.truncate(60);
    // Regions, then solid parts of the outline, then details.
    let (solid, detail) = (enclosed.len() as u32, enclosed.len() as u32 + 1);
    let get_label = |index: usize| match enclosed.iter().position(|&other| other == index) {
        Some(region) => region as u32,
        None if index == 0 => BACKGROUND,
        None if touching_outside.contains(&index) => INK,
        None => detail,
    };
    components.relabel(&mut labels, &(0..components.list.len()).map(get_label).collect::<Vec<_>>());
    let mut frontier: Vec<(usize, usize)> =
        (width..labels.len() - width).filter(|&pixel| labels[pixel] < solid).map(|pixel| (pixel, pixel)).collect();
    while !frontier.is_empty() {
        for (pixel, source) in std::mem::take(&mut frontier) {
            for next in [pixel - 1, pixel + 1, pixel - width, pixel + width] {
                let squared_distance =
                    (next % width).abs_diff(source % width).pow(2) + (next / width).abs_diff(source / width).pow(2);
                if labels[next] == INK && squared_distance <= (2 * usize::from(LINE_REACH)).pow(2) {
                    labels[next] = labels[pixel];
                    frontier.push((next, source));
                }
            }
        }
    }
    let colors = (0..=detail)
        .map(|label| if label == detail { [0; 3] } else { [REGION_GREYS[label as usize % 2]; 3] })
        .collect();
    vectorize_labels(
        [width, height],
        |x, y| Some(labels[y * width + x]).filter(|&label| label != INK).unwrap_or(solid),
        colors,
        coloring,
    )
}
