//! Turns a maze into scene nodes.

pub mod figure;
pub mod figure_lines;
pub mod fillets;
pub mod illustration;
pub mod linework;
pub mod markers;
pub mod mesh_walls;
pub mod outline;
pub mod paths;
pub mod style;
pub mod tiles;
pub mod wall_segments;
pub mod walls;
pub mod woven;
