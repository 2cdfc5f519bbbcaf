//! Paths between numbered ends.

use super::{Area, LineLayer};
use crate::constraints::Acyclic;
use crate::engine::{Cell, Gloss, Inference};
use crate::grid::Step;
use crate::rules::{Condition, Requirement, any, count};

/// What a cell says of one binary digit of the number that its line carries.
#[derive(Clone, Copy, PartialEq)]
enum Digit {
    /// It is no end, so it has the digit of whatever line passes through.
    Carried,
    Fixed(bool),
    /// It is a stop at which the digit changes, so each of its lines may have either.
    Changing,
}

impl<'p> LineLayer<'p> {
    /// The lines form a path between the ends of each pair, and nothing else. Paths share no cell.
    pub fn paths(self, pairs: &[[Cell; 2]]) -> Requirement<'p> {
        let puzzle = self.puzzle;
        let digits = pairs.len().next_power_of_two().trailing_zeros();
        let Some(ends) = self.ends(pairs) else { return Condition::from(false).into() };
        Requirement::new(move || {
            for cell in self.out_of_reach(&ends) {
                puzzle.demand(!self.visits(cell));
            }
            let saying = |_: &Inference<'_>| Some("a path has one line at each end, and two in each other cell".into());
            puzzle.worded(saying, || {
                for cell in puzzle.frame().cells() {
                    if ends[cell.index()].is_some() {
                        puzzle.demand(self.degree(cell).is(1));
                        continue;
                    }
                    puzzle.demand(self.degree(cell).at_most(2));
                    for step in Step::SIDES {
                        puzzle.demand(any(Step::SIDES.map(|way| self.at(cell, way).iff(way != step))));
                    }
                }
            });
            // Each cell holds its path's number in binary.
            let visited = self.on_paths(&ends);
            for digit in 0..digits {
                let at_end = |number: usize| Digit::Fixed(number >> digit & 1 == 1);
                self.spread(visited, &|cell| ends[cell.index()].map_or(Digit::Carried, at_end));
            }
            let forest = Acyclic::new(self.links().map(|(line, ends)| (puzzle.literal(line), ends)));
            puzzle.add_constraint(4 * puzzle.grid().area(), forest);
        })
    }

    /// The lines form one path that starts at the first of the stops, takes them in order, and ends at the last.
    pub fn path_through(self, stops: &[Cell]) -> Requirement<'p> {
        let puzzle = self.puzzle;
        let mut places = vec![None; puzzle.frame().area()];
        for (place, stop) in stops.iter().enumerate() {
            match places.get_mut(stop.index()) {
                Some(free @ None) => *free = Some(place),
                _ => return Condition::from(false).into(),
            }
        }
        let (Some(&first), Some(&last)) = (stops.first(), stops.last()) else { return Condition::from(false).into() };
        let last_leg = stops.len().saturating_sub(2);
        self.single_path(first, last).and(Requirement::new(move || {
            // Each cell holds its leg's number in a Gray code. So the two legs at a stop differ in just one digit.
            let visited = self.on_paths(&places);
            for digit in 0..(last_leg + 1).next_power_of_two().trailing_zeros() {
                let is_set = |leg: usize| (leg ^ leg >> 1) >> digit & 1 == 1;
                let at_stop = |place: usize| {
                    let before = is_set(place.saturating_sub(1));
                    if before == is_set(place.min(last_leg)) { Digit::Fixed(before) } else { Digit::Changing }
                };
                self.spread(visited, &|cell| places[cell.index()].map_or(Digit::Carried, at_stop));
            }
            for (line, ends) in self.links() {
                if let [Some(a), Some(b)] = ends.map(|end| places[end.index()])
                    && a.abs_diff(b) > 1
                {
                    puzzle.demand(!line);
                }
            }
        }))
    }

    /// Gives each cell a hidden binary digit that is the same along a line, and 0 away from any.
    fn spread(self, visited: Area<'p>, digit_at: &dyn Fn(Cell) -> Digit) {
        let puzzle = self.puzzle;
        let ones = puzzle.area(|cell| match digit_at(cell) {
            Digit::Carried => puzzle.determined(),
            Digit::Fixed(is_one) => is_one.into(),
            Digit::Changing => false.into(),
        });
        for cell in puzzle.grid().cells() {
            puzzle.demand_any([!ones.at(cell), visited.at(cell)]);
        }
        let saying = |inference: &Inference<'_>| Some(inference.or_else("a line would join numbers that it may not"));
        puzzle.worded(saying, || {
            for (line, [a, b]) in self.links() {
                if digit_at(a) == Digit::Changing || digit_at(b) == Digit::Changing {
                    continue;
                }
                puzzle.demand_any([!line, !ones.at(a), ones.at(b)]);
                puzzle.demand_any([!line, ones.at(a), !ones.at(b)]);
            }
        });
    }

    /// Such [`paths`](Self::paths) cannot be pulled tighter: none makes a U-turn or an arch over empty cells, and no
    /// corner could be pushed up into an empty cell.
    ///
    /// Each pull makes a path shorter or higher, so where nothing but the paths is asked for,
    /// [some solution](crate::rules::Puzzle::some_solution) is taut. Each also leaves a cell empty, so a taut solution
    /// that goes [everywhere](Self::everywhere) stands for no other.
    pub fn taut(self, pairs: &[[Cell; 2]]) -> Requirement<'p> {
        let puzzle = self.puzzle;
        let Some(ends) = self.ends(pairs) else { return Condition::from(false).into() };
        let name = Some("the fact that no path of the only solution could be moved".to_owned());
        let add = move || {
            let visited = self.on_paths(&ends);
            for block in puzzle.grid().windows(2, 2) {
                let [top, left, right, bottom] =
                    [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(a, b)| self.between(block[a], block[b]));
                puzzle.demand(count([top, left, right, bottom]).at_most(2));
                puzzle.demand_any([!left, !bottom, visited.at(block[1])]);
                puzzle.demand_any([!right, !bottom, visited.at(block[0])]);
            }
            self.forbid_arches(visited);
            self.nest_corners(&ends, visited);
            // Taut paths hang from what is above them, so the search does best to sweep down the board.
            for cell in puzzle.grid().cells() {
                for line in [Step::RIGHT, Step::DOWN].map(|step| self.at(cell, step)) {
                    if !line.is_never() {
                        puzzle.try_first(line);
                    }
                }
            }
        };
        Requirement::new(move || puzzle.glossed(|| Gloss { name, ..Gloss::default() }, add))
    }

    /// No path comes up to a row, runs along it over nothing but empty cells, and goes down again.
    fn forbid_arches(self, visited: Area<'p>) {
        let puzzle = self.puzzle;
        for row in puzzle.grid().rows() {
            // That a path has come so far in that way.
            let mut is_arching = Condition::from(false);
            for &[a, b] in row.array_windows() {
                let goes_on = (is_arching | self.at(a, Step::DOWN)) & self.between(a, b);
                puzzle.demand(!(goes_on & self.at(b, Step::DOWN)));
                is_arching = (goes_on & (!visited).beside(b, Step::DOWN)).shared();
            }
        }
    }

    /// Inside a corner lies an end or another such corner, or below it an empty cell. That follows from the other rules,
    /// but the solver learns far more with it.
    fn nest_corners(self, ends: &[Option<usize>], visited: Area<'p>) {
        let puzzle = self.puzzle;
        for inward in Step::DIAGONALS {
            let arms = [Step::new(inward.down(), 0), Step::new(0, inward.right())];
            let corners = puzzle.area(|cell| (self.at(cell, arms[0]) & self.at(cell, arms[1])).shared());
            for cell in puzzle.grid().cells() {
                if let Some(inner) = puzzle.grid().step(cell, inward).filter(|inner| ends[inner.index()].is_none()) {
                    puzzle.demand_any([!corners.at(cell), corners.at(inner), !visited.at(inner) & (inward.down() > 0)]);
                }
            }
        }
    }

    /// For each cell, the pair that it is an end of. `None` if an end is off the board, or is that of two paths.
    fn ends(self, pairs: &[[Cell; 2]]) -> Option<Vec<Option<usize>>> {
        let mut ends = vec![None; self.puzzle.frame().area()];
        for (number, pair) in pairs.iter().enumerate() {
            for end in pair {
                if ends.get_mut(end.index())?.replace(number).is_some() {
                    return None;
                }
            }
        }
        Some(ends)
    }

    fn on_paths(self, ends: &[Option<usize>]) -> Area<'p> {
        self.puzzle.area(|cell| if ends[cell.index()].is_some() { true.into() } else { self.visits(cell).shared() })
    }

    /// The cells that no path can take, since the free part of the board that they lie in touches no pair at both ends.
    /// A search would find that out only by following every line there until it closed a ring.
    fn out_of_reach(self, ends: &[Option<usize>]) -> Vec<Cell> {
        let grid = self.puzzle.grid();
        let is_free = |cell: Cell| ends[cell.index()].is_none();
        let mut cells = Vec::new();
        for part in grid.joined(grid.pairs(&Step::SIDES).filter(|&(a, b)| is_free(a) && is_free(b))) {
            if is_free(part[0]) {
                let mut pairs: Vec<_> = grid.bordering(&part).iter().map(|end| ends[end.index()]).collect();
                pairs.sort_unstable();
                if pairs.array_windows().all(|[a, b]| a != b) {
                    cells.extend(part);
                }
            }
        }
        cells
    }
}
