//! Redraws the pictures in the manual: `cargo run --release --example gallery`.

use std::path::Path;

use clap::{Args, FromArgMatches};
use image::{Rgb, RgbImage, imageops};
use mazeprint::{Edition, Format, Job};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const GAP: u32 = 14;
const GROUND: Rgb<u8> = Rgb([226, 226, 222]);
const GRIDS: [&str; 4] = ["square --size 12", "hex --size 12x14", "triangle --size 15x9", "circle --size 7"];
const ALGORITHMS: &str = "decoy backtracker hunt-and-kill growing-tree kruskal prim wilson aldous-broder eller sidewinder binary-tree division";
const SHAPES: &str = "apple bell butterfly cloud diamond disc egg fish flower heart house leaf moon pumpkin star tree";

/// File number `index`, from 0, of what the options make.
fn render(options: &str, format: Format, index: usize) -> Result<Vec<u8>> {
    let command = Job::augment_args(clap::Command::new("gallery").no_binary_name(true));
    let matches = command.try_get_matches_from(format!("--seed 7 --locale en-GB {options}").split_whitespace())?;
    let mut bytes = Vec::new();
    Edition::new(Job::from_arg_matches(&matches)?)?.files(format)?[index].write_to(&mut bytes)?;
    Ok(bytes)
}

fn write_sheet(
    path: &Path,
    columns: u32,
    [width, height]: [u32; 2],
    pictures: impl IntoIterator<Item = (String, usize)>,
) -> Result<()> {
    let pictures: Vec<_> = pictures.into_iter().collect();
    let rows = (pictures.len() as u32).div_ceil(columns);
    let mut sheet = RgbImage::from_pixel(columns * (width + GAP) + GAP, rows * (height + GAP) + GAP, GROUND);
    for ((options, index), position) in pictures.into_iter().zip(0..) {
        let picture = image::load_from_memory(&render(&options, Format::Png, index)?)?
            .resize(width, height, imageops::FilterType::Triangle)
            .into_rgb8();
        let mut tile = RgbImage::from_pixel(width, height, Rgb([255; 3]));
        imageops::replace(
            &mut tile,
            &picture,
            ((width - picture.width()) / 2).into(),
            ((height - picture.height()) / 2).into(),
        );
        imageops::replace(
            &mut sheet,
            &tile,
            (GAP + position % columns * (width + GAP)).into(),
            (GAP + position / columns * (height + GAP)).into(),
        );
    }
    let file = std::io::BufWriter::new(std::fs::File::create(path)?);
    Ok(sheet.write_with_encoder(image::codecs::png::PngEncoder::new_with_quality(
        file,
        image::codecs::png::CompressionType::Best,
        Default::default(),
    ))?)
}

fn main() -> Result<()> {
    let output_directory = std::env::args_os()
        .nth(1)
        .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images"), Into::into);
    std::fs::create_dir_all(&output_directory)?;
    let page = |options: &str, index| (format!("--year 2027 --layout {options}"), index);
    let bare = |options: String| (options, 0);

    write_sheet(
        &output_directory.join("pages.png"),
        4,
        [380, 537],
        [0, 5, 7, 10].map(|index| page("calendar", index)),
    )?;
    let layouts = [
        page("spread", 9),
        page("spread --holidays GB-ENG", 10),
        page("poster --landscape", 0),
        page("days --landscape", 3),
    ];
    write_sheet(&output_directory.join("layouts.png"), 4, [380, 269], layouts)?;
    let drawings = mazeprint::list_shape_names()[0].1.clone();
    write_sheet(
        &output_directory.join("art.png"),
        8,
        [190, 190],
        drawings.iter().map(|name| bare(format!("--art {name} --size 24 --markers none"))),
    )?;
    let meshes = ["contour", "organic", "square", "hex"].map(|grid| bare(format!("--art fox --grid {grid} --size 26")));
    write_sheet(&output_directory.join("art-grids.png"), 4, [320, 320], meshes)?;
    let themes = ["studio", "gallery", "planner", "poster", "mono"];
    write_sheet(
        &output_directory.join("themes.png"),
        5,
        [300, 424],
        themes.map(|theme| page(&format!("calendar --theme {theme}"), 5)),
    )?;
    write_sheet(
        &output_directory.join("book.png"),
        5,
        [300, 388],
        [0, 2, 4, 9, 28]
            .map(|index| ("--layout book --printer kdp --difficulty kids --series illustrated".into(), index)),
    )?;
    let styled = ["lines", "rounded", "blocks"]
        .into_iter()
        .flat_map(|style| GRIDS.map(|grid| format!("--grid {grid} --style {style} --solution overlay")));
    write_sheet(&output_directory.join("grids.png"), 4, [260, 260], styled.map(bare))?;
    let carved = ALGORITHMS.split(' ').map(|algorithm| format!("--algorithm {algorithm}"));
    write_sheet(&output_directory.join("algorithms.png"), 4, [260, 260], carved.map(bare))?;
    write_sheet(
        &output_directory.join("shapes.png"),
        8,
        [160, 160],
        SHAPES.split(' ').map(|shape| bare(format!("--mask {shape} --size 26 --wall 5px"))),
    )?;
    write_sheet(
        &output_directory.join("picture.png"),
        2,
        [540, 230],
        [0, 1].map(|index| ("--picture-text 2027 --size 72x28 --cell 14px --solution separate".into(), index)),
    )?;
    std::fs::write(
        output_directory.join("carving.gif"),
        render("--art butterfly --canvas 520x440 --animate both --duration 8s", Format::Gif, 0)?,
    )?;
    std::fs::write(
        output_directory.join("walk.gif"),
        render("--size 5 --animate walk --theme poster --max-bytes 400kB", Format::Gif, 0)?,
    )?;
    Ok(())
}
