//! The file of a book's wraparound cover.

use std::sync::Arc;

use crate::color::ink::{ColorMode, Ink};
use crate::error::{Result, refuse};
use crate::export::format::Format;
use crate::export::pdf::document::write_pdf;
use crate::export::pdf::options::PdfOptions;
use crate::export::png::Colors;
use crate::geometry::units::INCH;
use crate::job::schema::Job;
use crate::layout::book_cover::{CoverDesign, compose_book_cover};
use crate::layout::book_matter::get_book_title;
use crate::layout::theme::Theme;
use crate::pipeline::cover_maze::{generate_cover_maze, get_book_art};
use crate::pipeline::document_settings::build_typesetter;
use crate::pipeline::edition::Edition;
use crate::pipeline::output_file::File;
use crate::pipeline::series::find_palette;
use crate::pipeline::shapes::ShapeLibrary;
use crate::print::preflight::PreflightOptions;
use crate::print::printer::Printer;
use crate::print::wraparound::Wraparound;

impl Edition {
    fn get_wraparound(&self) -> Option<Wraparound> {
        Some(Wraparound::new(
            &self.settings.print,
            self.page_count().filter(|_| self.settings.layout.traits().is_bound)?,
        ))
    }

    /// The width of a book's spine, in inches.
    pub fn get_spine_inches(&self) -> Option<f64> {
        self.get_wraparound().map(|geometry| geometry.spine.width() / INCH)
    }

    /// The wraparound cover for this book's page count, printer and stock, as a PDF, a PNG or an SVG.
    pub fn build_book_cover(&self, format: Format) -> Result<File<'_>> {
        let Some(geometry) =
            self.get_wraparound().filter(|_| matches!(format, Format::Pdf | Format::Png | Format::Svg))
        else {
            refuse!("book-cover", "--book-cover is a PDF, PNG or SVG for --layout book");
        };
        let (mut settings, art) = (self.settings.clone(), get_book_art(&self.job));
        let faces = self.job.theme.filter(|&theme| theme != Theme::Mono).unwrap_or_default().data().faces;
        settings.typesetter = Arc::new(build_typesetter(&self.environment, &self.job, faces)?);
        if settings.print.color_mode == ColorMode::Grey {
            settings.print.color_mode =
                if settings.print.printer == Printer::Shop { ColorMode::Cmyk } else { ColorMode::Rgb };
        }
        let mut shapes = ShapeLibrary::new(&self.environment, &self.warnings);
        let artwork = shapes.load_artwork(&art)?;
        let palette = find_palette(shapes.find_bundled_drawing(&art), Some(&artwork));
        let [ground, panel] = palette.unwrap_or([[0x1f, 0x3d, 0x7a], [0xfd, 0xee, 0xc8]].map(Ink::screen));
        let cover_job = Job { cover_art: Some(art), ..self.job.clone() };
        let design = CoverDesign {
            maze: Arc::new(generate_cover_maze(&cover_job, &settings, &self.environment, &self.warnings)?),
            palette: [self.job.accent.clone().unwrap_or(ground), panel],
            has_guides: self.job.cover_guides == Some(true),
        };
        let scenes = [compose_book_cover(&settings, &self.selected.puzzles, &geometry, &design)?];
        let (color_mode, title) = (settings.print.color_mode, get_book_title(&self.settings));
        let profile = self.profile.as_ref().filter(|profile| profile.color_mode != ColorMode::Grey);
        settings
            .print
            .preflight(&scenes, PreflightOptions { layer: false, profile: profile.is_some(), sheets: false })?;
        if format != Format::Pdf {
            let [scene] = scenes;
            return self.build_picture_file(String::new(), format, scene, title, Colors::Full, None);
        }
        Ok(File::new(String::new(), move |out| {
            write_pdf(&scenes, PdfOptions { color_mode, profile, ..self.get_pdf_options(title) }, out)
        }))
    }
}
