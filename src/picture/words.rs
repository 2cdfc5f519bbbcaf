//! The words round a picture's board.

use std::fmt::Display;

use super::shapes::{ClueList, KindWords};
use super::{Picture, printable};

/// What stands before a kind's name for rules that have no word of their own.
pub(crate) const VARIANT: &str = "Variant";

impl Picture {
    /// Sets the heading above the board.
    pub fn title(&mut self, title: impl Display) -> &mut Self {
        self.title = printable(title);
        self
    }

    /// Adds a paragraph below the board, such as a rule that has no shape. One that is there already is not repeated.
    pub fn caption(&mut self, caption: impl Display) -> &mut Self {
        self.captions.extend(caption.to_string().lines().map(printable));
        self
    }

    /// Adds a line under the text drawing alone, for something that only SVG can show, such as which cells are tinted.
    pub fn legend(&mut self, line: impl Display) -> &mut Self {
        self.legends.insert(printable(line));
        self
    }

    /// Adds to the word list, which is set in columns below the board.
    pub fn words(&mut self, words: impl IntoIterator<Item = impl Display>) -> &mut Self {
        self.words.extend(words.into_iter().map(printable));
        self
    }

    /// Adds a list of clues below the board, under a heading such as "Across". Each has a number, which may be empty, and
    /// a text. An empty list is left out.
    pub fn clue_list(
        &mut self,
        heading: impl Display,
        clues: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) -> &mut Self {
        let on_a_line = |text: String| printable(text.split_whitespace().collect::<Vec<_>>().join(" "));
        let clues: Vec<_> =
            clues.into_iter().map(|(number, text)| (printable(number), on_a_line(text.to_string()))).collect();
        if !clues.is_empty() {
            self.clue_lists.push(ClueList { heading: printable(heading), clues });
        }
        self
    }

    /// Explains a rule that this puzzle has beyond those of its kind. One that is there already is not repeated.
    ///
    /// SVG gives the name and the text under the board, beside a sample of any [`line`](Self::line) of that name.
    /// A booklet gives the name there, and the text once, under "How to play". The text drawing has neither.
    pub fn rule(&mut self, name: impl Display, text: impl Display) -> &mut Self {
        self.rules.insert((printable(name), printable(text)));
        self
    }

    /// Sets the difficulty that a booklet gives in the puzzle's heading, such as `easy`.
    pub fn difficulty(&mut self, difficulty: impl Display) -> &mut Self {
        self.difficulty = capitalised(&printable(difficulty));
        self
    }

    /// Sets what a booklet says of the puzzle's kind. `about` has no full stop.
    pub(crate) fn kind(&mut self, name: &str, display_name: &str, about: &str) -> &mut Self {
        let about = printable(about) + if about.is_empty() || about.ends_with(['.', '!', '?']) { "" } else { "." };
        self.kind = Some(KindWords { name: name.to_owned(), display_name: printable(display_name), about });
        self
    }

    /// Adds a word that goes before the name of its kind, such as "Killer".
    pub(crate) fn variant(&mut self, word: impl Display) -> &mut Self {
        self.variants.insert(printable(word));
        self
    }

    /// The words before the name of its kind. More than two would be no name.
    pub(super) fn variant_words(&self) -> Vec<&str> {
        if self.variants.len() > 2 || self.variants.contains(VARIANT) {
            return vec![VARIANT];
        }
        self.variants.iter().map(String::as_str).collect()
    }

    /// What a definition's puzzle is called, such as "Killer Sudoku".
    pub fn name(&self) -> String {
        let Some(kind) = &self.kind else { return String::new() };
        [&self.variant_words()[..], &[&kind.display_name]].concat().join(" ")
    }

    /// How many rules and variants one of two puzzles has and the other lacks. Those that `other` lacks count double.
    pub(crate) fn unlikeness(&self, other: &Self) -> usize {
        let lacking =
            |a: &Self, b: &Self| a.rules.difference(&b.rules).count() + a.variants.difference(&b.variants).count();
        2 * lacking(self, other) + lacking(other, self)
    }

    /// Its title, unless that only repeats its name.
    pub(super) fn subtitle(&self) -> &str {
        let name = format!(" {} ", self.name().to_lowercase());
        if name.contains(&format!(" {} ", self.title.to_lowercase())) { "" } else { &self.title }
    }

    /// The same without what is written in the corners of cells.
    pub(super) fn without_labels(mut self) -> Self {
        for cage in &mut self.cages {
            cage.label.clear();
        }
        self.splits.values_mut().for_each(|clues| *clues = Default::default());
        self.numbers.clear();
        self.notes.clear();
        self.corners.clear();
        self
    }

    pub(crate) fn author(&mut self, author: &str) -> &mut Self {
        self.author = Some(printable(author.replace('\n', " ")));
        self
    }

    /// The line that names the author, after a word such as "By".
    pub(super) fn credit(&self, by: &str) -> Option<String> {
        self.author.as_ref().map(|author| format!("{by} {author}"))
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
