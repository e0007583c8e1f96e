//! Colours, for the screen and for the press.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::color::separation::SeparationTable;

/// How a press's colours are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ColorMode {
    /// CSS colours stay RGB
    Rgb,
    /// Everything but spot colours becomes CMYK
    Cmyk,
    /// Everything but spot colours becomes a tint of black
    #[value(alias = "gray")]
    Grey,
}

/// Cyan, magenta, yellow and black, in percent.
pub type Cmyk = [f32; 4];

#[derive(Clone, Debug, PartialEq)]
enum InkKind {
    /// Converted from RGB if the press needs it.
    Screen,
    /// Chosen to match the RGB, and used if the press needs it.
    Matched(Cmyk),
    /// Given by the user, and always written as given.
    Process(Cmyk),
    /// A named ink, and the share of it from 0 to 1.
    Spot(Arc<str>, Cmyk, f32),
    Transparent,
}

/// A colour, made by parsing a CSS colour, `cmyk(0,85,50,10)`, `spot(NAME,0,85,50,10)` or `none`.
#[derive(Clone, Debug, PartialEq)]
pub struct Ink {
    pub(crate) rgb: [u8; 3],
    kind: InkKind,
}

/// An ink as it goes into a print file, with amounts from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Plate {
    Grey(f32),
    Rgb([f32; 3]),
    Cmyk([f32; 4]),
    Spot { name: Arc<str>, process_equivalent: [f32; 4], tint: f32 },
}

impl Ink {
    pub(crate) const BLACK: Self = Self::grey(100);
    pub(crate) const WHITE: Self = Self::grey(0);

    pub(crate) const fn screen(rgb: [u8; 3]) -> Self {
        Self { rgb, kind: InkKind::Screen }
    }

    pub(crate) const fn matched(rgb: [u8; 3], cmyk: Cmyk) -> Self {
        Self { rgb, kind: InkKind::Matched(cmyk) }
    }

    pub(crate) const fn grey(percent: u8) -> Self {
        Self::matched([(255 - (percent as u32 * 255).div_ceil(100)) as u8; 3], [0.0, 0.0, 0.0, percent as f32])
    }

    pub(crate) fn is_transparent(&self) -> bool {
        self.kind == InkKind::Transparent
    }

    /// From 0 for black to 1 for white.
    pub(crate) fn lightness(&self) -> f32 {
        let [red, green, blue] = self.rgb.map(u32::from);
        (299 * red + 587 * green + 114 * blue) as f32 / 255_000.0
    }

    /// This ink thinned to `share` of its strength, on `paper`.
    pub(crate) fn tint(&self, share: f32, paper: &Self) -> Self {
        let rgb =
            [0, 1, 2].map(|n| (f32::from(self.rgb[n]) * share + f32::from(paper.rgb[n]) * (1.0 - share)).round() as u8);
        let thinned = |cmyk: &Cmyk| cmyk.map(|amount| (amount * share).round());
        let kind = match &self.kind {
            _ if paper.lightness() < 0.85 => InkKind::Screen,
            InkKind::Matched(cmyk) => InkKind::Matched(thinned(cmyk)),
            InkKind::Process(cmyk) => InkKind::Process(thinned(cmyk)),
            InkKind::Spot(name, cmyk, tint) => InkKind::Spot(name.clone(), *cmyk, tint * share),
            InkKind::Screen | InkKind::Transparent => InkKind::Screen,
        };
        Self { rgb, kind }
    }

    /// True if the two are too alike to tell apart in print.
    pub(crate) fn is_lost_on(&self, background: &Self) -> bool {
        let distance: u32 = self.rgb.iter().zip(background.rgb).map(|(a, b)| u32::from(a.abs_diff(b))).sum();
        distance < 100 && (self.lightness() - background.lightness()).abs() < 0.1
    }

    pub(crate) fn plate(&self, mode: ColorMode, separation: &SeparationTable) -> Plate {
        let shares = |cmyk: &Cmyk| cmyk.map(|percent| percent / 100.0);
        match (&self.kind, mode) {
            (InkKind::Spot(name, cmyk, tint), _) => {
                Plate::Spot { name: name.clone(), process_equivalent: shares(cmyk), tint: *tint }
            }
            (InkKind::Process([0.0, 0.0, 0.0, black]), ColorMode::Grey) => Plate::Grey(1.0 - black / 100.0),
            (InkKind::Process(cmyk), ColorMode::Rgb | ColorMode::Cmyk) | (InkKind::Matched(cmyk), ColorMode::Cmyk) => {
                Plate::Cmyk(shares(cmyk))
            }
            (_, ColorMode::Cmyk) => {
                Plate::Cmyk(separation.separate_flat(self.rgb).map(|amount| (f32::from(amount) / 2.55).round() / 100.0))
            }
            _ if mode == ColorMode::Grey || self.rgb == [self.rgb[0]; 3] => Plate::Grey(self.lightness()),
            _ => Plate::Rgb(self.rgb.map(|amount| f32::from(amount) / 255.0)),
        }
    }
}

/// What process inks look like on coated paper: a mix of the solid overprints, darkened by black.
fn approximate_rgb(cmyk: Cmyk) -> [u8; 3] {
    const OVERPRINTS: [[f32; 3]; 8] = [
        [255.0, 255.0, 255.0],
        [0.0, 159.0, 227.0],
        [230.0, 0.0, 126.0],
        [49.0, 39.0, 131.0],
        [255.0, 237.0, 0.0],
        [0.0, 150.0, 64.0],
        [227.0, 6.0, 19.0],
        [54.0, 54.0, 52.0],
    ];
    let weight = |inks: usize| {
        (0..3)
            .map(|ink| if inks >> ink & 1 == 1 { cmyk[ink] / 100.0 } else { 1.0 - cmyk[ink] / 100.0 })
            .product::<f32>()
    };
    [0, 1, 2].map(|channel| {
        ((0..8).map(|inks| weight(inks) * OVERPRINTS[inks][channel]).sum::<f32>() * (1.0 - cmyk[3] / 100.0)).round()
            as u8
    })
}

fn parse_percentages(values: &[&str]) -> Result<Cmyk, String> {
    let percent =
        |value: &&str| value.trim().trim_end_matches('%').parse().ok().filter(|amount| (0.0..=100.0).contains(amount));
    let amounts: Option<Vec<f32>> = values.iter().map(percent).collect();
    amounts
        .and_then(|amounts| amounts.try_into().ok())
        .ok_or_else(|| "give four percentages from 0 to 100, as in cmyk(0,85,50,10) or spot(NAME,0,85,50,10)".into())
}

impl FromStr for Ink {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (function, arguments) = text.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or((text, ""));
        match function.trim().to_lowercase().as_str() {
            "none" | "transparent" => Ok(Self { rgb: [255; 3], kind: InkKind::Transparent }),
            "cmyk" => {
                let cmyk = parse_percentages(
                    &arguments.split([',', ' ']).filter(|value| !value.is_empty()).collect::<Vec<_>>(),
                )?;
                Ok(Self { rgb: approximate_rgb(cmyk), kind: InkKind::Process(cmyk) })
            }
            "spot" => {
                let mut values: Vec<&str> = arguments.rsplitn(5, ',').collect();
                let name =
                    values.pop().unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'');
                values.reverse();
                let cmyk = parse_percentages(&values)?;
                if name.is_empty()
                    || name.len() > 100
                    || ["All", "None"].contains(&name)
                    || name.contains(char::is_control)
                {
                    return Err("a spot colour needs a name of up to 100 bytes, other than All or None".into());
                }
                Ok(Self { rgb: approximate_rgb(cmyk), kind: InkKind::Spot(name.into(), cmyk, 1.0) })
            }
            _ => {
                let advice =
                    |_| "not a colour; try a name, #d62d20, rgb(214,45,32), cmyk(0,85,50,10) or spot(NAME,0,85,50,10)";
                let [red, green, blue, alpha] = csscolorparser::parse(text).map_err(advice)?.to_rgba8();
                Ok(Self::screen([red, green, blue]).tint(f32::from(alpha) / 255.0, &Self::WHITE))
            }
        }
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.kind {
            InkKind::Transparent => f.write_str("none"),
            InkKind::Process([c, m, y, k]) => write!(f, "cmyk({c},{m},{y},{k})"),
            InkKind::Spot(name, [c, m, y, k], _) => write!(f, "spot({name},{c},{m},{y},{k})"),
            InkKind::Screen | InkKind::Matched(_) => f.write_str(&format_hex(self.rgb)),
        }
    }
}

pub fn format_hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
