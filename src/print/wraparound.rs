//! The geometry of a paperback's cover: back, spine and front on one sheet. docs/printing.md has the sources.

use crate::geometry::primitives::Rect;
use crate::geometry::units::INCH;
use crate::print::printer::{Printer, Stock};
use crate::print::settings::PrintSettings;

/// Lengths are in points.
pub struct Wraparound {
    pub trim: Rect,
    pub back: Rect,
    pub spine: Rect,
    pub front: Rect,
    /// Where the spine may have text, if the book is thick enough.
    pub spine_text: Option<Rect>,
    /// Kept clear for the printer's barcode.
    pub barcode: Rect,
    pub safe_margin: f64,
}

impl Wraparound {
    /// A printer with no formula of its own gets KDP's.
    pub fn new(print: &PrintSettings, page_count: usize) -> Self {
        let (is_lulu, pages) = (print.printer == Printer::Lulu, page_count.next_multiple_of(2) as f64);
        let spine_inches = match print.stock {
            _ if is_lulu => pages / 444.0 + 0.06,
            Stock::White | Stock::Color => pages * 0.002252,
            Stock::Cream => pages * 0.0025,
            Stock::PremiumColor => pages * 0.002347,
        };
        let (least_text_pages, fold_clearance, safe_margin) =
            if is_lulu { (81, 0.125 * INCH, 0.5 * INCH) } else { (80, 0.0625 * INCH, 0.25 * INCH) };
        let trim = Rect::new(0.0, 0.0, 2.0 * print.trim.width() + spine_inches * INCH, print.trim.height());
        let mut spine = trim;
        let (back, front) = (spine.cut_left(print.trim.width()), spine.cut_right(print.trim.width()));
        let text_area = Rect {
            left: spine.left + fold_clearance,
            right: spine.right - fold_clearance,
            top: safe_margin * 1.5,
            bottom: trim.bottom - safe_margin * 1.5,
        };
        let barcode = Rect {
            left: back.right - safe_margin - 2.0 * INCH,
            top: back.bottom - safe_margin - 1.2 * INCH,
            ..back.grown(-0.25 * INCH)
        };
        Self {
            trim,
            back,
            spine,
            front,
            spine_text: (page_count >= least_text_pages).then_some(text_area),
            barcode,
            safe_margin,
        }
    }
}
