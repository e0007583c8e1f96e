//! The display tree that every picture format reads. Lengths are in points.

pub mod drawing;
pub mod image;
pub mod linework;
pub mod text;
pub mod tree;
