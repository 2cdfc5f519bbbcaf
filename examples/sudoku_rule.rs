//! The whole `gridwright` command, with one more type of sudoku rule: a line on which odd and even digits alternate.
//!
//! ```sh
//! cargo run --example sudoku_rule -- count '{"kind": "sudoku", "size": 4,
//!     "rules": [{"type": "parity-line", "cells": ["r1c1", "r1c2", "r1c3"]}]}'
//! ```

use std::process::ExitCode;

use gridwright::Error;
use gridwright::constraints::Relation;
use gridwright::definition::{Registry, Rule};
use gridwright::picture::{Colour, Stroke};
use gridwright::sudoku::Builder;

#[derive(serde::Deserialize)]
struct ParityLine {
    cells: Vec<String>,
}

impl Rule for ParityLine {
    type Host = Builder;
    const TYPE: &'static str = "parity-line";

    fn apply(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cells("cells", &self.cells)?;
        let alternate = Relation::new(sudoku.digits(), |a, b| a % 2 != b % 2);
        sudoku.clue(format!("the parity line from {}", self.cells[0]), [alternate.along(cells.clone())]);
        sudoku.draw(move |picture| picture.line(Stroke::Plain(Colour::Red), "Parity line", cells.clone()));
        Ok(())
    }
}

fn main() -> ExitCode {
    gridwright::cli::run(Registry::standard().with_rule::<ParityLine>())
}
