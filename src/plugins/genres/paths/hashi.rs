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

/// A place for a bridge, from an island to the next.
struct Span {
    ends: [Cell; 2],
    water: Vec<Cell>,
    /// From 0 to 100. The lowest is built first.
    turn: usize,
    strands: usize,
}

/// The islands come first. Bridges are then built in a random order wherever they cross none: all that join two groups
/// of islands, and some others.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    // The percent of the needless bridges that are built, and of all bridges that are double.
    let (spare, doubled) = if draft.difficulty() > Some(Difficulty::Easy) { (30, 12) } else { (60, 50) };
    let islands = islands(draft);
    let mut spans = Vec::new();
    for (&from, step) in islands.iter().flat_map(|from| [(from, Step::RIGHT), (from, Step::DOWN)]) {
        if let Some(to) = grid.ray(from, step).find(|cell| islands.binary_search(cell).is_ok()) {
            let water = grid.ray(from, step).take_while(|&cell| cell != to).collect();
            let strands = if draft.roll(from, 100) < doubled { 2 } else { 1 };
            spans.push(Span { ends: [from, to], water, turn: 1 + draft.roll(from, 100), strands });
        }
    }
    enlarge_hubs(draft, &mut spans);
    spans.sort_by_key(|span| span.turn);
    let mut groups = Vec::from_iter(0..grid.area());
    let mut is_crossed = vec![false; grid.area()];
    let mut counts = vec![0; grid.area()];
    for span in spans {
        let [a, b] = span.ends.map(|end| groups[end.index()]);
        if (a != b || span.turn <= spare) && !span.water.iter().any(|cell| is_crossed[cell.index()]) {
            span.water.iter().for_each(|cell| is_crossed[cell.index()] = true);
            span.ends.iter().for_each(|end| counts[end.index()] += span.strands);
            for island in &islands {
                if groups[island.index()] == b {
                    groups[island.index()] = a;
                }
            }
        }
    }
    let size = |group: &usize| islands.iter().filter(|island| groups[island.index()] == *group).count();
    let main = islands.iter().map(|island| groups[island.index()]).max_by_key(size);
    let strays = islands.iter().filter(|island| Some(groups[island.index()]) != main);
    strays.skip(islands.len() / 4).for_each(|&island| draft.flaw(island));
    draft.write("grid", |cell| (Some(groups[cell.index()]) == main).then_some(counts[cell.index()]));
    Ok(())
}

/// Makes a few islands large: their four bridges are built first, and most are double.
fn enlarge_hubs(draft: &Draft<'_>, spans: &mut [Span]) {
    let grid = draft.grid();
    let mut neighbours = vec![0; grid.area()];
    spans.iter().flat_map(|span| span.ends).for_each(|end| neighbours[end.index()] += 1);
    let mut hubs = Vec::from_iter(grid.cells().filter(|cell| neighbours[cell.index()] == 4));
    hubs.sort_by_cached_key(|&hub| draft.roll(hub, 1 << 16));
    for hub in hubs.into_iter().take(grid.area() / 40) {
        for span in spans.iter_mut().filter(|span| span.ends.contains(&hub)) {
            span.turn = 0;
            if draft.roll(hub, 4) > 0 {
                span.strands = 2;
            }
        }
    }
}

/// Random islands, in reading order. No two share a side.
fn islands(draft: &Draft<'_>) -> Vec<Cell> {
    let grid = draft.grid();
    let mut is_island = vec![false; grid.area()];
    let is_beside = |cell, test: &dyn Fn(Cell) -> bool| grid.neighbours(cell, &Step::SIDES).any(test);
    for cell in grid.cells() {
        if draft.has_clue(cell, 60) && !is_beside(cell, &|next| is_island[next.index()]) {
            let images = draft.images(cell);
            if !is_beside(cell, &|next| images.contains(&next)) {
                images.iter().for_each(|image| is_island[image.index()] = true);
            }
        }
    }
    grid.cells().filter(|cell| is_island[cell.index()]).collect()
}
