//! One copy of a shape, somewhere on the grid.

use crate::engine::{Cell, Conflict, Constraint, Setup, View};
use crate::grid::{Grid, Shape};

/// The cells that hold a value form exactly one copy of a shape.
///
/// To fill a board with many shapes, an [`ExactCover`](crate::constraints::ExactCover) of their
/// [placements](Grid::placements) is far faster.
///
/// **Pruning:** full. The value stays only where a placement that is still possible lies, and goes where they all do.
///
/// ```
/// use gridwright::constraints::Placement;
/// use gridwright::grid::{Grid, Shape};
///
/// let grid = Grid::new(2, 3)?;
/// let mut model = grid.model(0..=1)?;
/// let hook = Shape::parse("#..\n###")?;
/// model.post(Placement::new(&grid, &hook.orientations(true, true), 1));
/// assert_eq!(model.solutions().count(), 4);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Placement {
    cells: Vec<Cell>,
    placements: Vec<Vec<Cell>>,
    value: u32,
}

impl Placement {
    /// The cells of `grid` that hold `value` form one of `shapes`, as it lies: see [`Shape::orientations`].
    pub fn new(grid: &Grid, shapes: &[Shape], value: u32) -> Self {
        let placements = shapes.iter().flat_map(|shape| grid.placements(shape)).collect();
        Self { cells: grid.cells().collect(), placements, value }
    }
}

impl Constraint for Placement {
    fn setup(&self, setup: &mut Setup) {
        setup.label("shape");
        setup.watch(self.cells.iter().copied());
        setup.costly();
        setup.idempotent();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let holding = |cells: &[Cell]| cells.iter().filter(|&&cell| view.value(cell) == Some(self.value)).count();
        let held = holding(&self.cells);
        let mut possible = 0_u32;
        let mut uses = vec![0; self.cells.last().map_or(0, |cell| cell.index() + 1)];
        for placement in &self.placements {
            if placement.iter().all(|&cell| view.allows(cell, self.value)) && holding(placement) == held {
                possible += 1;
                for cell in placement {
                    uses[cell.index()] += 1;
                }
            }
        }
        Conflict::unless(possible > 0)?;
        self.cells.iter().try_for_each(|&cell| match uses[cell.index()] {
            0 => view.remove(cell, self.value),
            uses if uses == possible => view.fix(cell, self.value),
            _ => Ok(()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    #[test]
    fn a_bent_tromino_is_three_cells_of_a_two_by_two_block() {
        let grid = Grid::new(3, 3).unwrap();
        let placement = Placement::new(&grid, &Shape::parse("##\n#.").unwrap().orientations(true, false), 2);
        Check::constraint(9, 0..=2, placement).full_pruning().assert_matches(|v| {
            let holds_three = |block: Vec<Cell>| block.iter().filter(|cell| v[cell.index()] == 2).count() == 3;
            v.iter().filter(|&&value| value == 2).count() == 3 && grid.windows(2, 2).any(holds_three)
        });
    }
}
