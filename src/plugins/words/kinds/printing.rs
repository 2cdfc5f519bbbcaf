//! A word puzzle as it is set: its board, its words or their clues, and the rule on how they run.

use std::collections::HashMap;

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use crate::Error;
use crate::engine::Limits;
use crate::grid::Step;
use crate::picture::{Picture, Role, Ruling, Stroke, capitalised};
use crate::plugins::words::{Finder, Found, Letters, Moves, WordList};
use crate::read::fold::letter_count;
use crate::read::{excerpt, listed};

/// The board alone.
pub(super) fn board_picture(letters: &Letters) -> Picture {
    let mut picture = Picture::new(letters.grid());
    picture.ruling(Ruling::Frame);
    for cell in letters.grid().cells() {
        picture.text(cell, letters.tile(cell), Role::Given);
    }
    picture
}

pub(super) fn draw_word(picture: &mut Picture, found: &Found) {
    picture.line(Stroke::Word, &found.word, found.path.iter().copied());
}

/// The clue of each word that has one, as the list spells it.
pub(super) struct Clues<'a>(HashMap<&'a str, &'a str>);

impl<'a> Clues<'a> {
    pub(super) fn new(written: &'a IndexMap<String, String>, list: &'a WordList) -> Result<Self, Error> {
        let mut clues = HashMap::new();
        for (word, clue) in written {
            let mut alike = list.words_like(word).peekable();
            if alike.peek().is_none() {
                let message = format!("\"{}\" is not one of the words", excerpt(word));
                return Err(Error::input(message).at_name(word).at_key("clues"));
            }
            clues.extend(alike.map(|word| (word, &**clue)));
        }
        Ok(Self(clues))
    }

    pub(super) fn of(&self, word: &str) -> Option<&'a str> {
        self.0.get(word).copied()
    }

    /// Lists the words in alphabetical order, unless they are a dictionary. One that has a clue is not shown until it is traced.
    pub(super) fn list(&self, list: &WordList, traced: &[Found], picture: &mut Picture) {
        if !list.is_short() {
            return;
        }
        let is_traced = |word: &str| traced.iter().any(|found| list.fold(found.word()) == list.fold(word));
        let mut shown: Vec<&str> = list.words().filter(|word| self.of(word).is_none() || is_traced(word)).collect();
        shown.sort_by_cached_key(|word| {
            (word.to_lowercase().nfd().filter(|c| c.is_alphanumeric()).collect::<String>(), *word)
        });
        picture.words(shown);
        let clue = |word: &str| Some(format!("{} ({})", self.of(word)?, letter_count(&list.fold(word))));
        picture.clue_list("Clues", (1..).zip(list.words().filter_map(clue)));
    }
}

/// States how the words run. Those in straight lines are looked for, so that it names just the ways that they take.
pub(super) fn state_moves(
    moves: Moves,
    list: Option<&WordList>,
    letters: &Letters,
    limits: &Limits,
    picture: &mut Picture,
) {
    let ways = match list {
        Some(list) if moves == Moves::Straight && list.is_short() => Ways::taken_by(list, letters, limits),
        _ => Ways::default(),
    };
    match moves {
        Moves::Straight => ways.state(picture),
        Moves::Orthogonal => picture.rule(
            "Side steps",
            "Words may bend. Each letter is beside, above or below the last, and no cell is used twice in a word.",
        ),
        Moves::King => picture.rule(
            "King moves",
            "Words may bend. Each letter touches the last at a side or a corner, and no cell is used twice in a word.",
        ),
    };
}

#[derive(Default)]
struct Ways {
    /// Whether some word runs across, down and diagonally.
    lines: [bool; 3],
    /// Whether one runs to the left or straight up.
    has_backwards: bool,
}

impl Ways {
    fn taken_by(list: &WordList, letters: &Letters, limits: &Limits) -> Self {
        let mut ways = Self::default();
        for hit in Finder::new(list.clone()).moves(Moves::Straight).glance(letters, limits) {
            let [first, second, ..] = hit.path[..] else { continue };
            let step = letters.grid().offset(first, second);
            ways.lines[if step.down() == 0 { 0 } else { 1 + usize::from(step.right() != 0) }] = true;
            let tiles = || hit.path.iter().map(|&cell| list.fold(letters.tile(cell)));
            let is_palindrome = tiles().eq(tiles().rev());
            ways.has_backwards |= !is_palindrome && (step.right() < 0 || step == Step::UP);
        }
        ways
    }

    fn state<'p>(&self, picture: &'p mut Picture) -> &'p mut Picture {
        let lines = ["across", "down", "diagonally"].into_iter().zip(self.lines).filter(|&(_, is_taken)| is_taken);
        let lines: Vec<&str> = lines.map(|(name, _)| name).collect();
        if lines.is_empty() || lines.len() == 3 && self.has_backwards {
            return picture.rule("Straight lines", "Words run across, down or diagonally, forwards or backwards.");
        }
        let name = listed(lines.iter().copied().chain(self.has_backwards.then_some("backwards")), "and");
        let sense = if self.has_backwards { "forwards or backwards" } else { "and never backwards" };
        picture.rule(capitalised(&name), format_args!("Words run {}, {sense}.", listed(lines, "or")))
    }
}
