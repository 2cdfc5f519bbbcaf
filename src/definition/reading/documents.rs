//! Finds where TOML and JSON definitions start and end in an input, and tells them from code that only looks alike.

use serde::de::IgnoredAny;

use crate::Error;
use crate::read::wrapping::unwrap;
use crate::read::{Lines, arrays, fold_width};

/// The line between two TOML definitions in one input.
pub(crate) const TOML_SEPARATOR: &str = "---\n";

/// How far into an input the keys that mark it as TOML are looked for.
const TOML_OPENING_LINES: usize = 5000;

/// Whether the first visible characters from the next line on are `signs`.
pub(super) fn starts_with_signs(lines: &mut Lines, signs: &str) -> bool {
    let mut wanted = signs.chars().peekable();
    // Each sign may have a line of its own, and a few blank ones may lie between.
    for offset in 0..signs.len() + 4 {
        let Some(line) = lines.peek(offset) else { break };
        for c in line.chars().filter(|c| !c.is_whitespace()) {
            if wanted.next() != Some(c) {
                return false;
            } else if wanted.peek().is_none() {
                return true;
            }
        }
    }
    false
}

/// Takes lines until their brackets balance. An object that is cut short ends where the next one plainly starts, so
/// that one bad JSON line doesn't swallow the rest.
pub(super) fn take_json(lines: &mut Lines) -> Result<String, Error> {
    let mut depth = 0;
    let mut awaits_value = true;
    let mut is_full_width = None;
    let text = lines.take_written(|line, is_at_edge, text| {
        let line = unwrap(line).text;
        // The first line shows whether the brackets are full-width ones.
        let is_full_width = *is_full_width.get_or_insert_with(|| !line.trim_start().starts_with(['[', '{']));
        let line = &*if is_full_width { fold_width(line) } else { line.into() };
        if (line.starts_with('{') && !awaits_value) || (is_at_edge && !text.is_empty()) {
            return None;
        }
        text.push_str(line);
        depth += arrays::depth_change(line);
        awaits_value = line.trim_end().ends_with(['[', ',', ':']);
        Some(depth <= 0)
    })?;
    Ok(text.trim_end().to_owned())
}

/// The items of a JSON list, each with the number of lines before it. A broken one takes the rest of the text.
pub(super) fn json_items(list: &str) -> Vec<(usize, &str)> {
    let mut items = Vec::new();
    let mut rest = list;
    let mut lines = 0;
    loop {
        let item = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | ','));
        if item.is_empty() {
            return items;
        }
        let mut values = serde_json::Deserializer::from_str(item).into_iter::<IgnoredAny>();
        let length = if matches!(values.next(), Some(Ok(_))) { values.byte_offset() } else { item.len() };
        lines += rest[..rest.len() - item.len()].matches('\n').count();
        items.push((lines, &item[..length]));
        lines += item[..length].matches('\n').count();
        rest = &item[length..];
    }
}

/// Whether `json` has `key`, at any depth, with a value that starts with `value`.
pub(super) fn has_json_key(json: &str, key: &str, value: &str) -> bool {
    json.match_indices(key).any(|(at, _)| {
        let after = json[at + key.len()..].strip_prefix('"').and_then(|after| after.trim_start().strip_prefix(':'));
        json[..at].ends_with('"') && after.is_some_and(|after| after.trim_start().starts_with(value))
    })
}

/// The key and the value, if `line` is `key = value`.
pub(super) fn assignment(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=')?;
    let key = key.trim().trim_matches(['"', '\'']);
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '$'));
    (is_bare && !key.is_empty()).then_some((key, value.trim()))
}

/// Whether a line opens a `[[rules]]` table, or a genre's.
fn is_heading(line: &str) -> bool {
    if ["[genre]", "[genre."].into_iter().any(|opening| line.trim_start().starts_with(opening)) {
        return true;
    }
    let name = line.trim().strip_prefix("[[").and_then(|rest| rest.split_once("]]"));
    name.is_some_and(|(name, _)| name.chars().take(2).all(char::is_alphabetic) && !name.contains([',', ' ']))
}

/// Whether `line` could start a TOML definition amid other text.
pub(super) fn may_start_toml(line: &str) -> bool {
    assignment(line).is_some_and(|(_, value)| !is_data(value) || value.contains(':')) || is_heading(line)
}

/// A string that is long enough to be a whole puzzle.
fn is_data(value: &str) -> bool {
    value.split_whitespace().next().is_some_and(|word| word.len() > 64 && !word.starts_with('['))
}

/// Whether the next lines are a TOML definition, and if not, how many were looked at. One that has a `kind` or rules is
/// sure. Without them it needs strings, since `board = [[5, 3, ...` and `puzzle = "53..7...` are valid TOML too.
pub(super) fn at_toml(lines: &mut Lines, is_first: bool, is_wrapped: bool) -> Result<(), usize> {
    let mut keys = 0;
    let mut has_string = false;
    let mut has_grid = false;
    let mut is_code = false;
    let mut offset = 0;
    while offset < TOML_OPENING_LINES && !(is_code && lines.would_wait(offset)) {
        let Some(line) = lines.peek(offset) else { break };
        match assignment(line) {
            Some(("kind" | "rules", _)) => return Ok(()),
            Some(("board" | "words", value)) if keys == 0 && value.contains("],") && value.contains('=') => break,
            Some((key, value)) => {
                is_code |=
                    ["board", "word"].contains(&key) || (["puzzle", "sudoku"].contains(&key) && value.starts_with('['));
                keys += 1;
                has_grid = has_grid || key == "grid";
                has_string |= value.starts_with(['"', '\'', '“']) && !is_data(value);
            }
            None if is_heading(line) => return Ok(()),
            None if keys == 0 && !line.trim().is_empty() && !line.trim_start().starts_with('#') => break,
            None => {}
        }
        offset += 1;
        if (keys == 0 || is_code || is_wrapped) && !lines.would_wait(offset) && lines.is_at_edge(offset) {
            break;
        }
    }
    let has_keys = if is_first { has_grid || keys > 1 } else { has_grid && keys > 1 };
    if has_keys && has_string && !is_code { Ok(()) } else { Err(offset) }
}

/// Takes one TOML definition, and the separator after it if there is one. If it `is_wrapped` in a fence or a tag, it
/// ends with that.
pub(super) fn take_toml(lines: &mut Lines, is_wrapped: bool) -> Result<String, Error> {
    // The quotes of the multi-line string that is open, within which nothing is wrapping or a separator.
    let mut open: Option<&str> = None;
    lines.take_written(|mut line, is_at_edge, text| {
        if is_wrapped && open.is_none() {
            if is_at_edge && !text.is_empty() {
                return None;
            }
            line = unwrap(line).text;
        }
        let code = line.split('#').next().unwrap_or(line);
        let quotes = open.or_else(|| ["\"\"\"", "'''"].into_iter().find(|&quotes| code.contains(quotes)));
        if quotes.is_some_and(|quotes| line.matches(quotes).count() % 2 == 1) {
            open = open.xor(quotes);
        }
        let is_separator = open.is_none() && line.trim_end() == TOML_SEPARATOR.trim_end();
        text.push_str(if is_separator { "" } else { line });
        Some(is_separator)
    })
}
