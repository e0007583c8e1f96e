//! Makes cells of labelled pixels, and merges the slivers.

use crate::geometry::primitives::Point;
use crate::grid::disjoint_sets::DisjointSets;
use crate::grid::mesh_data::is_cell_face;
use crate::grid::topology::Cell;
use crate::meshing::components::Components;
use crate::meshing::sites::{Site, SitePlan};

/// The smallest cell, in pixels.
const MIN_CELL_AREA: usize = 58;
/// The shortest contact across which a sliver with room for a pencil is merged, in pixels.
const MIN_NECK: u32 = 6;

#[derive(Clone, Copy)]
pub struct RasterCell {
    pub zone: u32,
    pub site: Option<Site>,
    /// In pixels.
    pub centroid: Point,
}

impl RasterCell {
    pub fn get_region(&self) -> u8 {
        self.zone as u8
    }
}

/// Replaces `labels`, as [`SitePlan::assign_pixels`] gives them, by indices into the cells.
pub fn form_cells(labels: &mut [u32], width: usize, plan: &SitePlan) -> Vec<RasterCell> {
    let components = Components::find(labels, width);
    let list = &components.list;
    let mut zones = vec![0; list.len()];
    components.runs.iter().rev().for_each(|run| zones[run.component] = plan.zones[run.pixels.start]);
    let get_site = |index: usize| plan.sites.get(list[index].label as usize >> 8).copied();
    let is_sliver = |index: usize| {
        is_cell_face(list[index].label)
            && list[index].area < if get_site(index).is_some() { MIN_CELL_AREA } else { 2 * MIN_CELL_AREA }
    };
    let mut sets = DisjointSets::new(list.len());
    for contacts in components.list_contacts(is_sliver).chunk_by(|a, b| a.0 == b.0) {
        let index = contacts[0].0;
        let in_region = contacts.iter().filter(|contact| {
            is_cell_face(list[contact.1].label)
                && list[contact.1].label as u8 == list[index].label as u8
                && (contact.2 >= MIN_NECK || list[index].area < MIN_CELL_AREA / 2)
        });
        // A neighbour in the same band keeps the band's outline smooth.
        let get_rank = |contact: &&(usize, usize, u32)| {
            contact.2 * if zones[contact.1] == zones[index] { 6 } else { 1 } * if is_sliver(contact.1) { 1 } else { 2 }
        };
        in_region
            .max_by_key(get_rank)
            .into_iter()
            .for_each(|contact| _ = sets.join(Cell(index as u32), Cell(contact.1 as u32)));
    }
    // For each set: its largest member, its area and its moment.
    let mut totals: Vec<(usize, usize, Point)> = (0..list.len()).map(|index| (index, 0, Point::default())).collect();
    for (index, component) in list.iter().enumerate() {
        let total = &mut totals[sets.root(Cell(index as u32)).index()];
        *total = (
            if component.area > list[total.0].area { index } else { total.0 },
            total.1 + component.area,
            total.2 + component.moment,
        );
    }
    let (mut cells, mut new_labels) = (Vec::new(), list.iter().map(|component| component.label).collect::<Vec<_>>());
    for (index, &(largest, area, moment)) in
        totals.iter().enumerate().filter(|&(index, total)| total.1 > 0 && is_cell_face(list[index].label))
    {
        new_labels[index] = cells.len() as u32;
        cells.push(RasterCell {
            zone: zones[largest],
            site: get_site(largest),
            centroid: moment * (1.0 / area as f64),
        });
    }
    let new_labels: Vec<u32> = (0..list.len() as u32).map(|index| new_labels[sets.root(Cell(index)).index()]).collect();
    components.relabel(labels, &new_labels);
    cells
}
