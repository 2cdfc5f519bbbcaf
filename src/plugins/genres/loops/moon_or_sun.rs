//! Moon or Sun: a loop that takes suns and moons by turns.

use gridwright::rules::prelude::*;

pub struct MoonOrSun;

impl Genre for MoonOrSun {
    const NAME: &str = "moon-or-sun";
    const ABOUT: &str = "Draw one loop that enters every room once. There it takes all the suns and no moon, or the \
                         reverse, and at least one; the sort changes from room to room";
    const EXAMPLE: &str = include_str!("../../../../puzzles/moon-or-sun/example.toml");
    const IDS: &[&str] = &["moonsun"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::CIRCLES.marks(&[("o", Mark::Sun), ("x", Mark::Moon)])];

    fn rules(puzzle: &Puzzle) {
        let rooms = puzzle.rooms();
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.implied("a loop comes out as often as it goes in", lines.cross_evenly());
        let days: Vec<_> = rooms.iter().map(|_| puzzle.unknown()).collect();
        let day = puzzle.area(|cell| rooms.place(cell).map(|room| days[room]));
        puzzle.each_clue(|clue| lines.visits(clue.cell()).iff(day.at(clue.cell()).iff(clue.sign() == "o")));
        puzzle.each_room(|room| {
            let taken = room.iter().filter(|&&cell| puzzle.clue_at(cell).is_some()).map(|&cell| lines.visits(cell));
            let crossings = lines.crossings(room);
            any(taken) & if rooms.len() > 1 { crossings.is(2) } else { crossings.at_most(2) }
        });
        let doors = rooms.borders().iter().filter(|&&(a, b)| rooms.place(a) != rooms.place(b));
        let changes = doors.map(|&(a, b)| lines.between(a, b).implies(day.at(a).iff(!day.at(b))));
        puzzle.rule("suns and moons come by turns", all(changes));
    }
}
