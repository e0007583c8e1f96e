//! Public holidays.

use crate::support::TestDirectory;

fn list_holiday_dates(region: &str, year: u32) -> String {
    let events =
        TestDirectory::new().generate(&format!("--layout calendar --size 3 --year {year} --holidays {region}")).events;
    let mut dates: Vec<&str> = events.iter().map(|event| &event.date[5..]).collect();
    dates.dedup();
    dates.join(" ")
}

/// The expected dates follow from each region's statute, with Easter on 28 March 2027 and 1 April 2040.
#[test]
fn holidays_follow_the_law_with_subdivisions_and_observed_days() {
    let cases = [
        ("DE-BY", 2027, "01-01 01-06 03-26 03-29 05-01 05-06 05-17 05-27 10-03 11-01 12-25 12-26"),
        ("de", 2040, "01-01 03-30 04-02 05-01 05-10 05-21 10-03 12-25 12-26"),
        ("US", 2027, "01-01 01-18 02-15 05-31 06-18 06-19 07-04 07-05 09-06 10-11 11-11 11-25 12-24 12-25 12-31"),
        ("GB-SCT", 2027, "01-01 01-02 01-04 03-26 05-03 05-31 08-02 11-30 12-25 12-26 12-27 12-28"),
        ("FR", 2040, "01-01 04-02 05-01 05-08 05-10 05-21 07-14 08-15 11-01 11-11 12-25"),
    ];
    for (region, year, expected) in cases {
        assert_eq!(list_holiday_dates(region, year), expected, "{region}");
    }
}

#[test]
fn a_holiday_has_its_local_name_and_the_weekends_colour() {
    let directory = TestDirectory::new();
    directory
        .run("--layout calendar --year 2027 --months 1 --locale de --holidays DE-BY --accent '#123456' --svg c.svg");
    let text = directory.text("c-02.svg");
    let document = roxmltree::Document::parse(&text).unwrap();
    let colored: Vec<_> = document
        .descendants()
        .filter(|node| node.attribute("fill") == Some("#123456"))
        .filter_map(|node| node.first_element_child()?.text())
        .collect();
    assert!(["1", "6", "Neujahr"].iter().all(|text| colored.contains(text)) && !colored.contains(&"7"), "{colored:?}");
}

#[test]
fn what_is_not_covered_is_an_error_that_lists_what_is() {
    for (options, expected) in
        [("--holidays DE-XX", "BY"), ("--holidays QQ", "US"), ("--holidays US --year 2090", "2045")]
    {
        assert!(
            TestDirectory::new().expect_failure(&format!("--pdf c.pdf {options}"), 2).contains(expected),
            "{options}"
        );
    }
}
