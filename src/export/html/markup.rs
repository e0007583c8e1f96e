//! What the web pages share: the head, and links.

use std::io::{self, Write};

use crate::color::ink::format_hex;
use crate::export::xml::escape_xml;

pub struct WebStyle<'a> {
    pub title: &'a str,
    pub language: &'a str,
    pub is_right_to_left: bool,
    /// The paper, the text and the accent.
    pub colors: [[u8; 3]; 3],
}

/// A link to a file in the same directory.
pub struct WebLink {
    pub file_name: String,
    pub label: String,
}

impl WebLink {
    pub fn format_href(&self) -> String {
        const RESERVED: &percent_encoding::AsciiSet =
            &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
        percent_encoding::utf8_percent_encode(&self.file_name, RESERVED).to_string()
    }
}

/// Writes all that comes before the body's content.
pub fn write_html_head(style: &WebStyle, stylesheet: &str, out: &mut dyn Write) -> io::Result<()> {
    let ([paper, ink, accent], direction) =
        (style.colors.map(format_hex), if style.is_right_to_left { "rtl" } else { "ltr" });
    write!(
        out,
        "<!doctype html>\n<html lang=\"{}\" dir=\"{direction}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{}</title>\n\
         <style>\n:root {{ --paper: {paper}; --ink: {ink}; --accent: {accent}; }}\n{stylesheet}</style>\n</head>\n<body>\n",
        escape_xml(style.language),
        escape_xml(style.title),
    )
}
