//! Sorts a picture's pixels into paper, wall and coloured mark.

use image::RgbImage;

use crate::parallel::map_in_parallel;

use crate::assets::threshold::Histogram;

pub const WALL: u8 = 1;
pub const MARK: u8 = 2;
/// A pixel this far from paper to wall is wall, which keeps thin, smoothed lines whole.
const WALL_FROM: f32 = 0.42;
/// How far a mark's colour lies from every mixture of paper and wall.
const MARK_DISTANCE: f32 = 60.0;
/// Whichever tone covers less of the picture than this is the walls.
const MINORITY: f64 = 0.36;

#[derive(Clone, Copy)]
pub struct Tones {
    paper: [f32; 3],
    wall: [f32; 3],
}

pub fn get_brightness([red, green, blue]: [u8; 3]) -> u8 {
    ((u32::from(red) * 77 + u32::from(green) * 150 + u32::from(blue) * 29) >> 8) as u8
}

impl Tones {
    /// The likely reading, and the opposite one where the picture leaves it open.
    pub fn of(image: &RgbImage) -> (Self, Option<Self>) {
        let pixels = image.as_chunks::<3>().0;
        // A step that shares no factor with the grid sees every part of a cell.
        let sample: Vec<[u8; 3]> =
            pixels.iter().copied().step_by(if pixels.len() > 1_000_000 { 37 } else { 1 }).collect();
        let level = Histogram::of(sample.iter().copied().map(get_brightness)).split().level;
        let (dark, light): (Vec<_>, Vec<_>) = sample.iter().partition(|&&pixel| get_brightness(pixel) <= level);
        let median = |class: &[[u8; 3]]| {
            [0, 1, 2].map(|channel| {
                let mut amounts: Vec<u8> = class.iter().map(|pixel| pixel[channel]).collect();
                if amounts.is_empty() { 0.0 } else { f32::from(*amounts.select_nth_unstable(class.len() / 2).1) }
            })
        };
        let dark_walls = Self { paper: median(&light), wall: median(&dark) };
        let light_walls = Self { paper: dark_walls.wall, wall: dark_walls.paper };
        let dark_share = dark.len() as f64 / sample.len() as f64;
        if dark_share.min(1.0 - dark_share) < MINORITY {
            return (if dark_share < 0.5 { dark_walls } else { light_walls }, None);
        }
        // A margin is all of one tone. A border with gaps in it is the outer wall itself.
        let (right, bottom) = (image.width() - 1, image.height() - 1);
        let (across, down) = (|y| (0..=right).map(move |x| (x, y)), |x| (0..=bottom).map(move |y| (x, y)));
        let border: Vec<bool> = across(0)
            .chain(down(right))
            .chain(across(bottom).rev())
            .chain(down(0).rev())
            .map(|(x, y)| get_brightness(image.get_pixel(x, y).0) <= level)
            .collect();
        let (on_dark, changes) =
            (border.iter().filter(|&&dark| dark).count(), border.windows(2).filter(|pair| pair[0] != pair[1]).count());
        let dark_corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)]
            .iter()
            .filter(|&&(x, y)| get_brightness(image.get_pixel(x, y).0) <= level)
            .count();
        let paper_is_dark = match changes {
            0 => on_dark > 0,
            1..=4 => 2 * on_dark < border.len(),
            // A round or jagged outline touches the border here and there, but not at the corners.
            _ => dark_corners > 2,
        };
        let [likely, other] = if paper_is_dark { [light_walls, dark_walls] } else { [dark_walls, light_walls] };
        (likely, (on_dark == border.len()).then_some(other))
    }

    /// For each pixel 0, [`WALL`] or [`MARK`].
    pub fn classify(self, image: &RgbImage) -> Vec<u8> {
        let mut classes = vec![0; image.len() / 3];
        map_in_parallel(
            classes.chunks_mut(1 << 16).zip(image.as_chunks::<3>().0.chunks(1 << 16)),
            |(classes, pixels)| {
                let classify = self.build_classifier();
                classes.iter_mut().zip(pixels).for_each(|(class, &pixel)| *class = classify(pixel));
            },
        );
        classes
    }

    #[inline]
    pub fn build_classifier(self) -> impl Fn([u8; 3]) -> u8 {
        let axis = [0, 1, 2].map(|channel| self.wall[channel] - self.paper[channel]);
        let length = axis.iter().map(|amount| amount * amount).sum::<f32>().max(1.0);
        move |pixel| {
            let [red, green, blue] = [0, 1, 2].map(|channel| f32::from(pixel[channel]) - self.paper[channel]);
            let along = red * axis[0] + green * axis[1] + blue * axis[2];
            let aside = red * red + green * green + blue * blue - along * along / length;
            if aside > MARK_DISTANCE * MARK_DISTANCE { MARK } else { u8::from(along > WALL_FROM * length) }
        }
    }
}
