//! RGB to CMYK, by a table that is sampled from a press profile.

use std::borrow::Cow;

/// Samples along each of red, green and blue.
const STEP_COUNT: usize = 17;

/// Four inks for each sample, with blue varying fastest.
#[derive(Clone)]
pub struct SeparationTable(Cow<'static, [u8]>);

impl SeparationTable {
    /// Written by `tools/generate_cmyk_table.py` from basICColor's ISO Coated v2 300% profile.
    pub const COATED: Self = Self(Cow::Borrowed(include_bytes!("coated.bin")));

    /// None unless `icc` is a CMYK profile with tables.
    pub fn from_profile(icc: &[u8]) -> Option<Self> {
        let press = moxcms::ColorProfile::new_from_slice(icc).ok()?;
        let options = moxcms::TransformOptions {
            rendering_intent: moxcms::RenderingIntent::RelativeColorimetric,
            ..Default::default()
        };
        let create = |options| {
            moxcms::ColorProfile::new_srgb().create_transform_8bit(
                moxcms::Layout::Rgb,
                &press,
                moxcms::Layout::Rgba,
                options,
            )
        };
        let transform = create(options).or_else(|_| create(moxcms::TransformOptions::default())).ok()?;
        let get_level = |step: usize| ((step % STEP_COUNT * 255 + 8) / (STEP_COUNT - 1)) as u8;
        let samples: Vec<u8> = (0..STEP_COUNT.pow(3))
            .flat_map(|index| [index / STEP_COUNT / STEP_COUNT, index / STEP_COUNT, index].map(get_level))
            .collect();
        let mut inks = vec![0; 4 * STEP_COUNT.pow(3)];
        transform.transform(&samples, &mut inks).ok()?;
        Some(Self(inks.into()))
    }

    /// Amounts from 0 to 255, interpolated within the tetrahedron round `rgb`.
    pub fn separate_pixel(&self, rgb: [u8; 3]) -> [u8; 4] {
        let strides = [STEP_COUNT * STEP_COUNT, STEP_COUNT, 1];
        let (mut index, mut axes) = (0, [(0, 0); 3]);
        for channel in 0..3 {
            let position = usize::from(rgb[channel]) * (STEP_COUNT - 1);
            let step = (position / 255).min(STEP_COUNT - 2);
            index += step * strides[channel];
            axes[channel] = (position - step * 255, strides[channel]);
        }
        axes.sort_unstable_by(|a, b| b.cmp(a));
        let (mut sums, mut previous) = ([127; 4], 255);
        for (fraction, stride) in axes.into_iter().chain([(0, 0)]) {
            sums.iter_mut()
                .zip(&self.0[4 * index..])
                .for_each(|(sum, &ink)| *sum += usize::from(ink) * (previous - fraction));
            (index, previous) = (index + stride, fraction);
        }
        sums.map(|sum| (sum / 255) as u8)
    }

    /// As [`Self::separate_pixel`], but a grey takes black alone, so that text and lines need no registration.
    pub fn separate_flat(&self, rgb: [u8; 3]) -> [u8; 4] {
        if rgb == [rgb[0]; 3] { [0, 0, 0, 255 - rgb[0]] } else { self.separate_pixel(rgb) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dark_green_has_the_inks_that_lcms_gives_and_greys_are_black_alone() {
        let inks = SeparationTable::COATED.separate_flat([0x0a, 0x6b, 0x3d]);
        assert!(inks.iter().zip([216, 65, 216, 79]).all(|(ink, expected)| ink.abs_diff(expected) <= 5), "{inks:?}");
        assert_eq!([[0; 3], [255; 3]].map(|rgb| SeparationTable::COATED.separate_flat(rgb)), [[0, 0, 0, 255], [0; 4]]);
    }
}
