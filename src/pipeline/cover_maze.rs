//! The maze on a calendar's cover or a book's title page.

use std::path::PathBuf;
use std::sync::Arc;

use crate::assets::text_shape::build_text_silhouette;
use crate::calendar::month::list_years;
use crate::environment::Environment;
use crate::error::{Fault, Result};
use crate::generate::algorithm::Algorithm;
use crate::generate::doors::Exit;
use crate::generate::prepared::PreparedGrid;
use crate::generate::random::Seed;
use crate::generate::spec::{GenerationOptions, MazeSpec};
use crate::geometry::primitives::{Transform, point};
use crate::grid::kind::{GridKind, Size};
use crate::grid::mesh_data::{ArtShape, Coloring, FilledPath};
use crate::job::schema::Job;
use crate::job::values::Series;
use crate::layout::settings::DocumentSettings;
use crate::maze::model::Maze;
use crate::meshing::artwork::Artwork;
use crate::pipeline::shapes::ShapeLibrary;
use crate::text::typesetter::{Typesetter, Weight};
use crate::warning::WarningLog;

/// The digits' colours, in turn.
const DIGIT_COLORS: [[u8; 3]; 4] = [[0xe5, 0x38, 0x3b], [0xfc, 0xc4, 0x19], [0x2f, 0x8b, 0xe0], [0x3f, 0xa8, 0x4a]];
/// How far neighbouring digits overlap, in ems, so that passages can join them.
const DIGIT_OVERLAP: f64 = 0.035;

/// Lines of digits as a drawing, each digit in its own colour.
fn draw_digits(lines: &[String], typesetter: &Typesetter) -> Result<Option<Artwork>> {
    let (mut shapes, mut top) = (Vec::new(), 0.0);
    for (row, text) in lines.iter().enumerate() {
        let line = typesetter.line(text, Weight::Heading)?;
        let outlines: Vec<_> = line.glyphs().map(|(face, glyph)| face.outline(glyph.id)).collect();
        let mut left = -outlines.iter().map(|outline| outline.extent.width() - DIGIT_OVERLAP).sum::<f64>() / 2.0;
        for (column, outline) in outlines.iter().enumerate() {
            let region = (row * 2 + column) % DIGIT_COLORS.len();
            let path = outline
                .path
                .transformed(Transform { origin: point(left - outline.extent.left, top) * 1e3, scale: 1e3 });
            shapes.push((
                ArtShape {
                    outline: FilledPath { path, even_odd: false },
                    clips: Vec::new(),
                    rgb: DIGIT_COLORS[region],
                },
                region as u8,
            ));
            left += outline.extent.width() - DIGIT_OVERLAP;
        }
        top += line.extent.height() - DIGIT_OVERLAP * 1.3;
    }
    Ok(Artwork::new(shapes, DIGIT_COLORS.into(), Coloring::Own))
}

/// The cover's drawing, if the job names one. A title that says the year needs one too.
pub fn find_cover_art(job: &Job) -> Option<PathBuf> {
    let says_year = job.title.as_ref().zip(job.year).is_some_and(|(title, year)| title.contains(&year.to_string()));
    let is_drawn_book =
        job.get_layout().traits().is_bound && (job.is_for_children() || job.get_series() == Series::Illustrated);
    job.cover_art
        .clone()
        .or((says_year && job.is_illustrated()).then(|| "balloon".into()))
        .or(is_drawn_book.then(|| get_book_art(job)))
}

/// The drawing on a book's cover.
pub fn get_book_art(job: &Job) -> PathBuf {
    job.cover_art.clone().unwrap_or_else(|| if job.is_for_children() { "dinosaur" } else { "owl" }.into())
}

/// A calendar's year as a maze, a round maze for a book, or the job's own drawing.
pub fn generate_cover_maze(
    job: &Job,
    settings: &DocumentSettings,
    environment: &Arc<dyn Environment>,
    warnings: &WarningLog,
) -> Result<Maze> {
    let mut shapes = ShapeLibrary::new(environment, warnings);
    let is_stacked = settings.print.trim.width() < settings.print.trim.height() * 1.05;
    let mut lines = list_years(&settings.calendar.months);
    lines.truncate(if settings.is_illustrated { 2 } else { 1 });
    if let ([year], true) = (&lines[..], is_stacked) {
        lines = vec![year[..2].into(), year[2..].into()];
    }
    let build_smooth = |artwork| {
        let generation = GenerationOptions { algorithm: Algorithm::Decoy, ..GenerationOptions::default() };
        MazeSpec { grid: GridKind::Contour, artwork: Some(artwork), generation, ..MazeSpec::default() }
    };
    let (spec, across) = if let Some(path) = find_cover_art(job) {
        (build_smooth(shapes.load_artwork(&path)?), if job.is_for_children() { 26 } else { 40 })
    } else if lines.is_empty() {
        let generation = GenerationOptions { exit: Exit::Center, ..GenerationOptions::default() };
        (MazeSpec { grid: GridKind::Circle, generation, ..MazeSpec::default() }, 12)
    } else if settings.is_illustrated {
        let digits = draw_digits(&lines, &shapes.typesetter)?.ok_or(Fault::ShapeTooThin { columns: 1, rows: 1 })?;
        (build_smooth(Arc::new(digits)), if lines[0].len() == 2 { 48 } else { 62 })
    } else {
        let mask = build_text_silhouette(&lines.join("\n"), &shapes.typesetter, false, None)?;
        (MazeSpec { mask: Some(Arc::new(mask)), ..MazeSpec::default() }, if is_stacked { 52 } else { 72 })
    };
    let prepared = PreparedGrid::new(&spec, Size { columns: across, rows: across })?;
    Ok(prepared.generate(Seed::new(settings.seed).branch(u64::MAX), &mut ()))
}
