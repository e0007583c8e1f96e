//! A puzzle book: front matter, puzzles in sections by level, and solutions.

use std::ops::Range;

use crate::calendar::words::Word;
use crate::draw::style::Solution;
use crate::error::Result;
use crate::geometry::primitives::Rect;
use crate::geometry::units::MM;
use crate::layout::book_matter::{
    draw_certificate, draw_copyright_page, draw_owner_page, draw_title_page, get_book_title,
};
use crate::layout::document::{Document, NominalArea, PageLayout, PlacedPuzzle, StyledPuzzle};
use crate::layout::instructions::{draw_contents, draw_instructions};
use crate::layout::page::{Align, Page, draw_running_foot, get_footer_height, get_level_name};
use crate::layout::puzzle_tile::{draw_captioned_puzzle, format_puzzle_number};
use crate::layout::settings::{BOOK_PITCH, DocumentSettings};
use crate::layout::solutions::SolutionGrid;
use crate::maze::model::Maze;
use crate::parallel::try_map_in_parallel;
use crate::print::settings::PageNumber;
use crate::scene::tree::Scene;
use crate::text::typesetter::Weight;

/// A page's section heading, and the area for its puzzles.
fn split_book_page(settings: &DocumentSettings, mut area: Rect) -> (Rect, Rect) {
    let mm = MM * settings.unit();
    area.cut_bottom(get_footer_height(settings) + 2.0 * mm);
    (area.cut_top(14.0 * mm), area)
}

/// A puzzle's label strip and the area for its maze.
fn get_tile(settings: &DocumentSettings, area: Rect, index: usize) -> (Rect, Rect) {
    let (columns, rows) = settings.get_arrangement();
    let mut tile = area.tile(columns, rows, 8.0 * MM * settings.unit(), index);
    (tile.cut_top(settings.get_type_size(12.0) * 1.7), tile)
}

/// The puzzles of one page.
struct PuzzlePage {
    puzzles: Range<usize>,
    opens_section: bool,
    /// The book has several levels, and this page has one.
    shows_level: bool,
    number: usize,
}

pub struct BookLayout;

impl PageLayout for BookLayout {
    fn get_nominal_area(&self, settings: &DocumentSettings) -> Option<NominalArea> {
        let (columns, rows) = settings.get_arrangement();
        let shares =
            (0.87 / columns as f64 - 0.04, 0.82 / rows as f64 - if settings.is_landscape() { 0.125 } else { 0.085 });
        Some(NominalArea { shares, usual_pitch: BOOK_PITCH, pencil_pitch: BOOK_PITCH })
    }

    fn get_maze_area(&self, settings: &DocumentSettings, area: Rect) -> Rect {
        get_tile(settings, split_book_page(settings, area).1, 0).1
    }

    fn compose(
        &self,
        settings: &DocumentSettings,
        puzzles: &[StyledPuzzle],
        cover_maze: Option<&Maze>,
    ) -> Result<Document> {
        // The pages are counted first, because their number sets the gutter. The front has an even number.
        let (book, is_for_children) = (&settings.book, settings.maze_style.is_for_children);
        let front_count = if is_for_children || book.author.is_some() || book.isbn.is_some() { 4 } else { 2 };
        let leaf = 1 + usize::from(book.blank_backs);
        let (mut puzzle_pages, mut first) = (Vec::new(), 0);
        let sections: Vec<_> = puzzles.chunk_by(|a, b| book.is_listed || a.level() == b.level()).collect();
        let has_one_level =
            |puzzles: &[StyledPuzzle]| puzzles.iter().all(|puzzle| puzzle.level() == puzzles[0].level());
        let is_mixed = !has_one_level(puzzles);
        for section in &sections {
            for (puzzles, page) in section.chunks(book.per_page).zip(0..) {
                let number = front_count + 1 + puzzle_pages.len() * leaf;
                puzzle_pages.push(PuzzlePage {
                    puzzles: first..first + puzzles.len(),
                    opens_section: page == 0 && sections.len() > 1,
                    shows_level: is_mixed && has_one_level(puzzles),
                    number,
                });
                first += puzzles.len();
            }
        }
        let sheets = (settings.solution == Solution::Separate)
            .then(|| SolutionGrid::plan(settings, puzzles, &[6, 4, 2, 1]))
            .transpose()?;
        let first_solution = front_count + 1 + puzzle_pages.len() * leaf;
        let of = settings.print.get_bound_length(
            first_solution - 1
                + sheets.map_or(0, |sheets| puzzles.len().div_ceil(sheets.per_page()))
                + usize::from(is_for_children),
        );
        let page_number = |number| PageNumber { number, of };
        let create_page = |number| Page::new(settings, &settings.maze_style, page_number(number));
        let openings = puzzle_pages.iter().filter(|page| page.opens_section);
        let mut contents: Vec<(&str, usize)> =
            openings.map(|page| (get_level_name(settings, puzzles[page.puzzles.start].level()), page.number)).collect();
        contents.extend(contents.is_empty().then(|| (settings.words.get(Word::Book), front_count + 1)));
        contents.extend(sheets.map(|_| (settings.words.get(Word::Solutions), first_solution)));
        let mut front: Vec<Page> = (1..=front_count).map(create_page).collect();
        draw_title_page(&mut front[0], puzzles, cover_maze.expect("a book has a cover").clone())?;
        if let [_, copyright, third, _] = &mut front[..] {
            draw_copyright_page(copyright)?;
            if is_for_children {
                draw_owner_page(third, &puzzles[0])?;
            } else {
                let mut area = third.area;
                area.cut_top(area.height() * 0.15);
                third.write_paragraph(
                    get_book_title(settings),
                    &third.get_text_style(Weight::Heading, 28.0),
                    &mut area,
                    0.3,
                )?;
                area.cut_top(8.0 * third.mm);
                draw_contents(third, &contents, area)?;
            }
            contents.clear();
        }
        let instructions = &mut front[front_count - 1];
        draw_instructions(
            instructions,
            &contents,
            Rect { top: instructions.area.top, ..split_book_page(settings, instructions.area).1 },
        )?;
        draw_running_foot(instructions, page_number(front_count))?;
        let mut document = Document {
            title: get_book_title(settings).into(),
            pages: front.into_iter().map(|page| page.scene).collect(),
            ..Document::default()
        };
        let solution_page =
            |puzzle_index: usize| sheets.map(|sheets| first_solution + puzzle_index / sheets.per_page());
        let pages = try_map_in_parallel(&puzzle_pages, |puzzle_page| {
            compose_puzzle_page(settings, page_number(puzzle_page.number), puzzles, puzzle_page, solution_page)
        })?;
        for (scene, entries) in pages {
            document.entries.extend(entries);
            document.pages.push(scene);
            document.pages.extend(book.blank_backs.then(|| create_page(document.pages.len() + 1).scene));
        }
        if let Some(sheets) = sheets {
            let labels: Vec<_> = document
                .entries
                .iter()
                .zip(0..)
                .map(|(entry, index)| {
                    (
                        format_puzzle_number(settings, index),
                        format!("{} {}", settings.words.get(Word::Page), entry.page),
                    )
                })
                .collect();
            document.pages.extend(sheets.compose_pages(settings, puzzles, &labels, page_number(first_solution))?);
        }
        if is_for_children {
            let mut certificate = create_page(document.pages.len() + 1);
            draw_certificate(&mut certificate)?;
            document.pages.push(certificate.scene);
        }
        Ok(document)
    }
}

fn compose_puzzle_page(
    settings: &DocumentSettings,
    page_number: PageNumber,
    puzzles: &[StyledPuzzle],
    puzzle_page: &PuzzlePage,
    solution_page: impl Fn(usize) -> Option<usize>,
) -> Result<(Scene, Vec<PlacedPuzzle>)> {
    let mut page = Page::new(settings, &settings.maze_style, page_number);
    let (mut heading, area) = split_book_page(settings, page.area);
    heading.cut_bottom(3.0 * page.mm);
    let first = &puzzles[puzzle_page.puzzles.start];
    if puzzle_page.opens_section {
        let name = get_level_name(settings, first.level());
        page.write(name, &page.get_text_style(Weight::Heading, 28.0), Rect { right: heading.centre().x, ..heading })?;
        page.scene.bookmark = Some(name.into());
    }
    if !puzzle_page.opens_section && puzzle_page.shows_level {
        page.draw_level(first, Rect { left: heading.centre().x, ..heading }, Align::Right)?;
    }
    let mut entries = Vec::new();
    for (index, puzzle_index) in puzzle_page.puzzles.clone().enumerate() {
        let (puzzle, (mut strip, room)) = (&puzzles[puzzle_index], get_tile(settings, area, index));
        // A puzzle that has its page to itself takes the heading for its title.
        let is_headed = settings.book.per_page == 1
            && !puzzle_page.opens_section
            && (puzzle.title.is_some() || puzzle.maze_style.is_for_children);
        let label = puzzle.title.clone().unwrap_or_else(|| format_puzzle_number(settings, puzzle_index));
        if is_headed {
            page.write(
                &label,
                &page.get_text_style(Weight::Heading, 28.0),
                Rect { right: heading.right - heading.width() * 0.2, ..heading },
            )?;
        }
        let figure = draw_captioned_puzzle(&mut page, puzzle, room)?;
        let sides = if figure.body().width() > room.width() * 0.85 && !is_headed { figure.body() } else { room };
        (strip.left, strip.right) = (sides.left, sides.right);
        let baseline = strip.bottom - strip.height() * 0.35;
        let name = match (&puzzle.title, is_headed) {
            (None, true) => String::new(),
            (Some(title), false) => format!("{}. {title}", puzzle_index + 1),
            _ => format_puzzle_number(settings, puzzle_index),
        };
        let name_area =
            Rect { right: strip.left + strip.width() * if puzzle.title.is_some() { 0.8 } else { 0.5 }, ..strip };
        strip.left =
            page.write(&name, &page.get_text_style(Weight::Bold, 12.0).on(baseline), name_area)?.right.max(strip.left)
                + page.mm;
        if let Some(number) = solution_page(puzzle_index) {
            let style = page
                .get_text_style(Weight::Regular, 8.5)
                .inked(&settings.maze_style.muted(0.7))
                .aligned(Align::Right)
                .on(baseline);
            let (long, short) = (
                format!("{}: {} {number}", settings.words.get(Word::Solution), settings.words.get(Word::Page)),
                format!("→ {number}"),
            );
            let fits = settings.typesetter.line(&long, style.weight)?.width * style.size < strip.width();
            page.write(if fits { &long } else { &short }, &style, strip)?;
        }
        entries.push(PlacedPuzzle { page: page_number.number, label, figure, dates: Vec::new(), heading: Vec::new() });
    }
    draw_running_foot(&mut page, page_number)?;
    Ok((page.scene, entries))
}
