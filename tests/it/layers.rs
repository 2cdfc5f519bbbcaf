//! The layers of `docs/architecture.md`: imports point one way, and the engine knows no puzzle.

use std::fs;

use crate::support::{files_under, root};

/// From the bottom up.
const LAYERS: [&str; 10] =
    ["engine", "grid", "read", "picture", "constraints", "analysis", "definition", "testing", "plugins", "cli"];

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
        let plugin_names = ["sudoku", "words", "grid_kind"].iter().filter(|_| !["plugins", "cli"].contains(layer));
        let above: Vec<_> = LAYERS[index + 1..].iter().chain(plugin_names).collect();
        for (path, code) in code_of(layer) {
            let upward = above.iter().find(|name| code.contains(&format!("crate::{name}::")));
            assert_eq!(upward, None, "in {path}");
        }
    }
}

#[test]
fn the_engine_names_no_puzzle() {
    let files = code_of("engine");
    assert!(!files.is_empty());
    for (path, code) in files {
        let named =
            ["sudoku", "boggle", "nonogram", "std::fs"].into_iter().find(|name| code.to_lowercase().contains(name));
        assert_eq!(named, None, "in {path}");
    }
}
