//! What a player has filled in, or an answer has, in the squares.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Map, Value};

use super::answer::square;
use super::{Face, Layer, Layers, Symbol, Unknowns};
use crate::Error;
use crate::definition::{Fault, Layout, Sheet, Sign, Work, document};
use crate::engine::{Cell, Model};
use crate::grid::Step;
use crate::read::excerpt;
use crate::rules::Puzzle;

/// The keys that every genre has for a player, with their help.
pub(in crate::rules) const PLAYER_KEYS: [(&str, &str); 3] = [
    (
        "entries",
        "Where cells are filled: what a player has put in them, with `?` where nothing is known, and pencil marks as `{136}`.",
    ),
    ("drawn", "Where lines or walls are drawn: those that a player has, such as \"r1c1-r1c4-r3c4\"."),
    ("crossed", "The lines or walls that a player has ruled out."),
];

impl Puzzle {
    pub(in crate::rules) fn read_entries(&self, keys: &Map<String, Value>) -> Result<Work, Error> {
        let Some(value) = keys.get("entries") else { return Ok(Work::default()) };
        let text: String = document::decode(value).map_err(|error| error.at_key("entries"))?;
        let layout = Layout::parse_over(self.frame(), "entries", &text)?;
        SquareReader::new(&self.layers.borrow(), &self.sheet, self.encoder().model(), |_| true).read_entries(&layout)
    }
}

/// Reads a token for each square into some of the layers of squares.
pub(super) struct SquareReader<'a> {
    all: &'a Layers,
    /// Each with its first cell.
    layers: Vec<(usize, &'a [Symbol])>,
    sheet: &'a Sheet,
    model: &'a Model,
    clues: HashMap<Cell, String>,
}

/// What a token says of its square.
enum Meaning {
    /// The place of a layer in the list, and a value of it.
    Symbol(usize, u32),
    /// It is a block, or its clue is written again.
    Clue,
    Nothing,
}

impl<'a> SquareReader<'a> {
    pub(super) fn new(all: &'a Layers, sheet: &'a Sheet, model: &'a Model, is_read: impl Fn(&Layer) -> bool) -> Self {
        let layers = all.list.iter().filter(|layer| is_read(layer)).filter_map(|layer| match &layer.unknowns {
            Unknowns::Squares(symbols) => Some((layer.cells.start, &symbols[..])),
            Unknowns::Strands { .. } => None,
        });
        Self { all, layers: layers.collect(), sheet, model, clues: sheet.tokens_in_cells() }
    }

    pub(super) fn has_layers(&self) -> bool {
        !self.layers.is_empty()
    }

    /// A symbol of one layer leaves the others blank.
    fn read_entries(&self, layout: &Layout<'_>) -> Result<Work, Error> {
        let Some(&(first, symbols)) = self.layers.first() else {
            return Err(Error::input("nothing is written in this puzzle's cells; use `drawn`").at_key("entries"));
        };
        let mut work = Work::default();
        let tokens: Vec<&str> = self.sheet.frame.cells().map(|square| layout.token(square)).collect();
        for (square, &token) in self.sheet.frame.cells().zip(&tokens) {
            match self.meaning(square, token) {
                Meaning::Symbol(layer, value) => self.write(square, layer, value, self.layers.len(), &mut work),
                Meaning::Clue => {}
                Meaning::Nothing if matches!(token, "?" | ".") => {}
                Meaning::Nothing => {
                    let marks = layout.pencil_marks(square, |text| value_of(symbols, text));
                    let misfit = || layout.error(square, self.misfit(token, "a blank or "));
                    work.pencil_marks.push((Cell::new(first + square.index()), marks.ok_or_else(misfit)??));
                }
            }
        }
        self.read_large_sizes(&tokens, &mut work);
        Ok(work)
    }

    /// A solution's `grid` shows the first layer that is not blank, and says nothing of those after it.
    pub(super) fn read_answer(&self, tokens: &[String]) -> Result<Work, Error> {
        let mut work = Work::default();
        for (square, token) in self.sheet.frame.cells().zip(tokens) {
            match self.meaning(square, token) {
                Meaning::Symbol(layer, value) => {
                    let blanked = if token == Sign::EMPTY { self.layers.len() } else { layer };
                    self.write(square, layer, value, blanked, &mut work);
                }
                Meaning::Clue => {}
                Meaning::Nothing => {
                    return Err(Error::input(format!("{}: {}", self.sheet.frame.name(square), self.misfit(token, ""))));
                }
            }
        }
        self.read_large_sizes(&Vec::from_iter(tokens.iter().map(String::as_str)), &mut work);
        Ok(work)
    }

    fn meaning(&self, square: Cell, token: &str) -> Meaning {
        let is_block = !self.sheet.grid.contains(square);
        let is_clue = self.clues.get(&square).is_some_and(|clue| clue == token);
        let find = |(layer, &(first, symbols)): (usize, &(usize, &[Symbol]))| {
            let value = value_of(symbols, token).or_else(|| large_size(symbols, token))?;
            // Where every square is filled, `.` is only what a block holds.
            let is_meant = token != Sign::EMPTY || self.model.domain(Cell::new(first + square.index())).contains(value);
            is_meant.then_some(Meaning::Symbol(layer, value))
        };
        match self.layers.iter().enumerate().find_map(find) {
            _ if is_block && (is_clue || matches!(token, "" | ".")) => Meaning::Clue,
            // A block with no clue in it is a hole, and `#` draws it even where that is a symbol.
            _ if is_block && token == "#" && !self.clues.contains_key(&square) => Meaning::Clue,
            Some(symbol) => symbol,
            None if is_clue || (is_block && token == "#") => Meaning::Clue,
            None => Meaning::Nothing,
        }
    }

    /// Writes a value in one layer, and a blank in the others among the first `blanked`.
    fn write(&self, square: Cell, layer: usize, value: u32, blanked: usize, work: &mut Work) {
        for (index, &(first, symbols)) in self.layers.iter().enumerate() {
            let cell = Cell::new(first + square.index());
            if index == layer {
                work.entries.push((cell, value));
            } else if index < blanked {
                let blank = value_of(symbols, Sign::EMPTY).filter(|&blank| self.model.domain(cell).contains(blank));
                work.entries.extend(blank.map(|blank| (cell, blank)));
            }
        }
    }

    /// Large sizes share one value, so the numbers that are written say where the walls are, and are counted here.
    fn read_large_sizes(&self, tokens: &[&str], work: &mut Work) {
        let frame = &self.sheet.frame;
        let is_large = |square: Cell| self.layers.iter().any(|it| large_size(it.1, tokens[square.index()]).is_some());
        if !frame.cells().any(is_large) {
            return;
        }
        let size = |square: Cell| {
            let written = [Some(tokens[square.index()]), self.clues.get(&square).map(String::as_str)];
            written.into_iter().flatten().find(|token| *token == "+" || token.parse::<usize>().is_ok())
        };
        for layer in self.all.list.iter().filter(|layer| layer.field.is_none()) {
            let Unknowns::Strands { ends, .. } = &layer.unknowns else { continue };
            for (cell, &[a, b]) in layer.cells.clone().zip(ends) {
                if let Some((a, b)) = square(frame, a).zip(square(frame, b))
                    && (is_large(a) || is_large(b))
                    && let Some((one, other)) = size(a).zip(size(b))
                {
                    work.entries.push((Cell::new(cell), u32::from(one != other)));
                }
            }
        }
        for group in frame.joined(frame.pairs(&Step::SIDES).filter(|&(a, b)| size(a) == size(b))) {
            let Some(&first) = group.iter().find(|&&square| is_large(square)) else { continue };
            let stated: usize = tokens[first.index()].parse().unwrap_or(0);
            let mut around = group.iter().flat_map(|&square| self.sheet.grid.neighbours(square, &Step::SIDES));
            if group.len() > stated || (group.len() < stated && around.all(|square| size(square).is_some())) {
                let words = format!("the {stated} at {} is in a region of {}", frame.name(first), group.len());
                work.faults.push(Fault::on_squares("the size of a region", frame, &[first], words));
            }
        }
    }

    fn misfit(&self, token: &str, besides: &str) -> String {
        let texts = self.layers.iter().flat_map(|layer| layer.1).map(|symbol| &*symbol.text);
        let texts: BTreeSet<&str> = texts.filter(|text| !text.is_empty()).collect();
        match token {
            Sign::EMPTY => "it is left blank".to_owned(),
            _ => format!("`{}` is not {besides}one of {}", excerpt(token), Vec::from_iter(texts).join(" ")),
        }
    }
}

fn value_of(symbols: &[Symbol], text: &str) -> Option<u32> {
    symbols.iter().position(|symbol| symbol.text == text && !text.is_empty()).map(|value| value as u32)
}

/// The value of a region's size that has no symbol of its own, as a solution writes it.
fn large_size(symbols: &[Symbol], token: &str) -> Option<u32> {
    let value = symbols.iter().position(|symbol| symbol.face == Face::RegionSize)?;
    let is_number = token.parse::<usize>().is_ok_and(|size| size > 0 && size.to_string() == token);
    (is_number && value_of(symbols, token).is_none()).then_some(value as u32)
}
