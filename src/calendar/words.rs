//! The product's own few words, in each language that has them.

use std::collections::BTreeMap;

use strum::{EnumCount, EnumString, VariantNames};

/// A line for each language: its code, then each [`Word`] in order. English comes first.
const TABLE: &str = include_str!("words.txt");

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Word {
    Start,
    Finish,
    Solution,
    Solutions,
    Kids,
    Easy,
    Medium,
    Hard,
    Expert,
    Maze,
    Name,
    Page,
    Week,
    Calendar,
    Book,
    HowToPlay,
    Rules,
    FirstPerson,
    Date,
    BelongsTo,
    Certificate,
    WellDone,
    KidsBook,
    Help,
    Rights,
    Count,
    Blurb,
}

#[derive(Clone)]
pub struct Words(Vec<String>);

impl Words {
    pub fn languages() -> impl Iterator<Item = &'static str> {
        TABLE.lines().filter_map(|line| line.split('|').next())
    }

    /// A language's words, or the English ones, with the user's own in place of any.
    pub fn new(language: &str, own: &BTreeMap<String, String>) -> Self {
        let line =
            TABLE.lines().nth(Self::languages().position(|code| code == language).unwrap_or(0)).unwrap_or_default();
        let words = line
            .split('|')
            .skip(1)
            .zip(Word::VARIANTS)
            .map(|(word, &key)| own.get(key).map_or(word, String::as_str).to_owned());
        Self(words.collect())
    }

    pub fn get(&self, word: Word) -> &str {
        &self.0[word as usize]
    }
}

/// The caption of seasonal drawing `index`, if `language` has captions.
pub fn find_caption(language: &str, index: usize) -> Option<&'static str> {
    include_str!("captions.txt")
        .lines()
        .find_map(|line| line.strip_prefix(language)?.strip_prefix('|'))?
        .split('|')
        .nth(index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_word() {
        assert!(Words::languages().count() >= 12);
        for line in TABLE.lines() {
            assert_eq!(line.split('|').filter(|word| !word.is_empty()).count(), Word::COUNT + 1, "{line}");
        }
    }
}
