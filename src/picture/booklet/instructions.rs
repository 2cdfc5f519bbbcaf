//! "How to play": each kind once, and under it each further rule that its puzzles have.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::blocks::{Block, Column, Style};
use super::wording::Wording;
use crate::picture::Picture;

/// For each rule's name and each text that it has, the numbers of the puzzles.
type Rules<'a> = IndexMap<&'a str, IndexMap<&'a str, Vec<usize>>>;

/// What the sections so far have explained, each as a name and a text.
#[derive(Default)]
pub(super) struct Explained<'a>(HashSet<(&'a str, &'a str)>);

impl<'a> Explained<'a> {
    /// The instructions that some numbered puzzles need and have not had. A new rule brings those of its kind again.
    pub fn explain(
        &mut self,
        puzzles: impl Iterator<Item = (usize, &'a Picture)>,
        wording: &'a Wording,
        column: Column,
    ) -> Vec<Block> {
        let mut kinds: IndexMap<(&str, &str), Rules> = IndexMap::new();
        for (number, puzzle) in puzzles {
            let rules =
                kinds.entry(puzzle.kind.as_ref().map(|kind| wording.kind(kind)).unwrap_or_default()).or_default();
            for (name, text) in puzzle.rules.iter().map(|rule| wording.rule(rule)).filter(|(_, text)| !text.is_empty())
            {
                rules.entry(name).or_default().entry(text).or_default().push(number);
            }
        }
        let mut blocks = Vec::new();
        for ((name, about), rules) in kinds {
            let known = self.0.len();
            if !about.is_empty() {
                self.0.insert((name, about));
            }
            self.0.extend(rules.iter().flat_map(|(&name, texts)| texts.keys().map(move |&text| (name, text))));
            if self.0.len() == known {
                continue;
            }
            blocks.extend(column.paragraph(Style::Kind, &lead(name, &[]), about));
            for (name, texts) in rules {
                // A rule may differ between puzzles, as a whisper does with the size of the grid.
                for (text, numbers) in &texts {
                    let numbers = if texts.len() > 1 { &numbers[..] } else { &[] };
                    blocks.extend(column.paragraph(Style::Rule, &lead(name, numbers), text));
                }
            }
        }
        blocks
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
