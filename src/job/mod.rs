//! The job schema, with its validation, files and migration.

pub mod applicability;
pub mod catalog;
pub mod file;
pub mod isbn;
pub mod lenient;
pub mod merge;
pub mod migration;
pub mod paths;
pub mod puzzle_list;
pub mod record;
pub mod saving;
pub mod schema;
pub mod validation;
pub mod values;
