//! What the drafts of several genres have in common.

use gridwright::rules::prelude::*;

/// Each way to point, with its arrow.
pub(super) const POINTERS: [(Step, char); 4] =
    [(Step::UP, '^'), (Step::LEFT, '<'), (Step::RIGHT, '>'), (Step::DOWN, 'v')];

/// A way to point from a cell that does not lead straight off the board, and its arrow.
pub(super) fn inward_arrow(draft: &Draft<'_>, cell: Cell) -> (Step, char) {
    let inward = POINTERS.into_iter().filter(|&(step, _)| draft.grid().ray(cell, step).count() > 1);
    draft.choose(cell, inward).unwrap_or((Step::RIGHT, '>'))
}

/// Rooms that each have so many of an answer's marks, and at least so many cells.
pub(super) fn rooms_of_so_many(draft: &Draft<'_>, answer: &Answer, each: usize, smallest: usize) -> Vec<Vec<Cell>> {
    let grid = draft.grid();
    let marks = |room: &[Cell]| room.iter().map(|&cell| answer.value(cell)).sum::<usize>();
    let is_sound = |room: &[Cell]| marks(room) == each && room.len() >= smallest;
    let first = || {
        let marked = Vec::from_iter(grid.cells().filter(|&cell| answer.value(cell) > 0).map(|cell| vec![cell]));
        draft.rooms_from(&draft.rooms_round(&marked), &[grid.area()], |room| marks(room) <= each)
    };
    draft.reshaped(first, is_sound)
}

/// Divides the board into rectangles, and writes a clue in one cell of each.
pub(super) fn clue_rectangles<T: ToString>(
    draft: &Draft<'_>,
    sizes: &[usize],
    clue: impl Fn(Cell, &[Cell]) -> T,
) -> Vec<Vec<Cell>> {
    let rectangles = draft.rectangles(sizes);
    let owners = draft.one_in_each(&rectangles);
    draft.write("grid", |cell| Some(clue(cell, &rectangles[owners[cell.index()]?])));
    rectangles
}

/// A loop under no other rule.
pub(super) fn any_loop(draft: &Draft<'_>, percent: usize) -> Result<Answer, Error> {
    draft.fill_by(percent, |puzzle| _ = one_loop(puzzle))
}

pub(super) fn one_loop(puzzle: &Puzzle) -> LineLayer<'_> {
    let lines = puzzle.lines();
    puzzle.rule("the lines form one loop", lines.single_loop());
    puzzle.never_blank();
    lines
}

/// Adds the rule that the cells which will have a clue keep to the symmetry.
pub(super) fn keep_to_symmetry<'p>(draft: &Draft<'_>, puzzle: &'p Puzzle, clued: Area<'p>) {
    let alike = |cell| clued.at(cell).iff(clued.at(draft.images(cell)[0]));
    puzzle.rule(
        "the clues are symmetric",
        all(puzzle.grid().cells().filter(|&cell| draft.images(cell)[0] != cell).map(alike)),
    );
}
