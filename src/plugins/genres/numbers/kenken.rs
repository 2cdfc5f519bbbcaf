//! KenKen: a Latin square whose cages each make a target by one operation.

use indexmap::IndexMap;

use gridwright::constraints::{Product, Relation, Sum};
use gridwright::definition::Flag;
use gridwright::rules::prelude::*;

pub struct KenKen;

impl Genre for KenKen {
    const NAME: &str = "kenken";
    const ABOUT: &str = "Fill the grid so that each row and column has each number once, from 1 up. The numbers in a \
                         cage make its target by the operation shown";
    const EXAMPLE: &str = include_str!("../../../../puzzles/kenken/five.toml");
    const KEYS: &[Key] = &[Key::CAGES, Key::GIVENS];
    const LONGEST_SIDE: usize = 127;
    const SETTER: Option<Setter> = Some(Setter::new(6, draft).square().up_to(9).flags(flags));

    fn rules(puzzle: &Puzzle) {
        let side = puzzle.grid().width();
        if puzzle.grid().height() != side {
            return puzzle.refuse(Error::input("the board must be square").at_key("cages"));
        }
        let digits = puzzle.numbers(1..=side);
        digits.latin();
        digits.give_clues();
        puzzle.each_clue_of("cages", |cage| makes_target(puzzle, cage));
    }
}

fn makes_target(puzzle: &Puzzle, cage: &Clue) -> Requirement<'static> {
    let nothing = || Condition::from(true).into();
    let refused = |words: &str| {
        puzzle.refuse_clue(cage, words);
        nothing()
    };
    let Some((target, operation)) = cage.target() else { return nothing() };
    let grid = puzzle.grid();
    let cells = cage.cells().to_vec();
    let in_line = |a: Cell, b: Cell| grid.offset(a, b).down() == 0 || grid.offset(a, b).right() == 0;
    let either_way = |holds: &dyn Fn(u64, u64) -> bool| {
        Relation::new(1..=grid.width() as u32, |a, b| holds(a.max(b).into(), a.min(b).into())).along(cells.clone())
    };
    match (operation, cells.len()) {
        (Some('-'), 2) => either_way(&|high, low| high - low == target).into(),
        (Some('/'), 2) => either_way(&|high, low| high == low.saturating_mul(target)).into(),
        (Some('-' | '/'), size) => refused(&format!("needs two cells, and has {size}")),
        (Some('x'), _) => Product::new(cells, target).assuming_distinct(in_line).into(),
        (Some(_), _) | (None, 1) => {
            Sum::new(cells, target.try_into().unwrap_or(i64::MAX)).assuming_distinct(in_line).into()
        }
        (None, _) => refused("needs an operation after its number: +, -, x or /"),
    }
}

const OPERATIONS: [(&str, char); 4] = [("add", '+'), ("subtract", '-'), ("multiply", 'x'), ("divide", '/')];

fn flags() -> Vec<Flag> {
    vec![Flag::some_of("operations", OPERATIONS.map(|named| named.0), "What the cages may use [default: all]")]
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let side = draft.grid().width();
    let is_allowed = |name| draft.option("operations").is_none_or(|names| names.split(',').any(|it| it == name));
    let signs = Vec::from_iter(OPERATIONS.into_iter().filter(|named| is_allowed(named.0)).map(|named| named.1));
    let digits = draft.fill_by(100, |puzzle| puzzle.numbers(1..=side).latin())?;
    let targets = |cage: &[Cell]| {
        let digits = Vec::from_iter(cage.iter().map(|&cell| digits.value(cell)));
        Vec::from_iter(signs.iter().filter_map(|&sign| Some((target(&digits, sign)?, sign))))
    };
    let sizes: &[usize] = if draft.difficulty() > Some(Difficulty::Medium) { &[2, 2, 3, 3, 4] } else { &[2, 2, 2, 3] };
    let cages = draft.rooms(sizes, |cage| signs.contains(&'+') || !targets(cage).is_empty());
    let mut clues = IndexMap::new();
    for (name, cage) in draft.write_rooms("cages", &cages).into_iter().zip(&cages) {
        let clue = match draft.choose(cage[0], targets(cage)) {
            Some((target, sign)) if cage.len() > 1 => format!("{target}{sign}"),
            _ => digits.value(cage[0]).to_string(),
        };
        clues.insert(name, clue);
    }
    draft.set("clues", clues);
    Ok(())
}

/// What some digits make by an operation, if it suits them.
fn target(digits: &[usize], sign: char) -> Option<usize> {
    match (sign, digits) {
        ('+', _) => Some(digits.iter().sum()),
        ('x', _) => Some(digits.iter().product()),
        ('-', &[a, b]) => Some(a.abs_diff(b)),
        ('/', &[a, b]) if a.max(b).is_multiple_of(a.min(b)) => Some(a.max(b) / a.min(b)),
        _ => None,
    }
}
