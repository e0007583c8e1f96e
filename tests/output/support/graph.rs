//! The JSON format, and what must be true of a maze in it.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Run {
    pub seed: u64,
    pub mazes: Vec<Graph>,
    pub events: Vec<Event>,
}

#[derive(Deserialize)]
pub struct Event {
    pub date: String,
    pub title: String,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Stats {
    pub dead_ends: usize,
    pub solution_length: usize,
    pub difficulty: f64,
    pub level: String,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Graph {
    pub grid: String,
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<[f64; 2]>,
    pub passages: Vec<[usize; 2]>,
    pub entrance: usize,
    pub exit: usize,
    pub solution: Vec<usize>,
    pub stats: Stats,
    pub page: usize,
    #[serde(default)]
    pub days: Vec<usize>,
    #[serde(default)]
    pub picture: Vec<usize>,
    #[serde(default)]
    pub bridges: Vec<usize>,
}

impl Graph {
    pub fn links(&self) -> Vec<Vec<usize>> {
        let mut links = vec![Vec::new(); self.cells.len()];
        for &[a, b] in &self.passages {
            links[a].push(b);
            links[b].push(a);
        }
        links
    }

    /// Panics if a cell cannot be reached.
    pub fn distances_from(&self, origin: usize) -> Vec<usize> {
        let (links, mut distances) = (self.links(), vec![None; self.cells.len()]);
        let mut queue = std::collections::VecDeque::from([(origin, 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            if distances[cell].is_none() {
                distances[cell] = Some(distance);
                queue.extend(links[cell].iter().map(|&next| (next, distance + 1)));
            }
        }
        distances.into_iter().map(|distance| distance.expect("every cell is reached")).collect()
    }

    #[track_caller]
    pub fn assert_solved(&self) {
        let links = self.links();
        assert_eq!((self.solution.first(), self.solution.last()), (Some(&self.entrance), Some(&self.exit)));
        assert!(self.solution.windows(2).all(|step| links[step[0]].contains(&step[1])));
        assert_eq!(self.solution.len(), self.distances_from(self.entrance)[self.exit] + 1);
        assert_eq!(self.stats.solution_length, self.solution.len());
        assert_eq!(self.stats.dead_ends, links.iter().filter(|links| links.len() == 1).count());
    }

    #[track_caller]
    pub fn assert_perfect(&self) {
        self.assert_solved();
        assert_eq!(self.passages.len() + 1, self.cells.len());
    }
}

#[track_caller]
pub fn assert_strictly_harder(mazes: &[Graph]) {
    let scores: Vec<f64> = mazes.iter().map(|maze| maze.stats.difficulty).collect();
    assert!(scores.len() > 1 && scores.is_sorted_by(|a, b| a < b), "{scores:?}");
}
