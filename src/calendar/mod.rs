//! Dates, locales and events.

pub mod events;
pub mod holidays;
pub mod locale;
pub mod month;
pub mod moon;
pub mod words;
