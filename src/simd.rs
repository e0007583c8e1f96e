//! Loops over pixels that the compiler vectorises. Results do not depend on the instruction set.

/// Runs `kernel` as AVX2 code where the processor has it. Only inlined code is compiled so: `kernel` must be
/// `#[inline(always)]`, and `move`, because a store through a captured reference could alias the loop's own state.
#[inline(always)]
pub fn run_vectorized<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, kernel);
    }
    kernel()
}

/// `value as u8`, in a form that is vectorised.
#[inline(always)]
pub fn floor_to_byte(value: f32) -> u8 {
    // Adding this leaves the nearest integer in the low bits.
    const BIAS: f32 = (1 << 23) as f32;
    let value = value.clamp(0.0, 255.0);
    ((value + BIAS).to_bits() - u32::from(value + BIAS - BIAS > value)) as u8
}

/// The indices of the flags that are set. Quicker than a filter where few are, which would mispredict each.
#[inline(always)]
pub fn list_set_indices(flags: impl ExactSizeIterator<Item = bool>) -> Vec<usize> {
    let mut bytes = vec![0; flags.len().next_multiple_of(64)];
    let target = &mut bytes[..];
    run_vectorized(
        #[inline(always)]
        move || target.iter_mut().zip(flags).for_each(|(byte, flag)| *byte = u8::from(flag)),
    );
    list_one_indices(&bytes)
}

fn list_one_indices(bytes: &[u8]) -> Vec<usize> {
    // Moves the lowest bit of each byte of a word into its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut indices = Vec::with_capacity(bytes.len() / 16);
    for (block, first) in bytes.as_chunks::<64>().0.iter().zip((0..).step_by(64)) {
        let words = block.as_chunks::<8>().0.iter().map(|word| u64::from_le_bytes(*word));
        let mut mask = words.rev().fold(0, |mask, word| mask << 8 | word.wrapping_mul(GATHER) >> 56);
        while mask != 0 {
            indices.push(first + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
    }
    indices
}

/// The indices of the values that differ from the one `distance` before them.
pub fn list_changes(values: &[u32], distance: usize) -> Vec<usize> {
    let mut indices = list_set_indices(values[distance..].iter().zip(values).map(|(value, before)| value != before));
    indices.iter_mut().for_each(|index| *index += distance);
    indices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flooring_equals_the_cast() {
        for value in (-40..2100).map(|eighths| eighths as f32 / 8.0).flat_map(|value| [value, value.next_down()]) {
            assert_eq!(floor_to_byte(value), value as u8, "{value}");
        }
    }

    #[test]
    fn set_indices_equal_those_of_a_filter_at_every_length() {
        let is_set = |index: usize| (index * index + index / 7) % 5 < 2;
        for length in 0..200 {
            let expected: Vec<usize> = (0..length).filter(|&index| is_set(index)).collect();
            assert_eq!(list_set_indices((0..length).map(is_set)), expected);
        }
    }
}
