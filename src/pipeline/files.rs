//! The files that an edition has in each format.

use std::io::Write;

use chrono::Datelike;

use crate::calendar::words::Word;
use crate::draw::style::{Solution, Style};
use crate::error::{Error, Fault, Result, refuse};
use crate::export::characters::{Characters, write_characters};
use crate::export::format::Format;
use crate::export::json::{JsonCalendar, write_json};
use crate::export::pdf::document::write_pdf;
use crate::export::pdf::options::PdfOptions;
use crate::export::png::Colors;
use crate::export::signature::{format_signature, write_signed_markup};
use crate::export::svg::Measure;
use crate::export::{json, png, svg};
use crate::grid::any::AnyGrid;
use crate::layout::canvas::{compose_canvas, fit_page_to_canvas};
use crate::layout::document::StyledPuzzle;
use crate::layout::framed_figure::{FigureState, FramedFigure};
use crate::pipeline::edition::Edition;
use crate::pipeline::maze_checks::get_cell_limit;
use crate::pipeline::output_file::{File, format_file_number};
use crate::scene::tree::Scene;

impl Edition {
    /// Writes a format that has just one file for this job.
    pub fn write(&self, format: Format, out: impl Write) -> Result<(), Error> {
        match self.files(format)?.as_slice() {
            [file] => file.write_to(out),
            files => {
                refuse!("layout", "this job has {} files in that format; write each of `Edition::files`", files.len())
            }
        }
    }

    /// The files of one format. Whatever can be refused is refused here, before any is written.
    pub fn files(&self, format: Format) -> Result<Vec<File<'_>>, Error> {
        Ok(self.list_files(format)?)
    }

    /// As [`Self::files`], with the values behind an error.
    pub fn list_files(&self, format: Format) -> Result<Vec<File<'_>>> {
        self.check_cells(get_cell_limit(format, self.settings.solution, self.job.animate))?;
        match format {
            Format::Pdf => {
                let document = self.get_document()?;
                Ok(vec![File::new(String::new(), move |out| {
                    write_pdf(&document.pages, self.get_pdf_options(&document.title), out)
                })])
            }
            Format::Png | Format::Svg if self.settings.layout.is_paged() => {
                let Some(document) = &self.document else { return Ok(Vec::new()) };
                let name = |index| {
                    if document.pages.len() > 1 {
                        format_file_number(index, document.pages.len())
                    } else {
                        String::new()
                    }
                };
                document
                    .pages
                    .iter()
                    .enumerate()
                    .map(|(index, scene)| {
                        let mut scene = scene.clone();
                        let dpi = self.job.canvas.map(|canvas| fit_page_to_canvas(&mut scene, canvas.0));
                        self.build_picture_file(name(index), format, scene, &document.title, Colors::Full, dpi)
                    })
                    .collect()
            }
            Format::Png | Format::Svg => {
                self.list_maze_files(true, |name, index, solved| self.build_maze_picture(name, format, index, solved))
            }
            Format::Gif => self.list_maze_files(false, |name, index, solved| self.build_gif_file(name, index, solved)),
            Format::Html => {
                let pages =
                    self.list_maze_files(false, |name, index, solved| self.build_web_page(name, index, solved))?;
                Ok(pages.into_iter().chain(self.build_entry_page()).collect())
            }
            Format::Text | Format::Terminal => self.list_maze_files(true, |name, index, solved| {
                self.build_text_file(name, &self.selected.puzzles[index], solved, format)
            }),
            Format::Json => Ok(vec![File::new(String::new(), |out| self.write_graphs(out))]),
        }
    }

    pub(crate) fn check_cells(&self, limit: u64) -> Result<()> {
        match self
            .selected
            .puzzles
            .iter()
            .map(|puzzle| puzzle.maze.geometry.estimate_cell_count())
            .find(|&cell_count| cell_count > limit)
        {
            Some(cell_count) => Err(Fault::TooManyCells { cell_count, limit, scope: "this output" }),
            None => Ok(()),
        }
    }

    fn is_sized_in_pixels(&self) -> bool {
        !self.settings.layout.is_paged() && self.job.cell.is_some_and(|cell| !cell.is_physical())
    }

    pub(crate) fn get_maze_title(&self) -> &str {
        self.settings.title.as_deref().unwrap_or(self.settings.words.get(Word::Maze))
    }

    /// A file for each maze, and another for its separate solution if the format has those.
    fn list_maze_files<'a>(
        &'a self,
        solution_files: bool,
        file: impl Fn(String, usize, bool) -> Result<File<'a>>,
    ) -> Result<Vec<File<'a>>> {
        let mut files = Vec::new();
        for index in 0..self.selected.puzzles.len() {
            let name = if self.selected.puzzles.len() > 1 {
                format_file_number(index, self.selected.puzzles.len())
            } else {
                String::new()
            };
            files.push(file(name.clone(), index, self.settings.solution == Solution::Overlay)?);
            if solution_files && self.settings.solution == Solution::Separate {
                files.push(file(name + "-solution", index, true)?);
            }
        }
        Ok(files)
    }

    pub(crate) fn get_pdf_options<'a>(&'a self, title: &'a str) -> PdfOptions<'a> {
        let settings = &self.settings;
        PdfOptions {
            title,
            seed: self.seed(),
            language: settings.locale.language(),
            layer_name: settings.words.get(Word::Solution),
            color_mode: settings.print.color_mode,
            outline_text: self.job.outline_text == Some(true),
            plain: settings.print.rules().plain,
            is_flat: settings.print.rules().is_flat,
            profile: self.profile.as_ref(),
        }
    }

    pub(crate) fn build_maze_picture(
        &self,
        name: String,
        format: Format,
        index: usize,
        is_solved: bool,
    ) -> Result<File<'static>> {
        let (puzzle, is_in_pixels) =
            (&self.selected.puzzles[index], self.job.canvas.is_some() || self.is_sized_in_pixels());
        let framed = match self.job.canvas {
            Some(canvas) => compose_canvas(&self.settings, puzzle, canvas.0)?,
            None => FramedFigure::new_bare(&self.settings, puzzle, format == Format::Png || is_in_pixels, 1.0)?,
        };
        let scene = framed.build_scene(if is_solved { FigureState::Solved } else { FigureState::Puzzle });
        let colors = if framed.is_flat() { Colors::Indexed } else { Colors::Full };
        self.build_picture_file(name, format, scene, self.get_maze_title(), colors, is_in_pixels.then_some(framed.dpi))
    }

    /// A scene as a PNG or an SVG. With `screen_dpi`, it is measured in pixels.
    pub(crate) fn build_picture_file(
        &self,
        name: String,
        format: Format,
        scene: Scene,
        title: &str,
        colors: Colors,
        screen_dpi: Option<f64>,
    ) -> Result<File<'static>> {
        let (dpi, title) = (screen_dpi.unwrap_or(self.settings.dpi), title.to_owned());
        if format == Format::Png {
            png::check(&scene, dpi, colors)?;
            let signature = format_signature(&name);
            return Ok(File::new(name, move |out| png::write(&scene, dpi, colors, &signature, out)));
        }

        let measure = if screen_dpi.is_some() || self.is_sized_in_pixels() {
            Measure::Pixels { dpi }
        } else {
            Measure::Millimetres
        };
        let (signature, keeps_text) = (format_signature(&name), self.job.editable_text == Some(true));
        Ok(File::new(name, move |out| {
            Ok(write_signed_markup(&signature, out, |out| svg::write(&scene, &title, measure, keeps_text, out))?)
        }))
    }

    fn build_text_file<'a>(
        &self,
        name: String,
        puzzle: &'a StyledPuzzle,
        solved: bool,
        format: Format,
    ) -> Result<File<'a>> {
        let maze = &puzzle.maze;
        let characters = match (format, puzzle.maze_style.style) {
            (Format::Terminal, _) => Characters::BoxDrawing,
            (_, Style::Blocks) => Characters::Tiles,
            _ => Characters::Ascii,
        };
        if characters == Characters::Tiles && (maze.is_woven || !matches!(maze.grid(), AnyGrid::Square(_))) {
            refuse!(
                "grid",
                "a tile map needs --grid square, --outline stepped and no --weave; for other mazes use --json, or --text with --style lines"
            );
        }
        Ok(File::new(name, move |out| Ok(write_characters(maze, characters, solved, out)?)))
    }

    fn write_graphs<'a>(&'a self, out: &mut dyn Write) -> Result<()> {
        let page = |index: usize| self.document.as_ref().map_or(index + 1, |document| document.entries[index].page);
        let build_entry = |(index, puzzle): (usize, &'a StyledPuzzle)| json::Entry {
            maze: &puzzle.maze,
            algorithm: puzzle.algorithm,
            level: puzzle.level(),
            page: page(index),
        };
        let entries: Vec<_> = self.selected.puzzles.iter().enumerate().map(build_entry).collect();
        let calendar = self.selected.puzzles[0].month.map(|month| JsonCalendar {
            year: month.first.year(),
            first_month: month.first.month(),
            week_start: self.settings.calendar.week_start,
        });
        Ok(write_json(self.seed(), calendar, &entries, self.settings.calendar.event_index.events(), out)?)
    }
}
