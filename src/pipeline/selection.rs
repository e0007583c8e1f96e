//! Gives a job its mazes: from a JSON file, from its recorded recipes, or by selection.

use std::sync::Arc;

use crate::draw::style::Markers;
use crate::environment::Environment;
use crate::error::{Fault, Result, refuse};
use crate::generate::doors::Exit;
use crate::generate::prepared::{MazeRecipe, PreparedGrid};
use crate::generate::random::Seed;
use crate::generate::spec::SolutionConstraint;
use crate::geometry::primitives::Transform;
use crate::geometry::units::MM;
use crate::job::record::{Hexadecimal, RecipeRecord};
use crate::job::schema::Job;
use crate::layout::document::StyledPuzzle;
use crate::layout::registry::{get_frame, get_maze_room, get_nominal_paper};
use crate::layout::settings::{DocumentSettings, LEGIBLE_PITCH};
use crate::limits;
use crate::maze::difficulty::Level;
use crate::maze::model::Maze;
use crate::maze::rooms::Room;
use crate::parallel::try_map_in_parallel;
use crate::pipeline::maze_checks::{check_combination, check_output_limits};
use crate::pipeline::maze_settings::{MazeResolver, MazeSettings};
use crate::pipeline::option_hash::hash_with_rerolls;
use crate::pipeline::photos::PhotoLibrary;
use crate::pipeline::stored_mazes::StoredMaze;
use crate::select::format1::select_format1_mazes;
use crate::select::plan::{CellBudget, Difficulty, Order, Plan, Request, Selection, check_total_cells};
use crate::select::positions::select_mazes;
use crate::warning::{Warning, WarningLog};

type Origin = (Hexadecimal, usize, Option<&'static str>);

pub struct SelectedPuzzles {
    pub puzzles: Vec<StyledPuzzle>,
    /// For each puzzle: the hash of its options and re-rolls, the index of its turn, and its series drawing.
    origins: Vec<Origin>,
}

impl SelectedPuzzles {
    pub fn build_records(&self) -> Vec<RecipeRecord> {
        let build_record = |(index, (puzzle, &(options, turn, drawing))): (usize, (&StyledPuzzle, &Origin))| {
            let MazeRecipe { prepared, seed } = puzzle.recipe.as_ref()?;
            let month =
                if let Some(SolutionConstraint::Month(month)) = prepared.spec.constraint { Some(month) } else { None };
            Some(RecipeRecord {
                number: index + 1,
                options,
                turn: (turn != index).then_some(turn + 1),
                drawing: drawing.map(String::from),
                grid: prepared.spec.grid,
                size: prepared.bound,
                algorithm: prepared.spec.generation.algorithm,
                exit: prepared.spec.generation.exit,
                route_share: month.map(|month| month.route_share),
                bends_runs: month.map(|month| month.bends_runs),
                level: puzzle.named_level,
                seed: Hexadecimal(seed.0),
                checksum: hash_maze(&prepared.generate(*seed, &mut ())),
            })
        };
        self.puzzles.iter().zip(&self.origins).enumerate().filter_map(build_record).collect()
    }
}

fn hash_maze(maze: &Maze) -> Hexadecimal {
    let centres = maze
        .grid()
        .as_mesh()
        .into_iter()
        .flat_map(|mesh| &mesh.data.cells)
        .flat_map(|cell| [cell.centre.x, cell.centre.y]);
    Hexadecimal::hash_bytes(
        &maze.flags.bytes().iter().copied().chain(centres.flat_map(f64::to_le_bytes)).collect::<Vec<_>>(),
    )
}

pub fn select_puzzles(
    job: &Job,
    settings: &DocumentSettings,
    environment: &Arc<dyn Environment>,
    stored: Option<Vec<StoredMaze>>,
    photos: &PhotoLibrary,
    warnings: &WarningLog,
) -> Result<SelectedPuzzles> {
    let mut resolver = MazeResolver::new(job, settings, environment, photos, warnings)?;
    let count = resolver.count_mazes()?;
    let (mut all_settings, mut budget) = (Vec::new(), CellBudget::default());
    for index in 0..count {
        all_settings.push(resolver.resolve_maze(index)?);
        let Request { spec, size, .. } = &all_settings[index].request;
        if spec.is_mesh() && count > limits::MESHES {
            return Err(Fault::TooManyMeshes);
        }
        if let Some(size) = size.filter(|_| stored.is_none()) {
            check_output_limits(job, settings, spec, spec.size_within(size))?;
            budget.add_maze(spec, size, count)?;
        }
    }
    if let Some(stored) = stored {
        return Ok(SelectedPuzzles {
            puzzles: style_stored_mazes(settings, stored, &all_settings)?,
            origins: Vec::new(),
        });
    }
    let plan = build_plan(job, settings, &all_settings, &mut resolver)?;
    let selections = if job.is_format1() {
        select_format1_mazes(&plan, warnings)?
    } else {
        select_mazes(&plan, rebuild_recorded(settings, &all_settings)?, warnings)?
    };
    if let Some(speck_count) =
        selections.iter().map(|selection| selection.recipe.prepared.specks).max().filter(|&count| count > 0)
    {
        warnings.add(Warning::SpecksDropped(speck_count));
    }
    let origins = selections
        .iter()
        .enumerate()
        .map(|(index, selection)| {
            (
                hash_with_rerolls(job, index, all_settings[index].options_hash),
                selection.request_index,
                all_settings[index].drawing.map(|drawing| drawing.name),
            )
        })
        .collect();
    let is_sealed = job.exit == Some(Exit::Farthest) && job.markers == Some(Markers::Squares);
    let style = |(Selection { recipe, mut maze, named_level, .. }, settings): (Selection, &MazeSettings)| {
        if is_sealed {
            maze.seal();
        }
        style_puzzle(
            StoredMaze { maze, algorithm: recipe.prepared.spec.generation.algorithm, named_level },
            Some(recipe),
            settings,
        )
    };
    Ok(SelectedPuzzles { puzzles: selections.into_iter().zip(&all_settings).map(style).collect(), origins })
}

fn style_puzzle(
    StoredMaze { maze, algorithm, named_level }: StoredMaze,
    recipe: Option<MazeRecipe>,
    settings: &MazeSettings,
) -> StyledPuzzle {
    // A stored maze may show another drawing than the one that the caption is for.
    let colors = maze.grid().as_mesh().map(|mesh| &mesh.data.colors);
    let is_expected = colors == settings.request.spec.artwork.as_ref().map(|artwork| &artwork.colors);
    StyledPuzzle {
        maze: Arc::new(maze),
        panel: settings.panel.clone(),
        title: settings.title.clone(),
        photo: settings.photo.clone(),
        own_settings: settings.own_settings.clone(),
        recipe,
        algorithm,
        named_level,
        maze_style: settings.maze_style.clone(),
        caption: settings.caption.clone().or(settings.default_caption.clone().filter(|_| is_expected)),
        month: settings.month,
    }
}

fn style_stored_mazes(
    settings: &DocumentSettings,
    stored: Vec<StoredMaze>,
    all_settings: &[MazeSettings],
) -> Result<Vec<StyledPuzzle>> {
    if stored.len() < all_settings.len() {
        refuse!(
            "maze",
            "the --maze file has {} maze(s), and this run needs {}; lower --count or --months",
            stored.len(),
            all_settings.len()
        );
    }
    for ((StoredMaze { maze, .. }, maze_settings), number) in stored.iter().zip(all_settings).zip(1..) {
        check_fit(settings, maze, number)?;
        if let Some(SolutionConstraint::Month(month)) = maze_settings.request.spec.constraint {
            let get_column = |room: &Room| {
                (room.area.centre().x * f64::from(month.room_columns) / f64::from(maze.geometry.size.columns)) as u32
            };
            if maze.geometry.rooms.as_ref().is_none_or(|rooms| {
                (rooms.list.len() as u32, get_column(&rooms.list[0])) != (month.days, month.first_column)
            }) {
                refuse!(
                    "layout",
                    "stored maze {number} does not have the rooms of its month; use --layout calendar, or the --year, --first-month and --week-start that it was made with"
                );
            }
        }
    }
    Ok(stored.into_iter().zip(all_settings).map(|(stored, settings)| style_puzzle(stored, None, settings)).collect())
}

fn build_plan(
    job: &Job,
    settings: &DocumentSettings,
    all_settings: &[MazeSettings],
    resolver: &mut MazeResolver,
) -> Result<Plan> {
    if let Some(number) = job.reroll.iter().find(|&&number| number == 0 || number as usize > all_settings.len()) {
        refuse!("reroll", "--reroll {number} names no maze; this run has mazes 1 to {}", all_settings.len());
    }
    let (traits, trim) = (settings.layout.traits(), settings.print.trim);
    let order = match job.difficulty {
        _ if traits.is_one_maze || job.list.is_some() => Order::Any,
        _ if traits.has_months => Order::Strict,
        difficulty if traits.is_bound || difficulty.is_some_and(|difficulty| difficulty.from < difficulty.to) => {
            Order::Rising
        }
        _ => Order::Any,
    };
    Ok(Plan {
        seed: settings.seed,
        requests: all_settings.iter().map(|settings| settings.request.clone()).collect(),
        references: if order == Order::Any || job.is_format1() { Vec::new() } else { resolver.list_references()? },
        frame: get_frame(settings, if job.is_format1() { trim } else { get_nominal_paper(trim) }),
        difficulty: job
            .difficulty
            .filter(|_| !traits.is_one_maze)
            .or((order != Order::Any).then_some(Difficulty { from: Level::Easy, to: Level::Expert }))
            .or(traits.is_bound.then_some(Difficulty { from: Level::Medium, to: Level::Medium })),
        is_explicit: job.difficulty.is_some(),
        order,
        rerolls: job.reroll.clone(),
        allows_repeats: !traits.is_paged && order == Order::Any,
    })
}

/// Generates each recorded maze whose options are still those that it was chosen with.
fn rebuild_recorded(settings: &DocumentSettings, all_settings: &[MazeSettings]) -> Result<Vec<Option<Selection>>> {
    let valid_records: Vec<Option<&RecipeRecord>> = all_settings.iter().map(|maze| maze.record.as_ref()).collect();
    let restore_spec = |record: &RecipeRecord| {
        let turn = record.turn.unwrap_or(record.number).wrapping_sub(1);
        let request_index = if turn < all_settings.len() { turn } else { record.number - 1 };
        let mut spec = all_settings[request_index].request.spec.clone();
        (spec.grid, spec.generation.algorithm, spec.generation.exit) = (record.grid, record.algorithm, record.exit);
        if let Some(SolutionConstraint::Month(month)) = &mut spec.constraint {
            month.route_share = record.route_share.unwrap_or_default();
            month.bends_runs = record.bends_runs.unwrap_or_default();
        }
        (spec, request_index)
    };
    let specs: Vec<_> = valid_records.iter().flatten().map(|record| (restore_spec(record).0, record.size)).collect();
    check_total_cells(specs.iter().map(|(spec, size)| (spec, *size)))?;
    let rebuild = |record: &RecipeRecord| -> Result<Selection> {
        let (spec, request_index) = restore_spec(record);
        check_combination(&spec)?;
        let recipe = MazeRecipe { prepared: PreparedGrid::new(&spec, record.size)?, seed: Seed(record.seed.0) };
        let selection = Selection::generate(recipe, record.level, request_index);
        if hash_maze(&selection.maze) != record.checksum {
            refuse!(
                "recipe",
                "maze {0} no longer matches its recipe, because its drawing, shape or font has changed; restore the file, or choose it again with --reroll {0} or by deleting its [[recipe]] table",
                record.number
            );
        }
        check_fit(settings, &selection.maze, record.number)?;
        Ok(selection)
    };
    if specs.is_empty() {
        return Ok(vec![None; all_settings.len()]);
    }
    try_map_in_parallel(&valid_records, |record| record.map(rebuild).transpose())
}

/// Refuses an existing maze that the page would have to shrink below `--cell`, or below legibility.
fn check_fit(settings: &DocumentSettings, maze: &Maze, number: usize) -> Result<()> {
    let (room, pitch) = (get_maze_room(settings), settings.maze_style.cell.unwrap_or(LEGIBLE_PITCH));
    // Sizes are rounded to whole cells, and markers may take less room than is set aside.
    if settings.layout.is_paged() && Transform::fitting(maze.geometry.bounds, room.grown(pitch * 0.75)).scale < pitch {
        refuse!(
            "cell",
            "maze {number} is recorded as {} and no longer fits the page with cells of {:.1} mm; restore the theme, margin and paper, lower --cell, or delete its [[recipe]] table for a new maze",
            maze.geometry.size,
            pitch / MM
        );
    }
    Ok(())
}
