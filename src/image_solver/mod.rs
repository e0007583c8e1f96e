//! Solves bitmaps of mazes.

pub mod field;
pub mod lighting;
pub mod route;
pub mod solved;
pub mod tones;
pub mod verify;
