//! Game IDs from Simon Tatham's puzzles, for the kinds other than sudoku. Each is turned into a definition's keys.

use std::sync::LazyLock;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use crate::Error;
use crate::definition::{Context, Definition, Reader};
use crate::grid::Step;
use crate::plugins::tatham;

/// The reader of one game's IDs.
pub(super) struct Game {
    /// The game's name in the collection.
    name: &'static str,
    kind: &'static str,
    /// From the parameters and the description.
    decode: fn(&str, &str) -> Result<Value, Error>,
}

pub(super) const GAMES: [Game; 7] = [
    Game { name: "keen", kind: "kenken", decode: keen },
    Game { name: "towers", kind: "skyscrapers", decode: towers },
    Game { name: "unequal", kind: "futoshiki", decode: unequal },
    Game { name: "pattern", kind: "nonogram", decode: pattern },
    Game { name: "unruly", kind: "binary", decode: unruly },
    Game { name: "lightup", kind: "light-up", decode: light_up },
    Game { name: "loopy", kind: "slitherlink", decode: loopy },
];

impl Game {
    fn after_name<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.strip_prefix(self.name)?.strip_prefix(':')
    }
}

impl Reader for Game {
    fn kind(&self) -> &str {
        self.kind
    }

    fn recognises(&self, text: &str, context: &Context) -> bool {
        // As the game itself shows it, an ID does not say which game it is for.
        let is_bare = || context.option("kind") == Some(self.kind) && text.contains(':');
        let id = self.after_name(text).or_else(|| is_bare().then_some(text));
        id.is_some_and(|id| id.starts_with(|first: char| first.is_ascii_digit()))
    }

    fn read(&self, text: &str, _: &Context) -> Result<Definition, Error> {
        // These are the keys of the built-in kind, whatever has taken its name.
        static BUILT_IN: LazyLock<Context> = LazyLock::new(Context::default);
        let (parameters, description) = tatham::split(self.after_name(text).unwrap_or(text))?;
        let mut keys = (self.decode)(parameters, description)?;
        Definition::from_keys(keys.as_object_mut().map(std::mem::take).unwrap_or_default(), Some(self.kind), &BUILT_IN)
    }
}

fn keen(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::square(parameters, "m")?;
    let (walls, mut rest) = description.split_once(',').unwrap_or((description, ""));
    let cages = tatham::regions(walls, &grid)?;
    let mut names = vec![None; grid.area()];
    let mut clues = IndexMap::new();
    while let Some(letter) = rest.chars().next() {
        let sign = match letter {
            'a' => '+',
            's' => '-',
            'm' => 'x',
            'd' => '/',
            _ => return Err(tatham::stray(letter)),
        };
        let (target, after) = tatham::number(&rest[1..])?;
        rest = after;
        let name = letters(clues.len());
        for cell in cages.get(clues.len()).into_iter().flatten() {
            names[cell.index()] = Some(name.clone());
        }
        clues.insert(name, format!("{target}{sign}"));
    }
    tatham::expect_count(clues.len(), cages.len(), "cage clues")?;
    Ok(json!({ "cages": tatham::draw(&grid, &names, "."), "clues": clues }))
}

/// The name of a spreadsheet's column: a to z, then aa.
fn letters(index: usize) -> String {
    let places = std::iter::successors(Some(index), |index| (index / 26).checked_sub(1));
    places.fold(String::new(), |name, place| format!("{}{name}", char::from(b'a' + (place % 26) as u8)))
}

fn towers(parameters: &str, description: &str) -> Result<Value, Error> {
    let (square, _) = tatham::square(parameters, "")?;
    let size = square.width();
    let (clues, givens) = description.split_once(',').unwrap_or((description, ""));
    let clues = clues.split('/').map(|clue| if clue.is_empty() { Ok(0) } else { tatham::whole_number(clue) });
    let clues: Vec<usize> = clues.collect::<Result<_, _>>()?;
    tatham::expect_count(clues.len(), 4 * size, "clues")?;
    let [top, bottom, left, right] = [0, 1, 2, 3].map(|side| &clues[side * size..][..size]);
    let grid = if givens.is_empty() {
        None
    } else {
        Some(tatham::draw(&square, &tatham::sparse_numbers(givens, square.area())?, "."))
    };
    Ok(json!({ "size": size, "top": top, "bottom": bottom, "left": left, "right": right, "grid": grid }))
}

fn unequal(parameters: &str, description: &str) -> Result<Value, Error> {
    let (square, flags) = tatham::square(parameters, "a")?;
    let adjacent = flags.contains('a');
    tatham::expect_count(description.split_terminator(',').count(), square.area(), "cells")?;
    let mut givens = Vec::new();
    let mut marks = IndexSet::new();
    for (cell, text) in square.cells().zip(description.split(',')) {
        let (digit, letters) = tatham::number(text)?;
        givens.push((digit > 0).then_some(digit));
        for letter in letters.chars() {
            let step = Step::SIDES["ULRD".find(letter).ok_or_else(|| tatham::stray(letter))?];
            let outside = || Error::input(format!("a mark on {} points off the grid", square.name(cell)));
            let other = square.step(cell, step).ok_or_else(outside)?;
            marks.insert(if adjacent { (cell.min(other), cell.max(other)) } else { (cell, other) });
        }
    }
    let (key, sign) = if adjacent { ("bars", '|') } else { ("signs", '>') };
    let marks: Vec<String> =
        marks.iter().map(|&(a, b)| format!("{} {sign} {}", square.name(a), square.name(b))).collect();
    Ok(json!({ "size": square.width(), key: marks, "grid": tatham::draw(&square, &givens, ".") }))
}

fn pattern(parameters: &str, description: &str) -> Result<Value, Error> {
    let (outline, _) = tatham::rectangle(parameters, "")?;
    let (clues, givens) = description.split_once(',').map_or((description, None), |(a, b)| (a, Some(b)));
    tatham::expect_count(clues.split('/').count(), outline.width() + outline.height(), "clues")?;
    let runs = |clue: &str| clue.split_terminator('.').map(tatham::whole_number).collect();
    let mut columns: Vec<Vec<usize>> = clues.split('/').map(runs).collect::<Result<_, _>>()?;
    let rows = columns.split_off(outline.width());
    let mut grid = None;
    if let Some(givens) = givens {
        let bits = tatham::sparse_bits(givens, outline.area())?;
        let symbol = |bit: u32| if bit == 1 { '#' } else { '.' };
        let symbols: Vec<_> = bits.iter().map(|bit| bit.map(symbol)).collect();
        grid = Some(tatham::draw(&outline, &symbols, "?"));
    }
    Ok(json!({ "rows": rows, "columns": columns, "grid": grid }))
}

fn unruly(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, flags) = tatham::rectangle(parameters, "u")?;
    let givens = tatham::sparse_bits(description, grid.area())?;
    Ok(json!({ "distinct": flags.contains('u'), "grid": tatham::draw(&grid, &givens, ".") }))
}

fn light_up(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "bsr0123456789")?;
    let wall = |clue: char| if clue == 'B' { Some('#') } else { clue.is_digit(5).then_some(clue) };
    Ok(json!({ "grid": tatham::draw(&grid, &tatham::sparse_characters(description, grid.area(), wall)?, ".") }))
}

fn loopy(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, flags) = tatham::rectangle(parameters, "t0123456789")?;
    if !matches!(flags.as_str(), "" | "t0") {
        return Err(Error::unsupported("only Loopy's square grid, t0, can be read"));
    }
    let clues = tatham::sparse_characters(description, grid.area(), |clue| clue.to_digit(5))?;
    Ok(json!({ "grid": tatham::draw(&grid, &clues, ".") }))
}
