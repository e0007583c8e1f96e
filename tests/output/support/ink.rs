//! Judges a maze from its pixels. The walls of a perfect maze with two doors are two pieces
//! of ink that seal in no paper.

use image::{Rgb, RgbImage};

fn colourfulness(Rgb(pixel): &Rgb<u8>) -> u8 {
    pixel.iter().max().unwrap() - pixel.iter().min().unwrap()
}

pub fn is_wall(pixel: &Rgb<u8>) -> bool {
    pixel.0.iter().all(|&amount| amount < 128) && colourfulness(pixel) < 48
}

pub fn is_coloured(pixel: &Rgb<u8>) -> bool {
    colourfulness(pixel) > 100
}

pub struct Piece {
    pub pixels: Vec<(u32, u32)>,
    /// Left, top, right and bottom.
    pub extent: [u32; 4],
}

impl Piece {
    pub fn span(&self) -> u32 {
        (self.extent[2] - self.extent[0]).max(self.extent[3] - self.extent[1])
    }
}

/// Connected pieces of more than a speck, largest first.
pub fn pieces(image: &RgbImage, diagonal: bool, belongs: impl Fn(&Rgb<u8>) -> bool) -> Vec<Piece> {
    let mut left: Vec<bool> = image.pixels().map(belongs).collect();
    let mut take = |x: u32, y: u32| {
        x < image.width() && y < image.height() && std::mem::take(&mut left[(y * image.width() + x) as usize])
    };
    let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let mut pieces = Vec::new();
    for (x, y, _) in image.enumerate_pixels() {
        if !take(x, y) {
            continue;
        }
        let (mut piece, mut done) = (Piece { pixels: vec![(x, y)], extent: [x, y, x, y] }, 0);
        while let Some(&(x, y)) = piece.pixels.get(done) {
            let [left, top, right, bottom] = piece.extent;
            (piece.extent, done) = ([left.min(x), top.min(y), right.max(x), bottom.max(y)], done + 1);
            let around = steps[..if diagonal { 8 } else { 4 }]
                .iter()
                .map(|step| (x.wrapping_add_signed(step.0), y.wrapping_add_signed(step.1)));
            piece.pixels.extend(around.filter(|&(x, y)| take(x, y)));
        }
        pieces.extend((piece.pixels.len() >= 6).then_some(piece));
    }
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.pixels.len()));
    pieces
}

/// Counts the pieces of wall in the box of the largest one, and the areas that they seal in.
/// Pieces that span less than `lettering` pixels are left out.
pub fn read(image: &RgbImage, lettering: u32) -> (usize, usize) {
    let mut walls = pieces(image, true, is_wall);
    walls.retain(|piece| piece.span() >= lettering);
    let [left, top, right, bottom] = walls[0].extent;
    walls.retain(|piece| {
        piece.extent[0] <= right && piece.extent[2] >= left && piece.extent[1] <= bottom && piece.extent[3] >= top
    });
    let mut alone = RgbImage::from_pixel(image.width() + 2, image.height() + 2, Rgb([255; 3]));
    walls.iter().flat_map(|piece| &piece.pixels).for_each(|&(x, y)| alone.put_pixel(x + 1, y + 1, Rgb([0; 3])));
    (walls.len(), pieces(&alone, false, |pixel| !is_wall(pixel)).len() - 1)
}

#[track_caller]
pub fn assert_perfect(image: &RgbImage, what: &str) {
    assert_eq!(read(image, 0), (2, 0), "wall pieces and sealed areas of {what}");
}

/// Checks that `solved` adds one line to `puzzle`, which crosses no wall.
#[track_caller]
pub fn assert_route_is_clear(puzzle: &RgbImage, solved: &RgbImage, what: &str) -> Piece {
    assert_eq!(puzzle.dimensions(), solved.dimensions());
    assert!(
        puzzle.pixels().zip(solved.pixels()).all(|(before, after)| !is_wall(before) || !is_coloured(after)),
        "the route crosses a wall of {what}"
    );
    let mut added = solved.clone();
    added
        .pixels_mut()
        .zip(puzzle.pixels())
        .filter(|(after, before)| *after == *before)
        .for_each(|(after, _)| *after = Rgb([255; 3]));
    let mut lines = pieces(&added, true, is_coloured);
    assert_eq!(lines.len(), 1, "the route of {what} is in pieces");
    lines.remove(0)
}

/// The share of pixels that differ by more than rounding does.
pub fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let differing =
        a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 2)).count();
    differing as f64 / f64::from(a.width() * a.height())
}

/// The pieces of wall, and the areas that a pencil `pencil_width` pixels wide cannot reach although no wall seals them.
pub fn read_with_pencil(image: &RgbImage, pencil_width: f64) -> (usize, usize) {
    let (radius, margin) = (pencil_width / 2.0, pencil_width as u32 + 2);
    let mut padded = RgbImage::from_pixel(image.width() + 2 * margin, image.height() + 2 * margin, Rgb([255; 3]));
    image::imageops::replace(&mut padded, image, margin.into(), margin.into());
    let (walls, mut thickened, reach) = (pieces(&padded, true, is_wall), padded.clone(), radius as i32);
    let offsets = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y)));
    let disc: Vec<(i32, i32)> = offsets.filter(|&(x, y)| f64::from(x * x + y * y) <= radius * radius).collect();
    for (&(x, y), offset) in
        walls.iter().flat_map(|wall| &wall.pixels).flat_map(|pixel| disc.iter().map(move |offset| (pixel, offset)))
    {
        thickened.put_pixel(x.wrapping_add_signed(offset.0), y.wrapping_add_signed(offset.1), Rgb([0; 3]));
    }
    let count_areas = |image, diagonal, min_area: f64| {
        pieces(image, diagonal, |pixel| !is_wall(pixel))
            .iter()
            .filter(|area| area.pixels.len() as f64 >= min_area)
            .count()
    };
    let square = pencil_width * pencil_width;
    (walls.len(), count_areas(&thickened, true, square / 2.0).saturating_sub(count_areas(&padded, false, square)))
}

/// In levels of one channel.
pub fn get_mean_error(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}
