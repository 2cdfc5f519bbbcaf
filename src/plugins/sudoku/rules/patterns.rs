//! Rules on how the digits lie all over the grid.

use super::Builder;
use super::pruning::OneOfEach;
use crate::Error;
use crate::constraints::{AllDifferent, Automaton};
use crate::definition::Registry;
use crate::engine::{Cell, Values, from_fn};
use crate::grid::Step;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_rule::<GlobalEntropy>()
        .with_rule::<GlobalMod>()
        .with_rule::<AntiTaxicab>()
        .with_rule::<DutchFlatmates>()
        .with_rule::<Doppelganger>()
}

rule! {
    /// Each 2x2 square holds a digit of each group: by default low, middle and high.
    GlobalEntropy = "global-entropy" { groups: Option<Vec<Vec<u32>>> }
}

impl GlobalEntropy {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        one_of_each(sudoku, "global entropy", sudoku.groups_or_bands(self.groups.as_deref())?)
    }
}

rule! {
    /// Each 2x2 square holds digits with all three remainders when divided by 3.
    GlobalMod = "global-mod" {}
}

impl GlobalMod {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        one_of_each(sudoku, "global mod", sudoku.remainders(3))
    }
}

/// Each 2x2 square holds a digit of each group.
fn one_of_each(sudoku: &mut Builder, what: &'static str, groups: Vec<Values>) -> Result<(), Error> {
    const MOST_GROUPS: usize = 16;
    if groups.len() > MOST_GROUPS {
        return Err(Error::limit(format!("there are at most {MOST_GROUPS} groups")).at_key("groups"));
    }
    sudoku.general.spend(sudoku.grid().area() * 16)?;
    let are_disjoint = super::are_disjoint(&groups);
    let rule = |window: Vec<Cell>| OneOfEach { cells: window, groups: groups.clone(), are_disjoint };
    let windows: Vec<_> = sudoku.grid().windows(2, 2).map(rule).collect();
    sudoku.clue(format!("the {what} rule"), windows);
    sudoku.state(what, format!("Each 2x2 square has a digit of each of {}.", super::written(&groups)));
    Ok(())
}

rule! {
    /// No two cells that hold a digit are just that many steps apart, counted along rows and columns.
    AntiTaxicab = "anti-taxicab" {}
}

impl AntiTaxicab {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        if !sudoku.pending.whole_grid.insert("taxicab") {
            return Ok(());
        }
        let ring = |steps: isize| {
            let quarter = (0..steps).map(move |down| (down, steps - down));
            quarter.flat_map(|(a, b)| [(a, b), (b, -a), (-a, -b), (-b, a)]).map(|(down, right)| Step::new(down, right))
        };
        let rings: Vec<Vec<Step>> = (0..=sudoku.size() as isize).map(|steps| ring(steps).collect()).collect();
        let grid = sudoku.grid().clone();
        let apart = from_fn(sudoku.grid().cells(), move |view| {
            grid.cells().try_for_each(|cell| {
                let Some(digit) = view.value(cell) else { return Ok(()) };
                grid.neighbours(cell, &rings[digit as usize]).try_for_each(|other| view.remove(other, digit))
            })
        });
        sudoku.clue("the anti-taxicab rule", [apart]);
        sudoku.state("anti-taxicab", "No digit X is just X steps from another X, counted along rows and columns.");
        Ok(())
    }
}

rule! {
    /// Each middle digit has the least just above it or the greatest just below: a 5 has a 1 or a 9.
    DutchFlatmates = "dutch-flatmates" {}
}

impl DutchFlatmates {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let least = sudoku.digits().min().unwrap_or(0);
        let greatest = sudoku.size();
        let middle = (least + greatest) / 2;
        sudoku.general.spend(sudoku.grid().area() * 4)?;
        // The state is whether the last digit was the least, and whether it needs the greatest to follow.
        let next = |&(was_least, needs): &(bool, bool), digit| {
            (!needs || digit == greatest).then_some((digit == least, digit == middle && !was_least))
        };
        let machine = Automaton::new(sudoku.digits(), (false, false), next, |&(_, needs)| !needs)?;
        let columns: Vec<_> = sudoku.grid().columns().map(|column| machine.along(column)).collect();
        sudoku.clue("the Dutch flatmates rule", columns);
        sudoku
            .state("Dutch flatmates", format!("Each {middle} has a {least} just above it or a {greatest} just below."));
        Ok(())
    }
}

rule! {
    /// Each row, column and region holds a 0 and lacks one other digit. No two rows lack the same, nor columns, nor
    /// regions, and the three through a 0 lack three different digits.
    Doppelganger = "doppelganger" {
        /// Groups of extra cells that hold what the rows, the columns and the regions lack, for other rules to use.
        #[serde(default)]
        lacking: Vec<String>,
    }
}

impl Doppelganger {
    /// The cells for what some houses lack.
    fn lacked(&self, sudoku: &mut Builder, index: usize, houses: usize) -> Result<Vec<Cell>, Error> {
        let digits = sudoku.digits() - Values::only(0);
        let Some(name) = self.lacking.get(index) else {
            return (0..houses).map(|_| sudoku.model_mut().add_cell(digits)).collect();
        };
        let panel = sudoku.general.panels.iter().find(|panel| panel.name == *name && panel.cells().count() == houses);
        let misfit = || {
            Error::input(format!("this must name a group of {houses} `extra` cells"))
                .at_key(format_args!("lacking[{index}]"))
        };
        let cells: Vec<Cell> = panel.ok_or_else(misfit)?.cells().collect();
        for &cell in cells.iter() {
            sudoku.model_mut().restrict(cell, digits);
        }
        Ok(cells)
    }

    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let grid = sudoku.grid().clone();
        let size = sudoku.size() as usize;
        let families: [Vec<Vec<Cell>>; 3] =
            [grid.rows().collect(), grid.columns().collect(), sudoku.regions().map(Vec::from).collect()];
        if !sudoku.digits().contains(0) || families.iter().flatten().any(|house| house.len() != size) {
            return Err(
                Error::input("this rule needs the digits 0 to N, and rows, columns and regions of N").at_key("type")
            );
        }
        sudoku.general.spend(grid.area() * 64)?;
        let mut distinct = Vec::new();
        let mut lacked_at = vec![Vec::new(); grid.area()];
        for (index, houses) in families.into_iter().enumerate().filter(|(_, houses)| !houses.is_empty()) {
            let lacked = self.lacked(sudoku, index, houses.len())?;
            for (house, &digit) in houses.into_iter().zip(&lacked) {
                for cell in house.iter() {
                    lacked_at[cell.index()].push(digit);
                }
                distinct.push(AllDifferent::new(house.into_iter().chain([digit])));
            }
            distinct.push(AllDifferent::new(lacked));
        }
        let zeros = grid.cells().zip(lacked_at).map(|(cell, lacked)| {
            from_fn(lacked.iter().copied().chain([cell]).collect::<Vec<_>>(), move |view| {
                for (&a, &b) in lacked.iter().flat_map(|a| lacked.iter().map(move |b| (a, b))).filter(|(a, b)| a != b) {
                    match view.value(a) {
                        Some(digit) if view.value(cell) == Some(0) => view.remove(b, digit)?,
                        Some(digit) if view.value(b) == Some(digit) => view.remove(cell, 0)?,
                        _ => {}
                    }
                }
                Ok(())
            })
        });
        // What each house lacks must be settled even where the rule is erased as a clue, so it is not one.
        sudoku.model_mut().post((distinct, zeros.collect::<Vec<_>>())).label("the doppelganger rule");
        let rule =
            "Each house has a 0. Rows lack different digits, as do columns, regions, and the houses through a 0.";
        sudoku.state("doppelganger", rule);
        Ok(())
    }
}
