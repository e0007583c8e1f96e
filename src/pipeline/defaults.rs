//! Fills in what would otherwise depend on the day, the machine or chance.

use crate::calendar::month::get_default_year;
use crate::environment::Environment;
use crate::error::{Fault, Result, refuse};
use crate::grid::mesh_data::Coloring;
use crate::job::schema::Job;
use crate::job::values::Series;
use crate::layout::kind::Layout;
use crate::pipeline::stored_mazes::StoredRun;
use crate::print::printer::Printer;

pub fn resolve_defaults(environment: &dyn Environment, mut job: Job, stored: Option<&StoredRun>) -> Result<Job> {
    let layout = *job.layout.insert(job.get_layout());
    if let Some(stored) = stored {
        apply_stored_run(&mut job, layout, stored);
    }
    job.validate()?;
    if job.seed.is_none() {
        if !job.reroll.is_empty() {
            refuse!(
                "reroll",
                "--reroll keeps the other mazes of one seed, and there is no seed; add the --seed that the first run reported, which is also in its PDF"
            );
        }
        job.seed = Some(environment.generate_seed().map_err(Fault::NoEntropy)?.into());
    }
    let locale =
        job.locale.get_or_insert_with(|| environment.get_locale().and_then(|tag| tag.parse().ok()).unwrap_or_default());
    let paper = match locale.paper() {
        _ if job.printer.is_some_and(Printer::binds) => "8.5x11in",
        "a4" if layout == Layout::Poster => "a3",
        _ if layout == Layout::Poster => "tabloid",
        paper => paper,
    };
    if layout == Layout::Spread {
        job.landscape.get_or_insert(true);
    }
    if layout.is_paged() && job.paper.is_none() {
        job.paper = paper.parse().ok();
    }
    if job.is_format1() {
        job.apply_format1_defaults();
    }
    if layout.has_months() {
        job.year.get_or_insert_with(|| get_default_year(environment.get_today()));
    }
    if layout.traits().is_bound && (job.author.is_some() || job.isbn.is_some()) {
        job.year.get_or_insert_with(|| chrono::Datelike::year(&environment.get_today()));
    }
    if job.icc.is_some() {
        job.pdf_date.get_or_insert_with(|| environment.get_today());
    }
    Ok(job)
}

/// A JSON file's seed, length and dates are the job's defaults.
fn apply_stored_run(job: &mut Job, layout: Layout, stored: &StoredRun) {
    job.seed = job.seed.or(stored.seed);
    let maze_count = Some(stored.mazes.len() as u32);
    if !layout.has_months() {
        job.count = job.count.or(maze_count);
        return;
    }
    if !layout.traits().is_one_maze {
        job.months = job.months.or(maze_count);
        let is_drawn = stored
            .mazes
            .iter()
            .any(|stored| stored.maze.grid().as_mesh().is_some_and(|mesh| mesh.data.coloring != Coloring::Plain));
        job.series = job.series.or((!is_drawn).then_some(Series::Plain));
    }
    if let Some(calendar) = stored.calendar {
        job.year.get_or_insert(calendar.year);
        job.first_month.get_or_insert(calendar.first_month);
        job.week_start = job.week_start.or(layout.traits().has_rooms.then_some(calendar.week_start));
    }
}
