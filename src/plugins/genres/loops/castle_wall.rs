//! Castle Wall: a loop round white clues and past black ones.

use gridwright::rules::prelude::*;

const WALLS: Key = Key::ARROWS
    .forms(&["0>", "o0>", "x0>", "?", "o", "x"])
    .blocks()
    .look(Look::Grey)
    .coded(Code::items('a', read, write));
/// Grey, white and black.
const COLOURS: [&str; 3] = ["", "o", "x"];

pub struct CastleWall;

impl Genre for CastleWall {
    const NAME: &str = "castle-wall";
    const ABOUT: &str = "Draw one loop that avoids the clues, with the white ones inside and the black ones outside; a \
                         number counts the loop's steps along its arrow";
    const EXAMPLE: &str = include_str!("../../../../puzzles/castle-wall/example.toml");
    const IDS: &[&str] = &["castle"];
    const KEYS: &[Key] = &[WALLS];

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.implied("a loop comes out as often as it goes in", lines.cross_evenly());
        puzzle.each_clue(|clue| {
            let steps = |step| count(puzzle.frame().ray(clue.cell(), step).map(|cell| lines.at(cell, step)));
            let is_placed = lines.encloses(clue.cell()).iff(clue.sign() == "o") | !matches!(clue.sign(), "o" | "x");
            is_placed & clue.arrow().map_or(true.into(), |step| steps(step).matches(clue))
        });
        puzzle.never_blank();
    }
}

fn read(body: &mut Body<'_>) -> Option<String> {
    let colour = COLOURS[body.digits(1, 3)?];
    let arrow = Code::read_arrow(body)?;
    Some(if arrow == "?" && !colour.is_empty() { colour.to_owned() } else { [colour, &arrow].concat() })
}

fn write(item: &str) -> Option<String> {
    let colour = COLOURS.iter().rposition(|colour| item.starts_with(colour))?;
    Some(format!("{colour}{}", Code::write_arrow(&item[COLOURS[colour].len()..])?))
}
