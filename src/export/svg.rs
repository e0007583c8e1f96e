//! SVG: plain paths with presentation attributes, in named groups.
//!
//! Text is drawn as outlines, so that it needs no font, and each line keeps its characters
//! in a `title`.

use std::io::{self, Cursor, Write};

use base64::Engine;

use crate::color::ink::format_hex;
use crate::export::number::{PathSplitter, Precision, format_decimal, push_fixed};
use crate::export::xml::escape_xml;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Edge, Point, Rect, Segment, Transform, point};
use crate::geometry::units::{INCH, MM};
use crate::parallel::map_in_order;
use crate::scene::drawing::Drawing;
use crate::scene::image::JpegSource;
use crate::scene::text::Text;
use crate::scene::tree::{Item, Layer, Scene};

/// The unit that the picture's size is stated in.
#[derive(Clone, Copy)]
pub enum Measure {
    Millimetres,
    Pixels { dpi: f64 },
}

fn group_id(layer: Layer) -> &'static str {
    match layer {
        Layer::Decoration => "decoration",
        Layer::Photo => "photo",
        Layer::Art => "art",
        Layer::Shading => "solution-fill",
        Layer::Walls => "walls",
        Layer::Solution => "solution",
        Layer::Markers => "markers",
        Layer::Logo => "logo",
        Layer::Text => "text",
        Layer::CropMarks => "crop-marks",
    }
}

fn box_attributes(area: Rect) -> String {
    let [x, y, width, height] =
        [area.left, area.top, area.width(), area.height()].map(|length| format_decimal(length, 4));
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// With `keeps_text`, text stays editable and needs its fonts.
pub fn write(scene: &Scene, title: &str, measure: Measure, keeps_text: bool, out: &mut dyn Write) -> io::Result<()> {
    let media = scene.media;
    let [width, height] = [media.width(), media.height()].map(|side| match measure {
        Measure::Millimetres => format_decimal(side / MM, 3) + "mm",
        Measure::Pixels { dpi } => format_decimal(side * dpi / INCH, 2) + "px",
    });
    let view = [media.left, media.top, media.width(), media.height()].map(|length| format_decimal(length, 4)).join(" ");
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view}" role="img">"#
    )?;
    writeln!(out, "<title>{}</title>", escape_xml(title))?;
    // With no background this still marks the box, which some programs would crop away.
    let fill = scene.background.as_ref().map_or("none".into(), |background| format_hex(background.rgb));
    writeln!(out, r#"<rect id="background" {} fill="{fill}"/>"#, box_attributes(scene.bleed))?;
    let mut clip_count = 0;
    let items: Vec<&Item> = scene.visible_items().collect();
    for layer in items.chunk_by(|a, b| a.layer == b.layer) {
        writeln!(out, r#"<g id="{}">"#, group_id(layer[0].layer))?;
        layer.iter().try_for_each(|item| match &item.drawing {
            Drawing::Text(text) if keeps_text => write_text(text, out),
            drawing => draw(drawing, &mut clip_count, out),
        })?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn write_text(text: &Text, out: &mut dyn Write) -> io::Result<()> {
    let Some(face) = text.line.runs.first().map(|run| &run.face) else { return Ok(()) };
    let (family, weight) = face.get_family_and_weight();
    let [x, y, size] = [text.transform.origin.x, text.transform.origin.y, text.transform.scale]
        .map(|number| format_decimal(number, 3));
    let (family, content) = (escape_xml(&family.replace(['\'', '\\'], "")), escape_xml(&text.line.text));
    let fill = format_hex(text.ink.rgb);
    writeln!(
        out,
        r#"<text x="{x}" y="{y}" font-family="'{family}'" font-weight="{weight}" font-size="{size}" fill="{fill}">{content}</text>"#
    )
}

/// `clip_count` numbers the clip paths of one file.
fn draw(drawing: &Drawing, clip_count: &mut usize, out: &mut dyn Write) -> io::Result<()> {
    let data = |path: Path| {
        let mut data = PathData::new(Precision::PLAIN);
        path.0.into_iter().for_each(|segment| data.add(segment));
        String::from_utf8(data.bytes).unwrap_or_default()
    };
    match drawing {
        Drawing::Fill { path, transform, ink, even_odd } => {
            let rule = if *even_odd { r#" fill-rule="evenodd""# } else { "" };
            writeln!(out, r#"<path fill="{}"{rule} d="{}"/>"#, format_hex(ink.rgb), data(path.transformed(*transform)))
        }
        Drawing::Text(text) => writeln!(
            out,
            r#"<path fill="{}" d="{}"><title>{}</title></path>"#,
            format_hex(text.ink.rgb),
            data(text.outline()),
            escape_xml(&text.line.text)
        ),
        Drawing::Group(group) => {
            let Transform { origin, scale } = group.transform;
            let [scale, x, y] = [scale, origin.x, origin.y].map(|number| format_decimal(number, 6));
            let mut attributes = format!(r#"transform="matrix({scale} 0 0 {scale} {x} {y})""#);
            if let Some(clip) = &group.clip {
                *clip_count += 1;
                let rule = if clip.even_odd { "evenodd" } else { "nonzero" };
                writeln!(
                    out,
                    r#"<clipPath id="clip-{clip_count}"><path clip-rule="{rule}" d="{}"/></clipPath>"#,
                    data(Path::clone(&clip.path))
                )?;
                attributes += &format!(r#" clip-path="url(#clip-{clip_count})""#);
            }
            if group.opacity < 1.0 {
                attributes += &format!(r#" opacity="{}""#, format_decimal(group.opacity, 3));
            }
            writeln!(out, "<g {attributes}>")?;
            group.children.iter().try_for_each(|child| draw(child, clip_count, out))?;
            writeln!(out, "</g>")
        }
        Drawing::Image { image, area } => {
            let is_plain = |jpeg: &&JpegSource| {
                jpeg.channel_count < 4 && jpeg.orientation == image::metadata::Orientation::NoTransforms
            };
            let mut encoded = Cursor::new(Vec::new());
            let (kind, bytes) = match &image.jpeg {
                Some(jpeg) if is_plain(&jpeg) => ("jpeg", &jpeg.bytes),
                Some(_) => (
                    "jpeg",
                    image::codecs::jpeg::JpegEncoder::new_with_quality(&mut encoded, 92)
                        .encode_image(&image.pixels)
                        .map(|()| encoded.get_ref())
                        .map_err(io::Error::other)?,
                ),
                None => (
                    "png",
                    image
                        .pixels
                        .write_to(&mut encoded, image::ImageFormat::Png)
                        .map(|()| encoded.get_ref())
                        .map_err(io::Error::other)?,
                ),
            };
            let link = base64::engine::general_purpose::STANDARD.encode(bytes);
            writeln!(
                out,
                r#"<image xmlns:xlink="http://www.w3.org/1999/xlink" {} xlink:href="data:image/{kind};base64,{link}"/>"#,
                box_attributes(*area)
            )
        }
        Drawing::Lines { lines, transform, stroke } => {
            let precision = Precision::of(&**lines);
            let unit = precision.unit(transform.scale);
            let (cap, join) = if stroke.round { ("round", "round") } else { ("square", "miter") };
            let opening = format!(
                r#"<path fill="none" stroke="{}" stroke-width="{}" stroke-linecap="{cap}" stroke-linejoin="{join}" transform="matrix({} 0 0 {} {} {})" d=""#,
                format_hex(stroke.ink.rgb),
                format_decimal(stroke.width / unit[0].min(unit[1]), 5),
                format_decimal(unit[0], 8),
                format_decimal(unit[1], 8),
                format_decimal(transform.origin.x, 4),
                format_decimal(transform.origin.y, 4),
            );
            let piece = |piece| {
                let mut data = PathData::new(precision);
                let mut splitter = PathSplitter::default();
                lines.trace_piece(piece, &mut |segment| {
                    if splitter.must_split_before(segment) {
                        data.restart(&format!("\"/>\n{opening}"), !matches!(segment, Segment::Move(_)));
                    }
                    data.add(segment);
                });
                data.bytes
            };
            map_in_order(lines.pieces(), piece, |data| match data.is_empty() {
                true => Ok(()),
                false => [opening.as_bytes(), &data, b"\"/>\n"].iter().try_for_each(|part| out.write_all(part)),
            })
        }
    }
}

/// A path's `d` attribute. Steps are relative, and taken between rounded points so that they never drift.
struct PathData {
    bytes: Vec<u8>,
    precision: Precision,
    command: u8,
    exact: Point,
    at: [i64; 2],
    start: Point,
}

impl PathData {
    fn new(precision: Precision) -> Self {
        Self { bytes: Vec::new(), precision, command: 0, exact: Point::default(), at: [0; 2], start: Point::default() }
    }

    /// Writes `separator`, and begins another path: at the current point if `continues`.
    fn restart(&mut self, separator: &str, continues: bool) {
        self.bytes.extend(separator.bytes());
        (self.command, self.at) = (0, [0; 2]);
        if continues {
            self.add(Segment::Move(self.exact));
        }
    }

    fn add(&mut self, segment: Segment) {
        let end = segment.end().unwrap_or(self.start);
        let (precision, at) = (self.precision, self.at);
        let step = |to: Point| {
            let to = precision.snap(to);
            [to[0] - at[0], to[1] - at[1]]
        };
        let [x, y] = step(end);
        match segment {
            Segment::Move(_) => {
                self.push(b'm', [x, y]);
                self.start = end;
            }
            Segment::Line(_) if y == 0 => self.push(b'h', [x]),
            Segment::Line(_) if x == 0 => self.push(b'v', [y]),
            Segment::Line(_) => self.push(b'l', [x, y]),
            Segment::Cubic(a, b, _) => {
                let ([ax, ay], [bx, by]) = (step(a), step(b));
                self.push(b'c', [ax, ay, bx, by, x, y]);
            }
            // Rounding the ends of an arc near a half turn would move its centre a long way.
            Segment::Arc { hub, sweep, to } if sweep.abs() > 2.0 => {
                let middle = Edge { from: self.exact, to, hub, sweep }.at(0.5);
                return [middle, to].into_iter().for_each(|to| self.add(Segment::Arc { hub, sweep: sweep / 2.0, to }));
            }
            Segment::Arc { hub, sweep, to } => {
                let (radius, one) = (precision.snap(point((to - hub).length(), 0.0))[0], 10i64.pow(precision.decimals));
                self.push(b'a', [radius, radius, 0, 0, i64::from(sweep > 0.0) * one, x, y]);
            }
            Segment::Close => self.push(b'z', []),
        }
        (self.exact, self.at) = (end, [at[0] + x, at[1] + y]);
    }

    #[inline]
    fn push<const COUNT: usize>(&mut self, command: u8, numbers: [i64; COUNT]) {
        let mut follows_number = command == self.command && !matches!(command, b'm' | b'z');
        if !follows_number {
            self.bytes.push(command);
        }
        for number in numbers {
            if follows_number && number >= 0 {
                self.bytes.push(b' ');
            }
            push_fixed(&mut self.bytes, number, self.precision.decimals);
            follows_number = true;
        }
        self.command = command;
    }
}
