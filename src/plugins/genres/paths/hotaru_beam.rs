//! Hotaru Beam: fireflies whose beams turn a counted number of times.

use gridwright::rules::prelude::*;

pub struct HotaruBeam;

impl Genre for HotaruBeam {
    const NAME: &str = "hotaru-beam";
    const ABOUT: &str = "From each firefly a beam leaves along its arrow and ends at a firefly, not at the arrow; a \
                         number counts its turns. Beams never meet, and join all the fireflies";
    const EXAMPLE: &str = include_str!("../../../../puzzles/hotaru-beam/example.toml");
    const IDS: &[&str] = &["firefly"];
    const KEYS: &[Key] = &[Key::ARROWS.forms(&["0>", "0"]).between(0, 126).look(Look::Dotted)];
    const SETTER: Option<Setter> = None;

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        let beam = puzzle.flow(|a, b| lines.between(a, b));
        let is_firefly = |cell| puzzle.clue_at(cell).is_some();
        let passes = |cell| beam.out_of(cell).is(lines.visits(cell)) & beam.to(cell).is(lines.visits(cell));
        let others = puzzle.grid().cells().filter(|&cell| !is_firefly(cell));
        puzzle.rule("a beam neither ends nor meets another", all(others.map(passes)));
        let lit = puzzle.area(|cell| lines.visits(cell) | is_firefly(cell));
        puzzle.rule("the beams join all the fireflies", lit.joined_by(lines.links()));
        // Each cell holds the turns that its beam has yet to make, or one more than any clue if they are not counted.
        let free = puzzle.clues().iter().filter_map(Clue::number).max().map_or(0, |most| most + 1);
        let left = puzzle.hidden_numbers(0..=free);
        puzzle.each_clue(|clue| {
            let leaves = Step::SIDES.map(|step| beam.at(clue.cell(), step).iff(clue.arrow() == Some(step)));
            all(leaves) & left.is(clue.cell(), clue.number().unwrap_or(free))
        });
        let counts = beam.steps().map(|(is_taken, a, b)| {
            let next = |turns: usize| match turns {
                _ if is_firefly(b) => (turns == 0 || turns == free).into(),
                _ if turns == free => left.is(b, free),
                _ => (lines.turns(b) | left.is(b, turns)) & (!lines.turns(b) | left.is(b, turns.wrapping_sub(1))),
            };
            is_taken.implies(all(left.values().map(|turns| left.is(a, turns).implies(next(turns)))))
        });
        puzzle.rule("a beam turns as often as its number says", all(counts));
        puzzle.never_blank();
    }
}
