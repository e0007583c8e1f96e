//! Parses SVG files, with their fonts and linked images.

use std::sync::{Arc, OnceLock};

use image::RgbaImage;
use resvg::usvg;

use crate::assets::files::read_bytes;
use crate::assets::images::decode_image;
use crate::environment::Environment;
use crate::geometry::primitives::Rect;
use crate::limits;
use crate::table::text::decode_text;
use crate::text::face::Bundled;

const GZIP_SIGNATURE: [u8; 2] = [0x1F, 0x8B];
/// The largest coordinate, in sides of the view box.
const MAX_REACH: f32 = 1e5;

pub fn is_svg(bytes: &[u8]) -> bool {
    bytes.starts_with(&GZIP_SIGNATURE) || decode_text(bytes).is_some_and(|text| text.trim_start().starts_with('<'))
}

/// Notes the first font that a text names and that is not installed.
struct CheckedFonts<'a> {
    fonts: usvg::FontdbResolver,
    environment: &'a dyn Environment,
    problem: &'a OnceLock<String>,
}

impl usvg::FontResolver for CheckedFonts<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        let is_installed = |name: &String| {
            name == "Inter"
                || self.environment.get_fonts().faces().flat_map(|face| &face.families).any(|family| family.0 == *name)
        };
        let names: Vec<&String> = font
            .families()
            .iter()
            .map_while(|family| if let usvg::FontFamily::Named(name) = family { Some(name) } else { None })
            .collect();
        if let Some(name) = names.first().filter(|_| !names.iter().any(|name| is_installed(name))) {
            self.problem.get_or_init(|| format!("its text needs the font {name:?}, which is not installed; convert the text to outlines, or install the font"));
        }
        self.fonts.select_font(font)
    }

    fn select_fallback(&self, character: char, font: &usvg::Font, used: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        self.fonts.select_fallback(character, font, used)
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        self.fonts.load(key)
    }
}

/// Reads a file that the SVG at `path` links to, if it is in that SVG's directory or below.
fn read_linked_file(environment: &dyn Environment, path: &std::path::Path, link: &str) -> Result<Vec<u8>, String> {
    let directory = environment.resolve_path(path.parent().unwrap_or("".as_ref())).ok();
    let target = directory.and_then(|directory| {
        environment
            .resolve_path(&directory.join(link.replace("%20", " ")))
            .ok()
            .filter(|target| target.starts_with(&directory) && environment.is_file(target))
    });
    let target = target.ok_or_else(|| {
        format!(
            "it links to {link:?}, which is not a file in its own directory or below; embed the image, or put it there"
        )
    })?;
    read_bytes(environment, &target).map_err(|fault| fault.to_string())
}

/// With the file's `path`, links are followed and a missing font is an error. Without it, links are
/// dropped and a missing font is replaced.
pub fn parse_svg(
    environment: &Arc<dyn Environment>,
    bytes: &[u8],
    path: Option<&std::path::Path>,
) -> Result<usvg::Tree, String> {
    let mut inflated = Vec::new();
    if bytes.starts_with(&GZIP_SIGNATURE) {
        let mut decoder = std::io::Read::take(flate2::read::GzDecoder::new(bytes), limits::UNPACKED_BYTES);
        std::io::Read::read_to_end(&mut decoder, &mut inflated)
            .map_err(|error| format!("not a whole compressed SVG ({error})"))?;
    }
    let text = decode_text(if inflated.is_empty() { bytes } else { &inflated }).unwrap_or_default();
    let (problem, font_environment) = (OnceLock::new(), environment.clone());
    let fonts = usvg::FontdbResolver::new(move || {
        let mut fonts = fontdb::Database::clone(&font_environment.get_fonts());
        [Bundled::Sans, Bundled::SansBold].into_iter().for_each(|face| fonts.load_font_data(face.bytes().to_vec()));
        fonts.set_serif_family("Inter");
        fonts.set_sans_serif_family("Inter");
        fonts
    });
    let embed = usvg::ImageHrefResolver::default_data_resolver();
    let decode = |mime: &str, data: Arc<Vec<u8>>, options: &usvg::Options, resolvers: &usvg::Resolvers| {
        let checked = if is_svg(&data) { Ok(()) } else { decode_image(&data).map(drop) };
        checked
            .map_err(|cause| problem.get_or_init(|| format!("an image in it is {cause}")))
            .ok()
            .and_then(|()| embed(mime, data, options, resolvers))
    };
    let follow = |link: &str, options: &usvg::Options, resolvers: &usvg::Resolvers| {
        let data = read_linked_file(&**environment, path?, link).map_err(|cause| problem.get_or_init(|| cause)).ok()?;
        decode(if is_svg(&data) { "image/svg+xml" } else { "text/plain" }, Arc::new(data), options, resolvers)
    };
    let image_href = usvg::ImageHrefResolver { resolve_data: Box::new(&decode), resolve_string: Box::new(follow) };
    let options = usvg::Options {
        font_family: if path.is_some() { "Inter".into() } else { usvg::Options::default().font_family },
        ..Default::default()
    };
    let fonts = CheckedFonts { fonts, environment: &**environment, problem: &problem };
    let tree = usvg::Tree::from_str(text.trim_start(), &options, &usvg::Resolvers { image_href, font: &fonts });
    let tree = tree.map_err(|error| format!("not a whole SVG drawing ({error})"))?;
    check_reach(&tree)?;
    problem.get().filter(|_| path.is_some()).map_or(Ok(tree), |problem| Err(problem.clone()))
}

/// The rasteriser and the exporters hold coordinates as integers, which a far-off point would overflow.
fn check_reach(tree: &usvg::Tree) -> Result<(), String> {
    let side = tree.size().width().max(tree.size().height());
    let clips = tree.clip_paths().iter().map(|clip| clip.root()).chain(tree.masks().iter().map(|mask| mask.root()));
    let boxes = clips.chain([tree.root()]).filter_map(usvg::Group::abs_stroke_bounding_box);
    let mut edges = boxes.flat_map(|area| [area.left(), area.top(), area.right(), area.bottom()]);
    match edges.find(|edge| edge.abs() > side * MAX_REACH) {
        Some(edge) => Err(format!("a shape reaches {edge:e}, far outside the view box of {side}; crop or delete it")),
        None => Ok(()),
    }
}

pub fn get_view_box(tree: &usvg::Tree) -> Rect {
    Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into())
}

/// `area` of the drawing, with its longer side `longest` pixels long.
pub fn render_svg_area(tree: &usvg::Tree, area: Rect, longest: f32) -> RgbaImage {
    let (width, height) = (area.width() as f32, area.height() as f32);
    let scale = longest / width.max(height);
    let [width, height] = [width, height].map(|side| (side * scale).ceil().max(1.0) as u32);
    let Some(mut pixmap) = tiny_skia::Pixmap::new(width, height) else { return RgbaImage::new(1, 1) };
    let transform = tiny_skia::Transform::from_scale(scale, scale).pre_translate(-area.left as f32, -area.top as f32);
    resvg::render(tree, transform, &mut pixmap.as_mut());
    RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).unwrap_or_default()
}

pub fn render_svg(tree: &usvg::Tree, longest: f32) -> RgbaImage {
    render_svg_area(tree, get_view_box(tree), longest)
}
