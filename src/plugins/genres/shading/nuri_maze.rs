//! Nuri-Maze: a maze made of whole rooms.

use gridwright::rules::prelude::*;

const MARKS: Key = Key::NUMBERS
    .forms(&["S", "G", "o", "t"])
    .marks(&[("o", Mark::Ring), ("t", Mark::Triangle)])
    .coded(Code::characters('5').naming(&[("1", "S"), ("2", "G"), ("3", "o"), ("4", "t")]));

pub struct NuriMaze;

impl Genre for NuriMaze {
    const NAME: &str = "nuri-maze";
    const ABOUT: &str = "Shade whole rooms with no mark so that white is a tree and no 2x2 is of one colour; the way \
                         from S to G takes every circle and no triangle";
    const EXAMPLE: &str = include_str!("../../../../puzzles/nuri-maze/example.toml");
    const IDS: &[&str] = &["nurimaze"];
    const KEYS: &[Key] = &[Key::ROOMS, MARKS];
    const SETTER: Option<Setter> = None;

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let white = !puzzle.shading();
        white.settle_clues();
        puzzle.each_room(|room| all(room.windows(2).map(|pair| white.at(pair[0]).iff(white.at(pair[1])))));
        puzzle.rule("white is connected, with no ring", white.connected().and(white.no_ring()));
        puzzle.rule("black has no 2x2 pool", (!white).no_pool());
        let (Some(start), Some(goal)) = (puzzle.the_one("S"), puzzle.the_one("G")) else { return };
        let way = puzzle.area(|_| puzzle.unknown());
        // In a tree, two cells of the way that share a side follow each other.
        let is_sound = |cell| white.at(cell) & way.around(cell).is(if [start, goal].contains(&cell) { 1 } else { 2 });
        let links = all(grid.cells().map(|cell| way.at(cell).implies(is_sound(cell))));
        puzzle.rule("a white way leads from S to G", way.connected().and(links));
        for (a, b) in grid.pairs(&Step::SIDES) {
            puzzle.draw_if(way.at(a) & way.at(b), move |picture| _ = picture.track(a, b, Role::Answer));
        }
        puzzle.each_clue(|clue| way.at(clue.cell()).iff(clue.sign() != "t"));
    }
}
