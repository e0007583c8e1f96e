//! Mazes in characters: line art, tile maps, and Braille dots for what is not square.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::draw::mesh_walls::trace_mesh_walls;
use crate::draw::tiles::tile_row;
use crate::draw::walls::trace_walls;
use crate::draw::woven::trace_woven_walls;
use crate::geometry::path::Flattener;
use crate::geometry::primitives::{Point, Segment, Transform, point};
use crate::grid::any::AnyGrid;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::square::Square;
use crate::grid::topology::Topology;
use crate::maze::door::Door;
use crate::maze::model::Maze;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Characters {
    Ascii,
    BoxDrawing,
    /// One character a tile, for games.
    Tiles,
}

/// Indexed by the walls that leave a post: up 1, right 2, down 4, left 8.
const POSTS: [char; 16] = [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
/// Braille dots to a pitch.
const DOTS: f64 = 6.0;

pub fn write_characters(maze: &Maze, characters: Characters, solved: bool, out: &mut dyn Write) -> io::Result<()> {
    match maze.grid() {
        AnyGrid::Square(grid) if !maze.is_woven => square(maze, grid, characters, solved, out),
        _ => braille(maze, solved, out),
    }
}

/// In the gap, or else in the cell.
fn door_spot(maze: &Maze, door: Door) -> Point {
    door.gap.map_or(maze.grid().centre(door.cell), |gap| gap.middle)
}

fn square(maze: &Maze, grid: &Square, characters: Characters, solved: bool, out: &mut dyn Write) -> io::Result<()> {
    let tile_at = |at: Point| ((2.0 * at.y) as usize, (2.0 * at.x) as usize);
    let mut marks = BTreeMap::new();
    for pair in solved.then(|| maze.route().windows(2)).into_iter().flatten() {
        let dot = if characters == Characters::BoxDrawing { '•' } else { '.' };
        marks.extend(
            [0.0, 0.5, 1.0].map(|share| (tile_at(grid.centre(pair[0]).towards(grid.centre(pair[1]), share)), dot)),
        );
    }
    marks
        .extend([(maze.start, 'S'), (maze.finish, 'E')].map(|(door, letter)| (tile_at(door_spot(maze, door)), letter)));

    let lines = 2 * grid.size.rows as usize + 1;
    let (mut rows, mut text) = ([Vec::new(), Vec::new(), Vec::new()], String::new());
    tile_row(grid, &maze.flags, 0, &mut rows[2]);
    for line in 0..lines {
        rows.rotate_left(1);
        if line + 1 < lines {
            tile_row(grid, &maze.flags, line + 1, &mut rows[2])
        } else {
            rows[2].clear()
        }
        let [above, tiles, below] = &rows;
        let mut marks = marks.range((line, 0)..(line + 1, 0)).peekable();
        text.clear();
        for (column, &tile) in tiles.iter().enumerate() {
            let (mark, is_post) =
                (marks.next_if(|mark| mark.0.1 == column).map(|mark| *mark.1), line % 2 == 0 && column % 2 == 0);
            if characters == Characters::Tiles {
                // A game needs solid ground outside the shape, and a post wherever corridors meet.
                let at = point(column as f64, line as f64) * 0.5;
                let solid = tile == 1
                    || (is_post && maze.geometry.rooms.is_none())
                    || (maze.geometry.is_shaped && !maze.covers(at));
                text.push(mark.unwrap_or(if solid { '#' } else { ' ' }));
                continue;
            }
            let wall = |row: &[u8], column: usize| usize::from(row.get(column).copied().unwrap_or(0));
            let glyph = match (tile, characters == Characters::Ascii) {
                (0, _) => ' ',
                (_, true) => ['+', '-', '|'][column % 2 + 2 * (line % 2)],
                (_, false) if is_post => {
                    POSTS[wall(above, column)
                        | wall(tiles, column + 1) << 1
                        | wall(below, column) << 2
                        | wall(tiles, column.wrapping_sub(1)) << 3]
                }
                (_, false) => ['─', '│'][line % 2],
            };
            let glyphs = [glyph, mark.unwrap_or(glyph), glyph];
            text.extend(if column % 2 == 1 { &glyphs[..] } else { &glyphs[1..2] });
        }
        writeln!(out, "{text}")?;
    }
    Ok(())
}

fn braille(maze: &Maze, solved: bool, out: &mut dyn Write) -> io::Result<()> {
    const BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
    let (grid, bounds) = (maze.grid(), maze.grid().bounds().grown(0.75));
    let transform = Transform { origin: point(0.5, 0.5) - bounds.corner() * DOTS + point(0.0, 0.01), scale: DOTS };
    let (width, height) = ((bounds.width() * DOTS / 2.0) as usize + 1, (bounds.height() * DOTS / 4.0) as usize + 1);
    let mut cells = vec![0u8; width * height];
    let mut flattener = Flattener::new(0.2);
    let mut draw_segment = |segment: Segment| {
        flattener.feed(segment.transformed(transform), |from, to| {
            let steps = ((to - from).length() * 1.5).ceil().max(1.0);
            for at in (0..=steps as u32).map(|step| from.towards(to, f64::from(step) / steps)) {
                let (x, y) = (at.x as usize, at.y as usize);
                cells[y / 4 * width + x / 2] |= BITS[y % 4][x % 2];
            }
        });
    };
    for first in (0..grid.slot_rows()).step_by(256) {
        let rows = first..(first + 256).min(grid.slot_rows());
        match grid {
            AnyGrid::Square(grid) => trace_woven_walls(grid, &maze.flags, rows, &mut draw_segment),
            AnyGrid::Mesh(mesh) => trace_mesh_walls(mesh, &maze.flags, 0.0)
                .into_values()
                .flat_map(|path| path.0)
                .for_each(&mut draw_segment),
            grid => trace_walls(grid, &maze.flags, rows, false, &mut draw_segment),
        }
    }
    let character_at = |at: Point| transform.apply(at).y as usize / 4 * width + transform.apply(at).x as usize / 2;
    let route = solved.then(|| maze.route()).into_iter().flatten().map(|&cell| (character_at(grid.centre(cell)), '•'));
    let outside = |door: Door| door_spot(maze, door) + door.gap.map_or(Point::default(), |gap| gap.outward * 0.5);
    let marks: BTreeMap<usize, char> = route
        .chain([(maze.start, 'S'), (maze.finish, 'E')].map(|(door, letter)| (character_at(outside(door)), letter)))
        .collect();
    for (row, first) in cells.chunks(width).zip((0..).step_by(width)) {
        let glyph = |(&dots, index): (&u8, usize)| {
            marks.get(&index).copied().or(char::from_u32(0x2800 + u32::from(dots)).filter(|_| dots != 0)).unwrap_or(' ')
        };
        writeln!(out, "{}", row.iter().zip(first..).map(glyph).collect::<String>().trim_end())?;
    }
    Ok(())
}
