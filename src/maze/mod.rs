//! A maze as plain data, with solving and scoring.

pub mod difficulty;
pub mod door;
pub mod model;
pub mod rooms;
pub mod solve;
