//! One connected group of cells.

use indexmap::IndexSet;

use super::graph::Graph;
use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View};

/// The cells that hold one of some values form a single group, joined by links. There may be no such cell.
///
/// **Pruning:** full. Once a cell is in the group, the cells that cannot reach it are left out, and a cell through
/// which the only way between two members runs is put in. Each run walks the whole graph, so it waits for cheaper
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
    cells: Vec<Cell>,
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
        Self { graph: Graph::new(cells.len(), &links), cells: cells.into_iter().collect(), values }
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
