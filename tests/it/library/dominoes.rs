//! Pieces by their clues, a list of pairs, and drafts that read walls and pieces.

use gridwright::definition::{Context, Registry, Status, Task};
use gridwright::rules::prelude::*;

struct Dominoes;

impl Genre for Dominoes {
    const NAME: &str = "dominoes";
    const ABOUT: &str = "Divide the grid into the dominoes that are listed";
    const KEYS: &[Key] = &[Key::NUMBERS, Key::pair_list("set", "The dominoes.")];
    const SETTER: Option<Setter> = Some(Setter::new(3, draft).usually(3, 4).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let tiles = tiles(puzzle).by_clues();
        puzzle.rule("no domino comes twice", all(tiles.iter().map(|(kind, ..)| tiles.of_kind(kind).at_most(1))));
        for pair in puzzle.list("set").chunks(2) {
            let number = |cell| puzzle.clue_at(cell).and_then(Clue::number).unwrap_or(0);
            let is_pair =
                |cells: &[Cell]| [[0, 1], [1, 0]].iter().any(|order| order.map(|at| number(cells[at])) == pair);
            puzzle.rule("each is used", any(tiles.iter().filter(|tile| is_pair(tile.1)).map(|tile| tile.2)));
        }
    }
}

fn tiles(puzzle: &Puzzle) -> Pieces<'_> {
    let walls = puzzle.walls();
    let tiles = puzzle.pieces(puzzle.grid().pairs(&Step::SIDES).map(|(a, b)| (0, vec![a, b])));
    puzzle.rule("the regions are dominoes", tiles.divide(walls));
    tiles
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let tiling = draft.fill_by(50, |puzzle| _ = tiles(puzzle))?;
    assert_eq!(tiling.pieces(), tiling.regions());
    let mut laid = tiling.regions();
    laid.sort_by_key(|cells| draft.roll(cells[0], 100));
    let set = [[0, 0], [0, 1], [0, 2], [1, 1], [1, 2], [2, 2]];
    draft.set("set", set);
    draft.write("grid", |cell| {
        let (cells, numbers) = laid.iter().zip(set).find(|(cells, _)| cells.contains(&cell))?;
        Some(numbers[usize::from(cells[0] == cell)])
    });
    Ok(())
}

#[test]
fn a_generator_lays_numbers_on_a_random_tiling() {
    let context = Context::new(Registry::empty().with_genre::<Dominoes>());
    let (_, recipe) = context.registry().recipes().next().unwrap();
    let made = recipe.maker(&context).unwrap().make(1, &context).unwrap();
    assert_eq!(made.definition().run(Task::Solve, &context).unwrap().status(), Status::Unique);
    let board = made.definition().board(&context).unwrap();
    assert_eq!(board.grid().map(|grid| (grid.height(), grid.width())), Some((3, 4)));
}
