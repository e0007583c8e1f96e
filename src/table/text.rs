//! Turns a file's bytes into text.

/// UTF-8, or UTF-16 with its byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then(|| text.into_owned())
}

/// The text, with every line ended by a line feed.
pub fn decode_lines(bytes: &[u8]) -> Result<String, String> {
    let text = decode_text(bytes)
        .ok_or("not UTF-8 text; save it as UTF-8 (in a spreadsheet, as \"CSV UTF-8\" or as an .xlsx workbook)")?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}
