//! Rules that forbid repeats all over the grid.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Builder;
use crate::Error;
use crate::constraints::AllDifferent;
use crate::definition::Registry;
use crate::grid::Step;
use crate::picture::Stroke;

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_rule::<Diagonal>().with_rule::<AntiKnight>().with_rule::<AntiKing>().with_rule::<DisjointGroups>()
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
        differ_by_move(sudoku, "king", &Step::DIAGONALS)
    }
}

fn differ_by_move(sudoku: &mut Builder, piece: &'static str, steps: &[Step]) -> Result<(), Error> {
    if !sudoku.pending.whole_grid.insert(piece) {
        return Ok(());
    }
    let pairs: Vec<_> =
        sudoku.grid().pairs(steps).filter(|&(a, b)| !sudoku.sees(a, b)).map(|(a, b)| vec![a, b]).collect();
    sudoku.clue(format!("the anti-{piece} rule"), pairs.iter().cloned().map(AllDifferent::new));
    sudoku.draw(move |picture| picture.caption(format_args!("Cells a {piece}'s move apart differ.")));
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
        let group = |place| sudoku.regions().map(|region| region[place]).collect();
        let groups: Vec<Vec<_>> = (0..sudoku.size() as usize).map(group).collect();
        sudoku.clue("the disjoint groups rule", groups.iter().map(|group| AllDifferent::new(group.clone())));
        sudoku.draw(|picture| picture.caption("Cells in the same place within their regions differ."));
        Ok(())
    }
}
