//! What a PDF is asked to hold beside its pages.

use crate::color::ink::{ColorMode, Ink, Plate};
use crate::color::separation::SeparationTable;
use crate::export::pdf::intent::Profile;
use crate::scene::tree::Scene;

#[derive(Clone, Copy)]
pub struct PdfOptions<'a> {
    pub seed: u64,
    pub title: &'a str,
    pub language: &'a str,
    /// The name of the layer that hidden items go on.
    pub layer_name: &'a str,
    pub color_mode: ColorMode,
    pub outline_text: bool,
    /// No bookmarks or metadata.
    pub plain: bool,
    /// No transparency.
    pub is_flat: bool,
    pub profile: Option<&'a Profile>,
}

/// Readers refuse a page with a side longer than this many units.
const LONGEST_SIDE: f64 = 14_400.0;

/// How many points one unit of a page stands for. Only huge bare mazes need more than one.
pub fn get_user_unit(scene: &Scene) -> f64 {
    (scene.media.width().max(scene.media.height()) / LONGEST_SIDE).ceil().max(1.0)
}

impl<'a> PdfOptions<'a> {
    pub fn get_separation(&self) -> &'a SeparationTable {
        self.profile.and_then(|profile| profile.separation.as_ref()).unwrap_or(const { &SeparationTable::COATED })
    }

    pub fn get_plate(&self, ink: &Ink) -> Plate {
        ink.plate(self.color_mode, self.get_separation())
    }
}
