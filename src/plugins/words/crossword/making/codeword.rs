//! `generate codeword`: a lattice is filled with as much of the alphabet as it will take, and letters are given until
//! the list leaves one solution.

use std::sync::Arc;

use super::lattice::lattice;
use super::with_list_flags;
use crate::Error;
use crate::analysis::Random;
use crate::constraints::{Lexicon, Word};
use crate::definition::{Context, Definition, Flag, Made, Maker, Recipe};
use crate::engine::{Cell, Limits, Model, Solution, Values};
use crate::grid::Grid;
use crate::plugins::words::crossword::code::Code;
use crate::plugins::words::crossword::codeword::Codeword;
use crate::plugins::words::crossword::lists::Source;
use crate::plugins::words::crossword::pattern::Pattern;
use crate::plugins::words::crossword::squares::Alphabet;
use crate::plugins::words::generate::is_offensive;
use crate::read::Dictionary;

const SIDES: std::ops::RangeInclusive<usize> = 5..=21;
/// How many patterns may be drawn, and how many of the good ones may fail to be filled.
const MOST_DRAWS: usize = 200_000;
const MOST_PATTERNS: usize = 40;
const GUESSES_FOR_A_FILL: u64 = 1500;
/// How many squares a missing letter is tried in.
const TRIES_FOR_A_LETTER: usize = 8;
/// A letter is left out unless it is at least one in so many of the list's, as an accent in English is not.
const RAREST_LETTER: usize = 1500;

const EXAMPLES: &str = "\
Examples:
  gridwright generate codeword --words list.txt --to toml | gridwright render -o page.html";

pub(in crate::plugins::words::crossword) fn recipe() -> Recipe {
    let recipe = Recipe::new("Codewords that have one solution in a list of words", prepare)
        .flag(Flag::file("words", "Some thousands of words to fill it from"))
        .flag(Flag::text("size", "RxC", "The rows and columns, which are odd [default: 13x13]"))
        .flag(Flag::text("given", "N", "The fewest letters to give [default: 3]"))
        .flag(Flag::text("min-score", "N", "Leave out the words that score less"))
        .flag(Flag::switch("allow-offensive", "Use any offensive words that the list has"))
        .notes(EXAMPLES);
    with_list_flags(recipe)
}

struct Codewords {
    frame: Grid,
    dictionary: Arc<Dictionary>,
    alphabet: Alphabet,
    /// The words that may be used, which are some of the dictionary's.
    usable: Lexicon,
    /// Their letters, the rarest first.
    letters: Vec<u32>,
    given: usize,
    warnings: Vec<String>,
}

fn prepare(context: &Context) -> Result<Box<dyn Maker>, Error> {
    let (rows, columns) = context.size()?.unwrap_or((13, 13));
    if [rows, columns].iter().any(|side| side % 2 == 0 || !SIDES.contains(side)) {
        return Err(Error::input(format!("a codeword's sides are odd, from {} to {}", SIDES.start(), SIDES.end())));
    }
    let loaded = Source::default().load(context)?;
    let dictionary = Arc::clone(&loaded.dictionary);
    let words = || (3..=rows.max(columns)).flat_map(|length| dictionary.lexicon().words(length));
    let mut counts = [0; Values::LIMIT as usize];
    for &letter in words().flat_map(|(word, _)| word) {
        counts[usize::from(letter)] += 1;
    }
    let total: usize = counts.iter().sum();
    let mut letters: Vec<u32> =
        dictionary.values().filter(|&letter| counts[letter as usize] * RAREST_LETTER >= total).collect();
    letters.sort_by_key(|&letter| counts[letter as usize]);
    let common: Values = letters.iter().copied().collect();
    let allows_offensive = context.is_on("allow-offensive");
    let is_usable = |(word, _): &(&[u8], i64)| {
        let values = word.iter().map(|&letter| u32::from(letter));
        values.clone().all(|value| common.contains(value))
            && (allows_offensive || !is_offensive(&dictionary.spell(values)))
    };
    Ok(Box::new(Codewords {
        frame: Grid::new(rows, columns)?,
        alphabet: Alphabet(dictionary.letters().to_vec()),
        usable: Lexicon::scored(words().filter(is_usable))?,
        given: context.number("given")?.unwrap_or(3).min(letters.len() as u64) as usize,
        letters,
        warnings: loaded.warning.iter().cloned().collect(),
        dictionary,
    }))
}

impl Maker for Codewords {
    fn make(&self, seed: u64, context: &Context) -> Result<Made, Error> {
        let mut random = Random::new(seed);
        let mut failures = 0;
        for _ in 0..MOST_DRAWS {
            context.limits().checkpoint()?;
            let Some(pattern) = lattice(&self.frame, &mut random)? else { continue };
            match self.fill(&pattern, &mut random, context.limits())? {
                Some(fill) => return self.encode(pattern, &fill, &mut random, context),
                None if failures == MOST_PATTERNS => break,
                None => failures += 1,
            }
        }
        Err(Error::input("found no grid that these words can fill; use a longer list or a smaller size"))
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Codewords {
    /// Each letter in turn is pinned to a square: one that has it already, or else any that can be made to.
    fn fill(&self, pattern: &Pattern, random: &mut Random, limits: &Limits) -> Result<Option<Solution>, Error> {
        let mut model = self.alphabet.model(pattern)?;
        for entry in &pattern.entries {
            model.post(
                Word::new(entry.squares.clone(), &self.usable).unlike(pattern.entries.iter().map(|it| &it.squares)),
            );
        }
        let brief = limits.clone().guesses(GUESSES_FOR_A_FILL);
        let search = |model: &Model, random: &mut Random| {
            let mut shuffled = model.clone();
            shuffled.shuffle(random.seed());
            shuffled.solutions_within(&brief).next()
        };
        let Some(mut fill) = search(&model, random) else { return Ok(None) };
        let mut squares: Vec<Cell> = pattern.open.cells().collect();
        for &letter in &self.letters {
            limits.checkpoint()?;
            random.shuffle(&mut squares);
            if let Some(&square) = squares.iter().find(|&&square| fill[square] == letter) {
                model.give(square, letter);
                continue;
            }
            for &square in squares.iter().take(TRIES_FOR_A_LETTER) {
                let mut pinned = model.clone();
                pinned.give(square, letter);
                if let Some(better) = search(&pinned, random) {
                    model = pinned;
                    fill = better;
                    break;
                }
            }
        }
        Ok(Some(fill))
    }

    fn encode(&self, pattern: Pattern, fill: &Solution, random: &mut Random, context: &Context) -> Result<Made, Error> {
        let mut key: Vec<u32> = Values::from_iter(pattern.open.cells().map(|square| fill[square])).iter().collect();
        random.shuffle(&mut key);
        let number = |square: Cell| key.iter().position(|&letter| letter == fill[square]).map_or(0, |index| index + 1);
        let code = Code::new(pattern.clone(), pattern.frame.cells().map(number).collect());
        let mut given = self.starters(&code, fill, random, context.limits())?;
        given.sort_unstable();
        let puzzle = Codeword {
            grid: pattern.draw(&|square| format!("{:>2}", number(square))),
            solution: Some(self.alphabet.spell(key.iter().copied())),
            fold_accents: context.is_on("fold-accents"),
            given: given.iter().map(|&it| (it.to_string(), self.alphabet.letter(key[it - 1]).to_owned())).collect(),
            words: None,
        };
        let line = pattern.line(&|square| self.alphabet.letter(fill[square]).to_owned());
        Ok(Made::new(Definition::new(puzzle), line))
    }

    /// The numbers to give. The first are drawn from the commoner half, and any more are where a second solution differs.
    fn starters(
        &self,
        code: &Code,
        fill: &Solution,
        random: &mut Random,
        limits: &Limits,
    ) -> Result<Vec<usize>, Error> {
        let mut given: Vec<usize> = code.squares.keys().copied().collect();
        given.sort_by_key(|number| std::cmp::Reverse(code.squares[number].len()));
        given.truncate(self.given.max(given.len() / 2));
        random.shuffle(&mut given);
        given.truncate(self.given);
        let rules = code.model_of_words(&self.dictionary, &self.alphabet)?;
        loop {
            let mut model = rules.clone();
            for square in given.iter().map(|number| code.squares[number][0]) {
                model.give(square, fill[square]);
            }
            let other = model.solutions_within(&limits.clone().solutions(2)).find(|other| other != fill);
            limits.checkpoint()?;
            let Some(other) = other else { return Ok(given) };
            let differs = |(_, squares): &(&usize, &Vec<Cell>)| other[squares[0]] != fill[squares[0]];
            given.extend(code.squares.iter().find(differs).map(|(&number, _)| number));
        }
    }
}
