//! Each maze, solution and date grid by itself, for a page-layout program.

use crate::draw::style::Solution;
use crate::error::{Error, Result};
use crate::export::format::Format;
use crate::export::pdf::document::write_pdf;
use crate::export::png::Colors;
use crate::export::signature::INDEX_HEADER;
use crate::geometry::primitives::Rect;
use crate::layout::document::PlacedPuzzle;
use crate::layout::page::get_level_name;
use crate::limits;
use crate::parallel::map_in_parallel;
use crate::pipeline::edition::Edition;
use crate::pipeline::output_file::{File, format_file_number};
use crate::scene::tree::Scene;

const KINDS: [&str; 4] = ["maze", "solution", "dates", "heading"];
const EXTENSIONS: [&str; 3] = ["pdf", "svg", "png"];

/// Spreadsheets run a cell that begins with one of these; an apostrophe keeps it text.
fn escape_formula(cell: &str) -> String {
    let runs = cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if runs { format!("'{cell}") } else { cell.into() }
}

impl Edition {
    /// One piece in each of [`EXTENSIONS`].
    fn list_part_files(&self, stem: &str, scene: Scene, title: &str) -> Result<[File<'_>; 3]> {
        let [pdf_name, svg_name, png_name] = EXTENSIONS.map(|extension| format!("{stem}.{extension}"));
        let svg = self.build_picture_file(svg_name, Format::Svg, scene.clone(), title, Colors::Full, None)?;
        let png = self.build_picture_file(png_name, Format::Png, scene.clone(), title, Colors::Full, None)?;
        let title = title.to_owned();
        Ok([
            File::new(pdf_name, move |out| write_pdf(std::slice::from_ref(&scene), self.get_pdf_options(&title), out)),
            svg,
            png,
        ])
    }
    /// The pieces of every page, cropped and with no background, and `index.csv`, which lists them.
    pub fn parts(&self) -> Result<Vec<File<'_>>, Error> {
        self.check_cells(limits::LISTED_CELLS)?;
        let document = self.get_document()?;
        let has_months = self.settings.layout.has_months();
        let is_written = [true, self.job.solution != Some(Solution::None), has_months, has_months];
        let kinds: Vec<(usize, &str)> = KINDS.into_iter().enumerate().filter(|kind| is_written[kind.0]).collect();
        let mut header = INDEX_HEADER.split(',').map(String::from).collect::<Vec<_>>();
        header.extend(kinds.iter().flat_map(|(_, kind)| EXTENSIONS.map(|extension| format!("{kind}_{extension}"))));
        let (mut files, mut rows) = (Vec::new(), vec![header]);
        let crop_pieces = |entry: &PlacedPuzzle| {
            let mut scenes =
                [entry.figure.puzzle(), entry.figure.solution(), entry.dates.clone(), entry.heading.clone()]
                    .map(Scene::cropped);
            // Pieces that lie on one another share one box, so that they register.
            let registered = if entry.figure.rooms().next().is_some() { 3 } else { 2 };
            let shared = scenes[..registered].iter().fold(scenes[0].trim, |all, scene| all.union(scene.trim));
            scenes[..registered].iter_mut().for_each(|scene| scene.crop_to(shared));
            scenes
        };
        let mut pieces: Vec<[Scene; 4]> = map_in_parallel(&document.entries, crop_pieces);
        // So do all the months, so that one template takes each of them.
        for kind in (0..KINDS.len()).filter(|_| has_months) {
            let shared = pieces.iter().fold(Rect::EMPTY, |all, scenes| all.union(scenes[kind].trim));
            pieces.iter_mut().for_each(|scenes| scenes[kind].crop_to(shared));
        }
        if !document.cover_art.is_empty() {
            files.extend(self.list_part_files(
                "cover-01",
                Scene::cropped(document.cover_art.clone()),
                &document.title,
            )?);
        }
        for (index, ((entry, puzzle), scenes)) in
            document.entries.iter().zip(&self.selected.puzzles).zip(pieces).enumerate()
        {
            let (caption, score) = (puzzle.caption.as_deref().unwrap_or_default(), puzzle.maze.rating().score);
            let level = get_level_name(&self.settings, puzzle.level());
            let mut row = vec![
                (index + 1).to_string(),
                escape_formula(&entry.label),
                escape_formula(caption),
                escape_formula(level),
                score.to_string(),
                entry.page.to_string(),
            ];
            for (kind, scene) in kinds.iter().map(|&(index, kind)| (kind, scenes[index].clone())) {
                let part = self.list_part_files(
                    &format!("{kind}{}", format_file_number(index, self.selected.puzzles.len())),
                    scene,
                    &entry.label,
                )?;
                row.extend(part.iter().map(|file| file.name().to_owned()));
                files.extend(part);
            }
            rows.push(row);
        }
        files.push(File::new("index.csv".into(), move |out| {
            let mut index = csv::Writer::from_writer(out);
            rows.iter().try_for_each(|row| index.write_record(row)).map_err(std::io::Error::from)?;
            Ok(index.flush()?)
        }));
        Ok(files)
    }
}

/// True for a name that [`Edition::parts`] gives to some job's files.
pub fn is_part_name(name: &str) -> bool {
    let parts = name.rsplit_once('.').and_then(|(stem, extension)| Some((stem.rsplit_once('-')?, extension)));
    parts.is_some_and(|((kind, number), extension)| {
        (KINDS.contains(&kind) || kind == "cover") && number.parse::<u32>().is_ok() && EXTENSIONS.contains(&extension)
    })
}
