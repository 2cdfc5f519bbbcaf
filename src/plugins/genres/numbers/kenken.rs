//! KenKen: a Latin square whose cages each make a target by one operation.

use indexmap::IndexMap;

use gridwright::constraints::{Product, Relation, Sum};
use gridwright::rules::prelude::*;

pub struct KenKen;

impl Genre for KenKen {
    const NAME: &str = "kenken";
    const ABOUT: &str = "Fill the grid so that each row and column has each number once, from 1 up. The numbers in a \
                         cage make its target by the operation shown";
    const EXAMPLE: &str = include_str!("../../../../puzzles/kenken/five.toml");
    const KEYS: &[Key] = &[Key::CAGES, Key::GIVENS];
    const LONGEST_SIDE: usize = 127;
    const SETTER: Option<Setter> = Some(Setter::new(6, draft).square().up_to(9));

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

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let digits = draft.fill_by(100, |puzzle| puzzle.numbers(1..=draft.grid().width()).latin())?;
    let sizes: &[usize] = if draft.difficulty() > Some(Difficulty::Medium) { &[2, 2, 3, 3, 4] } else { &[2, 2, 2, 3] };
    let cages = draft.rooms(sizes, |_| true);
    let mut clues = IndexMap::new();
    for (name, cage) in draft.write_rooms("cages", &cages).into_iter().zip(&cages) {
        let values = cage.iter().map(|&cell| digits.value(cell)).collect();
        clues.insert(name, draft.choose(cage[0], true_clues(values)));
    }
    draft.set("clues", clues);
    Ok(())
}

/// Each clue that a cage with these digits could have.
fn true_clues(mut digits: Vec<usize>) -> Vec<String> {
    if let [only] = digits[..] {
        return vec![only.to_string()];
    }
    digits.sort_unstable();
    let mut clues =
        vec![format!("{}+", digits.iter().sum::<usize>()), format!("{}x", digits.iter().product::<usize>())];
    if let [low, high] = digits[..] {
        clues.push(format!("{}-", high - low));
        if high % low == 0 {
            clues.push(format!("{}/", high / low));
        }
    }
    clues
}
