//! Hashiwokakero: bridges between islands.

use gridwright::picture::Ruling;
use gridwright::rules::prelude::*;

pub struct Hashi;

impl Genre for Hashi {
    const NAME: &str = "hashi";
    const ABOUT: &str = "Join all the islands by straight bridges that never cross, at most two between a pair; a \
                         number counts its island's bridges";
    const EXAMPLE: &str = include_str!("../../../../puzzles/hashi/example.toml");
    const IDS: &[&str] = &["hashi", "hashikake", "bridges"];
    const KEYS: &[Key] = &[Key::NUMBERS.between(0, 8).look(Look::Circled)];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft));
    const PATTERNS: &[Pattern] = PATTERNS;

    fn rules(puzzle: &Puzzle) {
        let bridges = puzzle.bridges();
        // For each cell, the bridges that could end on it or pass over it.
        let mut at = vec![Vec::new(); puzzle.frame().area()];
        for bridge in &bridges {
            for cell in bridge.over.iter().chain(&bridge.ends) {
                at[cell.index()].push(bridge);
            }
        }
        let strands = |island: Cell| at[island.index()].iter().map(|bridge| bridge.strands).sum::<Quantity<'_>>();
        puzzle.each_clue(|clue| strands(clue.cell()).matches(clue));
        let water = puzzle.grid().cells().filter(|&cell| puzzle.clue_at(cell).is_none());
        let crossings = water.map(|cell| count(at[cell.index()].iter().map(|bridge| bridge.is_built)).at_least(2));
        puzzle.rule("bridges never cross", !any(crossings));
        let islands = puzzle.area(|cell| puzzle.clue_at(cell).is_some());
        let links = bridges.iter().map(|bridge| (bridge.is_built, bridge.ends));
        puzzle.rule("all the islands are joined", islands.joined_by(links));
        puzzle.draw(|picture| _ = picture.ruling(Ruling::Frame));
        puzzle.never_blank();
    }
}

const PATTERNS: &[Pattern] = &[
    Pattern::citing("just enough neighbours", "clue", "is double|are double"),
    Pattern::citing("at least one bridge", "clue", "drawn at least"),
    Pattern::citing("finished island", "clue", "too many"),
    Pattern::citing("last neighbour", "clue", "single"),
    Pattern::citing("no crossing", "never cross", ""),
    Pattern::citing("isolation", "islands are joined", ""),
    Pattern::citing("isolation", "clue + islands are joined", ""),
];

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let mut islands = Vec::new();
    draft.write("grid", |cell| {
        let is_apart = !draft.grid().neighbours(cell, &Step::SIDES).any(|next| islands.contains(&next));
        if draft.roll(cell, 100) < 42 && is_apart {
            islands.push(cell);
            Some("?")
        } else {
            None
        }
    });
    draft.fill(60).map(drop)
}
