//! Text as one cell of CSV or TSV.

const QUOTE: u8 = b'"';
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
/// Some spreadsheets also part cells at semicolons and tabs.
const NEEDS_QUOTES: [char; 6] = [',', '"', '\n', '\r', ';', '\t'];

/// Appends text that we did not choose, so that it is one cell and no formula. Its bytes stay as
/// they are, whatever their encoding.
pub(super) fn any_text(buffer: &mut Vec<u8>, bytes: &[u8], separator: u8) {
    let text = &*String::from_utf8_lossy(bytes);
    let is_quoted = text.contains(NEEDS_QUOTES);
    if is_quoted {
        buffer.push(QUOTE);
    }
    if text.trim_start_matches(' ').starts_with(FORMULA_STARTS) && !is_negative_number(text) {
        buffer.push(b'\'');
    }
    for &byte in bytes {
        if byte == QUOTE {
            buffer.push(QUOTE);
        }
        buffer.push(byte);
    }
    if is_quoted {
        buffer.push(QUOTE);
    }
    buffer.push(separator);
}

/// Such as `-3`, `-0.5`, `-0,5` or `-1e-3`, and not `-inf`.
fn is_negative_number(text: &str) -> bool {
    text.starts_with('-')
        && text.ends_with(|last: char| last.is_ascii_digit())
        && text.replacen(',', ".", 1).parse::<f64>().is_ok()
}
