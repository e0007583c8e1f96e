//! The events that did not fit their days, in columns.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use chrono::{Datelike, NaiveDate};

use crate::error::Result;
use crate::geometry::primitives::{Rect, Transform, point};
use crate::layout::page::{LEADING, Page};
use crate::scene::drawing::Drawing;
use crate::scene::text::Text;
use crate::scene::tree::Layer;
use crate::text::line::Line;
use crate::text::typesetter::Weight;

/// In ems.
const COLUMN_WIDTH: f64 = 22.0;
const DAY_WIDTH: f64 = 3.4;
const GUTTER: f64 = 0.8;

pub struct EventList {
    /// Each with the days that it begins, if it is an event's first.
    lines: VecDeque<(Option<Arc<Line>>, Arc<Line>)>,
    columns: usize,
    size: f64,
}

impl EventList {
    pub fn new(page: &Page, days: &[NaiveDate], area_width: f64) -> Result<Self> {
        let (settings, size) = (
            page.settings,
            page.settings.get_type_size(if page.settings.layout.traits().is_one_maze { 5.5 } else { 7.0 }),
        );

        // An event that runs over several days is listed once.
        let mut spans: Vec<(NaiveDate, NaiveDate, &str)> = Vec::new();
        let mut open = HashMap::new();
        for event in
            days.iter().flat_map(|&date| settings.calendar.event_index.on(date)).filter(|event| !event.title.is_empty())
        {
            let day = event.date;
            match open
                .get(&*event.title)
                .map(|&span: &usize| &mut spans[span])
                .filter(|span| span.1.succ_opt() == Some(day) && day.day() > 1)
            {
                Some(span) => span.1 = day,
                None => {
                    open.insert(&*event.title, spans.len());
                    spans.push((day, day, &event.title));
                }
            }
        }
        // Short titles go in more columns, which leaves more room for the maze.
        let mut widest: f64 = 4.0;
        for span in &spans {
            widest = widest.max(settings.typesetter.line(span.2, Weight::Regular)?.width);
        }
        let columns =
            ((area_width / size / (widest + DAY_WIDTH + GUTTER).min(COLUMN_WIDTH)) as usize).min(spans.len()).max(1);
        let width = area_width / size / columns as f64 - DAY_WIDTH - GUTTER;
        let mut lines = VecDeque::new();
        let mut named_month = None;
        for (first, last, title) in spans {
            if settings.layout.traits().is_one_maze && named_month.replace(first.month()) != Some(first.month()) {
                lines.push_back((
                    None,
                    settings.typesetter.line(settings.locale.month_name(first.month()), Weight::Bold)?,
                ));
            }
            let (first, last) = (first.day(), last.day());
            let mut days = Some(
                settings
                    .typesetter
                    .line(&if first == last { first.to_string() } else { format!("{first}–{last}") }, Weight::Bold)?,
            );
            lines.extend(
                settings.typesetter.wrap(title, Weight::Regular, width)?.into_iter().map(|line| (days.take(), line)),
            );
        }
        Ok(Self { lines, columns, size })
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn height(&self) -> f64 {
        self.lines.len().div_ceil(self.columns) as f64 * self.size * LEADING
    }

    /// Sets as many lines as `area` holds, and keeps the others.
    pub fn draw_into(&mut self, page: &mut Page, area: Rect) {
        let rows = ((area.height().min(self.height()) / (self.size * LEADING) + 1e-6) as usize).max(1);
        let count = self.lines.len().min(rows * self.columns);
        for (index, (days, line)) in self.lines.drain(..count).enumerate() {
            let corner = area.tile(self.columns, 1, 0.0, index / rows).corner()
                + point(0.0, ((index % rows) as f64 * LEADING + 0.92) * self.size);
            let days = days
                .map(|days| (DAY_WIDTH - 0.5 - days.width.min(DAY_WIDTH - 0.5), days, page.maze_style.accent.clone()));
            for (indent, line, ink) in days.into_iter().chain([(DAY_WIDTH, line, page.maze_style.get_text_ink())]) {
                let transform = Transform { origin: corner + point(indent * self.size, 0.0), scale: self.size };
                page.scene.add(Layer::Text, Drawing::Text(Text { line, transform, ink }));
            }
        }
    }
}
