//! What can still go in each entry, for a constructor.
//!
//! An open grid has far too many fills to say which words are in one. So a word is listed if it fits every crossing, and
//! is then tried in a whole fill for as long as a fixed effort lasts, starting with the entries that have the fewest.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Serialize;

use super::fill::Fill;
use crate::Error;
use crate::constraints::Word;
use crate::definition::{Board, Context, Outcome, Status};
use crate::engine::{Cell, End, Limits, Model, Solution, Values};
use crate::picture::Role;

/// A grid with no more fills than this has them all listed, if that takes no more than this many guesses.
const FEW_FILLS: u64 = 2000;
const GUESSES_TO_LIST: u64 = 20_000;
/// Only so many of an entry's words are listed. One that has more is not tried word by word.
const MOST_WORDS: usize = 200;
/// The guesses for one word, and for all. Each trial counts for some guesses besides its own.
const GUESSES_FOR_A_WORD: u64 = 1000;
const GUESSES_IN_ALL: u64 = 60_000;
const GUESSES_TO_START: u64 = 50;
/// The most letters of an entry's words that text has.
const MOST_LETTERS: usize = 40;

/// What is known of one entry.
struct Options<'a> {
    squares: &'a [Cell],
    /// The words that have not been ruled out, the best first, and how many poorer ones are left off that list.
    words: Vec<Vec<u32>>,
    omitted: usize,
    /// Those that are in some fill.
    seen: HashSet<Vec<u32>>,
}

impl Options<'_> {
    fn count(&self) -> usize {
        self.words.len() + self.omitted
    }

    fn is_settled(&self) -> bool {
        self.count() == self.seen.len()
    }
}

struct Survey<'a> {
    model: &'a Model,
    entries: Vec<Options<'a>>,
}

impl Survey<'_> {
    fn note(&mut self, fill: &Solution) {
        for options in &mut self.entries {
            options.seen.insert(options.squares.iter().map(|&square| fill[square]).collect());
        }
    }

    /// Notes the first few fills, and says whether those are all.
    fn list_fills(&mut self, limits: &Limits) -> bool {
        let mut search = self.model.solutions_within(&limits.clone().solutions(FEW_FILLS).guesses(GUESSES_TO_LIST));
        for fill in search.by_ref() {
            self.note(&fill);
        }
        search.end() == Some(End::Exhausted)
    }

    fn try_words(&mut self, limits: &Limits) {
        let mut order: Vec<usize> = (0..self.entries.len()).filter(|&it| self.entries[it].omitted == 0).collect();
        order.sort_by_key(|&index| self.entries[index].words.len());
        let mut spent = 0;
        for index in order {
            for word in self.entries[index].words.clone() {
                if spent > GUESSES_IN_ALL || limits.interruption().is_some() {
                    return;
                } else if !self.entries[index].seen.contains(&word) {
                    spent += GUESSES_TO_START + self.try_word(index, &word, spent, limits);
                }
            }
        }
    }

    /// Returns the guesses that it took. Fills that are unlike each other show more words, so each has its own seed.
    fn try_word(&mut self, index: usize, word: &[u32], seed: u64, limits: &Limits) -> u64 {
        let mut model = self.model.clone();
        for (&square, &letter) in self.entries[index].squares.iter().zip(word) {
            model.restrict(square, Values::only(letter));
        }
        model.shuffle(seed);
        let mut search = model.solutions_within(&limits.clone().solutions(1).guesses(GUESSES_FOR_A_WORD));
        match search.next() {
            Some(fill) => self.note(&fill),
            None if search.end() == Some(End::Exhausted) => self.entries[index].words.retain(|other| other != word),
            None => {}
        }
        search.stats().guesses()
    }

    /// For each position, the letters that it has in some fill, and those that are not ruled out.
    fn letters(&self, mut possible: Vec<Values>) -> (Vec<Values>, Vec<Values>) {
        let mut seen: Vec<Values> =
            possible.iter().map(|&left| if left.is_open() { Values::NONE } else { left }).collect();
        for options in &self.entries {
            for (column, square) in options.squares.iter().enumerate() {
                seen[square.index()] |= options.seen.iter().map(|word| word[column]).collect();
                if options.omitted == 0 {
                    possible[square.index()] &= options.words.iter().map(|word| word[column]).collect();
                }
            }
        }
        (seen, possible)
    }
}

#[derive(Serialize)]
struct Listed {
    entry: String,
    count: usize,
    /// Whether each of those is in some fill.
    exact: bool,
    words: Vec<String>,
}

impl Fill {
    /// Answers the task `candidates`. `rules` has the constraint of each entry.
    pub fn candidates(&self, board: &Board, rules: &[Word], context: &Context) -> Result<Outcome, Error> {
        let limits = context.limits();
        let model = board.model();
        let Some(mut left) = model.propagated(limits) else { return self.solve(board, 1, context) };
        let entries = &self.pattern().entries;
        let mut words_for =
            |rule: &Word| rule.clone().unlike(entries.iter().map(|it| &it.squares)).words_among(&mut left);
        let mut survey = Survey { model, entries: Vec::new() };
        for (entry, rule) in entries.iter().zip(rules) {
            limits.checkpoint()?;
            let all = words_for(rule);
            let words = all[..all.len().min(MOST_WORDS)].to_vec();
            let omitted = all.len() - words.len();
            survey.entries.push(Options { squares: &entry.squares, words, omitted, seen: HashSet::new() });
        }
        if survey.list_fills(limits) {
            for (options, rule) in survey.entries.iter_mut().zip(rules) {
                options.words = words_for(rule).into_iter().filter(|word| options.seen.contains(word)).collect();
                options.omitted = 0;
            }
        } else {
            survey.try_words(limits);
        }
        if survey.entries.iter().any(|options| options.words.is_empty()) {
            return self.solve(board, 1, context);
        }
        // With no fill in hand, it is not known that there is one.
        let has_fill = !survey.entries[0].seen.is_empty();
        let end = limits.interruption().or((!has_fill).then_some(End::Limit));
        let mut outcome = Outcome::new(end.map_or(Status::Solved, Status::cut_short));
        let (seen, possible) = survey.letters(left);
        self.report_letters(board, &seen, &possible, &mut outcome, context);
        self.report_options(&survey.entries, &mut outcome);
        Ok(outcome)
    }

    fn report_letters(
        &self,
        board: &Board,
        seen: &[Values],
        possible: &[Values],
        outcome: &mut Outcome,
        context: &Context,
    ) {
        let frame = &self.pattern().frame;
        let symbol = |value| if value == 0 { "#" } else { self.alphabet.letter(value) };
        let symbols = |values: Values| Vec::from_iter(values.iter().map(symbol));
        let squares: Vec<Vec<&str>> = seen.iter().map(|&values| symbols(values)).collect();
        outcome.set_field("grid", Vec::from_iter(squares.chunks(frame.width())));
        outcome.set_line(Vec::from_iter(squares.iter().map(|letters| letters.concat())).join(" "));
        let doubts = frame.cells().map(|square| (square, possible[square.index()] - seen[square.index()]));
        let doubts = doubts.filter(|(_, values)| !values.is_empty());
        let unsettled: IndexMap<String, Vec<&str>> =
            doubts.map(|(square, it)| (frame.name(square), symbols(it))).collect();
        if !unsettled.is_empty() {
            outcome.set_field("unsettled", unsettled);
        }
        let mut filling = board.given_filling();
        for square in frame.cells() {
            if let Some(letter) = possible[square.index()].single() {
                filling.fill(square, letter, Role::Answer);
            }
        }
        board.illustrate(outcome, || filling, &[], context);
    }

    fn report_options(&self, entries: &[Options<'_>], outcome: &mut Outcome) {
        let mut listed = Vec::new();
        let mut lines = Vec::new();
        for (entry, options) in self.pattern().entries.iter().zip(entries) {
            let spell = |word: &Vec<u32>| self.alphabet.spell(word.iter().copied());
            let words: Vec<String> = options.words.iter().take(MOST_WORDS).map(spell).collect();
            let count = options.count();
            let exact = options.is_settled();
            let shown = &words[..words.len().min(MOST_LETTERS.div_ceil(entry.squares.len()))];
            let outline = self.outline(entry);
            if outline.contains('?') {
                let bound = if exact { "" } else { "up to " };
                let more = if shown.len() < count { " ..." } else { "" };
                lines.push(format!("{} ({outline}), {bound}{count}: {}{more}", self.name(entry), shown.join(" ")));
            }
            listed.push(Listed { entry: self.name(entry), count, exact, words });
        }
        if listed.iter().any(|entry| !entry.exact) {
            lines.push("\"Up to\" counts the words that fit their crossings. Some may be in no whole fill.".to_owned());
        }
        outcome.push_text(lines.join("\n")).set_field("words", listed);
    }
}
