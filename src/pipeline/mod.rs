//! Runs the stages of a job.

pub mod animation;
pub mod book_cover;
pub mod cover_maze;
pub mod defaults;
pub mod document_settings;
pub mod edition;
pub mod events;
pub mod files;
pub mod maze_checks;
pub mod maze_settings;
pub mod option_hash;
pub mod output_file;
pub mod parts;
pub mod photos;
pub mod preview;
pub mod selection;
pub mod series;
pub mod shapes;
pub mod stored_mazes;
pub mod web_pages;
