//! Rules that forbid repeats all over the grid.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Builder;
use crate::Error;
use crate::constraints::AllDifferent;
use crate::definition::Registry;
use crate::engine::Cell;
use crate::grid::{Grid, Step};
use crate::picture::{Colour, Stroke};
use crate::plugins::sudoku::frame::boxes_of;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_rule::<Diagonal>()
        .with_rule::<AntiKnight>()
        .with_rule::<AntiKing>()
        .with_rule::<DisjointGroups>()
        .with_rule::<Windoku>()
}

rule! {
    /// No digit repeats on a long diagonal.
    Diagonal = "diagonal" {
        /// Which diagonal; both if this is left out.
        direction: Option<Slope>,
    }
}

/// The positive diagonal rises from the bottom left, and the negative one falls from the top left.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Slope {
    Positive,
    Negative,
}

impl Diagonal {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        if sudoku.grid().height() != sudoku.grid().width() {
            return Err(Error::input("only a square has long diagonals").at_key("type"));
        }
        sudoku.explain("diagonal", "No digit repeats along a marked diagonal.");
        let slopes = [(Slope::Negative, "the negative diagonal"), (Slope::Positive, "the positive diagonal")];
        for ((slope, label), cells) in slopes.into_iter().zip(sudoku.grid().main_diagonals()) {
            if self.direction.is_none_or(|direction| direction == slope) {
                sudoku.no_repeats(label.to_owned(), &cells);
                sudoku.draw(move |picture| picture.line(Stroke::Diagonal, "Diagonal", cells.clone()));
            }
        }
        Ok(())
    }
}

rule! {
    /// Cells a knight's move apart differ.
    AntiKnight = "anti-knight" {}
}

impl AntiKnight {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        differ_by_move(sudoku, "knight", &Step::KNIGHT)
    }
}

rule! {
    /// Cells a king's move apart differ.
    AntiKing = "anti-king" {}
}

impl AntiKing {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        differ_by_move(sudoku, "king", &Step::KING)
    }
}

fn differ_by_move(sudoku: &mut Builder, piece: &'static str, steps: &[Step]) -> Result<(), Error> {
    if !sudoku.pending.whole_grid.insert(piece) {
        return Ok(());
    }
    let pairs: Vec<_> =
        sudoku.grid().pairs(steps).filter(|&(a, b)| !sudoku.sees(a, b)).map(|(a, b)| vec![a, b]).collect();
    sudoku.clue(format!("the anti-{piece} rule"), pairs.iter().cloned().map(AllDifferent::new));
    sudoku.state(format!("anti-{piece}"), format!("Cells a {piece}'s move apart differ."));
    Ok(())
}

rule! {
    /// Cells in the same place within their regions differ.
    DisjointGroups = "disjoint-groups" {}
}

impl DisjointGroups {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        if !sudoku.pending.whole_grid.insert("groups") {
            return Ok(());
        }
        if sudoku.chaos.is_some() {
            return Err(Error::unsupported("disjoint groups need regions that are drawn").at_key("type"));
        }
        let group = |place| sudoku.regions().filter_map(|region| region.get(place).copied()).collect();
        let groups: Vec<Vec<_>> = (0..sudoku.regions().map(<[_]>::len).max().unwrap_or(0)).map(group).collect();
        sudoku.clue("the disjoint groups rule", groups.iter().map(|group| AllDifferent::new(group.clone())));
        sudoku.state("disjoint groups", "Cells in the same place within their regions differ.");
        Ok(())
    }
}

rule! {
    /// No digit repeats in a window: the windows are box-shaped, and lie one cell apart from r2c2 on.
    Windoku = "windoku" {}
}

impl Windoku {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let boxless = || Error::input("this grid has no shape of box for the windows").at_key("type");
        let shape = boxes_of(sudoku.digits().len(), sudoku.grid()).ok_or_else(boxless)?;
        sudoku.general.spend(sudoku.grid().area() * 16)?;
        sudoku.explain("windoku", "No digit repeats in a shaded window.");
        for cells in windows(sudoku.grid(), shape) {
            sudoku.no_repeats(sudoku.label_at("window", cells[0]), &cells);
            sudoku.tint(cells, Colour::Grey, "windoku");
        }
        Ok(())
    }
}

/// The windows of a windoku, none of which touches the edge.
pub(crate) fn windows(grid: &Grid, (rows, columns): (usize, usize)) -> Vec<Vec<Cell>> {
    let fits = |start: usize, length: usize, side: usize| start % (length + 1) == 1 && start + length < side;
    let is_window = |cells: &Vec<Cell>| {
        let (top, left) = grid.position(cells[0]);
        fits(top, rows, grid.height()) && fits(left, columns, grid.width())
    };
    grid.windows(rows, columns).filter(is_window).collect()
}
