//! Finds where TOML and JSON definitions start and end in an input, and tells them from code that only looks alike.

use serde::de::IgnoredAny;

use crate::Error;
use crate::read::{Lines, arrays, fold_width};

/// The line between two TOML definitions in one input.
pub(crate) const TOML_SEPARATOR: &str = "---\n";

/// How far into an input the keys that mark it as TOML are looked for.
const TOML_OPENING_LINES: usize = 5000;

/// Whether the first visible characters from the next line on are `signs`.
fn starts_with_signs(lines: &mut Lines, signs: &str) -> bool {
    let mut wanted = signs.chars().peekable();
    for offset in 0..signs.len() {
        let Some(line) = lines.peek(offset) else { break };
        for c in fold_width(&line.text).chars().filter(|c| !c.is_whitespace()) {
            if wanted.next() != Some(c) {
                return false;
            } else if wanted.peek().is_none() {
                return true;
            }
        }
    }
    false
}

pub(super) fn at_json_object(lines: &mut Lines) -> bool {
    starts_with_signs(lines, "{\"")
}

pub(super) fn at_json_list(lines: &mut Lines) -> bool {
    starts_with_signs(lines, "[{\"")
}

/// Takes lines until their brackets balance. An object that is cut short ends where the next one plainly starts, so
/// that one bad JSON line doesn't swallow the rest.
pub(super) fn take_json(lines: &mut Lines) -> Result<String, Error> {
    let is_full_width = lines.peek(0).is_some_and(|line| !line.text.trim_start().starts_with(['[', '{']));
    let (mut depth, mut awaits_value) = (0, true);
    let text = lines.take_through(|line| {
        let line = &*if is_full_width { fold_width(line) } else { line.into() };
        if line.starts_with('{') && !awaits_value {
            return None;
        }
        depth += arrays::depth_change(line);
        awaits_value = line.trim_end().ends_with(['[', ',', ':']);
        Some(depth <= 0)
    })?;
    Ok(if is_full_width { fold_width(text.trim_end()).into_owned() } else { text.trim_end().to_owned() })
}

/// The items of a JSON list, each with the number of lines before it. A broken one takes the rest of the text.
pub(super) fn json_items(list: &str) -> Vec<(usize, &str)> {
    let mut items = Vec::new();
    let (mut rest, mut lines) = (list, 0);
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
fn assignment(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=')?;
    let key = key.trim().trim_matches(['"', '\'']);
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '$'));
    (is_bare && !key.is_empty()).then_some((key, value.trim()))
}

fn is_rules_heading(line: &str) -> bool {
    line.trim()
        .strip_prefix("[[")
        .is_some_and(|name| name.chars().take(2).all(char::is_alphabetic) && !name.contains(','))
}

/// Whether the next lines are a TOML definition. `board = [[5, 3, ...` and `puzzle = "53..7...` are valid TOML too,
/// but are code with a puzzle in it, which `is_puzzle` tells for one line.
pub(super) fn at_toml(lines: &mut Lines, is_puzzle: impl Fn(&str) -> bool) -> bool {
    let (mut keys, mut has_string, mut has_grid) = (0, false, false);
    let (mut has_array, mut has_rules) = (false, false);
    for offset in 0..TOML_OPENING_LINES {
        let Some(line) = lines.peek(offset) else { break };
        let line = fold_width(&line.text);
        match assignment(&line) {
            Some(("kind", _)) => return true,
            Some((key, value)) => {
                has_array |= ["board", "puzzle", "sudoku"].contains(&key) && value.starts_with('[');
                has_rules |= key == "rules";
                (keys, has_grid) = (keys + 1, has_grid || key == "grid");
                has_string |= value.starts_with(['"', '\'', '“']) && !is_puzzle(value);
            }
            None if is_rules_heading(&line) => return true,
            None if keys == 0 && !line.trim().is_empty() && !line.trim_start().starts_with('#') => return false,
            None => {}
        }
    }
    has_string && (has_grid || keys > 1) && (has_rules || !has_array)
}

/// Takes one TOML definition, and the separator after it if there is one.
pub(super) fn take_toml(lines: &mut Lines) -> Result<String, Error> {
    let mut open: Option<&str> = None;
    let text = lines.take_until(|line| {
        let code = line.split('#').next().unwrap_or(line);
        let quotes = open.or_else(|| ["\"\"\"", "'''"].into_iter().find(|&quotes| code.contains(quotes)));
        if quotes.is_some_and(|quotes| line.matches(quotes).count() % 2 == 1) {
            open = open.xor(quotes);
        }
        open.is_none() && line.trim_end() == TOML_SEPARATOR.trim_end()
    })?;
    lines.advance(1);
    Ok(text)
}
