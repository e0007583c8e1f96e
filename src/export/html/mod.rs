//! Web pages on which a maze can be played.

pub mod dates;
pub mod entry;
pub mod graph;
pub mod markup;
pub mod page;
