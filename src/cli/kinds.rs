//! `kinds`: the list of the kinds, and all about one.

use indexmap::IndexMap;
use serde_json::json;

use super::options::Format;
use super::report::json_line;
use crate::Error;
use crate::definition::{Moves, Registry};

const PAGE_WIDTH: usize = 100;

pub(super) fn list(registry: &Registry, format: Format) -> String {
    let width = registry.kinds().map(|(name, _)| name.len()).max().unwrap_or(0);
    let entry = |(kind, about): (&str, &str)| {
        let rules: Vec<_> = registry.rule_types(kind).collect();
        match format {
            Format::Line => format!("{kind}\n"),
            Format::Json => json_line(&json!({ "kind": kind, "about": about, "rules": rules })),
            Format::Text if rules.is_empty() => row(kind, width, about),
            Format::Text => row(kind, width, about) + &row(&format!("{:width$}  rules:", ""), 0, &rules.join(" ")),
        }
    };
    registry.kinds().map(entry).collect()
}

/// The text is a definition with the rest in comments, so it can be saved, edited and solved as it is.
pub(super) fn show(registry: &Registry, name: &str, format: Format) -> Result<String, Error> {
    let entry = registry.kind(name)?;
    let kind = &*entry.name;
    let about = &*entry.about;
    let example = &*entry.example;
    let mut keys = entry.keys();
    let ids = Vec::from_iter(entry.link_ids.iter().map(|id| &**id));
    let rules = Vec::from_iter(registry.rule_types(kind));
    Ok(match format {
        Format::Line => format!("{about}\n"),
        Format::Json => {
            let keys = IndexMap::<_, _>::from_iter(keys);
            json_line(
                &json!({ "kind": kind, "about": about, "rules": rules, "ids": ids, "keys": keys, "example": example }),
            )
        }
        Format::Text => {
            keys.retain(|(name, _)| !Moves::is_key(name));
            let width = keys.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
            let mut text = row("", 0, &format!("{kind}: {about}.")) + "\n";
            text.extend(keys.iter().map(|(key, help)| row(key, width, help)));
            let moves = Vec::from(Moves::KEYS.map(|(name, _)| name));
            for (heading, names) in [("A player's moves:", moves), ("Rule types:", rules), ("In puzz.link links:", ids)]
            {
                if !names.is_empty() {
                    text += "\n";
                    text += &row("", 0, &format!("{heading} {}", names.join(", ")));
                }
            }
            let comments: String = text.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect();
            [&*comments, if example.is_empty() { "" } else { "\n" }, example].concat()
        }
    })
}

/// A heading in a column of some width, and a text that is wrapped beside it.
fn row(heading: &str, width: usize, text: &str) -> String {
    let heading = if heading.is_empty() {
        String::new()
    } else {
        format!("{heading:width$} ") + if width > 0 { " " } else { "" }
    };
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if heading.len() + line.len() + word.len() < PAGE_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    format!("{heading}{}", lines.join(&format!("\n{:1$}", "", heading.len()))).trim_end().to_owned() + "\n"
}
