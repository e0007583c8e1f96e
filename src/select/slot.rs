//! The candidates for one position on one grid, and the search for the one nearest a score.

use std::sync::Arc;

use crate::generate::prepared::{MazeRecipe, PreparedGrid};
use crate::generate::random::Seed;
use crate::maze::difficulty::Level;
use crate::select::plan::{Difficulty, Selection};

/// Cells that may be generated in the search for one maze.
const SEARCH_CELLS: u64 = 8_000_000;
/// The distance of a score whose level was not requested.
pub const OFF_LEVEL: f64 = 100.0;
/// Candidates are numbered from 0, and each re-roll takes its own from a multiple of this.
pub const REROLL_CANDIDATES: u64 = 1 << 24;
pub const CANDIDATE_COUNT: usize = 24;
const SCORE_TOLERANCE: f64 = 0.15;

#[derive(Clone)]
pub struct Slot {
    pub prepared: Arc<PreparedGrid>,
    pub seed: Seed,
    pub request_index: usize,
    /// The score to come nearest to.
    pub target: Option<f64>,
    /// The levels that the user requested, where mazes can reach them.
    pub levels: Option<Difficulty>,
    pub named_level: Option<Level>,
}

impl Slot {
    pub fn generate_candidate(&self, number: u64) -> Selection {
        let recipe = MazeRecipe { prepared: self.prepared.clone(), seed: self.seed.branch(number) };
        Selection::generate(recipe, self.named_level, self.request_index)
    }

    /// How many candidates the cell budget allows, up to `requested_count`.
    pub fn limit_count(&self, requested_count: usize) -> usize {
        requested_count.min((SEARCH_CELLS / self.prepared.geometry.estimate_cell_count()).max(2) as usize)
    }

    /// How far a score is from the target.
    pub fn get_distance(&self, score: f64) -> f64 {
        let is_off_level = self.levels.is_some_and(|levels| !(levels.from..=levels.to).contains(&Level::of(score)));
        self.target.map_or(0.0, |target| (score - target).abs()) + if is_off_level { OFF_LEVEL } else { 0.0 }
    }

    /// The nearest to the target of the first few acceptable candidates from number `first` on.
    pub fn choose_nearest(
        &self,
        first: u64,
        max_attempts: usize,
        is_acceptable: impl Fn(&Selection) -> bool,
    ) -> Option<Selection> {
        let get_error = |candidate: &Selection| self.target.map_or(0.0, |_| self.get_distance(candidate.get_score()));
        let mut best: Option<Selection> = None;
        let candidates = (first..).take(self.limit_count(max_attempts)).map(|number| self.generate_candidate(number));
        for candidate in candidates.filter(is_acceptable).take(CANDIDATE_COUNT) {
            if get_error(&candidate) < SCORE_TOLERANCE {
                return Some(candidate);
            }
            best = Some(best.filter(|best| get_error(best) <= get_error(&candidate)).unwrap_or(candidate));
        }
        best
    }
}
