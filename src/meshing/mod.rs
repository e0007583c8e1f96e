//! Cuts a drawing into a mesh of cells.
//!
//! The topology comes from a raster of labels, which is a planar subdivision whatever the drawing.
//! The geometry does not: each edge is put back on the drawing's own curve, or on a true offset of it.

pub mod artwork;
pub mod bands;
pub mod builder;
pub mod cache;
pub mod cells;
pub mod components;
pub mod distance;
pub mod edges;
pub mod gates;
pub mod links;
pub mod shape_raster;
pub mod sites;
pub mod tracing;
pub mod vectorize;
