//! Encodes scenes, mazes and frames.

pub mod characters;
pub mod deflate;
pub mod format;
pub mod gif;
pub mod html;
pub mod json;
pub mod lzw;
pub mod number;
pub mod pdf;
pub mod png;
pub mod raster;
pub mod signature;
pub mod svg;
#[cfg(test)]
mod tests;
pub mod xml;
