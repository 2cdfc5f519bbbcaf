//! Joins the layouts to the stream of definitions, under the options `size`, `boxes` and `symbols`.

use super::{Found, Layout, Splitter, Stated};
use crate::Error;
use crate::definition::reading::Sequence;
use crate::definition::{Context, Definition};
use crate::read::fields::Spacing;
use crate::read::{Lines, excerpt, fold_width};

/// Turns a grid into a puzzle.
type Define = fn(Layout, &Context) -> Result<Definition, Error>;

struct Grids {
    splitter: Splitter,
    context: Context,
    define: Define,
}

/// Starts reading the sudoku in one input.
pub(crate) fn open(context: &Context, define: Define) -> Result<Box<dyn Sequence>, Error> {
    let mut splitter = Splitter::new(Stated::from_options(context)?)?;
    if context.option("keep-solutions").is_some() {
        splitter.keep_solutions();
    }
    Ok(Box::new(Grids { splitter, context: context.clone(), define }))
}

impl Stated {
    pub(crate) fn from_options(context: &Context) -> Result<Self, Error> {
        let pair = |name: &str, example: &str, is_square: bool| {
            let Some(text) = context.option(name) else { return Ok(None) };
            let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, if is_square { text } else { "" }));
            let pair = rows.parse::<usize>().ok().zip(columns.parse().ok()).filter(|(a, b)| a == b || !is_square);
            pair.map(Some)
                .ok_or_else(|| Error::input(format!("`{}` won't do for `{name}`; write {example}", excerpt(text))))
        };
        let symbols = context.option("symbols").map(|text| {
            let text = fold_width(text);
            Spacing::of(&text).split(&text).into_iter().map(str::to_owned).collect()
        });
        Ok(Self {
            side: pair("size", "the side, such as 16", true)?.map(|(side, _)| side),
            boxes: pair("boxes", "rows by columns, such as 2x3", false)?,
            symbols,
        })
    }
}

impl Sequence for Grids {
    fn claims_line(&self, line: &str) -> bool {
        self.splitter.is_puzzle_line(line)
    }

    fn claims_opening(&self, opening: &str) -> bool {
        // Rows of numbers that differ in length, with no gap to stand for a blank, are some other format's.
        let rows = || opening.lines().filter(|line| !line.is_empty()).map(|line| line.trim_end().split(' '));
        let are_numbers = rows().flatten().all(|word| word.parse::<u32>().is_ok());
        if are_numbers && rows().map(Iterator::count).min() != rows().map(Iterator::count).max() {
            return false;
        }
        let mut lines = Lines::new(opening.as_bytes());
        self.splitter.restarted().take_some(&mut lines).next().is_some_and(|found| found.layout.is_ok())
    }

    fn step(&mut self, lines: &mut Lines) -> Vec<(usize, Result<Definition, Error>)> {
        let define = |Found { line, layout }| (line, layout.and_then(|layout| (self.define)(layout, &self.context)));
        self.splitter.take_some(lines).map(define).collect()
    }

    fn passed_puzzles(&mut self, next: usize) {
        self.splitter.passed_puzzles(next);
    }
}
