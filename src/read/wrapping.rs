//! Takes off what a mail, a forum, a web page or a terminal puts round a line.

use std::borrow::Cow;

/// The tags that hold preformatted or quoted text, in angle or square brackets.
const TAGS: [&str; 5] = ["code", "pre", "tt", "quote", "blockquote"];

/// A line without its wrapping.
pub(crate) struct Unwrapped<'a> {
    pub(crate) text: &'a str,
    /// A fence or a tag stood before the text.
    pub(crate) is_first: bool,
    /// One stood after it.
    pub(crate) is_last: bool,
}

/// `line` without a mail's quotation marks.
pub(crate) fn unmailed(mut line: &str) -> &str {
    while let Some(rest) = line.strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

/// Takes fences and tags off both ends of a line.
pub(crate) fn unwrap(text: &str) -> Unwrapped<'_> {
    let mut line = Unwrapped { text, is_first: false, is_last: false };
    while let Some(rest) = after_opening(line.text.trim_start()) {
        line.text = rest;
        line.is_first = true;
    }
    while let Some(rest) = before_closing(line.text.trim_end()) {
        line.text = rest;
        line.is_last = true;
    }
    let code = line.text.trim().strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
    Unwrapped { text: code.filter(|code| !code.contains('`')).unwrap_or(line.text), ..line }
}

fn after_opening(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix("```").or(text.strip_prefix("~~~")).filter(|rest| !rest.starts_with("~~")) {
        let rest = rest.trim_start_matches(['`', '~']);
        let is_language = rest.len() < 16 && rest.trim().chars().all(|c| c.is_ascii_alphabetic() || "+#".contains(c));
        return Some(if is_language { "" } else { rest });
    }
    let (tag, rest) = text.strip_prefix(['<', '['])?.split_once(['>', ']'])?;
    is_tag(tag).then_some(rest)
}

fn before_closing(text: &str) -> Option<&str> {
    text.strip_suffix("```").or_else(|| {
        let (rest, tag) = text.strip_suffix(['>', ']'])?.rsplit_once(['<', '['])?;
        is_tag(tag).then_some(rest)
    })
}

fn is_tag(inside: &str) -> bool {
    let name = inside.trim_start_matches('/').split([' ', '=']).next().unwrap_or(inside);
    TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
}

/// `text` without a terminal's colours.
pub(crate) fn uncoloured(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once('\u{1b}') else { return text.into() };
    let mut plain = first.to_owned();
    for escaped in rest.split('\u{1b}') {
        match after_colour_code(escaped) {
            Some(after) => plain.push_str(after),
            None => plain.extend(["\u{1b}", escaped]),
        }
    }
    plain.into()
}

/// What follows a code such as `[1;31m`, or `[K`, which clears the line.
fn after_colour_code(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix(['m', 'K'])
}
