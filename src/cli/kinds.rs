//! `kinds`: the list of the kinds, and all about one.

use indexmap::IndexMap;
use serde_json::json;

use super::options::Format;
use super::report::json_line;
use crate::Error;
use crate::definition::{Found, Moves, Registry};

const PAGE_WIDTH: usize = 100;

pub(super) fn list(registry: &Registry, format: Format) -> String {
    let width = registry.kinds().map(|(name, _)| name.len()).max().unwrap_or(0);
    let entry = |(kind, about): (&str, &str)| {
        let rules: Vec<_> = registry.rule_types(kind).collect();
        let also = registry.other_names(kind);
        let below = |heading: &str, names: String| {
            if names.is_empty() { names } else { row(&format!("{:width$}  {heading}:", ""), 0, &names) }
        };
        match format {
            Format::Line => format!("{kind}\n"),
            Format::Json => json_line(&json!({ "kind": kind, "about": about, "also": also, "rules": rules })),
            Format::Text => {
                row(kind, width, about) + &below("also", also.join(", ")) + &below("rules", rules.join(" "))
            }
        }
    };
    registry.kinds().map(entry).collect()
}

/// The text is a definition with the rest in comments, so it can be saved, edited and solved as it is.
pub(super) fn show(registry: &Registry, name: &str, format: Format) -> Result<String, Error> {
    let Found { entry, variant } = registry.find(name)?;
    let kind = &*entry.name;
    let about = &*entry.about;
    let example = variant.unwrap_or(&entry.example);
    let also = registry.other_names(kind);
    let mut keys = entry.keys();
    let ids = Vec::from_iter(entry.link_ids.iter().map(|id| &**id));
    let rules = Vec::from_iter(registry.rule_types(kind));
    Ok(match format {
        Format::Line => format!("{about}\n"),
        Format::Json => {
            let keys = IndexMap::<_, _>::from_iter(keys);
            json_line(
                &json!({ "kind": kind, "about": about, "also": also, "rules": rules, "ids": ids, "keys": keys, "example": example }),
            )
        }
        Format::Text => {
            keys.retain(|(name, _)| !Moves::is_key(name));
            let width = keys.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
            let mut text = row("", 0, &format!("{kind}: {about}.")) + "\n";
            text.extend(keys.iter().map(|(key, help)| row(key, width, help)));
            let moves = Vec::from(Moves::KEYS.map(|(name, _)| name));
            for (heading, names) in [
                ("Also found as:", also),
                ("A player's moves:", moves),
                ("Rule types:", rules),
                ("In puzz.link links:", ids),
            ] {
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

/// The genre file that a built-in kind is written in, under its example.
pub(super) fn source(registry: &Registry, name: &str) -> Result<String, Error> {
    let entry = registry.kind(name)?;
    let source =
        entry.source.ok_or_else(|| Error::unsupported(format!("{} is not a built-in genre file", entry.name)))?;
    let example = entry.example.split_inclusive('\n').filter(|line| !line.starts_with("kind = "));
    Ok(example.chain(["\n", source]).collect())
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
