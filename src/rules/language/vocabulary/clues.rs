//! What a clue says.

use super::convert::{Cells, ListOf};
use crate::Error;
use crate::clues::Clue;
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::language::scope::{Cause, Stop, Worked};
use crate::rules::language::value::Text;
use crate::rules::{Condition, Requirement};

words! { scope, puzzle;
    /// Its number, or its first. What a rule says with it is left out for a `?`.
    fn number(clue: &Clue) -> i64 { number(clue)? }
    /// Whether it has one.
    fn has_number(clue: &Clue) -> bool { clue.number().is_some() }
    /// All its numbers, for a form such as `"0,0"`. What a rule says with one that is `?` is left out.
    fn numbers(clue: &Clue) -> ListOf<i64> { ListOf::numbers_of(clue, scope)? }
    /// Whether the one at an index is no `?`.
    fn has_number(clue: &Clue, index: usize) -> bool { clue.numbers().nth(index).flatten().is_some() }
    /// What it starts with, before any number or arrow: `"o"`, or `""`.
    fn sign(clue: &Clue) -> &str { clue.sign() }
    /// The whole of it, as it is written: `"o3"`.
    fn text(clue: &Clue) -> String { clue.token() }
    /// Where its arrow points.
    fn arrow(clue: &Clue) -> Step { clue.arrow().ok_or(Cause::NoNumber(clue))? }
    /// Whether it has one.
    fn has_arrow(clue: &Clue) -> bool { clue.arrow().is_some() }
    /// What follows a cage's number: `"+"`, `"-"`, `"x"`, `"/"` or `""`.
    fn operation(clue: &Clue) -> String { clue.target().and_then(|(_, operation)| operation).into_iter().collect() }
    /// The cell that it is in. A clue can also stand for that by itself: `black[clue]`.
    fn cell(clue: &Clue) -> Cell { clue.cell() }
    /// The cells that it speaks of: its room, cage, edge or path; those round its point; or its row or column, from the
    /// nearest cell on.
    fn cells(clue: &Clue) -> Cells { clue.cells().into() }
    /// Whether `grid` has a clue in a cell.
    fn has_clue(cell: Cell) -> bool { puzzle.clue_at(cell).is_some() }
    /// That clue.
    fn clue_at(cell: Cell) -> &Clue {
        puzzle.clue_at(cell).ok_or_else(|| Stop::input("this cell has no clue; ask first whether it `has_clue`"))?
    }
    /// The clues of `grid` that are in some cells.
    fn clues_in(cells: Cells) -> ListOf<&Clue> {
        ListOf::new(cells.iter().filter_map(|&cell| puzzle.clue_at(cell)), scope)?
    }
    /// The cell of the clue of `grid` that has this sign. The puzzle is refused unless there is just one.
    fn the_one(sign: Text) -> Cell {
        scope.take_steps(puzzle.clues().len())?;
        puzzle.the_one(&sign).ok_or(Cause::Failed)?
    }
    /// Refuses the puzzle as wrongly written. Within `for clue in ...`, the words follow the clue's name.
    fn refuse(words: Text) -> Requirement {
        match scope.clue {
            Some(clue) => puzzle.refuse_clue(clue, &*words),
            None => puzzle.refuse(Error::input(&*words)),
        }
        Condition::from(true).into()
    }
}

/// A cage's target may be too large for a `usize`.
fn number(clue: &Clue) -> Worked<'_, i64> {
    let number = match clue.target() {
        Some((target, _)) if clue.numbers().len() == 1 => target,
        _ => clue.number().ok_or(Cause::NoNumber(clue))? as u64,
    };
    number.try_into().map_err(|_| Stop::too_large())
}
