//! Public holidays, from a table that `tools/generate_holidays.py` writes and describes.

use std::io::Read;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate};

use crate::bundled_data::BundledFile;
use crate::error::{Result, refuse};

static TABLE: LazyLock<String> = LazyLock::new(|| {
    let mut text = String::new();
    flate2::read::GzDecoder::new(BundledFile::Holidays.get_bytes())
        .read_to_string(&mut text)
        .expect("the bundled table is tested");
    text
});

/// One country's part of the table.
struct Country {
    code: &'static str,
    years: RangeInclusive<i32>,
    languages: Vec<&'static str>,
    subdivisions: Vec<&'static str>,
    rows: &'static str,
}

fn list_countries() -> impl Iterator<Item = Country> {
    TABLE[1..].split("\n#").filter_map(|section| {
        let (header, rows) = section.split_once('\n')?;
        let [code, first, last, languages, subdivisions] = header.split('|').collect::<Vec<_>>()[..] else {
            return None;
        };
        let [languages, subdivisions] = [languages, subdivisions].map(|list| list.split_whitespace().collect());
        Some(Country { code, years: first.parse().ok()?..=last.parse().ok()?, languages, subdivisions, rows })
    })
}

impl Country {
    /// The local name. English stands in for a script that a calendar in another language may have no font for.
    fn choose_name(&self, names: &'static str, language: &str) -> &'static str {
        let names: Vec<&str> = names.split('\t').collect();
        let official = self.languages.iter().position(|&other| other == language && other != "en");
        let is_bundled_script =
            names[0].chars().all(|character| character < '\u{530}' || ('\u{1e00}'..'\u{2100}').contains(&character));
        names[official.unwrap_or(if is_bundled_script { 0 } else { names.len() - 1 })]
    }
}

/// The holidays of an ISO 3166 `region`, such as `US` or `DE-BY`, that fall in `window`.
pub fn list_holidays(
    region: &str,
    window: &RangeInclusive<NaiveDate>,
    language: &str,
) -> Result<Vec<(NaiveDate, &'static str)>> {
    let typed = region.trim().to_uppercase().replace(['_', ' '], "-");
    let (code, subdivision) = typed.split_once('-').unwrap_or((&typed, "."));
    let Some(country) = list_countries().find(|country| country.code == if code == "UK" { "GB" } else { code }) else {
        let codes: Vec<&str> = list_countries().map(|country| country.code).collect();
        refuse!("holidays", "--holidays {region:?} is not a known country; the codes are {}", codes.join(" "));
    };
    if subdivision != "." && !country.subdivisions.iter().any(|known| known.eq_ignore_ascii_case(subdivision)) {
        let codes: String = country.subdivisions.iter().map(|known| format!(" {code}-{known}")).collect();
        refuse!("holidays", "--holidays {region:?} is not a known subdivision; the codes are {code}{codes}");
    }
    if let Some(year) =
        [window.start().year(), window.end().year()].into_iter().find(|year| !country.years.contains(year))
    {
        refuse!(
            "holidays",
            "the holidays of {code} are known from {} to {}, not for {year}; give that year's with --events",
            country.years.start(),
            country.years.end()
        );
    }
    let mut holidays = Vec::new();
    for row in country.rows.lines() {
        let [regions, names, dates] = row.split('|').collect::<Vec<_>>()[..] else { continue };
        if regions == "*" || regions.split(' ').any(|known| known.eq_ignore_ascii_case(subdivision)) {
            let dates = dates
                .split(' ')
                .filter_map(|date| NaiveDate::parse_from_str(date, "%y%m%d").ok())
                .filter(|date| window.contains(date));
            holidays.extend(
                dates.flat_map(|date| country.choose_name(names, language).split("; ").map(move |name| (date, name))),
            );
        }
    }
    Ok(holidays)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn over_a_hundred_countries_are_covered_through_2040() {
        let window = NaiveDate::from_ymd_opt(2040, 1, 1).unwrap()..=NaiveDate::from_ymd_opt(2040, 12, 31).unwrap();
        let covered = list_countries()
            .filter(|country| list_holidays(country.code, &window, "en").is_ok_and(|days| days.len() >= 3));
        assert!(covered.count() > 200);
    }
}
