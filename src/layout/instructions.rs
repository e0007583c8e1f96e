//! A book's instructions, with a worked example, and its contents.

use std::sync::Arc;

use crate::calendar::words::Word;
use crate::draw::figure::{Figure, HAIRLINE};
use crate::draw::style::{Markers, MazeStyle};
use crate::error::Result;
use crate::generate::algorithm::Algorithm;
use crate::generate::prepared::PreparedGrid;
use crate::generate::random::Seed;
use crate::generate::spec::{GenerationOptions, MazeSpec};
use crate::geometry::path::Path;
use crate::geometry::primitives::{Rect, point};
use crate::grid::kind::Size;
use crate::grid::topology::Cell;
use crate::layout::figure_fit::FigureRole;
use crate::layout::page::{Align, Page};
use crate::maze::door::Door;
use crate::maze::solve::find_shortest_route;
use crate::scene::drawing::{Drawing, Stroke};
use crate::scene::tree::Layer;
use crate::text::typesetter::Weight;

/// The name and the page of each section.
pub fn draw_contents(page: &mut Page, sections: &[(&str, usize)], mut area: Rect) -> Result<()> {
    let row_height = get_contents_height(page, 1).min(area.height() / sections.len() as f64);
    for (name, number) in sections {
        let mut row = area.cut_top(row_height);
        page.draw_rules(row, [row.top], &page.maze_style.muted(0.2), 0.0);
        page.write(
            &number.to_string(),
            &page.get_text_style(Weight::Regular, 14.0).aligned(Align::Right),
            row.cut_right(row_height * 2.0),
        )?;
        page.write(name, &page.get_text_style(Weight::Bold, 14.0), row)?;
    }
    Ok(())
}

fn get_contents_height(page: &Page, row_count: usize) -> f64 {
    page.settings.get_type_size(14.0) * 2.2 * row_count as f64
}

/// The contents follow, if `sections` has any.
pub fn draw_instructions(page: &mut Page, sections: &[(&str, usize)], mut area: Rect) -> Result<()> {
    let (words, mm) = (&page.settings.words, page.mm);
    page.write(words.get(Word::HowToPlay), &page.get_text_style(Weight::Heading, 28.0), area.cut_top(12.0 * mm))?;
    page.scene.bookmark = Some(words.get(Word::HowToPlay).into());
    area.cut_top(4.0 * mm);
    page.write_paragraph(
        words.get(Word::Rules),
        &page.get_text_style(Weight::Regular, if page.maze_style.is_for_children { 18.0 } else { 15.0 }),
        &mut area,
        0.3,
    )?;
    let contents = area.cut_bottom(get_contents_height(page, sections.len()).min(area.height() * 0.45));
    draw_contents(page, sections, contents)?;
    area.cut_top(6.0 * mm);
    area.cut_bottom(if sections.is_empty() { 0.0 } else { 6.0 * mm });
    draw_example(page, area)
}

/// One small maze twice: with a wrong turning, and solved.
fn draw_example(page: &mut Page, area: Rect) -> Result<()> {
    let (settings, mm) = (page.settings, page.mm);
    let (columns, rows) = if area.height() > area.width() { (1, 2) } else { (2, 1) };
    let tile = area.tile(columns, rows, 6.0 * mm, 0);
    let [across, down] = [tile.width() - 14.0 * mm * (rows - 1) as f64, tile.height() - 30.0 * mm]
        .map(|side| (side / (12.0 * mm)).clamp(3.0, 13.0) as u32);
    let generation = GenerationOptions { algorithm: Algorithm::Wilson, ..GenerationOptions::default() };
    let maze =
        PreparedGrid::new(&MazeSpec { generation, ..MazeSpec::default() }, Size { columns: across, rows: down })?
            .generate(Seed::new(EXAMPLE_SEED), &mut ());
    let style = MazeStyle {
        cell: None,
        wall: None,
        markers: Markers::Arrows,
        end_pictures: [None, None],
        ..page.maze_style.clone()
    };
    let mut dead_end_maze = maze.with_flags(maze.flags.clone());
    let is_dead_end = |cell| !maze.route().contains(&cell) && maze.flags.links(maze.grid(), cell).count() == 1;
    let dead_ends = maze.flags.cells().filter(|&cell| is_dead_end(cell));
    let get_distance = |&cell: &Cell| {
        find_shortest_route(maze.grid(), &maze.flags, maze.start.cell, cell).len().abs_diff(maze.route().len() / 2)
    };
    dead_end_maze.finish = Door { cell: dead_ends.min_by_key(get_distance).unwrap_or(maze.start.cell), gap: None };
    let (maze, dead_end_maze) = (Arc::new(maze), Arc::new(dead_end_maze));
    for (index, route) in [&dead_end_maze, &maze].into_iter().enumerate() {
        let mut tile = area.tile(columns, rows, 6.0 * mm, index);
        let strip = if columns == 1 { tile.cut_left(18.0 * mm) } else { tile.cut_bottom(14.0 * mm) };
        let figure = Figure::fit(settings, &maze, &style, tile, FigureRole::Puzzle)?;
        page.scene.extend([figure.puzzle(), Figure { maze: route.clone(), ..figure.clone() }.solution()].concat());
        let centre = point(strip.centre().x, strip.centre().y.min(figure.extent().bottom + 8.0 * mm));
        let strokes: &[[f64; 4]] = if index == 0 {
            &[[-1.0, -1.0, 1.0, 1.0], [-1.0, 1.0, 1.0, -1.0]]
        } else {
            &[[-1.2, 0.1, -0.3, 1.0], [-0.3, 1.0, 1.3, -1.0]]
        };
        let mut mark = Path::default();
        strokes
            .iter()
            .for_each(|&[a, b, c, d]| mark.line(centre + point(a, b) * (4.0 * mm), centre + point(c, d) * (4.0 * mm)));
        page.scene.add(
            Layer::Markers,
            Drawing::stroke(mark, Stroke { ink: style.get_text_ink(), width: (1.8 * mm).max(HAIRLINE), round: true }),
        );
    }
    Ok(())
}

const EXAMPLE_SEED: u64 = 5;
