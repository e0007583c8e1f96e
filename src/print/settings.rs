//! A printer's rules with the user's choices, and the blank pages that obey them.

use std::ops::RangeInclusive;

use crate::color::ink::{ColorMode, Ink};
use crate::geometry::primitives::Rect;
use crate::print::printer::{Printer, Rules, Stock};
use crate::scene::tree::Scene;

/// A page's place in its document.
#[derive(Clone, Copy, Debug)]
pub struct PageNumber {
    /// From 1.
    pub number: usize,
    pub of: usize,
}

impl PageNumber {
    /// True for a right-hand page.
    pub fn is_recto(self) -> bool {
        self.number % 2 == 1
    }
}

/// A printer's rules, with the user's choices in place of the preset's.
#[derive(Clone)]
pub struct PrintSettings {
    pub printer: Printer,
    pub stock: Stock,
    pub trim: Rect,
    pub bleed: f64,
    pub crop_marks: bool,
    pub color_mode: ColorMode,
    /// The pages hang from their top edge.
    pub hangs: bool,
}

impl PrintSettings {
    pub fn rules(&self) -> &'static Rules {
        self.printer.rules()
    }

    pub fn blank(&self, page_number: PageNumber, background: Option<Ink>) -> Scene {
        let mut scene = Scene::new(self.trim, background);
        self.add_bleed(&mut scene, page_number);
        scene
    }

    pub fn add_bleed(&self, scene: &mut Scene, page_number: PageNumber) {
        scene.bleed = scene.trim.grown(self.bleed);
        match (self.printer, page_number.is_recto()) {
            (Printer::Kdp, true) => scene.bleed.left = scene.trim.left,
            (Printer::Kdp, false) => scene.bleed.right = scene.trim.right,
            _ => {}
        }
        scene.media = scene.bleed;
        if self.crop_marks {
            scene.add_crop_marks();
        }
    }

    /// The least margin at the trimmed edges.
    pub fn get_safe_margin(&self) -> f64 {
        self.rules().safe[usize::from(self.bleed > 0.0)]
    }

    /// The page inside `margin`, and clear of its binding by `slack` more than is required.
    pub fn inside(&self, page_number: PageNumber, margin: f64, slack: f64) -> Rect {
        let rules = self.rules();
        let mut area = self.trim.grown(-margin);
        let gutter = rules
            .gutters
            .iter()
            .find(|gutter| page_number.of <= gutter.0)
            .or(rules.gutters.last())
            .map_or(0.0, |gutter| gutter.1 + slack);
        if page_number.is_recto() {
            area.left = area.left.max(gutter);
        } else {
            area.right = area.right.min(self.trim.right - gutter);
        }
        if self.hangs && rules.bound_edge > 0.0 {
            area.top = area.top.max(rules.bound_edge + slack);
        }
        area
    }

    pub fn get_page_limits(&self) -> RangeInclusive<usize> {
        self.printer.get_page_limits(self.trim, self.stock, self.hangs)
    }

    /// How many pages a document of `pages` must be made up to.
    pub fn get_bound_length(&self, pages: usize) -> usize {
        if self.printer.binds() { pages.max(*self.get_page_limits().start()).next_multiple_of(2) } else { pages }
    }
}
