//! Fonts and shaping.

pub mod face;
pub mod installed;
pub mod line;
pub mod typesetter;
