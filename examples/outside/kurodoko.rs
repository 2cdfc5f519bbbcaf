//! Kurodoko: shade cells so that each number sees that many white cells, itself included, along its row and column.
//! Shaded cells never share a side, and the white cells are all joined up.

use gridwright::Error;
use gridwright::constraints::{Clause, Connected};
use gridwright::definition::{Board, Context, Kind, Layout, Recipe};
use gridwright::engine::{Cell, Conflict, Constraint, Setup, Values, View};
use gridwright::grid::Step;
use gridwright::picture::{Fill, Role};
use gridwright::rules::{Draft, Setter};
use serde::{Deserialize, Serialize};

const WHITE: u32 = 0;
const SHADED: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kurodoko {
    grid: String,
}

impl Kind for Kurodoko {
    const NAME: &'static str = "kurodoko";
    const ABOUT: &'static str = "Shade cells so that each number sees that many white ones";

    fn board(&self, _: &Context) -> Result<Board, Error> {
        let layout = Layout::parse("grid", &self.grid)?;
        let clues = layout.read("a number from 1 up", |token| token.parse::<usize>().ok().filter(|&seen| seen > 0))?;
        let grid = layout.grid().clone();
        let mut model = grid.model([WHITE, SHADED])?;
        for (a, b) in grid.pairs(&Step::SIDES) {
            model.post(Clause::not_all([a.is(SHADED), b.is(SHADED)])).label("two cells side by side");
        }
        model.post(Connected::new(grid.cells(), grid.pairs(&Step::SIDES), Values::only(WHITE))).label("the white area");
        for &(cell, seen) in &clues {
            model.clue(format!("the {seen} at {}", grid.name(cell)), |model| {
                model.restrict(cell, Values::only(WHITE));
                model.post(Sees { rays: Step::SIDES.map(|step| grid.ray(cell, step).collect()), total: seen - 1 });
            });
        }
        let board = Board::new(grid.clone(), model).symbols([".", "#"]).draw_clues(move |picture| {
            for &(cell, seen) in &clues {
                picture.text(cell, seen, Role::Given);
            }
        });
        let board = board.name_values(|_, value| if value == SHADED { "shaded" } else { "white" }.to_owned());
        Ok(board.draw_values(move |picture, filling| {
            for cell in grid.cells().filter(|&cell| filling.value(cell) == Some(SHADED)) {
                picture.fill(cell, Fill::Shaded);
            }
        }))
    }

    fn recipe() -> Option<Recipe> {
        Some(Setter::new(7, draft).needing_trials().recipe(Self::NAME))
    }
}

/// Shades the board at random, and offers a number in every white cell.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    draft.write("grid", |_| None::<char>);
    let answer = draft.fill(40)?;
    let is_white = |cell: &Cell| answer.value(*cell) == WHITE as usize;
    let seen = |cell| Step::SIDES.map(|step| draft.grid().ray(cell, step).take_while(is_white).count());
    draft.offer("grid", |cell| is_white(&cell).then(|| 1 + seen(cell).iter().sum::<usize>()));
    Ok(())
}

/// The white cells at the starts of the rays come to `total`.
struct Sees {
    rays: [Vec<Cell>; 4],
    total: usize,
}

impl Constraint for Sees {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.rays.concat());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let reach =
            |test: &dyn Fn(Cell) -> bool| self.rays.each_ref().map(|ray| ray.iter().take_while(|&&c| test(c)).count());
        let least = reach(&|cell| !view.allows(cell, SHADED));
        let most = reach(&|cell| view.allows(cell, WHITE));
        let sure: usize = least.iter().sum();
        let possible: usize = most.iter().sum();
        Conflict::unless((sure..=possible).contains(&self.total))?;
        for (index, ray) in self.rays.iter().enumerate() {
            // A ray must make up whatever the other three cannot, and must stop once the total is reached.
            let needed = self.total.saturating_sub(possible - most[index]);
            ray[..needed].iter().try_for_each(|&cell| view.fix(cell, WHITE))?;
            if let Some(&next) = ray.get(least[index]).filter(|_| sure == self.total) {
                view.fix(next, SHADED)?;
            }
        }
        Ok(())
    }
}

#[test]
fn the_rays_add_up() {
    let rays = [0..3, 3..5, 5..9, 9..9];
    for total in 0..=9 {
        let sees = Sees { rays: rays.clone().map(|ray| ray.map(Cell::new).collect()), total };
        gridwright::testing::Check::constraint(9, [WHITE, SHADED], sees).assert_matches(|values| {
            rays.iter().flat_map(|ray| values[ray.clone()].iter().take_while(|&&value| value == WHITE)).count() == total
        });
    }
}
