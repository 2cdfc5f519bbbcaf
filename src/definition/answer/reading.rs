//! From an answer, in each form that a solution is written in, to the values of a board's cells, and to a verdict.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{AnswerPart, LayerLists, WrittenAnswer, tokens_of_rows, tokens_of_text};
use crate::clues::square_at;
use crate::definition::board::SquareReader;
use crate::definition::{Board, Context, Field, Layer, Outcome, Places, Work};
use crate::engine::{Cell, Limits};
use crate::grid::{Grid, Step};
use crate::read::decode;
use crate::{Error, ErrorKind};

impl Board {
    pub(crate) fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        match self.read_answer(answer, context.limits()) {
            Ok(work) => self.judge_answer(&work, context),
            Err(error) if error.kind() == ErrorKind::Stopped => Err(error),
            Err(_) if self.has_own_report() => self.compare_with_solutions(answer, context),
            Err(error) => Ok(Outcome::of_unreadable_answer(&error)),
        }
    }

    fn read_answer(&self, answer: &WrittenAnswer, limits: &Limits) -> Result<Work, Error> {
        let mut work = Work::default();
        for part in answer.parts()? {
            work.add(match (self.options(), self.grid()) {
                (Some((_, options)), _) => options.read(&part, limits)?,
                (None, Some(grid)) => AnswerReader { board: self, grid }.read(&part)?,
                (None, None) => return Err(part.misfit()),
            });
        }
        Ok(work)
    }
}

struct AnswerReader<'a> {
    board: &'a Board,
    grid: &'a Grid,
}

impl AnswerReader<'_> {
    fn read(&self, part: &AnswerPart<'_>) -> Result<Work, Error> {
        match *part {
            AnswerPart::Text(ref text) => self.read_line(text),
            AnswerPart::Rows(ref rows) if let Some(squares) = self.all_squares() => {
                squares.read_answer(&tokens_of_rows(rows, self.grid)?)
            }
            AnswerPart::Layers(ref lists) => self.read_lists(lists),
            AnswerPart::Field(name, value) if self.layer_named(name, Field::Extra).is_some() => {
                decode(value).and_then(|panels| self.read_panels(&panels)).map_err(|error| error.at_key(name))
            }
            AnswerPart::Field(name, value) if let Some(walls) = self.layer_named(name, Field::Regions) => {
                decode(value).and_then(|rows| self.read_regions(walls, rows)).map_err(|error| error.at_key(name))
            }
            _ => Err(part.misfit()),
        }
    }

    fn layer_named(&self, name: &str, field: Field) -> Option<&Layer> {
        if name == field.name() { self.board.layer_under(field) } else { None }
    }

    fn all_squares(&self) -> Option<SquareReader<'_>> {
        SquareReader::new(self.board, &|_| true)
    }

    fn read_layer(&self, layer: &Layer, tokens: &[String]) -> Result<Work, Error> {
        match SquareReader::new(self.board, &|other| self.board.banks(layer).any(|bank| bank.cells == other.cells)) {
            Some(squares) => squares.read_answer(tokens),
            None => Ok(Work::default()),
        }
    }

    /// The line has the squares of each layer in turn, and the steps of any lines or walls.
    fn read_line(&self, text: &str) -> Result<Work, Error> {
        let layers = self.board.layers();
        let has_strands = layers.iter().any(Layer::is_strands);
        let is_step = |word: &str| has_strands && word.starts_with(['r', 'R']) && word.contains('-');
        let (steps, words): (Vec<String>, Vec<String>) =
            text.split_whitespace().map(str::to_owned).partition(|word| is_step(word));
        let mut work = Work::default();
        if !steps.is_empty() {
            work.add(self.board.read_strands(&|_| true, &steps)?);
        }
        // The inside of a loop follows from its walls.
        let needs_squares =
            layers.iter().any(|layer| layer.is_squares() && (layer.field.is_some() || steps.is_empty()));
        if words.is_empty() && !needs_squares {
            return Ok(work);
        }
        let squares =
            self.all_squares().ok_or_else(|| Error::input("expected lines or walls, such as \"r1c1-r1c2\""))?;
        let drawing = if steps.is_empty() { text.to_owned() } else { words.join(" ") };
        work.add(match tokens_of_text(&drawing, self.grid) {
            Ok(tokens) => squares.read_answer(&tokens)?,
            Err(error) => self.read_each_layer(&words)?.ok_or(error)?,
        });
        Ok(work)
    }

    /// `None` unless the words are a drawing for each layer of squares, which is one word or a word for each square.
    fn read_each_layer(&self, mut words: &[String]) -> Result<Option<Work>, Error> {
        let mut work = Work::default();
        for layer in self.board.whole_layers().filter(|layer| layer.is_squares()) {
            let is_packed = words.first().is_some_and(|word| tokens_of_text(word, self.grid).is_ok());
            let Some((own, rest)) = words.split_at_checked(if is_packed { 1 } else { self.grid.area() }) else {
                return Ok(None);
            };
            let Ok(tokens) = tokens_of_text(&own.join(" "), self.grid) else { return Ok(None) };
            work.add(self.read_layer(layer, &tokens)?);
            words = rest;
        }
        Ok(words.is_empty().then_some(work))
    }

    fn read_lists(&self, lists: &LayerLists) -> Result<Work, Error> {
        let mut work = Work::default();
        for field in [Field::Shaded, Field::Values, Field::Lines, Field::Walls] {
            work.add(self.read_list(field, lists).map_err(|error| error.at_key(field.name()))?);
        }
        Ok(work)
    }

    fn read_list(&self, field: Field, lists: &LayerLists) -> Result<Work, Error> {
        let layer = self.board.layer_under(field);
        let has_items = match field {
            Field::Shaded => !lists.shaded.is_empty(),
            Field::Values => !lists.values.is_empty(),
            Field::Lines => !lists.lines.is_empty(),
            _ => !lists.walls.is_empty(),
        };
        match (field, layer) {
            (_, None) if !has_items => Ok(Work::default()),
            (Field::Lines, _) => self.board.read_strands(&|layer| !layer.is_walls(), &lists.lines),
            (Field::Walls, _) => self.board.read_strands(&Layer::is_walls, &lists.walls),
            (Field::Shaded, Some(layer)) => self.read_shaded(layer, &lists.shaded),
            (_, Some(layer)) => self.read_values(layer, &AnswerPart::of_list(&lists.values)?),
            (_, None) => Err(Error::input("this kind's answer has no such list")),
        }
    }

    fn read_shaded(&self, layer: &Layer, names: &[String]) -> Result<Work, Error> {
        let mut values = vec![0; layer.cells.len()];
        for name in names {
            values[self.grid.parse_cell(name)?.index()] = 1;
        }
        Ok(Work::of(layer.cells().zip(values)))
    }

    /// The rows leave out a genre's margin.
    fn read_values(&self, layer: &Layer, rows: &AnswerPart<'_>) -> Result<Work, Error> {
        let margin = self.board.parts.answer_margin.unwrap_or(0);
        let inner = match margin {
            0 => Ok(self.grid.clone()),
            _ => Grid::new(self.grid.height().saturating_sub(margin), self.grid.width().saturating_sub(margin)),
        };
        let written = match (inner, rows) {
            // A board may be all margin.
            (Err(_), _) => Vec::new(),
            (Ok(inner), AnswerPart::Rows(rows)) => tokens_of_rows(rows, &inner)?,
            (Ok(inner), AnswerPart::Text(text)) => tokens_of_text(text, &inner)?,
            (_, other) => return Err(other.misfit()),
        };
        let mut written = written.into_iter();
        let mut tokens = vec![String::new(); self.grid.area()];
        for (index, token) in tokens.iter_mut().enumerate() {
            let (row, column) = self.grid.position(Cell::new(index));
            if row.min(column) >= margin {
                *token = written.next().unwrap_or_default();
            }
        }
        self.read_layer(layer, &tokens)
    }

    fn read_panels(&self, panels: &IndexMap<String, Vec<String>>) -> Result<Work, Error> {
        let mut work = Work::default();
        for (name, texts) in panels {
            let fault = |message| Error::input(message).at_key(name);
            let is_meant = |layer: &&Layer| {
                matches!(&layer.places, Places::Panel(panel) if panel.name == *name) && layer.cells.len() == texts.len()
            };
            let layer = self.board.layers().iter().find(is_meant);
            let layer = layer.ok_or_else(|| fault("no group has this name and this many cells"))?;
            for (cell, text) in layer.cells().zip(texts) {
                work.entries
                    .push((cell, layer.value_of(text).ok_or_else(|| fault("a symbol is not one of the digits"))?));
            }
        }
        Ok(work)
    }

    /// The regions may be numbered in any order.
    fn read_regions(&self, walls: &Layer, rows: Vec<Vec<usize>>) -> Result<Work, Error> {
        let grid = self.grid;
        if rows.len() != grid.height() || rows.iter().any(|row| row.len() != grid.width()) {
            return Err(Error::input("they are not of the grid's size"));
        }
        let numbers = rows.concat();
        let regions = grid.joined(grid.pairs(&Step::SIDES).filter(|(a, b)| numbers[a.index()] == numbers[b.index()]));
        if regions.len() != HashSet::<&usize>::from_iter(&numbers).len() {
            return Err(Error::input("a region is in several pieces"));
        }
        let number = |end| square_at(grid, end).map(|square| numbers[square.index()]);
        Ok(Work::of(walls.strands().map(|(cell, [a, b])| (cell, u32::from(number(a) != number(b))))))
    }
}
