//! Runs the command, and reads what it writes with other people's decoders.

mod animation;
mod architecture;
mod art;
mod bad_input;
mod books;
mod calendars;
mod constraints;
mod decoy;
mod docs;
mod events;
mod files;
mod fonts;
mod fuzz;
mod jobs;
mod library;
mod logos;
mod mazes;
mod migration;
mod pictures;
mod readers;
mod seeds;
mod shapes;
mod solving;
mod stability;
mod stored;
mod support;
