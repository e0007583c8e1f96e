//! Pages: one file a layout, behind one trait.

pub mod bare;
pub mod book;
pub mod calendar;
pub mod cover;
pub mod dates;
pub mod days;
pub mod document;
pub mod event_list;
pub mod figure_fit;
pub mod footer;
pub mod heading;
pub mod kind;
pub mod month_art;
pub mod month_regions;
pub mod page;
pub mod poster;
pub mod registry;
pub mod settings;
pub mod solutions;
pub mod spread;
pub mod theme;
pub mod worksheet;
