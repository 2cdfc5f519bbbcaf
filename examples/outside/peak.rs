//! A `[[rules]]` type for sudoku: a peak is greater than each of the eight cells around it.

use gridwright::Error;
use gridwright::constraints::Relation;
use gridwright::definition::Rule;
use gridwright::grid::Step;
use gridwright::picture::Mark;
use gridwright::sudoku::Builder;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Peak {
    cells: Vec<String>,
}

impl Rule for Peak {
    type Host = Builder;
    const TYPE: &'static str = "peak";

    fn apply(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let grid = sudoku.grid().clone();
        let greater = Relation::new(sudoku.digits(), |a, b| a > b);
        for peak in sudoku.cells("cells", &self.cells)? {
            let slopes = grid.neighbours(peak, &Step::KING).map(|below| greater.between(peak, below));
            sudoku.clue(format!("the peak at {}", grid.name(peak)), slopes);
            sudoku.draw(move |picture| picture.mark(peak, Mark::Maximum));
        }
        Ok(())
    }
}
