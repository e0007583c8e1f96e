//! Sorts a drawing's pixels into regions with room for cells, their bands, and decoration.

use std::ops::Range;

use crate::color::ink::Ink;
use crate::geometry::primitives::Transform;
use crate::grid::mesh_data::{BACKGROUND, Coloring, DECORATION, is_cell_face};
use crate::meshing::artwork::{Artwork, get_color_distance};
use crate::meshing::components::Components;
use crate::meshing::distance::DistanceField;
use crate::meshing::shape_raster::ShapeRaster;
use crate::simd::{floor_to_byte, list_set_indices, run_vectorized};

/// Pixels to a pitch.
pub const PITCH: f64 = 10.0;
/// Half the width of the thinnest corridor, and of the thinnest band inside another, in pixels.
const CORRIDOR_RADIUS: f32 = 3.7;
const BAND_RADIUS: f32 = 4.0;
/// Areas in pixels: a speck that is painted over, and the largest tip that stays part of its region.
const SPECK_AREA: usize = 12;
const TIP_AREA: usize = 42;
/// Areas in pixels below which a part of a coloured drawing is a detail, if it is light or dark.
const DETAIL_AREAS: [usize; 2] = [420, 1600];
/// A thin part this near in colour to its neighbour is shading, and joins it.
const SHADING_DISTANCE: u32 = 130;

pub struct BandMap {
    pub raster: ShapeRaster,
    /// Each pixel's region, [`DECORATION`] or [`BACKGROUND`].
    pub regions: Vec<u32>,
    pub field: DistanceField,
    /// How many whole pitches each pixel is inside its region, where that band is wide enough; from 1.
    pub bands: Vec<u8>,
}

impl BandMap {
    /// `to_pixels` must leave a margin round the drawing in a raster of `size`.
    pub fn build(artwork: &Artwork, to_pixels: Transform, size: [usize; 2], needs_bands: bool) -> Self {
        let mut raster = ShapeRaster::new(size);
        artwork.shapes.iter().zip(0..).for_each(|(shape, index)| raster.paint_shape(&shape.0, to_pixels, index));
        let mut regions: Vec<u32> = raster
            .shapes
            .iter()
            .map(|&shape| artwork.shapes.get(usize::from(shape)).map_or(BACKGROUND, |shape| shape.1.into()))
            .collect();
        let details = absorb_specks(&mut regions, raster.width, artwork);
        let field = DistanceField::measure(&regions, &raster);
        let bands = open_bands(&field, needs_bands);
        details.into_iter().for_each(|pixels| regions[pixels].fill(DECORATION));
        let mut map = Self { raster, regions, field, bands };
        map.remove_thin_parts();
        map
    }

    /// Makes decoration of whatever no corridor fits in, other than the tip of a corner.
    fn remove_thin_parts(&mut self) {
        const THIN: u32 = 1 << 8;
        let mut labels: Vec<u32> = self
            .regions
            .iter()
            .zip(&self.bands)
            .map(|(&region, &band)| if band == 0 && is_cell_face(region) { region | THIN } else { region })
            .collect();
        let components = Components::find(&labels, self.raster.width);
        let is_thin =
            |index: usize| is_cell_face(components.list[index].label) && components.list[index].label & THIN != 0;
        let mut new_labels: Vec<u32> = (0..components.list.len())
            .map(|index| if is_thin(index) { DECORATION } else { components.list[index].label })
            .collect();
        for (index, neighbour, _) in components.list_contacts(is_thin) {
            let (tip, region) = (&components.list[index], components.list[neighbour].label);
            if tip.area <= TIP_AREA && tip.label == region | THIN {
                new_labels[index] = region;
            }
        }
        components.relabel(&mut labels, &new_labels);
        self.regions = labels;
    }
}

/// Gives specks and shading to a neighbour. Returns the pixels of the details: eyes, and dark outlines.
fn absorb_specks(regions: &mut [u32], width: usize, artwork: &Artwork) -> Vec<Range<usize>> {
    let components = Components::find(regions, width);
    let (list, get_color) =
        (&components.list, |index: usize| artwork.colors.get(components.list[index].label as usize).copied());
    let largest_area = list
        .iter()
        .filter(|component| component.label != BACKGROUND)
        .map(|component| component.area)
        .max()
        .unwrap_or(0);
    let mut new_labels: Vec<u32> = list.iter().map(|component| component.label).collect();
    let mut is_detail = vec![false; list.len()];
    for contacts in components.list_contacts(|index| index > 0).chunk_by(|a, b| a.0 == b.0) {
        let (index, perimeter) = (contacts[0].0, contacts.iter().map(|contact| contact.2).sum::<u32>());
        // Cracks are about a quarter longer than the outline that they follow.
        let (area, thickness) = (list[index].area, 2.5 * list[index].area as f64 / f64::from(perimeter));
        let is_shading_of = |other: usize| {
            artwork.coloring == Coloring::Own
                && thickness < PITCH
                && list[other].area > area
                && get_color(index)
                    .zip(get_color(other))
                    .is_some_and(|(a, b)| get_color_distance(a, b) < SHADING_DISTANCE)
        };
        let absorbers = contacts
            .iter()
            .filter(|contact| (area < SPECK_AREA && list[contact.1].area >= SPECK_AREA) || is_shading_of(contact.1));
        if let Some(contact) = absorbers.max_by_key(|contact| contact.2) {
            new_labels[index] = list[contact.1].label;
        } else if let Some(rgb) =
            get_color(index).filter(|_| artwork.coloring != Coloring::Plain && area < largest_area)
        {
            let is_dark = artwork.coloring == Coloring::Own && Ink::screen(rgb).lightness() < 0.27;
            is_detail[index] = (area < DETAIL_AREAS[usize::from(is_dark)] && area * 12 < largest_area)
                || (is_dark && thickness < 1.4 * PITCH);
        }
    }
    components.relabel(regions, &new_labels);
    components.runs.into_iter().filter(|run| is_detail[run.component]).map(|run| run.pixels).collect()
}

/// The morphological opening of each level set: a pixel is in band n + 1 if a disc that lies n pitches
/// inside its region covers it. A core too thin for that joins the band round it.
fn open_bands(field: &DistanceField, needs_bands: bool) -> Vec<u8> {
    const REACHES: [usize; 9] = [2, 3, 4, 4, 4, 4, 4, 3, 2];
    const PITCH_PIXELS: f32 = PITCH as f32;
    let width = field.width;
    let get_level = move |distance: f32| {
        let depth = floor_to_byte((distance - BAND_RADIUS) / PITCH_PIXELS + 1.0);
        if distance < PITCH_PIXELS || !needs_bands { u8::from(distance >= CORRIDOR_RADIUS) } else { depth }
    };
    let mut cores = vec![0; field.distances.len()];
    let pixels = cores.iter_mut().zip(&field.distances);
    run_vectorized(
        #[inline(always)]
        move || pixels.for_each(move |(core, &distance)| *core = get_level(distance)),
    );
    let (mut bands, first) = (cores.clone(), 4 * width + 4);
    let count = cores.len() - 2 * first;
    let [levels, left, right, above, below] =
        [first, first - 1, first + 1, first - width, first + width].map(|start| &cores[start..][..count]);
    let lowest = left.iter().zip(right).zip(above.iter().zip(below)).map(|((a, b), (c, d))| *a.min(b).min(c.min(d)));
    for index in list_set_indices(levels.iter().zip(lowest).map(|(&level, lowest)| lowest < level)) {
        for (row, reach) in REACHES.into_iter().enumerate() {
            let middle = index + 4 + row * width;
            bands[middle - reach..=middle + reach].iter_mut().for_each(|band| *band = levels[index].max(*band));
        }
    }
    let pixels = bands.iter_mut().zip(&field.distances);
    run_vectorized(
        #[inline(always)]
        move || {
            pixels.for_each(move |(band, distance)| *band = floor_to_byte(distance / PITCH_PIXELS + 1.0).min(*band))
        },
    );
    bands
}
