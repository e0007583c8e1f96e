//! A month's name, year and caption.

use chrono::Datelike;

use crate::calendar::month::Month;
use crate::draw::style::MazeStyle;
use crate::error::Result;
use crate::geometry::path::Path;
use crate::geometry::primitives::Rect;
use crate::layout::kind::Layout;
use crate::layout::page::{Align, Page, TextStyle};
use crate::scene::drawing::Drawing;
use crate::scene::tree::Layer;
use crate::text::typesetter::Weight;

pub fn get_caption_style(page: &Page) -> TextStyle {
    let style = if page.settings.is_illustrated {
        page.get_text_style(Weight::Bold, 13.0).inked(&page.maze_style.accent)
    } else {
        page.get_text_style(Weight::Regular, 11.0)
    };
    style.aligned(page.get_theme_align()).wrapped()
}

/// Takes the caption's box from a plain month's heading. `extra_height` is for lines after the first.
pub fn cut_caption_area(page: &Page, area: &mut Rect, extra_height: f64) -> Rect {
    let (mm, mut caption) = (page.mm, *area);
    if area.width() > 4.5 * (area.height() - extra_height) {
        caption = area.cut_bottom((6.5 * mm).max(11.0) + extra_height);
        caption.cut_bottom(0.8 * mm);
    } else {
        *area = caption.cut_top((area.width() * 0.32).min((area.height() - extra_height) * 0.78));
        caption.cut_top(1.5 * mm);
        caption.bottom = caption.bottom.min(caption.top + 6.5 * mm + extra_height).max(caption.top + 9.0);
    }
    caption
}

/// The month and the year: along one line where there is room, or else stacked.
pub fn draw_heading(page: &mut Page, month: Month, mut area: Rect) -> Result<()> {
    let (settings, maze_style, mm, align) = (page.settings, page.maze_style, page.mm, page.get_theme_align());
    let (name, year) = (settings.locale.month_name(month.first.month()), month.first.year().to_string());
    let is_wide = area.width() > 4.5 * area.height();
    let (mut name_ink, mut year_ink) = (
        if settings.is_illustrated { maze_style.accent.clone() } else { maze_style.get_text_ink() },
        maze_style.accent.clone(),
    );
    if settings.theme.data().has_heading_band {
        let mut band = area;
        band.cut_bottom(if is_wide { 1.0 * mm } else { 0.0 });
        if settings.print.bleed > 0.0 && is_wide && !settings.is_illustrated && settings.layout != Layout::Spread {
            band = Rect { bottom: band.bottom, ..page.scene.bleed };
            area.cut_bottom(1.5 * mm);
        } else {
            area = Rect {
                top: area.top + 3.0 * mm,
                bottom: area.bottom - if is_wide { 1.5 } else { 3.0 } * mm,
                ..area.grown(-5.0 * mm)
            };
        }
        page.scene.add(Layer::Decoration, Drawing::fill(Path::rect(band), &maze_style.accent));
        (name_ink, year_ink) = (MazeStyle::ink_on(&maze_style.accent), MazeStyle::ink_on(&maze_style.accent));
    }
    let mut year_area = if is_wide { area } else { area.cut_bottom(area.height() * 0.36) };
    let year_size = if is_wide { area.height() * 0.42 } else { year_area.height() * 0.8 };
    if is_wide {
        let cut = if align == Align::Right { Rect::cut_left } else { Rect::cut_right };
        year_area = cut(&mut area, settings.typesetter.line(&year, Weight::Regular)?.width * year_size + 4.0 * mm);
        area.left += if align == Align::Centre { year_area.width() } else { 0.0 };
    }
    // Every month is set in the size that the longest name allows.
    let mut size = area.height() * 0.93;
    for other in 1..=12 {
        size = size.min(
            area.width() / settings.typesetter.line(settings.locale.month_name(other), Weight::Heading)?.extent.width(),
        );
    }
    let (baseline, smallest) = (area.top + size * 0.8, settings.get_type_size(8.0));
    page.write(
        name,
        &TextStyle { size: size.max(smallest), ..page.get_text_style(Weight::Heading, 0.0) }
            .inked(&name_ink)
            .aligned(align)
            .on(baseline),
        area,
    )?;
    let style = TextStyle { size: year_size.max(smallest), ..page.get_text_style(Weight::Regular, 0.0) }
        .inked(&year_ink)
        .aligned(align);
    let opposite = if align == Align::Right { Align::Left } else { Align::Right };
    page.write(&year, &if is_wide { style.on(baseline).aligned(opposite) } else { style }, year_area).map(drop)
}
