//! The illustrated series: which drawing a maze gets, and the colours of its page.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chrono::Datelike;

use crate::assets::drawings::{BundledDrawing, DRAWINGS};
use crate::calendar::locale::Locale;
use crate::calendar::month::Month;
use crate::calendar::words::{Word, Words, find_caption};
use crate::color::ink::Ink;
use crate::draw::illustration::get_shade_ink;
use crate::draw::style::MazeStyle;
use crate::grid::kind::GridKind;
use crate::grid::mesh_data::{ArtShape, Coloring};
use crate::layout::settings::DocumentSettings;
use crate::maze::difficulty::Level;
use crate::meshing::artwork::Artwork;
use crate::select::frame::Frame;

/// The drawing of a month's season.
pub fn get_seasonal_drawing(month_index: u32, locale: &Locale) -> &'static BundledDrawing {
    &DRAWINGS[(month_index + if locale.is_southern() { 6 } else { 0 }) as usize % 12]
}

/// A month gets its season's drawing. Other mazes go through all of them, from a point that the seed sets.
pub fn choose_drawing(settings: &DocumentSettings, index: usize, month: Option<Month>) -> &'static BundledDrawing {
    const STRIDE: usize = 7;
    let in_turn = || &DRAWINGS[((settings.seed % 24) as usize + index * STRIDE) % DRAWINGS.len()];
    month.map_or_else(in_turn, |month| get_seasonal_drawing(month.first.month0(), &settings.locale))
}

pub fn find_drawing_caption(drawing: &BundledDrawing, locale: &Locale) -> Option<String> {
    find_caption(locale.language(), DRAWINGS.iter().position(|other| other.name == drawing.name)?).map(String::from)
}

/// The accent and the panel: a bundled drawing's own, or else derived from `artwork`.
pub fn find_palette(drawing: Option<&BundledDrawing>, artwork: Option<&Artwork>) -> Option<[Ink; 2]> {
    drawing.map(|drawing| [drawing.accent, drawing.panel].map(Ink::screen)).or_else(|| derive_palette(artwork?))
}

/// Gives `style` the palette's accent, unless it `has_own_accent` or is line art. Returns the panel behind the maze.
pub fn apply_palette(style: &mut MazeStyle, palette: Option<[Ink; 2]>, has_own_accent: bool) -> Option<Ink> {
    if style.is_line_art {
        return None;
    }
    if let Some([accent, _]) = palette.as_ref().filter(|_| !has_own_accent) {
        style.accent = accent.tint(if style.paper().lightness() < 0.5 { 0.45 } else { 1.0 }, &Ink::WHITE);
    }
    let is_white = style.background.as_ref().is_some_and(|ink| ink.rgb == [255; 3]);
    is_white.then(|| palette.map_or_else(|| style.wash(0.08), |[_, panel]| panel))
}

/// A shade of the largest shape, and a tint that contrasts with it.
fn derive_palette(artwork: &Artwork) -> Option<[Ink; 2]> {
    let get_area =
        |shape: &&ArtShape| (shape.outline.path.extent().width() * shape.outline.path.extent().height()) as u64;
    let shapes =
        artwork.shapes.iter().map(|shape| &shape.0).filter(|shape| shape.rgb.iter().max() > shape.rgb.iter().min());
    let rgb = shapes.max_by_key(get_area).filter(|_| artwork.coloring == Coloring::Own)?.rgb;
    Some([
        get_shade_ink(&Ink::screen(rgb), 0.34),
        Ink::screen(if rgb[0] > rgb[2] { [0xd9, 0xec, 0xf7] } else { [0xfd, 0xee, 0xc8] }),
    ])
}

/// The share of a square that the shapes of [`MIXED_FORMS`] cover, at least.
const MIXED_SHAPE_COVERAGE: f64 = 0.55;

/// The grids and masks that `--mix` takes in turn. A page too small for a shape to reach `hardest` gets whole grids.
pub fn list_mixed_forms(frame: Frame, hardest: Option<Level>) -> (Vec<GridKind>, Vec<PathBuf>) {
    let side = frame.finest * frame.proportion.min(1.0);
    let has_room =
        hardest.is_none_or(|level| libm::log2(side * side * MIXED_SHAPE_COVERAGE) - 1.0 > level.score_at(0.1));
    let forms = MIXED_FORMS.into_iter().filter(|&(grid, mask)| has_room || mask == "none" && grid != GridKind::Circle);
    forms.map(|(grid, mask)| (grid, mask.into())).unzip()
}

const MIXED_FORMS: [(GridKind, &str); 10] = [
    (GridKind::Square, "none"),
    (GridKind::Circle, "none"),
    (GridKind::Square, "heart"),
    (GridKind::Hex, "none"),
    (GridKind::Contour, "egg"),
    (GridKind::Triangle, "none"),
    (GridKind::Square, "house"),
    (GridKind::Hex, "apple"),
    (GridKind::Organic, "none"),
    (GridKind::Square, "disc"),
];

pub fn get_story_caption(drawing: &BundledDrawing, settings: &DocumentSettings) -> String {
    let general = settings.words.get(Word::Help);
    if general == Words::new("en", &BTreeMap::new()).get(Word::Help) { drawing.task } else { general }.into()
}
