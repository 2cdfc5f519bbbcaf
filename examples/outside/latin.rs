//! Latin squares, with a recipe that puts them under `generate`.

use gridwright::Error;
use gridwright::analysis::remove_givens;
use gridwright::constraints::AllDifferent;
use gridwright::definition::{Board, Context, Definition, Flag, Kind, Made, Maker, Recipe};
use gridwright::grid::Grid;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Latin {
    size: u8,
    grid: Option<String>,
}

impl Kind for Latin {
    const NAME: &'static str = "latin";
    const ABOUT: &'static str = "Each row and column holds each number once";

    fn board(&self, _: &Context) -> Result<Board, Error> {
        let grid = Grid::new(self.size.into(), self.size.into())?;
        let mut model = grid.model(1..=self.size.into())?;
        for (label, line) in grid.lines() {
            model.post(AllDifferent::new(line)).label(label);
        }
        Board::new(grid, model).read_givens("grid", self.grid.as_deref())
    }

    fn recipe() -> Option<Recipe> {
        let recipe = Recipe::new("Latin squares with exactly one solution", |context| {
            let size = context.option("size").unwrap_or("4").parse().ok().filter(|size| (1..=9).contains(size));
            let size = size.ok_or_else(|| Error::input("the size is a number from 1 to 9"))?;
            Ok(Box::new(Squares { size, is_filled: context.option("filled").is_some() }))
        });
        let recipe = recipe.flag(Flag::text("size", "N", "The cells on a side [default: 4]"));
        Some(recipe.flag(Flag::switch("filled", "Take no number out")))
    }
}

struct Squares {
    size: u8,
    is_filled: bool,
}

impl Maker for Squares {
    fn make(&self, seed: u64, context: &Context) -> Result<Made, Error> {
        let mut model = Latin { size: self.size, grid: None }.board(context)?.model().clone();
        model.shuffle(seed);
        let square = model.solutions().next().expect("every size has a Latin square");
        for cell in model.cells() {
            model.give(cell, square[cell]);
        }
        if !self.is_filled {
            model = remove_givens(&model, model.cells().map(|cell| [cell]), context.limits())?;
        }
        let mut cells = vec![".".to_owned(); model.cells().len()];
        for (cell, value) in model.givens() {
            cells[cell.index()] = value.to_string();
        }
        let rows: Vec<String> = cells.chunks(self.size.into()).map(|row| row.join(" ")).collect();
        Ok(Made::new(Definition::new(Latin { size: self.size, grid: Some(rows.join("\n")) }), cells.concat()))
    }
}
