//! `generate criss-cross`: one grid that holds every word of a list, with their clues or as a fill-in.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::interlock::{Arrangement, Spot, along, arrange};
use super::with_list_flags;
use crate::Error;
use crate::analysis::Random;
use crate::constraints::Lexicon;
use crate::definition::{Context, Definition, Flag, Made, Maker, Recipe};
use crate::engine::{Cell, Limits};
use crate::grid::Grid;
use crate::plugins::words::crossword::fill::Fill;
use crate::plugins::words::crossword::keys::{Keys, Setting};
use crate::plugins::words::crossword::kind::Crossing;
use crate::plugins::words::crossword::lists::{Source, Words};
use crate::plugins::words::crossword::pattern::Pattern;
use crate::plugins::words::read::NotedList;
use crate::read::fold::Matching;
use crate::read::{Dictionary, capitals, excerpt, listed};

const MOST_WORDS: usize = 500;
/// How many words that did not fit an error names.
const MOST_NAMED: usize = 20;

const EXAMPLES: &str = "\
Examples:
  gridwright generate criss-cross --words spellings.txt --to toml | gridwright render -o page.html
  gridwright generate criss-cross --words spellings.txt -o spellings.puz";

pub(in crate::plugins::words::crossword) fn recipe() -> Recipe {
    let recipe =
        Recipe::new("Crosswords that hold every word of a list; without clues, fill-ins with one solution", prepare)
            .flag(Flag::file("words", "The words, one a line, each perhaps with its clue: otter - A river mammal"))
            .flag(Flag::text("size", "RxC", "The most rows and columns [default: as few as are found]"))
            .flag(Flag::switch("fill-in", "List the words in place of their clues"))
            .notes(EXAMPLES);
    with_list_flags(recipe)
}

struct CrissCrosses {
    /// By their letters: each word as the list spells it, and its clue unless this is a fill-in.
    words: IndexMap<Vec<String>, (String, Option<String>)>,
    most: Spot,
    matching: Matching,
    warnings: Vec<String>,
}

fn prepare(context: &Context) -> Result<Box<dyn Maker>, Error> {
    let list = NotedList::of_options(context)?.ok_or_else(|| Error::input("give the words with --words FILE"))?;
    let warnings = list.guesses.encoding.iter().cloned().collect();
    let list = list.for_clues(false)?;
    list.guesses.check_alone()?;
    let matching = Source::default().matching(context);
    let count = list.entries().count();
    if count > MOST_WORDS {
        return Err(Error::limit(format!("a criss-cross holds at most {MOST_WORDS} words, and the list has {count}")));
    }
    let clued = if context.is_on("fill-in") { None } else { list.clued()? };
    let mut words = IndexMap::new();
    for (index, (word, _)) in list.entries().enumerate() {
        let letters = capitals(word, matching);
        if letters.len() < 2 {
            return Err(Error::input(format!(
                "\"{}\" cannot be placed, since an entry has two letters or more",
                excerpt(word)
            )));
        }
        let clue = clued.as_ref().map(|clued| with_enumeration(clued[index].1, word, matching));
        let (first, first_clue) = words.entry(letters).or_insert((word.to_owned(), clue.clone()));
        if *first_clue != clue {
            return Err(Error::input(format!("\"{}\" has two clues, and no entry comes twice", excerpt(first))));
        }
    }
    let (rows, columns) = context.size()?.unwrap_or((Lexicon::LONGEST, Lexicon::LONGEST));
    let most = [rows, columns].map(|side| side.clamp(1, Lexicon::LONGEST));
    Ok(Box::new(CrissCrosses { words, most, matching, warnings }))
}

/// The clue to a phrase ends in the lengths of its words: "(3,4)".
fn with_enumeration(clue: &str, phrase: &str, matching: Matching) -> String {
    let lengths = phrase.split_whitespace().map(|word| capitals(word, matching).len()).filter(|&length| length > 0);
    let lengths: Vec<String> = lengths.map(|length| length.to_string()).collect();
    if lengths.len() > 1 && !clue.ends_with(')') { format!("{clue} ({})", lengths.join(",")) } else { clue.to_owned() }
}

impl Maker for CrissCrosses {
    fn make(&self, seed: u64, context: &Context) -> Result<Made, Error> {
        let mut alphabet = IndexSet::new();
        let numbered = |word: &Vec<String>| {
            Vec::from_iter(word.iter().map(|letter| alphabet.insert_full(letter.clone()).0 as u32 + 1))
        };
        let words: Vec<Vec<u32>> = self.words.keys().map(numbered).collect();
        let arrangement = arrange(&words, self.most, &mut Random::new(seed), context.limits())?;
        self.require_all_placed(&arrangement, context)?;
        let mut setting = self.setting(&arrangement)?;
        let solution = setting.solution.clone().unwrap_or_default();
        let line = setting.pattern.line(&|square| solution[square.index()].clone());
        let keys = if setting.clues.iter().all(Option::is_none) {
            let listed: Vec<String> = self.words.values().map(|(word, _)| word.clone()).collect();
            setting.solution = None;
            setting = self.with_starters(setting, &solution, context.limits())?;
            Keys { words: Some(Words::Listed(listed)), fold_accents: self.matching.folds_accents, ..Keys::of(&setting) }
        } else {
            Keys::of(&setting)
        };
        Ok(Made::new(Definition::new(Crossing::<true>(keys)), line))
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl CrissCrosses {
    fn require_all_placed(&self, arrangement: &Arrangement, context: &Context) -> Result<(), Error> {
        let left = self.words.values().zip(&arrangement.places).filter(|(_, place)| place.is_none());
        let mut names: Vec<String> = left.map(|((word, _), _)| format!("\"{}\"", excerpt(word))).collect();
        if names.is_empty() {
            return Ok(());
        } else if names.len() > MOST_NAMED {
            let more = names.split_off(MOST_NAMED).len();
            names.push(format!("{more} more"));
        }
        let larger = if context.option("size").is_some() { "use a larger grid, " } else { "" };
        Err(Error::input(format!(
            "found no place where {} could cross the other words; {larger}add words that share more letters, or leave those out",
            listed(names, "or")
        )))
    }

    fn setting(&self, arrangement: &Arrangement) -> Result<Setting, Error> {
        let [height, width] = arrangement.size;
        let square = |[row, column]: Spot| Cell::new(row * width + column);
        let mut solution = vec![String::new(); height * width];
        let mut clues = HashMap::new();
        for ((letters, (_, clue)), &(start, way)) in self.words.iter().zip(arrangement.places.iter().flatten()) {
            for (offset, letter) in letters.iter().enumerate() {
                solution[square(along(start, way, offset)).index()].clone_from(letter);
            }
            clues.insert((square(start), way), clue);
        }
        let pattern = Pattern::new(Grid::new(height, width)?, &|square| solution[square.index()].is_empty())?;
        Ok(Setting {
            clues: pattern.entries.iter().map(|entry| clues[&(entry.squares[0], entry.way)].clone()).collect(),
            givens: vec![String::new(); solution.len()],
            solution: Some(solution),
            circles: Vec::new(),
            is_numbered: false,
            pattern,
        })
    }

    /// Gives words, the longest open one first, until the rest follow with no guess. There is then one solution.
    fn with_starters(&self, mut setting: Setting, solution: &[String], limits: &Limits) -> Result<Setting, Error> {
        let words: Vec<(&str, i64)> = self.words.values().map(|(word, _)| (&**word, 0)).collect();
        let dictionary = Arc::new(Dictionary::matching(&words, self.matching)?);
        let fill = Fill::from_words(setting.clone(), Arc::clone(&dictionary), false)?;
        let mut model = fill.model()?;
        loop {
            let left = model.propagated(limits).unwrap_or_default();
            limits.checkpoint()?;
            let open = |squares: &[Cell]| {
                squares.iter().filter(|it| left.get(it.index()).is_some_and(|it| it.is_open())).count()
            };
            let entries = fill.pattern().entries.iter().filter(|entry| open(&entry.squares) > 0);
            let Some(entry) = entries.max_by_key(|entry| open(&entry.squares)) else { return Ok(setting) };
            for &square in &entry.squares {
                let letter = &solution[square.index()];
                setting.givens[square.index()].clone_from(letter);
                model.give(square, dictionary.value_of(letter).unwrap_or_default());
            }
        }
    }
}
