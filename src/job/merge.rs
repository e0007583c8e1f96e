//! Combines options from a job file, a command line and a month's table.

use std::path::PathBuf;

use clap::{ArgMatches, FromArgMatches};

use crate::environment::{Environment, SystemEnvironment};
use crate::job::schema::Job;
use crate::job::values::Series;
use crate::maze::difficulty::Level;

impl Job {
    /// An option parser's error, in one line.
    #[doc(hidden)]
    pub fn explain(error: &clap::Error) -> String {
        let message = error.to_string();
        let lines = message
            .lines()
            .map(str::trim)
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        lines
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
            .trim_start_matches("error: ")
            .replace(" tip:", "; ")
            .replace(";  ", "; ")
    }

    /// Applies options from a command line, which win over this job's. Re-rolls and events add up,
    /// and any output replaces all of the job's.
    #[doc(hidden)]
    pub fn override_with(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let mut given = Self::from_arg_matches(matches)?;
        self.give_way_to(&given);
        if given.get_outputs_mut().iter().any(|output| output.is_some()) {
            // The layout that the job's outputs implied stays.
            self.layout = self.layout.or(Some(self.get_layout()).filter(|layout| layout.is_paged()));
            self.get_outputs_mut().into_iter().for_each(|output| *output = None);
        }
        let (rerolls, mut events) = (std::mem::take(&mut self.reroll), std::mem::take(&mut self.events));
        self.update_from_arg_matches(matches)?;
        self.reroll.splice(..0, rerolls);
        let resolve = |path: &PathBuf| SystemEnvironment.resolve_path(path).unwrap_or_else(|_| path.clone());
        events.retain(|path| !self.events.iter().any(|other| resolve(other) == resolve(path)));
        self.events.splice(..0, events);
        Ok(())
    }

    /// A shape given one way replaces a shape given the other.
    fn give_way_to(&mut self, other: &Self) {
        if !other.mask.is_empty() || other.mask_text.is_some() || !other.art.is_empty() {
            (self.mask, self.mask_text, self.art) = (other.mask.clone(), other.mask_text.clone(), other.art.clone());
        }
        if !other.picture.is_empty() || other.picture_text.is_some() {
            (self.picture, self.picture_text) = (other.picture.clone(), other.picture_text.clone());
        }
    }

    /// This job with the options of one month or one row of a list in place.
    pub(crate) fn merge_own_options(&self, own: &Self) -> Self {
        let mut job = Self {
            title: own.title.clone().or_else(|| self.title.clone()),
            caption: own.caption.clone().or_else(|| self.caption.clone()),
            accent: own.accent.clone().or_else(|| self.accent.clone()),
            grid: if own.grid.is_empty() { &self.grid } else { &own.grid }.clone(),
            algorithm: own.algorithm.or(self.algorithm),
            style: own.style.or(self.style),
            size: own.size.or(self.size),
            outline: own.outline.or(self.outline),
            theme: own.theme.or(self.theme),
            background: own.background.clone().or_else(|| self.background.clone()),
            wall_color: own.wall_color.clone().or_else(|| self.wall_color.clone()),
            photo: if own.photo.is_empty() { &self.photo } else { &own.photo }.clone(),
            // Most drawings have too few cells for an expert.
            series: if own.needs_plain_series()
                || self.series.is_none()
                    && own.art.is_empty()
                    && own.difficulty.is_some_and(|levels| levels.from == Level::Expert)
            {
                Some(Series::Plain)
            } else {
                Some(self.get_series())
            },
            start_picture: own.start_picture.clone().or_else(|| self.start_picture.clone()),
            finish_picture: own.finish_picture.clone().or_else(|| self.finish_picture.clone()),
            ..self.clone()
        };
        job.give_way_to(own);
        job
    }
}
