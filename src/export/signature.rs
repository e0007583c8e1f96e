//! Marks files as mazeprint's, and recognises them, so that other people's files are never replaced.

use std::io::{self, Write};

/// The four high bytes after a PDF's header. Any program that saves the file again writes its own.
pub const PDF_BINARY_MARK: [u8; 4] = [0xED, 0xE1, 0xFA, 0xE5];
pub const INDEX_HEADER: &str = "number,label,caption,level,difficulty,page";
/// The first IDAT chunk holds only the zlib header, which no other encoder does.
const PNG_FIRST_CHUNK: &[u8] = b"\0\0\0\x02IDAT\x78\x5E";

/// `name` is that of [`crate::File::name`], which tells a member of a set from a file named by hand.
pub fn format_signature(name: &str) -> String {
    format!("mazeprint({})", name.trim_start_matches('-'))
}

/// Ends an SVG or HTML file with a comment that any edit invalidates.
pub fn write_signed_markup(
    signature: &str,
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut checked = io::BufWriter::new(flate2::CrcWriter::new(out));
    write(&mut checked)?;
    let checked = checked.into_inner().map_err(io::IntoInnerError::into_error)?;
    let checksum = checked.crc().sum();
    writeln!(checked.into_inner(), "<!-- {signature} {checksum:08x} -->")
}

/// True if mazeprint wrote `bytes`, as far as the format can show. With `name`, which is that of
/// [`crate::File::name`], a picture or web page must also have been written under that name.
pub fn is_own_output(bytes: &[u8], name: Option<&str>) -> bool {
    let contains = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    let signature = name.map_or("mazeprint(".into(), format_signature);
    let head = &bytes[..bytes.len().min(1_400)];
    if bytes.starts_with(b"%PDF") {
        // A second %%EOF is another program's incremental update.
        let is_marked = head.get(10..14) == Some(&PDF_BINARY_MARK)
            || (head.get(10..14) == Some(b"\xBB\xAD\xC0\xDE") && contains(bytes, b"/Producer(mazeprint)"));
        is_marked && !contains(&bytes[..bytes.len().saturating_sub(8)], b"\n%%EOF")
    } else if bytes.starts_with(b"\x89PNG") {
        contains(head, PNG_FIRST_CHUNK) && (name.is_none() || contains(head, signature.as_bytes()))
    } else if bytes.starts_with(b"GIF89a") {
        contains(head, signature.as_bytes())
    } else if bytes.starts_with(b"<") {
        let (content, comment) = bytes
            .split_at(bytes[..bytes.len() - 1].iter().rposition(|&byte| byte == b'\n').map_or(0, |index| index + 1));
        contains(comment, signature.as_bytes())
            && comment.ends_with(format!(" {:08x} -->\n", zlib_rs::crc32::crc32(0, content)).as_bytes())
    } else {
        bytes.starts_with(br#"{"format":1,"seed":"#)
            || bytes.starts_with(INDEX_HEADER.as_bytes())
            || str::from_utf8(bytes).is_ok_and(is_character_maze)
    }
}

fn is_character_maze(text: &str) -> bool {
    let is_maze_character = |character| {
        matches!(character, ' ' | '\n' | '#' | '+' | '-' | '|' | '.' | '•' | 'S' | 'E' | '\u{2800}'..='\u{28ff}')
    };
    text.matches('E').count() == 1
        && text.matches('S').count() <= 1
        && text.lines().count() > 1
        && text.chars().all(is_maze_character)
}
