//! Pentominous: pentominoes that differ from their neighbours.

use gridwright::rules::prelude::*;

const NAMES: [&str; 14] = ["F", "I", "L", "N", "P", "T", "U", "V", "W", "X", "Y", "Z", "#", "?"];
#[rustfmt::skip]
const SHAPES: [&str; 12] = [
    ".## ##. .#.", "#####", "#### #...", "###. ..##", "### ##.", "### .#. .#.",
    "#.# ###", "### #.. #..", "##. .## ..#", ".#. ### .#.", "#### .#..", "##. .#. .##",
];
const LETTERS: Key = Key::NUMBERS.forms(&NAMES).coded(Code::items('g', read, write));

pub struct Pentominous;

impl Genre for Pentominous {
    const NAME: &str = "pentominous";
    const ABOUT: &str = "Divide the grid into pentominoes so that no two of one shape share a side; a letter names the \
                         shape of its region";
    const EXAMPLE: &str = include_str!("../../../../puzzles/pentominous/example.toml");
    const IDS: &[&str] = &["pentominous"];
    const KEYS: &[Key] = &[LETTERS, Key::BORDERS];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(15).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let walls = puzzle.walls();
        for &(a, b) in puzzle.borders().iter() {
            puzzle.settle(walls.between(a, b));
        }
        let is_named =
            |kind: usize, cell| puzzle.clue_at(cell).is_none_or(|clue| [NAMES[kind], "?"].contains(&clue.sign()));
        let places = puzzle.grid().all_placements(shapes());
        let regions = puzzle.pieces(places.filter(|(kind, cells)| cells.iter().all(|&cell| is_named(*kind, cell))));
        puzzle.rule("each region is the pentomino that its letters name", regions.divide(walls));
        puzzle.rule("neighbouring regions differ in shape", regions.unlike_neighbours());
    }
}

fn shapes() -> impl Iterator<Item = Shape> {
    SHAPES.iter().flat_map(|shape| Shape::parse(&shape.replace(' ', "\n")))
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let shapes = Vec::from_iter(shapes().map(|shape| shape.standard()));
    let mut letters = vec![None; grid.area()];
    for piece in draft.fill(50)?.pieces() {
        let shape = Shape::new(piece.iter().map(|&cell| grid.position(cell)))?.standard();
        let letter = shapes.iter().position(|known| *known == shape).map(|kind| NAMES[kind]);
        piece.iter().for_each(|cell| letters[cell.index()] = letter);
    }
    draft.offer("grid", |cell| letters[cell.index()]);
    Ok(())
}

fn read(body: &mut Body<'_>) -> Option<String> {
    let item = Code::read_number(body)?;
    Some(NAMES[..13].get(item.parse().unwrap_or(usize::MAX)).map_or(item, |name| name.to_string()))
}

fn write(item: &str) -> Option<String> {
    Code::write_number(&NAMES[..13].iter().position(|name| *name == item).map_or(item.to_owned(), |at| at.to_string()))
}
