//! Runs a word search for a task, and describes and draws what it finds.

use bitvec::vec::BitVec;
use serde::Serialize;

use super::missing::Missing;
use super::printing::{Clues, board_picture, draw_word};
use crate::Error;
use crate::definition::{Context, Detail, Engine, Outcome, Status};
use crate::engine::End;
use crate::grid::Grid;
use crate::plugins::words::finder::Finds;
use crate::plugins::words::walk::Hit;
use crate::plugins::words::{Finder, Found, Letters, Moves, WordList};
use gridwright_core::kernels::letters::scan::Level;

/// More winding paths than this only hide one another in a picture, so they are listed below it.
const MOST_DRAWN: usize = 40;

/// One board and how to search it.
pub(super) struct BoardSearch<'a> {
    pub finder: &'a Finder,
    pub letters: &'a Letters,
    pub scored: bool,
    pub context: &'a Context,
}

impl BoardSearch<'_> {
    pub(super) fn solve(&self) -> Outcome {
        if let Some(line) = self.line_from_kernel() {
            let mut outcome = Outcome::new(Status::Solved);
            outcome.set_line(line).set_effort("kernel", 0);
            return outcome;
        }
        let (mut outcome, hits) = self.run(Status::Solved);
        let score = self.scored.then(|| self.finder.score_of(&hits));
        if outcome.status() == Status::Solved {
            outcome
                .set_line(score.map_or_else(|| self.join(hits.iter().map(|hit| hit.node)), |score| score.to_string()));
        }
        if self.context.detail() > Detail::Line {
            self.describe(&mut outcome, hits, score);
        }
        outcome
    }

    /// The number of words on the board.
    pub(super) fn count(&self) -> Result<Outcome, Error> {
        if self.context.shard() != crate::engine::Shard::WHOLE {
            return Err(Error::unsupported("the words on one board cannot be counted in shares"));
        }
        let (outcome, hits) = self.run(Status::Counted);
        let count = self.word_count(&hits) as u64;
        let limit = self.context.limits().solutions.filter(|&limit| limit <= count);
        let mut counted = Outcome::new(if limit.is_some() { Status::Limit } else { outcome.status() });
        counted.set_count(limit.unwrap_or(count).into()).set_effort("general", outcome.guesses());
        if counted.status() == Status::Counted
            && let Some(advice) = self.report_missing(&mut counted, &nodes(&hits))
        {
            counted.set_message(advice);
        }
        Ok(counted)
    }

    fn word_count<'a>(&self, hits: impl IntoIterator<Item = &'a Hit>) -> usize {
        hits.into_iter().map(|hit| self.finder.list.words_at(hit.node).count()).sum()
    }

    /// Adds the listed words that are not on the board, and returns the advice if other moves would find some.
    fn report_missing(&self, outcome: &mut Outcome, found: &[u32]) -> Option<String> {
        if self.context.detail() == Detail::Line || !self.finder.list.is_short() {
            return None;
        }
        let missing = Missing::besides(self.finder, found);
        outcome.set_field("missing", missing.words());
        if missing.words().is_empty() {
            return None;
        }
        outcome.push_text(format!("Missing: {}", missing.words().join(", ")));
        if self.scored { None } else { missing.try_other_moves(self.letters, self.context.limits(), outcome) }
    }

    /// How many of the words on the board a player has traced.
    pub(super) fn check(&self, traced: &[Found]) -> Outcome {
        let (outcome, hits) = self.run(Status::Valid);
        if outcome.status() != Status::Valid {
            return outcome;
        }
        let all = self.word_count(&hits);
        let left = self.word_count(self.untraced(&hits, traced));
        let absent = self.absent_words(&hits);
        let mut outcome = Outcome::new(if left == 0 && absent.is_empty() { Status::Complete } else { Status::Valid });
        let mut message = format!("Words found: {} of {}.", all - left, all + absent.len());
        if !absent.is_empty() {
            message += &format!(" Not on the board: {}.", absent.join(", "));
        }
        outcome.set_message(message);
        if let Some(advice) = self.report_missing(&mut outcome, &nodes(&hits)) {
            outcome.push_text(advice);
        }
        outcome
    }

    fn untraced<'a>(&'a self, hits: &'a [Hit], traced: &'a [Found]) -> impl DoubleEndedIterator<Item = &'a Hit> {
        hits.iter().filter(|hit| traced.iter().all(|found| found.word != self.finder.spelling(hit.node)))
    }

    /// Where the longest word that is left starts. Boggle has no list to go by, so its hint keeps the word back.
    pub(super) fn hint(&self, traced: &[Found], clues: &Clues<'_>) -> Outcome {
        let (mut outcome, hits) = self.run(Status::Solved);
        let Some(hit) = self.untraced(&hits, traced).rev().max_by_key(|hit| hit.path.len()) else {
            if !traced.is_empty() {
                return self.check(traced);
            }
            outcome.set_message("No word was found.").set_line("No word was found.");
            return outcome;
        };
        let start = self.letters.grid().name(hit.path[0]);
        let hint = if self.scored {
            format!("A word of {} letters starts at {start}.", self.finder.list.length_at(hit.node))
        } else if let Some(clue) = clues.of(self.finder.spelling(hit.node)) {
            format!("The answer to \"{clue}\" starts at {start}.")
        } else {
            format!("\"{}\" starts at {start}.", self.finder.spelling(hit.node))
        };
        if self.context.detail() == Detail::Full {
            let mut picture = board_picture(self.letters);
            picture.highlight(hit.path[0]);
            for found in traced {
                draw_word(&mut picture, found);
            }
            outcome.push_picture(picture);
        }
        outcome.set_message(&hint).set_line(hint);
        outcome
    }

    /// The kernel finds no paths, so it serves when only the line is wanted.
    fn line_from_kernel(&self) -> Option<String> {
        if self.context.detail() != Detail::Line || self.context.engine() != Engine::Auto {
            None
        } else if self.scored {
            self.finder.scan_score(self.letters).map(|score| score.to_string())
        } else {
            self.finder.scan(self.letters, Level::Best).map(|nodes| self.join(nodes.into_iter()))
        }
    }

    fn join(&self, nodes: impl Iterator<Item = u32>) -> String {
        nodes.flat_map(|node| self.finder.list.words_at(node)).collect::<Vec<_>>().join(", ")
    }

    fn run(&self, done: Status) -> (Outcome, Vec<Hit>) {
        let Finds { hits, end, stats } = self.finder.search(self.letters, self.context.limits());
        let mut outcome = Outcome::new(if end == End::Exhausted { done } else { Status::cut_short(end) });
        outcome.set_effort("general", stats.guesses());
        (outcome, hits)
    }

    /// A search that was cut short still reports its words, but cannot say what is missing or left over.
    fn describe(&self, outcome: &mut Outcome, hits: Vec<Hit>, score: Option<u64>) {
        let finished = outcome.status() == Status::Solved;
        let nodes = nodes(&hits);
        let found = self.finder.describe_each(hits);
        let leftover = (finished && self.finder.moves == Moves::Straight).then(|| leftover(self.letters, &found));
        set_found(outcome, self.letters.grid(), &found);
        if self.context.detail() == Detail::Full {
            self.draw(outcome, &found);
        }
        let words = format!("{} word{}", found.len(), if found.len() == 1 { "" } else { "s" });
        outcome.push_text(format!("Found {words}."));
        if finished && let Some(score) = score {
            outcome.set_field("score", score).push_text(format!("Score: {score}"));
        }
        if finished && let Some(advice) = self.report_missing(outcome, &nodes) {
            outcome.set_message(advice);
        }
        if let Some(leftover) = leftover {
            if !leftover.is_empty() {
                outcome.push_text(format!("Left over: {leftover}"));
            }
            outcome.set_field("leftover", leftover);
        }
    }

    fn draw(&self, outcome: &mut Outcome, found: &[Found]) {
        let mut picture = board_picture(self.letters);
        if found.len() <= MOST_DRAWN || self.finder.moves == Moves::Straight && self.finder.list.is_short() {
            for found in found {
                draw_word(&mut picture, found);
            }
        } else {
            let grid = self.letters.grid();
            picture.words(found.iter().map(|found| found.with_path(grid)));
        }
        outcome.push_picture(picture);
    }
}

fn nodes(hits: &[Hit]) -> Vec<u32> {
    hits.iter().map(|hit| hit.node).collect()
}

/// Says which encoding was guessed for the list. Any other guess has been tried on the board.
pub(super) fn add_list_warning(outcome: &mut Outcome, list: &WordList) {
    if let Some(warning) = &list.guesses().encoding {
        outcome.warn(format!("in the word list, {warning}"));
    }
}

pub(super) fn set_found(outcome: &mut Outcome, grid: &Grid, found: &[Found]) {
    #[derive(Serialize)]
    struct Entry<'a> {
        word: &'a str,
        path: Vec<String>,
    }
    let entries = found.iter().map(|found| Entry { word: &found.word, path: found.cell_names(grid) });
    outcome.set_field("found", entries.collect::<Vec<_>>());
}

/// The tiles that no found word uses, in reading order. Setters hide a message there.
fn leftover(letters: &Letters, found: &[Found]) -> String {
    let mut used: BitVec = BitVec::repeat(false, letters.grid().area());
    for cell in found.iter().flat_map(Found::path) {
        used.set(cell.index(), true);
    }
    letters.grid().cells().filter(|cell| !used[cell.index()]).map(|cell| letters.tile(cell)).collect()
}
