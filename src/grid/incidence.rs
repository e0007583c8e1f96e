//! The edges of a mesh at each vertex or cell.

use crate::grid::mesh_data::{MeshEdge, is_cell_face};

pub struct Incidence {
    starts: Vec<usize>,
    /// An edge's index, and which of its two vertices or faces is meant.
    ends: Vec<(usize, usize)>,
}

impl Incidence {
    fn new(keys: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let entries = || {
            keys.clone().enumerate().flat_map(|(index, pair)| {
                (0..2).filter(move |&end| is_cell_face(pair[end])).map(move |end| (pair[end] as usize, (index, end)))
            })
        };
        let mut starts = vec![0; entries().map(|entry| entry.0 + 3).max().unwrap_or(0)];
        entries().for_each(|(key, _)| starts[key + 2] += 1);
        (1..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        let mut ends = vec![(0, 0); starts.last().copied().unwrap_or(0)];
        for (key, end) in entries() {
            ends[starts[key + 1]] = end;
            starts[key + 1] += 1;
        }
        Self { starts, ends }
    }

    pub fn of_vertices<'a>(edges: impl Iterator<Item = &'a MeshEdge> + Clone) -> Self {
        Self::new(edges.map(|edge| edge.vertices))
    }

    pub fn of_cells(edges: &[MeshEdge]) -> Self {
        Self::new(edges.iter().map(|edge| edge.faces))
    }

    pub fn get_ends(&self, key: usize) -> &[(usize, usize)] {
        self.starts.get(key..key + 2).map_or(&[], |bounds| &self.ends[bounds[0]..bounds[1]])
    }
}
