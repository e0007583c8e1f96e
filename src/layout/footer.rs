//! The foot of a month or a worksheet: the level, a client's text, a logo and a QR code.

use chrono::Datelike;

use crate::color::ink::Ink;
use crate::error::{Result, refuse};
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Rect, Transform, point};
use crate::geometry::units::MM;
use crate::layout::document::StyledPuzzle;
use crate::layout::page::{Align, Page, TextStyle, get_footer_height};
use crate::layout::settings::LogoPosition;
use crate::scene::drawing::Drawing;
use crate::scene::tree::Layer;
use crate::text::typesetter::Weight;

pub struct Footer<'a> {
    puzzle: Option<&'a StyledPuzzle>,
    text: String,
    /// The logo's width and height.
    logo_size: Point,
    qr_code: Option<qrcode::QrCode>,
    pub height: f64,
}

/// Modules of white that a scanner needs on each side.
const QUIET_ZONE: usize = 4;

fn get_text_style(page: &Page) -> TextStyle {
    page.get_text_style(Weight::Regular, 8.5).inked(&page.maze_style.muted(0.7)).aligned(Align::Right).wrapped()
}

/// Modules are at least 0.45 mm, which a phone reads.
fn get_qr_side(page: &Page, code: &qrcode::QrCode) -> f64 {
    ((code.width() + 2 * QUIET_ZONE) as f64 * 0.45 * MM).max(17.0 * page.mm)
}

impl<'a> Footer<'a> {
    /// `default_text` is shown where the job has no footer.
    pub fn new(page: &Page, puzzle: Option<&'a StyledPuzzle>, default_text: String) -> Result<Self> {
        let brand = &page.settings.brand;
        // Logos of any shape get about the same area.
        let logo_size = brand.get_logo(page.maze_style.paper()).map_or(Point::default(), |logo| {
            let size = point(logo.frame.width(), logo.frame.height());
            let usual = (14.0 * page.mm / (size.x * size.y).sqrt()).min(17.0 * page.mm / size.y);
            let scale = brand.logo_size.map_or(usual, |side| side / size.x.max(size.y));
            size * scale.min(page.area.width() * 0.4 / size.x).min(page.area.height() * 0.15 / size.y)
        });
        let date = puzzle
            .and_then(|puzzle| puzzle.month)
            .or(page.settings.calendar.months.first().copied())
            .map(|month| month.first);
        let encode = |pattern: &String| -> Result<_> {
            let url = date.map_or(pattern.clone(), |date| {
                pattern.replace("{year}", &date.year().to_string()).replace("{month}", &format!("{:02}", date.month()))
            });
            match qrcode::QrCode::with_error_correction_level(&url, qrcode::EcLevel::M)
                .ok()
                .filter(|code| code.width() <= 61)
            {
                Some(code) => Ok(code),
                None => refuse!(
                    "qr",
                    "the --qr address has {} bytes, too many to scan from a footer; keep it under 250",
                    url.len()
                ),
            }
        };
        let qr_code = brand.qr_pattern.as_ref().map(encode).transpose()?;
        let least_height = get_footer_height(page.settings)
            .max(logo_size.y)
            .max(qr_code.as_ref().map_or(0.0, |code| get_qr_side(page, code)));
        let mut footer = Self {
            puzzle,
            text: brand.footer.clone().unwrap_or(default_text),
            logo_size,
            qr_code,
            height: least_height,
        };
        if brand.footer.is_some() {
            let text_height = page.measure_height(
                &footer.text,
                &get_text_style(page),
                footer.split_area(page, page.area)[3].width(),
            )?;
            footer.height = least_height.max(text_height.min(page.area.height() * 0.12));
        }
        Ok(footer)
    }

    /// The boxes of the QR code, the logo, the level and the text.
    fn split_area(&self, page: &Page, mut area: Rect) -> [Rect; 4] {
        let (gap, width, middle) = (4.0 * page.mm, self.logo_size.x, area.centre().x);
        let qr_area = area.cut_right(self.qr_code.as_ref().map_or(0.0, |code| get_qr_side(page, code)));
        area.cut_right(if self.qr_code.is_some() { gap / 2.0 } else { 0.0 });
        let level_width = if self.puzzle.is_some() { page.settings.get_type_size(8.5) * 11.0 } else { 0.0 };
        let (logo, level);
        match page.settings.brand.logo_position {
            _ if width == 0.0 => (logo, level) = (area, area.cut_left(level_width)),
            LogoPosition::Left => {
                logo = area.cut_left(width);
                area.cut_left(gap);
                level = area.cut_left(level_width);
            }
            LogoPosition::Center => {
                level = area.cut_left(middle - width / 2.0 - area.left);
                logo = area.cut_left(width);
                area.cut_left(gap);
            }
            LogoPosition::Right => {
                (logo, level) = (area.cut_right(width), area.cut_left(level_width));
                area.cut_right(gap);
            }
        }
        [qr_area, logo, level, area]
    }

    pub fn draw(&self, page: &mut Page, area: Rect) -> Result<()> {
        let [qr_area, logo, level, text] = self.split_area(page, area);
        if let Some(puzzle) = self.puzzle {
            page.draw_level(puzzle, level, Align::Left)?;
        }
        page.draw_logo(logo, Align::Left);
        if let Some(code) = &self.qr_code {
            let side = code.width() as f64;
            let frame = Rect::new(0.0, 0.0, side, side).grown(QUIET_ZONE as f64);
            let (transform, mut modules) = (Transform::fitting(frame, qr_area), Path::default());
            for (row, y) in code.to_colors().chunks(code.width()).zip(0..) {
                let mut x = 0.0;
                for run in row.chunk_by(|a, b| a == b) {
                    if run[0] == qrcode::Color::Dark {
                        modules
                            .0
                            .extend(Path::rect(transform.rect(Rect::new(x, f64::from(y), run.len() as f64, 1.0))).0);
                    }
                    x += run.len() as f64;
                }
            }
            page.scene.add(Layer::Logo, Drawing::fill(Path::rect(transform.rect(frame)), &Ink::WHITE));
            page.scene.add(Layer::Logo, Drawing::fill(modules, &Ink::BLACK));
        }
        page.write(&self.text, &get_text_style(page), text).map(drop)
    }
}
