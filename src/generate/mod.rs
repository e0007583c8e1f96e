//! Turns a recipe into a maze, with events for an observer.

pub mod algorithm;
pub mod days;
pub mod decoy;
pub mod disjoint_paths;
pub mod division;
pub mod doors;
pub mod generator;
pub mod growth;
pub mod merging;
pub mod observer;
pub mod picture;
pub mod prepared;
pub mod random;
pub mod rework;
pub mod rows;
pub mod shape;
pub mod spec;
#[cfg(test)]
mod tests;
pub mod walks;
