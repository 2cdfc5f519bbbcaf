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
            let mut quote = None;
            let is_end = |c: char| {
                match quote {
                    Some(open) if open == c => quote = None,
                    None if c == '"' || c == '\'' => quote = Some(c),
                    _ => {}
                }
                quote.is_none() && c == '>'
            };
            let inside;
            (inside, rest) = tag.split_at(tag.find(is_end).unwrap_or(tag.len()));
            return Some(inside);
        }
    })
}

/// The name of the root element, if `text` starts as XML does.
pub(crate) fn root(text: &str) -> Option<&str> {
    let name =
        tags(text.trim_start().starts_with('<').then_some(text)?).next()?.split([' ', '\t', '\n', '/']).next()?;
    Some(name).filter(|name| name.starts_with(char::is_alphabetic) && !name.ends_with(':') && !name.contains('@'))
}

/// Hands `read` each element of this name, and gives what it makes of them with their lines.
pub(crate) fn each<T>(text: &str, name: &str, mut read: impl FnMut(Node) -> T) -> Result<Vec<(usize, T)>, Error> {
    check_parts(text)?;
    // The parser recurses, so the depth is bounded before it starts.
    tags(text).try_fold(0_usize, |depth, tag| {
        let depth =
            if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!tag.ends_with('/')) };
        if depth > NESTING { Err(too_deep()) } else { Ok(depth) }
    })?;
    let xml = text.trim_start();
    let mut line = 1 + text[..text.len() - xml.len()].matches('\n').count();
    // Entities could expand past the limits that have just been checked.
    let options = ParsingOptions { allow_dtd: !xml.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(|error| {
        let message = format!("the XML is broken: {}", printable(&error.to_string()));
        Error::input(message).at_line(line + (error.pos().row as usize).saturating_sub(1))
    })?;
    let mut counted = 0;
    let found = document.descendants().filter(|node| node.has_tag_name(name)).map(|node| {
        line += xml[std::mem::replace(&mut counted, node.range().start)..counted].matches('\n').count();
        (line, read(node))
    });
    Some(found.collect::<Vec<_>>())
        .filter(|found| !found.is_empty())
        .ok_or_else(|| Error::input(format!("this XML has no <{name}>")))
}
