//! Rasterises scenes.

pub mod bands;
pub mod canvas;
pub mod stamps;
pub mod strokes;
pub mod tiles;
