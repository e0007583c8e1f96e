//! From a job's options to what each of its mazes should be.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::Datelike;

use crate::assets::drawings::{BundledDrawing, DRAWINGS, find_drawing};
use crate::calendar::month::Month;
use crate::color::ink::Ink;
use crate::draw::style::{MazeStyle, Style};
use crate::environment::Environment;
use crate::error::{Result, refuse};
use crate::generate::algorithm::Algorithm;
use crate::generate::days::{MonthShape, WEEK};
use crate::generate::doors::Exit;
use crate::generate::spec::{GenerationOptions, MazeSpec, SolutionConstraint};
use crate::grid::kind::{GridKind, Size};
use crate::job::paths::is_none;
use crate::job::puzzle_list::{PuzzleRow, read_puzzle_list};
use crate::job::record::{Hexadecimal, RecipeRecord};
use crate::job::schema::Job;
use crate::job::values::{MaskOutline, Series};
use crate::layout::registry::{get_frame, get_nominal_paper};
use crate::layout::settings::DocumentSettings;
use crate::layout::theme::Theme;
use crate::limits;
use crate::pipeline::document_settings::{build_maze_style, build_typesetter, list_months};
use crate::pipeline::maze_checks::{check_combination, check_legible, check_mesh_options};
use crate::pipeline::option_hash::{hash_options, hash_with_rerolls};
use crate::pipeline::photos::PhotoLibrary;
use crate::pipeline::series::{
    apply_palette, choose_drawing, find_drawing_caption, find_palette, get_story_caption, list_mixed_forms,
};
use crate::pipeline::shapes::{SHAPE_FACES, ShapeLibrary, ShapeSource};
use crate::scene::image::Image;
use crate::select::plan::{Difficulty, Request};
use crate::warning::WarningLog;

pub struct MazeSettings {
    pub request: Request,
    pub maze_style: MazeStyle,
    pub title: Option<String>,
    pub caption: Option<String>,
    pub month: Option<Month>,
    /// The bundled drawing that the series gave it, and that drawing's caption.
    pub drawing: Option<&'static BundledDrawing>,
    pub default_caption: Option<String>,
    pub panel: Option<Ink>,
    pub photo: Option<Arc<Image>>,
    pub own_settings: Option<Arc<DocumentSettings>>,
    /// A hash of the options that choose this maze, without its re-rolls.
    pub options_hash: Hexadecimal,
    /// Its saved recipe, unless its options have changed since.
    pub record: Option<RecipeRecord>,
}

/// Resolves each maze's options, and reads each shape once.
pub struct MazeResolver<'a> {
    job: &'a Job,
    /// `job` without its month tables and recipes, which is cheap to copy.
    base: Job,
    settings: &'a DocumentSettings,
    months: Vec<Month>,
    rows: Vec<PuzzleRow>,
    /// By the number of their maze.
    records: HashMap<usize, &'a RecipeRecord>,
    pub shapes: ShapeLibrary<'a>,
    photos: &'a PhotoLibrary,
}

impl<'a> MazeResolver<'a> {
    pub fn new(
        job: &'a Job,
        settings: &'a DocumentSettings,
        environment: &'a Arc<dyn Environment>,
        photos: &'a PhotoLibrary,
        warnings: &'a WarningLog,
    ) -> Result<Self> {
        let mut base = Job { month: BTreeMap::new(), recipe: Vec::new(), ..job.clone() };
        if job.mix == Some(true) && !job.has_own_form() && !settings.layout.traits().has_rooms {
            let frame = get_frame(settings, get_nominal_paper(settings.print.trim));
            (base.grid, base.mask) = list_mixed_forms(frame, job.difficulty.map(|difficulty| difficulty.to));
        }
        let rows = job
            .list
            .as_ref()
            .map(|path| read_puzzle_list(&**environment, path, warnings))
            .transpose()?
            .unwrap_or_default();
        let is_literal = job.literal_shapes == Some(true);
        let has_text = job
            .month
            .values()
            .chain([job])
            .chain(rows.iter().map(|row| &row.options))
            .any(|job| job.mask_text.is_some() || job.picture_text.is_some());
        let mut shapes = ShapeLibrary::new(environment, warnings);
        if has_text {
            shapes.typesetter = build_typesetter(environment, job, SHAPE_FACES)?;
        }
        shapes.text_proportion = (settings.layout.is_paged() && !is_literal)
            .then(|| get_frame(settings, get_nominal_paper(settings.print.trim)).proportion);
        shapes.is_literal = is_literal;
        let records = job.recipe.iter().map(|record| (record.number, record)).collect();
        Ok(Self { job, base, settings, months: list_months(job), rows, records, shapes, photos })
    }

    pub fn count_mazes(&self) -> Result<usize> {
        let traits = self.settings.layout.traits();
        if traits.has_months && self.job.count.is_some() {
            refuse!("count", "a calendar has a maze a month; use --months, or --layout book or page with --count");
        }
        if let Some(count) = self.job.count.filter(|&count| !self.rows.is_empty() && count as usize > self.rows.len()) {
            refuse!("count", "--count is {count}, and the --list has {} puzzles; leave out --count", self.rows.len());
        }
        Ok(if traits.is_one_maze {
            1
        } else if !self.rows.is_empty() && self.job.count.is_none() {
            self.rows.len()
        } else if traits.has_months {
            self.months.len()
        } else {
            self.job.count.unwrap_or(traits.default_count) as usize
        })
    }

    /// The settings of the maze that takes turn `index`.
    pub fn resolve_maze(&mut self, index: usize) -> Result<MazeSettings> {
        self.build_settings(index).map_err(|fault| match self.rows.get(index).zip(self.job.list.as_ref()) {
            Some((row, path)) => row.locate_fault(path, fault),
            None => fault,
        })
    }

    fn build_settings(&mut self, index: usize) -> Result<MazeSettings> {
        let month = self.months.get(index).copied();
        let (settings, traits) = (self.settings, self.settings.layout.traits());
        let own = month.filter(|_| !traits.is_one_maze).and_then(|month| self.job.month.get(&month.first.month()));
        let row = self.rows.get(index).map(|row| row.options.clone());
        let own = own.or(row.as_ref());
        let job = own.map_or_else(|| self.base.clone(), |own| self.base.merge_own_options(own));
        let level = own.and_then(|own| own.difficulty).map(|difficulty| difficulty.from);
        let options_hash = hash_options(&job, settings, level, month);
        // A recorded drawing stays, whatever the series would now choose.
        let record = self.find_record(index, options_hash);
        let recorded = record.and_then(|record| find_drawing(record.drawing.as_ref()?));
        let drawing = self.find_series_drawing(&job, index, month).map(|chosen| recorded.unwrap_or(chosen));
        let request = Request { level, ..self.build_request(&job, index, month, drawing)? };

        let job =
            Job { difficulty: level.map(|level| Difficulty { from: level, to: level }).or(job.difficulty), ..job };
        let mut maze_style = build_maze_style(&job)?;
        let shown = drawing.or(get_turn(&job.art, index).and_then(|path| self.shapes.find_bundled_drawing(path)));
        let palette = find_palette(shown, request.spec.artwork.as_deref());
        let is_colored = settings.is_illustrated
            || drawing.is_some()
            || job.canvas.is_some() && palette.is_some() && !traits.is_paged;
        let panel = if is_colored { apply_palette(&mut maze_style, palette, job.accent.is_some()) } else { None };
        // A children's puzzle tells a story, unless the job has its own pictures.
        let story = drawing
            .filter(|_| maze_style.is_for_children && job.start_picture.is_none() && job.finish_picture.is_none());
        let own_ends = [job.start_picture.as_deref(), job.finish_picture.as_deref()];
        let ends = story.map_or(own_ends, |drawing| drawing.ends.map(|emoji| Some(Path::new(emoji))));
        for (end, path) in ends.into_iter().enumerate() {
            maze_style.end_pictures[end] = path
                .filter(|path| !is_none(path))
                .map(|path| self.shapes.load_picture(path, &maze_style, settings.print.rules().is_flat))
                .transpose()?;
        }
        // With one photo more than there are months, the first is the cover's alone.
        let photo_index = index + usize::from(job.photo.len() == self.months.len() + 1 && job.cover_photo.is_none());
        let photo = get_turn(&job.photo, photo_index).filter(|_| traits.has_months && !traits.has_rooms);
        let build_own_settings = |theme: Theme| -> Result<_> {
            let typesetter = Arc::new(build_typesetter(self.shapes.environment, &job, theme.data().faces)?);
            Ok(Arc::new(DocumentSettings { theme, typesetter, ..settings.clone() }))
        };
        Ok(MazeSettings {
            own_settings: own.and_then(|own| own.theme).map(build_own_settings).transpose()?,
            photo: self.photos.load_photo(&**self.shapes.environment, photo)?,
            default_caption: drawing
                .filter(|_| traits.has_months)
                .and_then(|drawing| find_drawing_caption(drawing, &settings.locale))
                .or(story.map(|drawing| get_story_caption(drawing, settings))),
            title: row.and_then(|row| row.title),
            request,
            maze_style,
            caption: job.caption.filter(|caption| {
                !traits.is_bound || job.subtitle.is_some() || Some(caption) != self.job.caption.as_ref()
            }),
            month,
            options_hash,
            record: record.cloned(),
            drawing,
            panel,
        })
    }

    /// The recipe of maze `index`, if it was chosen with the options that `options_hash` is of.
    fn find_record(&self, index: usize, options_hash: Hexadecimal) -> Option<&'a RecipeRecord> {
        let record = self.records.get(&(index + 1)).copied();
        record.filter(|record| record.options == hash_with_rerolls(self.job, index, options_hash))
    }

    fn find_series_drawing(&self, job: &Job, index: usize, month: Option<Month>) -> Option<&'static BundledDrawing> {
        let is_chosen = job.get_series() == Series::Illustrated && job.art.is_empty() && !job.has_shape();
        (is_chosen && !self.settings.layout.traits().has_rooms).then(|| choose_drawing(self.settings, index, month))
    }

    /// The distinct requests of a whole year, or of one cycle of turns, without any month's own options.
    pub fn list_references(&mut self) -> Result<Vec<Request>> {
        let job = self.base.clone();
        let months = list_months(&Job { months: Some(12), ..job.clone() });
        let cycle_length = [job.grid.len(), job.mask.len(), job.picture.len(), job.art.len()]
            .into_iter()
            .map(|length| length.max(1))
            .product::<usize>()
            * if job.get_series() == Series::Illustrated { DRAWINGS.len() } else { 1 };
        let mut references: Vec<Request> = Vec::new();
        for index in 0..if months.is_empty() { cycle_length.min(60) } else { months.len() } {
            let month = months.get(index).copied();
            let request = self.build_request(&job, index, month, self.find_series_drawing(&job, index, month))?;
            if !references.iter().any(|known| known.is_like(&request)) {
                references.push(request);
            }
        }
        Ok(references)
    }

    fn build_request(
        &mut self,
        job: &Job,
        index: usize,
        month: Option<Month>,
        drawing: Option<&BundledDrawing>,
    ) -> Result<Request> {
        let (settings, traits) = (self.settings, self.settings.layout.traits());
        let number = month.map_or(index + 1, |month| month.first.month() as usize);
        let get_source = |files: &[PathBuf], text: &Option<String>| match text {
            Some(text) => Some(ShapeSource::Text(text.replace("{month}", &number.to_string()))),
            None => get_turn(files, index).filter(|path| !is_none(path)).cloned().map(ShapeSource::Name),
        };
        let (mask_source, is_inverted) = (get_source(&job.mask, &job.mask_text), job.invert_mask == Some(true));
        let mask = mask_source.as_ref().map(|source| self.shapes.load_silhouette(source, is_inverted)).transpose()?;
        let picture = get_source(&job.picture, &job.picture_text)
            .map(|source| self.shapes.load_silhouette(&source, is_inverted && mask.is_none()))
            .transpose()?;
        let art = get_turn(&job.art, index).filter(|path| !is_none(path) && mask.is_none());
        let artwork = match drawing {
            Some(drawing) => Some(self.shapes.load_drawing(drawing)?),
            None => art.map(|path| self.shapes.load_artwork(path)).transpose()?,
        };
        let days = month.filter(|_| traits.has_rooms).map(|month| match traits.is_one_maze {
            true => MonthShape {
                room_columns: if settings.is_landscape() { 4 } else { 3 },
                first_column: 0,
                days: 12,
                route_share: 0.2,
                bends_runs: true,
            },
            false => MonthShape {
                room_columns: WEEK,
                first_column: month.first_column(settings.calendar.week_start),
                days: month.days(),
                route_share: 0.0,
                bends_runs: !self.job.is_format1(),
            },
        });
        let constraint = days.map(SolutionConstraint::Month).or(picture.map(SolutionConstraint::Picture));
        let is_puzzle = traits.is_paged && constraint.is_none();
        let generation = GenerationOptions {
            algorithm: job.algorithm.unwrap_or(if is_puzzle && job.straightness.is_none() {
                Algorithm::Decoy
            } else {
                Algorithm::Backtracker
            }),
            straightness: job.straightness.unwrap_or(0.5),
            braid: job.braid.unwrap_or(0.0),
            weave: job.weave.unwrap_or(0.0),
            exit: job.exit.unwrap_or(if is_puzzle { Exit::Varied } else { Exit::Corner }),
            doors: [job.start, job.finish],
        };
        let grid = get_turn(&job.grid, index).copied().unwrap_or(if artwork.is_some() {
            GridKind::Contour
        } else {
            GridKind::Square
        });
        if days.is_some()
            && (grid != GridKind::Square
                || mask.is_some()
                || art.is_some()
                || job.has_shape()
                || generation.doors != [None; 2])
        {
            refuse!(
                "layout",
                "the days and poster layouts are a square grid from corner to corner; for other grids, shapes, pictures and doors use --layout calendar"
            );
        }
        let takes_typed_size =
            grid == GridKind::Square && job.difficulty.is_none() && !traits.has_months && !traits.is_bound;
        let size = job.size.or(mask.as_ref().filter(|mask| mask.typed && takes_typed_size).map(|mask| mask.size()));
        let size = size.or_else(|| traits.is_one_maze.then(|| get_poster_size(settings, job.difficulty)));
        let mut spec = MazeSpec { grid, mask, artwork, constraint, generation };
        // A smooth outline is only the default, so whatever needs whole cells gets them.
        let suits_mesh = || {
            check_mesh_options(&spec).is_ok()
                && size.is_none_or(|size| grid.cells_in(size) <= limits::MESH_CELLS)
                && job.count.is_none_or(|count| count as usize <= limits::MESHES)
                && job.style != Some(Style::Blocks)
        };
        let is_smooth = job.outline.map_or_else(
            || traits.is_paged && spec.mask.as_ref().is_some_and(|mask| !mask.typed) && suits_mesh(),
            |outline| outline == MaskOutline::Smooth,
        );
        if let Some(source) = mask_source.filter(|_| is_smooth || grid.is_irregular()) {
            spec.artwork = Some(self.shapes.load_outline(&source, is_inverted)?);
        }
        check_combination(&spec)?;
        if traits.is_paged {
            check_legible(settings, &spec, size)?;
        }
        Ok(Request { spec, size, level: None })
    }
}

/// The value for maze `index` of an option whose values take turns.
pub fn get_turn<T>(values: &[T], index: usize) -> Option<&T> {
    values.get(index % values.len().max(1))
}

/// A poster's level sets how fine its maze is.
fn get_poster_size(settings: &DocumentSettings, difficulty: Option<Difficulty>) -> Size {
    let frame = get_frame(settings, get_nominal_paper(settings.print.trim));
    let scale =
        difficulty.filter(|_| !frame.fixed).map_or(1.0, |difficulty| 0.7 + 0.15 * f64::from(difficulty.to as u8));
    frame.size(GridKind::Square, (frame.usual * scale).max(30.0).max(30.0 / frame.proportion))
}
