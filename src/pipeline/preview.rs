//! What an editor shows of an edition: its pages one at a time, its puzzles and its events.

use chrono::NaiveDate;

use crate::draw::style::Solution;
use crate::error::{Result, refuse};
use crate::export::format::Format;
use crate::export::png::Colors;
use crate::layout::document::StyledPuzzle;
use crate::limits;
use crate::pipeline::edition::Edition;
use crate::pipeline::output_file::File;

/// Where a puzzle is, and what it is called.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct PuzzleInfo {
    /// From 1.
    pub page: usize,
    /// Its month or its title. Empty for a bare maze.
    pub label: String,
    /// From 1 to 12, if it can have options of its own as a month.
    pub month: Option<u32>,
}

impl Edition {
    /// The puzzles, in order.
    pub fn list_puzzles(&self) -> Vec<PuzzleInfo> {
        let describe = |(index, puzzle): (usize, &StyledPuzzle)| {
            let entry = self.document.as_ref().map(|document| &document.entries[index]);
            PuzzleInfo {
                page: entry.map_or(index + 1, |entry| entry.page),
                label: entry.map_or_else(String::new, |entry| entry.label.clone()),
                month: puzzle
                    .month
                    .filter(|_| !self.settings.layout.traits().is_one_maze)
                    .map(|month| chrono::Datelike::month(&month.first)),
            }
        };
        self.selected.puzzles.iter().enumerate().map(describe).collect()
    }

    /// The files that the job reads.
    pub fn list_inputs(&self) -> Vec<std::path::PathBuf> {
        self.job.list_inputs(&*self.environment)
    }

    /// The date and the title of each day of each event and holiday.
    pub fn list_events(&self) -> impl Iterator<Item = (NaiveDate, &str)> {
        self.settings.calendar.event_index.events().iter().map(|event| (event.date, &*event.title))
    }

    /// The SVG of one page, or of one bare maze, counted from 0. `shows_solutions` changes no other output.
    pub fn build_preview(&self, index: usize, shows_solutions: bool) -> Result<File<'_>> {
        self.check_cells(limits::CELLS)?;
        match &self.document {
            Some(document) if index < document.pages.len() => {
                let mut scene = document.pages[index].clone();
                let entries = document.entries.iter().filter(|entry| shows_solutions && entry.page == index + 1);
                scene.extend(entries.flat_map(|entry| entry.figure.solution()));
                self.build_picture_file(String::new(), Format::Svg, scene, &document.title, Colors::Full, None)
            }
            None if index < self.maze_count() => self.build_maze_picture(
                String::new(),
                Format::Svg,
                index,
                shows_solutions || self.settings.solution == Solution::Overlay,
            ),
            _ => refuse!("count", "there is no page at index {index}"),
        }
    }
}
