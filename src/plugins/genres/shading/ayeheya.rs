//! Ayeheya: Heyawake with symmetric rooms.

use gridwright::rules::prelude::*;

pub struct Ayeheya;

impl Genre for Ayeheya {
    const NAME: &str = "ayeheya";
    const ABOUT: &str = "As Heyawake, and a half turn leaves each room and its shading unchanged";
    const EXAMPLE: &str = include_str!("../../../../puzzles/ayeheya/example.toml");
    const IDS: &[&str] = &["ayeheya"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::ROOM_NUMBERS];
    const SETTER: Option<Setter> =
        Some(Setter::plain(8).rectangles(&[3, 4, 6, 6, 9]).filled(40).up_to(20).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let black = puzzle.shading();
        super::heyawake::heyawake(puzzle, black);
        puzzle.each_room(|room| {
            // A half turn reverses the reading order.
            let opposites = room.iter().copied().zip(room.iter().copied().rev());
            let centre = |(a, b)| (grid.position(a).0 + grid.position(b).0, grid.position(a).1 + grid.position(b).1);
            let is_symmetric = opposites.clone().all(|pair| centre(pair) == centre((room[0], room[room.len() - 1])));
            all(opposites.take(room.len() / 2).map(|(a, b)| black.at(a).iff(black.at(b)))) & is_symmetric
        });
    }
}
