//! Moon or Sun: a loop that takes suns and moons by turns.

use gridwright::rules::prelude::*;

use super::super::drafting::any_loop;

pub struct MoonOrSun;

impl Genre for MoonOrSun {
    const NAME: &str = "moon-or-sun";
    const ABOUT: &str = "Draw one loop that enters every room once. There it takes all the suns and no moon, or the \
                         reverse, and at least one; the sort changes from room to room";
    const EXAMPLE: &str = include_str!("../../../../puzzles/moon-or-sun/example.toml");
    const IDS: &[&str] = &["moonsun"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::CIRCLES.marks(&[("o", Mark::Sun), ("x", Mark::Moon)])];
    const SETTER: Option<Setter> = Some(Setter::new(7, draft).up_to(14).needing_trials());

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

/// Each room has one stretch of a random loop.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let answer = any_loop(draft, 55)?;
    let mut is_visited = vec![false; grid.area()];
    let mut stretches: Vec<Vec<Cell>> = Vec::new();
    let mut next = grid.cells().find(|&cell| !answer.lines(cell).is_empty());
    while let Some(cell) = next {
        is_visited[cell.index()] = true;
        match stretches.last_mut() {
            Some(stretch) if stretch.len() < 2 + draft.roll(cell, 6) => stretch.push(cell),
            _ => stretches.push(vec![cell]),
        }
        next = grid.neighbours(cell, &answer.lines(cell)).find(|next| !is_visited[next.index()]);
    }
    if !stretches.len().is_multiple_of(2) {
        let last = stretches.pop().unwrap_or_default();
        stretches.first_mut().ok_or_else(|| Error::input("the loop is too short"))?.extend(last);
    }
    let rooms = draft.rooms_round(&stretches);
    draft.write_rooms("rooms", &rooms);
    draft.offer("grid", |cell| {
        let room = rooms.iter().find(|room| room.contains(&cell))?;
        let is_day = stretches.iter().position(|stretch| room.contains(&stretch[0]))?.is_multiple_of(2);
        Some(if is_day == is_visited[cell.index()] { 'o' } else { 'x' })
    });
    Ok(())
}
