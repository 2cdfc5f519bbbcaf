//! One connected group of cells.

use indexmap::IndexSet;

use super::adjacency::Graph;
use crate::engine::{Cell, Conflict, Constraint, Reason, Setup, Values, View};

/// The cells that hold one of some values form a single group, joined by links. There may be no such cell.
///
/// **Pruning:** full. Once a cell is in the group, the cells that cannot reach it are left out, and an articulation
/// point between two members is put in. Each run walks the whole graph, so it waits for cheaper
/// rules.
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
    cells: IndexSet<Cell>,
    graph: Graph,
    values: Values,
}

impl Connected {
    /// The rule for those of `cells` that hold one of `values`. A link to any other cell is left out.
    pub fn new(
        cells: impl IntoIterator<Item = Cell>,
        links: impl IntoIterator<Item = (Cell, Cell)>,
        values: Values,
    ) -> Self {
        let cells: IndexSet<Cell> = cells.into_iter().collect();
        let node = |cell| cells.get_index_of(&cell).map(|index| index as u32);
        let links: Vec<[u32; 2]> = links.into_iter().filter_map(|(a, b)| Some([node(a)?, node(b)?])).collect();
        Self { graph: Graph::new(cells.len(), &links), cells, values }
    }

    /// Marks the nodes that can be reached from `start`, and returns the blocked ones that are next to those.
    fn flood(&self, start: usize, is_blocked: impl Fn(usize) -> bool) -> (Vec<bool>, Vec<usize>) {
        let (mut seen, mut pending, mut rim) = (vec![false; self.cells.len()], vec![start], Vec::new());
        seen[start] = true;
        while let Some(node) = pending.pop() {
            for next in self.graph.exits(node).iter().map(|exit| exit.to as usize) {
                if !std::mem::replace(&mut seen[next], true) {
                    if is_blocked(next) { &mut rim } else { &mut pending }.push(next);
                }
            }
        }
        (seen, rim)
    }
}

impl Constraint for Connected {
    fn setup(&self, setup: &mut Setup) {
        setup.label("connected");
        setup.watch(self.cells.iter().copied());
        setup.costly();
        setup.idempotent();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let is_member = |cell: Cell| (view.candidates(cell) - self.values).is_empty();
        let Some(root) = self.cells.iter().position(|&cell| is_member(cell)) else { return Ok(()) };
        // When the last member to be left was reached: a subtree holds a member if that is no earlier than its top.
        let (mut latest_member, mut gateways) = (0, Vec::new());
        let visits = self.graph.walk(
            root,
            |exit| view.candidates(self.cells[exit.to as usize]).meets(self.values),
            |node, visit, parent| {
                if is_member(self.cells[node]) {
                    latest_member = visit.order.max(latest_member);
                }
                let gateway = self.cells[visit.back.to as usize];
                if latest_member >= visit.order && visit.lowest >= parent.order && !is_member(gateway) {
                    gateways.push(gateway);
                }
            },
        );
        let mut unreached = self.cells.iter().zip(visits).filter(|(_, visit)| visit.order == 0);
        unreached.try_for_each(|(&cell, _)| view.keep(cell, Values::ALL - self.values))?;
        gateways.into_iter().try_for_each(|cell| view.keep(cell, self.values))
    }

    /// Two members and a minimal cut between them, had the cell held the value that was removed.
    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let supposed = removed.and_then(|(cell, value)| Some((self.cells.get_index_of(&cell)?, Values::only(value))));
        let candidates =
            |node: usize| supposed.filter(|it| it.0 == node).map_or(view.candidates(self.cells[node]), |it| it.1);
        let mut members = (0..self.cells.len()).filter(|&node| (candidates(node) - self.values).is_empty());
        let is_excluded = |node: usize| !candidates(node).meets(self.values);
        let first = supposed.map(|it| it.0).filter(|&node| !is_excluded(node)).or_else(|| members.clone().next())?;
        let (near, _) = self.flood(first, is_excluded);
        let second = members.find(|&node| !near[node])?;
        let (_, cut) = self.flood(second, |node| near[node]);
        let mut reason = Reason::new();
        for node in cut.into_iter().chain([first, second]).filter(|&node| supposed.is_none_or(|it| it.0 != node)) {
            reason.within(self.cells[node], if is_excluded(node) { Values::ALL - self.values } else { self.values });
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
