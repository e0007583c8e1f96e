//! One self-contained web page on which a maze can be played.

use std::io::{self, Write};

use crate::calendar::words::{Word, Words};
use crate::draw::figure::Figure;
use crate::export::html::dates::DateTable;
use crate::export::html::graph::Graph;
use crate::export::html::markup::{WebLink, WebStyle, write_html_head};
use crate::export::svg;
use crate::export::xml::escape_xml;
use crate::scene::tree::Scene;

pub struct WebPage<'a> {
    pub style: WebStyle<'a>,
    pub figure: &'a Figure,
    /// With the solution, if one was asked for.
    pub scene: &'a Scene,
    pub words: &'a Words,
    /// Whether the solution is shown at first, if there is one.
    pub is_revealed: Option<bool>,
    pub caption: Option<&'a str>,
    pub dates: Option<DateTable>,
    /// To the previous maze, the entry page and the next maze.
    pub links: [Option<WebLink>; 3],
}

pub fn write_web_page(page: &WebPage, out: &mut dyn Write) -> io::Result<()> {
    let get_word = |word| escape_xml(page.words.get(word));
    write_html_head(
        &page.style,
        &format!(":root {{ --trace: {:.2}px; }}\n{}", page.figure.route_width, include_str!("page.css")),
        out,
    )?;
    let graph = Graph::new(page.figure);
    writeln!(out, "<header>\n<h1>{}</h1>", escape_xml(page.style.title))?;
    writeln!(out, "<p id=\"status\" role=\"status\" data-arrival=\"{}\"></p>", get_word(Word::Finish))?;
    writeln!(out, "<p id=\"timer\" role=\"timer\" hidden>0:00</p>")?;
    if graph.has_walls() {
        writeln!(
            out,
            "<button id=\"first-person\" aria-pressed=\"false\" hidden>{}</button>",
            get_word(Word::FirstPerson)
        )?;
    }
    if let Some(is_revealed) = page.is_revealed {
        let state = if is_revealed { " checked" } else { "" };
        writeln!(out, "<label><input type=\"checkbox\" id=\"reveal\"{state}>{}</label>", get_word(Word::Solution))?;
    }
    writeln!(out, "</header>\n<main>")?;
    svg::write(page.scene, page.style.title, svg::Measure::Millimetres, false, out)?;
    writeln!(out, "<canvas id=\"view\" hidden></canvas>\n</main>")?;
    if page.caption.is_some() || page.dates.is_some() {
        let caption = page.caption.map(|caption| format!("<p>{}</p>\n", escape_xml(caption))).unwrap_or_default();
        writeln!(
            out,
            "<aside>\n{caption}{}</aside>",
            page.dates.as_ref().map(DateTable::format_html).unwrap_or_default()
        )?;
    }
    let format_link = |(link, relation): (&Option<WebLink>, &str)| {
        link.as_ref().map(|link| {
            format!("<a rel=\"{relation}\" href=\"{}\">{}</a>\n", link.format_href(), escape_xml(&link.label))
        })
    };
    let links: String = page.links.iter().zip(["prev", "index", "next"]).filter_map(format_link).collect();
    if !links.is_empty() {
        writeln!(out, "<nav>\n{links}</nav>")?;
    }
    writeln!(out, "<script type=\"application/json\" id=\"graph\">{}</script>", serde_json::to_string(&graph)?)?;
    // The two modules become one script, so that the page makes no request.
    let player = include_str!("play.js").split_once("\"./view.js\";").unwrap_or_default().1;
    write!(out, "<script type=\"module\">\n{}{player}</script>\n</body>\n</html>\n", include_str!("view.js"))
}
