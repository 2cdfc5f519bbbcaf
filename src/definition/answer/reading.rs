//! From an answer to the values of a board's cells, and to a verdict.

use std::collections::HashMap;

use super::{Part, WrittenAnswer, tokens_of_rows, tokens_of_text};
use crate::definition::{Board, Context, Outcome, Work};
use crate::engine::Cell;
use crate::grid::Grid;
use crate::read::excerpt;
use crate::{Error, ErrorKind};

impl Board {
    pub(crate) fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        match self.read_answer(answer, context) {
            Ok(work) => self.judge_answer(&work, context),
            Err(error) if error.kind() == ErrorKind::Stopped => Err(error),
            Err(_) if self.has_unknown_report() => self.compare_with_solutions(answer, context),
            Err(error) => Ok(Outcome::of_unreadable_answer(&error)),
        }
    }

    fn read_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Work, Error> {
        let mut work = Work::default();
        for part in answer.parts()? {
            work.add(self.read_part(&part, context)?);
        }
        Ok(work)
    }

    pub(in crate::definition) fn read_part(&self, part: &Part<'_>, context: &Context) -> Result<Work, Error> {
        match &self.answer_reader {
            Some(read) => read(self, part, context),
            None => self.read_plain_part(part),
        }
    }

    /// Reads what a board writes by itself: its grid, or the numbers of its options.
    pub(crate) fn read_plain_part(&self, part: &Part<'_>) -> Result<Work, Error> {
        match (self.filled_grid(), part) {
            (Some(grid), Part::Text(text)) => self.read_symbols(grid, &tokens_of_text(text, grid)?),
            (Some(grid), Part::Rows(rows)) => self.read_symbols(grid, &tokens_of_rows(rows, grid)?),
            (Some(_), Part::Layers(lists))
                if [&lists.shaded, &lists.lines, &lists.walls].iter().all(|it| it.is_empty()) =>
            {
                self.read_plain_part(&Part::of_list(&lists.values)?)
            }
            (None, Part::Text(text)) if self.has_numbered_options() => self.read_option_numbers(text),
            _ => Err(part.misfit()),
        }
    }

    fn read_symbols(&self, grid: &Grid, tokens: &[String]) -> Result<Work, Error> {
        let mut work = Work::default();
        let values = grid.cells().flat_map(|cell| self.model().domain(cell)).collect::<crate::engine::Values>();
        let symbols: Vec<(String, u32)> = values.iter().map(|value| (self.symbol(value), value)).collect();
        for (cell, token) in (0..).map(Cell::new).zip(tokens) {
            let misfit = |what: &str| Error::input(format!("{}: `{}` {what}", grid.name(cell), excerpt(token)));
            if grid.contains(cell) {
                let symbol = symbols.iter().find(|(text, _)| text == token);
                work.entries.push((cell, symbol.ok_or_else(|| misfit("is not one of the puzzle's symbols"))?.1));
            } else if !matches!(token.as_str(), "" | "." | "#") {
                return Err(misfit("is in a hole"));
            }
        }
        Ok(work)
    }

    /// Each is a number, perhaps after the word "option", as `chosen` has it.
    fn read_option_numbers(&self, text: &str) -> Result<Work, Error> {
        let cells: HashMap<String, Cell> = self.model().cells().map(|cell| (self.name(cell), cell)).collect();
        let mut values = vec![0; self.model().cells().len()];
        for number in text.split([' ', ',', '\n']).map(str::trim).filter(|word| !matches!(*word, "" | "option")) {
            let name = format!("option {}", excerpt(number));
            let cell = cells.get(&name).ok_or_else(|| Error::input(format!("there is no {name} to choose")))?;
            if std::mem::replace(&mut values[cell.index()], 1) == 1 {
                return Err(Error::input(format!("{name} is listed twice")));
            }
        }
        Ok(Work::of(self.model().cells().zip(values)))
    }
}
