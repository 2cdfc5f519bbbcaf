//! The brackets, strings and words of pasted code.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Open(char),
    Close,
    /// `;`, which ends a statement, or a row in MATLAB.
    End,
    /// `=` or `:`.
    Binding,
    Quoted(&'a str),
    Bare(&'a str),
    /// A word that can't be data: `vec!`, `grid[9][9]`, `.to_string`.
    Code(&'a str),
}

/// The tokens of some text. Commas are optional, as in NumPy's output, so they are not tokens.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    text.lines().flat_map(|mut rest| {
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
            if rest.starts_with("//") || rest.starts_with('#') {
                return None;
            }
            let first = rest.chars().next()?;
            let is_type =
                rest.strip_prefix("[]").is_some_and(|after| after.starts_with(|c: char| c == '[' || c.is_alphabetic()));
            let (token, length) = match first {
                _ if is_type => (Token::Code("[]"), 2),
                '[' | '{' | '(' => (Token::Open(first), 1),
                ']' | '}' | ')' => (Token::Close, 1),
                ';' => (Token::End, 1),
                '=' | ':' => (Token::Binding, 1),
                _ => quoted(rest, first).unwrap_or_else(|| bare(rest)),
            };
            rest = &rest[length..];
            Some(token)
        })
    })
}

/// The string that `text` starts with, if `open` is a quote, and its length with the quotes.
fn quoted(text: &str, open: char) -> Option<(Token<'_>, usize)> {
    let close = match open {
        '"' | '\'' => open,
        '“' => '”',
        '‘' => '’',
        _ => return None,
    };
    let inside = &text[open.len_utf8()..];
    let mut is_escaped = false;
    for (at, c) in inside.char_indices() {
        if c == close && !is_escaped {
            return Some((Token::Quoted(&inside[..at]), open.len_utf8() + at + close.len_utf8()));
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    Some((Token::Quoted(inside), text.len()))
}

/// The word that `text` starts with, and its length.
fn bare(text: &str) -> (Token<'_>, usize) {
    // The prefix of a string, as in `b"oath"`.
    if text.starts_with(['b', 'u', 'r', 'L']) && text[1..].starts_with(['"', '\'']) {
        return (Token::Code(""), 1);
    }
    let (word, rest) =
        text.split_at(text.find(|c: char| c.is_whitespace() || "[]{}(),;=:".contains(c)).unwrap_or(text.len()));
    let is_name = word.contains(char::is_alphabetic) || word.ends_with('>');
    let index = if is_name && !word.ends_with('!') { index_length(rest) } else { 0 };
    let is_call = index > 0 || rest.starts_with(['(', '[', '{']) || rest.starts_with("::") || word.starts_with('.');
    if (is_name && is_call) || word == "&" || (word == "new" && rest.starts_with(' ')) {
        (Token::Code(word), word.len() + index + if rest.starts_with("::") { 2 } else { 0 })
    } else {
        (Token::Bare(word), word.len())
    }
}

/// The length of the indices that `text` starts with, such as `[9][n]`. It is 0 if one is left open.
fn index_length(text: &str) -> usize {
    let mut depth = 0;
    let mut length = 0;
    for byte in text.bytes().take(64) {
        match byte {
            b'[' => depth += 1,
            b']' if depth > 0 => depth -= 1,
            _ if depth > 0 && (byte.is_ascii_alphanumeric() || byte == b'_') => {}
            _ => break,
        }
        length += 1;
    }
    if depth == 0 { length } else { 0 }
}

/// Whether an unquoted word could be one cell.
pub(super) fn is_short(word: &str) -> bool {
    let is_known = ["none", "null", "nil", "nan", "na", "qu"].iter().any(|known| word.eq_ignore_ascii_case(known));
    word.chars().nth(1).is_none() || is_known || word.parse::<f32>().is_ok()
}
