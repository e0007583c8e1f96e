//! Finds the drawing, mask or picture that a name or a path stands for, and reads each once.

use std::collections::HashMap;
use std::path::{Path as FilePath, PathBuf};
use std::sync::Arc;

use crate::assets::bitmap_art::convert_bitmap_art;
use crate::assets::drawings::{BundledDrawing, DRAWINGS, find_drawing};
use crate::assets::emoji::{convert_emoji_art, find_emoji_outline, list_emoji};
use crate::assets::files::read_bytes;
use crate::assets::images::decode_color_image;
use crate::assets::logo::{Logo, read_logo};
use crate::assets::mask::{MaskReading, read_silhouette};
use crate::assets::shapes::{shape_names, shape_svg};
use crate::assets::svg_art::{EMPTY_DRAWING, convert_svg_art};
use crate::assets::svg_reader::{is_svg, parse_svg, render_svg};
use crate::assets::text_shape::{build_text_silhouette, outline_text};
use crate::color::ink::Ink;
use crate::draw::illustration::{draw_shapes, get_line_art_ink};
use crate::draw::style::MazeStyle;
use crate::environment::Environment;
use crate::error::{Fault, Result, format_suggestion};
use crate::geometry::primitives::Transform;
use crate::grid::mesh_data::{BACKGROUND, Coloring};
use crate::grid::silhouette::Silhouette;
use crate::meshing::artwork::Artwork;
use crate::meshing::shape_raster::{NO_SHAPE, ShapeRaster};
use crate::meshing::vectorize::vectorize_labels;
use crate::scene::drawing::{Drawing, Stroke};
use crate::text::face::Bundled;
use crate::text::typesetter::Typesetter;
use crate::warning::WarningLog;

/// The longer side, in pixels, of a drawing that is used as a stepped mask.
const SILHOUETTE_SIDE: f64 = 400.0;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ShapeSource {
    /// A file, or a bundled name.
    Name(PathBuf),
    Text(String),
}

/// The bundled names under their headings: drawings, outlines, and each emoji with its character.
pub fn list_shape_names() -> [(&'static str, Vec<String>); 3] {
    [
        ("Drawings", DRAWINGS.iter().map(|drawing| drawing.name.into()).collect()),
        ("Outlines", shape_names().map(String::from).into()),
        ("Emoji", list_emoji().map(|(character, name)| format!("{character} {name}")).collect()),
    ]
}

pub struct ShapeLibrary<'a> {
    pub environment: &'a Arc<dyn Environment>,
    pub warnings: &'a WarningLog,
    /// For text.
    pub typesetter: Typesetter,
    /// Height over width of the room that text is wrapped to fill.
    pub text_proportion: Option<f64>,
    pub is_literal: bool,
    pub silhouettes: HashMap<(ShapeSource, bool), Arc<Silhouette>>,
    /// By source, and for a mask's outline by whether it is inverted.
    pub artworks: HashMap<(ShapeSource, Option<bool>), Arc<Artwork>>,
    pub pictures: HashMap<(PathBuf, [u8; 3], bool), Arc<Logo>>,
}

/// Shapes are cut from the heaviest bundled face in every theme, so a theme changes no maze.
pub const SHAPE_FACES: [Bundled; 3] = [Bundled::Display; 3];

impl<'a> ShapeLibrary<'a> {
    pub fn new(environment: &'a Arc<dyn Environment>, warnings: &'a WarningLog) -> Self {
        let typesetter = Typesetter::new(environment.clone(), None, SHAPE_FACES);
        Self {
            environment,
            warnings,
            typesetter,
            text_proportion: None,
            is_literal: false,
            silhouettes: HashMap::new(),
            artworks: HashMap::new(),
            pictures: HashMap::new(),
        }
    }
    /// The text of `path`, if it can only be a bundled name.
    fn get_bundled_name<'p>(&self, path: &'p FilePath) -> Option<&'p str> {
        let is_name = |name: &&str| path.extension().is_none() || emojis::iter().any(|emoji| emoji.name() == *name);
        path.to_str().filter(is_name).filter(|_| !self.environment.is_file(path))
    }

    pub fn find_bundled_drawing(&self, path: &FilePath) -> Option<&'static BundledDrawing> {
        find_drawing(self.get_bundled_name(path)?)
    }

    fn describe_unknown(path: &FilePath, name: &str) -> Fault {
        let known =
            DRAWINGS.iter().map(|drawing| drawing.name).chain(shape_names()).chain(list_emoji().map(|emoji| emoji.1));
        Fault::in_file(
            path,
            format!(
                "no such file or shape{}; `mazeprint shapes` lists the names",
                format_suggestion(name, known.collect::<Vec<_>>().into_iter().rev())
            ),
        )
    }

    fn read_svg(&self, bytes: &[u8], path: Option<&FilePath>) -> Result<Artwork, String> {
        let tree = parse_svg(self.environment, bytes, path)?;
        convert_svg_art(&tree).unwrap_or_else(|| convert_bitmap_art(render_svg(&tree, 720.0)))
    }

    fn read_artwork(&self, path: &FilePath) -> Result<Artwork> {
        let Some(name) = self.get_bundled_name(path) else {
            let bytes = read_bytes(&**self.environment, path)?;
            let artwork = match () {
                () if bytes.is_empty() => Err(EMPTY_DRAWING.into()),
                () if is_svg(&bytes) => self.read_svg(&bytes, Some(path)),
                () => decode_color_image(&bytes).and_then(|image| convert_bitmap_art(image.pixels)),
            };
            return artwork.map_err(|problem| Fault::in_file(path, problem));
        };
        let outline = || {
            shape_svg(name).and_then(|svg| self.read_svg(svg.as_bytes(), None).ok()).map(|artwork| Artwork {
                coloring: Coloring::Accent,
                colors: vec![[1; 3]],
                ..artwork
            })
        };
        let drawing = find_drawing(name).and_then(|drawing| self.read_svg(drawing.svg.as_bytes(), None).ok());
        drawing
            .or_else(outline)
            .or_else(|| convert_emoji_art(&find_emoji_outline(name)?, Coloring::Accent))
            .ok_or_else(|| Self::describe_unknown(path, name))
    }

    pub fn load_artwork(&mut self, path: &FilePath) -> Result<Arc<Artwork>> {
        let key = (ShapeSource::Name(path.into()), None);
        let artwork = self.artworks.get(&key).cloned().map_or_else(|| self.read_artwork(path).map(Arc::new), Ok)?;
        self.artworks.insert(key, artwork.clone());
        Ok(artwork)
    }

    /// A drawing of the series, whatever files there are of its name.
    pub fn load_drawing(&mut self, drawing: &BundledDrawing) -> Result<Arc<Artwork>> {
        let key = (ShapeSource::Text(drawing.name.into()), None);
        if let Some(artwork) = self.artworks.get(&key) {
            return Ok(artwork.clone());
        }
        let artwork = self
            .read_svg(drawing.svg.as_bytes(), None)
            .map_err(|problem| Fault::in_file(FilePath::new(drawing.name), problem))?;
        Ok(self.artworks.entry(key).or_insert(Arc::new(artwork)).clone())
    }

    /// A bundled drawing or emoji, unless an outline has the name too.
    fn find_drawn_mask(&mut self, source: &ShapeSource) -> Result<Option<Arc<Artwork>>> {
        match source {
            ShapeSource::Name(path) if self.get_bundled_name(path).is_some_and(|name| shape_svg(name).is_none()) => {
                self.load_artwork(path).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub fn load_silhouette(&mut self, source: &ShapeSource, is_inverted: bool) -> Result<Arc<Silhouette>> {
        let key = (source.clone(), is_inverted);
        if let Some(silhouette) = self.silhouettes.get(&key) {
            return Ok(silhouette.clone());
        }
        let silhouette = Arc::new(match (self.find_drawn_mask(source)?, source) {
            (Some(artwork), _) => {
                fill_artwork(&artwork, is_inverted).ok_or(Fault::ShapeTooThin { columns: 1, rows: 1 })?
            }
            (None, ShapeSource::Name(path)) => {
                read_silhouette(self.environment, path, MaskReading { is_inverted, is_literal: self.is_literal })?
            }
            (None, ShapeSource::Text(text)) => {
                build_text_silhouette(text, &self.typesetter, is_inverted, self.text_proportion)?
            }
        });
        self.silhouettes.insert(key, silhouette.clone());
        Ok(silhouette)
    }

    /// A mask's true outline. A drawing or an emoji keeps its inner lines.
    pub fn load_outline(&mut self, source: &ShapeSource, is_inverted: bool) -> Result<Arc<Artwork>> {
        let key = (source.clone(), Some(is_inverted));
        if let Some(artwork) = self.artworks.get(&key) {
            return Ok(artwork.clone());
        }
        let outline = match (self.find_drawn_mask(source)?.filter(|_| !is_inverted), source) {
            (Some(artwork), _) => Artwork::new(artwork.shapes.clone(), artwork.colors.clone(), Coloring::Plain),
            (None, ShapeSource::Text(text)) if !is_inverted => {
                Artwork::from_path(outline_text(text, &self.typesetter, self.text_proportion)?, Coloring::Plain)
            }
            (None, _) => {
                let silhouette = self.load_silhouette(source, is_inverted)?;
                let size = [silhouette.size().columns as usize, silhouette.size().rows as usize];
                vectorize_labels(
                    size,
                    |x, y| if silhouette.is_inked(x, y) { 0 } else { BACKGROUND },
                    vec![[0; 3]],
                    Coloring::Plain,
                )
            }
        };
        let outline = Arc::new(outline.ok_or(Fault::ShapeTooThin { columns: 1, rows: 1 })?);
        self.artworks.insert(key, outline.clone());
        Ok(outline)
    }

    /// A picture for one end of a maze.
    pub fn load_picture(&mut self, path: &FilePath, style: &MazeStyle, is_flat: bool) -> Result<Arc<Logo>> {
        let key = (path.to_owned(), style.accent.rgb, style.is_line_art);
        if let Some(picture) = self.pictures.get(&key) {
            return Ok(picture.clone());
        }
        let glyph =
            self.get_bundled_name(path).filter(|name| find_drawing(name).is_none()).and_then(find_emoji_outline);
        let picture = match (self.get_bundled_name(path), glyph) {
            (None, _) => read_logo(self.environment, path, is_flat, self.warnings)?,
            (_, Some(glyph)) => Logo::from_nodes(vec![Drawing::fill(glyph, &style.accent)]),
            (_, None) => {
                let artwork = self.load_artwork(path)?;
                let (shapes, width) = (
                    artwork.shapes.iter().map(|shape| &shape.0),
                    artwork.bounds.width().max(artwork.bounds.height()) * 0.03,
                );
                Logo::from_nodes(match artwork.coloring {
                    _ if style.is_line_art => draw_shapes(
                        shapes,
                        Transform::IDENTITY,
                        |rgb| get_line_art_ink(style, rgb),
                        Some(&Stroke { ink: style.wall_ink.clone(), width, round: true }),
                    ),
                    Coloring::Own => draw_shapes(shapes, Transform::IDENTITY, Ink::screen, None),
                    _ => draw_shapes(shapes, Transform::IDENTITY, |_| style.accent.clone(), None),
                })
            }
        };
        Ok(self.pictures.entry(key).or_insert(Arc::new(picture)).clone())
    }
}

fn fill_artwork(artwork: &Artwork, is_inverted: bool) -> Option<Silhouette> {
    let scale = SILHOUETTE_SIDE / artwork.bounds.width().max(artwork.bounds.height());
    let mut raster =
        ShapeRaster::new([artwork.bounds.width(), artwork.bounds.height()].map(|side| (side * scale).ceil() as usize));
    artwork.shapes.iter().for_each(|shape| {
        raster.paint_shape(&shape.0, Transform { origin: artwork.bounds.corner() * -scale, scale }, 0)
    });
    Silhouette::new(raster.width, raster.height, false, |x, y| {
        (raster.shapes[y * raster.width + x] != NO_SHAPE) != is_inverted
    })
}
