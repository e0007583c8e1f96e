//! Month and weekday names from the GNU C library's locale data, and regional habits from CLDR.

use std::fmt;
use std::str::FromStr;

use chrono::Weekday;
use pure_rust_locales::{Locale as Data, locale_match};

use crate::calendar::month::list_weekdays;

/// Languages whose main country does not share their code.
const HOME_COUNTRIES: &str = "af_ZA ar_EG be_BY bn_BD bs_BA ca_ES cs_CZ cy_GB da_DK el_GR en_US et_EE eu_ES fa_IR ga_IE gl_ES he_IL hi_IN hy_AM ja_JP ka_GE kk_KZ ko_KR ms_MY nb_NO nn_NO sl_SI sq_AL sr_RS sv_SE sw_KE ta_IN uk_UA ur_PK vi_VN zh_CN";
const LETTER_COUNTRIES: &str = "BZ CA CL CO CR DO GT MX NI PA PH PR SV US VE";
/// Written by `tools/generate_cldr.py`. A line for each region: its code, first weekday, weekend days,
/// and `M` if the month comes before the day. Then the locales whose order differs from their region's.
const CLDR: &str = include_str!("cldr.txt");
/// Each script that is not its language's usual one, with glibc's modifier for it.
const SCRIPTS: [(&str, &str); 2] = [("Latn", "latin"), ("Cyrl", "cyrillic")];

fn find_cldr_fields(key: &str) -> Option<Vec<&'static str>> {
    CLDR.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' ')).map(|fields| fields.split(' ').collect())
}

/// A language and a country, made by parsing `de`, `de-DE` or `de_DE.UTF-8`.
#[derive(Clone, Debug, PartialEq)]
pub struct Locale {
    language: String,
    country: String,
    names: Data,
    script: Option<&'static str>,
}

impl Default for Locale {
    /// English with ISO habits: A4, and weeks from Monday.
    fn default() -> Self {
        Self { language: "en".into(), country: "GB".into(), names: Data::en_GB, script: None }
    }
}

fn two_letter_codes() -> impl Iterator<Item = String> {
    ('a'..='z').flat_map(|first| ('a'..='z').map(move |second| format!("{first}{second}")))
}

fn find_glibc_data(language: &str, country: &str, modifier: &str) -> Option<Data> {
    Data::try_from(format!("{language}_{}{modifier}", country.to_uppercase()).as_str()).ok()
}

/// The main country of a language.
fn find_home_country(language: &str) -> Option<String> {
    let listed =
        HOME_COUNTRIES.split(' ').filter_map(|pair| pair.strip_prefix(language)?.strip_prefix('_')).map(String::from);
    listed
        .chain([language.into()])
        .chain(two_letter_codes())
        .find(|country| find_glibc_data(language, country, "").is_some())
}

impl FromStr for Locale {
    type Err = String;

    fn from_str(tag: &str) -> Result<Self, String> {
        let tag = tag.trim().to_lowercase();
        let mut parts = tag.split(['.', '@']).next().unwrap_or_default().split(['-', '_']);
        let language = match parts.next().unwrap_or_default() {
            "c" | "posix" => return Ok(Self::default()),
            "no" => "nb",
            language => language,
        };
        let (data, home) = (find_glibc_data, find_home_country(language));
        let parts: Vec<&str> = parts.collect();
        let found = home.and_then(|home| {
            let is_traditional = parts.contains(&"hant").then_some("tw");
            let country =
                parts.iter().copied().find(|part| part.len() != 4).or(is_traditional).unwrap_or(&home).to_uppercase();
            find_cldr_fields(&country)?;
            let home = if country == "419" { "MX" } else { &home };
            let find_names = |modifier: &str| data(language, &country, modifier).or(data(language, home, modifier));
            let is_requested = |script: &&(&str, &str)| {
                parts.contains(&script.0.to_lowercase().as_str()) || tag.ends_with(&format!("@{}", script.1))
            };
            let scripted = SCRIPTS
                .iter()
                .find(is_requested)
                .and_then(|script| Some((script.0, find_names(&format!("@{}", script.1))?)));
            let names = scripted.map(|scripted| scripted.1).or(find_names("")).or(data(
                language,
                &find_home_country(language)?,
                "",
            ))?;
            Some(Self { names, script: scripted.map(|scripted| scripted.0), language: language.into(), country })
        });
        found.ok_or_else(|| {
            "unknown locale; give a language, or a language and country, such as de, de-AT or pt_BR".into()
        })
    }
}

impl fmt::Display for Locale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            &[Some(self.language.as_str()), self.script, Some(&self.country)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join("-"),
        )
    }
}

impl Locale {
    pub(crate) fn language(&self) -> &str {
        &self.language
    }

    /// The form that stands alone, for a month from 1 to 12.
    pub(crate) fn month_name(&self, month: u32) -> &'static str {
        locale_match!(self.names => LC_TIME::ALT_MON).unwrap_or(locale_match!(self.names => LC_TIME::MON))
            [month as usize - 1]
            .trim()
    }

    /// Every spelling of each month's name, with its number.
    pub(crate) fn month_spellings(&self) -> impl Iterator<Item = (String, u32)> + use<> {
        let lists = [
            Some(locale_match!(self.names => LC_TIME::MON)),
            locale_match!(self.names => LC_TIME::ALT_MON),
            Some(locale_match!(self.names => LC_TIME::ABMON)),
        ];
        lists.into_iter().flatten().flat_map(|names| names.iter().map(|name| plain(name)).zip(1..))
    }

    pub(crate) fn weekday_spellings(&self) -> impl Iterator<Item = (String, Weekday)> + use<> {
        let lists = [locale_match!(self.names => LC_TIME::DAY), locale_match!(self.names => LC_TIME::ABDAY)];
        lists.into_iter().flat_map(|names| names.iter().map(|name| plain(name)).zip(list_weekdays(Weekday::Sun)))
    }

    pub(crate) fn short_weekday(&self, day: Weekday) -> &'static str {
        locale_match!(self.names => LC_TIME::ABDAY)[day.num_days_from_sunday() as usize].trim()
    }

    pub(crate) fn country(&self) -> &str {
        &self.country
    }

    fn get_region_field(&self, index: usize) -> &'static str {
        find_cldr_fields(&self.country).map_or("", |fields| fields[index])
    }

    pub(crate) fn week_start(&self) -> Weekday {
        self.get_region_field(0).parse().unwrap_or(Weekday::Mon)
    }

    /// The first weekday of job format 1.
    pub(crate) fn get_glibc_week_start(&self) -> Weekday {
        let languages = [self.language.clone(), self.country.to_lowercase()].into_iter().chain(two_letter_codes());
        let habits = languages
            .into_iter()
            .find_map(|language| find_glibc_data(&language, &self.country, ""))
            .unwrap_or(self.names);
        // The data counts from a date of its own, which is a Sunday unless it is this Monday.
        let from_monday = locale_match!(habits => LC_TIME::WEEK).is_some_and(|week| week.get(1) == Some(&19_971_201));
        let later = locale_match!(habits => LC_TIME::FIRST_WEEKDAY).unwrap_or(1) - 1 + i64::from(from_monday);
        (0..later).fold(Weekday::Sun, |day, _| day.succ())
    }

    pub(crate) fn is_weekend(&self, day: Weekday) -> bool {
        self.get_region_field(1).split(',').any(|name| name.parse() == Ok(day))
    }

    pub(crate) fn is_southern(&self) -> bool {
        self.is_among("AO AR AU BO BR BW CL FJ FK LS MG MU MW MZ NA NC NZ PE PF PY RE SZ TO UY VU WS ZA ZM ZW")
    }

    pub(crate) fn is_right_to_left(&self) -> bool {
        ["ar", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi"].contains(&self.language.as_str())
    }

    pub(crate) fn paper(&self) -> &'static str {
        if self.is_among(LETTER_COUNTRIES) { "letter" } else { "a4" }
    }

    /// True where 03/04 is the fourth of March.
    pub(crate) fn is_month_first(&self) -> bool {
        let own = find_cldr_fields(&format!("{}-{}", self.language, self.country));
        own.map_or_else(|| self.get_region_field(2), |fields| fields[0]) == "M"
    }

    fn is_among(&self, countries: &str) -> bool {
        countries.split(' ').any(|country| country == self.country)
    }
}

fn plain(name: &str) -> String {
    name.trim().trim_end_matches('.').to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn locale(tag: &str) -> Locale {
        tag.parse().unwrap()
    }

    #[test]
    fn january_has_its_stand_alone_name() {
        let names = ["pl", "ru", "uk", "cs", "fi", "el"].map(|tag| locale(tag).month_name(1).to_lowercase());
        assert_eq!(names, ["styczeń", "январь", "січень", "leden", "tammikuu", "ιανουάριος"]);
    }

    #[test]
    fn tags_are_read_as_people_type_them() {
        for tag in ["de", "DE", "de-DE", "de_DE.UTF-8", "de_DE@euro", " de-de "] {
            assert_eq!(locale(tag).to_string(), "de-DE");
        }
        for tag in ["", "xx", "german", "de-XX"] {
            assert!(tag.parse::<Locale>().is_err(), "{tag}");
        }
    }

    #[test]
    fn the_country_sets_the_week_and_the_paper() {
        let habits = |tag| (locale(tag).week_start(), locale(tag).paper(), locale(tag).is_month_first());
        assert_eq!(habits("en-US"), (Weekday::Sun, "letter", true));
        assert_eq!(habits("en-GB"), (Weekday::Mon, "a4", false));
        assert_eq!(habits("en-DE"), (Weekday::Mon, "a4", false));
        assert_eq!(habits("ar-EG").0, Weekday::Sat);
        assert_eq!(habits("en-AU").0, Weekday::Mon);
        assert_eq!(
            [Weekday::Thu, Weekday::Fri, Weekday::Sat].map(|day| locale("fa").is_weekend(day)),
            [false, true, false]
        );
    }

    #[test]
    fn a_numeric_region_and_a_script_are_kept() {
        assert_eq!((locale("es-419").to_string(), locale("es-419").month_name(1)), ("es-419".into(), "enero"));
        assert_eq!((locale("sr-Latn").to_string(), locale("sr-Latn").month_name(1)), ("sr-Latn-RS".into(), "januar"));
        assert_eq!(locale("sr_RS@latin"), locale("sr-Latn-RS"));
    }
}
