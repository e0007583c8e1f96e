//! Lengths, as users type them. Scenes are measured in points.

use std::fmt;
use std::str::FromStr;

/// Points in an inch.
pub const INCH: f64 = 72.0;
/// Points in a millimetre.
pub const MM: f64 = INCH / 25.4;

const UNITS: [(&str, Option<f64>); 5] =
    [("mm", Some(MM)), ("cm", Some(10.0 * MM)), ("in", Some(INCH)), ("pt", Some(1.0)), ("px", None)];

/// A length in `mm`, `cm`, `in`, `pt` or `px`, made by parsing: `"3mm".parse()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    amount: f64,
    unit: (&'static str, Option<f64>),
}

impl Length {
    pub(crate) fn points(self, dpi: f64) -> f64 {
        self.amount * self.unit.1.unwrap_or(INCH / dpi)
    }

    pub(crate) fn is_physical(self) -> bool {
        self.unit.1.is_some()
    }
}

/// Splits `3.5 mm` into its number and its unit in lower case. A decimal comma will do.
pub fn parse_quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_alphabetic() || c == '"').unwrap_or(text.len()));
    let amount: f64 = number.trim().replace(',', ".").parse().ok()?;
    (amount >= 0.0).then(|| (amount.abs(), unit.to_lowercase()))
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let length = parse_quantity(text).filter(|(amount, _)| *amount <= 100_000.0).and_then(|(amount, unit)| {
            let name = match unit.as_str() {
                "" if amount == 0.0 => "px",
                "\"" | "inch" => "in",
                name => name,
            };
            UNITS.into_iter().find(|unit| unit.0 == name).map(|unit| Self { amount, unit })
        });
        length.ok_or_else(|| {
            "a length is a number from 0 to 100000 and a unit (mm, cm, in, pt or px), such as 5mm".into()
        })
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.amount, self.unit.0)
    }
}
