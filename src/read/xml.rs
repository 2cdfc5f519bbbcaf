//! Names the root of XML text, and parses it within the limits.

use roxmltree::{Document, Node, ParsingOptions};

use super::limits::{NESTING, check_parts, too_deep};
use super::plain::printable;
use crate::Error;

/// What lies inside each tag, but for comments, declarations and the like.
fn tags(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let tag = rest.split_once('<')?.1;
            let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];
            if let Some((open, close)) = skipped.into_iter().find(|(open, _)| tag.starts_with(open)) {
                rest = tag[open.len()..].split_once(close)?.1;
                continue;
            }
            let (inside, after) = tag.split_at(tag_length(tag));
            rest = after;
            return Some(inside);
        }
    })
}

/// Where the first `>` outside quotes stands, or else the length of the text.
fn tag_length(text: &str) -> usize {
    let mut quote = None;
    for (at, c) in text.char_indices() {
        match quote {
            Some(open) if open == c => quote = None,
            None if c == '"' || c == '\'' => quote = Some(c),
            None if c == '>' => return at,
            _ => {}
        }
    }
    text.len()
}

/// The parser recurses, so the depth is bounded before it starts.
fn check_depth(text: &str) -> Result<(), Error> {
    let mut depth = 0_usize;
    for tag in tags(text) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with('/') {
            depth += 1;
        }
        if depth > NESTING {
            return Err(too_deep());
        }
    }
    Ok(())
}

/// The name of the root element, if `text` starts as XML does.
pub(crate) fn root(text: &str) -> Option<&str> {
    if !text.trim_start().starts_with('<') {
        return None;
    }
    let name = tags(text).next()?.split([' ', '\t', '\n', '/']).next()?;
    (name.starts_with(char::is_alphabetic) && !name.ends_with(':') && !name.contains('@')).then_some(name)
}

/// Hands `read` each element of this name, and gives what it makes of them with their lines.
pub(crate) fn each<T>(text: &str, name: &str, mut read: impl FnMut(Node) -> T) -> Result<Vec<(usize, T)>, Error> {
    check_parts(text)?;
    check_depth(text)?;
    let xml = text.trim_start();
    let mut line = 1 + text[..text.len() - xml.len()].matches('\n').count();
    // Entities could expand past the limits that have just been checked.
    let options = ParsingOptions { allow_dtd: !xml.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(|error| {
        let message = format!("the XML is broken: {}", printable(&error.to_string()));
        Error::input(message).at_line(line + (error.pos().row as usize).saturating_sub(1))
    })?;
    let mut counted = 0;
    let mut found = Vec::new();
    for node in document.descendants().filter(|node| node.has_tag_name(name)) {
        let start = node.range().start;
        line += xml[counted..start].matches('\n').count();
        counted = start;
        found.push((line, read(node)));
    }
    if found.is_empty() { Err(Error::input(format!("this XML has no <{name}>"))) } else { Ok(found) }
}
