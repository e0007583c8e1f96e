//! Topology and cell geometry. Lengths are in pitches: the width of a corridor and one wall.

pub mod any;
pub mod cell_flags;
pub mod cell_geometry;
pub mod circle;
pub mod disjoint_sets;
pub mod hex;
pub mod incidence;
pub mod kind;
pub mod mesh;
pub mod mesh_data;
pub mod pixel_regions;
pub mod silhouette;
pub mod square;
pub mod topology;
pub mod triangle;
