//! Event files through the command. `src/calendar/events/tests.rs` has the grammar.

use std::io::Write;

use crate::support::{TestDirectory, read_fixture};

const CALENDAR: &str = "--layout calendar --year 2027 --size 4 --seed 1";

fn build_archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn build_icalendar(header: &str, event: &str) -> String {
    format!("BEGIN:VCALENDAR\r\n{header}BEGIN:VEVENT\r\n{event}\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n")
}

fn list_events(directory: &TestDirectory, options: &str) -> Vec<String> {
    directory.generate(options).events.iter().map(|event| format!("{} {}", &event.date[5..], event.title)).collect()
}

#[test]
fn workbooks_and_archives_are_read() {
    let directory = TestDirectory::new();
    let sheet = r#"<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x"><office:body><office:spreadsheet><table:table table:name="A"><table:table-row>
        <table:table-cell office:value-type="date" office:date-value="2027-07-03"/><table:table-cell office:value-type="string"><text:p>Picnic</text:p></table:table-cell>
        </table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"#;
    directory.write("a.xlsx", read_fixture("club.xlsx"));
    directory.write(
        "b.ods",
        build_archive(&[
            ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
            ("META-INF/manifest.xml", b"<manifest/>"),
            ("content.xml", sheet.as_bytes()),
        ]),
    );
    let folded = build_icalendar("", "DTSTART:20270801\r\nSUMMARY:Fête").into_bytes();
    let middle = folded.iter().position(|&byte| byte == 0xAA).unwrap();
    directory
        .write("c.zip", build_archive(&[("club.ics", &[&folded[..middle], b"\r\n ", &folded[middle..]].concat())]));
    assert_eq!(
        list_events(&directory, &format!("{CALENDAR} --events a.xlsx --events b.ods --events c.zip")),
        ["06-05 Regatta", "07-03 Picnic", "08-01 Fête", "09-04 Supper"]
    );
    directory.write("large.zip", build_archive(&[("a.ics", &vec![b' '; 128_000_001])]));
    assert!(directory.expect_failure(&format!("{CALENDAR} --events large.zip --pdf a.pdf"), 1).contains("128 MB"));
}

#[test]
fn whatever_is_left_out_is_counted_without_its_title() {
    let directory = TestDirectory::new();
    directory.write("old.csv", "Date,Name\n1.1.2027,A\n4.3.1980,B\n,Undecided");
    directory.write("people.csv", "Name,Birthday\nIda,\nAl,4 May");
    directory.write("secret.ics", build_icalendar("", "DTSTART:20270801\r\nCLASS:PRIVATE\r\nSUMMARY:Clinic"));
    let options = format!("{CALENDAR} --events old.csv --events people.csv --events secret.ics");
    let stderr = directory.run(&format!("{options} --json a.json"));
    for expected in ["1 row(s) outside", "headed Birthday", "line 4", "1 person(s)", "1 private"] {
        assert!(stderr.contains(expected) && !stderr.contains("Clinic"), "{expected} in {stderr}");
    }
    assert_eq!(
        list_events(&directory, &format!("{options} --include-private")),
        ["01-01 A", "05-04 Al", "08-01 Clinic"]
    );
}

#[test]
fn a_utc_time_takes_the_stated_zone_then_the_files_then_the_systems_and_a_job_records_it() {
    let directory = TestDirectory::new();
    directory.write("bare.ics", build_icalendar("", "DTSTART:20270602T020000Z\r\nSUMMARY:Bare"));
    directory
        .write("own.ics", build_icalendar("X-WR-TIMEZONE:Asia/Tokyo\r\n", "DTSTART:20270702T020000Z\r\nSUMMARY:Own"));
    assert_eq!(
        list_events(&directory, &format!("{CALENDAR} --events own.ics --time-zone america/denver")),
        ["07-01 Own"]
    );
    for (events, expected) in [
        ("--events bare.ics", &["06-01 Bare"][..]),
        ("--events bare.ics --events own.ics", &["06-01 Bare", "07-02 Own"]),
    ] {
        assert!(
            directory
                .command(&format!("{CALENDAR} {events} --save-job job.toml"))
                .env("TZ", "America/Denver")
                .output()
                .unwrap()
                .status
                .success()
        );
        assert!(directory.text("job.toml").contains("time-zone = \"America/Denver\""));
        assert_eq!(list_events(&directory, "--job job.toml"), expected);
    }
}

#[test]
fn events_on_the_command_line_add_to_the_jobs_and_emoji_are_drawn() {
    let directory = TestDirectory::new();
    directory.write("a.csv", "4 January,🎂 Ida 👍🏽");
    directory.write("b.csv", "5 January,B");
    directory.write("job.toml", "layout = 'calendar'\nmonths = 1\nevents = ['a.csv']");
    assert_eq!(list_events(&directory, "--job job.toml --events b.csv --events ./a.csv --pdf a.pdf").len(), 2);
    assert!(String::from_utf8_lossy(&directory.bytes("a.pdf")).contains("NotoEmoji"));
}
