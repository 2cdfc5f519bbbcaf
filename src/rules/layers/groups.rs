//! The group round a cell. Each cell within reach gets a hidden unknown for whether it belongs, which gives the learner
//! something to learn about.

use gridwright_core::formula::Posting;
use indexmap::IndexMap;

use super::{Area, Reasons};
use crate::constraints::{Cluster, Connected};
use crate::engine::{Cell, Gloss, Inference, Literal};
use crate::grid::Step;
use crate::rules::{Condition, Puzzle, Quantity, Requirement};

/// How a group spreads from its first cell.
pub(super) struct Growth<'a, 'p> {
    pub(super) steps: &'a [Step],
    /// That a cell is of the right sort. Each such cell that is linked to the group joins it.
    pub(super) member: &'a dyn Fn(Cell) -> Condition<'p>,
    /// That nothing parts two neighbours.
    pub(super) link: &'a dyn Fn(Cell, Cell) -> Condition<'p>,
    /// Whether the group may take a cell in at all.
    pub(super) may_hold: &'a dyn Fn(Cell) -> bool,
}

pub(in crate::rules) type GroupRule<'a, 'p> = &'a mut dyn FnMut(Group<'p>) -> Condition<'p>;

/// How many cells a group is required to have.
#[derive(Clone, Copy)]
pub(super) enum Size {
    Exactly(usize),
    UpTo(usize),
    Any,
}

/// A group's cells, each with the condition that it belongs.
pub(super) struct Grown<'p> {
    pub(super) members: IndexMap<Cell, Condition<'p>>,
    /// If its size is only bounded: that it has at least 2 cells, at least 3, and so on.
    bounds: Vec<Condition<'p>>,
}

/// Some cells that are joined up and depend on the solution: a region, or a group of an area.
#[derive(Clone, Copy, Debug)]
pub struct Group<'p> {
    pub(super) area: Area<'p>,
    pub(super) size: Quantity<'p>,
}

impl<'p> Group<'p> {
    /// That a cell is in it.
    pub fn at(self, cell: Cell) -> Condition<'p> {
        self.area.at(cell)
    }

    /// Its cells, for all that can be said of an area.
    pub fn area(self) -> Area<'p> {
        self.area
    }

    /// How many cells it has. A bound on this rules out what is too far away, and makes a cramped group grow.
    pub fn size(self) -> Quantity<'p> {
        self.size
    }
}

impl<'p> Grown<'p> {
    pub(super) fn group(&self, puzzle: &'p Puzzle) -> Group<'p> {
        let steps: Vec<_> = self.bounds.iter().map(|&bound| (bound, 1)).collect();
        Group { area: puzzle.area(|cell| self.members.get(&cell).copied()), size: Quantity::of_steps(&steps) + 1 }
    }
}

impl<'a, 'p> Growth<'a, 'p> {
    /// How a group of an area grows: to each neighbour that is in the area.
    fn through(member: &'a dyn Fn(Cell) -> Condition<'p>) -> Self {
        Self { steps: &Step::SIDES, member, link: &|_, _| true.into(), may_hold: &|_| true }
    }

    /// How a region grows: to each neighbour that it is linked with.
    pub(super) fn along(link: &'a dyn Fn(Cell, Cell) -> Condition<'p>) -> Self {
        Self { steps: &Step::SIDES, member: &|_| true.into(), link, may_hold: &|_| true }
    }

    /// Requires the group round a cell to have a size.
    pub(super) fn round(&self, puzzle: &'p Puzzle, root: Cell, size: Size) -> Grown<'p> {
        self.round_if(puzzle, root, true.into(), size)
    }

    /// The same, for a group that is there only if a condition is true. Otherwise it has no cells.
    pub(super) fn round_if(&self, puzzle: &'p Puzzle, root: Cell, is_there: Condition<'p>, size: Size) -> Grown<'p> {
        let part = puzzle.encoder().begin_part();
        let grown = self.grow(puzzle, root, is_there, size);
        if let Some(part) = part {
            let clue = puzzle.name_of_clue_at(root);
            let members = grown.members.values().map(|&belongs| puzzle.literal(belongs)).collect();
            let words = GroupWords { members, size, is_named: clue.is_some(), root: puzzle.frame().name(root) };
            let saying = Box::new(move |inference: &Inference<'_>| Some(words.explain(inference)));
            puzzle
                .encoder()
                .gloss(part, Gloss { is_clue: clue.is_some(), name: clue, saying: Some(saying), ..Gloss::default() });
        }
        grown
    }

    /// The group round a cell. What ties it to the layers is a rule of its own, since several others may use it.
    pub(super) fn group(&self, puzzle: &'p Puzzle, root: Cell, most: usize) -> Group<'p> {
        let label = format!("the group at {}", puzzle.frame().name(root));
        puzzle.add_by(label.into(), Posting::Rule, || self.round(puzzle, root, Size::UpTo(most))).group(puzzle)
    }

    /// Requires each member to be in a group of at most so many cells, and each group to meet a condition.
    ///
    /// A group grows from its first cell, in an order that has the clues before the other cells.
    pub(super) fn each_group(&self, puzzle: &'p Puzzle, most: usize, rule: GroupRule<'_, 'p>) {
        let possible = puzzle.grid().cells().filter(|&cell| !(self.member)(cell).is_never());
        let (mut firsts, plain): (Vec<Cell>, Vec<Cell>) = possible.partition(|&cell| puzzle.clue_at(cell).is_some());
        if may_lie_within(puzzle, &plain, rule) {
            firsts.extend(plain);
        }
        let mut owners = vec![Vec::new(); puzzle.frame().area()];
        let mut is_earlier = vec![false; puzzle.frame().area()];
        for first in firsts {
            if !puzzle.spend(1) {
                return;
            }
            let is_first = if owners[first.index()].is_empty() { (self.member)(first) } else { puzzle.determined() };
            let growth = Growth { may_hold: &|cell| !is_earlier[cell.index()], ..*self };
            let grown = growth.round_if(puzzle, first, is_first, Size::UpTo(most));
            for (cell, &belongs) in &grown.members {
                owners[cell.index()].push(belongs);
            }
            is_earlier[first.index()] = true;
            puzzle.demand(is_first.implies(rule(grown.group(puzzle))));
        }
        for cell in puzzle.grid().cells() {
            owners[cell.index()].push(!(self.member)(cell));
            puzzle.demand_one(&owners[cell.index()]);
        }
    }

    /// The cells that a group of this size could reach, breadth first, each with a new unknown for whether it belongs.
    fn within_reach(
        &self,
        puzzle: &'p Puzzle,
        root: Cell,
        is_there: Condition<'p>,
        size: Size,
    ) -> IndexMap<Cell, Condition<'p>> {
        let mut members = IndexMap::from([(root, is_there)]);
        let most = if let Size::Exactly(most) | Size::UpTo(most) = size { most } else { usize::MAX };
        let mut start = 0;
        for _ in 1..most.min(puzzle.frame().area()) {
            let newest = start..members.len();
            start = members.len();
            for index in newest {
                let Some((&from, _)) = members.get_index(index) else { break };
                for to in puzzle.grid().neighbours(from, self.steps).filter(|&to| (self.may_hold)(to)) {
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
        members
    }

    fn grow(&self, puzzle: &'p Puzzle, root: Cell, is_there: Condition<'p>, size: Size) -> Grown<'p> {
        let members = self.within_reach(puzzle, root, is_there, size);
        let mut links = Vec::new();
        for (place, (&from, &belongs)) in members.iter().enumerate() {
            if from != root {
                puzzle.demand_any([!belongs, (self.member)(from)]);
                puzzle.demand_any([!belongs, is_there]);
            }
            for to in puzzle.grid().neighbours(from, self.steps).filter(|&to| to != root) {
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
        let mut nodes: Vec<_> = members.values().map(|&belongs| puzzle.literal(belongs)).collect();
        nodes[0] = puzzle.literal(true.into());
        let mut bounds = Vec::new();
        match size {
            Size::Exactly(1) => {}
            Size::Exactly(2) => puzzle.demand_one(&Vec::from_iter(members.values().skip(1).copied())),
            Size::Exactly(size) => puzzle.add_constraint(nodes.len(), Cluster::new(nodes, links, size)),
            Size::UpTo(0) => puzzle.demand(!is_there),
            Size::UpTo(most) => {
                bounds.extend((1..most.min(nodes.len())).map(|_| puzzle.determined()));
                let bounds = Vec::from_iter(bounds.iter().map(|&bound| puzzle.literal(bound)));
                puzzle.add_constraint(nodes.len() + bounds.len(), Cluster::new(nodes, links, 1).or_larger(bounds));
            }
            Size::Any => puzzle.add_constraint(nodes.len(), Connected::literals(nodes, links)),
        }
        Grown { members, bounds }
    }
}

/// What hints say of one group.
struct GroupWords {
    members: Vec<Literal>,
    size: Size,
    root: String,
    /// Whether they have just named it, by its clue.
    is_named: bool,
}

impl GroupWords {
    fn explain(&self, inference: &Inference<'_>) -> String {
        let group = if self.is_named { "its group".to_owned() } else { format!("the group at {}", self.root) };
        let sure = self.members.iter().filter(|&&member| inference.view().truth(member) == Some(true)).count();
        let is_broken = inference.changes().is_empty();
        match self.size {
            Size::Exactly(size) if is_broken && sure > size => format!("{group} would have more than {size}"),
            Size::Exactly(size) if !is_broken && sure == size => format!("{group} of {size} is settled"),
            Size::Exactly(size) => inference.or_else(format_args!("{group} could not come to just {size}")),
            Size::UpTo(_) => inference.or_else(format_args!("{group} could not have a size that fits")),
            Size::Any => inference.or_else(format_args!("{group} could not be in one piece")),
        }
    }
}

/// Whether a rule may hold of a group that has only some of these cells, for all that is plain to see.
fn may_lie_within<'p>(puzzle: &'p Puzzle, cells: &[Cell], rule: GroupRule<'_, 'p>) -> bool {
    let area = puzzle.area(|cell| if cells.binary_search(&cell).is_ok() { puzzle.determined() } else { false.into() });
    let may_hold = !rule(Group { area, size: area.size() }).is_never();
    for &cell in cells {
        puzzle.demand(!area.at(cell));
    }
    may_hold
}

impl<'p> Area<'p> {
    /// Each of its groups has at most so many cells, and meets a condition. It costs as
    /// [`each_region`](super::WallLayer::each_region) does.
    pub fn each_group(self, most: usize, mut rule: impl FnMut(Group<'p>) -> Condition<'p> + 'p) -> Requirement<'p> {
        Requirement::new(move || self.demand_of_groups(most, &mut rule))
    }

    pub(in crate::rules) fn demand_of_groups(self, most: usize, rule: GroupRule<'_, 'p>) {
        Growth::through(&|cell| self.at(cell)).each_group(self.puzzle, most, rule);
    }

    /// A cell, and all the area's cells that are joined up with it by their sides, come to this many. The cell itself
    /// need not be in the area.
    pub fn group_size(self, cell: Cell, size: usize) -> Requirement<'p> {
        self.group_size_by(cell, size, &Step::SIDES)
    }

    /// As [`group_size`](Self::group_size), where cells are joined by other steps, which come in opposite pairs.
    pub fn group_size_by(self, cell: Cell, size: usize, steps: &[Step]) -> Requirement<'p> {
        let steps = steps.to_vec();
        Requirement::new(move || {
            let member = &|cell| self.at(cell);
            let growth = Growth { steps: &steps, ..Growth::through(member) };
            growth.round(self.puzzle, cell, Size::Exactly(size));
        })
    }

    /// A cell, with all the area's cells that are joined up with it by their sides. The cell itself need not be in the
    /// area. The group is required to have at most so many cells, which bounds what it costs.
    pub fn group_at(self, cell: Cell, most: usize) -> Group<'p> {
        Growth::through(&|cell| self.at(cell)).group(self.puzzle, cell, most)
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
                let member = &|cell| self.at(cell);
                let growth = Growth { may_hold, ..Growth::through(member) };
                for (cell, belongs) in growth.round(puzzle, root, size.map_or(Size::Any, Size::Exactly)).members {
                    owners[cell.index()].push(belongs);
                }
            }
            let reasons = Reasons {
                if_out: "no number can reach there",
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
