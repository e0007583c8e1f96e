//! Checks finished pages against the printer's rules, and reports every fault at once.

use crate::color::ink::{ColorMode, Ink, Plate};
use crate::color::separation::SeparationTable;
use crate::error::{Fault, Result};
use crate::geometry::primitives::{Rect, Transform};
use crate::geometry::units::{INCH, MM};
use crate::print::printer::{BOOK_BLEED, Printer};
use crate::print::settings::{PageNumber, PrintSettings};
use crate::scene::drawing::Drawing;
use crate::scene::tree::{Item, Layer, Scene};

/// Rounding is not a fault.
const SLACK: f64 = 0.01;

/// What the file is asked to hold, beside its pages.
#[derive(Clone, Copy)]
pub struct PreflightOptions {
    pub layer: bool,
    pub profile: bool,
    /// The pages are whole sheets, not cropped mazes.
    pub sheets: bool,
}

impl PrintSettings {
    pub fn preflight(&self, pages: &[Scene], requests: PreflightOptions) -> Result<()> {
        let mut faults = self.list_job_faults(pages.len(), requests);
        // Each rule is reported once, at its first page, with a count of the others.
        let mut found: Vec<(&str, String, usize, usize, usize)> = Vec::new();
        for (scene, number) in pages.iter().zip(1..) {
            let page_number = PageNumber { number, of: pages.len() };
            let items = scene.all_items().iter().filter(|item| item.layer != Layer::CropMarks);
            let of_items = items.flat_map(|item| {
                let mut faults = vec![
                    self.check_margins(item, scene, page_number).filter(|_| requests.sheets),
                    check_contrast(item, scene),
                ];
                item.drawing.visit_nodes(Transform::IDENTITY, &mut |node, transform| {
                    faults.extend(
                        [self.check_fineness(node, transform.scale), node.ink().and_then(|ink| self.check_ink(ink))]
                            .into_iter()
                            .filter(Option::is_some),
                    );
                });
                faults
            });
            for (rule, message) in
                of_items.chain([scene.background.as_ref().and_then(|ink| self.check_ink(ink))]).flatten()
            {
                match found.iter_mut().find(|fault| fault.0 == rule) {
                    Some((_, _, _, last, others)) => *others += usize::from(std::mem::replace(last, number) != number),
                    None => found.push((rule, message, number, number, 0)),
                }
            }
        }
        faults.extend(found.into_iter().map(|(_, message, first, _, others)| match others {
            0 => format!("page {first}: {message}"),
            _ => format!("page {first} and {others} more: {message}"),
        }));
        if faults.is_empty() { Ok(()) } else { Err(Fault::Preflight(faults)) }
    }

    fn list_job_faults(&self, pages: usize, requests: PreflightOptions) -> Vec<String> {
        let (printer, rules, most) = (self.printer, self.rules(), *self.get_page_limits().end());
        let odd_bleed =
            printer.binds() && (self.bleed - BOOK_BLEED).abs() > 0.1 && (self.bleed > 0.0 || printer == Printer::Lulu);
        let faults = [
            (
                pages > most,
                format!(
                    "{pages} pages, and {printer} binds at most {most} at this size; lower --count or raise --per-page"
                ),
            ),
            (self.crop_marks && printer.binds(), format!("{printer} takes no crop marks; leave out --crop-marks")),
            (odd_bleed, format!("{printer}'s bleed is 0.125 in; pass --bleed 0.125in")),
            (requests.layer && rules.is_flat, format!("{printer} takes no layers; use --solution separate")),
            (requests.profile && rules.plain, format!("{printer} takes no profile or metadata; leave out --icc")),
        ];
        let trim_fault = printer.check_trim(self.trim).filter(|_| requests.sheets);
        trim_fault.into_iter().chain(faults.into_iter().filter(|fault| fault.0).map(|fault| fault.1)).collect()
    }

    fn check_margins(&self, item: &Item, scene: &Scene, page_number: PageNumber) -> Option<(&'static str, String)> {
        let extent = item.drawing.extent();
        let bleeds_off = item.layer == Layer::Decoration && self.bleed > 0.0 && !scene.trim.contains(extent);
        let safe = self.inside(page_number, self.get_safe_margin(), 0.0).grown(SLACK);
        // The passages of a woven maze are drawn in the paper's colour, and run past its doors.
        let is_blank = item.drawing.ink() == Some(scene.background.as_ref().unwrap_or(&Ink::WHITE));
        (!bleeds_off && !is_blank && !safe.contains(extent)).then(|| {
            (
                "margin",
                format!(
                    "ink lies outside the safe area; raise --margin to {:.0}mm or more",
                    (self.get_safe_margin() / MM + 0.5).ceil()
                ),
            )
        })
    }

    fn check_fineness(&self, drawing: &Drawing, scale: f64) -> Option<(&'static str, String)> {
        let rules = self.rules();
        match drawing {
            Drawing::Lines { stroke, .. } if stroke.width * scale < rules.thinnest_line - SLACK => Some((
                "line",
                format!(
                    "lines are {:.2} pt thick; raise --wall to {}pt or more",
                    stroke.width * scale,
                    rules.thinnest_line
                ),
            )),
            Drawing::Text(text) if text.transform.scale * scale < rules.smallest_type - SLACK => Some((
                "type",
                format!(
                    "type is {:.1} pt, under {} pt; shorten the text or use larger --paper",
                    text.transform.scale * scale,
                    rules.smallest_type
                ),
            )),
            Drawing::Image { image, area }
                if image.get_frame().width() < rules.least_dpi * area.width() * scale / INCH - 1.0 =>
            {
                let dpi = image.get_frame().width() * INCH / area.width() / scale;
                Some((
                    "image",
                    format!(
                        "an image prints at {dpi:.0} dpi, under {}; give --logo or --photo an image {:.0} pixels wide, or an SVG logo",
                        rules.least_dpi,
                        (rules.least_dpi * area.width() * scale / INCH).ceil()
                    ),
                ))
            }
            _ => None,
        }
    }

    fn check_ink(&self, ink: &Ink) -> Option<(&'static str, String)> {
        let lightest = self.rules().lightest_tint;
        match ink.plate(self.color_mode, &SeparationTable::COATED) {
            Plate::Grey(white) if white < 1.0 && 1.0 - white < lightest - 0.005 => Some((
                "tint",
                format!(
                    "{ink} is a {:.0}% grey, and tints under {:.0}% drop out; choose white or a darker colour",
                    100.0 - 100.0 * white,
                    100.0 * lightest
                ),
            )),
            Plate::Spot { .. } if self.printer.binds() => {
                Some(("spot", format!("{} prints no spot colours; replace {ink} with a CSS colour", self.printer)))
            }
            Plate::Cmyk(_) if self.printer == Printer::Lulu && self.color_mode != ColorMode::Cmyk => {
                Some(("cmyk", format!("lulu takes grey or sRGB; replace {ink} with a CSS colour")))
            }
            _ => None,
        }
    }
}

/// Compares text and markers with the topmost fill behind their centre.
fn check_contrast(item: &Item, scene: &Scene) -> Option<(&'static str, String)> {
    let ink = item.drawing.ink().filter(|_| matches!(item.layer, Layer::Text | Layer::Markers))?;
    let (page, centre) = (scene.background.as_ref(), item.drawing.extent().centre());
    let fills = scene.all_items().iter().take_while(|other| other.layer == Layer::Decoration);
    let is_behind = |other: &&Item| {
        matches!(&other.drawing, Drawing::Fill { path, .. } if path.0.len() <= 10)
            && other.drawing.extent().grown(-1.0).contains(Rect::around([centre]))
    };
    let background = fills.filter(is_behind).last().and_then(|fill| fill.drawing.ink()).or(page)?;
    ink.is_lost_on(background).then(|| {
        (
            "contrast",
            format!("text or markers in {ink} cannot be seen against {background}; change --accent or --background"),
        )
    })
}
