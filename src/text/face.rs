//! One font file: its characters, shaping and outlines.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::bundled_data::BundledFile;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Rect, Segment, point};

/// The fonts inside the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bundled {
    Sans,
    SansBold,
    Display,
    Serif,
    Emoji,
}

impl Bundled {
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Sans => include_bytes!("../../fonts/Inter-Regular.otf"),
            Self::SansBold => include_bytes!("../../fonts/Inter-SemiBold.otf"),
            Self::Display => include_bytes!("../../fonts/InterDisplay-ExtraBold.otf"),
            Self::Serif => BundledFile::SerifFont.get_bytes(),
            Self::Emoji => BundledFile::EmojiFont.get_bytes(),
        }
    }

    pub fn face(self) -> Arc<Face> {
        static FACES: [OnceLock<Arc<Face>>; 5] = [const { OnceLock::new() }; 5];
        let load = || Face::new(Arc::new(Cow::Borrowed(self.bytes())), 0, None).expect("the bundled fonts are tested");
        FACES[self as usize].get_or_init(load).clone()
    }
}

/// A glyph's shape and the box round it, in ems.
pub struct Outline {
    pub path: Path,
    pub extent: Rect,
}

pub struct Face {
    pub bytes: Arc<Cow<'static, [u8]>>,
    pub index: u32,
    /// The position on a variable font's weight axis, if not its default.
    pub weight: Option<f32>,
    /// Variable or CFF2, neither of which a PDF can hold as it is.
    pub needs_instancing: bool,
    /// Its licence flags allow a subset in a document.
    pub is_embeddable: bool,
    location: skrifa::instance::Location,
    pub name: String,
    /// Heights above the baseline, in ems.
    pub cap_height: f64,
    pub ascent: f64,
    pub descent: f64,
    units_per_em: f64,
    shaper: harfrust::Font,
    plans: Mutex<Vec<Arc<ShapePlan>>>,
    outlines: Mutex<HashMap<u16, Arc<Outline>>>,
}

impl Face {
    /// None unless the bytes are a whole font with outlines.
    /// `weight` applies if the font has that axis.
    pub fn new(bytes: Arc<Cow<'static, [u8]>>, index: u32, weight: Option<f32>) -> Option<Arc<Self>> {
        let font = FontRef::from_index(&bytes, index).ok()?;
        font.outline_glyphs().format()?;
        let whole = font
            .table_directory()
            .table_records()
            .iter()
            .all(|table| u64::from(table.offset()) + u64::from(table.length()) <= bytes.len() as u64);
        let weight = weight
            .zip(font.axes().get_by_tag(skrifa::Tag::new(b"wght")))
            .map(|(weight, axis)| weight.min(axis.max_value()).max(axis.min_value()));
        let location = font.axes().location(weight.map(|weight| ("wght", weight)));
        let metrics = font.metrics(Size::new(1.0), &location);
        // Bit 1 alone restricts embedding; bits 8 and 9 forbid subsets and outlines.
        let is_embeddable = font.os2().map_or(true, |table| table.fs_type() & 0xF != 2 && table.fs_type() & 0x300 == 0);
        if !whole || metrics.units_per_em == 0 {
            return None;
        }
        let name = font.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
        let mut name: String = name.map_or_else(
            || "Font".into(),
            |name| name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect(),
        );
        if let Some(weight) = weight {
            name = format!("{}-{weight:.0}", name.split('-').next().unwrap_or_default());
        }
        let shaper = harfrust::Font::new(bytes.clone() as Arc<dyn AsRef<[u8]> + Send + Sync>, index)?;
        Some(Arc::new(Self {
            shaper: weight
                .map_or(shaper.clone(), |weight| shaper.instance_builder().variations([("wght", weight)]).build()),
            needs_instancing: !font.axes().is_empty() || font.cff2().is_ok(),
            weight,
            is_embeddable,
            location,
            bytes: bytes.clone(),
            index,
            name,
            cap_height: metrics.cap_height.filter(|&height| height > 0.3).unwrap_or(0.7).into(),
            ascent: metrics.ascent.into(),
            descent: metrics.descent.into(),
            units_per_em: metrics.units_per_em.into(),
            plans: Mutex::default(),
            outlines: Mutex::default(),
        }))
    }

    fn font(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, self.index).expect("it parsed when the face was made")
    }

    /// As CSS names them.
    pub fn get_family_and_weight(&self) -> (String, u32) {
        let font = self.font();
        let family = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME]
            .into_iter()
            .find_map(|id| font.localized_strings(id).english_or_first());
        (
            family.map_or_else(|| self.name.clone(), |name| name.to_string()),
            self.weight.unwrap_or(font.attributes().weight.value()) as u32,
        )
    }

    /// True if the face would put ink on the page for this character, or it needs none.
    pub fn has(&self, character: char) -> bool {
        let glyph = self.font().charmap().map(character).filter(|glyph| glyph.to_u32() != 0);
        glyph.is_some_and(|glyph| character.is_whitespace() || !self.outline(glyph.to_u32() as u16).path.0.is_empty())
    }

    /// A glyph's width before kerning, in ems.
    pub fn advance(&self, glyph: u16) -> f64 {
        let advance = self.font().glyph_metrics(Size::unscaled(), &self.location).advance_width(GlyphId::from(glyph));
        f64::from(advance.unwrap_or(0.0)) / self.units_per_em
    }

    pub fn outline(&self, glyph: u16) -> Arc<Outline> {
        let draw = || {
            let mut pen = EmPen { path: Path::default(), scale: 1.0 / self.units_per_em };
            let drawn = self
                .font()
                .outline_glyphs()
                .get(GlyphId::from(glyph))
                .map(|outline| outline.draw((Size::unscaled(), LocationRef::from(&self.location)), &mut pen));
            let path = if matches!(drawn, Some(Ok(_))) { pen.path } else { Path::default() };
            let handles = path.0.iter().flat_map(|&segment| match segment {
                Segment::Cubic(a, b, to) => vec![a, b, to],
                other => other.end().into_iter().collect(),
            });
            Arc::new(Outline { extent: Rect::around(handles), path })
        };
        self.outlines.lock().unwrap_or_else(PoisonError::into_inner).entry(glyph).or_insert_with(draw).clone()
    }

    /// Shapes text of one direction from `pen` onward, and moves the pen. Digits come out
    /// equally wide, so that dates stand in columns.
    pub fn shape(&self, text: &str, right_to_left: bool, pen: &mut f64) -> Vec<Glyph> {
        let features = [(b"tnum", 1), (b"lnum", 1), (b"calt", 0)].map(|(tag, on)| Feature::new(Tag::new(tag), on, ..));
        // Inter's `tnum` also widens punctuation, and `calt` is only needed by joined scripts.
        let only_digits = text.bytes().all(|byte| byte.is_ascii_digit()) && text.len() <= 2;
        let features = &features[usize::from(!only_digits)..if text.is_ascii() { 3 } else { 2 }];
        let direction = if right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let plan = self.plan(&buffer, features);
        if harfrust::shape(
            &ShaperFont::new(&self.shaper),
            &mut buffer,
            ShapeOptions::new().features(features).plan(Some(&plan)),
        )
        .is_err()
        {
            return Vec::new();
        }
        let mut starts: Vec<usize> =
            buffer.glyph_infos().iter().map(|glyph| glyph.cluster as usize).chain([text.len()]).collect();
        starts.sort_unstable();
        let mut last_start = None;
        let transformed = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(glyph, position)| {
            let start = glyph.cluster as usize;
            let end = if last_start.replace(start) == Some(start) {
                start
            } else {
                starts[starts.partition_point(|&other| other <= start)]
            };
            let at = point(*pen, 0.0)
                + point(position.x_offset.into(), -f64::from(position.y_offset)) * (1.0 / self.units_per_em);
            *pen += f64::from(position.x_advance) / self.units_per_em;
            Glyph { id: glyph.glyph_id as u16, at, text: text[start..end].into() }
        });
        transformed.collect()
    }

    fn plan(&self, buffer: &Buffer, features: &[Feature]) -> Arc<ShapePlan> {
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let key = harfrust::ShapePlanKey::new(&self.shaper, buffer.script(), buffer.direction()).features(features);
        if let Some(plan) = plans.iter().find(|plan| key.matches(plan)) {
            return plan.clone();
        }
        let plan = Arc::new(ShapePlan::new(&self.shaper, buffer.direction(), buffer.script(), None, features));
        plans.push(plan.clone());
        plan
    }
}

struct EmPen {
    path: Path,
    scale: f64,
}

impl EmPen {
    fn at(&self, x: f32, y: f32) -> Point {
        point(x.into(), (-y).into()) * self.scale
    }
}

impl OutlinePen for EmPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.0.push(Segment::Move(self.at(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.0.push(Segment::Line(self.at(x, y)));
    }

    fn quad_to(&mut self, handle_x: f32, handle_y: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(handle_x, handle_y), self.at(x, y));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.path.0.push(Segment::Cubic(self.at(first_x, first_y), self.at(second_x, second_y), self.at(x, y)));
    }

    fn close(&mut self) {
        self.path.0.push(Segment::Close);
    }
}

pub struct Glyph {
    pub id: u16,
    /// In ems from the start of the line.
    pub at: Point,
    /// The characters that it stands for. Empty where an earlier glyph stands for them too.
    pub text: Box<str>,
}
