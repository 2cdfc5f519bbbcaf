//! The drawings without which f-puzzles and SudokuPad do not show a rule, and what their readers would drop.

use serde_json::{Value, json};

/// Each f-puzzles key that needs a drawing, the name by which add-ons tag that drawing, and its colour.
const DRAWN: [(&str, &str, &str); 16] = [
    ("slowthermometer", "Slow Thermometer", "#C8C8C8"),
    ("renban", "Renban", "#E08AE0"),
    ("nabner", "Nabner", "#D9C25A"),
    ("whispers", "Whispers", "#6BD66B"),
    ("lockout", "Lockout", "#9AB0E8"),
    ("entropicline", "Entropic Line", "#F2B880"),
    ("modularline", "Modular Line", "#5CC4BA"),
    ("doublearrow", "Double Arrow", "#D9829F"),
    ("regionsumline", "Region Sum Line", "#5AB8F0"),
    ("zipperline", "Zipper Line", "#B99AE0"),
    ("xsum", "X Sum", "#000000"),
    ("skyscraper", "Skyscraper", "#000000"),
    ("sum", "Sum", "#000000"),
    ("rowindexer", "Row Indexer", "#7CC77C60"),
    ("columnindexer", "Column Indexer", "#C77C7C60"),
    ("boxindexer", "Box Indexer", "#7C7CC760"),
];

const WHITE: &str = "#FFFFFF";
const CLEAR: &str = "#00000000";

/// The drawings for an entry under a key, each with the key that it goes under.
pub(super) fn of(key: &str, entry: &Value) -> Vec<(&'static str, Value)> {
    let Some(&(_, name, colour)) = DRAWN.iter().find(|drawn| drawn.0 == key) else { return Vec::new() };
    let shape = |cells: Value, fill: &str, outline: &str, size: f64| json!({ "cells": cells, "baseC": fill, "outlineC": outline, "fontC": "#000000", "width": size, "height": size });
    let labelled = |mut shape: Value| {
        shape["value"] = entry["value"].clone();
        shape
    };
    let line = entry["lines"][0].as_array();
    let cells = entry["cells"].as_array().into_iter().flatten();
    let ends = || line.into_iter().flat_map(|line| line.first().into_iter().chain(line.last())).map(|end| json!([end]));
    let mut drawings =
        Vec::from_iter(line.map(|line| ("line", json!({ "lines": [line], "outlineC": colour, "width": 0.25 }))));
    match key {
        "slowthermometer" => drawings.extend(ends().take(1).map(|bulb| ("circle", shape(bulb, colour, colour, 0.7)))),
        "doublearrow" => drawings.extend(ends().map(|end| ("circle", shape(end, WHITE, colour, 0.8)))),
        "lockout" => drawings.extend(ends().map(|end| {
            let mut diamond = shape(end, WHITE, colour, 0.6);
            diamond["angle"] = 45.into();
            ("rectangle", diamond)
        })),
        "xsum" => drawings.push(("circle", labelled(shape(json!([entry["cell"]]), WHITE, colour, 0.7)))),
        "skyscraper" => drawings.push(("rectangle", labelled(shape(json!([entry["cell"]]), WHITE, colour, 0.7)))),
        "sum" => drawings.push(("circle", labelled(shape(entry["cells"].clone(), WHITE, colour, 0.35)))),
        _ => drawings.extend(cells.map(|cell| ("rectangle", shape(json!([cell]), colour, CLEAR, 1.0)))),
    }
    for (_, drawing) in drawings.iter_mut() {
        drawing["fromConstraint"] = name.into();
    }
    drawings
}

/// The key of the rule that a drawing with this tag belongs to, if the tag is known.
pub(super) fn key_for(tag: &str) -> Option<&'static str> {
    let letters = |text: &str| text.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase();
    let tag = letters(tag);
    let is_named = |drawn: &&(&str, &str, &str)| {
        drawn.0 == tag || letters(drawn.1) == tag || tag.contains("whisper") && drawn.0 == "whispers"
    };
    DRAWN.iter().find(is_named).map(|drawn| drawn.0)
}

/// Whether a key's entries come with drawings.
pub(super) fn is_drawn(key: &str) -> bool {
    DRAWN.iter().any(|drawn| drawn.0 == key)
}

/// What a well-known reader would lose of a rule, on a grid of this size.
pub(crate) fn caveat(rule: &Value, size: usize) -> Option<&'static str> {
    match rule["type"].as_str()? {
        "whispers" if rule["difference"].as_u64().is_some_and(|gap| gap != size.div_ceil(2) as u64) => {
            Some("some f-puzzles readers drop a whisper's own `difference`, and use the usual one")
        }
        "lockout-line" => Some("some f-puzzles solvers do not know lockout lines, and drop them without a word"),
        "sum-dot" => Some("some f-puzzles solvers do not know sum dots, and drop them without a word"),
        "slow-thermometer" => {
            Some("some f-puzzles solvers do not know slow thermometers, and drop them without a word")
        }
        _ => None,
    }
}
