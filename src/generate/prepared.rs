//! A grid that is cut to shape once, and carved for each seed.

use std::sync::{Arc, OnceLock};

use crate::error::{Fault, Result};
use crate::generate::days::Days;
use crate::generate::doors::{Boundary, Exit, Place};
use crate::generate::generator::Generator;
use crate::generate::observer::GenerationObserver;
use crate::generate::picture::Picture;
use crate::generate::random::Seed;
use crate::generate::shape::{ShapeParts, find_corridors};
use crate::generate::spec::{GenerationOptions, MazeSpec, SolutionConstraint};
use crate::geometry::path::Path;
use crate::grid::any::{AnyGrid, with_grid};
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::kind::Size;
use crate::grid::mesh_data::Coloring;
use crate::grid::silhouette::Silhouette;
use crate::grid::topology::Cell;
use crate::maze::door::Door;
use crate::maze::model::{Maze, MazeGeometry};
use crate::meshing::artwork::Artwork;
use crate::meshing::cache::get_mesh;

enum Guide {
    Free,
    Picture(Picture),
    Days(Days),
}

/// A grid cut to shape, with its doors planned.
pub struct PreparedGrid {
    pub spec: MazeSpec,
    pub geometry: Arc<MazeGeometry>,
    /// The size that was requested. A shape takes less of it in one direction.
    pub bound: Size,
    /// Parts of the mask or picture that were too small to keep.
    pub specks: usize,
    /// None for the whole grid, so that a huge maze is in memory once.
    shape: Option<CellFlags>,
    boundary: Boundary,
    doors: [Door; 2],
    guide: Guide,
}

impl PreparedGrid {
    pub fn new(spec: &MazeSpec, bound: Size) -> Result<Arc<Self>> {
        let size = spec.size_within(bound);
        spec.check(size)?;
        let rectangle = || Artwork::from_path(Path::rect(spec.grid.get_mesh_box(size)), Coloring::Plain).map(Arc::new);
        let grid = match spec.artwork.clone().or_else(|| spec.is_mesh().then(rectangle)?) {
            Some(artwork) => AnyGrid::Mesh(get_mesh(&artwork, spec.grid, size)?),
            None => AnyGrid::new(spec.grid, size),
        };
        let whole = OnceLock::new();
        let whole = || whole.get_or_init(|| CellFlags::full(&grid));
        let mut specks = 0;
        let mut cut = |silhouette: &Silhouette, room: &CellFlags, margin| {
            let mut flags = silhouette.cover(&grid, room, margin);
            if flags.count() == 0 {
                return Err(Fault::ShapeTooThin { columns: size.columns, rows: size.rows });
            }
            let mut parts = with_grid!(&grid, grid => ShapeParts::of(grid, &flags));
            if !silhouette.typed {
                specks += parts.drop_specks(&mut flags);
            }
            Ok((find_corridors(&grid, &flags, parts, room), flags))
        };
        let shape =
            spec.mask.as_ref().filter(|_| !spec.is_mesh()).map(|mask| cut(mask, whole(), 0.0)).transpose()?.map(
                |(find_corridors, mut flags)| {
                    find_corridors.into_iter().for_each(|cell| flags.set_present(cell, true));
                    flags
                },
            );
        let shape = shape.or_else(|| spec.is_mesh().then(|| whole().clone()));
        let flags = || shape.as_ref().unwrap_or_else(whole);
        let boundary = Boundary::new(&grid, shape.as_ref());
        let mut chosen = spec.generation.doors;
        let guide = match &spec.constraint {
            None => Guide::Free,
            Some(SolutionConstraint::Month(month)) => Guide::Days(Days::new(*month, size)?),
            Some(SolutionConstraint::Picture(silhouette)) => {
                let margin = if grid.bounds().width().min(grid.bounds().height()) > 12.0 { 2.0 } else { 0.0 };
                let (links, cells) = cut(silhouette, flags(), margin)?;
                if chosen == [None; 2] {
                    let wide = silhouette.frame().width() / silhouette.frame().height()
                        >= boundary.bounds.width() / boundary.bounds.height();
                    chosen = if wide { [Place::Left, Place::Right] } else { [Place::Top, Place::Bottom] }.map(Some);
                }
                Guide::Picture(Picture::new(&grid, flags(), cells, &links))
            }
        };
        let doors = boundary.choose_doors(&grid, shape.as_ref(), spec.generation.exit, chosen)?;
        let geometry = Arc::new(MazeGeometry {
            kind: spec.grid,
            size,
            grid,
            bounds: boundary.bounds,
            is_shaped: shape.is_some(),
            rooms: if let Guide::Days(days) = &guide { Some(days.rooms.clone()) } else { None },
            picture: if let Guide::Picture(picture) = &guide { Some(picture.cells.clone()) } else { None },
        });
        Ok(Arc::new(Self { spec: spec.clone(), geometry, bound, specks, shape, boundary, doors, guide }))
    }

    pub fn generate(&self, seed: Seed, observer: &mut impl GenerationObserver) -> Maze {
        let options = self.spec.generation;
        let (flags, doors) = with_grid!(&self.geometry.grid, grid => {
                let flags = self.shape.clone().unwrap_or_else(|| CellFlags::full(grid));
                let mut generator = Generator { grid, flags, random: seed.random(), observer, straightness: options.straightness };
                let varies = options.exit == Exit::Varied && options.doors == [None; 2] && matches!(self.guide, Guide::Free);
        let planned = varies.then(|| self.boundary.vary_doors(&mut generator.random)).flatten().unwrap_or(self.doors);
        self.open_passages(&mut generator, planned.map(|door| door.cell));
                let doors = self.boundary.finalize(grid, &generator.flags, options.exit, options.doors, planned);
                (generator.flags, doors)
            });
        let mut maze = Maze::new(self.geometry.clone(), flags, doors);
        (maze.is_woven, maze.has_loops) = (options.weave > 0.0, options.braid > 0.0);
        maze
    }

    fn open_passages(&self, generator: &mut Generator<impl CellGeometry, impl GenerationObserver>, ends: [Cell; 2]) {
        let GenerationOptions { algorithm, braid, weave, .. } = self.spec.generation;

        let roots = match &self.guide {
            Guide::Picture(picture) => picture.lay_route(generator, ends),
            Guide::Days(days) => days.lay_route(generator, ends),
            Guide::Free => {
                generator.carve(algorithm, ends);
                if weave > 0.0 {
                    generator.weave(weave);
                }
                if braid > 0.0 {
                    generator.braid(braid);
                }
                return;
            }
        };
        generator.fill_around(roots, algorithm);
    }
}

/// Everything that is needed to generate one maze again.
#[derive(Clone)]
pub struct MazeRecipe {
    pub prepared: Arc<PreparedGrid>,
    pub seed: Seed,
}

impl MazeRecipe {
    pub fn generate(&self, observer: &mut impl GenerationObserver) -> Maze {
        self.prepared.generate(self.seed, observer)
    }
}
