//! Clues about regions that are to be found.

use std::sync::Arc;

use super::Builder;
use crate::Error;
use crate::constraints::{Clause, Comparison, Sum};
use crate::definition::Registry;
use crate::engine::{Cell, Literal};
use crate::grid::Step;
use crate::picture::{Colour, Stroke};
use crate::plugins::grid_kind::all_pairs;
use crate::plugins::sudoku::chaos::Chaos;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_rule::<SameRegion>()
        .with_rule::<DifferentRegions>()
        .with_rule::<ChaosArrow>()
        .with_rule::<ChaosCount>()
        .with_rule::<RegionCount>()
}

impl Builder {
    fn chaos(&self) -> Result<Arc<Chaos>, Error> {
        self.chaos.clone().ok_or_else(|| Error::input("this rule needs regions = \"chaos\"").at_key("type"))
    }

    /// The listed cells of the grid, or by default a cell and all round it.
    fn listed_or_around(&self, cell: Cell, names: Option<&[String]>) -> Result<Vec<Cell>, Error> {
        match names {
            Some(names) => self.grid_cells("cells", names),
            None if self.grid().contains(cell) => {
                Ok([cell].into_iter().chain(self.grid().neighbours(cell, &Step::KING)).collect())
            }
            None => Err(Error::input("a clue that is not on the grid must list its cells").at_key("cell")),
        }
    }

    /// A statement that is true just when all of these are.
    fn all(&mut self, literals: &[Literal]) -> Result<Literal, Error> {
        if let [only] = literals {
            return Ok(*only);
        }
        self.general.spend(literals.len() * 8 + 16)?;
        let all = self.model_mut().add_cell(0..=1)?.is(1);
        let each = literals.iter().map(|&literal| Clause::implies([all], literal));
        let clauses: Vec<Clause> = each.chain([Clause::implies(literals.iter().copied(), all)]).collect();
        self.model_mut().post(clauses).label("the regions");
        Ok(all)
    }

    /// The digit in `cell`, with `offset` added, is how many of the statements are true.
    fn counts(&mut self, label: String, cell: Cell, offset: i64, statements: &[Literal]) {
        // Each is about a yes-or-no cell, and a negated one counts as 1 less that cell.
        let is_positive = |literal: &&Literal| literal.values().contains(1);
        let terms = statements.iter().map(|literal| (literal.cell(), if is_positive(&literal) { 1 } else { -1 }));
        let negatives = statements.len() - statements.iter().filter(is_positive).count();
        self.clue(label, [Sum::weighted(terms.chain([(cell, -1)]), Comparison::Equal, offset - negatives as i64)]);
    }

    /// Marks a counting cell, and says what it counts: as the rule of some name, or with none, under the grid.
    fn explain_count(&mut self, cell: Cell, sign: char, name: Option<&'static str>, text: String) {
        self.draw(move |picture| picture.note(cell, sign));
        match name {
            Some(name) => self.state(name, text),
            None => self.draw(move |picture| picture.caption(&text)),
        }
    }
}

/// The words for an offset, to follow those for the digit that it is added to.
fn plus(offset: u8) -> String {
    if offset == 0 { String::new() } else { format!(", plus {offset},") }
}

rule! {
    /// The cells lie in one region.
    SameRegion = "same-region" { cells: Vec<String> }
}

impl SameRegion {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let chaos = sudoku.chaos()?;
        let cells = sudoku.grid_cells("cells", &self.cells)?;
        let steps = cells.array_windows().map(|&[a, b]| Clause::new([chaos.together(a, b)]));
        sudoku.clue(sudoku.label_at("shared region", cells[0]), steps);
        let name = sudoku.next_set("same region", "Cells that are shaded alike lie in one region.");
        sudoku.tint(cells, Colour::Blue, &name);
        Ok(())
    }
}

rule! {
    /// No two of the cells lie in one region.
    DifferentRegions = "different-regions" { cells: Vec<String> }
}

impl DifferentRegions {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let chaos = sudoku.chaos()?;
        let cells = sudoku.grid_cells("cells", &self.cells)?;
        sudoku.general.spend(cells.len().saturating_pow(2).saturating_mul(4))?;
        let apart = all_pairs(&cells).map(|(a, b)| Clause::new([!chaos.together(a, b)]));
        sudoku.clue(sudoku.label_at("different regions", cells[0]), apart);
        let caption = format!("In different regions: {}.", sudoku.names(&cells));
        sudoku.draw(move |picture| picture.caption(&caption));
        Ok(())
    }
}

rule! {
    /// The digit in `cell`, plus `offset`, counts the cells that share the start's region in unbroken runs along the arms.
    ChaosArrow = "chaos-arrow" {
        cell: String,
        /// Lines from one start, which counts once. By default, the four from `cell` to the edges.
        arms: Option<Vec<Vec<String>>>,
        #[serde(default)]
        offset: u8,
    }
}

impl ChaosArrow {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let chaos = sudoku.chaos()?;
        let cell = sudoku.cell("cell", &self.cell)?;
        let arms: Vec<Vec<Cell>> = match &self.arms {
            Some(arms) => arms.iter().map(|arm| sudoku.grid_cells("arms", arm)).collect::<Result<_, _>>()?,
            None if sudoku.grid().contains(cell) => {
                Step::SIDES.map(|step| [cell].into_iter().chain(sudoku.grid().ray(cell, step)).collect()).into()
            }
            None => Vec::new(),
        };
        if arms.is_empty() || arms.iter().any(|arm| arm[0] != arms[0][0]) {
            return Err(Error::input("one or more arms are needed, all from the same cell").at_key("arms"));
        }
        let mut reached = Vec::new();
        for arm in &arms {
            let mut so_far = None;
            for &[before, next] in arm.array_windows() {
                let steps: Vec<Literal> = so_far.into_iter().chain([chaos.together(before, next)]).collect();
                let is_reached = sudoku.all(&steps)?;
                reached.push(is_reached);
                so_far = Some(is_reached);
            }
        }
        sudoku.counts(sudoku.label_at("chaos arrow", cell), cell, i64::from(self.offset) - 1, &reached);
        let along = if self.arms.is_some() { "along its arrows" } else { "in its row and column" };
        let plus = plus(self.offset);
        let what = format!("A digit marked +{plus} counts the cells of its region that it sees {along}, itself too.");
        sudoku.explain_count(cell, '+', Some("chaos arrow"), what);
        // An arm that runs straight to the edge is drawn as just its first step.
        for arm in arms.into_iter().filter(|arm| self.arms.is_some() && arm.len() > 1) {
            let is_straight = arm.array_windows().all(|[a, b, c]| a.index() + c.index() == 2 * b.index());
            let is_ray =
                is_straight && sudoku.grid().ray(arm[0], sudoku.grid().offset(arm[0], arm[1])).count() < arm.len();
            let shown = if is_ray { arm[..2].to_vec() } else { arm };
            sudoku.draw(move |picture| picture.line(Stroke::Arrow, "Chaos arrow", shown.clone()));
        }
        Ok(())
    }
}

rule! {
    /// The digit in `cell`, plus `offset`, counts those of `cells` that lie in the region of the first, itself too.
    ChaosCount = "chaos-count" {
        cell: String,
        /// By default, `cell` and the cells round it.
        cells: Option<Vec<String>>,
        #[serde(default)]
        offset: u8,
    }
}

impl ChaosCount {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let chaos = sudoku.chaos()?;
        let cell = sudoku.cell("cell", &self.cell)?;
        let cells = sudoku.listed_or_around(cell, self.cells.as_deref())?;
        let together: Vec<Literal> = cells.iter().map(|&other| chaos.together(cells[0], other)).collect();
        sudoku.counts(sudoku.label_at("chaos count", cell), cell, self.offset.into(), &together);
        let plus = plus(self.offset);
        let what = match self.cells {
            Some(_) => {
                format!("{}{plus} counts those in the region of the first: {}.", self.cell, sudoku.names(&cells))
            }
            None => format!("A digit marked #{plus} counts the cells of its region round it, itself too."),
        };
        sudoku.explain_count(cell, '#', self.cells.is_none().then_some("chaos count"), what);
        Ok(())
    }
}

rule! {
    /// The digit in `cell` counts the regions that `cells` lie in.
    RegionCount = "region-count" {
        cell: String,
        /// By default, `cell` and the cells round it.
        cells: Option<Vec<String>>,
    }
}

impl RegionCount {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let chaos = sudoku.chaos()?;
        let cell = sudoku.cell("cell", &self.cell)?;
        let cells = sudoku.listed_or_around(cell, self.cells.as_deref())?;
        let is_first_of_its_region = |index: usize| {
            sudoku.all(&cells[..index].iter().map(|&other| !chaos.together(cells[index], other)).collect::<Vec<_>>())
        };
        let firsts = (1..cells.len()).map(is_first_of_its_region).collect::<Result<Vec<_>, _>>()?;
        sudoku.counts(sudoku.label_at("count of regions", cell), cell, -1, &firsts);
        let what = match self.cells {
            Some(_) => format!("{} counts the regions of {}.", self.cell, sudoku.names(&cells)),
            None => "A digit marked R counts the regions at and round it.".to_owned(),
        };
        sudoku.explain_count(cell, 'R', self.cells.is_none().then_some("region count"), what);
        Ok(())
    }
}
