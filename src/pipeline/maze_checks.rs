//! Refuses maze options that contradict each other or the page.

use crate::animation::carving::Animate;
use crate::draw::style::Solution;
use crate::error::{Fault, Result, refuse};
use crate::export::format::Format;
use crate::export::gif::check_gif_size;
use crate::export::png::Colors;
use crate::export::raster::bands::dimensions;
use crate::generate::algorithm::Algorithm;
use crate::generate::doors::Exit;
use crate::generate::spec::{GenerationOptions, MazeSpec, SolutionConstraint};
use crate::geometry::primitives::{Rect, Transform};
use crate::geometry::units::MM;
use crate::grid::any::AnyGrid;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::kind::{GridKind, Size};
use crate::job::schema::Job;
use crate::layout::registry::{get_frame, get_maze_room, get_nominal_paper};
use crate::layout::settings::{DocumentSettings, LEGIBLE_PITCH};
use crate::limits;
use crate::scene::tree::Scene;

pub fn check_combination(spec: &MazeSpec) -> Result<()> {
    let GenerationOptions { algorithm, straightness, braid, weave, exit, .. } = spec.generation;
    if spec.is_mesh() {
        check_mesh_options(spec)?;
    }
    if straightness != 0.5 && !algorithm.takes_straightness() {
        refuse!(
            "straightness",
            "{algorithm} has no heading to keep; --straightness works with backtracker, hunt-and-kill, growing-tree and decoy"
        );
    }
    if weave > 0.0 && spec.grid != GridKind::Square {
        refuse!(
            "weave",
            "bridges need corridors that cross at right angles; --weave works with --grid square, not {}",
            spec.grid
        );
    }
    if spec.constraint.is_some() && (braid > 0.0 || weave > 0.0 || matches!(exit, Exit::Longest | Exit::Farthest)) {
        refuse!(
            "braid",
            "a picture or a month fixes the route; --braid, --weave and --exit longest or farthest work with other mazes"
        );
    }
    match spec.constraint {
        Some(SolutionConstraint::Month(_)) if exit != Exit::Corner => {
            refuse!("exit", "the days layout runs from corner to corner; --exit works with --layout calendar")
        }
        Some(SolutionConstraint::Picture(_)) if algorithm != Algorithm::Backtracker => {
            refuse!(
                "picture",
                "against {algorithm}'s texture the picture would show; --picture works with --algorithm backtracker"
            )
        }
        _ => Ok(()),
    }
}

pub fn check_legible(settings: &DocumentSettings, spec: &MazeSpec, size: Option<Size>) -> Result<()> {
    let pitch = settings.maze_style.cell.unwrap_or(LEGIBLE_PITCH);
    if pitch < LEGIBLE_PITCH - 1e-9 {
        refuse!("cell", "cells under {}mm cannot be followed on paper; choose a larger --cell", LEGIBLE_PITCH / MM);
    }
    let (room, grid) = (get_maze_room(settings), spec.grid);
    let frame = get_frame(settings, get_nominal_paper(settings.print.trim));
    let is_text_legible = spec.get_legible_extent().is_none_or(|(width, height)| {
        match size.or(frame.fixed.then(|| frame.size(grid, frame.usual))) {
            Some(size) => {
                Transform::fitting(Rect::new(0.0, 0.0, width, height), AnyGrid::new(grid, size).bounds()).scale > 0.9
            }
            None => frame.get_legible_width(spec) <= frame.finest,
        }
    });
    if !is_text_legible {
        let option = if spec.constraint.is_some() { "picture-text" } else { "mask-text" };
        refuse!(
            option,
            "the --{option} would not be legible at this size; shorten it, or choose --landscape, larger --paper or a larger --size"
        );
    }
    let fits = |size| {
        Transform::fitting(
            if spec.artwork.is_some() { spec.estimate_bounds(size) } else { AnyGrid::new(grid, size).bounds() },
            room,
        )
        .scale
            >= pitch
    };
    if room.width().min(room.height()) < 3.0 * pitch {
        refuse!(
            "cell",
            "the page has no room for a maze; choose a smaller --cell or --margin, fewer mazes a page, or larger --paper"
        );
    }
    let Some(size) = size.filter(|&size| !fits(spec.size_within(size))) else { return Ok(()) };
    let mut largest = grid.size_for(room.width() / pitch, room.height() / pitch);
    while largest.rows > 1
        && !fits(Size { columns: if grid == GridKind::Circle { largest.rows } else { 1 }, ..largest })
    {
        largest.rows -= 1;
    }
    while largest.columns > 1 && !fits(largest) {
        largest.columns -= 1;
    }
    let largest = if grid == GridKind::Circle { largest.rows.to_string() } else { largest.to_string() };
    refuse!(
        "size",
        "{size} would not print legibly on this paper, with cells of {:.1} mm or more; the largest that does is --size {largest}",
        pitch / MM
    )
}

/// Refuses the options that need a lattice of whole cells.
pub fn check_mesh_options(spec: &MazeSpec) -> Result<()> {
    let GenerationOptions { algorithm, straightness, weave, .. } = spec.generation;
    let (option, cause) = match () {
        () if algorithm.needs_rows() => (
            "algorithm",
            format!("{algorithm} works along rows and columns; choose decoy, backtracker, prim or kruskal"),
        ),
        () if straightness != 0.5 => {
            ("straightness", "--straightness needs cells in straight lines; leave it out".into())
        }
        () if weave > 0.0 => ("weave", "--weave needs corridors that cross at right angles; leave it out".into()),
        () if spec.constraint.is_some() => ("picture", "--picture needs a regular lattice; leave it out".into()),
        () => return Ok(()),
    };
    refuse!(option, "a drawing, a smooth outline and the contour and organic grids have irregular cells, and {cause}")
}

/// The most cells of one maze in `format`.
pub fn get_cell_limit(format: Format, solution: Solution, animate: Option<Animate>) -> u64 {
    match format {
        Format::Gif if animate == Some(Animate::Walk) => limits::ROUTED_CELLS,
        Format::Gif | Format::Html | Format::Json => limits::LISTED_CELLS,
        Format::Png | Format::Text | Format::Terminal if solution == Solution::None => limits::LEAN_CELLS,
        _ => limits::CELLS,
    }
}

/// Refuses a maze that the job's outputs cannot hold, before it is generated.
pub fn check_output_limits(job: &Job, settings: &DocumentSettings, spec: &MazeSpec, size: Size) -> Result<()> {
    spec.check(size)?;
    // Parts have the limit of JSON.
    let formats = job.list_outputs().into_iter().map(|output| output.1).chain(job.parts.as_ref().map(|_| Format::Json));
    let limits = formats.map(|format| get_cell_limit(format, settings.solution, job.animate));
    let cell_count = spec.grid.cells_in(size);
    if let Some(limit) = limits.min().filter(|&limit| cell_count > limit) {
        return Err(Fault::TooManyCells { cell_count, limit, scope: "this output" });
    }
    if let Some(cell) =
        settings.maze_style.cell.filter(|_| !settings.layout.is_paged() && job.canvas.is_none() && spec.mask.is_none())
    {
        let scene = Scene::new(Transform { scale: cell, ..Transform::IDENTITY }.rect(spec.estimate_bounds(size)), None);
        job.gif.iter().try_for_each(|_| check_gif_size(dimensions(&scene, settings.bare_dpi)))?;
        job.png.iter().try_for_each(|_| crate::export::png::check(&scene, settings.bare_dpi, Colors::Indexed))?;
    }
    Ok(())
}
