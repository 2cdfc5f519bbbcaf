//! Stostone: stones that would fall into a solid heap.

use gridwright::rules::prelude::*;

pub struct Stostone;

impl Genre for Stostone {
    const NAME: &str = "stostone";
    const ABOUT: &str = "Shade one stone in each room, of the size that its number gives; stones never share a side, \
                         and if they fell they would fill just the lower half";
    const EXAMPLE: &str = include_str!("../../../../puzzles/stostone/example.toml");
    const IDS: &[&str] = &["stostone"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::ROOM_NUMBERS];
    const SETTER: Option<Setter> = Some(Setter::plain(8).rooms(&[3, 4, 5]).up_to(12).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let black = super::shimaguni::one_in_each_room(puzzle, "stones");
        // For each cell, that at least 0, 1, 2 and so on of the cells below it are stone.
        let mut below = vec![Vec::new(); grid.area()];
        for (column, number) in grid.columns().zip(1..) {
            let half = column.len() / 2;
            let mut so_far = vec![Condition::from(false); column.len() / 2 + 2];
            so_far[0] = true.into();
            for &cell in column.iter().rev() {
                below[cell.index()] = so_far.clone();
                for k in (1..half + 2).rev() {
                    so_far[k] = (so_far[k] | (so_far[k - 1] & black.at(cell))).shared();
                }
            }
            puzzle.require(format!("column {number}"), so_far[half] & !so_far[half + 1] & (2 * half == column.len()));
        }
        let land_level =
            |a: Cell, b: Cell| all(below[a.index()].iter().zip(&below[b.index()]).map(|(&a, &b)| a.iff(b)));
        let halves = grid.pairs(&[Step::RIGHT]).map(|(a, b)| black.all_of(&[a, b]).implies(land_level(a, b)));
        puzzle.rule("a stone falls in one piece", all(halves));
    }
}
