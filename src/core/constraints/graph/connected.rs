//! One connected group of cells.

use indexmap::IndexSet;
use smallvec::SmallVec;

use super::adjacency::Graph;
use crate::constraints::places::Places;
use crate::engine::{Cell, Conflict, Constraint, Inference, Literal, Memory, Reason, Setup, Supposing, Values, View};

/// The cells that hold one of some values form a single group, joined by links. There may be no such cell.
///
/// **Pruning:** full. Once a cell is in the group, the cells that cannot reach it are left out, and an articulation
/// point between two members is put in. That takes a walk over the whole graph, so it waits for cheaper rules, and is
/// skipped after changes that cannot matter: a new member beside an old one, or the loss of a dead end.
///
/// ```
/// use gridwright::constraints::Connected;
/// use gridwright::engine::Values;
/// use gridwright::grid::{Grid, Step};
///
/// let grid = Grid::new(2, 2)?;
/// let mut model = grid.model(0..=1)?;
/// model.post(Connected::new(grid.cells(), grid.pairs(&Step::SIDES), Values::only(1)));
/// // Of the 16 shadings, only the two diagonals fall apart.
/// assert_eq!(model.solutions().count(), 14);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Connected {
    /// Each node's cell, and the values with which it is a member.
    nodes: Vec<(Cell, Values)>,
    places: Places,
    graph: Graph,
}

/// What is remembered of a node.
const OPEN: u32 = 0;
const MEMBER: u32 = 1;
const EXCLUDED: u32 = 2;

impl Connected {
    /// The rule for those of `cells` that hold one of `values`. A link to any other cell is left out.
    pub fn new(
        cells: impl IntoIterator<Item = Cell>,
        links: impl IntoIterator<Item = (Cell, Cell)>,
        values: Values,
    ) -> Self {
        let cells: IndexSet<Cell> = cells.into_iter().collect();
        let links = links.into_iter().filter_map(|(a, b)| Some([cells.get_index_of(&a)?, cells.get_index_of(&b)?]));
        Self::of(cells.iter().map(|&cell| (cell, values)).collect(), links)
    }

    /// The rule for those of the statements that are true. A link names two of them by their places in the list.
    #[doc(hidden)]
    pub fn literals(nodes: impl IntoIterator<Item = Literal>, links: impl IntoIterator<Item = [usize; 2]>) -> Self {
        Self::of(nodes.into_iter().map(Literal::fact).collect(), links)
    }

    fn of(nodes: Vec<(Cell, Values)>, links: impl IntoIterator<Item = [usize; 2]>) -> Self {
        Self { graph: Graph::within(nodes.len(), links), places: Places::new(nodes.iter().map(|node| node.0)), nodes }
    }

    #[inline]
    fn state(&self, node: usize, supposing: Supposing<'_, '_>) -> u32 {
        let (cell, values) = self.nodes[node];
        match supposing.candidates(cell) {
            candidates if !candidates.meets(values) => EXCLUDED,
            candidates if (candidates - values).is_empty() => MEMBER,
            _ => OPEN,
        }
    }

    /// The statement that a node is a member, or is excluded.
    fn statement(&self, node: usize, state: u32) -> (Cell, Values) {
        let (cell, values) = self.nodes[node];
        (cell, if state == MEMBER { values } else { Values::ALL - values })
    }

    /// Brings the memory up to date, and says whether any change could lead to a deduction.
    fn read_changes(&self, view: &View<'_>, memory: &mut Memory) -> bool {
        let mut matters = false;
        while let Some(node) = memory.next_change() {
            let state = self.state(node, Supposing::new(view, None));
            if state != memory.get(node) {
                let mut around = self.graph.exits(node).iter().map(|exit| memory.get(exit.to as usize));
                matters = matters
                    || match state {
                        MEMBER => around.all(|other| other != MEMBER),
                        _ => around.filter(|&other| other != EXCLUDED).count() > 1,
                    };
                memory.set(node, state);
            }
        }
        matters
    }

    /// The nodes that cannot be reached from a member, and the articulation points between members: Tarjan's walk.
    fn deduce(&self, memory: &Memory) -> Result<Vec<(usize, u32)>, Conflict> {
        /// An excluded node counts as reached last of all, so a link to it changes nothing.
        const NEVER: u32 = u32::MAX;
        let nodes = 0..self.nodes.len();
        let Some(root) = nodes.clone().find(|&node| memory.get(node) == MEMBER) else { return Ok(Vec::new()) };
        let mut orders: SmallVec<[u32; 256]> =
            nodes.map(|node| if memory.get(node) == EXCLUDED { NEVER } else { 0 }).collect();
        let orders = &mut orders[..];
        // Each node on the way down has its exits that are left, and the earliest node that its subtree has a link to.
        let mut way = Vec::with_capacity(orders.len());
        let mut found = Vec::new();
        let mut node = root;
        let mut exits = self.graph.exits(root).iter();
        let mut lowest = 1;
        // A subtree holds a member if the latest one was reached no earlier than its top.
        let mut clock = 1;
        let mut latest_member = 1;
        orders[root] = clock;
        loop {
            if let Some(next) = exits.next().map(|exit| exit.to as usize) {
                if orders[next] == 0 {
                    clock += 1;
                    orders[next] = clock;
                    latest_member = if memory.get(next) == MEMBER { clock } else { latest_member };
                    way.push((node, exits, lowest));
                    node = next;
                    exits = self.graph.exits(next).iter();
                    lowest = clock;
                } else {
                    lowest = lowest.min(orders[next]);
                }
            } else if let Some((parent, rest, earlier)) = way.pop() {
                if lowest >= orders[parent] && latest_member >= orders[node] && memory.get(parent) == OPEN {
                    found.push((parent, MEMBER));
                }
                node = parent;
                exits = rest;
                lowest = lowest.min(earlier);
            } else {
                break;
            }
        }
        for node in (0..orders.len()).filter(|&node| orders[node] == 0) {
            Conflict::unless(memory.get(node) == OPEN)?;
            found.push((node, EXCLUDED));
        }
        Ok(found)
    }

    /// Marks all that can be reached from a node with `mark`, going through those that `is_open` passes. Any other node
    /// that it meets is marked too, and is returned.
    fn flood(&self, start: usize, marks: &mut [u8], mark: u8, is_open: impl Fn(usize, u8) -> bool) -> Vec<usize> {
        let mut pending = Vec::with_capacity(marks.len());
        let mut rim = Vec::new();
        pending.push(start);
        marks[start] = mark;
        while let Some(node) = pending.pop() {
            for next in self.graph.exits(node).iter().map(|exit| exit.to as usize) {
                let before = std::mem::replace(&mut marks[next], mark);
                if before != mark {
                    let list = if is_open(next, before) { &mut pending } else { &mut rim };
                    list.push(next);
                }
            }
        }
        rim
    }
}

impl Constraint for Connected {
    fn setup(&self, setup: &mut Setup) {
        setup.label("connected");
        setup.watch(self.nodes.iter().map(|node| node.0));
        setup.remember(vec![OPEN; self.nodes.len()]);
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.update(view, &mut Memory::new(vec![OPEN; self.nodes.len()], self.nodes.len()))
    }

    fn update(&self, view: &mut View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
        if !self.read_changes(view, memory) {
            return Ok(());
        }
        for (node, state) in self.deduce(memory)? {
            let (cell, values) = self.statement(node, state);
            // If another node with the same cell has just gone the other way, the next run fails.
            if view.keep(cell, values).is_ok() {
                memory.set(node, state);
            }
        }
        Ok(())
    }

    /// Two members and a minimal cut between them.
    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let supposing = Supposing::new(view, removed);
        let states: Vec<u32> = (0..self.nodes.len()).map(|node| self.state(node, supposing)).collect();
        let cost = |node: usize| if states[node] == MEMBER { supposing.cost(self.nodes[node].0) } else { u32::MAX };
        let cheapest = |nodes: &mut dyn Iterator<Item = usize>| {
            nodes.map(|node| (cost(node), node)).min().filter(|&(cost, _)| cost < u32::MAX)
        };
        let supposed = removed.and_then(|(cell, _)| cheapest(&mut self.places.of(cell)));
        let (_, first) = supposed.or_else(|| cheapest(&mut (0..states.len())))?;
        let mut marks = vec![0; states.len()];
        self.flood(first, &mut marks, 1, |node, _| states[node] != EXCLUDED);
        let (_, second) = cheapest(&mut (0..states.len()).filter(|&node| marks[node] == 0))?;
        let cut = self.flood(second, &mut marks, 2, |_, mark| mark == 0);
        let mut reason = Reason::new();
        for node in cut.into_iter().chain([first, second]).filter(|&node| !supposing.is_supposed(self.nodes[node].0)) {
            let (cell, values) = self.statement(node, states[node]);
            reason.within(cell, values);
        }
        Some(reason)
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let word = |&(cell, values): &(Cell, Values)| {
            let value = (inference.view().candidates(cell) & values).single()?;
            inference.name(cell).map(|_| inference.words(cell, value))
        };
        // An area has a name if its cells are all "white", say, but not if they are "5" or "a star".
        let words: IndexSet<String> = self.nodes.iter().filter_map(word).collect();
        let is_whole = |&(cell, _): &(Cell, Values)| inference.name(cell).is_some();
        Some(match words.first().filter(|word| words.len() == 1 && word.chars().all(char::is_lowercase)) {
            Some(word) if self.nodes.iter().all(is_whole) => {
                inference.or_else(format_args!("the {word} area would be cut in two"))
            }
            _ => inference.or_else("one part would be cut off from the rest"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;
    use crate::grid::{Grid, Step};

    #[test]
    fn a_cell_may_stand_for_several_nodes() {
        let grid = Grid::new(3, 4).unwrap();
        let cell_of = [0, 1, 2, 3, 4, 5, 5, 4, 6, 2, 7, 0];
        let nodes = (0..12).map(|node| Cell::new(cell_of[node]).is(u32::from(node < 9)));
        let connected = Connected::literals(nodes, grid.pairs(&Step::SIDES).map(|(a, b)| [a.index(), b.index()]));
        Check::constraint(8, 0..=1, connected).assert_matches(|v| {
            let is_in = |cell: Cell| v[cell_of[cell.index()]] == u32::from(cell.index() < 9);
            let groups = grid.joined(grid.pairs(&Step::SIDES).filter(|&(a, b)| is_in(a) && is_in(b)));
            groups.iter().filter(|group| is_in(group[0])).count() <= 1
        });
    }

    #[test]
    fn allows_at_most_one_group() {
        for (height, width, steps, top) in
            [(3, 4, &Step::SIDES[..], 1), (2, 4, &Step::KING, 2), (3, 3, &Step::KNIGHT, 1)]
        {
            let grid = Grid::new(height, width).unwrap();
            let connected = Connected::new(grid.cells(), grid.pairs(steps), Values::above(0));
            Check::constraint(grid.area(), 0..=top, connected).full_pruning().assert_matches(|v| {
                let groups = grid.joined(grid.pairs(steps).filter(|(a, b)| v[a.index()] > 0 && v[b.index()] > 0));
                groups.iter().filter(|group| v[group[0].index()] > 0).count() <= 1
            });
        }
    }
}
