//! The manual's commands print what it shows, and its definitions load.

use std::fs;
use std::path::PathBuf;

use gridwright::definition::{Context, Definition, Registry, Task};

use crate::support::{files_under, root, run};

/// Each fenced block of this language, with its page.
fn blocks(language: &str) -> Vec<(PathBuf, String)> {
    let pages = files_under("docs").into_iter().chain([PathBuf::from("README.md")]);
    let mut blocks = Vec::new();
    for page in
        pages.filter(|page| page.extension().is_some_and(|extension| extension == "md") && root().join(page).exists())
    {
        let text = fs::read_to_string(root().join(&page)).unwrap();
        let fenced = text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        blocks
            .extend(fenced.filter(|(tag, _)| tag.trim() == language).map(|(_, body)| (page.clone(), body.to_owned())));
    }
    blocks
}

/// Runs `gridwright ... [< FILE] [| gridwright ...]`, and returns standard output and then standard error.
/// Files that it writes go to a scratch folder.
fn shell(line: &str) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let words = shlex::split(line).unwrap_or_else(|| panic!("unbalanced quotes in `{line}`"));
    let (mut piped, mut messages) = (String::new(), String::new());
    for stage in words.split(|word| word == "|") {
        let (mut arguments, mut words, mut is_redirected) = (Vec::new(), stage.iter(), false);
        assert_eq!(words.next().unwrap(), "gridwright", "only gridwright can be run: `{line}`");
        while let Some(word) = words.next() {
            match word.as_str() {
                "<" => piped = fs::read_to_string(root().join(words.next().unwrap())).unwrap(),
                ">" => is_redirected = words.next().is_some(),
                "-o" | "--output" => {
                    arguments.push(format!("--output={}", scratch.path().join(words.next().unwrap()).display()));
                }
                _ => arguments.push(word.clone()),
            }
        }
        let run = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>(), &piped);
        piped = if is_redirected { String::new() } else { run.out };
        messages += &run.err;
    }
    piped + &messages
}

/// Whether the lines are the same, but that a shown `...` stands for any number of them.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        Some((first, rest)) => printed.first() == Some(first) && matches(rest, &printed[1..]),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

#[test]
fn commands_print_what_the_pages_show() {
    let blocks = blocks("console");
    let mut faults = Vec::new();
    for (page, block) in &blocks {
        for example in format!("\n{block}").replace("\\\n", "").split("\n$ ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let printed = shell(line);
            if !matches(&lines(shown), &lines(&printed)) {
                faults.push(format!("{}: `{line}` printed:\n{printed}", page.display()));
            }
        }
    }
    assert!(!blocks.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

/// The table's rows, as the registry has them.
const NOT_GENRES: [&str; 11] = [
    "sudoku",
    "grid",
    "crossword",
    "criss-cross",
    "codeword",
    "word-search",
    "boggle",
    "word-cover",
    "nonogram",
    "exact-cover",
    "polyominoes",
];

#[test]
fn the_page_of_genres_lists_each_as_it_is() {
    let names = run(&["kinds", "--format", "line"], "").out;
    let mut rows = String::new();
    for name in names.lines().collect::<std::collections::BTreeSet<_>>() {
        let kind: serde_json::Value = serde_json::from_str(&run(&["kinds", name, "--format", "json"], "").out).unwrap();
        let example = Definition::parse(&run(&["kinds", name], "").out, &Context::default()).unwrap();
        assert_eq!(example.kind(), name);
        if !NOT_GENRES.contains(&name) {
            let ids: Vec<&str> = kind["ids"].as_array().unwrap().iter().map(|id| id.as_str().unwrap()).collect();
            let keys = kind["keys"].as_object().unwrap().keys().take_while(|key| *key != "entries");
            let keys: Vec<String> = keys.map(|key| format!("`{key}`")).collect();
            let about = kind["about"].as_str().unwrap().replace('|', "\\|");
            rows += &format!("| `{name}` | {} | {about}. | {} |\n", ids.join(", "), keys.join(", "));
        }
    }
    let page = fs::read_to_string(root().join("docs/genres.md")).unwrap();
    assert!(page.ends_with(&format!("| --- |\n{rows}")), "docs/genres.md should end with:\n{rows}");
}

#[test]
fn definitions_on_the_pages_load() {
    let canal = fs::read(root().join("puzzles/genre-files/canal-view.toml")).unwrap();
    let context = Context::new(Registry::standard().with_genre_file(canal).unwrap());
    let is_definition = |(_, block): &(PathBuf, String)| {
        block.lines().any(|line| line.starts_with("kind ="))
            || (block.contains("\n[genre]") && block.starts_with(char::is_alphabetic))
    };
    let definitions: Vec<_> = blocks("toml").into_iter().filter(is_definition).collect();
    let fault = |(page, block): &(PathBuf, String)| {
        let error =
            Definition::parse(block, &context).and_then(|definition| definition.run(Task::First, &context)).err()?;
        Some(format!("{}: {error}\n{block}", page.display()))
    };
    let faults: Vec<_> = definitions.iter().filter_map(fault).collect();
    assert!(!definitions.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}
