//! Castle Wall: a loop round white clues and past black ones.

use gridwright::rules::prelude::*;

use super::super::drafting::inward_arrow;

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
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).needing_trials());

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

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let arrows = Vec::from_iter(grid.cells().map(|cell| draft.has_clue(cell, 20).then(|| inward_arrow(draft, cell))));
    draft.write("grid", |cell| arrows[cell.index()].map(|_| "?"));
    let answer = draft.fill(50)?;
    draft.write("grid", |cell| {
        let (step, arrow) = arrows[cell.index()]?;
        let steps = grid.ray(cell, step).filter(|&from| answer.has_line(from, step)).count();
        let crossings = grid.ray(cell, Step::UP).filter(|&above| answer.has_line(above, Step::LEFT)).count();
        Some(format!("{}{steps}{arrow}", ["x", "o"][crossings % 2]))
    });
    Ok(())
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
