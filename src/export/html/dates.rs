//! A month's dates and events, beside its maze.

use crate::export::xml::escape_xml;

pub struct WebDay {
    pub is_day_off: bool,
    pub events: Vec<String>,
}

pub struct DateTable {
    pub title: String,
    pub weekdays: Vec<String>,
    pub first_column: usize,
    pub days: Vec<WebDay>,
}

impl DateTable {
    pub fn format_html(&self) -> String {
        let (mut cells, mut events) = (vec!["<td></td>".to_owned(); self.first_column], String::new());
        for (day, number) in self.days.iter().zip(1..) {
            let classes = [(day.is_day_off, "day-off"), (!day.events.is_empty(), "has-events")]
                .map(|(is_set, class)| if is_set { class } else { "" });
            cells.push(format!("<td class=\"{}\">{number}</td>", classes.join(" ").trim()));
            events.extend(day.events.iter().map(|title| format!("<dt>{number}</dt><dd>{}</dd>\n", escape_xml(title))));
        }
        let header: String = self.weekdays.iter().map(|name| format!("<th>{}</th>", escape_xml(name))).collect();
        let rows: String = cells.chunks(7).map(|week| format!("<tr>{}</tr>\n", week.concat())).collect();
        format!(
            "<table>\n<caption>{}</caption>\n<tr>{header}</tr>\n{rows}</table>\n<dl>\n{events}</dl>\n",
            escape_xml(&self.title)
        )
    }
}
