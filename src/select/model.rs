//! Finds the size that gives a score, by carving and rating a few samples.

use crate::error::{Fault, Result};
use crate::generate::algorithm::Algorithm;
use crate::generate::prepared::PreparedGrid;
use crate::generate::random::Seed;
use crate::generate::spec::MazeSpec;
use crate::grid::kind::GridKind;
use crate::limits;
use crate::maze::difficulty::Level;
use crate::parallel::map_in_parallel;
use crate::select::frame::Frame;
use crate::select::plan::{Difficulty, Order, Plan, Request};
use crate::warning::{Warning, WarningLog};

const SAMPLES: usize = 10;
/// The mean score of a decoy maze on the contour grid, less the base-2 logarithm of its area.
const CONTOUR_SCORE_OFFSET: f64 = -0.98;
/// The square pitches of a drawing for children. Its true outline keeps it recognisable.
const KIDS_ART_AREA: f64 = 90.0;
/// A ramp spans at least this much score, so that twelve steps can be told apart.
const LEAST_CLIMB: f64 = 0.9;

/// How one kind of maze scores across the sizes that it may have.
pub struct DifficultyModel {
    /// Pitches across and the mean score there, for a small sample size and a larger one.
    samples: [(f64, f64); 2],
    /// The standard deviation of the score at one size.
    spread: f64,
    widths: [f64; 2],
}

impl DifficultyModel {
    pub fn measure(plan: &Plan, request: &Request, is_explicit: bool) -> Result<Self> {
        let widest = if is_explicit { plan.frame.finest } else { plan.frame.comfortable }
            .max(plan.frame.get_legible_width(&request.spec));
        let (frame, spec) = (plan.frame, &request.spec);
        let fixed = plan.get_fixed_size(request);
        let is_for_kids =
            is_explicit && request.level.or(plan.difficulty.map(|difficulty| difficulty.from)) == Some(Level::Kids);
        let kids_width = spec
            .artwork
            .as_ref()
            .filter(|_| is_for_kids)
            .map(|artwork| frame.get_width_for_area(artwork, KIDS_ART_AREA).max(frame.get_legible_width(spec)));
        let narrowest = kids_width.unwrap_or(frame.get_coarsest_width(spec)).min(widest);
        let small = narrowest.max(10.0).min(widest);
        let widths = if fixed.is_some() { [small; 2] } else { [narrowest, widest] };
        if let Some(artwork) = spec.artwork.as_ref().filter(|_| {
            spec.grid == GridKind::Contour && spec.generation.algorithm == Algorithm::Decoy && fixed.is_none()
        }) {
            // A mesh costs as much as a hundred mazes, so the usual kind is estimated from its area.
            let bounds = spec.estimate_bounds(frame.size(spec.grid, widest));
            let sample =
                (widest, libm::log2(bounds.width() * bounds.height() * artwork.coverage) + CONTOUR_SCORE_OFFSET);
            return Ok(Self { samples: [sample; 2], spread: 0.2, widths });
        }
        let mut spread = 0.0;
        let mut sample = |across: f64| -> Result<(f64, f64)> {
            let prepared = PreparedGrid::new(spec, fixed.unwrap_or(frame.size(spec.grid, across)))?;
            let count = match prepared.geometry.estimate_cell_count() {
                ..=250_000 => SAMPLES,
                250_001..=limits::LISTED_CELLS => 2,
                cell_count => {
                    return Err(Fault::TooManyCells { cell_count, limit: limits::LISTED_CELLS, scope: "--difficulty" });
                }
            };
            // The samples ignore the seed, so that every seed gives the same sizes.
            let score = |number| prepared.generate(Seed::new(0).branch(number as u64), &mut ()).rating().score;
            let scores: Vec<f64> = map_in_parallel(0..count, score);
            let mean = scores.iter().sum::<f64>() / count as f64;
            spread = (scores.iter().map(|score| (score - mean) * (score - mean)).sum::<f64>() / count as f64).sqrt();
            Ok((across, mean))
        };
        let low = sample(small)?;
        let samples = [low, if fixed.is_some() { low } else { sample((small * 3.0).min(widest))? }];
        Ok(Self { samples, spread, widths })
    }

    /// The score gained by doubling the width, kept to what the algorithms really show.
    fn slope(&self) -> f64 {
        let [low, high] = self.samples;
        if high.0 > low.0 * 1.3 { ((high.1 - low.1) / libm::log2(high.0 / low.0)).clamp(1.2, 2.4) } else { 2.0 }
    }

    /// Refuses a level that a larger page would allow, and warns of one that the size or shape rules out.
    pub fn check_level(&self, requested: Level, is_fixed: bool, warnings: &WarningLog) -> Result<()> {
        let [easiest, hardest] = self.reach().map(Level::of);
        if hardest < requested && !is_fixed {
            return Err(Fault::LevelUnreachable { requested: requested.to_string(), hardest: hardest.to_string() });
        }
        if hardest < requested || easiest > requested {
            warnings.add(Warning::NearestLevel { easiest: easiest.to_string(), hardest: hardest.to_string() });
        }
        Ok(())
    }

    /// The lowest and highest scores that a search can find.
    pub fn reach(&self) -> [f64; 2] {
        let (across, score) = self.samples[1];
        let allowance = self.spread * if self.widths[0] < self.widths[1] { 0.4 } else { 1.6 };
        let [low, high] = self.widths.map(|width| score + self.slope() * libm::log2(width / across));
        [low - allowance, high + allowance]
    }

    pub fn get_width_for_score(&self, target: f64) -> f64 {
        let (across, score) = self.samples[1];
        (across * libm::exp2((target - score) / self.slope())).clamp(self.widths[0], self.widths[1])
    }
}

/// Moves a span of scores to where the mazes can reach, keeping room for a strict ramp.
pub fn clamp_span(span: [f64; 2], [lowest, highest]: [f64; 2], order: Order, levels: Option<Difficulty>) -> [f64; 2] {
    let [first, last] = span.map(|score| score.clamp(lowest, highest));
    if order != Order::Strict {
        return [first, last];
    }
    let (lowest, highest) = levels.map_or((lowest, highest), |levels| {
        (lowest.max(levels.from.score_at(0.05).min(first)), highest.min(levels.to.score_at(0.95).max(last)))
    });
    let first = first.min(last - LEAST_CLIMB).max(lowest);
    [first, last.max(first + LEAST_CLIMB).min(highest)]
}

/// The requested levels, if they overlap the scores in `reach`.
pub fn get_reachable_levels(requested: Difficulty, reach: [f64; 2]) -> Option<Difficulty> {
    let [easiest, hardest] = reach.map(Level::of);
    (easiest <= requested.to && requested.from <= hardest).then_some(requested)
}

/// The width of a month whose level corresponds to `score`.
pub fn get_month_width(frame: Frame, spec: &MazeSpec, score: f64) -> f64 {
    let hardness = (score - Level::Kids.score_at(0.0)) / (Level::Expert.score_at(1.0) - Level::Kids.score_at(0.0));
    frame.get_coarsest_width(spec) + (frame.comfortable * 1.06 - frame.get_coarsest_width(spec)).max(0.0) * hardness
}

pub fn interpolate([first, last]: [f64; 2], share: f64) -> f64 {
    first + (last - first) * share
}
