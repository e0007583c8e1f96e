//! Animated GIFs that replay the real carving and solving of a maze.
//!
//! The maze is rendered a few times, whole: uncarved, finished and solved. Each frame takes
//! a changed cell's pixels from whichever of those its sides now match, so any grid and style
//! animates with the same smooth walls as its PNG.

use std::io::Write;
use std::ops::ControlFlow;

use crate::animation::cell_map::PixelCellMap;
use crate::animation::colors::{FrameColors, Tint, TintScheme, WAVE_BANDS};
use crate::animation::quantize::{PixelRuns, quantize_pictures, render_runs};
use crate::animation::replay::{Pictures, Replay};
use crate::draw::style::{MazeStyle, Style};
use crate::error::Result;
use crate::export::gif::{GifEncoder, Timing};
use crate::export::raster::bands::{Raster, dimensions, to_pixels};
use crate::export::raster::canvas::Palette;
use crate::generate::algorithm::Algorithm;
use crate::generate::observer::{CellState, GenerationObserver};
use crate::generate::prepared::MazeRecipe;
use crate::geometry::primitives::Transform;
use crate::grid::topology::{Cell, Side, Topology};
use crate::maze::model::Maze;
use crate::maze::solve::Search;
use crate::parallel::{map_in_parallel, run_both};
use crate::scene::tree::Scene;

/// What a GIF shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Animate {
    /// The maze being carved
    #[default]
    Carve,
    /// The search, and then the route
    Solve,
    /// Carving, and then solving
    Both,
    /// A walk through the maze, in first person
    Walk,
    /// A wave of colour that spreads from the start, and leaves the route
    Flood,
}

/// One maze in each of its states, all on the same box.
pub struct AnimationScenes<'a> {
    pub maze: &'a Maze,
    /// None for a stored maze.
    pub recipe: Option<&'a MazeRecipe>,
    /// An illustrated maze's drawing in full colour.
    pub drawing: Option<Scene>,
    /// A few inks make up the scenes, so they need no quantising.
    pub is_flat: bool,
    /// The most colours of scenes that are quantised.
    pub color_count: usize,
    pub uncarved: Scene,
    pub walls: Scene,
    pub puzzle: Scene,
    /// With the markers that stay put while it is carved, if that is not `puzzle`.
    pub marked: Option<Scene>,
    /// The picture to hold on, if that is not `puzzle`.
    pub last: Option<Scene>,
    /// From pitches to the scenes' points.
    pub transform: Transform,
    pub dpi: f64,
    pub wall_width: f64,
    pub style: &'a MazeStyle,
    /// The finish is the farthest cell so far.
    pub finish_moves: bool,
    pub signature: &'a str,
}

/// Adds up the steps of a carving, and passes them to a replay if there is one. One type does both, so that
/// each algorithm is compiled once for animation.
struct StepCounter<'r, 'a, 'w> {
    step_count: u64,
    replay: Option<&'r mut Replay<'a, 'w>>,
}

macro_rules! forward_to_replay {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        fn $name(&mut self, $($argument: $type),*) {
            self.replay.iter_mut().for_each(|replay| replay.$name($($argument),*));
        }
    )*};
}

impl GenerationObserver for StepCounter<'_, '_, '_> {
    forward_to_replay! {
        open(cell: Cell, side: Side);
        close(cell: Cell, side: Side);
        set_state(cell: Cell, state: CellState);
        head(cell: Cell);
        merge(a: Cell, b: Cell);
    }

    fn tick(&mut self, weight: u64) {
        self.step_count += weight;
        self.replay.iter_mut().for_each(|replay| replay.tick(weight));
    }
}

pub fn write_carving_gif(
    stage: &AnimationScenes,
    animate: Animate,
    trail: bool,
    timing: Timing,
    out: &mut dyn Write,
) -> Result<()> {
    let maze = stage.maze;
    let size = dimensions(&stage.puzzle, stage.dpi).map(|side| side as usize);
    let optional_scenes = [&stage.last, &stage.marked, &stage.drawing];
    let scenes: Vec<&Scene> = [&stage.puzzle, &stage.uncarved, &stage.walls]
        .into_iter()
        .chain(optional_scenes.into_iter().flatten())
        .collect();
    let transform = stage.transform.then(to_pixels(&stage.puzzle, stage.dpi));
    let algorithm = stage.recipe.map(|recipe| recipe.prepared.spec.generation.algorithm);
    let scheme = TintScheme {
        paper: stage.style.paper().rgb,
        wall: stage.style.wall_ink.rgb,
        accent: stage.style.accent.rgb,
        has_trail: trail || animate != Animate::Carve,
        has_regions: algorithm == Some(Algorithm::Kruskal),
        has_wave: animate == Animate::Flood,
        is_solid_dark: stage.style.style == Style::Blocks,
        has_colored_floors: stage.drawing.is_some(),
    };
    let ((rendered, colors), cell_map) = run_both(
        || render_scenes(stage, &scenes, scheme),
        || {
            PixelCellMap::new(
                maze,
                transform,
                size,
                stage.wall_width / stage.transform.scale,
                stage.style.style == Style::Rounded,
            )
        },
    );
    let mut optional_pictures = rendered[3..].iter();
    let [last, marked, drawing] =
        optional_scenes.map(|scene| scene.as_ref().and_then(|_| optional_pictures.next()).map(Vec::as_slice));
    let [last, marked] = [last, marked].map(|picture| picture.unwrap_or(&rendered[0]));
    let pictures = Pictures { last, uncarved: &rendered[1], walls: &rendered[2], marked, drawing };
    let paper = colors.on(Tint::Paper);
    let finished = |pixel: usize| paper[usize::from(last[pixel])];
    let mut encoder = GifEncoder::new(out, size, &colors.table, timing, stage.signature)?;
    encoder.poster(finished)?;
    let mut replay = Replay::new(maze, encoder, &cell_map, &colors, pictures, trail);
    let frames = timing.count_moving_frames();
    let carving_frames = match animate {
        Animate::Carve => frames,
        Animate::Solve | Animate::Flood | Animate::Walk => 0,
        Animate::Both => frames * 3 / 5,
    };
    if carving_frames > 0 {
        let mut step_counter = StepCounter { step_count: 0, replay: None };
        replay_generation(maze, stage.recipe, &mut step_counter);
        replay
            .start_carving(stage.finish_moves, algorithm == Some(Algorithm::Division) && maze.geometry.rooms.is_none());
        replay.play(carving_frames, step_counter.step_count, |replay| {
            replay_generation(maze, stage.recipe, &mut StepCounter { step_count: 0, replay: Some(replay) })
        })?;
    }
    if frames > carving_frames {
        replay.start_solving(&rendered[0]);
        if animate == Animate::Flood {
            animate_flood(&mut replay, maze, frames)
        } else {
            animate_search(&mut replay, maze, frames - carving_frames)
        }?;
    }
    Ok(replay.encoder.finish(finished)?)
}

/// Each scene as indices, and the colours that they stand for.
fn render_scenes(stage: &AnimationScenes, scenes: &[&Scene], scheme: TintScheme) -> (Vec<Vec<u8>>, FrameColors) {
    if stage.is_flat {
        let palette = Palette::new(scenes, Palette::SMOOTH);
        let pictures = map_in_parallel(scenes, |scene| Raster::new(scene, stage.dpi).paint_indices(&palette));
        return (pictures, FrameColors::from_inks(&palette, scheme));
    }
    let runs: Vec<PixelRuns> = map_in_parallel(scenes, |scene| render_runs(scene, stage.dpi));
    let (palette, pictures) = quantize_pictures(&runs, stage.color_count);
    (pictures, FrameColors::from_palette(&palette, scheme))
}

/// A wave spreads by distance from the start. Behind it, the route appears.
fn animate_flood(replay: &mut Replay, maze: &Maze, frame_count: u32) -> std::io::Result<()> {
    let (mut distances, mut rings) = (vec![0; maze.grid().slots()], Vec::<Vec<Cell>>::new());
    Search::run(maze.grid(), &maze.flags, maze.start.cell, |cell, before| {
        let distance = if rings.is_empty() { 0 } else { distances[before.index()] + 1 };
        distances[cell.index()] = distance;
        rings.resize(distance + 1, Vec::new());
        rings[distance].push(cell);
        ControlFlow::Continue(())
    });
    let band_width = (rings.len() / 20).max(1);
    let step_count = rings.len() + usize::from(WAVE_BANDS) * band_width;
    replay.play(frame_count, step_count as u64, |replay| {
        for step in 0..step_count {
            for band in 0..=WAVE_BANDS {
                let Some(distance) = step.checked_sub(usize::from(band) * band_width) else { break };
                let tint = if band < WAVE_BANDS { Tint::Wave(band) } else { Tint::Paper };
                rings.get(distance).into_iter().flatten().for_each(|&cell| replay.set_tint(cell, tint));
                maze.route()
                    .get(distance)
                    .filter(|_| band == WAVE_BANDS)
                    .into_iter()
                    .for_each(|&cell| replay.reveal(cell));
            }
            replay.tick(1);
        }
    })
}

/// A search spreads until it meets the finish, and then the route is drawn.
fn animate_search(replay: &mut Replay, maze: &Maze, frames: u32) -> std::io::Result<()> {
    let mut searched: Vec<Cell> = Vec::new();
    Search::run(maze.grid(), &maze.flags, maze.start.cell, |cell, _| {
        searched.push(cell);
        if cell == maze.finish.cell { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    // A picture shows best on clean paper, and deserves the longer look.
    let has_picture = maze.geometry.picture.is_some();
    let (search_frames, unvisited) = (frames * if has_picture { 1 } else { 3 } / 5, (searched.len() / 16).max(3));
    replay.play(search_frames, searched.len() as u64, |replay| {
        for (index, &cell) in searched.iter().enumerate() {
            replay.set_state(cell, CellState::Trail);
            index
                .checked_sub(unvisited)
                .into_iter()
                .for_each(|older| replay.set_state(searched[older], CellState::Frontier));
            replay.tick(1);
        }
    })?;
    searched
        .iter()
        .for_each(|&cell| replay.set_state(cell, if has_picture { CellState::Floor } else { CellState::Frontier }));
    replay.play(frames - search_frames, maze.route().len() as u64, |replay| {
        for &cell in maze.route() {
            replay.reveal(cell);
            replay.tick(1);
        }
    })
}

/// Reports the steps that made a maze. A stored maze has no recipe, and is traversed depth first.
fn replay_generation(maze: &Maze, recipe: Option<&MazeRecipe>, observer: &mut impl GenerationObserver) {
    if let Some(recipe) = recipe {
        return drop(recipe.generate(observer));
    }
    let (grid, mut opened, mut stack) = (maze.grid(), maze.flags.to_closed(), vec![maze.start.cell]);
    while let Some(&cell) = stack.last() {
        if let Some((side, next)) = maze.flags.links(grid, cell).find(|link| !opened.is_open(cell, link.0)) {
            opened.open(grid, cell, side);
            observer.open(cell, side);
            observer.set_state(next, CellState::Trail);
            stack.push(next);
        } else {
            observer.set_state(cell, CellState::Floor);
            stack.pop();
        }
        stack.last().into_iter().for_each(|&head| observer.head(head));
        observer.tick(1);
    }
}
