//! A page and its layers.

use crate::color::ink::Ink;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Rect, point};
use crate::geometry::units::MM;
use crate::scene::drawing::{Drawing, Stroke};

/// What an item is part of. Formats that have groups or layers name them after this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Tints and rules, under everything else.
    Decoration,
    Photo,
    /// A drawing's floors and details.
    Art,
    /// A solution's filled cells, under the walls.
    Shading,
    Walls,
    Solution,
    Markers,
    Logo,
    Text,
    CropMarks,
}

#[derive(Clone)]
pub struct Item {
    pub layer: Layer,
    pub drawing: Drawing,
    /// On a layer that is off. Formats without layers leave it out.
    pub hidden: bool,
}

impl Item {
    pub fn new(layer: Layer, drawing: Drawing) -> Self {
        Self { layer, drawing, hidden: false }
    }
}

/// Room outside the bleed for crop marks, and the gap between the two.
const MARK_ROOM: f64 = 7.0 * MM;
const MARK_GAP: f64 = 1.0 * MM;

/// One page or picture.
#[derive(Clone)]
pub struct Scene {
    pub trim: Rect,
    pub bleed: Rect,
    /// Everything that is drawn: the bleed, and any crop marks.
    pub media: Rect,
    /// Fills the bleed box. None is transparent.
    pub background: Option<Ink>,
    pub bookmark: Option<String>,
    items: Vec<Item>,
}

impl Scene {
    pub fn new(trim: Rect, background: Option<Ink>) -> Self {
        Self { trim, bleed: trim, media: trim, background, bookmark: None, items: Vec::new() }
    }

    /// A scene with no background, cropped to its items.
    pub fn cropped(items: impl IntoIterator<Item = Item>) -> Self {
        let mut scene = Self::new(Rect::EMPTY, None);
        scene.extend(items);
        scene.crop_to(scene.items.iter().fold(Rect::EMPTY, |all, item| all.union(item.drawing.extent())));
        scene
    }

    pub fn crop_to(&mut self, area: Rect) {
        (self.trim, self.bleed, self.media) = (area, area, area);
    }

    /// In drawing order, which keeps each group together.
    pub fn all_items(&self) -> &[Item] {
        &self.items
    }

    pub fn retain_items(&mut self, is_kept: impl Fn(&Item) -> bool) {
        self.items.retain(is_kept);
    }

    pub fn visible_items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !item.hidden)
    }

    pub fn add(&mut self, layer: Layer, drawing: Drawing) {
        self.extend([Item::new(layer, drawing)]);
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = Item>) {
        for item in items {
            self.items.insert(self.items.partition_point(|earlier| earlier.layer <= item.layer), item);
        }
    }

    /// The same picture for a format that has one ground: the background ends at the bleed,
    /// and the crop marks lie on white.
    pub fn on_sheet(&self) -> Self {
        let Some(background) = self.background.as_ref().filter(|_| self.media != self.bleed) else {
            return self.clone();
        };
        let ground = Item::new(Layer::Decoration, Drawing::fill(Path::rect(self.bleed), background));
        Self { background: Some(Ink::WHITE), items: [&[ground], &self.items[..]].concat(), ..self.clone() }
    }

    pub fn add_crop_marks(&mut self) {
        self.media = self.bleed.grown(MARK_ROOM);
        let (trim, inner, outer) = (self.trim, self.bleed.grown(MARK_GAP), self.media.grown(-MARK_GAP));
        let mut marks = Path::default();
        let mut both_ways = |at: fn(f64, f64) -> Point, cuts: [f64; 2], spans: [(f64, f64); 2]| {
            for (cut, (from, to)) in cuts.into_iter().flat_map(|cut| spans.map(|span| (cut, span))) {
                marks.line(at(cut, from), at(cut, to));
            }
        };
        both_ways(point, [trim.left, trim.right], [(outer.top, inner.top), (inner.bottom, outer.bottom)]);
        both_ways(|y, x| point(x, y), [trim.top, trim.bottom], [(outer.left, inner.left), (inner.right, outer.right)]);
        self.add(Layer::CropMarks, Drawing::stroke(marks, Stroke { ink: Ink::BLACK, width: 0.25, round: false }));
    }
}
