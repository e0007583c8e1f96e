//! A calendar's cover.

use std::sync::Arc;

use crate::calendar::month::list_years;
use crate::calendar::words::Word;
use crate::color::ink::Ink;
use crate::draw::figure::{Figure, HAIRLINE};
use crate::draw::style::{Markers, MazeStyle, Style};
use crate::error::Result;
use crate::geometry::primitives::Rect;
use crate::layout::figure_fit::FigureRole;
use crate::layout::kind::Layout;
use crate::layout::month_art::cut_photo_frame;
use crate::layout::page::{Align, LEADING, Page};
use crate::layout::settings::DocumentSettings;
use crate::maze::model::Maze;
use crate::print::settings::PageNumber;
use crate::scene::tree::{Item, Layer, Scene};
use crate::text::typesetter::Weight;

/// The year's numerals as solid shapes, with the maze's walls cut out of them.
fn draw_numerals(page: &mut Page, maze: Maze, area: Rect) -> Result<()> {
    let (ground, paper) = (&page.maze_style.accent, page.maze_style.paper());
    let route = if page.maze_style.is_one_ink() { page.maze_style.route() } else { page.maze_style.get_text_ink() };
    let maze_style = MazeStyle {
        style: Style::Lines,
        markers: Markers::None,
        wall_ink: paper.clone(),
        route_ink: Some(route),
        ..page.maze_style.clone()
    };
    let mut figure =
        Figure::fit(page.settings, &Arc::new(maze), &maze_style, area.grown(-page.mm), FigureRole::Illustration)?;
    (figure.wall, figure.route_width) = [0.2, 0.34].map(|share| (figure.transform.scale * share).max(HAIRLINE)).into();
    page.scene.add(Layer::Decoration, figure.filled(&figure.maze.flags, ground));
    page.scene.extend([figure.walls(), figure.solution()].concat());
    Ok(())
}

/// The cover, and its maze alone. The year is said once: by the maze, or else in words.
pub fn draw_calendar_cover(
    settings: &DocumentSettings,
    page_number: PageNumber,
    maze: Maze,
) -> Result<(Scene, Vec<Item>)> {
    let mut page = Page::new(settings, &settings.maze_style, page_number);
    let (mut area, mm, align) = (page.area, page.mm, page.get_theme_align());
    let (title, years) = (
        settings.title.as_deref().unwrap_or(settings.words.get(Word::Calendar)),
        list_years(&settings.calendar.months),
    );
    let is_smooth = maze.grid().as_mesh().is_some();
    if is_smooth && !page.maze_style.is_line_art && page.maze_style.paper() == &Ink::WHITE {
        let is_spread = settings.layout == Layout::Spread;
        page.draw_panel(if is_spread { area } else { page.get_panel_area() }, Some(&COVER_PANEL), !is_spread);
        area = area.grown(if is_spread { -7.0 * mm } else { -2.0 * mm });
    }
    let style = page.get_text_style(Weight::Heading, 46.0).aligned(align).wrapped();
    let height = page.measure_height(title, &style, area.width())?.min(style.size * LEADING * 2.01);
    page.write(title, &style, area.cut_top(height))?;
    if (settings.brand.has_cover_art || years.len() > 1 && !is_smooth) && !title.contains(&years[0]) {
        page.write(
            &years.join("–"),
            &page.get_text_style(Weight::Regular, 24.0).inked(&settings.maze_style.accent).aligned(align),
            area.cut_top(11.0 * mm),
        )?;
    }
    area.cut_top(8.0 * mm);
    if settings.brand.logos.iter().any(Option::is_some) {
        let strip = area.cut_bottom(20.0 * mm);
        let align = Align::from(settings.brand.logo_position);
        page.draw_logo(Rect::new(align.left_of(55.0 * mm, strip), strip.top, 55.0 * mm, strip.height()), align);
        area.cut_bottom(4.0 * mm);
    }
    if let Some(photo) = &settings.brand.cover_photo {
        page.draw_photo(photo, cut_photo_frame(&mut area, 6.0 * mm));
    }
    let mut art = page.overlay();
    if is_smooth {
        let figure = Figure::fit(
            settings,
            &Arc::new(maze),
            &MazeStyle { accent: page.maze_style.get_text_ink(), ..page.maze_style.clone() },
            area,
            FigureRole::Illustration,
        )?;
        art.scene.extend(figure.puzzle());
    } else {
        draw_numerals(&mut art, maze, area)?;
    }
    let art = art.scene.all_items().to_vec();
    page.scene.extend(art.clone());
    Ok((page.scene, art))
}

const COVER_PANEL: Ink = Ink::screen([0xfd, 0xf1, 0xd6]);
