//! Parses dates and ranges as people and spreadsheets write them. A text is parsed whole or not at all.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, OnceLock};

use chrono::{NaiveTime, Weekday};
use regex::Regex;

use crate::calendar::events::dates::{WrittenDate, WrittenDay, WrittenYear};
use crate::calendar::events::zones::Zone;
use crate::calendar::locale::Locale;
use crate::calendar::words::Words;

/// Words that may stand in a date and add nothing to it.
const FILLERS: &str = "st nd rd th of the in on every each de del du di im am er e ème den le el r г р года";
/// From the first to the fifth, then the last.
const ORDINALS: [&str; 6] = [
    "first erster erste ersten premier primer primero primo prima primeiro eerste första første",
    "second zweiter zweite zweiten deuxième segundo secondo seconda tweede andra anden andre",
    "third dritter dritte dritten troisième tercer tercero terzo terza terceiro derde tredje",
    "fourth vierter vierte vierten quatrième cuarto quarto quarta vierde fjärde fjerde",
    "fifth fünfter fünfte cinquième quinto vijfde femte",
    "last letzter letzte letzten dernier último ultimo ultima laatste sista sidste siste",
];
const RANGE_SEPARATORS: [&str; 16] = [
    "–",
    "—",
    "-",
    "..",
    "~",
    " to ",
    " until ",
    " through ",
    " till ",
    " bis ",
    " au ",
    " al ",
    " a ",
    " t/m ",
    " tot ",
    " til ",
];
/// Longer cells are not dates, and are not worth splitting every way.
const MAX_DATE_BYTES: usize = 160;

/// A time of day or a span of them, with the word that introduces it.
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    let clock = r"\d{1,2}(?::\d\d(?::\d\d(?:\.\d+)?)?(?:\s*(?:[ap]\.?m\b\.?|uhr\b|h\b))?|(?:\.\d\d)?\s*(?:[ap]\.?m\b\.?|uhr\b)|h(?:\d\d)?\b)";
    Regex::new(&format!(r"(?:t|(?:^|[\s,@]+)(?:(?:at|from|um|à|om|kl\.?)\s+)?)(?:(?:{clock}|\d{{1,2}})\s*(?:-|–|to|bis)\s*)??{clock}(?:(?:-|–){clock}|\s+(?:-|–|to|bis)\s+{clock})?"))
        .expect("the pattern is tested")
});

/// A first day, and a last one if the text is a range.
pub type WrittenRange = (WrittenDate, Option<WrittenDate>);

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// With its number of digits.
    Number(u32, usize),
    Month(u32),
    /// None for a spelling that means different days in different languages.
    Weekday(Option<Weekday>),
    Ordinal(Option<u8>),
}

/// Names in the stated locale and in each of the product's languages.
#[derive(Default)]
struct Names {
    months: HashMap<String, u32>,
    weekdays: HashMap<String, Option<Weekday>>,
}

pub struct DateParser<'a> {
    stated_locale: Option<&'a Locale>,
    zone: Zone,
    names: OnceLock<Names>,
}

fn has_word(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The text in lower case, without its times of day.
fn remove_times(text: &str) -> String {
    let text = text.trim().to_lowercase();
    let may_have_time = text.contains([':', 'h']) || ["am", "pm", ".m"].iter().any(|suffix| text.contains(suffix));
    if may_have_time { TIME.replace_all(&text, " ").trim().into() } else { text }
}

pub fn is_time(text: &str) -> bool {
    !text.is_empty() && text.len() < 40 && remove_times(text).is_empty()
}

impl Names {
    fn collect(stated: Option<&Locale>) -> Self {
        let mut names = Self { months: HashMap::from([("sept".into(), 9)]), ..Self::default() };
        let mut disputed = HashSet::new();
        for (locale, rank) in
            stated.cloned().into_iter().chain(Words::languages().filter_map(|code| code.parse().ok())).zip(0..)
        {
            for (name, month) in locale.month_spellings() {
                let is_settled = names.months.contains_key(&name) && (rank <= 1 || stated.is_some() || name.len() == 3);
                if *names.months.entry(name.clone()).or_insert(month) != month && !is_settled {
                    disputed.insert(name);
                }
            }
            for (name, weekday) in locale.weekday_spellings() {
                let known = names.weekdays.entry(name).or_insert(Some(weekday));
                *known = known.filter(|&known| known == weekday);
            }
        }
        names.months.retain(|name, _| !disputed.contains(name));
        names.weekdays.extend(
            [("tues", Weekday::Tue), ("thur", Weekday::Thu), ("thurs", Weekday::Thu)]
                .map(|(name, day)| (name.into(), Some(day))),
        );
        names
    }
}

impl<'a> DateParser<'a> {
    /// Times in UTC fall on their date in `zone`.
    pub fn new(stated_locale: Option<&'a Locale>, zone: Zone) -> Self {
        Self { stated_locale, zone, names: OnceLock::new() }
    }

    fn get_names(&self) -> &Names {
        self.names.get_or_init(|| Names::collect(self.stated_locale))
    }

    pub fn is_weekday(&self, text: &str) -> bool {
        text.len() > 2 && self.get_names().weekdays.contains_key(text.trim_end_matches('.').to_lowercase().as_str())
    }

    /// A month's number or name.
    pub fn parse_month(&self, text: &str) -> Option<u32> {
        text.parse()
            .ok()
            .or_else(|| self.get_names().months.get(text.trim_end_matches('.').to_lowercase().as_str()).copied())
    }

    pub fn parse_range(&self, text: &str) -> Option<WrittenRange> {
        if text.len() > MAX_DATE_BYTES || text.is_empty() {
            return None;
        }
        if let Ok(moment) = chrono::DateTime::parse_from_rfc3339(text.trim()) {
            let is_utc = moment.offset().local_minus_utc() == 0 && moment.time() != NaiveTime::MIN;
            let local = if is_utc { self.zone.to_local(moment.naive_utc()) } else { moment.naive_local() };
            return Some((WrittenDate::from_date(local.date()), None));
        }
        let text = remove_times(text);
        if let Some(date) = self.parse_date(&text) {
            return Some((date, None));
        }
        let mut splits = RANGE_SEPARATORS.iter().flat_map(|separator| text.match_indices(separator));
        splits.find_map(|(index, separator)| {
            self.parse_ends(text[..index].trim(), text[index + separator.len()..].trim())
        })
    }

    /// An end that is only a day takes its month from the other, and one with no year takes the other's.
    fn parse_ends(&self, left: &str, right: &str) -> Option<WrittenRange> {
        let with_day = |date: WrittenDate, day: u32, year: Option<WrittenYear>| match date.day {
            WrittenDay::Plain { month, .. } => {
                Some(WrittenDate { day: WrittenDay::Plain { month, day }, year: year.or(date.year), weekday: None })
            }
            _ => None,
        };
        let parse_day = |text: &str| match self
            .tokenize(text)?
            .iter()
            .filter(|token| !matches!(token, Token::Weekday(_)))
            .collect::<Vec<_>>()[..]
        {
            [&Token::Number(day, ..=2)] => Some((day, None)),
            [&Token::Number(day, ..=2), &Token::Number(year, 4)] => Some((day, Some(WrittenYear::Full(year as i32)))),
            _ => None,
        };
        let (first, last) = match (self.parse_date(left), self.parse_date(right)) {
            (Some(first), Some(last)) => (first, last),
            (Some(first), None) => parse_day(right)
                .and_then(|(day, year)| Some((first.with_order(true), with_day(first.with_order(true), day, year)?)))?,
            (None, Some(last)) => parse_day(left)
                .and_then(|(day, year)| Some((with_day(last.with_order(false), day, year)?, last.with_order(false))))?,
            (None, None) => return None,
        };
        Some((first, Some(last)))
    }

    fn tokenize(&self, text: &str) -> Option<Vec<Token>> {
        let characters: Vec<char> = text.chars().collect();
        let mut tokens = Vec::new();
        for run in characters
            .chunk_by(|a, b| (a.is_alphabetic(), a.is_ascii_digit()) == (b.is_alphabetic(), b.is_ascii_digit()))
        {
            let word: String = run.iter().collect();
            if run[0].is_ascii_digit() {
                tokens.push(Token::Number(word.parse().ok()?, word.len()));
            } else if !run[0].is_alphabetic() {
                word.chars().all(|mark| mark.is_whitespace() || "./-,'’()".contains(mark)).then_some(())?;
            } else if let Some(&month) = self.get_names().months.get(&word) {
                tokens.push(Token::Month(month));
            } else if let Some(index) = ORDINALS.iter().position(|list| has_word(list, &word)) {
                tokens.push(Token::Ordinal((index < 5).then_some(index as u8 + 1)));
            } else if !has_word(FILLERS, &word) {
                tokens.push(Token::Weekday(*self.get_names().weekdays.get(&word)?));
            }
        }
        // "Mar" is a Tuesday in the Romance languages.
        if tokens.first() == Some(&Token::Month(3))
            && text.starts_with("mar")
            && !text.starts_with("marc")
            && tokens[1..].iter().any(|token| matches!(token, Token::Month(_)))
        {
            tokens[0] = Token::Weekday(Some(Weekday::Tue));
        }
        Some(tokens)
    }

    fn parse_date(&self, text: &str) -> Option<WrittenDate> {
        use Token::{Month, Number, Ordinal};
        if let Some(offset) = text.strip_prefix("easter").map(|rest| rest.replace(' ', "")) {
            let days_after =
                if offset.is_empty() { 0 } else { offset.parse().ok().filter(|_| offset.starts_with(['+', '-']))? };
            return Some(WrittenDate { day: WrittenDay::Easter { days_after }, year: None, weekday: None });
        }
        let mut tokens = self.tokenize(text)?;
        let get_full = |year: u32| Some(WrittenYear::Full(year as i32));
        if let [ordinal @ (Ordinal(_) | Number(1..=5, 1)), Token::Weekday(Some(weekday)), Month(month), ref rest @ ..] =
            tokens[..]
        {
            let ordinal = match ordinal {
                Ordinal(ordinal) => ordinal,
                Number(number, _) => Some(number as u8),
                _ => None,
            };
            let year = match *rest {
                [] => None,
                [Number(year, 4)] => get_full(year),
                _ => return None,
            };
            return Some(WrittenDate { day: WrittenDay::NthWeekday { month, weekday, ordinal }, year, weekday: None });
        }
        let weekday =
            tokens.iter().position(|token| matches!(token, Token::Weekday(_))).map(|index| tokens.remove(index));
        let weekday = if let Some(Token::Weekday(weekday)) = weekday { weekday } else { None };
        let get_year = |year: u32, digit_count| {
            if digit_count == 4 { get_full(year) } else { Some(WrittenYear::TwoDigit(year as i32)) }
        };
        // Mixed separators, as in 3/10-14, are a range.
        let separator_count = ['/', '-', '.']
            .into_iter()
            .filter(|&mark| text.trim_matches(|c: char| !c.is_ascii_digit()).contains(mark))
            .count();
        let get_numeric = |first, second| {
            let date = WrittenDate { day: WrittenDay::Unordered { first, second }, year: None, weekday };
            if first == second || (text.contains('.') && !text.contains(['/', '-'])) {
                date.with_order(false).day
            } else {
                date.day
            }
        };
        let (day, year) = match tokens[..] {
            [Number(day, ..=2), Month(month)] | [Month(month), Number(day, ..=2)] => {
                (WrittenDay::Plain { month, day }, None)
            }
            [Ordinal(Some(day)), Month(month)] | [Month(month), Ordinal(Some(day))] => {
                (WrittenDay::Plain { month, day: day.into() }, None)
            }
            [Number(day, ..=2), Month(month), Number(year, digit_count @ (2 | 4))] => {
                (WrittenDay::Plain { month, day }, get_year(year, digit_count))
            }
            [Month(month), Number(day, ..=2), Number(year, 4)] | [Number(year, 4), Month(month), Number(day, ..=2)] => {
                (WrittenDay::Plain { month, day }, get_full(year))
            }
            [Month(month), Number(day, ..=2), Number(year, 2)]
                if text.matches('-').count() != 1 && !text.contains('/') =>
            {
                (WrittenDay::Plain { month, day }, get_year(year, 2))
            }
            _ if separator_count > 1 => return None,
            [Number(digits, 8)] => {
                (WrittenDay::Plain { month: digits / 100 % 100, day: digits % 100 }, get_full(digits / 10_000))
            }
            [Number(digits, 4)] if text.starts_with("--") => {
                (WrittenDay::Plain { month: digits / 100, day: digits % 100 }, None)
            }
            [Number(month, 2), Number(day, 2)] if text.starts_with("--") => (WrittenDay::Plain { month, day }, None),
            [Number(year, 4), Number(month, ..=2), Number(day, ..=2)] => {
                (WrittenDay::Plain { month, day }, get_full(year))
            }
            [Number(first, ..=2), Number(second, ..=2)] => (get_numeric(first, second), None),
            [Number(first, ..=2), Number(second, ..=2), Number(year, digit_count @ (2 | 4))] => {
                (get_numeric(first, second), get_year(year, digit_count))
            }
            _ => return None,
        };
        Some(WrittenDate { day, year, weekday })
    }
}
