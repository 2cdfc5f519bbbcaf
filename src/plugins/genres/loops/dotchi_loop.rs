//! Dotchi-Loop: white circles that agree within a room.

use gridwright::rules::prelude::*;

use super::super::drafting::any_loop;

pub struct DotchiLoop;

impl Genre for DotchiLoop {
    const NAME: &str = "dotchi-loop";
    const ABOUT: &str = "Draw one loop through every white circle and no black one; within a room it turns on all the \
                         white circles or on none";
    const EXAMPLE: &str = include_str!("../../../../puzzles/dotchi-loop/example.toml");
    const IDS: &[&str] = &["dotchi"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::CIRCLES];
    const SETTER: Option<Setter> = Some(Setter::new(7, draft).up_to(14).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.each_clue(|clue| lines.visits(clue.cell()).iff(clue.sign() == "o"));
        puzzle.each_room(|room| {
            let white = room.iter().filter(|&&cell| puzzle.clue_at(cell).is_some_and(|clue| clue.sign() == "o"));
            let turns: Vec<_> = white.map(|&cell| lines.turns(cell)).collect();
            all(turns.windows(2).map(|pair| pair[0].iff(pair[1])))
        });
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let answer = any_loop(draft, 60)?;
    let rooms = draft.rooms(&[4, 6, 8], |_| true);
    draft.write_rooms("rooms", &rooms);
    let turns = |cell| matches!(answer.lines(cell)[..], [a, b] if a != -b);
    let mut circles = vec![None; draft.grid().area()];
    for room in &rooms {
        let (visited, missed): (Vec<Cell>, Vec<Cell>) = room.iter().partition(|&&cell| !answer.lines(cell).is_empty());
        let sort = draft.choose(room[0], &visited).map(|&cell| turns(cell));
        for cell in visited.into_iter().filter(|&cell| Some(turns(cell)) == sort) {
            circles[cell.index()] = Some('o');
        }
        for cell in missed {
            circles[cell.index()] = Some('x');
        }
    }
    draft.offer("grid", |cell| circles[cell.index()]);
    Ok(())
}
