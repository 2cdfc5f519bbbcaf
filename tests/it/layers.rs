//! The layers of `docs/architecture.md`: imports point one way, and the engine knows no puzzle.

use std::fs;

use crate::support::{files_under, root};

/// From the bottom up.
const LAYERS: [&str; 10] =
    ["read", "picture", "analysis", "clues", "link", "definition", "rules", "play", "plugins", "cli"];

/// The modules of the engine, from the bottom up.
const ENGINE: [&str; 20] = [
    "activity",
    "conflict",
    "limits",
    "lists",
    "room",
    "shard",
    "search",
    "driver",
    "cells",
    "forms",
    "setup",
    "inference",
    "constraint",
    "alternative",
    "guarded",
    "model",
    "propagate",
    "walk",
    "accelerate",
    "solve",
];

/// Each file of a layer with its code, without comments and tests.
fn code_of(layer: &str) -> Vec<(String, String)> {
    let files = files_under(&format!("src/{layer}")).into_iter().map(|path| path.to_string_lossy().into_owned());
    let code = |path: String| {
        let text = fs::read_to_string(root().join(&path)).unwrap();
        let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
        (path, lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))
    };
    files.filter(|path| path.ends_with(".rs") && !path.contains("tests")).map(code).collect()
}

#[test]
fn imports_point_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let mut above = LAYERS[index + 1..].to_vec();
        if above.contains(&"plugins") {
            above.extend(["sudoku", "words", "grid_kind"]);
        }
        for (path, code) in code_of(layer) {
            // Users find `Play` beside `Definition`.
            let code = code.replace("pub use crate::play::Play;", "");
            let upward = above.iter().find(|name| code.contains(&format!("crate::{name}::")));
            assert_eq!(upward, None, "in {path}");
        }
    }
}

/// The word after each `prefix`.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let word = |rest: &'a str| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
    code.split(prefix).skip(1).map(word).collect()
}

#[test]
fn the_engines_modules_import_each_other_in_no_circle() {
    let rank = |name: &str| ENGINE.iter().position(|&module| module == name);
    for (path, code) in code_of("core/engine") {
        let steps: Vec<&str> = path.trim_end_matches(".rs").split(['/', '\\']).skip(3).collect();
        if steps == ["mod"] {
            continue;
        }
        let own = rank(steps[0]).unwrap_or_else(|| panic!("{path} has no place in the order"));
        let mut used = names_after(&code, "crate::engine::");
        if matches!(steps[..], [_] | [_, "mod"]) {
            used.extend(names_after(&code, "super::"));
        }
        // A name that is no module comes by way of the engine's root, which could hide any import.
        assert!(used.iter().all(|name| rank(name).is_some_and(|other| other <= own)), "{path} uses {used:?}");
        assert!(!code.contains("super::super"), "in {path}");
    }
}

#[test]
fn only_the_portfolio_names_the_accelerators_and_only_by_their_trait() {
    let outside = code_of("core/engine").into_iter().filter(|(path, _)| !path.contains("accelerate"));
    let uses: Vec<_> = outside.filter(|(_, code)| code.contains("accelerate::")).collect();
    assert!(matches!(&uses[..], [(path, _)] if path.ends_with("portfolio.rs")));
    assert!(uses[0].1.contains("use crate::engine::accelerate::{self, Accelerator};"));
    assert_eq!(names_after(&uses[0].1, "accelerate::"), ["", "may_suit", "choose"]);
}

#[test]
fn the_engine_names_no_puzzle() {
    let files = code_of("core/engine");
    assert!(!files.is_empty());
    for (path, code) in files {
        let named =
            ["sudoku", "boggle", "nonogram", "std::fs"].into_iter().find(|name| code.to_lowercase().contains(name));
        assert_eq!(named, None, "in {path}");
    }
}
