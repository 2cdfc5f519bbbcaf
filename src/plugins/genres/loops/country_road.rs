//! Country Road: a loop that visits every room once.

use gridwright::rules::prelude::*;

pub struct CountryRoad;

impl Genre for CountryRoad {
    const NAME: &str = "country-road";
    const ABOUT: &str = "Draw one loop that enters every room once; a number counts its room's cells on it, and two \
                         cells across a border are never both missed";
    const EXAMPLE: &str = include_str!("../../../../puzzles/country-road/example.toml");
    const IDS: &[&str] = &["country"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::ROOM_NUMBERS, Key::flag("skips", 'e', "Rooms may be missed.")];
    const SETTER: Option<Setter> = Some(Setter::plain(7).rooms(&[3, 4, 5]).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let rooms = puzzle.rooms();
        let lines = puzzle.lines();
        let road = lines.visited();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.implied("a loop comes out as often as it goes in", lines.cross_evenly());
        puzzle.each_room(|room| {
            let crossings = lines.crossings(room);
            if puzzle.flag("skips") {
                crossings.at_most(2)
            } else if rooms.len() > 1 {
                crossings.is(2)
            } else {
                crossings.at_most(2) & road.among(room).at_least(1)
            }
        });
        puzzle.each_clue(|clue| road.among(clue.cells()).matches(clue));
        let borders = rooms.borders().iter().map(|&(a, b)| road.at(a) | road.at(b));
        puzzle.rule("the loop visits one side of each border", all(borders));
    }
}
