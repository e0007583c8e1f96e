//! A job carried out: its mazes carved and laid out, ready to be written in any format.

use std::path::Path;
use std::sync::Arc;

use crate::draw::style::Solution;
use crate::environment::{Environment, SystemEnvironment};
use crate::error::{Error, Fault, Result, refuse};
use crate::export::pdf::intent::Profile;
use crate::geometry::primitives::Transform;
use crate::geometry::units::INCH;
use crate::job::applicability::list_unused_options;
use crate::job::schema::{Job, JobFormat};
use crate::job::values::Series;
use crate::layout::document::Document;
use crate::layout::registry::compose_document;
use crate::layout::settings::DocumentSettings;
use crate::limits;
use crate::maze::model::Maze;
use crate::parallel::run_both;
use crate::pipeline::cover_maze::generate_cover_maze;
use crate::pipeline::defaults::resolve_defaults;
use crate::pipeline::document_settings::{build_document_settings, load_profile};
use crate::pipeline::events::read_events;
use crate::pipeline::photos::PhotoLibrary;
use crate::pipeline::selection::{SelectedPuzzles, select_puzzles};
use crate::pipeline::series::get_seasonal_drawing;
use crate::pipeline::shapes::ShapeLibrary;
use crate::pipeline::stored_mazes::read_stored_run;
use crate::print::preflight::PreflightOptions;
use crate::scene::drawing::Drawing;
use crate::scene::tree::{Layer, Scene};
use crate::warning::{Warning, WarningLog};

/// The mazes and pages of one [`Job`].
pub struct Edition {
    /// With everything that depends on the day or the machine filled in.
    pub(crate) job: Job,
    pub(crate) environment: Arc<dyn Environment>,
    pub(crate) settings: DocumentSettings,
    pub(crate) profile: Option<Profile>,
    pub(crate) selected: SelectedPuzzles,
    cover_maze: Option<Maze>,
    /// None for bare mazes, which each format lays out for itself.
    pub(crate) document: Option<Arc<Document>>,
    pub(crate) warnings: WarningLog,
}

impl Edition {
    /// Reads the job's input files, carves its mazes, lays out its pages, and checks them
    /// against the printer's rules.
    pub fn new(job: Job) -> Result<Self, Error> {
        Ok(Self::with_environment(job, Arc::new(SystemEnvironment))?)
    }

    /// As [`Self::new`], with files, fonts, the date, the locale and entropy taken from `environment`.
    pub fn with_environment(job: Job, environment: Arc<dyn Environment>) -> Result<Self> {
        // A level that the user names outranks drawings that are only the default.
        let has_own_levels = job.month.values().any(|month| month.difficulty.is_some());
        let plain_job = (job.series.is_none() && job.is_illustrated() && job.art.is_empty() && !has_own_levels)
            .then(|| Job { series: Some(Series::Plain), ..job.clone() });
        match (Self::build(job, environment.clone()), plain_job) {
            (Err(Fault::LevelUnreachable { .. }), Some(job)) => {
                Self::build(job, environment).inspect(|edition| edition.warnings.add(Warning::SeriesDropped))
            }
            (outcome, _) => outcome,
        }
    }

    fn build(job: Job, environment: Arc<dyn Environment>) -> Result<Self> {
        let warnings = WarningLog::default();
        if job.format == JobFormat::InferredFormat1 {
            warnings.add(Warning::InferredFormat1);
        }
        let stated_locale = job.locale.clone();
        let stored = job.maze.as_ref().map(|path| read_stored_run(&*environment, path)).transpose()?;
        list_unused_options(&job).into_iter().for_each(|warning| warnings.add(warning));
        let mut job = resolve_defaults(&*environment, job, stored.as_ref())?;
        let mut event_index = read_events(&*environment, &mut job, stated_locale.as_ref(), &warnings)?;
        let profile = load_profile(&*environment, &job)?;
        if let Some((stored, path)) =
            stored.as_ref().zip(job.maze.as_ref()).filter(|_| job.events.is_empty() && job.holidays.is_empty())
        {
            event_index.add_events(&stored.events).map_err(|problem| Fault::in_file(path, problem))?;
        }
        let photos = PhotoLibrary::default();
        let mut settings =
            build_document_settings(&environment, &job, event_index, profile.as_ref(), &photos, &warnings)?;
        if settings.layout.traits().is_one_maze && settings.is_illustrated {
            let mut shapes = ShapeLibrary::new(&environment, &warnings);
            for drawing in (0..12).map(|month_index| get_seasonal_drawing(month_index, &settings.locale)) {
                settings
                    .calendar
                    .pictures
                    .push((drawing, shapes.load_picture(Path::new(drawing.name), &settings.maze_style, true)?));
            }
        }
        let select =
            || select_puzzles(&job, &settings, &environment, stored.map(|stored| stored.mazes), &photos, &warnings);
        let (selected, cover_maze) = if settings.layout.has_cover() {
            run_both(select, || generate_cover_maze(&job, &settings, &environment, &warnings).map(Some))
        } else {
            (select(), Ok(None))
        };
        let mut edition = Self {
            selected: selected?,
            cover_maze: cover_maze?,
            job,
            environment,
            settings,
            profile,
            document: None,
            warnings,
        };
        if edition.settings.layout.is_paged() {
            edition.document = Some(edition.get_document()?);
        }
        Ok(edition)
    }

    /// The seed that gives these mazes again.
    pub fn seed(&self) -> u64 {
        self.job.seed.unwrap_or_default()
    }

    /// How many mazes there are.
    pub fn maze_count(&self) -> usize {
        self.selected.puzzles.len()
    }

    /// How many pages there are, unless the mazes are bare.
    pub fn page_count(&self) -> Option<usize> {
        self.document.as_ref().map(|document| document.pages.len())
    }

    /// What the user should be told about the work so far.
    pub fn notices(&self) -> Vec<String> {
        self.warnings().iter().map(Warning::to_string).collect()
    }

    /// As [`Self::notices`], with the values behind each message.
    pub fn warnings(&self) -> Vec<Warning> {
        self.warnings.to_vec()
    }

    /// A job file, to be kept in `directory`, that makes these same files on any machine and any day.
    pub fn job_file(&self, directory: &Path) -> Result<String, Error> {
        self.update_job_file(directory, "")
    }

    /// As [`Self::job_file`], with the comments and key order of `previous`, the text of an earlier file.
    pub fn update_job_file(&self, directory: &Path, previous: &str) -> Result<String, Error> {
        let job = Job { recipe: self.selected.build_records(), ..self.job.clone() };
        Ok(job.to_toml(&*self.environment, directory, previous)?)
    }

    pub(crate) fn get_document(&self) -> Result<Arc<Document>> {
        if let Some(document) = &self.document {
            return Ok(document.clone());
        }
        let settings = &self.settings;
        let document = compose_document(settings, &self.selected.puzzles, self.cover_maze.as_ref())?;
        warn_of_coarse_photos(&document.pages, &self.warnings);
        if document.pages.len() > limits::PAGES {
            refuse!(
                "count",
                "that is {} pages, and the limit is {}; lower --count",
                document.pages.len(),
                limits::PAGES
            );
        }
        let requests = PreflightOptions {
            layer: settings.solution == Solution::Layer,
            profile: self.profile.is_some(),
            sheets: settings.layout.is_paged(),
        };
        settings.print.preflight(&document.pages, requests)?;
        if document.padding > 1 {
            self.warnings.add(Warning::PagesAdded {
                added_count: document.padding,
                printer: settings.print.printer.to_string(),
                page_count: document.pages.len(),
            });
        }
        Ok(Arc::new(document))
    }
}

/// Printers have a minimum of their own, which preflight checks.
fn warn_of_coarse_photos(pages: &[Scene], warnings: &WarningLog) {
    let mut lowest_dpi = f64::MAX;
    for item in pages.iter().flat_map(Scene::all_items).filter(|item| item.layer == Layer::Photo) {
        item.drawing.visit_nodes(Transform::IDENTITY, &mut |node, _| {
            if let Drawing::Image { image, area } = node {
                lowest_dpi = lowest_dpi.min(image.get_frame().width() * INCH / area.width());
            }
        });
    }
    if lowest_dpi < 150.0 {
        warnings.add(Warning::CoarsePhoto { dpi: lowest_dpi });
    }
}
