//! Recursive division: starts with no walls, and splits each chamber with a wall and one gap.

use crate::generate::generator::Generator;
use crate::generate::observer::{CellState, GenerationObserver};
use crate::grid::topology::{Cell, Topology};

/// A cell with its place across and its row.
type Spot = (Cell, [u32; 2]);

impl<G: Topology, W: GenerationObserver> Generator<'_, G, W> {
    pub fn division(&mut self) {
        let mut spots: Vec<Spot> = self.flags.cells().map(|cell| (cell, self.grid.spot(cell).into())).collect();
        for &(cell, _) in &spots {
            self.observer.set_state(cell, CellState::Floor);
            for (side, _) in self.flags.neighbours(self.grid, cell) {
                self.flags.open(self.grid, cell, side);
                self.observer.open(cell, side);
            }
        }
        // Which side of the newest wall each cell fell on, as a number that is never reused.
        let mut halves = vec![0u32; self.grid.slots()];
        let (mut chambers, mut cuts, mut crossings) = (vec![&mut spots[..]], 0, Vec::new());
        while let Some(chamber) = chambers.pop() {
            if chamber.len() < 2 {
                continue;
            }
            let (near, far) = self.split(chamber);
            cuts += 1;
            let (smaller, larger) = if near.len() < far.len() { (&near, &far) } else { (&far, &near) };
            larger.iter().for_each(|spot| halves[spot.0.index()] = cuts);
            for &(cell, _) in smaller.iter() {
                let across = self.flags.links(self.grid, cell).filter(|link| halves[link.1.index()] == cuts);
                crossings.extend(across.map(|(side, _)| (cell, side)));
            }
            crossings.sort_unstable();
            let gap = self.random.pick(&crossings);
            for (cell, side) in crossings.drain(..).filter(|&crossing| Some(crossing) != gap) {
                self.flags.close(self.grid, cell, side);
                self.observer.close(cell, side);
                self.observer.head(cell);
                self.observer.tick(1);
            }
            chambers.extend([far, near]);
        }
        self.join_forest();
    }

    /// Cuts across the longer way, at a random place, leaving neither part empty.
    fn split<'c>(&mut self, chamber: &'c mut [Spot]) -> (&'c mut [Spot], &'c mut [Spot]) {
        let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
        for (_, spot) in chamber.iter() {
            low = [low[0].min(spot[0]), low[1].min(spot[1])];
            high = [high[0].max(spot[0]), high[1].max(spot[1])];
        }
        let spans = [high[0] - low[0], high[1] - low[1]];
        if spans == [0, 0] {
            return chamber.split_at_mut(1);
        }
        let axis = if spans[0] == spans[1] { self.random.below(2) } else { usize::from(spans[1] > spans[0]) };
        let last_near = low[axis] + self.random.below(spans[axis] as usize) as u32;
        let mut near = 0;
        for index in 0..chamber.len() {
            // Swapping either way spares a branch that could not be predicted.
            let is_near = chamber[index].1[axis] <= last_near;
            chamber.swap(index, near);
            near += usize::from(is_near);
        }
        chamber.split_at_mut(near)
    }
}
