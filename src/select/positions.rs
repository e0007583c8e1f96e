//! Chooses each maze of a run from the seed, its index, its own options and the nominal frame.

use std::collections::HashSet;

use crate::error::{Fault, Result};
use crate::generate::random::Seed;
use crate::generate::spec::SolutionConstraint;
use crate::grid::cell_flags::CellFlags;
use crate::maze::difficulty::Level;
use crate::maze::model::Maze;
use crate::parallel::try_map_in_parallel;
use crate::select::bands::{Band, Ramp, to_hundredths};
use crate::select::model::{DifficultyModel, clamp_span, get_reachable_levels, interpolate};
use crate::select::plan::{Difficulty, Order, Plan, Request, Selection, check_total_cells};
use crate::select::quality::get_quality_penalty;
use crate::select::sizing::Sizing;
use crate::select::slot::{CANDIDATE_COUNT, REROLL_CANDIDATES, Slot};
use crate::warning::{Warning, WarningLog};

const MAX_BAND_ATTEMPTS: usize = 4_000;
/// Candidates between corrections of the size.
const CORRECTION_INTERVAL: usize = 8;
const MAX_CORRECTIONS: usize = 24;
/// Candidates in the band that may lack choices before one of them is taken all the same.
const MAX_REJECTIONS: usize = 60;
const MAX_REROLL_ATTEMPTS: usize = 20_000;
/// In a longer book the bands are so narrow that each maze would take longer to find.
const MAX_UNSORTED_POSITIONS: usize = 120;

/// One position, with the scores that it aims for.
struct Position<'a> {
    plan: &'a Plan,
    index: usize,
    sizing: &'a Sizing<'a>,
    band: Option<Band>,
    target: Option<f64>,
    levels: Option<Difficulty>,
    named_level: Option<Level>,
}

/// Chooses the mazes that `recorded` lacks.
pub fn select_mazes(
    plan: &Plan,
    mut recorded: Vec<Option<Selection>>,
    warnings: &WarningLog,
) -> Result<Vec<Selection>> {
    let open_indices: Vec<usize> = (0..recorded.len()).filter(|&index| recorded[index].is_none()).collect();
    if open_indices.is_empty() {
        return Ok(recorded.into_iter().flatten().collect());
    }
    let references = if plan.order == Order::Any { &[][..] } else { &plan.references };
    let mut requests: Vec<&Request> = references.iter().collect();
    let find_or_add = |&index: &usize| {
        requests.iter().position(|other| other.is_like(&plan.requests[index])).unwrap_or_else(|| {
            requests.push(&plan.requests[index]);
            requests.len() - 1
        })
    };
    let sizing_indices: Vec<usize> = open_indices.iter().map(find_or_add).collect();
    let sizings = try_map_in_parallel(&requests, |request| Sizing::measure(plan, request))?;
    let ramp = build_ramp(plan, &sizings[..references.len()]);
    let build_position = |(&index, sizing_index): (&usize, usize)| {
        Position::new(plan, index, &sizings[sizing_index], ramp.as_ref(), &recorded, warnings)
    };
    let mut positions = open_indices.iter().zip(sizing_indices).map(build_position).collect::<Result<Vec<_>>>()?;
    check_total_cells(
        positions
            .iter()
            .map(|position| (&plan.requests[position.index].spec, position.sizing.get_size(position.target))),
    )?;

    let is_one_kind = plan.order == Order::Rising && sizings.len() == 1 && positions.len() == recorded.len();
    let mut selections = if is_one_kind && !plan.is_explicit && plan.get_fixed_size(&plan.requests[0]).is_some() {
        positions.iter_mut().for_each(|position| (position.band, position.target) = (None, None));
        choose_by_sorting(&mut positions)?
    } else if let Some(ramp) = ramp.as_ref().filter(|_| is_one_kind && positions.len() > MAX_UNSORTED_POSITIONS) {
        positions.iter_mut().for_each(|position| position.band = Some(ramp.get_overlapping_band(position.index)));
        choose_by_sorting(&mut positions)?
    } else {
        try_map_in_parallel(&positions, |position| position.choose_with_rerolls(&|_| true))?
    };
    if !plan.allows_repeats {
        let mut seen: HashSet<CellFlags> =
            recorded.iter().flatten().map(|selection| selection.maze.get_passages()).collect();
        for (position, selection) in positions.iter().zip(&mut selections) {
            if !seen.insert(selection.maze.get_passages()) {
                let other = position.choose_with_rerolls(&|maze| !seen.contains(&maze.get_passages()));
                *selection = other.map_err(|_| Fault::TooFewMazes { count: plan.requests.len() })?;
                seen.insert(selection.maze.get_passages());
            }
        }
    }
    open_indices.into_iter().zip(selections).for_each(|(index, selection)| recorded[index] = Some(selection));
    let selections: Vec<Selection> = recorded.into_iter().flatten().collect();
    if let Some(ramp) = ramp.filter(|ramp| ramp.order == Order::Strict) {
        let is_rising = |year: &[Selection]| {
            let in_ramp = year.iter().filter(|selection| plan.requests[selection.request_index].is_in_ramp(plan));
            in_ramp.map(Selection::get_score).is_sorted_by(|a, b| a < b)
        };
        if !selections.chunks(ramp.position_count).all(is_rising) {
            warnings.add(Warning::ScoresNotRising);
        }
    }
    Ok(selections)
}

/// Mazes of one kind need no narrow bands to rise. Each position's band is then the room between its
/// neighbours, in which it is re-rolled.
fn choose_by_sorting(positions: &mut [Position]) -> Result<Vec<Selection>> {
    let mut selections = try_map_in_parallel(&*positions, |position| position.choose(0, &|_| true))?;
    selections.sort_by_key(|selection| to_hundredths(selection.get_score()));
    let scores: Vec<i64> = selections.iter().map(|selection| to_hundredths(selection.get_score())).collect();
    for (index, (position, selection)) in positions.iter_mut().zip(&mut selections).enumerate() {
        let get_edge = |other: Option<&i64>, reach: i64| {
            other.map_or(scores[index] + reach, |other| other.midpoint(scores[index]))
        };
        position.band = Some(Band {
            lowest: get_edge(scores.get(index.wrapping_sub(1)), -50),
            highest: get_edge(scores.get(index + 1), 50),
        });
        selection.request_index = index;
        *selection = position.apply_rerolls(selection.clone(), &|_| true)?;
    }
    Ok(selections)
}

/// The ramp over the scores that every reference can reach.
fn build_ramp(plan: &Plan, references: &[Sizing]) -> Option<Ramp> {
    let (difficulty, order) = (plan.difficulty?, plan.order);
    let position_count = Ramp::count_positions(order, plan.requests.len());
    if let Some(span) = references.first()?.get_month_scores() {
        return Some(Ramp { span, order, position_count });
    }
    let reaches = references.iter().filter_map(Sizing::get_model).map(DifficultyModel::reach);
    let [lowest, highest] = reaches.reduce(|a, b| [a[0].max(b[0]), a[1].min(b[1])])?;
    let reach = [lowest.min(highest), lowest.max(highest)];
    let levels = get_reachable_levels(difficulty, reach).filter(|_| plan.is_explicit);
    Some(Ramp {
        span: clamp_span(plan.get_span(difficulty, position_count), reach, order, levels),
        order,
        position_count,
    })
}

impl Request {
    fn is_in_ramp(&self, plan: &Plan) -> bool {
        self.level.is_none()
            && (plan.is_explicit || !matches!(self.spec.constraint, Some(SolutionConstraint::Picture(_))))
    }
}

impl<'a> Position<'a> {
    fn new(
        plan: &'a Plan,
        index: usize,
        sizing: &'a Sizing<'a>,
        ramp: Option<&Ramp>,
        recorded: &[Option<Selection>],
        warnings: &WarningLog,
    ) -> Result<Self> {
        let request = &plan.requests[index];
        let position_count = Ramp::count_positions(plan.order, plan.requests.len());
        let progress = if request.level.is_some() { 0.5 } else { Ramp::get_progress(index, position_count) };
        let mut target = sizing.get_month_scores().map(|scores| interpolate(scores, progress));
        let mut levels = None;
        if let (Some(model), Some(difficulty)) = (sizing.get_model(), sizing.difficulty) {
            let span = plan.get_span(difficulty, position_count);
            if sizing.is_explicit {
                model.check_level(
                    Level::of(interpolate(span, progress)),
                    plan.get_fixed_size(request).is_some(),
                    warnings,
                )?;
                levels = get_reachable_levels(difficulty, model.reach());
            }
            target = Some(interpolate(clamp_span(span, model.reach(), plan.order, levels), progress));
        }
        let band = ramp.filter(|_| request.is_in_ramp(plan)).map(|ramp| {
            // A migrated job's neighbours were not chosen in bands.
            let band = ramp.get_band(index);
            let get_score = |other: Option<usize>| {
                let other = other.filter(|&other| other / position_count == index / position_count)?;
                let selection = recorded.get(other)?.as_ref().filter(|_| plan.requests[other].is_in_ramp(plan))?;
                Some(to_hundredths(selection.get_score()))
            };
            let gap = i64::from(ramp.order == Order::Strict);
            let (lowest, highest) = (
                get_score(index.checked_sub(1)).map(|score| score + gap),
                get_score(Some(index + 1)).map(|score| score - gap),
            );
            let width = band.highest - band.lowest;
            band.restrict_to(Band {
                lowest: lowest.unwrap_or(highest.map_or(band.lowest, |highest| band.lowest.min(highest - width))),
                highest: highest.unwrap_or(lowest.map_or(band.highest, |lowest| band.highest.max(lowest + width))),
            })
        });
        let target = band.map(Band::get_middle).or(target);
        Ok(Self { plan, index, sizing, band, target, levels, named_level: sizing.get_named_level(progress) })
    }

    fn build_slot(&self, aim: Option<f64>) -> Result<Slot> {
        Ok(Slot {
            prepared: self.sizing.prepare_grid(&self.plan.requests[self.index].spec, aim)?,
            seed: Seed::new(self.plan.seed).branch(self.index as u64),
            request_index: self.index,
            target: self.target,
            levels: self.levels,
            named_level: self.named_level,
        })
    }

    fn choose_with_rerolls(&self, is_new: &dyn Fn(&Maze) -> bool) -> Result<Selection> {
        self.apply_rerolls(self.choose(0, is_new)?, is_new)
    }

    /// Each re-roll differs from the maze before it.
    fn apply_rerolls(&self, mut selection: Selection, is_new: &dyn Fn(&Maze) -> bool) -> Result<Selection> {
        let reroll_count = self.plan.rerolls.iter().filter(|&&number| number as usize == self.index + 1).count();
        for turn in 1..=reroll_count as u64 {
            selection =
                self.choose(turn * REROLL_CANDIDATES, &|maze| maze.flags != selection.maze.flags && is_new(maze))?;
        }
        Ok(selection)
    }

    fn choose(&self, first: u64, is_new: &dyn Fn(&Maze) -> bool) -> Result<Selection> {
        let slot = self.build_slot(self.target)?;
        let chosen = match self.band {
            Some(band) => self.search_band(slot, band, first, is_new)?,
            None => slot
                .choose_nearest(first, 3 * CANDIDATE_COUNT, |candidate| {
                    is_new(&candidate.maze) && get_quality_penalty(candidate) == 0
                })
                .or_else(|| slot.choose_nearest(first, MAX_REROLL_ATTEMPTS, |candidate| is_new(&candidate.maze))),
        };
        chosen.ok_or(Fault::NoAlternativeMaze { number: self.index + 1 })
    }

    /// The first acceptable candidate in `band`, or else the nearest. The size follows the scores seen.
    fn search_band(
        &self,
        mut slot: Slot,
        band: Band,
        first: u64,
        is_new: &dyn Fn(&Maze) -> bool,
    ) -> Result<Option<Selection>> {
        let (mut rejection_count, mut correction_count) = (0, 0);
        let (mut aim, mut scores, mut best) = (band.get_middle(), Vec::new(), None::<(i64, Selection)>);
        for number in (first..).take(slot.limit_count(MAX_BAND_ATTEMPTS)) {
            let candidate = slot.generate_candidate(number);
            scores.push(candidate.get_score());
            let mut error = 2 * band.get_distance(candidate.get_score());
            if best.as_ref().is_none_or(|best| error < best.0) && is_new(&candidate.maze) {
                let is_in_band = error == 0;
                error += get_quality_penalty(&candidate);
                rejection_count += usize::from(is_in_band && error == 1);
                if error == 0 || rejection_count == MAX_REJECTIONS {
                    return Ok(Some(candidate));
                }
                best = best.filter(|best| best.0 <= error).or(Some((error, candidate)));
            }
            if scores.len() % CORRECTION_INTERVAL == 0 {
                let mean = scores.iter().sum::<f64>() / scores.len() as f64;
                let variance =
                    scores.iter().map(|score| (score - mean) * (score - mean)).sum::<f64>() / scores.len() as f64;
                // A mesh of another size costs as much as sixty candidates, so a few narrow scores do not justify one.
                let is_costly = slot.prepared.spec.is_mesh() && scores.len() < 12 * CORRECTION_INTERVAL;
                let deviation_count =
                    band.get_distance(mean) as f64 / 100.0 / variance.sqrt().max(if is_costly { 0.2 } else { 0.01 });
                if deviation_count > if is_costly { 1.9 } else { 0.8 } && correction_count < MAX_CORRECTIONS {
                    correction_count += 1;
                    aim += band.get_middle() - mean;
                    slot = self.build_slot(Some(aim))?;
                    scores.clear();
                } else if deviation_count > 4.0 && scores.len() > 2 * CORRECTION_INTERVAL && best.is_some() {
                    break;
                }
            }
        }
        Ok(best.map(|best| best.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::spec::MazeSpec;
    use crate::grid::kind::GridKind;
    use crate::select::frame::Frame;

    fn select_year(edit: impl Fn(&mut Plan)) -> Vec<Selection> {
        let request = Request { spec: MazeSpec::default(), size: None, level: None };
        let mut plan = Plan {
            seed: 9,
            requests: vec![request.clone(); 12],
            references: vec![request],
            frame: Frame {
                proportion: 0.75,
                usual: 38.0,
                comfortable: 38.0,
                finest: 70.0,
                fixed: false,
                min_art_area: 300.0,
            },
            difficulty: Some(Difficulty { from: Level::Easy, to: Level::Expert }),
            is_explicit: false,
            order: Order::Strict,
            rerolls: Vec::new(),
            allows_repeats: false,
        };
        edit(&mut plan);
        select_mazes(&plan, vec![None; plan.requests.len()], &WarningLog::default()).unwrap()
    }

    #[test]
    fn a_position_with_another_grid_stays_in_its_band_and_moves_no_other() {
        let (plain, edited) = (select_year(|_| {}), select_year(|plan| plan.requests[5].spec.grid = GridKind::Hex));
        assert!(edited.iter().map(Selection::get_score).is_sorted_by(|a, b| a < b));
        assert_eq!(
            (0..12).filter(|&index| plain[index].maze.flags != edited[index].maze.flags).collect::<Vec<_>>(),
            [5]
        );
    }

    #[test]
    fn a_recipe_generates_its_maze_again() {
        for selection in select_year(|plan| plan.rerolls = vec![2, 2]) {
            assert_eq!(selection.recipe.generate(&mut ()).flags, selection.maze.flags);
        }
    }
}
