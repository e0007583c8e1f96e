//! The dates of a month that is its own maze.

use chrono::NaiveDate;

use crate::calendar::month::Month;
use crate::calendar::moon::find_moon_phase;
use crate::draw::figure::Figure;
use crate::error::Result;
use crate::geometry::primitives::{Rect, point};
use crate::layout::dates;
use crate::layout::page::{Align, Page, TextStyle};
use crate::text::typesetter::Weight;

/// Numbers the rooms, and returns the days whose events did not fit them.
pub fn draw_rooms(page: &mut Page, month: Month, figure: &Figure, header: Rect) -> Result<Vec<NaiveDate>> {
    let settings = page.settings;
    let (rooms, first_column): (Vec<Rect>, _) =
        (figure.rooms().collect(), month.first_column(settings.calendar.week_start) as usize);
    // The names stay just above the maze, wherever it was centred.
    let header = Rect::new(header.left, figure.extent().top - header.height(), header.width(), header.height());
    let column = |column: usize| rooms[(column + 7 - first_column) % 7];
    dates::draw_weekdays(
        page,
        (0..7).map(column).map(|room| Rect { left: room.left, right: room.right, ..header }),
        Align::Centre,
    )?;
    if settings.calendar.week_numbers {
        let width = settings.get_type_size(7.0) * 2.6;
        let beside = |area: Rect| Rect { left: figure.body().left - width, right: figure.body().left - 1.0, ..area };
        let weeks = (0..month.weeks(settings.calendar.week_start) as usize)
            .map(|week| beside(rooms[(7 * week).saturating_sub(first_column)]));
        dates::draw_week_numbers(page, month, beside(header), weeks)?;
    }
    let mut overflow = Vec::new();
    for (date, room) in month.dates().zip(&rooms) {
        let (room, busy) = (room.grown(-1.0), !settings.calendar.event_index.on(date).is_empty());
        let size = (room.width().min(room.height()) * 0.46).max(settings.get_type_size(7.0));
        let number = TextStyle { size, align: Align::Centre, ..page.get_text_style(Weight::Bold, 0.0) };
        if !dates::draw_day(page, date, room, number, if busy { size * 1.1 } else { room.height() })? {
            overflow.push(date);
        }
        if let Some(phase) = settings.calendar.moon_zone.and_then(|zone| find_moon_phase(date, zone)) {
            dates::draw_moon(page, phase, room.corner() + point(size, size) * 0.25, size * 0.15);
        }
    }
    Ok(overflow)
}
