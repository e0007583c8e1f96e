//! A calendar in ten lines: `cargo run --example calendar`.

use mazeprint::{Edition, Format, Job, Layout, Theme};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let job = Job {
        layout: Some(Layout::Calendar),
        theme: Some(Theme::Gallery),
        locale: Some("fr".parse()?),
        ..Job::default()
    };
    let edition = Edition::new(job)?;
    edition.write(Format::Pdf, std::fs::File::create("calendrier.pdf")?)?;
    println!("wrote calendrier.pdf from seed {}", edition.seed());
    Ok(())
}
