//! The GIF's one palette: the picture's own colours, and tints for the work in progress.

use crate::animation::quantize::find_nearest_color;
use crate::color::ink::Ink;
use crate::export::raster::canvas::{Palette, mix_colors};

/// What a cell's floor is painted with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tint {
    Paper,
    Head,
    Trail,
    Frontier,
    /// A cell that is not carved yet.
    Solid,
    /// The part of such a cell that lies along a real wall.
    SolidEdge,
    Region(u8),
    /// One band of a flood's wave.
    Wave(u8),
}

pub const WAVE_BANDS: u8 = 6;

/// Pale, so that walls stay clear on each.
const REGIONS: [[u8; 3]; 6] =
    [[255, 196, 110], [140, 205, 245], [160, 220, 150], [250, 160, 175], [200, 175, 245], [250, 232, 120]];

impl Tint {
    pub fn of_region(number: u32) -> Self {
        Self::Region(((number.wrapping_mul(0x9E37_79B9) >> 16) % REGIONS.len() as u32) as u8)
    }

    fn number(self) -> usize {
        match self {
            Self::Paper => 0,
            Self::Head => 1,
            Self::Trail => 2,
            Self::Frontier => 3,
            Self::Solid => 4,
            Self::SolidEdge => 5,
            Self::Region(number) | Self::Wave(number) => 6 + usize::from(number),
        }
    }
}

/// The colours of the work in progress.
#[derive(Clone, Copy)]
pub struct TintScheme {
    pub paper: [u8; 3],
    pub wall: [u8; 3],
    pub accent: [u8; 3],
    pub has_trail: bool,
    pub has_regions: bool,
    pub has_wave: bool,
    /// What is not carved has the walls' colour, as in the blocks style.
    pub is_solid_dark: bool,
    /// The floors are a drawing's own tints.
    pub has_colored_floors: bool,
}

impl TintScheme {
    /// The floor of each [`Tint`], by its number.
    fn list_floors(self) -> Vec<[u8; 3]> {
        let Self { paper, wall, accent, .. } = self;
        let head = if accent == wall { mix_colors(paper, accent, 160) } else { accent };
        let solid = if self.is_solid_dark { wall } else { mix_colors(paper, head, 165) };
        let trails = if self.has_colored_floors {
            [[255; 3], mix_colors([255; 3], head, 40)]
        } else {
            [90, 45].map(|strength| mix_colors(paper, head, strength))
        };
        let [trail, frontier] = if self.has_trail { trails } else { [paper; 2] };
        let mut floors = vec![paper, head, trail, frontier, solid, solid];
        if self.has_wave {
            floors.extend((0..WAVE_BANDS).map(|band| mix_colors(paper, head, 235 - 35 * band)));
        } else if self.has_regions && self.has_trail {
            floors.extend(
                REGIONS.map(|hue| if accent == wall { mix_colors(paper, wall, 255 - hue[1] + 20) } else { hue }),
            );
        }
        floors
    }
}

/// Palette entries that a full-colour picture may take. The rest are for tints.
pub const PICTURE_COLORS: usize = 230;

pub struct FrameColors {
    /// The first entry is the transparent one.
    pub table: Vec<[u8; 3]>,
    /// For each tint, the GIF's index for each of the picture's.
    lookup: Vec<Vec<u8>>,
}

impl FrameColors {
    fn intern_color(&mut self, color: [u8; 3]) -> u8 {
        match self.table.iter().skip(1).position(|&other| other == color) {
            Some(index) => index as u8 + 1,
            None if self.table.len() == 256 => find_nearest_color(&self.table[1..], color) + 1,
            None => {
                self.table.push(color);
                (self.table.len() - 1) as u8
            }
        }
    }

    /// For a picture of a few inks. The commonest colours come first, because a frame's codes are as wide as its highest index.
    pub fn from_inks(palette: &Palette, scheme: TintScheme) -> Self {
        let (mut colors, floors) = (Self { table: vec![scheme.paper], lookup: Vec::new() }, scheme.list_floors());
        [scheme.paper, scheme.wall].iter().chain(&floors).for_each(|&color| _ = colors.intern_color(color));
        for (number, &floor) in floors.iter().enumerate() {
            // The walls between cells that are not carved are only hinted at.
            let wall = if number == Tint::Solid.number() && !scheme.is_solid_dark {
                floors[Tint::Head.number()]
            } else {
                scheme.wall
            };
            let get_color = |(index, &(ink, strength)): (usize, &([u8; 3], u8))| {
                if index == 0 || ink == scheme.wall { mix_colors(floor, wall, strength) } else { palette.color(index) }
            };
            let lookup =
                palette.entries.iter().enumerate().map(get_color).map(|color| colors.intern_color(color)).collect();
            colors.lookup.push(lookup);
        }
        colors
    }

    /// For a quantised picture, in which only a colour's lightness tells floor from wall.
    pub fn from_palette(palette: &[[u8; 3]], scheme: TintScheme) -> Self {
        let mut colors =
            Self { table: [&[scheme.paper], palette].concat(), lookup: vec![(1..=palette.len() as u8).collect()] };
        let get_lightness = |rgb| Ink::screen(rgb).lightness();
        let [wall, floor] =
            if scheme.has_colored_floors { [0.25, 0.78] } else { [scheme.wall, scheme.paper].map(get_lightness) };
        for (number, tint) in scheme.list_floors().into_iter().enumerate().skip(1) {
            let get_color = |&rgb: &[u8; 3]| match (get_lightness(rgb) - wall) / (floor - wall) {
                0.7.. => tint,
                _ if number == Tint::Solid.number() && !scheme.is_solid_dark => mix_colors(tint, scheme.accent, 200),
                0.35.. => mix_colors(tint, scheme.wall, 110),
                _ => rgb,
            };
            let lookup = palette.iter().map(get_color).map(|color| colors.intern_color(color)).collect();
            colors.lookup.push(lookup);
        }
        colors
    }

    /// A tint that was left out is plain paper.
    pub fn on(&self, tint: Tint) -> &[u8] {
        self.lookup.get(tint.number()).unwrap_or(&self.lookup[0])
    }
}
