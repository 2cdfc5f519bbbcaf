//! The keys of a crossword or a criss-cross, and what they say once they are read.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lists::{Source, Words};
use super::pattern::{Pattern, Way};
use crate::Error;
use crate::definition::{Context, Layout};
use crate::engine::Cell;
use crate::read::fold::Matching;
use crate::read::{capitals, excerpt};

const BLOCKS: [&str; 3] = ["#", "■", "█"];
/// The most letters in one square.
const LONGEST_REBUS: usize = 32;

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Keys {
    /// Whose it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copyright: Option<String>,
    /// `#` for a block, `.` for a blank, and any letters that are given. With a `solution` it may be left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    /// The grid with all its letters. It is not shown to the player, and no word list is then used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    /// The words to fill it from, each perhaps with a score: "otter;50".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<Words>,
    /// Words that score less are left out. One with no score has 50.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_score: Option<i64>,
    /// Whether a letter with an accent is written as the same letter without.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fold_accents: bool,
    /// The squares that are circled: "r1c2".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub circles: Vec<String>,
    /// The clues across, by their numbers.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub across: IndexMap<String, String>,
    /// The clues down, by their numbers.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub down: IndexMap<String, String>,
}

/// A puzzle as it is set. It needs no word list.
#[derive(Clone)]
pub(super) struct Setting {
    pub pattern: Pattern,
    /// For each position, its letter or an empty text.
    pub givens: Vec<String>,
    pub solution: Option<Vec<String>>,
    /// For each entry.
    pub clues: Vec<Option<String>>,
    pub circles: Vec<Cell>,
    pub is_numbered: bool,
}

impl Setting {
    /// The number and the clue of each entry that runs one way and has a clue.
    pub fn numbered_clues(&self, way: Way) -> impl Iterator<Item = (usize, &str)> {
        let entries = self.pattern.entries.iter().zip(&self.clues).filter(move |(entry, _)| entry.way == way);
        entries.filter_map(|(entry, clue)| Some((entry.number, clue.as_deref()?)))
    }
}

pub(super) fn is_block(token: &str) -> bool {
    BLOCKS.contains(&token)
}

impl Keys {
    /// The keys that state a setting.
    pub fn of(setting: &Setting) -> Self {
        let Setting { pattern, givens, solution, circles, .. } = setting;
        let draw = |letters: &[String]| {
            let letter = |square: Cell| &letters[square.index()];
            pattern.draw(&|square| if letter(square).is_empty() { ".".to_owned() } else { letter(square).clone() })
        };
        let listed =
            |way| setting.numbered_clues(way).map(|(number, clue)| (number.to_string(), clue.to_owned())).collect();
        Self {
            grid: Some(draw(givens)),
            solution: solution.as_deref().map(draw),
            circles: circles.iter().map(|&square| pattern.frame.name(square)).collect(),
            across: listed(Way::Across),
            down: listed(Way::Down),
            ..Self::default()
        }
    }

    pub fn source(&self) -> Source<'_> {
        Source { words: self.words.as_ref(), min_score: self.min_score, folds_accents: self.fold_accents }
    }

    pub fn setting(&self, context: &Context) -> Result<Setting, Error> {
        let matching = self.source().matching(context);
        let layout = match (&self.grid, &self.solution) {
            (Some(text), _) => Layout::parse("grid", text)?,
            (None, Some(text)) => Layout::parse("solution", text)?,
            (None, None) => return Err(Error::input("missing key `grid`, which draws the blocks")),
        };
        let frame = layout.grid().clone();
        let key = if self.grid.is_some() { "grid" } else { "solution" };
        let pattern =
            Pattern::new(frame, &|square| is_block(layout.token(square))).map_err(|error| error.at_key(key))?;
        let givens = match self.grid {
            Some(_) => letters(&layout, matching)?,
            None => vec![String::new(); pattern.frame.area()],
        };
        let solution = self.solution.as_deref().map(|text| solution(text, &pattern, &givens, matching)).transpose()?;
        if solution.is_none() {
            require_single_letters(&layout, &pattern, &givens)?;
        }
        let mut circles = Vec::new();
        for (index, name) in self.circles.iter().enumerate() {
            circles
                .push(pattern.open.parse_cell(name).map_err(|error| error.at_key(format_args!("circles[{index}]")))?);
        }
        Ok(Setting { clues: self.clues(&pattern)?, pattern, givens, solution, circles, is_numbered: true })
    }

    fn clues(&self, pattern: &Pattern) -> Result<Vec<Option<String>>, Error> {
        let mut clues = vec![None; pattern.entries.len()];
        for (way, listed) in [(Way::Across, &self.across), (Way::Down, &self.down)] {
            for (number, clue) in listed {
                let entry = number.parse().ok().and_then(|number| pattern.find(way, number)).ok_or_else(|| {
                    let message = format!("the grid has no {} {way}; `render` shows its numbers", excerpt(number));
                    Error::input(message).at_name(number).at_key(way.key())
                })?;
                clues[entry] = Some(clue.clone());
            }
        }
        Ok(clues)
    }
}

/// What is written in each position. A blank is `.` or `?`, or in a grid with no `.`, also `_` or `-`.
fn letters(layout: &Layout<'_>, matching: Matching) -> Result<Vec<String>, Error> {
    let has_dots = layout.grid().cells().any(|square| layout.token(square) == ".");
    let letter =
        |square: Cell| match layout.token(square) {
            "." | "?" => Ok(String::new()),
            "_" | "-" if !has_dots => Ok(String::new()),
            token if is_block(token) => Ok(String::new()),
            token => match capitals(token, matching) {
                letters if (1..=LONGEST_REBUS).contains(&letters.len()) => Ok(letters.concat()),
                _ => Err(layout
                    .error(square, format!("`{}` is not a letter; a block is # and a blank is .", excerpt(token)))),
            },
        };
    layout.grid().cells().map(letter).collect()
}

fn solution(text: &str, pattern: &Pattern, givens: &[String], matching: Matching) -> Result<Vec<String>, Error> {
    let layout = Layout::parse_over(&pattern.frame, "solution", text)?;
    let solution = letters(&layout, matching)?;
    for (square, (letter, given)) in pattern.frame.cells().zip(solution.iter().zip(givens)) {
        if letter.is_empty() == pattern.open.contains(square) {
            let wanted = if letter.is_empty() { "an open square, which needs its letter" } else { "a block in `grid`" };
            return Err(layout.error(square, format!("this is {wanted}")));
        } else if !given.is_empty() && given != letter {
            return Err(layout.error(square, format!("`grid` gives {given} here")));
        }
    }
    Ok(solution)
}

/// A fill from a list has one letter in a square, and nothing to put in a square that is in no entry.
fn require_single_letters(layout: &Layout<'_>, pattern: &Pattern, givens: &[String]) -> Result<(), Error> {
    let is_long = |square: &Cell| capitals(&givens[square.index()], Matching::USUAL).len() > 1;
    if let Some(square) = pattern.open.cells().find(is_long) {
        return Err(layout.error(square, "a square has one letter, unless the puzzle comes with its `solution`"));
    }
    match pattern.lone_squares().find(|square| givens[square.index()].is_empty()) {
        Some(square) => Err(layout.error(square, "this square is in no word; make it a block, or give its letter")),
        None => Ok(()),
    }
}
