//! Makes text plain: look-alike characters on the way in, control characters on the way out.

use std::borrow::Cow;

/// How many characters of a user's text a message quotes.
const EXCERPT_CHARS: usize = 40;

/// Turns full-width characters and typographic spaces into ASCII, and drops the invisible ones that web pages add.
pub(crate) fn fold_width(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || text.chars().all(|c| narrow(c) == Some(c)) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().filter_map(narrow).collect())
}

/// Parses a text as it is, since full-width characters belong in a title. If that fails, it is tried without them.
pub(crate) fn parse_or_fold<T, E>(text: &str, parse: impl Fn(&str) -> Result<T, E>) -> Result<T, E> {
    parse(text).or_else(|error| match fold_width(text) {
        Cow::Owned(folded) => parse(&folded).map_err(|_| error),
        Cow::Borrowed(_) => Err(error),
    })
}

/// Whether the text has something like `4.3002E+78`, which is all that a spreadsheet keeps of 81 digits.
pub(crate) fn is_rounded(text: &str) -> bool {
    text.as_bytes().windows(5).any(|end| matches!(end, [b'0'..=b'9', b'E' | b'e', b'+', b'1'..=b'8', b'0'..=b'9']))
}

/// What a message calls the cell at `index` of a grid that is `side` cells wide.
pub(crate) fn cell_name(index: usize, side: usize) -> String {
    format!("r{}c{}", index / side + 1, index % side + 1)
}

fn narrow(c: char) -> Option<char> {
    match c {
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0),
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        _ => Some(c),
    }
}

/// Spells out every character that could drive a terminal or reorder what it shows, line ends and tabs included.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(is_control) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    Cow::Owned(safe)
}

/// Spells out the same characters, but for line ends and tabs, as JSON and TOML strings do.
#[cfg(feature = "cli")]
pub(crate) fn escape_controls(text: &str) -> Cow<'_, str> {
    let needs_escape = |c: char| is_control(c) && c != '\n' && c != '\t';
    // No early exit, so that plain ASCII is passed in a few vector instructions.
    let is_plain = text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n'));
    if is_plain || !text.chars().any(needs_escape) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if needs_escape(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }).collect()
}

fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `field` without the white space and the pair of quotes around it.
pub(crate) fn unquote(field: &str) -> &str {
    let field = field.trim();
    let inside = |(open, close): (char, char)| field.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')].into_iter().find_map(inside).map_or(field, str::trim)
}

/// Whether two ASCII letters stand together.
pub(crate) fn has_word(text: &[u8]) -> bool {
    text.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_alphabetic())
}

/// The start of `text`, short and safe enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_width_text_is_folded() {
        assert_eq!(fold_width("５．\u{3000}Ａ\u{200B}\u{A0}é数"), "5. A é数");
    }

    #[test]
    fn escapes_become_visible() {
        assert_eq!(printable("a\u{1B}[2J\u{9B}\n\u{202E}é"), r"a\u{1b}[2J\u{9b}\n\u{202e}é");
        assert_eq!(excerpt(&"é".repeat(41)), "é".repeat(40) + "…");
    }
}
