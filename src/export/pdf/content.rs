//! A page's drawing operators (ISO 32000, sections 8 and 9).

use std::io::Write;
use std::sync::Arc;

use crate::color::ink::{Ink, Plate};
use crate::export::deflate::DeflateChunk;
use crate::export::number::{PathSplitter, Precision, format_decimal, push_fixed, push_whole, round_to_integer};
use crate::export::pdf::images::{Backdrop, get_image_matrix};
use crate::export::pdf::options::get_user_unit;
use crate::export::pdf::resources::Resources;
use crate::export::pdf::streams::compress;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Edge, Point, Segment, Transform, point};
use crate::parallel::map_in_parallel;
use crate::scene::drawing::{Drawing, Group};
use crate::scene::text::Text;
use crate::scene::tree::{Layer, Scene};
use crate::text::line::Run;

/// The page's content stream, compressed.
pub fn encode_page(scene: &Scene, resources: &Resources) -> Vec<DeflateChunk> {
    let mut page = Content::new(resources, resources.get_backdrop(scene));
    let scale = 1.0 / get_user_unit(scene);
    page.operator([scale, 0.0, 0.0, -scale, -scene.media.left * scale, scene.media.bottom * scale], 6, "cm");
    // White is the paper, and takes no ink.
    if let Some(background) = scene.background.as_ref().filter(|ink| ink.rgb != [255; 3]) {
        page.fill(&Path::rect(scene.bleed), background, "f");
    }
    for item in scene.all_items() {
        page.bytes.extend(if item.hidden { "/OC /Solution BDC\n" } else { "" }.bytes());
        page.is_marking = item.layer == Layer::CropMarks;
        page.draw(&item.drawing);
        if item.hidden {
            page.bytes.extend(b"EMC\n");
            page.fill = None;
        }
    }
    page.finish()
}

/// The content stream of a translucent group's form.
pub fn encode_group(group: &Group, resources: &Resources) -> Vec<DeflateChunk> {
    let mut form = Content::new(resources, None);
    group.children.iter().for_each(|child| form.draw(child));
    form.finish()
}

struct Content<'a> {
    bytes: Vec<u8>,
    /// What came before `bytes`, where a large maze was compressed in pieces.
    done: Vec<DeflateChunk>,
    resources: &'a Resources<'a>,
    fill: Option<Ink>,
    backdrop: Backdrop,
    /// Crop marks are being drawn, which go on every plate.
    is_marking: bool,
}
impl<'a> Content<'a> {
    fn new(resources: &'a Resources<'a>, backdrop: Backdrop) -> Self {
        Self { bytes: Vec::new(), done: Vec::new(), resources, fill: None, backdrop, is_marking: false }
    }

    fn finish(mut self) -> Vec<DeflateChunk> {
        self.done.push(compress(&self.bytes));
        self.done
    }

    fn draw_group(&mut self, group: &Arc<Group>) {
        let Transform { origin, scale } = group.transform;
        self.bytes.extend(b"q ");
        self.operator([scale, 0.0, 0.0, scale, origin.x, origin.y], 6, "cm");
        if let Some(clip) = &group.clip {
            trace(&mut self.bytes, Precision::PLAIN, if clip.even_odd { "W* n" } else { "W n" }, |emit| {
                clip.path.0.iter().copied().for_each(emit)
            });
        }
        if group.opacity < 1.0 {
            _ = writeln!(self.bytes, "/A{0} gs /G{0} Do", self.resources.get_group_id(group));
        } else {
            group.children.iter().for_each(|child| self.draw(child));
        }
        self.bytes.extend(b"Q\n");
        self.fill = None;
    }
    fn operator(&mut self, operands: impl IntoIterator<Item = f64>, decimals: u32, name: &str) {
        for operand in operands {
            push_fixed(&mut self.bytes, round_to_integer(operand * f64::from(10u32.pow(decimals))), decimals);
            self.bytes.push(b' ');
        }
        self.bytes.extend(name.bytes().chain(*b"\n"));
    }

    fn color(&mut self, ink: &Ink, stroking: bool) {
        if !stroking && self.fill.replace(ink.clone()).as_ref() == Some(ink) {
            return;
        }
        if let Some(component_count) = self.resources.count_mark_components().filter(|_| self.is_marking) {
            _ = writeln!(self.bytes, "/Marks CS {}SCN", "1 ".repeat(component_count));
            return;
        }
        let cased = |name: &str| if stroking { name.to_uppercase() } else { name.into() };
        let (amounts, name) = match self.resources.options.get_plate(ink) {
            Plate::Grey(white) => (vec![white], "g"),
            Plate::Rgb(amounts) => (amounts.into(), "rg"),
            Plate::Cmyk(amounts) => (amounts.into(), "k"),
            Plate::Spot { name, tint, .. } => {
                _ = write!(self.bytes, "/S{} {} ", self.resources.spot_number(&name), cased("cs"));
                (vec![tint], "scn")
            }
        };
        self.operator(amounts.into_iter().map(f64::from), 5, &cased(name));
    }

    fn fill(&mut self, path: &Path, ink: &Ink, operator: &str) {
        if !path.0.is_empty() {
            self.color(ink, false);
            trace(&mut self.bytes, Precision::PLAIN, operator, |emit| path.0.iter().copied().for_each(emit));
        }
    }

    fn draw(&mut self, drawing: &Drawing) {
        match drawing {
            Drawing::Fill { path, transform, ink, even_odd } => {
                self.fill(&path.transformed(*transform), ink, if *even_odd { "f*" } else { "f" })
            }
            Drawing::Text(text) if self.resources.options.outline_text => self.fill(&text.outline(), &text.ink, "f"),
            Drawing::Text(text) => text.line.runs.iter().for_each(|run| self.show(text, run)),
            Drawing::Group(group) => self.draw_group(group),
            Drawing::Image { image, area } => {
                let operator = format!("cm /I{} Do Q", self.resources.get_image_id(image, self.backdrop));
                self.bytes.extend(b"q ");
                self.operator(get_image_matrix(image, self.resources.options.color_mode, *area), 4, &operator);
            }
            Drawing::Lines { lines, transform, stroke } => {
                let precision = Precision::of(&**lines);
                let unit = precision.unit(transform.scale);
                self.bytes.extend(b"q ");
                self.color(&stroke.ink, true);
                self.operator([unit[0], 0.0, 0.0, unit[1], transform.origin.x, transform.origin.y], 8, "cm");
                // Rounded up, so that a line at a printer's minimum stays there.
                self.operator(
                    [stroke.width / unit[0].min(unit[1]) + 1e-5],
                    5,
                    if stroke.round { "w 1 J 1 j" } else { "w 2 J" },
                );
                let piece =
                    |piece, bytes: &mut Vec<u8>| trace(bytes, precision, "S", |emit| lines.trace_piece(piece, emit));
                if lines.pieces() == 1 {
                    piece(0, &mut self.bytes);
                } else {
                    self.done.push(compress(&std::mem::take(&mut self.bytes)));
                    self.done.extend(map_in_parallel(0..lines.pieces(), |number| {
                        let mut bytes = Vec::new();
                        piece(number, &mut bytes);
                        compress(&bytes)
                    }));
                }
                self.bytes.extend(b"Q\n");
            }
        }
    }

    fn show(&mut self, text: &Text, run: &Run) {
        let (number, font) = self.resources.font(&run.face);
        self.color(&text.ink, false);
        // Where glyphs and characters do not pair off, the line states what it says.
        let tangled = run.glyphs.iter().any(|glyph| !font.stands_for(glyph));
        if tangled {
            let said: String = run
                .glyphs
                .iter()
                .flat_map(|glyph| glyph.text.encode_utf16())
                .map(|unit| format!("{unit:04X}"))
                .collect();
            _ = write!(self.bytes, "/Span <</ActualText <FEFF{said}>>> BDC ");
        }
        _ = write!(self.bytes, "BT /F{number} {} Tf ", format_decimal(text.transform.scale, 3));
        for level in run.glyphs.chunk_by(|a, b| a.at.y == b.at.y) {
            let origin = text.transform.apply(level[0].at);
            self.operator([1.0, 0.0, 0.0, -1.0, origin.x, origin.y], 2, "Tm");
            self.bytes.extend(b"[<");
            let mut pen = level[0].at.x;
            for glyph in level {
                let (code, width) = font.code_and_width(glyph);
                let kern = round_to_integer((pen - glyph.at.x) * 1000.0);
                if kern != 0 {
                    self.bytes.push(b'>');
                    push_whole(&mut self.bytes, kern);
                    self.bytes.push(b'<');
                }
                _ = write!(self.bytes, "{code:04X}");
                pen += (width - kern) as f64 / 1000.0;
            }
            self.bytes.extend(b">]TJ ");
        }
        self.bytes.extend(if tangled { "ET EMC\n" } else { "ET\n" }.bytes());
    }
}

/// Writes a path and the operator that paints it, unless the path is empty.
fn trace(bytes: &mut Vec<u8>, precision: Precision, painting: &str, segments: impl FnOnce(&mut dyn FnMut(Segment))) {
    let (start, mut at) = (bytes.len(), point(0.0, 0.0));
    let mut splitter = PathSplitter::default();
    let mut operator = |points: &[Point], name: u8| {
        for coordinate in points.iter().flat_map(|&at| precision.snap(at)) {
            push_fixed(bytes, coordinate, precision.decimals);
            bytes.push(b' ');
        }
        bytes.extend([name, b'\n']);
    };
    segments(&mut |segment| {
        if painting == "S" && splitter.must_split_before(segment) {
            operator(&[], b'S');
            if !matches!(segment, Segment::Move(_)) {
                operator(&[at], b'm');
            }
        }
        match segment {
            Segment::Move(to) => operator(&[to], b'm'),
            Segment::Line(to) => operator(&[to], b'l'),
            Segment::Cubic(a, b, to) => operator(&[a, b, to], b'c'),
            Segment::Arc { hub, sweep, to } => {
                Edge { from: at, to, hub, sweep }.cubics().for_each(|curve| operator(&curve, b'c'))
            }
            Segment::Close => operator(&[], b'h'),
        }
        at = segment.end().unwrap_or(at);
    });
    if bytes.len() > start {
        bytes.extend(painting.bytes().chain(*b"\n"));
    }
}
