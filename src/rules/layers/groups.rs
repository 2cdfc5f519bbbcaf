//! The group round a cell. Each cell within reach gets a hidden unknown for whether it belongs, which gives the learner
//! something to learn about.

use indexmap::IndexMap;

use super::{Area, Reasons};
use crate::constraints::{Cluster, Connected};
use crate::engine::{Cell, Inference};
use crate::grid::Step;
use crate::rules::{Condition, Puzzle, Requirement};

/// How a group spreads from its first cell.
pub(super) struct Growth<'a, 'p> {
    pub(super) steps: &'a [Step],
    /// That a cell is of the right sort, and that nothing parts two neighbours. Each cell of that sort joins.
    pub(super) member: &'a dyn Fn(Cell) -> Condition<'p>,
    pub(super) link: &'a dyn Fn(Cell, Cell) -> Condition<'p>,
    /// Whether the group may take a cell in at all.
    pub(super) may_hold: &'a dyn Fn(Cell) -> bool,
}

impl<'p> Growth<'_, 'p> {
    /// Requires the group to have a size, if that is given, and returns the condition that each cell belongs.
    pub(super) fn from(&self, puzzle: &'p Puzzle, root: Cell, size: Option<usize>) -> IndexMap<Cell, Condition<'p>> {
        let (row, column) = puzzle.frame().position(root);
        let saying = move |inference: &Inference<'_>| {
            let fault = size.map_or("be in one piece".to_owned(), |size| format!("have a size of exactly {size}"));
            Some(inference.or_else(format_args!("the group at r{}c{} could not {fault}", row + 1, column + 1)))
        };
        puzzle.worded(saying, || self.grow(puzzle, root, size))
    }

    fn grow(&self, puzzle: &'p Puzzle, root: Cell, size: Option<usize>) -> IndexMap<Cell, Condition<'p>> {
        let neighbours = |cell| puzzle.grid().neighbours(cell, self.steps);
        let mut members = IndexMap::from([(root, Condition::from(true))]);
        let mut start = 0;
        for _ in 1..size.unwrap_or(usize::MAX).min(puzzle.frame().area()) {
            let newest = start..members.len();
            start = members.len();
            for index in newest {
                let Some((&from, _)) = members.get_index(index) else { break };
                for to in neighbours(from).filter(|&to| (self.may_hold)(to)) {
                    if !members.contains_key(&to) && !(self.member)(to).is_never() && !(self.link)(from, to).is_never()
                    {
                        members.insert(to, puzzle.determined());
                    }
                }
            }
            if start == members.len() || puzzle.has_failed() {
                break;
            }
        }
        let mut links = Vec::new();
        for (place, (&from, &belongs)) in members.iter().enumerate() {
            if from != root {
                puzzle.demand_any([!belongs, (self.member)(from)]);
            }
            for to in neighbours(from).filter(|&to| to != root) {
                let link = (self.link)(from, to);
                let other = members.get_full(&to);
                puzzle.demand_any([!belongs, !(self.member)(to), !link, other.map(|(_, _, &too)| too).into()]);
                if let Some((later, _, &too)) = other
                    && later > place
                {
                    puzzle.demand_any([!belongs, !too, link]);
                    links.push([place, later]);
                }
            }
        }
        let nodes: Vec<_> = members.values().map(|&belongs| puzzle.literal(belongs)).collect();
        match size {
            Some(1) => {}
            Some(2) => puzzle.demand_one(&Vec::from_iter(members.values().skip(1).copied())),
            Some(size) => puzzle.add_constraint(nodes.len(), Cluster::new(nodes, links, size)),
            None => puzzle.add_constraint(nodes.len(), Connected::literals(nodes, links)),
        }
        members
    }
}

impl<'p> Area<'p> {
    /// A cell, and all the area's cells that are joined up with it by their sides, come to this many. The cell itself
    /// need not be in the area.
    pub fn group_size(self, cell: Cell, size: usize) -> Requirement<'p> {
        self.group_size_by(cell, size, &Step::SIDES)
    }

    /// As [`group_size`](Self::group_size), where cells are joined by other steps, which come in opposite pairs.
    pub fn group_size_by(self, cell: Cell, size: usize, steps: &[Step]) -> Requirement<'p> {
        let steps = steps.to_vec();
        Requirement::new(move || {
            let growth =
                Growth { steps: &steps, member: &|cell| self.at(cell), link: &|_, _| true.into(), may_hold: &|_| true };
            growth.from(self.puzzle, cell, Some(size));
        })
    }

    /// Each of its groups holds exactly one clue, which is its size unless it is `?`; and each clue is in a group.
    pub fn islands(self) -> Requirement<'p> {
        let clues = self.puzzle.clues().iter().map(|clue| (clue.cell(), clue.number()));
        self.islands_of(clues.collect())
    }

    pub(crate) fn islands_of(self, clues: Vec<(Cell, Option<usize>)>) -> Requirement<'p> {
        let puzzle = self.puzzle;
        Requirement::new(move || {
            let area = puzzle.frame().area();
            let mut owners = vec![Vec::new(); area];
            let mut claims = vec![Vec::new(); area];
            for &(root, _) in &clues {
                puzzle.demand(self.at(root));
                for cell in puzzle.grid().neighbours(root, &Step::SIDES).chain([root]) {
                    claims[cell.index()].push(root);
                }
            }
            for &(root, size) in &clues {
                let may_hold = &|cell: Cell| claims[cell.index()].iter().all(|&claim| claim == root);
                let growth =
                    Growth { steps: &Step::SIDES, member: &|cell| self.at(cell), link: &|_, _| true.into(), may_hold };
                for (cell, belongs) in growth.from(puzzle, root, size) {
                    owners[cell.index()].push(belongs);
                }
            }
            let reasons = Reasons {
                if_out: "some cells are out of every number's reach",
                if_in: "a number needs more room",
                if_broken: "a cell would belong to no number, or to two",
            };
            puzzle.worded(self.saying(reasons), || {
                for cell in puzzle.grid().cells() {
                    owners[cell.index()].push(!self.at(cell));
                    puzzle.demand_one(&owners[cell.index()]);
                }
            });
        })
    }
}
