//! A playground with kinds of your own. Neither has any code for playing.

use gridwright::constraints::AllDifferent;
use gridwright::definition::{Board, Context, Kind, Registry};
use gridwright::grid::Grid;
use gridwright::rules::prelude::*;

gridwright_web::playground!(Registry::empty().with_genre::<Pond>().with_kind::<Latin>());

struct Pond;

impl Genre for Pond {
    const NAME: &str = "pond";
    const ABOUT: &str = "Shade one connected pond. A number counts the water that touches it";
    const EXAMPLE: &str = "kind = 'pond'\ngrid = '''\n3..\n...\n..1\n'''\n";
    const KEYS: &[Key] = &[Key::NUMBERS.blocks()];

    fn rules(puzzle: &Puzzle) {
        let water = puzzle.shading();
        puzzle.rule("the pond is connected", water.connected());
        puzzle.each_clue(|clue| water.touching(clue.cell()).matches(clue));
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Latin {
    size: u8,
}

impl Kind for Latin {
    const NAME: &str = "latin-square";
    const ABOUT: &str = "Each row and column holds each number once";
    const EXAMPLE: &str = "kind = 'latin-square'\nsize = 4\n";

    fn board(&self, _: &Context) -> Result<Board, Error> {
        let grid = Grid::new(self.size.into(), self.size.into())?;
        let mut model = grid.model(1..=self.size.into())?;
        for (label, line) in grid.lines() {
            model.post(AllDifferent::new(line)).label(label);
        }
        Ok(Board::new(grid, model))
    }
}
