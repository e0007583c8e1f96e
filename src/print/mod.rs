//! Printer presets and preflight.

pub mod paper;
pub mod preflight;
pub mod printer;
pub mod settings;
pub mod wraparound;
