use chrono::NaiveDate;

use crate::calendar::events::import::EventOptions;
use crate::calendar::events::index::EventIndex;
use crate::calendar::events::reader::read_event_file;
use crate::calendar::locale::Locale;

fn try_read(text: &str, year: i32, locale: Option<&str>) -> Result<Vec<String>, String> {
    let day = |month, day| NaiveDate::from_ymd_opt(year, month, day).unwrap();
    let mut event_index = EventIndex::new(day(1, 1)..=day(12, 31));
    let locale: Option<Locale> = locale.map(|tag| tag.parse().unwrap());
    let options = EventOptions {
        stated_locale: locale.as_ref(),
        system_zone: "America/New_York".parse().ok(),
        ..EventOptions::default()
    };
    read_event_file(text.as_bytes(), &mut event_index, options)?;
    Ok(event_index
        .events()
        .iter()
        .map(|event| format!("{} {}", event.date.format("%m-%d"), event.title).trim().into())
        .collect())
}

fn read(text: &str) -> Vec<String> {
    try_read(text, 2027, None).unwrap()
}

/// Events are given with `|` for a line break.
fn calendar(header: &str, events: &[&str]) -> String {
    let events: String = events.iter().map(|event| format!("BEGIN:VEVENT|{event}|END:VEVENT|")).collect();
    format!("BEGIN:VCALENDAR|VERSION:2.0|{header}{events}END:VCALENDAR").replace('|', "\n")
}

fn read_events(events: &[&str]) -> Vec<String> {
    read(&calendar("", events))
}

#[test]
fn lists_read_alike_however_they_were_saved() {
    let lists = [
        "2027-03-04,Open day",
        "date,title\n2027-03-04,Open day\n",
        "TITLE;DATE\n;\nOpen day;4.3.2027\n",
        "Term dates 2027\n\nDate\tEvent\n4 March 2027\tOpen day\n",
        "Notes,Start Date,Subject\nbring cake,\"Thursday, March 4th, 2027\",Open day",
        "sep=;\nDatum;Termin\n4. März 2027 ; Open day ",
        "2027-03-04 00:00:00,Open day,,",
        "04-Mar-27,Open day",
        "4 mar,Open day",
        "--03-04,Open day",
        "easter-24,Open day",
    ];
    for list in lists {
        assert_eq!(read(list), ["03-04 Open day"], "{list}");
    }
}

#[test]
fn a_list_keeps_commas_in_titles_and_spans_to_an_end_date() {
    assert_eq!(read("date,title\n2027-03-04,Lunch, then cake"), ["03-04 Lunch, then cake"]);
    assert_eq!(read("from;to;name\n30.12.;1.1.;Closed"), ["01-01 Closed", "12-30 Closed", "12-31 Closed"]);
}

#[test]
fn the_order_of_day_and_month_is_settled_or_asked_for() {
    assert_eq!(read("03/04/2027,A\n25/12/2027,B")[0], "04-03 A");
    assert_eq!(read("03/04/2027,A\n12/25/2027,B")[0], "03-04 A");
    assert_eq!(try_read("03/04/2027,A", 2027, Some("en-US")).unwrap(), ["03-04 A"]);
    assert_eq!(try_read("03/04/2027,A", 2027, Some("fr")).unwrap(), ["04-03 A"]);
    assert!(try_read("date,title\n\n03/04/2027,A", 2027, None).unwrap_err().starts_with("line 3: 03/04/2027 could"));
    assert!(try_read("25/12/2027,A\n12/25/2027,B", 2027, None).unwrap_err().contains("line 2 the month"));
}

#[test]
fn a_bad_row_is_named_not_dropped() {
    for (list, line) in
        [("4 Marhc 2027,A\n2027-03-05,B", 1), ("2027-03-05,B\n2027-02-30,A", 2), ("2027-03-05,B\nsoon,A", 2)]
    {
        assert!(try_read(list, 2027, None).unwrap_err().starts_with(&format!("line {line}:")), "{list}");
    }
}

#[test]
fn easter_falls_on_its_sundays() {
    for (year, day) in [(1954, "04-18"), (1981, "04-19"), (2027, "03-28"), (2038, "04-25"), (2285, "03-22")] {
        assert_eq!(try_read("Easter,", year, None).unwrap(), [day]);
    }
}

#[test]
fn a_yearly_leap_day_is_on_the_28th_in_other_years() {
    for text in
        ["29 February,Leap".into(), calendar("", &["DTSTART;VALUE=DATE:20000229|RRULE:FREQ=YEARLY|SUMMARY:Leap"])]
    {
        assert_eq!([2027, 2028].map(|year| try_read(&text, year, None).unwrap()), [["02-28 Leap"], ["02-29 Leap"]]);
    }
}

#[test]
fn ends_are_exclusive_or_missing() {
    let events = [
        "DTSTART;VALUE=DATE:20270102|DTEND;VALUE=DATE:20270104|SUMMARY;LANGUAGE=en:Two\\, fol| ded ",
        "DTSTART;VALUE=DATE:20270201|SUMMARY:No end",
        "DTSTART;TZID=Europe/Oslo:20270301T000000|DURATION:PT86400S|SUMMARY:",
        "DTSTART:20270401T220000|DTEND:20270402T010000|SUMMARY:Late",
    ];
    assert_eq!(
        read_events(&events),
        ["01-02 Two, folded", "01-03 Two, folded", "02-01 No end", "03-01", "04-01 Late", "04-02 Late"]
    );
}

#[test]
fn instances_are_excepted_moved_and_cancelled_in_any_order() {
    let events = [
        "UID:a|RECURRENCE-ID:20270111T090000|DTSTART:20270113T090000|SUMMARY:Moved",
        "UID:a|DTSTART:20270104T090000|RRULE:FREQ=WEEKLY;COUNT=5|EXDATE:20270118T090000|SUMMARY:Weekly",
        "UID:a|RECURRENCE-ID:20270125T090000|DTSTART:20270125T090000|STATUS:CANCELLED",
        "UID:orphan|RECURRENCE-ID:20270601T090000|DTSTART:20270602T090000|SUMMARY:Orphan",
    ];
    assert_eq!(read_events(&events), ["01-04 Weekly", "01-13 Moved", "02-01 Weekly", "06-02 Orphan"]);
}

#[test]
fn utc_times_fall_on_the_calendars_own_date() {
    let events = [
        "DTSTART:20270505T030000Z|SUMMARY:Evening",
        "UID:a|DTSTART:20200701|RRULE:FREQ=YEARLY|SUMMARY:Parent",
        "UID:a|RECURRENCE-ID:20270701T000000Z|DTSTART;TZID=America/Denver:20270701|SUMMARY:Own",
    ];
    assert_eq!(read(&calendar("X-WR-TIMEZONE:America/Denver|", &events)), ["05-04 Evening", "07-01 Own"]);
}

#[test]
fn a_windows_zone_is_read_from_its_definition() {
    let zone = "BEGIN:VTIMEZONE|TZID:Romance Standard Time|\
        BEGIN:STANDARD|DTSTART:16010101T030000|TZOFFSETFROM:+0200|TZOFFSETTO:+0100|RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10|END:STANDARD|\
        BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:+0100|TZOFFSETTO:+0200|RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE|";
    let event = "DTSTART;TZID=Romance Standard Time:20270601T000000|RRULE:FREQ=DAILY;UNTIL=20270601T220000Z";
    assert_eq!(read(&calendar(zone, &[event])), ["06-01", "06-02"]);
}

#[test]
fn endless_and_impossible_rules_end() {
    assert_eq!(read_events(&["DTSTART:19700101T000000|RRULE:FREQ=SECONDLY"]).len(), 365);
    assert!(read_events(&["DTSTART:20200101|RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"]).is_empty());
}

#[test]
fn a_rule_with_a_wide_character_is_an_error() {
    let text = calendar("", &["DTSTART:20270101|RRULE:FREQ=WEEKLY;BYDAY=éO|SUMMARY:A"]);
    assert!(try_read(&text, 2027, None).unwrap_err().contains("RRULE"));
}

#[test]
fn a_cut_off_calendar_is_an_error() {
    let whole = calendar("", &["DTSTART:20270101|SUMMARY:A"]);
    assert!(try_read(&whole[..whole.len() - 14], 2027, None).unwrap_err().contains("cut off"));
}

#[test]
fn columns_are_read_by_their_roles() {
    let lists: [(&str, &[&str]); 15] = [
        ("Event,StartDate,EndDate\nTrip,2027-06-01,2027-06-02", &["06-01 Trip", "06-02 Trip"]),
        ("Enddatum;Titel;Startdatum\n2.6.2027;Reise;1.6.2027", &["06-01 Reise", "06-02 Reise"]),
        ("Activity,First day,Last day\nTrip,2027-06-01,2027-06-02", &["06-01 Trip", "06-02 Trip"]),
        ("Дата;Событие\n1.6.2027;Поездка", &["06-01 Поездка"]),
        ("Date,Phone,Agenda,Notes\n2027-06-01,555 0199,Vet,bring lead", &["06-01 Vet"]),
        ("2027-06-01,Vet,555 0199,bring lead", &["06-01 Vet"]),
        ("2027-06-01,2027-06-02,Trip", &["06-01 Trip", "06-02 Trip"]),
        ("Date,Start,End,Title\n2027-06-01,9:00,10:30,Vet", &["06-01 Vet"]),
        ("Day,Date,Name\nTuesday,2027-06-01,Vet", &["06-01 Vet"]),
        (
            "Title,First Name,Last Name,Anniversary,Birthday\nDr,Ida,Moss,0/0/00,6/21/90\n,Al,,0/0/00,0/0/00",
            &["06-21 Ida Moss (37)"],
        ),
        ("Prénom;Nom;Date de naissance\nIda;Moss;29/02/2000", &["02-28 Ida Moss (27)"]),
        ("Name,Year,Month,Day\nIda,1990,June,1\nAl,null,7,2", &["06-01 Ida (37)", "07-02 Al"]),
        ("Event,Year,Month,Day\nFair,2026,6,1\nFete,2027,7,2", &["07-02 Fete"]),
        (
            "Subject,Start Date,End Date,End Time,Private\nFair,6/21/2027,6/22/2027,12:00:00 AM,False\nTest,6/23/2027,6/23/2027,9:00:00 AM,True",
            &["06-21 Fair"],
        ),
        (
            "1 June: Vet, then shops\n# note\nIda - 2 June\n3 June 2027 Fair",
            &["06-01 Vet, then shops", "06-02 Ida", "06-03 Fair"],
        ),
    ];
    for (list, expected) in lists {
        assert_eq!(read(list), expected, "{list}");
    }
}

#[test]
fn a_date_cell_is_parsed_whole() {
    let cells: [(&str, &[&str]); 16] = [
        ("June 10-11", &["06-10", "06-11"]),
        ("10–11 June 2027", &["06-10", "06-11"]),
        ("10.-11.6.2027", &["06-10", "06-11"]),
        ("6/20-21", &["06-20", "06-21"]),
        ("Dec 31 to Jan 1 2028", &["12-31"]),
        ("2027-06-10 - 2027-06-11", &["06-10", "06-11"]),
        ("10 June 11am", &["06-10"]),
        ("10 June 9-11am", &["06-10"]),
        ("10.6.2027 14:00-15:30 Uhr", &["06-10"]),
        ("2027-06-11T01:00:00Z", &["06-10"]),
        ("June 10, 2027", &["06-10"]),
        ("Thursday, June 10, 2027", &["06-10"]),
        ("June 10, 2026", &[]),
        ("4th Thursday of November", &["11-25"]),
        ("last Monday in May", &["05-31"]),
        ("2. Sonntag im Mai", &["05-09"]),
    ];
    for (cell, days) in cells {
        assert_eq!(
            read(&format!("{cell},Fair")),
            days.iter().map(|day| format!("{day} Fair")).collect::<Vec<_>>(),
            "{cell}"
        );
    }
    for cell in
        ["10 June maybe", "10 & 12 June", "Friday 10 June 2027", "12-10 June", "June", "10 June July", "\"10 June"]
    {
        assert!(
            try_read(&format!("Date,Title\n1 May,A\n{cell},B\n2 May,C"), 2027, None).unwrap_err().starts_with("line 3"),
            "{cell}"
        );
    }
}

#[test]
fn the_locales_order_of_day_and_month_is_cldrs() {
    for (locale, expected) in
        [("de-AT", "04-03 A"), ("sv", "04-03 A"), ("es-419", "04-03 A"), ("ja", "03-04 A"), ("en-PH", "03-04 A")]
    {
        assert_eq!(try_read("03/04/2027,A", 2027, Some(locale)).unwrap(), [expected], "{locale}");
    }
}

#[test]
fn revisions_ranges_periods_and_zones_are_followed() {
    const WEEKLY: &str = "UID:a|SEQUENCE:1|DTSTART:20270607T100000|RRULE:FREQ=WEEKLY;COUNT=3|SUMMARY:A";
    let cases: [(&[&str], &[&str]); 11] = [
        (&["UID:a|SEQUENCE:2|DTSTART:20270602|SUMMARY:B", "UID:a|SEQUENCE:1|DTSTART:20270601|SUMMARY:A"], &["06-02 B"]),
        (&[WEEKLY, "UID:a|SEQUENCE:2|DTSTART:20270607T100000|STATUS:CANCELLED"], &[]),
        (
            &[
                WEEKLY,
                "UID:a|SEQUENCE:1|RECURRENCE-ID;RANGE=THISANDFUTURE:20270614T100000|DTSTART:20270616T100000|SUMMARY:B",
            ],
            &["06-07 A", "06-16 B", "06-23 B"],
        ),
        (&[WEEKLY, "UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:20270614T100000|STATUS:CANCELLED"], &["06-07 A"]),
        (
            &[WEEKLY, "UID:a|SEQUENCE:0|RECURRENCE-ID:20270628T100000|DTSTART:20270629T100000|SUMMARY:Stale"],
            &["06-07 A", "06-14 A", "06-21 A"],
        ),
        (
            &[
                "DTSTART;TZID=Asia/Tokyo:20270601T060000|RRULE:FREQ=DAILY;COUNT=3|EXDATE;TZID=Europe/Lisbon:20270601T220000",
            ],
            &["06-01", "06-03"],
        ),
        (
            &["DTSTART:20270601T080000|RRULE:FREQ=DAILY;BYHOUR=8,20;UNTIL=20270602T235900|EXDATE:20270602T080000"],
            &["06-01", "06-02"],
        ),
        (&["DTSTART:20270601T080000|RDATE;VALUE=PERIOD:20270610T080000/20270611T090000"], &["06-01", "06-10", "06-11"]),
        (&["DTSTART:20270602T020000Z", "DTSTART:20270603|CLASS:CONFIDENTIAL"], &["06-01"]),
        (
            &[
                "DTSTART:20110301|RRULE:FREQ=WEEKLY;BYMONTHDAY=1;UNTIL=20120101",
                "DTSTART:20110301|RRULE:FREQ=WEEKLY;BYMONTHDAY=1;COUNT=4",
                "DTSTART:20300101|RRULE:nonsense",
            ],
            &[],
        ),
        (&["DTSTART:19990607|RRULE:FREQ=WEEKLY;INTERVAL=26;COUNT=-1"], &["05-03", "11-01"]),
    ];
    for (events, expected) in cases {
        assert_eq!(read_events(events), expected, "{events:?}");
    }
    assert_eq!(read(&calendar("METHOD:CANCEL|", &["DTSTART:20270601"])), [""; 0]);
}

#[test]
fn contacts_give_birthdays_with_ages_and_nothing_else() {
    let cards = "BEGIN:VCARD|FN:Ida Moss|TEL:555 0199|BDAY:19900601|END:VCARD|BEGIN:VCARD|N:Roe;Al;;;|item1.BDAY:--0702|END:VCARD|\
        BEGIN:VCARD|FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=5A=6F=|=C3=AB|BDAY:1604-08-03|END:VCARD|BEGIN:VCARD|FN:No date|END:VCARD";
    assert_eq!(read(&cards.replace('|', "\r\n")), ["06-01 Ida Moss (37)", "07-02 Al Roe", "08-03 Zoë"]);
}
