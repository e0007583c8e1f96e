//! One zlib stream from pieces that are compressed side by side.

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy};

pub const HEADER: [u8; 2] = [0x78, 0x5E];

/// Deflate blocks that end on a byte, with the checksum and length of what they hold.
pub struct DeflateChunk {
    pub bytes: Vec<u8>,
    checksum: u32,
    length: u64,
}

impl DeflateChunk {
    pub fn new(data: &[u8], level: i32, strategy: Strategy) -> Self {
        // Small tables are much quicker to set up, and most pages are small.
        let window_bits = data.len().next_power_of_two().trailing_zeros().clamp(9, 15) as i32;
        let mut deflate = Deflate::new_with_config(DeflateConfig {
            level,
            strategy,
            window_bits: -window_bits,
            mem_level: window_bits - 7,
            ..DeflateConfig::default()
        });
        let mut bytes = vec![0; data.len() / 4 + 256];
        loop {
            let (read, written) = (deflate.total_in() as usize, deflate.total_out() as usize);
            deflate
                .compress(&data[read..], &mut bytes[written..], DeflateFlush::SyncFlush)
                .expect("a fresh stream with room to write takes any data");
            if (deflate.total_out() as usize) < bytes.len() {
                break;
            }
            bytes.resize(bytes.len() * 2, 0);
        }
        bytes.truncate(deflate.total_out() as usize);
        Self { bytes, checksum: adler32(1, data), length: data.len() as u64 }
    }
}

/// The running checksum of the pieces so far.
pub struct Checksum(u32);

impl Checksum {
    pub fn new() -> Self {
        Self(1)
    }

    pub fn add(&mut self, piece: &DeflateChunk) {
        self.0 = adler32_combine(self.0, piece.checksum, piece.length);
    }

    /// An empty final block, and the checksum.
    pub fn trailer(self) -> Vec<u8> {
        [&[0x03, 0x00], &self.0.to_be_bytes()[..]].concat()
    }
}

pub fn join(pieces: impl IntoIterator<Item = DeflateChunk>) -> Vec<u8> {
    let (mut stream, mut checksum) = (HEADER.to_vec(), Checksum::new());
    for piece in pieces {
        checksum.add(&piece);
        stream.extend(piece.bytes);
    }
    stream.extend(checksum.trailer());
    stream
}
