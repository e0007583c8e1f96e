//! The selection of job format 1, which chooses a run's mazes together. Only the migration uses it,
//! and its results must never change.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::error::{Fault, Result};
use crate::generate::days::ROUTE_SHARES;
use crate::generate::prepared::PreparedGrid;
use crate::generate::random::Seed;
use crate::generate::spec::SolutionConstraint;
use crate::grid::kind::Size;
use crate::maze::difficulty::Level;
use crate::parallel::map_in_parallel;
use crate::select::format1_ramp::choose_rising_chain;
use crate::select::model::{DifficultyModel, clamp_span, get_month_width, get_reachable_levels, interpolate};
use crate::select::plan::{Difficulty, Order, Plan, Request, Selection, check_total_cells};
use crate::select::slot::{CANDIDATE_COUNT, REROLL_CANDIDATES, Slot};
use crate::warning::WarningLog;

/// A slot, and whether its maze is compared with its neighbours'.
type RampSlot = (Slot, bool);

/// What the positions of a run that have the same options share.
struct SharedState {
    request: Request,
    model: Option<DifficultyModel>,
    prepared_grids: HashMap<Size, Arc<PreparedGrid>>,
}

pub fn select_format1_mazes(plan: &Plan, warnings: &WarningLog) -> Result<Vec<Selection>> {
    let slots = build_slots(plan, warnings)?;
    check_total_cells(slots.iter().map(|slot| (&slot.0.prepared.spec, slot.0.prepared.bound)))?;
    let is_chained = |slot: &RampSlot| plan.order == Order::Strict && slot.1;
    let ramp: Vec<&Slot> = slots.iter().filter(|slot| is_chained(slot)).map(|slot| &slot.0).collect();
    let mut chain = choose_rising_chain(&ramp, warnings).into_iter();
    let chained: Vec<_> = slots.iter().map(|slot| is_chained(slot).then(|| chain.next()).flatten()).collect();
    let complete = |(chosen, (slot, _)): (Option<Selection>, &RampSlot)| {
        chosen
            .or_else(|| slot.choose_nearest(0, CANDIDATE_COUNT, |_| true))
            .unwrap_or_else(|| slot.generate_candidate(0))
    };
    let mut selections: Vec<Selection> = map_in_parallel(chained.into_iter().zip(&slots), complete);
    if plan.order == Order::Rising {
        replace_repeats(&slots, &mut selections)?;
        selections.sort_by(|a, b| a.get_score().total_cmp(&b.get_score()));
    }
    for (turn, &number) in plan.rerolls.iter().enumerate() {
        let reroll_count = plan.rerolls[..=turn].iter().filter(|&&earlier| earlier == number).count();
        let index = number as usize - 1;
        selections[index] = reroll_maze(plan.order, &slots, &selections, index, reroll_count as u64)?;
    }
    Ok(selections)
}

fn build_slots(plan: &Plan, warnings: &WarningLog) -> Result<Vec<RampSlot>> {
    let (frame, count) = (plan.frame, plan.requests.len());
    let (mut states, mut slots) = (Vec::<SharedState>::new(), Vec::new());
    for (index, request) in plan.requests.iter().enumerate() {
        let progress = if count > 1 && request.level.is_none() { index as f64 / (count - 1) as f64 } else { 0.5 };
        let difficulty = request.level.map(|level| Difficulty { from: level, to: level }).or(plan.difficulty);
        let is_explicit = plan.is_explicit || request.level.is_some();
        let mut request = request.clone();
        let (mut target, mut levels, mut named_level, mut across) =
            (None, None, None, frame.get_usual_width(&request.spec));
        if let (Some(SolutionConstraint::Month(month)), Some(difficulty)) = (&mut request.spec.constraint, difficulty) {
            let score = interpolate(plan.get_span(difficulty, count), progress);
            month.route_share = interpolate(ROUTE_SHARES, progress);
            across = get_month_width(frame, &request.spec, score);
            named_level = Some(Level::of(score));
        }
        let is_shared = |state: &SharedState| state.request.spec == request.spec && state.request.is_like(&request);
        let state_index = states.iter().position(is_shared).unwrap_or_else(|| {
            states.push(SharedState { request: request.clone(), model: None, prepared_grids: HashMap::new() });
            states.len() - 1
        });
        let SharedState { model, prepared_grids, .. } = &mut states[state_index];
        let fixed_size = plan.get_fixed_size(&request);
        let is_scored = request.spec.constraint.is_none() || (is_explicit && named_level.is_none());
        if let Some(difficulty) = difficulty.filter(|_| is_scored) {
            let model = match model {
                Some(model) => model,
                None => model.insert(DifficultyModel::measure(plan, &request, is_explicit)?),
            };
            let span = plan.get_span(difficulty, count);
            if is_explicit {
                model.check_level(Level::of(interpolate(span, progress)), fixed_size.is_some(), warnings)?;
                levels = get_reachable_levels(difficulty, model.reach());
            }
            let score = interpolate(clamp_span(span, model.reach(), plan.order, levels), progress);
            (target, across) = (Some(score), model.get_width_for_score(score));
        }
        let size = fixed_size.unwrap_or(frame.size(request.spec.grid, across));
        let prepared = prepared_grids.get(&size).cloned().map_or_else(|| PreparedGrid::new(&request.spec, size), Ok)?;
        prepared_grids.insert(size, prepared.clone());
        let is_in_ramp =
            request.level.is_none() && (target.is_some() || named_level.is_some() || plan.order == Order::Rising);
        let seed = Seed::new(plan.seed).branch(index as u64);
        slots.push((Slot { prepared, seed, request_index: index, target, levels, named_level }, is_in_ramp));
    }
    Ok(slots)
}

/// Another maze for one position, which keeps every comparison that held with its neighbours.
fn reroll_maze(
    order: Order,
    slots: &[RampSlot],
    selections: &[Selection],
    index: usize,
    reroll_count: u64,
) -> Result<Selection> {
    let current = &selections[index];
    let (slot, is_in_ramp) = &slots[current.request_index];
    let is_neighbour = |other: &&Selection| order != Order::Any && *is_in_ramp && slots[other.request_index].1;
    let (before, after) =
        (selections[..index].iter().rfind(is_neighbour), selections[index + 1..].iter().find(is_neighbour));
    let compare = |a: &Selection, b: &Selection| match (order, a.maze.rating(), b.maze.rating()) {
        (Order::Strict, a, b) => [a.score < b.score, a.length < b.length],
        (_, a, b) => [a.score <= b.score, true],
    };
    let get_comparisons = |middle: &Selection| {
        [before.map(|before| compare(before, middle)), after.map(|after| compare(middle, after))]
            .into_iter()
            .flatten()
            .flatten()
    };
    let is_acceptable = |candidate: &Selection| {
        get_comparisons(current).zip(get_comparisons(candidate)).all(|(held, holds)| holds || !held)
            && selections.iter().all(|other| other.maze.flags != candidate.maze.flags)
    };
    let slot = Slot { target: slot.target.filter(|_| before.and(after).is_none()), ..slot.clone() };
    slot.choose_nearest(reroll_count * REROLL_CANDIDATES, 20_000, is_acceptable)
        .ok_or(Fault::NoAlternativeMaze { number: index + 1 })
}

fn replace_repeats(slots: &[RampSlot], selections: &mut [Selection]) -> Result<()> {
    let mut seen = HashSet::new();
    for ((slot, _), selection) in slots.iter().zip(selections) {
        if seen.contains(&selection.maze.flags) {
            let other = slot.choose_nearest(CANDIDATE_COUNT as u64, 500, |other| !seen.contains(&other.maze.flags));
            *selection = other.ok_or(Fault::TooFewMazes { count: slots.len() })?;
        }
        seen.insert(selection.maze.flags.clone());
    }
    Ok(())
}
