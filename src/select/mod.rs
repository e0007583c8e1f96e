//! Turns a difficulty and a frame into a recipe.

pub mod bands;
pub mod format1;
pub mod format1_ramp;
pub mod frame;
pub mod model;
pub mod plan;
pub mod positions;
pub mod quality;
pub mod sizing;
pub mod slot;
