//! Long random runs, for use by hand: `cargo test --test output fuzz:: -- --ignored`.
//! What they find becomes an ordinary test.

use mazeprint::{Bytes, Difficulty, Edition, Error, Ink, Job, Layout, Length, Locale, Paper, Place, Seconds, Size};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::combinations::{assert_done_or_refused, further_option_sets, option_sets};
use crate::support::TestDirectory;

const SCRAPS: [&str; 36] = [
    "",
    "0",
    "-1",
    "99999999999",
    "4294967295",
    "1e309",
    "NaN",
    ".",
    ",",
    ";",
    ":",
    "/",
    "-",
    "+",
    "\"",
    "\n",
    "\t",
    " ",
    "(",
    ")",
    "=",
    "x",
    "é",
    "日",
    "İ",
    "\u{202e}",
    "T",
    "Z",
    "00000101",
    "99991231",
    "easter",
    "BYSETPOS=-1;",
    "BYWEEKNO=53;",
    "FREQ=MINUTELY;",
    "INTERVAL=65535;",
    "END:VEVENT\n",
];
const ICALENDAR: &str = "BEGIN:VCALENDAR\nBEGIN:VTIMEZONE\nTZID:W\nBEGIN:STANDARD\nDTSTART:16010101T030000\nTZOFFSETFROM:+0200\nTZOFFSETTO:+0100\n\
    RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10\nEND:STANDARD\nEND:VTIMEZONE\nBEGIN:VEVENT\nUID:a\nDTSTART;TZID=W:20260104T090000\nDURATION:P1DT2H\n\
    RRULE:FREQ=MONTHLY;INTERVAL=2;BYDAY=1MO;UNTIL=20280101T000000Z\nEXDATE:20270104T080000Z\nSUMMARY:A\nEND:VEVENT\nEND:VCALENDAR\n";

/// One of `seeds`, with a few stretches replaced by scraps.
fn mutated(seeds: &'static [&'static str]) -> impl Strategy<Value = String> {
    (select(seeds), prop::collection::vec((any::<Index>(), 0..6usize, select(&SCRAPS[..])), 1..4)).prop_map(
        |(seed, edits)| {
            let mut text: Vec<char> = seed.chars().collect();
            for (index, length, scrap) in edits {
                let from = index.index(text.len() + 1);
                text.splice(from..(from + length).min(text.len()), scrap.chars());
            }
            text.into_iter().collect()
        },
    )
}

fn assert_reads_back<T: std::str::FromStr + std::fmt::Display>(text: &str) {
    if let Ok(saved) = text.parse::<T>().map(|value| value.to_string()) {
        assert_eq!(saved.parse::<T>().ok().map(|value| value.to_string()), Some(saved), "{text:?}");
    }
}

fn assert_read_or_named(text: &str, job: impl Fn(std::path::PathBuf) -> Job) {
    let directory = TestDirectory::new();
    directory.write("input", text);
    if let Err(error) = Edition::new(job(directory.path("input"))) {
        assert!(matches!(error, Error::Failed(_)) && error.to_string().lines().count() == 1, "{error}");
    }
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, failure_persistence: None, max_shrink_iters: 200, ..Default::default() }
}

proptest! {
    #![proptest_config(config(300_000))]

    #[test]
    #[ignore = "takes long"]
    fn values(text in mutated(&["3.5mm", "8.5x11in", "cmyk(0,85,50,10)", "spot(A b,0,85,50,10)", "rgb(1 2 3 / 50%)", "#abc", "30x20", "easy..hard", "de_DE.UTF-8", "5MB", "8s", "3,4"])) {
        let checks = [
            assert_reads_back::<Length>, assert_reads_back::<Paper>, assert_reads_back::<Ink>, assert_reads_back::<Size>, assert_reads_back::<Difficulty>,
            assert_reads_back::<Locale>, assert_reads_back::<Bytes>, assert_reads_back::<Seconds>, assert_reads_back::<Place>,
        ];
        checks.iter().for_each(|check| check(&text));
    }
}

proptest! {
    #![proptest_config(config(15_000))]

    #[test]
    #[ignore = "takes long"]
    fn events(text in mutated(&[ICALENDAR, "Title\ndate;end;title\n4.1.2027;5.1.2027;A\n13/01/27;;\"B\"\n", "easter-80,A\n4 January,B\n--01-05,C\n2027-01-06T10:00,D"])) {
        let calendar = Job { layout: Some(Layout::Calendar), year: Some(2027), months: Some(1), size: "3".parse().ok(), ..Job::default() };
        assert_read_or_named(&text, |path| Job { events: vec![path], ..calendar.clone() });
    }

    #[test]
    #[ignore = "takes long"]
    fn text_masks(text in mutated(&["# c\n..x..\n.xxx.\nx.x.X\n", ".", "x.\r\n.x"])) {
        assert_read_or_named(&text, |path| Job { mask: vec![path], ..Job::default() });
    }
}

proptest! {
    #![proptest_config(config(2_500))]

    #[test]
    #[ignore = "takes long"]
    fn options((layout, options, seed) in prop_oneof![option_sets(), further_option_sets()]) {
        assert_done_or_refused(layout, options, seed);
    }
}
