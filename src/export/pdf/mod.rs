//! PDF output.

pub mod content;
pub mod document;
pub mod fonts;
pub mod images;
pub mod intent;
pub mod options;
pub mod resources;
pub mod streams;
