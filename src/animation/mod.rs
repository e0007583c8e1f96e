//! Turns generation events into frames.

pub mod carving;
pub mod cell_map;
pub mod colors;
pub mod first_person;
pub mod quantize;
pub mod replay;
pub mod tour;
pub mod walk;
