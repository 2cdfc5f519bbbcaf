//! Star Battle: stars that never touch.

use gridwright::rules::prelude::*;

use super::super::drafting::rooms_of_so_many;

pub struct StarBattle;

impl Genre for StarBattle {
    const NAME: &str = "star-battle";
    const ABOUT: &str = "Put the same number of stars in each row, column and room, so that no two touch";
    const EXAMPLE: &str = include_str!("../../../../puzzles/star-battle/example.toml");
    const IDS: &[&str] = &["starbattle"];
    const KEYS: &[Key] = &[Key::number("stars", "How many stars each row, column and room has."), Key::ROOMS];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).square().up_to(14).needing_trials());
    const PATTERNS: &[Pattern] = PATTERNS;

    fn rules(puzzle: &Puzzle) {
        let each = puzzle.number("stars");
        let stars = puzzle.objects("a star", Mark::Star);
        puzzle.each_line(|line| stars.among(line).is(each));
        puzzle.each_room(|room| stars.among(room).is(each));
        puzzle.rule("no two stars touch", stars.apart(&Step::KING));
        puzzle.draw(move |picture| _ = picture.caption(format_args!("Stars in each row, column and room: {each}")));
    }
}

const PATTERNS: &[Pattern] = &[
    Pattern::citing("last places", "row|column|room", "one place|every place"),
    Pattern::citing("full line or room", "row|column|room", "all that it may"),
    Pattern::citing("stars never touch", "touch", ""),
    Pattern::citing("rooms within lines", "room + row|column", ""),
    Pattern::citing("crowding", "row|column|room + touch", ""),
];

/// The stars are placed before there are any rooms.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let side = draft.grid().width();
    let each = draft.number("stars").unwrap_or(if side < 10 { 1 } else { 2 });
    draft.set("stars", each);
    let stars = draft.fill(100)?;
    draft.write_rooms("rooms", &rooms_of_so_many(draft, &stars, each, side.min(7) / 2));
    Ok(())
}
