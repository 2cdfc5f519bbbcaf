//! Paths between numbered ends.
//!
//! Where paths may wander, nearly all the search goes into detours. So a hidden copy of the lines is made *taut*. Any
//! solution can be pulled taut, by cutting off U-turns and by pushing corners up into empty cells, and each such move
//! leaves a cell empty. If the taut copy fills the board, then, the solution was taut already and is that copy. This holds
//! in every puzzle, whether or not it has one solution.

use super::LineLayer;
use crate::constraints::Acyclic;
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::{Condition, Requirement, all, any, count};
use gridwright_core::formula::Term;

impl<'p> LineLayer<'p> {
    /// The lines form a path between the ends of each pair, and nothing else. Paths share no cell.
    pub fn paths(self, pairs: &[[Cell; 2]]) -> Requirement<'p> {
        let puzzle = self.puzzle;
        let pairs = pairs.to_vec();
        Requirement::new(move || {
            let mut numbers = vec![None; puzzle.frame().area()];
            for (number, ends) in pairs.iter().enumerate() {
                for end in ends {
                    match numbers.get_mut(end.index()) {
                        Some(slot @ None) => *slot = Some(number),
                        // It is off the board, or is the end of two paths.
                        _ => puzzle.demand(false.into()),
                    }
                }
            }
            let taut = self.hidden_copy();
            for cell in self.out_of_reach(&numbers) {
                puzzle.demand(!self.visits(cell) & !taut.visits(cell));
            }
            taut.join(&numbers, pairs.len());
            taut.pull_taut();
            self.join(&numbers, pairs.len());
            let is_full = taut.everywhere().shared();
            let is_same = puzzle.unknown();
            puzzle.demand(is_full.implies(is_same));
            for ((own, _), (copy, _)) in self.links().zip(taut.links()) {
                puzzle.demand(is_same.implies(own.iff(copy)));
            }
            puzzle.try_first(is_full);
            puzzle.try_first(is_same);
        })
    }

    /// The cells that no path can take, since the free part of the board that they lie in touches no pair at both ends.
    /// A search would find that out only by following every line there until it closed a ring.
    fn out_of_reach(self, numbers: &[Option<usize>]) -> Vec<Cell> {
        let grid = self.puzzle.grid();
        let is_free = |cell: Cell| numbers[cell.index()].is_none();
        let mut cells = Vec::new();
        for part in grid.joined(grid.pairs(&Step::SIDES).filter(|&(a, b)| is_free(a) && is_free(b))) {
            if is_free(part[0]) {
                let mut ends: Vec<_> = grid.around(&part).iter().map(|end| numbers[end.index()]).collect();
                ends.sort_unstable();
                if ends.array_windows().all(|[a, b]| a != b) {
                    cells.extend(part);
                }
            }
        }
        cells
    }

    fn hidden_copy(self) -> Self {
        let puzzle = self.puzzle;
        let copy = |edge| if puzzle.is_inner(edge) { puzzle.unknown().term } else { Term::Constant(false) };
        Self { puzzle, table: puzzle.add_table(puzzle.frame().edges().map(copy).collect()) }
    }

    /// Each cell carries the number of its path, in binary; or 0 if it is on none.
    fn join(self, numbers: &[Option<usize>], paths: usize) {
        let puzzle = self.puzzle;
        let visited = self.puzzle.area(|cell| self.visits(cell).shared());
        for cell in puzzle.frame().cells() {
            if numbers[cell.index()].is_some() {
                puzzle.demand(self.degree(cell).is(1));
                continue;
            }
            puzzle.demand(self.degree(cell).at_most(2));
            for step in Step::SIDES {
                puzzle.demand(any(Step::SIDES.map(|way| self.at(cell, way).iff(way != step))));
            }
        }
        for bit in 0..paths.next_power_of_two().trailing_zeros() {
            let known = |cell: Cell| numbers[cell.index()].map(|number| Condition::from(number >> bit & 1 == 1));
            let odd = puzzle.area(|cell| known(cell).unwrap_or_else(|| puzzle.determined()));
            for cell in puzzle.grid().cells() {
                puzzle.demand_any([!odd.at(cell), visited.at(cell)]);
            }
            for (line, [a, b]) in self.links() {
                for (a, b) in [(a, b), (b, a)] {
                    puzzle.demand_any([!line, !odd.at(a), odd.at(b)]);
                }
            }
        }
        let forest = Acyclic::new(self.links().map(|(line, ends)| (puzzle.literal(line), ends)));
        puzzle.add_constraint(4 * puzzle.grid().area(), forest);
    }

    fn pull_taut(self) {
        let puzzle = self.puzzle;
        let grid = self.puzzle.grid();
        for block in grid.windows(2, 2) {
            let [top, left, right, bottom] =
                [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(a, b)| self.between(block[a], block[b]));
            puzzle.demand(count([top, left, right, bottom]).at_most(2));
            puzzle.demand(all([(left, block[1]), (right, block[0])]
                .map(|(side, above)| (side & bottom).implies(self.visits(above).shared()))));
        }
    }
}
