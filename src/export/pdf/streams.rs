//! Compressed streams.

use lopdf::{Dictionary, Stream};
use zlib_rs::Strategy;

use crate::export::deflate;
use crate::export::deflate::DeflateChunk;

pub fn build_flate_stream(mut dictionary: Dictionary, pieces: impl IntoIterator<Item = DeflateChunk>) -> Stream {
    dictionary.set("Filter", "FlateDecode");
    Stream::new(dictionary, deflate::join(pieces))
}

/// Level 2 is near the best size for paths, in a fraction of the time.
pub fn compress(data: &[u8]) -> DeflateChunk {
    DeflateChunk::new(data, 2, Strategy::Default)
}
