//! Job format 1's ramp: one candidate for each month, so that score and solution length both rise.

use crate::maze::difficulty::Rating;
use crate::parallel::map_in_parallel;
use crate::select::plan::Selection;
use crate::select::slot::{OFF_LEVEL, Slot};
use crate::warning::{Warning, WarningLog};

const FIRST_POOL: usize = 6;
const LARGEST_POOL: usize = 400;
/// The cost of a step that does not rise. Any chain without one is cheaper.
const FALLING_SCORE: f64 = 1e9;
const FALLING_LENGTH: f64 = 1e6;

pub fn choose_rising_chain(ramp: &[&Slot], warnings: &WarningLog) -> Vec<Selection> {
    let mut pools: Vec<Vec<Rating>> = vec![Vec::new(); ramp.len()];
    let mut requested = FIRST_POOL;
    let (cost, picks) = loop {
        map_in_parallel(pools.iter_mut().zip(ramp), |(pool, slot)| {
            // Months take ten times as long to carve as their size suggests.
            let most =
                slot.limit_count(if slot.named_level.is_some() { requested.min(LARGEST_POOL / 2) } else { requested });
            pool.extend((pool.len()..most).map(|number| slot.generate_candidate(number as u64).maze.rating()));
        });
        let (cost, picks) = cheapest_chain(ramp, &pools);
        if cost < OFF_LEVEL * OFF_LEVEL || requested * 2 > LARGEST_POOL {
            break (cost, picks);
        }
        requested *= 2;
    };
    if cost >= FALLING_SCORE {
        warnings.add(Warning::ScoresNotRising);
    }
    map_in_parallel(picks.into_iter().zip(ramp), |(pick, slot)| slot.generate_candidate(pick as u64))
}

/// The chain through the pools that is nearest the targets and climbs most evenly.
fn cheapest_chain(ramp: &[&Slot], pools: &[Vec<Rating>]) -> (f64, Vec<usize>) {
    // For each candidate: the cost of the best chain that ends with it, and the pick before.
    let mut best: Vec<Vec<(f64, usize)>> = Vec::new();
    for (index, pool) in pools.iter().enumerate() {
        let reach = |rating: &Rating| {
            let miss = ramp[index].get_distance(rating.score);
            let earlier = best.last().into_iter().flatten().zip(&pools[index.saturating_sub(1)]);
            let (cost, pick) = cheapest(earlier.map(|(chain, before)| chain.0 + get_step_cost(before, rating)));
            (cost + miss * miss, pick)
        };
        best.push(pool.iter().map(reach).collect());
    }
    let (cost, mut pick) = cheapest(best.last().into_iter().flatten().map(|chain| chain.0));
    let mut picks: Vec<usize> = best
        .iter()
        .rev()
        .map(|chains| {
            let before = chains[pick].1;
            std::mem::replace(&mut pick, before)
        })
        .collect();
    picks.reverse();
    (cost, picks)
}

/// Small steps cost more, because a re-roll must find room between its neighbours.
fn get_step_cost(before: &Rating, after: &Rating) -> f64 {
    let (rise, growth) = (after.score - before.score, after.length as f64 / before.length as f64 - 1.0);
    let score = if rise > 0.0 { 0.004 / rise } else { FALLING_SCORE };
    score + if growth > 0.0 { 0.004 / growth } else { FALLING_LENGTH }
}

fn cheapest(costs: impl Iterator<Item = f64>) -> (f64, usize) {
    costs.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, 0))
}
