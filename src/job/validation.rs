//! The ranges of options, checked once for command lines, job files and fields set in code.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::{Result, refuse};
use crate::job::schema::Job;
use crate::layout::kind::Layout;
use crate::limits;
use crate::print::printer::Printer;

/// The inclusive range of each integer option.
pub const INTEGER_RANGES: [(&str, i64, i64); 7] = [
    ("count", 1, limits::MAZES as i64),
    ("dpi", 10, 4800),
    // From the first whole year of the Gregorian calendar.
    ("year", 1583, 9990),
    ("first-month", 1, 12),
    ("months", 1, limits::MONTHS as i64),
    ("fps", 1, 50),
    ("plays", 1, u16::MAX as i64),
];

fn check_range<T: PartialOrd + Display>(
    option: &'static str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<()> {
    match value.filter(|value| !range.contains(value)) {
        Some(value) => {
            refuse!(option, "--{option} is {value}; give a number from {} to {}", range.start(), range.end())
        }
        None => Ok(()),
    }
}

fn check_choice(option: &'static str, value: Option<u32>, choices: &[u32]) -> Result<()> {
    match value.filter(|value| !choices.contains(value)) {
        Some(value) => refuse!(option, "--{option} is {value}; choose one of {choices:?}"),
        None => Ok(()),
    }
}

impl Job {
    pub(crate) fn validate(&self) -> Result<()> {
        let integers = [
            self.count.map(i64::from),
            self.dpi.map(i64::from),
            self.year.map(i64::from),
            self.first_month.map(i64::from),
            self.months.map(i64::from),
            self.fps.map(i64::from),
            self.plays.map(i64::from),
        ];
        for ((option, lowest, highest), value) in INTEGER_RANGES.into_iter().zip(integers) {
            check_range(option, value, lowest..=highest)?;
        }
        for (option, share) in [("straightness", self.straightness), ("braid", self.braid), ("weave", self.weave)] {
            check_range(option, share, 0.0..=1.0)?;
        }
        for side in self.size.into_iter().flat_map(|size| [size.columns, size.rows]) {
            check_range("size", Some(side), 1..=limits::SIDE)?;
        }
        check_choice("per-page", self.per_page, &[1, 2, 4, 6])?;
        check_choice("solutions-per-page", self.solutions_per_page, &[1, 2, 4, 6, 9, 12])?;
        let texts = [
            ("title", &self.title),
            ("caption", &self.caption),
            ("footer", &self.footer),
            ("subtitle", &self.subtitle),
            ("author", &self.author),
            ("blurb", &self.blurb),
            ("qr", &self.qr),
            ("mask-text", &self.mask_text),
            ("picture-text", &self.picture_text),
        ];
        let words = self.words.values().map(|word| ("words", word));
        let mut texts = texts.into_iter().filter_map(|(option, text)| Some((option, text.as_ref()?))).chain(words);
        if let Some((option, _)) = texts.find(|(_, text)| text.chars().count() > limits::TEXT_CHARS) {
            refuse!(option, "the limit for `{option}` is {} characters; shorten it", limits::TEXT_CHARS);
        }
        if self.difficulty.is_some_and(|difficulty| difficulty.from > difficulty.to) {
            refuse!("difficulty", "a --difficulty range names the easier level first, as in easy..hard");
        }
        for (option, is_doubled) in [
            ("mask", !self.mask.is_empty() && self.mask_text.is_some()),
            ("picture", !self.picture.is_empty() && self.picture_text.is_some()),
        ] {
            if is_doubled {
                refuse!(option, "--{option} and --{option}-text both give a shape; keep one");
            }
        }
        if !self.art.is_empty() && (!self.mask.is_empty() || self.mask_text.is_some()) {
            refuse!("art", "--art and --mask both give a shape; keep one");
        }
        let traits = self.get_layout().traits();
        if self.book_cover.is_some() && !traits.is_bound {
            refuse!("book-cover", "--book-cover is the cover of a book; choose --layout book, or leave it out");
        }
        if self.list.is_some() && traits.has_months {
            refuse!(
                "list",
                "--list gives the puzzles of --layout book or page; for a calendar, use a job file's [month] tables"
            );
        }
        match (self.layout, self.months) {
            (Some(Layout::Poster), Some(months)) if months != 12 => {
                refuse!("months", "a poster has 12 months, not {months}; leave out --months")
            }
            (Some(Layout::Spread), Some(19..)) if self.printer == Some(Printer::Lulu) => {
                refuse!("months", "lulu binds calendars of up to 18 months; lower --months")
            }
            _ => {}
        }
        if self.reroll.len() > limits::REROLLS {
            refuse!("reroll", "a job has up to {} re-rolls; choose another --seed", limits::REROLLS);
        }
        self.month.values().try_for_each(Self::validate)
    }
}
