//! Paper sizes, by name or by measure.

use std::fmt;
use std::str::FromStr;

use crate::geometry::units::{Length, MM};

const NAMED: [(&str, &str); 13] = [
    ("a0", "841x1189mm"),
    ("a1", "594x841mm"),
    ("a2", "420x594mm"),
    ("a3", "297x420mm"),
    ("a4", "210x297mm"),
    ("a5", "148x210mm"),
    ("a6", "105x148mm"),
    ("b4", "250x353mm"),
    ("b5", "176x250mm"),
    ("letter", "8.5x11in"),
    ("half-letter", "5.5x8.5in"),
    ("legal", "8.5x14in"),
    ("tabloid", "11x17in"),
];
/// The smallest and largest side, in millimetres. PDF readers stop at 200 inches.
const SIDES: [f64; 2] = [100.0, 5000.0];

/// A trimmed page size, made by parsing: `"a4".parse()` or `"6x9in".parse()`.
#[derive(Clone, Debug, PartialEq)]
pub struct Paper {
    name: String,
    pub(crate) width: f64,
    pub(crate) height: f64,
}

impl FromStr for Paper {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase();
        let measure = NAMED.iter().find(|paper| paper.0 == name).map_or(name.as_str(), |paper| paper.1);
        let sides = measure.split_once(['x', '×']).and_then(|(width, height)| {
            let unit = height.trim_start_matches(|c: char| !c.is_alphabetic());
            let sides =
                [width.parse().or_else(|_| format!("{width}{unit}").parse()).ok()?, height.parse::<Length>().ok()?];
            sides.iter().all(|side| side.is_physical()).then(|| sides.map(|side| side.points(1.0)))
        });
        let Some([width, height]) = sides else {
            return Err(format!(
                "the papers are {}, or a size such as 210x297mm or 6x9in",
                NAMED.map(|paper| paper.0).join(", ")
            ));
        };
        if width.min(height) < SIDES[0] * MM - 0.01
            || width.max(height) > SIDES[1] * MM
            || width.max(height) > 3.0 * width.min(height)
        {
            return Err(format!(
                "each side must be from {} to {} mm, and no more than three times the other",
                SIDES[0], SIDES[1]
            ));
        }
        Ok(Self { name, width, height })
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
