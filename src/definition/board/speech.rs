//! A board as hints speak of it: lines as paths, walls as the sides of squares, and shapes as wholes.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::{Board, Layer, LayerRole, Notion, Places, is_rectangle};
use crate::analysis::hints::{Change, Role, Speech};
use crate::clues::{Clue, Ends, square_at};
use crate::engine::{Cell, Values, Wording};
use crate::grid::{Grid, Side};
use crate::read::listed;

/// Of the places that the same is said of, only about this many are named.
const MOST_NAMED: usize = 24;

pub(crate) struct Speaker<'a> {
    board: &'a Board,
    /// For each square, the lines and walls that touch it.
    strands: OnceCell<Vec<Vec<Cell>>>,
    /// How many options have each [word](Self::words_of).
    word_counts: OnceCell<HashMap<String, usize>>,
}

/// What is said of some cells: whether they are or cannot be, and what.
type Predicate = (bool, String);

impl<'a> Speaker<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, strands: OnceCell::new(), word_counts: OnceCell::new() }
    }

    fn notion(&self, cell: Cell) -> Option<&'a Notion> {
        self.board.parts.notions.get(&cell).map(|(_, notion)| notion)
    }

    /// "Cannot be not drawn" is put as "is drawn", and "is not a star" as "cannot be a star".
    fn predicate(&self, change: Change) -> Predicate {
        let board = self.board;
        if let Some((statement, notion)) = board.parts.notions.get(&change.cell) {
            let holds = change.after.meets(statement.values());
            return match &notion.opposite {
                Some(opposite) if !holds => (true, opposite.to_string()),
                _ => (holds, notion.words.to_string()),
            };
        }
        let (holds, values) = match change.in_short() {
            (_, values) if values.contains(0) && !board.across_banks(change.cell).is_empty() => {
                (false, change.before - change.after - Values::only(0))
            }
            short => short,
        };
        match values.single().and_then(|value| board.absent(change.cell, value)) {
            Some(what) if !holds && board.is_strand(change.cell) => (true, format!("{what} at least once")),
            Some(what) if !holds || is_noun(what) => (!holds, what.to_owned()),
            _ => (holds, listed(values.iter().map(|value| board.value(change.cell, value)), "or")),
        }
    }

    fn clauses(&self, changes: &[Change], conjunction: &str) -> Vec<String> {
        let mut groups: IndexMap<(Predicate, Option<Cell>), Vec<Cell>> = IndexMap::new();
        for &change in changes {
            let shape = self.notion(change.cell).is_some_and(Notion::is_shape).then_some(change.cell);
            groups.entry((self.predicate(change), shape)).or_default().push(change.cell);
        }
        let mut clauses = Vec::new();
        for (((holds, words), shape), cells) in groups {
            clauses.push(match shape.and_then(|shape| self.notion(shape)) {
                Some(shape) => self.shape_clause(shape, holds),
                None => self.clause(cells, (holds, words), conjunction),
            });
        }
        clauses
    }

    /// "r1c1 and r1c2 are stars".
    fn clause(&self, mut cells: Vec<Cell>, (holds, words): Predicate, conjunction: &str) -> String {
        cells.sort_unstable();
        let is_joint = conjunction == "and";
        let (mut names, count) = self.subjects(&cells, is_joint && holds && !words.starts_with("not "), is_joint);
        if names.len() > MOST_NAMED + 1 {
            let others = names.split_off(MOST_NAMED).len();
            names.push(format!("{others} others"));
        }
        let is_plural = count > 1 && is_joint;
        let plural = if is_plural { plural(&words) } else { None };
        let verb = match (holds, is_plural) {
            (false, _) => "cannot be",
            (true, false) => "is",
            (true, true) if is_noun(&words) && plural.is_none() => "are each",
            (true, true) => "are",
        };
        let words = plural.unwrap_or(words);
        format!("{} {verb} {words}", listed(names, conjunction))
    }

    fn shape_clause(&self, shape: &Notion, holds: bool) -> String {
        let Some(grid) = self.board.grid() else { return String::new() };
        let squares = match shape.squares[..] {
            [first, _, .., last] if is_rectangle(grid, &shape.squares) => {
                format!("{} to {}", grid.name(first), grid.name(last))
            }
            _ => listed(shape.squares.iter().map(|&square| grid.name(square)), "and"),
        };
        let verb = match (holds, shape.squares.len()) {
            (true, 1) => "is",
            (true, _) => "form",
            (false, 1) => "cannot be",
            (false, _) => "cannot form",
        };
        format!("{squares} {verb} {}{}", shape.words, if shape.squares.len() == 1 { " by itself" } else { "" })
    }

    /// The names of some cells, and how many things those are.
    fn subjects(&self, cells: &[Cell], are_drawn: bool, may_group: bool) -> (Vec<String>, usize) {
        let board = self.board;
        let layer = board.layer_of(cells[0]).filter(|layer| cells.iter().all(|&cell| layer.holds(cell)));
        let ends = |layer: &Layer| Vec::from_iter(cells.iter().map(|&cell| layer.ends()[layer.index_of(cell)]));
        let names = match (layer, board.grid()) {
            (Some(layer), Some(grid)) if layer.is_walls() && may_group => {
                return (sides(grid, ends(layer)), cells.len());
            }
            (Some(layer), _) if are_drawn && !layer.is_walls() && layer.is_strands() && layer.symbols.len() == 2 => {
                paths(ends(layer))
            }
            _ => {
                let square = |cell| Some(board.grid()?.name(self.notion(cell)?.squares[0]));
                cells.iter().map(|&cell| square(cell).unwrap_or_else(|| board.name(cell))).collect()
            }
        };
        let count = names.len();
        (names, count)
    }

    /// The words of an option's name, or of what is told of it. They include its squares.
    fn words_of(&self, option: Cell) -> IndexSet<String> {
        let about = self.board.options().and_then(|(_, options)| options.about(option)).map(str::to_owned);
        about.unwrap_or_else(|| self.board.name(option)).split_whitespace().map(str::to_owned).collect()
    }

    fn role_in(&self, layer: &Layer) -> Role {
        let first = Cell::new(layer.cells.start);
        let has_lines = self.board.layers().iter().any(|other| matches!(other.places, Places::Lines(_)));
        // A square that is blank in one layer may still get something in another.
        let is_shared = has_lines || !self.board.stacked_layers().is_empty();
        let nothing = layer.used_symbols().map(|it| it.0).find(|&value| self.board.absent(first, value).is_some());
        match layer.places {
            _ if layer.role == LayerRole::Optional => Role::Notion(None),
            Places::Lines(_) => Role::Line,
            Places::Walls(_) => Role::Wall,
            Places::Options(_) => Role::Option,
            _ if !self.board.across_banks(first).is_empty() => Role::Bank,
            _ if is_shared => Role::Written(nothing.or(layer.blank())),
            _ => Role::Written(nothing),
        }
    }
}

impl Wording for Speaker<'_> {
    fn cell(&self, cell: Cell) -> Option<String> {
        self.board.cell(cell)
    }

    fn value(&self, cell: Cell, value: u32) -> String {
        self.board.value(cell, value)
    }
}

impl Speech for Speaker<'_> {
    fn roles(&self) -> Vec<Role> {
        let board = self.board;
        let mut roles = Vec::from_iter(board.model().cells().map(|_| Role::Written(None)));
        for layer in board.layers() {
            roles[layer.cells.clone()].fill(self.role_in(layer));
        }
        for cell in board.model().cells().filter(|&cell| !board.is_shown(cell)) {
            roles[cell.index()] = Role::Hidden;
        }
        for (cell, (statement, notion)) in &board.parts.notions {
            roles[cell.index()] = if notion.is_shape() {
                Role::Shape
            } else {
                Role::Notion((statement.values() & Values::below(2)).min())
            };
        }
        roles
    }

    fn state(&self, changes: &[Change]) -> String {
        self.clauses(changes, "and").join("; ")
    }

    fn state_one_of(&self, changes: &[Change]) -> String {
        self.clauses(changes, "or").join(", or ")
    }

    fn noun(&self, shape: Cell) -> &str {
        self.notion(shape).map_or("shape", |notion| notion.words.trim_start_matches("a "))
    }

    fn kind(&self, shape: Cell) -> Option<String> {
        let clues = self.board.parts.sheet.as_ref()?.clues("grid")?;
        let token = |square: &Cell| Some(clues[clues.binary_search_by_key(square, Clue::cell).ok()?].token());
        let tokens: Vec<String> = self.notion(shape)?.squares.iter().map(token).collect::<Option<_>>()?;
        Some(tokens.join("-"))
    }

    fn shared_by(&self, options: &[Cell]) -> Option<String> {
        let counts = self.word_counts.get_or_init(|| {
            let mut counts = HashMap::new();
            for word in self.board.layers().iter().flat_map(Layer::cells).flat_map(|option| self.words_of(option)) {
                *counts.entry(word).or_default() += 1;
            }
            counts
        });
        let is_shared = |word: &String| options.iter().all(|&option| self.words_of(option).contains(word));
        let word =
            self.words_of(*options.first()?).into_iter().rfind(|it| counts[it] == options.len() && is_shared(it))?;
        let is_a_square = self.board.grid().is_some_and(|grid| grid.parse_cell(&word).is_ok());
        Some(format!(" {} {word}", if is_a_square { "over" } else { "for" }))
    }

    fn square(&self, square: Cell) -> String {
        self.board.grid().map(|grid| grid.name(square)).unwrap_or_default()
    }

    fn cells_of(&self, shape: Cell) -> Vec<Cell> {
        let board = self.board;
        let strands = self.strands.get_or_init(|| {
            let mut strands = vec![Vec::new(); board.grid().map_or(0, Grid::area)];
            for (cell, _) in board.layers().iter().flat_map(Layer::strands) {
                for square in board.squares(cell) {
                    strands[square.index()].push(cell);
                }
            }
            strands
        });
        let mut cells = Vec::new();
        for &square in self.notion(shape).into_iter().flat_map(|notion| &notion.squares) {
            cells.extend(board.layers().iter().filter(|layer| layer.is_squares()).map(|layer| layer.cell_of(square)));
            cells.extend(&strands[square.index()]);
        }
        cells.retain(|&cell| board.is_spoken_of(cell));
        cells
    }

    fn banks(&self, cell: Cell) -> Vec<Cell> {
        self.board.across_banks(cell)
    }

    fn position(&self, cell: Cell) -> (usize, usize) {
        let square = self.notion(cell).map(|it| it.squares[0]).or_else(|| self.board.squares(cell).first().copied());
        square.zip(self.board.grid()).map_or((0, 0), |(square, grid)| grid.position(square))
    }
}

fn is_noun(words: &str) -> bool {
    words.starts_with("a ")
}

/// "stars" for "a star", where that is all there is to it.
fn plural(words: &str) -> Option<String> {
    let noun = words.strip_prefix("a ").filter(|noun| noun.chars().all(|letter| letter.is_ascii_lowercase()))?;
    (!noun.ends_with(['s', 'x', 'z', 'h', 'y', 'o', 'f'])).then(|| format!("{noun}s"))
}

/// Lines that follow on from each other have one name: "r1c1-r1c2-r2c2".
fn paths(mut lines: Vec<Ends>) -> Vec<String> {
    let mut names = Vec::new();
    while !lines.is_empty() {
        let mut path = Vec::from(lines.remove(0));
        for _ in 0..2 {
            while let Some(next) = path.last().and_then(|end| lines.iter().position(|line| line.contains(end))) {
                let [first, second] = lines.remove(next);
                path.push(if path.last() == Some(&first) { second } else { first });
            }
            path.reverse();
        }
        names.push(Vec::from_iter(path.iter().map(|(row, column)| format!("r{row}c{column}"))).join("-"));
    }
    names
}

/// Walls as the sides of as few squares as may be: "the top and left sides of r1c1", "the right sides of r2c2 and r3c2".
fn sides(grid: &Grid, walls: Vec<Ends>) -> Vec<String> {
    let as_sides = |&[first, second]: &Ends| {
        let sides = if first.0 == second.0 { [Side::Right, Side::Left] } else { [Side::Bottom, Side::Top] };
        Vec::from_iter([first, second].into_iter().zip(sides).filter_map(|(end, it)| Some((square_at(grid, end)?, it))))
    };
    let mut walls = Vec::from_iter(walls.iter().map(as_sides));
    let mut squares_by_sides: IndexMap<Vec<Side>, Vec<String>> = IndexMap::new();
    loop {
        let count = |square: Cell| walls.iter().flatten().filter(|side| side.0 == square).count();
        let Some(square) = walls.iter().flatten().map(|side| side.0).max_by_key(|&it| (count(it), Reverse(it))) else {
            break;
        };
        let own = walls.extract_if(.., |wall| wall.iter().any(|side| side.0 == square)).flatten();
        let own = Vec::from_iter(own.filter(|side| side.0 == square).map(|side| side.1));
        let in_order = Side::ALL.into_iter().filter(|side| own.contains(side));
        squares_by_sides.entry(in_order.collect()).or_default().push(grid.name(square));
    }
    let name = |(sides, squares): (Vec<Side>, Vec<String>)| match (sides.len(), squares.len()) {
        (4, _) => format!("all the sides of {}", listed(squares, "and")),
        (1, 1) => format!("the {} side of {}", sides[0], squares[0]),
        _ => format!("the {} sides of {}", listed(sides.iter().map(Side::to_string), "and"), listed(squares, "and")),
    };
    squares_by_sides.into_iter().map(name).collect()
}
