//! "How to play": each kind once, and under it each further rule that its puzzles have.

use indexmap::IndexMap;

use super::blocks::{Block, Style, paragraph};
use super::pages::Pages;
use super::wording::{HOW_TO_PLAY, Wording};
use crate::picture::Picture;

/// For each rule's name and each text that it has, the numbers of the puzzles.
type Rules<'a> = IndexMap<&'a str, IndexMap<&'a str, Vec<usize>>>;

pub(super) fn write<'a>(puzzles: impl Iterator<Item = &'a Picture>, wording: &'a Wording, pages: &mut Pages) {
    let mut kinds: IndexMap<(&str, &str), Rules> = IndexMap::new();
    for (puzzle, number) in puzzles.zip(1..) {
        let rules = kinds.entry(puzzle.kind.as_ref().map(|kind| wording.kind(kind)).unwrap_or_default()).or_default();
        for (name, text) in puzzle.rules.iter().map(|rule| wording.rule(rule)).filter(|(_, text)| !text.is_empty()) {
            rules.entry(name).or_default().entry(text).or_default().push(number);
        }
    }
    let width = pages.area.width;
    let mut blocks = Vec::new();
    for ((name, about), rules) in kinds.iter().filter(|((_, about), rules)| !about.is_empty() || !rules.is_empty()) {
        blocks.extend(paragraph(Style::Kind, &lead(name, &[]), about, width));
        for (name, texts) in rules {
            // A rule may differ between puzzles, as a whisper does with the size of the grid.
            for (text, numbers) in texts {
                let numbers = if texts.len() > 1 { &numbers[..] } else { &[] };
                blocks.extend(paragraph(Style::Rule, &lead(name, numbers), text, width));
            }
        }
    }
    if !blocks.is_empty() {
        pages.flow(&Block::heading(wording.say(HOW_TO_PLAY), "", width));
        for block in blocks.iter() {
            pages.flow(block);
        }
        pages.divide();
    }
}

/// "Whisper: ", or "Whisper (2, 5): ".
fn lead(name: &str, numbers: &[usize]) -> String {
    match (name, numbers) {
        ("", _) => String::new(),
        (_, []) => format!("{name}: "),
        _ => format!("{name} ({}): ", numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")),
    }
}
