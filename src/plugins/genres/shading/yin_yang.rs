//! Yin-Yang: two colours, each in one piece.

use gridwright::rules::prelude::*;

pub struct YinYang;

impl Genre for YinYang {
    const NAME: &str = "yin-yang";
    const ABOUT: &str =
        "Make each cell black or white, as given, so that each colour is connected and no 2x2 is of one colour";
    const EXAMPLE: &str = include_str!("../../../../puzzles/yin-yang/example.toml");
    const IDS: &[&str] = &["yinyang"];
    const KEYS: &[Key] = &[Key::CIRCLES];
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).up_to(16).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let black = puzzle.stones();
        for clue in puzzle.clues().iter() {
            puzzle.settle(black.at(clue.cell()).iff(clue.sign() == "x"));
        }
        let givens: Vec<Cell> = puzzle.clues().iter().map(Clue::cell).collect();
        puzzle.draw(move |picture| {
            for &cell in &givens {
                picture.fill(cell, Fill::Grey);
            }
        });
        puzzle.rule("black is connected", black.connected());
        puzzle.rule("white is connected", (!black).connected());
        puzzle.rule("no 2x2 is of one colour", black.no_pool() & (!black).no_pool());
        puzzle.implied("no 2x2 is chequered", black.no_chequers());
        let last_row = grid.height() - 1;
        let last_column = grid.width() - 1;
        let sides = [grid.row(0), grid.row(last_row), grid.column(0), grid.column(last_column)];
        let changes =
            sides.iter().flat_map(|side| side.windows(2)).map(|pair| black.at(pair[0]).iff(!black.at(pair[1])));
        puzzle.implied("the colour changes at most twice round the rim", count(changes).at_most(2));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    draft.write("grid", |_| None::<char>);
    let stones = draft.fill(50)?;
    draft.offer("grid", |cell| Some(["o", "x"][stones.value(cell)]));
    Ok(())
}
