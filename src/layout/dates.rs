//! A month's date grid, and the contents of one day.

use std::f64::consts::PI;

use chrono::{Datelike, NaiveDate};

use crate::calendar::month::{Month, list_weekdays};
use crate::calendar::moon::{MoonPhase, find_moon_phase};
use crate::calendar::words::Word;
use crate::draw::figure::HAIRLINE;
use crate::error::Result;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Rect, Segment, Transform, point};
use crate::layout::kind::Layout;
use crate::layout::page::{Align, Page, TextStyle};
use crate::layout::settings::DocumentSettings;
use crate::layout::theme::DateStyle;
use crate::scene::drawing::{Drawing, Stroke};
use crate::scene::text::Text;
use crate::scene::tree::Layer;
use crate::text::typesetter::Weight;

const EVENT_LEADING: f64 = 1.12;

/// Draws the grid, and returns the days whose events did not fit their boxes.
pub fn draw_grid(page: &mut Page, month: Month, mut area: Rect) -> Result<Vec<NaiveDate>> {
    let (settings, maze_style) = (page.settings, page.maze_style);
    let style = if settings.layout == Layout::Spread { DateStyle::Boxed } else { settings.theme.data().date_style };
    let (whole, weeks) = (area, month.weeks(settings.calendar.week_start) as usize);
    let cut_start = if settings.locale.is_right_to_left() { Rect::cut_right } else { Rect::cut_left };
    let mut week_column =
        cut_start(&mut area, if settings.calendar.week_numbers { settings.get_type_size(7.0) * 2.8 } else { 0.0 });
    week_column.cut_left(if settings.locale.is_right_to_left() { week_column.width() * 0.2 } else { 0.0 });
    let header = area.cut_top(settings.get_type_size(8.5) * 2.1);
    week_column.cut_top(header.height());
    let align = match (style, settings.locale.is_right_to_left()) {
        (DateStyle::Open, _) => Align::Centre,
        (_, true) => Align::Right,
        (_, false) => Align::Left,
    };
    let pad = if style == DateStyle::Boxed { 1.6 * page.mm } else { 0.0 };
    let inset = |cell: Rect| Rect {
        left: cell.left + pad,
        right: cell.right - pad.max(if align == Align::Left { 2.0 } else { 0.0 }),
        ..cell
    };
    draw_weekdays(page, (0..7).map(|column| inset(header.tile(7, 1, 0.0, get_column(settings, column)))), align)?;

    let heights = || (1..weeks).map(|week| area.tile(1, weeks, 0.0, week).top);
    match style {
        DateStyle::Ruled => {
            page.draw_rules(whole, [area.top], &maze_style.get_text_ink(), 1.2 * settings.unit());
            page.draw_rules(whole, heights(), &maze_style.muted(0.2), HAIRLINE);
        }
        DateStyle::Open => page.draw_rules(whole, [area.top], &maze_style.accent, HAIRLINE),
        DateStyle::Boxed => {
            let frame = area.grown(-HAIRLINE / 2.0);
            let mut lines = Path::rect(frame);
            heights().for_each(|y| lines.line(point(frame.left, y), point(frame.right, y)));
            (1..7)
                .map(|column| area.tile(7, 1, 0.0, column).left)
                .for_each(|x| lines.line(point(x, frame.top), point(x, frame.bottom)));
            page.draw_lines(lines, &maze_style.muted(0.32), HAIRLINE);
        }
    }

    let row_height = area.height() / weeks as f64;
    let has_marks = !settings.calendar.event_index.events().is_empty();
    // The size depends on neither the month's weeks nor its events.
    let size =
        settings.get_type_size(if style == DateStyle::Boxed { 17.0 } else { 20.0 }).min(whole.width() / 7.0 * 0.52);
    let line_height = if style == DateStyle::Boxed || has_marks {
        (size * 1.08 + pad).max((size * 1.4).min(row_height * 0.4)).min(row_height)
    } else {
        row_height
    };
    if settings.calendar.week_numbers {
        let rows = (0..weeks).map(|week| week_column.tile(1, weeks, 0.0, week).cut_top(line_height));
        draw_week_numbers(page, month, Rect { left: week_column.left, right: week_column.right, ..header }, rows)?;
    }
    let mut overflow = Vec::new();
    for (date, index) in month.dates().zip(month.first_column(settings.calendar.week_start) as usize..) {
        let number = TextStyle { size, align, ..page.get_text_style(Weight::Regular, 0.0) };
        let cell = inset(area.tile(7, weeks, 0.0, index / 7 * 7 + get_column(settings, index % 7)));
        if !draw_day(page, date, cell, number, line_height)? {
            overflow.push(date);
        }
        if let Some(phase) = settings.calendar.moon_zone.and_then(|zone| find_moon_phase(date, zone)) {
            let (radius, offset) = (size * 0.17, (size * 1.62).min(cell.width() - size * 0.17));
            let x = match align {
                Align::Left => cell.left + offset,
                Align::Centre => (cell.centre().x + size * 0.92).min(cell.right),
                Align::Right => cell.right - offset,
            };
            draw_moon(page, phase, point(x, cell.top + line_height / 2.0 + size * 0.18), radius);
        }
    }
    Ok(overflow)
}

/// The column, from the left, of a week's day `index`.
pub fn get_column(settings: &DocumentSettings, index: usize) -> usize {
    if settings.locale.is_right_to_left() { 6 - index } else { index }
}

pub fn is_day_off(settings: &DocumentSettings, date: NaiveDate) -> bool {
    settings.locale.is_weekend(date.weekday())
        || settings.calendar.event_index.on(date).iter().any(|event| event.is_holiday)
}

/// The dark part is inked. South of the equator the moon waxes from the other side.
pub fn draw_moon(page: &mut Page, phase: MoonPhase, hub: Point, radius: f64) {
    let (ink, is_dark_paper) = (page.maze_style.muted(0.75), page.maze_style.paper().lightness() < 0.5);
    page.scene.add(
        Layer::Decoration,
        Drawing::stroke(
            Path::disc(hub, radius - HAIRLINE / 2.0),
            Stroke { ink: ink.clone(), width: HAIRLINE, round: true },
        ),
    );
    let inked = match phase {
        MoonPhase::New | MoonPhase::Full if (phase == MoonPhase::Full) != is_dark_paper => return,
        MoonPhase::New | MoonPhase::Full => Path::disc(hub, radius),
        quarter => {
            let is_left = (quarter == MoonPhase::FirstQuarter) ^ page.settings.locale.is_southern() ^ is_dark_paper;
            let arc = Segment::Arc { hub, sweep: if is_left { -PI } else { PI }, to: hub + point(0.0, radius) };
            Path(vec![Segment::Move(hub - point(0.0, radius)), arc, Segment::Close])
        }
    };
    page.scene.add(Layer::Decoration, Drawing::fill(inked, &ink));
}

pub fn draw_weekdays(page: &mut Page, columns: impl Iterator<Item = Rect>, align: Align) -> Result<()> {
    let (locale, maze_style) = (&page.settings.locale, page.maze_style);
    for (area, day) in columns.zip(list_weekdays(page.settings.calendar.week_start)) {
        let style = page.get_text_style(Weight::Bold, 8.5).aligned(align).on(area.bottom - area.height() * 0.3);
        page.write(
            locale.short_weekday(day),
            &if locale.is_weekend(day) { style.inked(&maze_style.accent) } else { style },
            area,
        )?;
    }
    Ok(())
}

pub fn draw_week_numbers(page: &mut Page, month: Month, header: Rect, rows: impl Iterator<Item = Rect>) -> Result<()> {
    let (settings, style) =
        (page.settings, page.get_text_style(Weight::Regular, 7.0).inked(&page.maze_style.muted(0.6)));
    page.write(settings.words.get(Word::Week), &style.clone().on(header.bottom - header.height() * 0.3), header)?;
    rows.zip(0..).try_for_each(|(area, row)| {
        page.write(&month.week_number(settings.calendar.week_start, row).to_string(), &style, area).map(drop)
    })
}

/// Sets a day's number in the top `line_height` of its box, and its events below. False if
/// they do not fit, and must be listed elsewhere.
pub fn draw_day(
    page: &mut Page,
    date: NaiveDate,
    mut area: Rect,
    mut number: TextStyle,
    line_height: f64,
) -> Result<bool> {
    let (settings, maze_style) = (page.settings, page.maze_style);
    let events = settings.calendar.event_index.on(date);
    if is_day_off(settings, date) {
        number.ink = maze_style.accent.clone();
        number.weight = if maze_style.is_one_ink() || settings.is_illustrated { Weight::Bold } else { number.weight };
    }
    let digits = page.write(&date.day().to_string(), &number, area.cut_top(line_height))?;

    let size = settings.get_type_size(6.5);
    let room = ((area.height() - size * 0.1) / (size * EVENT_LEADING)).max(0.0) as usize;
    let (mut lines, mut fits) = (Vec::new(), events.len() <= room);
    for event in events.iter().take(room) {
        let width = area.width() / size - 0.1;
        for word in event.title.split(' ') {
            fits &= settings.typesetter.line(word, Weight::Regular)?.width <= width;
        }
        lines.extend(settings.typesetter.wrap(&event.title, Weight::Regular, width)?);
    }
    fits &= lines.len() <= room;
    // A dot says that the day has more than its box shows.
    if !events.is_empty() && (!fits || lines.is_empty()) {
        let radius = number.size * 0.1;
        let centre = point((digits.right + 2.4 * radius).min(area.right - radius), digits.top + radius);
        page.scene.add(Layer::Text, Drawing::fill(Path::disc(centre, radius), &maze_style.accent));
    }
    let mut baseline = area.top + size * 0.82;
    for (event, turn) in events.iter().zip(0..).filter(|_| fits) {
        for line in settings.typesetter.wrap(&event.title, Weight::Regular, area.width() / size - 0.1)? {
            let origin = point(number.align.left_of(line.width * size, area), baseline);
            let ink = if event.is_holiday {
                maze_style.accent.clone()
            } else if turn % 2 == 0 {
                maze_style.get_text_ink()
            } else {
                maze_style.muted(0.66)
            };
            page.scene
                .add(Layer::Text, Drawing::Text(Text { line, transform: Transform { origin, scale: size }, ink }));
            baseline += size * EVENT_LEADING;
        }
    }
    Ok(fits || events.iter().all(|event| event.title.is_empty()))
}
