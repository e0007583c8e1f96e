//! A maze with its title, caption and logo, composed for an exact number of pixels.

use crate::error::{Fault, Result};
use crate::geometry::primitives::{Rect, Transform, point};
use crate::geometry::units::INCH;
use crate::layout::document::StyledPuzzle;
use crate::layout::figure_fit::FigureRole;
use crate::layout::framed_figure::FramedFigure;
use crate::layout::page::{Align, Page, TextStyle};
use crate::layout::settings::DocumentSettings;
use crate::print::settings::PageNumber;
use crate::scene::tree::{Layer, Scene};
use crate::text::typesetter::Weight;

/// Width over height from which the text stands beside the maze.
const BANNER_PROPORTION: f64 = 1.45;

/// Height over width of a maze that about fills a canvas.
pub fn get_maze_proportion(pixels: [u32; 2], has_text: bool) -> f64 {
    let proportion = f64::from(pixels[1]) / f64::from(pixels[0]);
    let filled = match has_text {
        true if proportion * BANNER_PROPORTION < 1.0 => proportion * 1.45,
        true => proportion * 0.72,
        false => proportion * 0.92,
    };
    filled.clamp(0.25, 2.0)
}

/// Centres a page in `pixels`, and returns the resolution at which it has that size.
pub fn fit_page_to_canvas(page: &mut Scene, pixels: [u32; 2]) -> f64 {
    let canvas = Rect::new(0.0, 0.0, pixels[0].into(), pixels[1].into());
    let transform = Transform::fitting(page.trim, canvas);
    page.crop_to(Rect::around(
        [canvas.corner(), point(canvas.right, canvas.bottom)].map(|corner| transform.invert(corner)),
    ));
    page.retain_items(|item| item.layer != Layer::CropMarks);
    transform.scale * INCH
}

/// The boxes of the title, the caption, the logo and the maze. `heights` are those of the first three.
fn split_canvas(mut area: Rect, gap: f64, is_banner: bool, heights: [f64; 3]) -> [Rect; 4] {
    let [title_height, caption_height, logo_height] = heights;
    let mut column = area;
    if is_banner {
        area.cut_left(get_text_width(area, true) + gap);
        column.right = area.left - gap;
    }
    let logo = column.cut_bottom(logo_height);
    column.cut_top(if is_banner { (column.height() - title_height - caption_height) / 2.0 } else { 0.0 });
    let (title, caption) = (column.cut_top(title_height), column.cut_top(caption_height));
    column.cut_top(if title_height + caption_height > 0.0 { gap * 0.7 } else { 0.0 });
    column.cut_bottom(if logo_height > 0.0 { gap * 0.7 } else { 0.0 });
    [title, caption, logo, if is_banner { area } else { column }]
}

fn get_text_width(area: Rect, is_banner: bool) -> f64 {
    area.width() * if is_banner { 0.38 } else { 1.0 }
}

pub fn compose_canvas(settings: &DocumentSettings, puzzle: &StyledPuzzle, pixels: [u32; 2]) -> Result<FramedFigure> {
    let pixel = INCH / settings.bare_dpi;
    let trim = Rect::new(0.0, 0.0, f64::from(pixels[0]) * pixel, f64::from(pixels[1]) * pixel);
    let mut settings = settings.clone();
    (settings.print.trim, settings.print.bleed, settings.print.crop_marks) = (trim, 0.0, false);
    let (style, side) = (&puzzle.maze_style, trim.width().min(trim.height()));
    let mut page = Page::new(&settings, style, PageNumber { number: 1, of: 1 });
    let gap = side * 0.06;
    let mut area = trim.grown(-settings.margin.unwrap_or(gap));
    // The apps that show stories cover their top and bottom.
    if trim.height() > trim.width() * 1.6 && settings.margin.is_none() {
        area = Rect { top: trim.height() * 0.1, bottom: trim.height() * 0.9, ..area };
    }
    page.scene.background = puzzle.panel.clone().or(page.scene.background);
    let [title, caption] = [&settings.title, &puzzle.caption].map(|text| text.as_deref().unwrap_or_default());
    let logo_frame = settings.brand.get_logo(style.paper()).map(|logo| logo.frame);
    let is_banner = trim.width() > trim.height() * BANNER_PROPORTION
        && (!title.is_empty() || !caption.is_empty() || logo_frame.is_some());
    let align = if is_banner || trim.height() <= trim.width() * 1.6 { page.get_theme_align() } else { Align::Centre };
    let scale = if is_banner { (area.width() * 0.7).min(side * 1.9) } else { side };
    let build_style = |weight, share: f64| {
        TextStyle { size: (scale * share).max(7.0), ..page.get_text_style(weight, 0.0) }.aligned(align).wrapped()
    };
    let (title_style, caption_style) =
        (build_style(Weight::Heading, 0.085), build_style(Weight::Bold, 0.034).inked(&style.accent));
    let measure = |text: &str, style: &TextStyle, share: f64| {
        page.measure_height(text, style, get_text_width(area, is_banner))
            .map(|height| height.min(area.height() * share * if is_banner { 2.0 } else { 1.0 }))
    };
    // Logos of any shape get about the same area.
    let logo_height = logo_frame.map_or(0.0, |frame| {
        let usual = scale * 0.095 * (frame.height() / frame.width()).sqrt().min(1.2);
        settings
            .brand
            .logo_size
            .map_or(usual, |size| size * (frame.height() / frame.width()).min(1.0))
            .min(area.height() * 0.2)
    });
    let heights = [measure(title, &title_style, 0.26)?, measure(caption, &caption_style, 0.12)?, logo_height];
    let [title_area, caption_area, logo_area, viewport] = split_canvas(area, gap, is_banner, heights);
    let name_canvas = |fault| match fault {
        Fault::InvalidOption { option: "paper" | "size", .. } => Fault::InvalidOption {
            option: "canvas",
            message: format!(
                "a --canvas of {}x{} has too little room; enlarge it, lower --size or --margin, or shorten the text",
                pixels[0], pixels[1]
            ),
        },
        other => other,
    };
    page.write(title, &title_style, title_area).map_err(name_canvas)?;
    page.write(caption, &caption_style, caption_area).map_err(name_canvas)?;
    let is_aligned = is_banner || align == Align::Centre;
    page.draw_logo(logo_area, if is_aligned { align } else { settings.brand.logo_position.into() });
    let figure = puzzle.figure(&settings, viewport, FigureRole::Screen).map_err(name_canvas)?;
    Ok(FramedFigure {
        figure,
        backdrop: page.scene,
        viewport,
        dpi: settings.bare_dpi,
        is_bare: false,
        has_room_tints: false,
    })
}
