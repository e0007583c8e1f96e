//! Divides a month's page.

use crate::geometry::primitives::Rect;
use crate::geometry::units::MM;
use crate::layout::page::get_footer_height;
use crate::layout::settings::DocumentSettings;
use crate::layout::theme::Arrangement;

/// Heights that depend on a month's content.
#[derive(Clone, Copy)]
pub struct ContentHeights {
    pub list: f64,
    pub footer: f64,
    /// Beyond its first line.
    pub caption: f64,
}

impl ContentHeights {
    /// For a month with nothing added.
    pub fn get_nominal(settings: &DocumentSettings) -> Self {
        Self { list: 0.0, footer: get_footer_height(settings), caption: 0.0 }
    }
}

/// The parts of a month's page.
pub struct MonthRegions {
    pub heading: Rect,
    /// With the caption and the photo of an illustrated month.
    pub maze: Rect,
    /// In the days layout, the strip for the weekdays' names.
    pub dates: Rect,
    pub list: Rect,
    pub footer: Rect,
    /// The box that an illustrated month tints. A side on the page's margin may reach further.
    pub panel: Rect,
}

impl MonthRegions {
    pub fn new(settings: &DocumentSettings, mut area: Rect, heights: ContentHeights) -> Self {
        let (mm, arrangement, height) = (MM * settings.unit(), settings.theme.data().arrangement, area.height());
        let (whole, is_illustrated) = (area, settings.is_illustrated);
        let has_events = !settings.calendar.event_index.events().is_empty();
        let dates_height = height * if has_events { 0.285 } else { 0.25 };
        // Beside a panel of full height, the footer and the list keep to the dates' column.
        let mut side_panel = None;
        if is_illustrated && settings.is_landscape() {
            let width = area.width() * if arrangement == Arrangement::LargeDates { 0.52 } else { 0.58 };
            let cut = if arrangement == Arrangement::DatesFirst { Rect::cut_right } else { Rect::cut_left };
            side_panel = Some(cut(&mut area, width));
            cut(&mut area, 12.0 * mm);
        }
        let footer = area.cut_bottom(heights.footer);
        area.cut_bottom(2.0 * mm);
        let list = area.cut_bottom(heights.list);
        area.cut_bottom(if heights.list > 0.0 { 2.5 * mm } else { 0.0 });
        let (heading, dates, mut panel);
        panel = None;
        match (settings.is_landscape(), arrangement) {
            (landscape, _) if settings.layout.traits().has_rooms => {
                heading = area.cut_top(if landscape { 21.0 } else { 27.0 } * mm + heights.caption);
                dates = area.cut_top(settings.get_type_size(9.0) * 1.9);
                area.cut_left(if settings.calendar.week_numbers { settings.get_type_size(7.0) * 2.6 } else { 0.0 });
            }
            (true, _) if is_illustrated => {
                let is_open = arrangement != Arrangement::LargeDates && !has_events;
                area.cut_top(if is_open { area.height() * 0.1 } else { 0.0 });
                area.cut_bottom(if is_open { area.height() * 0.12 } else { 0.0 });
                (heading, dates) =
                    (area.cut_top(if arrangement == Arrangement::LargeDates { 17.0 } else { 32.0 } * mm), area);
                area = side_panel.unwrap_or(area);
            }
            (false, Arrangement::DatesFirst) => {
                heading = area.cut_top(if is_illustrated { 18.0 * mm } else { 26.0 * mm + heights.caption });
                dates = area.cut_top(dates_height);
                area.cut_top(3.0 * mm);
            }
            (false, Arrangement::LargeDates) if is_illustrated => {
                dates = area.cut_bottom(height * 0.36 - heights.list * 0.5);
                area.cut_bottom(5.0 * mm);
                panel = Some(area);
                heading = Rect { bottom: area.top + 13.0 * mm, right: area.left + area.width() * 0.27, ..area };
                area.cut_left(area.width() * 0.17);
            }
            (false, _) if is_illustrated => {
                (dates, heading) = (area.cut_bottom(dates_height), area.cut_bottom(17.0 * mm));
                area.cut_bottom(8.0 * mm);
            }
            (false, Arrangement::LargeDates) => {
                dates = area.cut_bottom(height * 0.51 - heights.list);
                area.cut_bottom(3.0 * mm);
                heading = area.cut_left(area.width() * 0.23);
                area.cut_left(3.0 * mm);
            }
            (false, _) => {
                heading = area.cut_top(27.0 * mm + heights.caption);
                dates = area.cut_bottom(dates_height);
                area.cut_bottom(4.0 * mm);
            }
            (true, Arrangement::LargeDates) => {
                dates = area.cut_right(area.width() * 0.535);
                area.cut_right(7.0 * mm);
                heading = area.cut_top(36.0 * mm + heights.caption);
            }
            (true, _) => {
                let cut = if arrangement == Arrangement::DatesFirst { Rect::cut_left } else { Rect::cut_right };
                let mut column = cut(&mut area, whole.width() * 0.375);
                cut(&mut area, 10.0 * mm);
                column.cut_top(5.0 * mm);
                column.cut_bottom(5.0 * mm);
                dates = column.cut_bottom(column.height() * if has_events { 0.72 } else { 0.58 });
                heading = column.cut_top((column.height() - 3.0 * mm).min(46.0 * mm + heights.caption));
            }
        }
        Self { heading, maze: area, dates, list, footer, panel: panel.unwrap_or(area) }
    }
}
