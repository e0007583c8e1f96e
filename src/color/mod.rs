//! Colour spaces and conversion.

pub mod ink;
pub mod separation;
