//! The paths in a job.

use std::path::{Path, PathBuf};

use crate::environment::{Environment, SystemEnvironment};
use crate::export::format::Format;
use crate::job::puzzle_list::read_puzzle_list;
use crate::job::schema::Job;
use crate::warning::WarningLog;

impl Job {
    /// The files that the job reads.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.list_inputs(&SystemEnvironment)
    }

    pub(crate) fn list_inputs(&self, environment: &dyn Environment) -> Vec<PathBuf> {
        let mut inputs = Vec::new();
        self.clone().visit_inputs(&|name| environment.is_file(name), &mut |path| inputs.push(path.clone()));
        let rows = self
            .list
            .iter()
            .flat_map(|path| read_puzzle_list(environment, path, &WarningLog::default()).unwrap_or_default());
        inputs.into_iter().chain(rows.flat_map(|row| row.options.list_inputs(environment))).collect()
    }

    /// Leaves out the names of shapes and font families, unless `is_file` finds a file of that name.
    fn visit_inputs(&mut self, is_file: &dyn Fn(&Path) -> bool, visit: &mut dyn FnMut(&mut PathBuf)) {
        let is_path = |path: &&mut PathBuf| path.extension().is_some() || is_file(path);
        let named = self
            .mask
            .iter_mut()
            .chain(&mut self.picture)
            .chain(&mut self.art)
            .chain(&mut self.start_picture)
            .chain(&mut self.finish_picture)
            .chain(&mut self.cover_art)
            .chain(&mut self.photo)
            .chain(&mut self.cover_photo)
            .chain(&mut self.font)
            .filter(is_path);
        named
            .chain(&mut self.events)
            .chain(&mut self.logo)
            .chain(&mut self.logo_dark)
            .chain(&mut self.icc)
            .chain(&mut self.maze)
            .chain(&mut self.list)
            .for_each(&mut *visit);
        self.month.values_mut().for_each(|month| month.visit_inputs(is_file, visit));
    }

    /// The paths that are given for each [`Format`].
    #[doc(hidden)]
    pub fn list_outputs(&self) -> Vec<(PathBuf, Format)> {
        let paths = [&self.pdf, &self.png, &self.svg, &self.gif, &self.html, &self.text, &self.json];
        let formats = [Format::Pdf, Format::Png, Format::Svg, Format::Gif, Format::Html, Format::Text, Format::Json];
        paths.into_iter().zip(formats).filter_map(|(path, format)| Some((path.clone()?, format))).collect()
    }

    pub(crate) fn get_outputs_mut(&mut self) -> [&mut Option<PathBuf>; 9] {
        [
            &mut self.pdf,
            &mut self.png,
            &mut self.svg,
            &mut self.gif,
            &mut self.html,
            &mut self.text,
            &mut self.json,
            &mut self.parts,
            &mut self.book_cover,
        ]
    }

    pub(crate) fn visit_paths(&mut self, is_file: &dyn Fn(&Path) -> bool, visit: &mut dyn FnMut(&mut PathBuf)) {
        self.visit_inputs(is_file, visit);
        self.get_outputs_mut().into_iter().flatten().filter(|path| *path != Path::new("-")).for_each(visit);
    }
}

/// True for the name `none`, which removes a shape, a picture or a photo.
pub fn is_none(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case("none")
}
