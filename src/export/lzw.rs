//! GIF's LZW. A frame is mostly long runs of one index, which this crosses in one step, where a general
//! encoder looks up every pixel.

const MAX_CODE_COUNT: u16 = 4096;

struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_count: u32,
}

impl BitWriter {
    #[inline]
    fn write_code(&mut self, code: u16, width: u32) {
        self.pending |= u64::from(code) << self.pending_count;
        self.pending_count += width;
        if self.pending_count >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.pending_count) = (self.pending >> 32, self.pending_count - 32);
        }
    }
}

/// How many of the first pixels equal `index`.
#[inline]
fn measure_run(pixels: &[u8], index: u8) -> usize {
    let block_length = 32 * pixels.as_chunks::<32>().0.iter().take_while(|&&block| block == [index; 32]).count();
    let (words, rest) = pixels[block_length..].as_chunks::<8>();
    for (word, offset) in words.iter().zip((block_length..).step_by(8)) {
        let difference = u64::from_le_bytes(*word) ^ u64::from_le_bytes([index; 8]);
        if difference != 0 {
            return offset + difference.trailing_zeros() as usize / 8;
        }
    }
    pixels.len() - rest.len() + rest.iter().take_while(|&&pixel| pixel == index).count()
}

/// The minimum code size, and then the codes of `pixels`.
pub fn compress_indices(pixels: &[u8]) -> Vec<u8> {
    let index_bits = (u8::BITS - pixels.iter().fold(0, |all, pixel| all | pixel).leading_zeros()).max(2);
    let clear_code = 1u16 << index_bits;
    let mut out = BitWriter { bytes: vec![index_bits as u8], pending: 0, pending_count: 0 };
    // For each code and index, the code that extends it, or 0.
    let mut children =
        vec![0u16; (usize::from(clear_code) + 2 + pixels.len()).min(MAX_CODE_COUNT.into()) << index_bits];
    let mut filled_slots = Vec::new();
    // For each index, the codes of its runs of two pixels and more.
    let mut run_codes = vec![Vec::<u16>::new(); clear_code.into()];
    let (mut next_code, mut width, mut position) = (clear_code + 2, index_bits + 1, 0);
    out.write_code(clear_code, width);
    while let Some(&first) = pixels.get(position) {
        let (start, runs) = (position, &mut run_codes[usize::from(first)]);
        let run_length = measure_run(&pixels[start..pixels.len().min(start + runs.len() + 1)], first);
        let mut code = if run_length > 1 { runs[run_length - 2] } else { first.into() };
        position += run_length;
        let mut free_slot = None;
        while let Some(&pixel) = pixels.get(position) {
            let slot = usize::from(code) << index_bits | usize::from(pixel);
            if children[slot] == 0 {
                runs.extend(
                    (pixel == first && position == start + run_length && next_code < MAX_CODE_COUNT)
                        .then_some(next_code),
                );
                free_slot = Some(slot);
                break;
            }
            (code, position) = (children[slot], position + 1);
        }
        out.write_code(code, width);
        if next_code == MAX_CODE_COUNT {
            out.write_code(clear_code, width);
            filled_slots.drain(..).for_each(|slot: usize| children[slot] = 0);
            run_codes.iter_mut().for_each(Vec::clear);
            (next_code, width) = (clear_code + 2, index_bits + 1);
        } else {
            free_slot.inspect(|&slot| children[slot] = next_code).into_iter().for_each(|slot| filled_slots.push(slot));
            width += u32::from(u32::from(next_code) == 1 << width);
            next_code += 1;
        }
    }
    out.write_code(clear_code + 1, width);
    out.bytes.extend(&out.pending.to_le_bytes()[..out.pending_count.div_ceil(8) as usize]);
    out.bytes
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

           #[test]
           fn another_decoder_reads_it(runs in prop::collection::vec((any::<u8>(), 1..40usize), 1..9000), shift in 0..8) {
               let pixels: Vec<u8> = runs.iter().flat_map(|&(index, length)| vec![index >> shift; length]).collect();
               let codes = compress_indices(&pixels);
               let decoded = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, codes[0]).decode(&codes[1..]);
               prop_assert_eq!(decoded.unwrap(), pixels);
           }
    }
}
