//! The pages round a book's puzzles: title, copyright, owner and certificate.

use std::sync::Arc;

use crate::calendar::words::Word;
use crate::color::ink::Ink;
use crate::draw::figure::{Figure, HAIRLINE};
use crate::draw::style::{Markers, MazeStyle, Solution, Style};
use crate::error::Result;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Rect, Transform, point};
use crate::layout::document::StyledPuzzle;
use crate::layout::figure_fit::FigureRole;
use crate::layout::page::{Align, Page, get_level_name};
use crate::layout::settings::{BookSettings, DocumentSettings};
use crate::maze::model::Maze;
use crate::scene::drawing::{Drawing, Stroke};
use crate::scene::tree::Layer;
use crate::text::typesetter::Weight;

pub fn get_book_title(settings: &DocumentSettings) -> &str {
    settings.title.as_deref().unwrap_or(settings.words.get(if settings.maze_style.is_for_children {
        Word::KidsBook
    } else {
        Word::Book
    }))
}

/// The user's subtitle, or the number of mazes and any levels that the title does not name.
fn format_subtitle(settings: &DocumentSettings, puzzles: &[StyledPuzzle]) -> String {
    let count = settings.words.get(Word::Count).replace("{count}", &puzzles.len().to_string());
    let levels = || puzzles.iter().map(StyledPuzzle::level);
    let mut names: Vec<&str> =
        levels().min().into_iter().chain(levels().max()).map(|level| get_level_name(settings, level)).collect();
    names.dedup();
    let title = get_book_title(settings).to_lowercase();
    let is_level_implied =
        settings.maze_style.is_for_children || names.iter().any(|name| title.contains(&name.to_lowercase()));
    let parts = [(puzzles.len() > 1).then_some(count), (!is_level_implied).then(|| names.join(" – "))];
    settings.book.subtitle.clone().unwrap_or_else(|| parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  "))
}

/// Takes the title and the subtitle from the top of `area`, and the author from its bottom.
pub fn draw_title_block(page: &mut Page, puzzles: &[StyledPuzzle], area: &mut Rect, subtitle_ink: &Ink) -> Result<()> {
    let (settings, mm) = (page.settings, page.mm);
    let get_style = |weight, points| page.get_text_style(weight, points).aligned(Align::Centre);
    let [title, subtitle, author] = [
        get_style(Weight::Heading, 62.0),
        get_style(Weight::Bold, 19.0).inked(subtitle_ink),
        get_style(Weight::Bold, 20.0),
    ];
    page.write_paragraph(get_book_title(settings), &title, area, 0.23)?;
    area.cut_top(2.0 * mm);
    page.write_paragraph(&format_subtitle(settings, puzzles), &subtitle, area, 0.1)?;
    area.cut_top(8.0 * mm);
    if let Some(name) = &settings.book.author {
        page.write(name, &author, area.cut_bottom(12.0 * mm))?;
        area.cut_bottom(5.0 * mm);
    }
    Ok(())
}

pub fn draw_title_page(page: &mut Page, puzzles: &[StyledPuzzle], maze: Maze) -> Result<()> {
    let (mut area, mm, is_drawing) = (page.area, page.mm, maze.grid().as_mesh().is_some());
    area.cut_top(area.height() * 0.04);
    if page.settings.brand.get_logo(page.maze_style.paper()).is_some() {
        let foot = area.cut_bottom(area.height() * 0.06);
        page.draw_logo(
            Rect { left: foot.left + foot.width() * 0.35, right: foot.right - foot.width() * 0.35, ..foot },
            Align::Centre,
        );
        area.cut_bottom(4.0 * mm);
    }
    draw_title_block(page, puzzles, &mut area, &page.maze_style.accent)?;
    let style = MazeStyle { style: Style::Rounded, markers: Markers::Arrows, ..page.maze_style.clone() };
    let figure = Figure::fit(page.settings, &Arc::new(maze), &style, area.grown(-8.0 * mm), FigureRole::Illustration)?;
    page.scene.extend(figure.with_solution(if is_drawing { Solution::None } else { Solution::Overlay }));
    Ok(())
}

pub fn draw_copyright_page(page: &mut Page) -> Result<()> {
    let (settings, mut area) = (page.settings, page.area);
    let BookSettings { author, isbn, year, .. } = &settings.book;
    let notice = year.filter(|_| author.is_some() || isbn.is_some()).map(|year| {
        format!("© {year} {}\n{}", author.as_deref().unwrap_or_default(), settings.words.get(Word::Rights))
    });
    let lines = [notice, isbn.as_ref().map(|isbn| format!("ISBN {isbn}"))];
    area.cut_top(area.height() * 0.78);
    page.write_paragraph(get_book_title(settings), &page.get_text_style(Weight::Bold, 11.0), &mut area, 0.4)?;
    for text in lines.into_iter().flatten() {
        area.cut_top(3.0 * page.mm);
        page.write_paragraph(&text, &page.get_text_style(Weight::Regular, 10.0), &mut area, 0.8)?;
    }
    Ok(())
}

fn draw_star(page: &mut Page, centre: Point, radius: f64, width: f64) {
    let stroke = Stroke { ink: page.maze_style.accent.clone(), width: width.max(HAIRLINE), round: true };
    page.scene.add(Layer::Decoration, Drawing::stroke(Path::star(centre, radius, radius / 2.0), stroke));
}

/// A border of stars to colour in. Returns the area inside it.
fn draw_star_border(page: &mut Page) -> Rect {
    let (radius, mm) = (6.0 * page.mm, page.mm);
    let frame = page.area.grown(-radius - mm);
    let corners = [
        frame.corner(),
        point(frame.right, frame.top),
        point(frame.right, frame.bottom),
        point(frame.left, frame.bottom),
        frame.corner(),
    ];
    for side in corners.windows(2) {
        let count = ((side[1] - side[0]).length() / (2.6 * radius) / 2.0).round().max(1.0) as u32 * 2;
        for index in 0..count {
            draw_star(
                page,
                side[0].towards(side[1], f64::from(index) / f64::from(count)),
                radius * if index % 2 == 0 { 1.0 } else { 0.6 },
                0.6 * mm,
            );
        }
    }
    frame.grown(-2.6 * radius)
}

pub fn draw_owner_page(page: &mut Page, puzzle: &StyledPuzzle) -> Result<()> {
    let (mut area, mm) = (draw_star_border(page), page.mm);
    area.cut_top(area.height() * 0.1);
    let heading = page.get_text_style(Weight::Heading, 40.0).aligned(Align::Centre);
    page.write_paragraph(page.settings.words.get(Word::BelongsTo), &heading, &mut area, 0.3)?;
    page.draw_rules(area, [area.cut_top(area.height() * 0.22).bottom], &page.maze_style.get_text_ink(), 0.6 * mm);
    let room = area.grown(-area.height().min(area.width()) * 0.18);
    match &puzzle.maze_style.end_pictures[0] {
        Some(picture) => page.scene.add(Layer::Art, picture.draw(Transform::fitting(picture.frame, room))),
        None => draw_star(page, room.centre(), room.width().min(room.height()) / 2.0, 1.5 * mm),
    }
    Ok(())
}

pub fn draw_certificate(page: &mut Page) -> Result<()> {
    let (mut area, mm, words) = (draw_star_border(page), page.mm, &page.settings.words);
    let height = area.height();
    page.write(
        words.get(Word::Certificate),
        &page.get_text_style(Weight::Heading, 54.0).aligned(Align::Centre),
        area.cut_top(height * 0.17),
    )?;
    let medal = area.cut_top(height * 0.33);
    let radius = medal.height() * 0.46;
    for share in [1.0, 0.88] {
        let stroke = Stroke {
            ink: page.maze_style.accent.clone(),
            width: (1.2 * mm * share * share).max(HAIRLINE),
            round: true,
        };
        page.scene.add(Layer::Decoration, Drawing::stroke(Path::disc(medal.centre(), radius * share), stroke));
    }
    draw_star(page, medal.centre(), radius * 0.7, 1.2 * mm);
    page.draw_field(words.get(Word::Name), 15.0, area.cut_top(height * 0.15))?;
    let date = area.cut_bottom(height * 0.12);
    page.write(
        words.get(Word::WellDone),
        &page.get_text_style(Weight::Bold, 20.0).aligned(Align::Centre).wrapped(),
        area,
    )?;
    page.draw_field(
        words.get(Word::Date),
        15.0,
        Rect { left: date.left + date.width() * 0.2, right: date.right - date.width() * 0.2, ..date },
    )?;
    page.scene.bookmark = Some(words.get(Word::Certificate).into());
    Ok(())
}
