//! Gives each position of a ramp its own band of scores, so that mazes are chosen independently
//! and still rise.

use crate::select::model::interpolate;
use crate::select::plan::Order;

/// A calendar's ramp always spans this many months, so that its length changes no maze.
const YEAR_POSITIONS: usize = 12;

/// An inclusive range of scores, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    pub lowest: i64,
    pub highest: i64,
}

pub fn to_hundredths(score: f64) -> i64 {
    (score * 100.0).round() as i64
}

impl Band {
    pub fn get_middle(self) -> f64 {
        (self.lowest + self.highest) as f64 / 200.0
    }

    /// Zero inside the band.
    pub fn get_distance(self, score: f64) -> i64 {
        (self.lowest - to_hundredths(score)).max(to_hundredths(score) - self.highest).max(0)
    }

    /// The part of this band inside `limits`; all of `limits` if they do not meet; this band if `limits` is empty.
    pub fn restrict_to(self, limits: Self) -> Self {
        let common = Self { lowest: self.lowest.max(limits.lowest), highest: self.highest.min(limits.highest) };
        [common, limits].into_iter().find(|band| band.lowest <= band.highest).unwrap_or(self)
    }
}

pub struct Ramp {
    /// The middles of the first band and the last.
    pub span: [f64; 2],
    pub order: Order,
    pub position_count: usize,
}

impl Ramp {
    pub fn count_positions(order: Order, maze_count: usize) -> usize {
        if order == Order::Strict { YEAR_POSITIONS } else { maze_count }
    }

    /// From 0 at the first position to 1 at the last. A second year starts again.
    pub fn get_progress(index: usize, position_count: usize) -> f64 {
        if position_count > 1 { (index % position_count) as f64 / (position_count - 1) as f64 } else { 0.5 }
    }

    /// Strict bands are disjoint. Other neighbours share one score, which keeps narrow bands reachable.
    pub fn get_band(&self, index: usize) -> Band {
        let get_edge = |position: usize| {
            let share = if self.position_count > 1 {
                (position as f64 - 0.5) / (self.position_count - 1) as f64
            } else {
                position as f64
            };
            // The outer bands stay within the levels that the span is inside.
            to_hundredths(interpolate(self.span, share).clamp(self.span[0] - 0.06, self.span[1] + 0.06))
        };
        let position = index % self.position_count;
        let lowest = get_edge(position);
        Band { lowest, highest: (get_edge(position + 1) - i64::from(self.order == Order::Strict)).max(lowest) }
    }

    /// The band at `index`, widened into its neighbours' but not past the ends of the ramp.
    pub fn get_overlapping_band(&self, index: usize) -> Band {
        const OVERLAP: i64 = 3;
        let [first, own, last] = [0, index, self.position_count - 1].map(|index| self.get_band(index));
        Band { lowest: (own.lowest - OVERLAP).max(first.lowest), highest: (own.highest + OVERLAP).min(last.highest) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strict_bands_are_disjoint_and_restart_after_a_year() {
        let ramp = Ramp { span: [6.0, 6.9], order: Order::Strict, position_count: 12 };
        assert!((0..11).all(|index| ramp.get_band(index).highest + 1 == ramp.get_band(index + 1).lowest));
        assert_eq!(ramp.get_band(0), Band { lowest: 596, highest: 603 });
        assert_eq!(ramp.get_band(12), ramp.get_band(0));
    }

    #[test]
    fn the_bands_of_a_long_book_never_fall() {
        let ramp = Ramp { span: [6.0, 9.0], order: Order::Rising, position_count: 2000 };
        assert!((0..1999).all(|index| ramp.get_band(index).highest == ramp.get_band(index + 1).lowest));
    }

    #[test]
    fn a_band_moves_between_recorded_neighbours() {
        let band = |lowest, highest| Band { lowest, highest };
        assert_eq!(band(10, 20).restrict_to(band(15, 40)), band(15, 20));
        assert_eq!(band(10, 20).restrict_to(band(30, 40)), band(30, 40));
        assert_eq!(band(10, 20).restrict_to(band(40, 30)), band(10, 20));
    }
}
