//! School Trip: beds along a black corridor.

use gridwright::rules::prelude::*;

/// A pillow is written as the side that its bed's foot is on.
const PILLOWS: [(&str, &str, Option<Mark>); 3] = [
    ("n", "a pillow with its foot above", Some(Mark::Square)),
    ("w", "a pillow with its foot to the left", Some(Mark::Square)),
    ("e", "a pillow with its foot to the right", Some(Mark::Square)),
];
const FEET: [Step; 3] = [Step::UP, Step::LEFT, Step::RIGHT];

pub struct SchoolTrip;

impl Genre for SchoolTrip {
    const NAME: &str = "school-trip";
    const ABOUT: &str = "Fill the free cells with a connected corridor with no 2x2 pool, and two-cell beds beside it, \
                         none with its pillow above its foot; a number counts the pillows beside it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/school-trip/example.toml");
    const IDS: &[&str] = &["shugaku"];
    const KEYS: &[Key] =
        &[Key::TO_FOUR.blocks().look(Look::Circled).coded(Code::characters('6').naming(&[("5", "?")]))];
    const SETTER: Option<Setter> = Some(Setter::plain(8).blocks(14).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let corridor = puzzle.shading();
        let pillows = puzzle.symbols(&PILLOWS);
        let mut places = Vec::new();
        for head in grid.cells() {
            for (step, pillow) in FEET.into_iter().zip(1..) {
                let is_bed = pillows.is(head, pillow);
                let Some(foot) = grid.step(head, step) else {
                    puzzle.settle(!is_bed);
                    continue;
                };
                puzzle.draw_if(is_bed, move |picture| _ = picture.cage([head, foot], ""));
                places.push((0, vec![head, foot], is_bed));
            }
        }
        let beds = puzzle.pieces_where(places);
        puzzle.rule("a cell is corridor or half of a bed", beds.fill(!corridor));
        let reached =
            beds.iter().map(|(_, cells, is_bed)| is_bed.implies(corridor.among(&grid.bordering(cells)).at_least(1)));
        puzzle.rule("each bed is beside the corridor", all(reached));
        puzzle.rule("the corridor is connected", corridor.connected());
        puzzle.rule("the corridor has no 2x2 pool", corridor.no_pool());
        let heads = !pillows.holding(0);
        puzzle.each_clue(|clue| heads.around(clue.cell()).matches(clue));
    }
}
