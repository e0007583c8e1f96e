//! Connected components of equal labels in a raster.

use std::ops::Range;

use crate::geometry::primitives::{Point, point};
use crate::grid::disjoint_sets::DisjointSets;
use crate::grid::topology::Cell;
use crate::simd::list_changes;

pub struct Component {
    pub label: u32,
    pub area: usize,
    /// The sums of its pixels' coordinates.
    pub moment: Point,
}

/// A stretch of one row with one label.
pub struct LabelRun {
    pub pixels: Range<usize>,
    pub component: usize,
}

pub struct Components {
    pub list: Vec<Component>,
    /// In reading order.
    pub runs: Vec<LabelRun>,
    /// Pairs of touching runs with different labels, with the length of their contact.
    contacts: Vec<(u32, u32, u32)>,
}

impl Components {
    pub fn find(labels: &[u32], width: usize) -> Self {
        let (mut runs, mut row_starts, mut contacts) = (Vec::<LabelRun>::new(), vec![0], Vec::new());
        let mut changes = list_changes(labels, 1).into_iter().peekable();
        for first in (0..labels.len()).step_by(width) {
            let mut start = first;
            while start < first + width {
                let end = changes.next_if(|&change| change <= first + width).unwrap_or(first + width);
                contacts.extend((start > first).then(|| (runs.len() as u32 - 1, runs.len() as u32, 1)));
                runs.push(LabelRun { pixels: std::mem::replace(&mut start, end)..end, component: 0 });
            }
            row_starts.push(runs.len());
        }
        let mut sets = DisjointSets::new(runs.len());
        for rows in row_starts.windows(3) {
            let (mut upper, mut lower) = (rows[0], rows[1]);
            while lower < rows[2] {
                let (above, below) = (&runs[upper].pixels, &runs[lower].pixels);
                if labels[above.start] == labels[below.start] {
                    sets.join(Cell(upper as u32), Cell(lower as u32));
                } else {
                    contacts.push((
                        upper as u32,
                        lower as u32,
                        (below.end.min(above.end + width) - below.start.max(above.start + width)) as u32,
                    ));
                }
                (upper, lower) = (
                    upper + usize::from(above.end + width <= below.end),
                    lower + usize::from(below.end <= above.end + width),
                );
            }
        }
        let (mut list, mut index_by_root) = (Vec::new(), vec![usize::MAX; runs.len()]);
        for (run, index) in runs.iter_mut().zip(0..) {
            let component = &mut index_by_root[sets.root(Cell(index)).index()];
            if *component == usize::MAX {
                *component = list.len();
                list.push(Component { label: labels[run.pixels.start], area: 0, moment: Point::default() });
            }
            run.component = *component;
            let (start, length) = (run.pixels.start as u32, run.pixels.len() as f64);
            let middle = point(f64::from(start % width as u32) + length / 2.0, f64::from(start / width as u32) + 0.5);
            list[*component].area += run.pixels.len();
            list[*component].moment = list[*component].moment + middle * length;
        }
        Self { list, runs, contacts }
    }

    /// For each component that passes `is_listed`: it, a neighbour, and the length of their contact. Sorted.
    pub fn list_contacts(&self, is_listed: impl Fn(usize) -> bool) -> Vec<(usize, usize, u32)> {
        let mut contacts = Vec::new();
        for &(a, b, length) in &self.contacts {
            let [a, b] = [a, b].map(|run| self.runs[run as usize].component);
            contacts.extend([(a, b, length), (b, a, length)].into_iter().filter(|contact| is_listed(contact.0)));
        }
        contacts.sort_unstable();
        contacts
            .chunk_by(|a, b| (a.0, a.1) == (b.0, b.1))
            .map(|parts| (parts[0].0, parts[0].1, parts.iter().map(|part| part.2).sum()))
            .collect()
    }

    /// Gives each component's pixels the label at its index.
    pub fn relabel(&self, labels: &mut [u32], new_labels: &[u32]) {
        self.runs.iter().for_each(|run| labels[run.pixels.clone()].fill(new_labels[run.component]));
    }
}
