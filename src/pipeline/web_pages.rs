//! A web page for each maze, and for a calendar or a book the entry page that links to them.

use crate::export::png;
use crate::parallel::try_map_in_parallel;
use chrono::Datelike;

use crate::calendar::month::{Month, list_weekdays};
use crate::color::ink::Ink;
use crate::draw::style::{MazeStyle, Solution};
use crate::error::Result;
use crate::export::html::dates::{DateTable, WebDay};
use crate::export::html::entry::{WebCard, write_entry_page};
use crate::export::html::markup::{WebLink, WebStyle};
use crate::export::html::page::{WebPage, write_web_page};
use crate::export::png::Colors;
use crate::export::signature::{format_signature, write_signed_markup};
use crate::geometry::units::INCH;
use crate::layout::dates::is_day_off;
use crate::layout::document::{Document, PlacedPuzzle, StyledPuzzle};
use crate::layout::framed_figure::{FigureState, FramedFigure};
use crate::layout::page::get_level_name;
use crate::layout::settings::DocumentSettings;
use crate::pipeline::edition::Edition;
use crate::pipeline::output_file::{File, format_file_number};
use crate::scene::tree::Scene;

/// The longer side of a thumbnail, in pixels.
const THUMBNAIL_SIDE: f64 = 360.0;

impl Edition {
    /// The laid-out pages, if there are several mazes to link.
    fn get_linked_document(&self) -> Option<&Document> {
        self.document.as_deref().filter(|document| document.entries.len() > 1)
    }

    /// The link to the file whose [`File::name`] is `name`, when the files are named after the job's `html`.
    fn build_link(&self, name: &str, label: &str) -> WebLink {
        let path = self.job.html.as_deref().unwrap_or(std::path::Path::new("index.html"));
        let extension = path.extension().map_or_else(String::new, |extension| format!(".{}", extension.display()));
        WebLink {
            file_name: format!("{}{name}{extension}", path.file_stem().unwrap_or_default().display()),
            label: label.into(),
        }
    }

    fn build_puzzle_link(&self, index: usize) -> Option<WebLink> {
        let entries = &self.get_linked_document()?.entries;
        Some(self.build_link(&format_file_number(index, entries.len()), &entries.get(index)?.label))
    }

    fn build_date_table(&self, month: Month) -> DateTable {
        let DocumentSettings { locale, calendar, .. } = &self.settings;
        let weekdays = list_weekdays(calendar.week_start);
        let build_day = |date| WebDay {
            is_day_off: is_day_off(&self.settings, date),
            events: calendar.event_index.on(date).iter().map(|event| event.title.to_string()).collect(),
        };
        DateTable {
            title: format!("{} {}", locale.month_name(month.first.month()), month.first.year()),
            weekdays: weekdays.map(|day| locale.short_weekday(day).into()).collect(),
            first_column: month.first_column(calendar.week_start) as usize,
            days: month.dates().map(build_day).collect(),
        }
    }

    fn build_site_style<'a>(&'a self, title: &'a str, style: &MazeStyle, panel: Option<&Ink>) -> WebStyle<'a> {
        let locale = &self.settings.locale;
        WebStyle {
            title,
            language: locale.language(),
            is_right_to_left: locale.is_right_to_left(),
            colors: [panel.unwrap_or(style.paper()).rgb, style.get_text_ink().rgb, style.accent.rgb],
        }
    }

    pub(crate) fn build_web_page(&self, name: String, index: usize, is_revealed: bool) -> Result<File<'_>> {
        let (settings, puzzle) = (&self.settings, &self.selected.puzzles[index]);
        let mut framed = FramedFigure::new_bare(settings, puzzle, false, 1.0)?;
        framed.backdrop.background.take_if(|_| puzzle.panel.is_some());
        let (has_solution, signature) = (settings.solution != Solution::None, format_signature(&name));
        Ok(File::new(name, move |out| {
            let document = self.get_linked_document();
            let month = puzzle.month.filter(|_| !settings.layout.traits().is_one_maze);
            let page = WebPage {
                style: self.build_site_style(
                    document.map_or(self.get_maze_title(), |document| &document.entries[index].label),
                    &puzzle.maze_style,
                    puzzle.panel.as_ref(),
                ),
                figure: &framed.figure,
                scene: &framed.build_scene(if has_solution { FigureState::Solved } else { FigureState::Puzzle }),
                words: &settings.words,
                is_revealed: has_solution.then_some(is_revealed),
                caption: puzzle.caption.as_deref().filter(|_| settings.layout.is_paged()),
                dates: month.map(|month| self.build_date_table(month)),
                links: [
                    index.checked_sub(1).and_then(|previous| self.build_puzzle_link(previous)),
                    document.map(|document| self.build_link("", &document.title)),
                    self.build_puzzle_link(index + 1),
                ],
            };
            Ok(write_signed_markup(&signature, out, |out| write_web_page(&page, out))?)
        }))
    }

    pub(crate) fn build_entry_page(&self) -> Option<File<'_>> {
        let document = self.get_linked_document()?;
        let build_card = |(index, (entry, puzzle)): (usize, (&PlacedPuzzle, &StyledPuzzle))| -> Result<_> {
            let mut scene = Scene::cropped(entry.figure.walls());
            scene.crop_to(scene.trim.grown(scene.trim.width() * 0.06));
            let background = puzzle.panel.as_ref().unwrap_or(puzzle.maze_style.paper());
            scene.background = Some(background.clone());
            let mut thumbnail = Vec::new();
            png::write(
                &scene,
                THUMBNAIL_SIDE * INCH / scene.trim.width().max(scene.trim.height()),
                Colors::Full,
                "",
                &mut thumbnail,
            )?;
            let link = self.build_link(&format_file_number(index, document.entries.len()), &entry.label);
            Ok(WebCard {
                link,
                note: get_level_name(&self.settings, puzzle.level()).into(),
                thumbnail,
                background: background.rgb,
            })
        };
        Some(File::new(String::new(), move |out| {
            let cards =
                try_map_in_parallel(document.entries.iter().zip(&self.selected.puzzles).enumerate(), build_card)?;
            let style = self.build_site_style(&document.title, &self.settings.maze_style, None);
            Ok(write_signed_markup(&format_signature(""), out, |out| write_entry_page(&style, &cards, out))?)
        }))
    }
}
