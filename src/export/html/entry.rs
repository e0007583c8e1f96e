//! The entry page of a calendar or a book: a thumbnail and a link for each maze.

use std::io::{self, Write};

use base64::Engine;

use crate::color::ink::format_hex;
use crate::export::html::markup::{WebLink, WebStyle, write_html_head};
use crate::export::xml::escape_xml;

pub struct WebCard {
    pub link: WebLink,
    pub note: String,
    /// A PNG.
    pub thumbnail: Vec<u8>,
    pub background: [u8; 3],
}

pub fn write_entry_page(style: &WebStyle, cards: &[WebCard], out: &mut dyn Write) -> io::Result<()> {
    write_html_head(style, include_str!("entry.css"), out)?;
    writeln!(out, "<h1>{}</h1>\n<ol>", escape_xml(style.title))?;
    for WebCard { link, note, thumbnail, background } in cards {
        writeln!(
            out,
            "<li><a href=\"{}\"><img alt=\"\" style=\"background: {}\" src=\"data:image/png;base64,{}\">{}</a> <small>{}</small></li>",
            link.format_href(),
            format_hex(*background),
            base64::engine::general_purpose::STANDARD.encode(thumbnail),
            escape_xml(&link.label),
            escape_xml(note),
        )?;
    }
    out.write_all(b"</ol>\n</body>\n</html>\n")
}
