//! Reads OpenSudoku's XML collections.

use roxmltree::{Document, ParsingOptions};

use super::row::Cut;
use super::{Found, Layout, Mark, Stated, check_count, one_line};
use crate::Error;
use crate::read::limits::{NESTING, check_parts, too_deep};
use crate::read::{excerpt, printable};

/// The games in `xml`, which starts on line `first_line`.
pub(super) fn read(xml: &str, first_line: usize, stated: &Stated) -> Result<Vec<Found>, Error> {
    check_nesting(xml)?;
    check_parts(xml)?;
    check_count(xml.matches("<game").count())?;
    let xml = xml.trim_start();
    // Entities could expand past the limits that have just been checked.
    let options = ParsingOptions { allow_dtd: !xml.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(|error| {
        let line = first_line + (error.pos().row as usize).saturating_sub(1);
        Error::input(format!("the XML is broken: {}", printable(&error.to_string()))).at_line(line)
    })?;
    let root = document.root_element().tag_name().name();
    if root != "opensudoku" {
        return Err(Error::unsupported(format!("this XML holds <{}>, not <opensudoku>", excerpt(root))));
    }
    let (mut line, mut counted) = (first_line, 0);
    let games = document.descendants().filter(|node| node.has_tag_name("game")).map(|game| {
        line += xml[counted..game.range().start].matches('\n').count();
        counted = game.range().start;
        let data = game.attribute("data").ok_or_else(|| Error::input("this <game> has no `data`"));
        Found::new(line, data.and_then(|data| game_data(data.trim(), stated)))
    });
    Ok(games.collect())
}

/// The XML parser recurses, so the depth is bounded before it starts. Only a tag that plainly closes an element
/// counts as doing so, which can overstate the depth but never hide it.
fn check_nesting(xml: &str) -> Result<(), Error> {
    let mut depth = 0_usize;
    let mut rest = xml;
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped =
            [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")].into_iter().find(|(open, _)| tag.starts_with(open));
        if let Some((open, close)) = skipped {
            rest = tag[open.len()..].split_once(close).map_or("", |(_, after)| after);
            continue;
        }
        let inside = &tag[..tag_length(tag)];
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.ends_with('/') {
            depth += 1;
        }
        if depth > NESTING {
            return Err(too_deep());
        }
        rest = &tag[inside.len()..];
    }
    Ok(())
}

/// The length of `tag` up to the first `>` outside quotes.
fn tag_length(tag: &str) -> usize {
    let mut quote = None;
    let is_end = |c: char| {
        match quote {
            Some(open) if open == c => quote = None,
            None if c == '"' || c == '\'' => quote = Some(c),
            _ => {}
        }
        quote.is_none() && c == '>'
    };
    tag.find(is_end).unwrap_or(tag.len())
}

/// Either plain digits, or a version and then `value|notes|editable|` for each cell.
fn game_data(data: &str, stated: &Stated) -> Result<Layout, Error> {
    if !data.contains('|') {
        return one_line::from_cells(Cut::Packed.cells(data), stated);
    }
    let cells = match data.strip_prefix("version:") {
        Some(rest) => rest.trim_start().split_once(char::is_whitespace).map_or("", |(_, cells)| cells),
        None => data,
    };
    let fields: Vec<&str> = cells.trim().trim_end_matches('|').split('|').map(str::trim).collect();
    let (cells, extra) = fields.as_chunks::<3>();
    if !extra.is_empty() || cells.iter().any(|[_, _, editable]| !matches!(*editable, "0" | "1")) {
        return Err(Error::input("each cell of a saved game should be `value|notes|editable|`"));
    }
    let mut layout = one_line::from_cells(cells.iter().map(|[value, ..]| *value).collect(), stated)?;
    for (mark, [_, _, editable]) in layout.cells.iter_mut().zip(cells) {
        if let (Mark::Given(value), "1") = (&*mark, *editable) {
            *mark = Mark::Entry(*value);
        }
    }
    Ok(layout)
}
