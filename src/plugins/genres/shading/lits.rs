//! LITS: a tetromino in every room.

use gridwright::rules::prelude::*;

pub struct Lits;

impl Genre for Lits {
    const NAME: &str = "lits";
    const ABOUT: &str = "Shade a tetromino in each room, so that black is connected with no 2x2 pool, and no two of \
                         one shape share a side";
    const EXAMPLE: &str = include_str!("../../../../puzzles/lits/example.toml");
    const IDS: &[&str] = &["lits"];
    const KEYS: &[Key] = &[Key::ROOMS];
    const SETTER: Option<Setter> = Some(Setter::plain(8).rooms_round_answer().filled(60).up_to(14).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let rooms = puzzle.rooms();
        let black = puzzle.shading();
        let shapes = ["####", "###\n#..", "###\n.#.", "##.\n.##"].map(Shape::parse).into_iter().flatten();
        let spans_border =
            |cells: &[Cell]| cells.iter().any(|&a| cells.iter().any(|&b| a < b && rooms.are_parted(a, b)));
        let places = puzzle.grid().all_placements(shapes).filter(|(_, cells)| !spans_border(cells));
        let tetrominoes = puzzle.pieces(places);
        puzzle.rule("black cells form tetrominoes", tetrominoes.fill(black));
        puzzle.each_room(|room| count(tetrominoes.starting_in(room)).is(1));
        puzzle.rule("black is connected", black.connected());
        puzzle.rule("black has no 2x2 pool", black.no_pool());
        puzzle.rule("tetrominoes of one shape are apart", tetrominoes.unlike_neighbours());
    }
}
