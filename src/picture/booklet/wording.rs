//! The fixed words of a booklet, each of which has a name by which it can be replaced.

use std::collections::HashMap;

use crate::picture::Picture;
use crate::picture::shapes::KindWords;

pub(super) const ANSWERS: &str = "Answers";
pub(super) const BY: &str = "By";
pub(super) const CONTENTS: &str = "Contents";
pub(super) const DATE: &str = "Date";
pub(super) const EXAMPLE: &str = "Example";
pub(super) const HOW_TO_PLAY: &str = "How to play";
pub(super) const NAME: &str = "Name";
pub(super) const PUZZLES: &str = "Puzzles";
pub(super) const SOLUTION: &str = "Solution";
pub(super) const DIFFICULTIES: [&str; 4] = ["Easy", "Medium", "Hard", "Expert"];
const LANGUAGE: &str = "language";
/// After the name of a kind or a rule, this names its instructions.
pub(crate) const INSTRUCTIONS: &str = ".how-to-play";
/// What comes before a caption's colon is a label if it has no more bytes than this.
const LONGEST_LABEL: usize = 40;

/// The replacements, by name.
#[derive(Clone, Debug, Default)]
pub(super) struct Wording(pub HashMap<String, String>);

impl Wording {
    /// The names of the words that any booklet has.
    pub fn common_names() -> impl Iterator<Item = String> {
        let words = [ANSWERS, HOW_TO_PLAY, PUZZLES, BY, CONTENTS, EXAMPLE, SOLUTION, NAME, DATE, LANGUAGE];
        words.into_iter().chain(DIFFICULTIES).map(name_of)
    }

    /// The names of the words that a puzzle brings.
    pub fn names_in(puzzle: &Picture) -> Vec<String> {
        let mut names = Vec::new();
        if let Some(kind) = &puzzle.kind {
            names.extend([kind.name.clone(), kind.name.clone() + INSTRUCTIONS]);
        }
        names.extend(puzzle.variant_words().into_iter().map(name_of).chain([name_of(&puzzle.name())]));
        for (rule, _) in &puzzle.rules {
            names.extend([name_of(rule), name_of(rule) + INSTRUCTIONS]);
        }
        names.extend(puzzle.clue_lists.iter().map(|list| name_of(&list.heading)));
        names.extend(puzzle.keyed_names().map(name_of));
        for caption in &puzzle.captions {
            if let Some((label, _)) = labelled(caption) {
                names.push(name_of(label));
            }
        }
        names.push(name_of(&puzzle.difficulty));
        names.retain(|name| !name.is_empty());
        names
    }

    /// Some words that are named after themselves.
    pub fn say<'a>(&'a self, words: &'a str) -> &'a str {
        self.or(&name_of(words), words)
    }

    pub fn language(&self) -> &str {
        self.or(LANGUAGE, "en")
    }

    /// A kind's name and its instructions.
    pub fn kind<'a>(&'a self, kind: &'a KindWords) -> (&'a str, &'a str) {
        (self.or(&kind.name, &kind.display_name), self.or(&(kind.name.clone() + INSTRUCTIONS), &kind.about))
    }

    /// What a puzzle is called. A variant's name may be replaced whole, or word by word.
    pub fn name(&self, puzzle: &Picture) -> String {
        let Some(kind) = &puzzle.kind else { return String::new() };
        let variants = puzzle.variant_words();
        if !variants.is_empty()
            && let Some(whole) = self.0.get(&name_of(&puzzle.name()))
        {
            return whole.clone();
        }
        let words = variants.into_iter().map(|word| self.say(word)).chain([self.kind(kind).0]);
        Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
    }

    /// A rule's name and its instructions.
    pub fn rule<'a>(&'a self, (name, text): &'a (String, String)) -> (&'a str, &'a str) {
        (self.say(name), self.or(&(name_of(name) + INSTRUCTIONS), text))
    }

    pub fn caption(&self, caption: &str) -> String {
        labelled(caption).map_or_else(|| caption.to_owned(), |(label, rest)| format!("{}: {rest}", self.say(label)))
    }

    fn or<'a>(&'a self, name: &str, usual: &'a str) -> &'a str {
        self.0.get(name).map_or(usual, String::as_str)
    }
}

/// "Letters: A to C" in its two parts.
fn labelled(caption: &str) -> Option<(&str, &str)> {
    caption.split_once(": ").filter(|(label, _)| label.len() <= LONGEST_LABEL)
}

/// "How to play" is named `how-to-play`.
pub(super) fn name_of(words: &str) -> String {
    let parts = words.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("-").to_lowercase()
}
