//! Algorithms that grow one tree outward.

use crate::generate::generator::{Generator, choose_side, pick_side};
use crate::generate::observer::{CellState, GenerationObserver};
use crate::generate::random::Random;
use crate::grid::topology::{Cell, Side, Sides, Topology};

/// How often the growing tree carries on from its newest cell.
const NEWEST_SHARE: f64 = 0.75;

impl<G: Topology, W: GenerationObserver> Generator<'_, G, W> {
    pub fn backtracker(&mut self) {
        let cell = self.first_cell();
        if G::IS_WEIGHTED {
            // A cell that is alone in its region must still be joined to something.
            let next = self.pick_step(cell, self.list_unvisited_sides(cell));
            let next = self.open_passage(cell, next);
            self.branch_from([next]);
            return self.fill_pockets(vec![cell, next]);
        }
        let straightness = self.straightness;
        if straightness == 0.5 && !W::IS_ACTIVE {
            self.backtrack_lattice(cell, |random, sides, _| pick_side(random, sides));
        } else {
            self.backtrack_lattice(cell, |random, sides, heading| choose_side(random, sides, heading, straightness));
        }
    }

    /// `choose` is given the unvisited sides and the last step. Its own function, so that its locals get registers.
    #[inline(never)]
    fn backtrack_lattice(&mut self, mut cell: Cell, choose: impl Fn(&mut Random, Sides, Side) -> Side) {
        let (grid, mut random, slots) = (self.grid, self.random.clone(), self.flags.bytes_mut());
        let list_unvisited = |slots: &[u8], cell: Cell| {
            grid.sides().fold(0, |set, side| set | u32::from(slots[grid.step(cell, side).index()] == 0) << side.0)
        };
        // A cell's open sides are stored as it is left.
        let (mut stack, mut depth, mut heading, mut open_sides) = (vec![cell; 256], 0, Side(0), slots[cell.index()]);
        'carving: loop {
            let mut unvisited = list_unvisited(slots, cell);
            if unvisited == 0 {
                slots[cell.index()] = open_sides;
                while unvisited == 0 {
                    self.observer.set_state(cell, CellState::Floor);
                    if depth == 0 {
                        break 'carving;
                    }
                    depth -= 1;
                    cell = stack[depth];
                    self.observer.head(cell);
                    self.observer.tick(1);
                    unvisited = list_unvisited(slots, cell);
                }
                open_sides = slots[cell.index()];
            }
            if depth >= stack.len() {
                stack.resize(depth + 4096, cell);
            }
            stack[depth] = cell;
            // Only an observer needs to see the way back through cells with no choice left.
            depth += usize::from(W::IS_ACTIVE || unvisited & (unvisited - 1) != 0);
            heading = choose(&mut random, Sides(unvisited), heading);
            let next = grid.step(cell, heading);
            slots[cell.index()] = open_sides | heading.bit() as u8;
            open_sides = grid.back(cell, heading).bit() as u8;
            self.observer.open(cell, heading);
            self.observer.set_state(next, CellState::Trail);
            self.observer.head(next);
            self.observer.tick(2);
            cell = next;
        }
        self.random = random;
    }

    pub fn hunt_and_kill(&mut self) {
        // A bit for each cell beside the maze, so that a hunt does not scan the cell flags again.
        let mut frontier_bits = vec![0u64; self.grid.slots().div_ceil(64)];
        let mut earliest = 0;
        let (mut cell, mut heading) = (self.first_cell(), Side(0));
        let mut walk = Vec::new();
        loop {
            frontier_bits[cell.index() / 64] &= !(1 << (cell.0 % 64));
            self.observer.set_state(cell, CellState::Trail);
            if W::IS_ACTIVE {
                walk.push(cell);
            }
            let unvisited = self.list_unvisited_sides(cell);
            for next in unvisited.map(|side| self.grid.step(cell, side)) {
                frontier_bits[next.index() / 64] |= 1 << (next.0 % 64);
                earliest = earliest.min(next.index() / 64);
            }
            if unvisited.0 != 0 {
                heading = self.choose_step(cell, unvisited, heading);
                cell = self.open_passage(cell, heading);
                continue;
            }
            walk.drain(..).for_each(|walked| self.observer.set_state(walked, CellState::Floor));
            let Some(skipped) = frontier_bits[earliest..].iter().position(|&word| word != 0) else { break };
            earliest += skipped;
            cell = Cell(earliest as u32 * 64 + frontier_bits[earliest].trailing_zeros());
            self.attach(cell);
        }
    }

    pub fn growing_tree(&mut self) {
        let mut live = vec![(self.choose_random_cell(), Side(0))];
        while !live.is_empty() {
            let index = if self.random.chance(NEWEST_SHARE) { live.len() - 1 } else { self.random.below(live.len()) };
            let (cell, heading) = live[index];
            let unvisited = self.list_unvisited_sides(cell);
            if unvisited.0 == 0 {
                live.swap_remove(index);
                self.observer.set_state(cell, CellState::Floor);
                continue;
            }
            let side = self.choose_step(cell, unvisited, heading);
            self.observer.set_state(self.grid.step(cell, side), CellState::Trail);
            live.push((self.open_passage(cell, side), side));
        }
    }

    pub fn prim(&mut self) {
        let mut queued = vec![false; self.grid.slots()];
        let mut frontier = Vec::new();
        let root = self.choose_random_cell();
        let mut cell = root;
        loop {
            for next in self.list_unvisited_sides(cell).map(|side| self.grid.step(cell, side)) {
                if !std::mem::replace(&mut queued[next.index()], true) {
                    frontier.push(next);
                    self.observer.set_state(next, CellState::Frontier);
                }
            }
            if frontier.is_empty() {
                break;
            }
            cell = frontier.swap_remove(self.random.below(frontier.len()));
            self.observer.set_state(cell, CellState::Floor);
            if self.flags.is_unvisited(root) {
                let side = self.pick_step(cell, self.flags.sides_to(self.grid, cell, |_, next| next == root));
                self.open_passage(cell, side);
            } else {
                self.attach(cell);
            }
        }
    }

    /// Fills the cell flags by backtracking from several cells at once, so that each gets a branch.
    pub fn branch_from(&mut self, roots: impl IntoIterator<Item = Cell>) {
        let mut stacks: Vec<_> = roots.into_iter().map(|root| vec![(root, Side(0))]).collect();
        while !stacks.is_empty() {
            stacks.retain_mut(|stack| {
                while let Some(&(cell, heading)) = stack.last() {
                    let unvisited = self.list_inner_sides(cell);
                    if unvisited.0 != 0 {
                        let side = self.choose_step(cell, unvisited, heading);
                        stack.push((self.open_passage(cell, side), side));
                        return true;
                    }
                    stack.pop();
                }
                false
            });
        }
    }

    /// Gives every cell that is still unvisited a branch, from `roots` or from any carved cell. Each
    /// region that has no passage yet is entered once.
    pub fn fill_pockets(&mut self, mut roots: Vec<Cell>) {
        let mut is_first_round = true;
        loop {
            roots.extend(
                self.flags
                    .cells()
                    .filter(|&cell| !self.flags.is_unvisited(cell) && self.list_unvisited_sides(cell).0 != 0),
            );
            if roots.is_empty() {
                return;
            }
            self.random.shuffle(&mut roots);
            for cell in roots.drain(..) {
                let sides = if is_first_round { self.list_inner_sides(cell) } else { self.list_unvisited_sides(cell) };
                if sides.0 != 0 {
                    let side = self.pick_step(cell, sides);
                    let next = self.open_passage(cell, side);
                    self.branch_from([next]);
                }
            }
            is_first_round = false;
        }
    }

    fn attach(&mut self, cell: Cell) {
        let carved = self.list_carved_sides(cell);
        let side = self.pick_step(cell, carved);
        self.open_passage(cell, side);
    }
}
