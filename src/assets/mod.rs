//! Decodes images, logos and masks.

pub mod bitmap_art;
pub mod drawings;
pub mod emoji;
pub mod files;
pub mod images;
pub mod logo;
pub mod mask;
pub mod shapes;
pub mod svg_art;
pub mod svg_reader;
pub mod svg_shapes;
pub mod text_shape;
pub mod threshold;
