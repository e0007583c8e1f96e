//! Maps a target score to a prepared grid, for one kind of maze.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::Result;
use crate::generate::days::{MonthShape, ROUTE_SHARES, WEEK};
use crate::generate::prepared::PreparedGrid;
use crate::generate::random::Seed;
use crate::generate::spec::{MazeSpec, SolutionConstraint};
use crate::grid::kind::Size;
use crate::maze::difficulty::Level;
use crate::parallel::map_in_parallel;
use crate::select::model::{DifficultyModel, get_month_width, interpolate};
use crate::select::plan::{Difficulty, Plan, Request};

const MONTH_SAMPLES: u64 = 6;

enum Scale {
    /// No score is aimed for.
    Unscored,
    Width(DifficultyModel),
    /// A month gets harder by its width and its route's share together. Both fields hold the values
    /// for the first and the last position.
    Month {
        level_scores: [f64; 2],
        scores: [f64; 2],
    },
}

pub struct Sizing<'a> {
    plan: &'a Plan,
    pub request: &'a Request,
    pub difficulty: Option<Difficulty>,
    /// The user named the difficulty.
    pub is_explicit: bool,
    scale: Scale,
    prepared_grids: Mutex<HashMap<Size, Arc<PreparedGrid>>>,
}

impl<'a> Sizing<'a> {
    pub fn measure(plan: &'a Plan, request: &'a Request) -> Result<Self> {
        let difficulty = request.level.map(|level| Difficulty { from: level, to: level }).or(plan.difficulty);
        let is_explicit = plan.is_explicit || request.level.is_some();
        let mut sizing =
            Self { plan, request, difficulty, is_explicit, scale: Scale::Unscored, prepared_grids: Mutex::default() };
        sizing.scale = match (&request.spec.constraint, difficulty) {
            (Some(SolutionConstraint::Month(_)), Some(difficulty)) => {
                sizing.measure_month(plan.get_span(difficulty, 12))?
            }
            // A picture takes all the cells that it can get, unless the user names a level.
            (constraint, Some(_)) if constraint.is_none() || is_explicit => {
                Scale::Width(DifficultyModel::measure(plan, request, is_explicit)?)
            }
            _ => Scale::Unscored,
        };
        Ok(sizing)
    }

    /// Samples fixed months, so that neither the year nor the seed moves the bands.
    fn measure_month(&self, level_scores: [f64; 2]) -> Result<Scale> {
        let get_mean_score = |first_column, progress| -> Result<f64> {
            let constraint = Some(SolutionConstraint::Month(MonthShape {
                room_columns: WEEK,
                first_column,
                days: 31,
                route_share: 0.0,
                bends_runs: true,
            }));
            let prepared =
                self.prepare_month(&MazeSpec { constraint, ..self.request.spec.clone() }, level_scores, progress)?;
            let get_score = |number| prepared.generate(Seed::new(0).branch(number), &mut ()).rating().score;
            let scores: Vec<f64> = map_in_parallel(0..MONTH_SAMPLES, get_score);
            Ok(scores.iter().sum::<f64>() / MONTH_SAMPLES as f64)
        };
        // A month of six weeks scores highest and must reach the first band; one of five must reach the last.
        let first = get_mean_score(5, -0.8)?;
        Ok(Scale::Month { level_scores, scores: [first, (get_mean_score(3, 1.0)? - 0.04).max(first + 0.25)] })
    }

    fn prepare_month(&self, spec: &MazeSpec, level_scores: [f64; 2], progress: f64) -> Result<Arc<PreparedGrid>> {
        let (mut spec, frame) = (spec.clone(), self.plan.frame);
        if let Some(SolutionConstraint::Month(month)) = &mut spec.constraint {
            // Whole thousandths, so that a saved job states the share exactly and briefly.
            month.route_share = (interpolate(ROUTE_SHARES, progress.clamp(-1.7, 1.5)) * 1e3).round() / 1e3;
        }
        let across = get_month_width(frame, &spec, interpolate(level_scores, progress.clamp(0.0, 1.0)))
            * (1.0 + 0.08 * (progress - 1.0).clamp(0.0, 2.5));
        PreparedGrid::new(&spec, self.plan.get_fixed_size(self.request).unwrap_or(frame.size(spec.grid, across)))
    }

    /// The grid on which the mean score of `spec`, which is like this sizing's own, is nearest `score`.
    pub fn prepare_grid(&self, spec: &MazeSpec, score: Option<f64>) -> Result<Arc<PreparedGrid>> {
        if let (&Scale::Month { level_scores, scores: [first, last] }, Some(score)) = (&self.scale, score) {
            return self.prepare_month(spec, level_scores, interpolate([-0.4, 1.0], (score - first) / (last - first)));
        }
        let size = self.get_size(score);
        let lock = || self.prepared_grids.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = lock().get(&size).cloned();
        let prepared = cached.map_or_else(|| PreparedGrid::new(spec, size), Ok)?;
        lock().insert(size, prepared.clone());
        Ok(prepared)
    }

    pub fn get_size(&self, score: Option<f64>) -> Size {
        let (frame, spec) = (self.plan.frame, &self.request.spec);
        let across = self
            .get_model()
            .zip(score)
            .map_or(frame.get_usual_width(spec), |(model, score)| model.get_width_for_score(score));
        self.plan.get_fixed_size(self.request).unwrap_or(frame.size(spec.grid, across))
    }

    pub fn get_model(&self) -> Option<&DifficultyModel> {
        if let Scale::Width(model) = &self.scale { Some(model) } else { None }
    }

    /// A month's scores at the first and the last position.
    pub fn get_month_scores(&self) -> Option<[f64; 2]> {
        if let Scale::Month { scores, .. } = self.scale { Some(scores) } else { None }
    }

    /// The level that a month's page shows, at `progress` through the year.
    pub fn get_named_level(&self, progress: f64) -> Option<Level> {
        let Scale::Month { level_scores, .. } = self.scale else { return None };
        Some(Level::of(interpolate(level_scores, progress)))
    }
}
