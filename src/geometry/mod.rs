//! Points, paths and units, with y downwards.

pub mod curve_fit;
pub mod path;
pub mod primitives;
pub mod scanline;
pub mod units;
