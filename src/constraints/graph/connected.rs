//! One connected group of cells.

use indexmap::IndexSet;

use super::adjacency::{Flood, Graph};
use crate::constraints::supposing::{Places, Supposing};
use crate::engine::{Cell, Conflict, Constraint, Literal, Memory, Reason, Setup, Values, View};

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
    pub fn literals(nodes: impl IntoIterator<Item = Literal>, links: impl IntoIterator<Item = [usize; 2]>) -> Self {
        Self::of(nodes.into_iter().map(|node| (node.cell(), node.values())).collect(), links)
    }

    fn of(nodes: Vec<(Cell, Values)>, links: impl IntoIterator<Item = [usize; 2]>) -> Self {
        Self { graph: Graph::within(nodes.len(), links), places: Places::new(nodes.iter().map(|node| node.0)), nodes }
    }

    #[inline]
    fn state(&self, node: usize, sight: Supposing<'_, '_>) -> u32 {
        let (cell, values) = self.nodes[node];
        match sight.candidates(cell) {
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

    /// Takes in the news, and says whether any of it could lead to a deduction.
    fn hear(&self, view: &View<'_>, memory: &mut Memory) -> bool {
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
        let nodes = 0..if self.hear(view, memory) { self.nodes.len() } else { 0 };
        let Some(root) = nodes.clone().find(|&node| memory.get(node) == MEMBER) else { return Ok(()) };
        // When the last member to be left was reached: a subtree holds a member if that is no earlier than its top.
        let (mut latest_member, mut found) = (0, Vec::new());
        let visits = self.graph.walk(
            root,
            |exit| memory.get(exit.to as usize) != EXCLUDED,
            |node, visit, parent| {
                if memory.get(node) == MEMBER {
                    latest_member = visit.order.max(latest_member);
                }
                let gateway = visit.back.to as usize;
                if latest_member >= visit.order && visit.lowest >= parent.order && memory.get(gateway) == OPEN {
                    found.push((gateway, MEMBER));
                }
            },
        );
        for node in nodes.filter(|&node| visits[node].order == 0 && memory.get(node) != EXCLUDED) {
            Conflict::unless(memory.get(node) == OPEN)?;
            found.push((node, EXCLUDED));
        }
        for (node, state) in found {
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
        let sight = Supposing::new(view, removed);
        let state = |node: u32| self.state(node as usize, sight);
        let mut members = (0..self.nodes.len() as u32).filter(|&node| state(node) == MEMBER);
        let supposed = removed.into_iter().flat_map(|(cell, _)| self.places.of(cell)).map(|node| node as u32);
        let first = supposed.chain(members.clone()).find(|&node| state(node) == MEMBER)?;
        let (mut near, mut far) = (Flood::new(&self.graph), Flood::new(&self.graph));
        let mut is_rim = vec![false; self.nodes.len()];
        near.run(&self.graph, [first], usize::MAX, |exit| {
            is_rim[exit.to as usize] = state(exit.to) == EXCLUDED;
            !is_rim[exit.to as usize]
        });
        let second = members.find(|&node| !near.contains(node))?;
        far.run(&self.graph, [second], usize::MAX, |exit| !is_rim[exit.to as usize]);
        let mut reason = Reason::new();
        for node in far.rim(&self.graph).map(|exit| exit.to).chain([first, second]) {
            let (cell, values) = self.statement(node as usize, state(node));
            if !sight.is_supposed(cell) {
                reason.within(cell, values);
            }
        }
        Some(reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Step};
    use crate::testing::Check;

    #[test]
    fn a_cell_may_stand_for_several_nodes() {
        let (grid, cell_of) = (Grid::new(3, 4).unwrap(), [0, 1, 2, 3, 4, 5, 5, 4, 6, 2, 7, 0]);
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
