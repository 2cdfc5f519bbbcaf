//! Reading back a solution, in each form that `answer.rs` writes it in.

use super::entries::SquareReader;
use super::{Field, Layer, Layers, Unknowns};
use crate::Error;
use crate::definition::{Board, Lists, Part, Sheet, Work, tokens_of_rows, tokens_of_text};
use crate::engine::Cell;
use crate::grid::Grid;

pub(super) struct AnswerReader<'a> {
    pub layers: &'a Layers,
    pub sheet: &'a Sheet,
    pub board: &'a Board,
    /// The rows and columns that `values` leaves out.
    pub margin: usize,
}

impl AnswerReader<'_> {
    pub fn read(&self, part: &Part<'_>) -> Result<Work, Error> {
        match part {
            Part::Text(text) => self.read_line(text),
            Part::Rows(rows) if self.squares(|_| true).has_layers() => {
                self.squares(|_| true).read_answer(&tokens_of_rows(rows, &self.sheet.frame)?)
            }
            Part::Layers(lists) => self.read_lists(lists),
            _ => Err(part.misfit()),
        }
    }

    fn squares(&self, is_read: impl Fn(&Layer) -> bool) -> SquareReader<'_> {
        SquareReader::new(self.layers, self.sheet, self.board.model(), is_read)
    }

    fn layer(&self, field: Field) -> Option<&Layer> {
        self.layers.list.iter().rfind(|layer| layer.field == Some(field))
    }

    /// The line has the squares of each layer in turn, and the steps of any lines or walls.
    fn read_line(&self, text: &str) -> Result<Work, Error> {
        let is_step = |word: &str| word.starts_with(['r', 'R']) && word.contains('-');
        let (steps, words): (Vec<&str>, Vec<&str>) = text.split_whitespace().partition(|word| is_step(word));
        let mut work = Work::default();
        if !steps.is_empty() {
            work.add(self.board.read_strands(|_| true, &Vec::from_iter(steps.iter().map(|&step| step.to_owned())))?);
        }
        // Squares that are no part of the answer follow from its walls.
        let needs_squares = self.squares(|layer| layer.field.is_some() || steps.is_empty()).has_layers();
        if words.is_empty() && !needs_squares {
            return Ok(work);
        } else if !self.squares(|_| true).has_layers() {
            return Err(Error::input("expected lines or walls, such as \"r1c1-r1c2\""));
        }
        let drawing = if steps.is_empty() { text.to_owned() } else { words.join(" ") };
        match tokens_of_text(&drawing, &self.sheet.frame) {
            Ok(tokens) => work.add(self.squares(|_| true).read_answer(&tokens)?),
            Err(error) => work.add(self.read_each_layer(&words).ok_or(error)??),
        }
        Ok(work)
    }

    /// `None` unless the words are a drawing for each layer of squares, which is one word or a word for each square.
    fn read_each_layer(&self, mut words: &[&str]) -> Option<Result<Work, Error>> {
        let frame = &self.sheet.frame;
        let mut work = Work::default();
        for layer in self.layers.list.iter().filter(|layer| matches!(layer.unknowns, Unknowns::Squares(_))) {
            let length = if tokens_of_text(words.first()?, frame).is_ok() { 1 } else { frame.area() };
            let (own, rest) = words.split_at_checked(length)?;
            let tokens = tokens_of_text(&own.join(" "), frame).ok()?;
            match self.squares(|other| other.cells == layer.cells).read_answer(&tokens) {
                Ok(read) => work.add(read),
                failed => return Some(failed),
            }
            words = rest;
        }
        words.is_empty().then_some(Ok(work))
    }

    fn read_lists(&self, lists: &Lists) -> Result<Work, Error> {
        let mut work = self.read_shaded(&lists.shaded).map_err(|error| error.at_key("shaded"))?;
        work.add(self.read_values(lists).map_err(|error| error.at_key("values"))?);
        for (key, field, texts) in [("lines", Field::Lines, &lists.lines), ("walls", Field::Walls, &lists.walls)] {
            if self.layer(field).is_some() || !texts.is_empty() {
                let read = self.board.read_strands(|are_walls| are_walls == (field == Field::Walls), texts);
                work.add(read.map_err(|error| error.at_key(key))?);
            }
        }
        Ok(work)
    }

    fn read_shaded(&self, names: &[String]) -> Result<Work, Error> {
        let Some(layer) = self.layer(Field::Shaded) else { return nothing(names.is_empty()) };
        let mut values = vec![0; layer.cells.len()];
        for name in names {
            values[self.sheet.frame.parse_cell(name)?.index()] = 1;
        }
        Ok(Work::of(layer.cells.clone().map(Cell::new).zip(values)))
    }

    fn read_values(&self, lists: &Lists) -> Result<Work, Error> {
        let Some(layer) = self.layer(Field::Values) else { return nothing(lists.values.is_empty()) };
        let frame = &self.sheet.frame;
        // A board may be all margin.
        let inner = Grid::new(frame.height().saturating_sub(self.margin), frame.width().saturating_sub(self.margin));
        let mut inside = match (inner, Part::of_list(&lists.values)?) {
            (Err(_), _) => Vec::new(),
            (Ok(inner), Part::Rows(rows)) => tokens_of_rows(&rows, &inner)?,
            (Ok(inner), Part::Text(text)) => tokens_of_text(&text, &inner)?,
            (_, other) => return Err(other.misfit()),
        }
        .into_iter();
        let token = |square| {
            let (row, column) = frame.position(square);
            if row.min(column) < self.margin { String::new() } else { inside.next().unwrap_or_default() }
        };
        let tokens: Vec<String> = frame.cells().map(token).collect();
        self.squares(|other| other.cells == layer.cells).read_answer(&tokens)
    }
}

/// For a list that the puzzle has no layer for.
fn nothing(is_empty: bool) -> Result<Work, Error> {
    if is_empty { Ok(Work::default()) } else { Err(Error::input("this kind's answer has no such list")) }
}
