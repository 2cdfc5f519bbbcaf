//! The drawings without which f-puzzles and SudokuPad do not show a rule.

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
    let Some(&(_, name, colour)) = DRAWN.iter().find(|&&(own, ..)| own == key) else { return Vec::new() };
    let labelled = |cells: Value, size: f64| {
        let mut shape = shape(cells, WHITE, colour, size);
        shape["value"] = entry["value"].clone();
        shape
    };
    let mut drawings = Vec::new();
    let mut ends = Vec::new();
    if let Some(line) = entry["lines"][0].as_array() {
        drawings.push(("line", json!({ "lines": [line], "outlineC": colour, "width": 0.25 })));
        if let (Some(first), Some(last)) = (line.first(), line.last()) {
            ends = vec![json!([first]), json!([last])];
        }
    }
    match key {
        "slowthermometer" => {
            if let Some(bulb) = ends.first() {
                drawings.push(("circle", shape(bulb.clone(), colour, colour, 0.7)));
            }
        }
        "doublearrow" => {
            for end in ends {
                drawings.push(("circle", shape(end, WHITE, colour, 0.8)));
            }
        }
        "lockout" => {
            for end in ends {
                let mut diamond = shape(end, WHITE, colour, 0.6);
                diamond["angle"] = 45.into();
                drawings.push(("rectangle", diamond));
            }
        }
        "xsum" => drawings.push(("circle", labelled(json!([entry["cell"]]), 0.7))),
        "skyscraper" => drawings.push(("rectangle", labelled(json!([entry["cell"]]), 0.7))),
        "sum" => drawings.push(("circle", labelled(entry["cells"].clone(), 0.35))),
        _ => {
            for cell in entry["cells"].as_array().into_iter().flatten() {
                drawings.push(("rectangle", shape(json!([cell]), colour, CLEAR, 1.0)));
            }
        }
    }
    for (_, drawing) in &mut drawings {
        drawing["fromConstraint"] = name.into();
    }
    drawings
}

fn shape(cells: Value, fill: &str, outline: &str, size: f64) -> Value {
    json!({ "cells": cells, "baseC": fill, "outlineC": outline, "fontC": "#000000", "width": size, "height": size })
}

/// The key of the rule that a drawing with this tag belongs to, if the tag is known.
pub(super) fn key_for(tag: &str) -> Option<&'static str> {
    let letters = |text: &str| text.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase();
    let tag = letters(tag);
    for (key, name, _) in DRAWN {
        if key == tag || letters(name) == tag || (key == "whispers" && tag.contains("whisper")) {
            return Some(key);
        }
    }
    None
}

/// Whether a key's entries come with drawings.
pub(super) fn is_drawn(key: &str) -> bool {
    DRAWN.iter().any(|&(own, ..)| own == key)
}
