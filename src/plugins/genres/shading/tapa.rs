//! Tapa: a wall that winds round its clues.

use std::collections::HashMap;

use gridwright::rules::prelude::*;

const CODE: Code = Code::items('g', read, write);

pub struct Tapa;

impl Genre for Tapa {
    const NAME: &str = "tapa";
    const ABOUT: &str = "Shade a connected wall with no 2x2 pool; a clue lists the lengths of the black runs in the \
                         ring of eight cells round it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/tapa/example.toml");
    const IDS: &[&str] = &["tapa"];
    const KEYS: &[Key] = &[Key::NUMBERS.forms(&["0", "0,0", "0,0,0", "0,0,0,0"]).between(0, 8).coded(CODE)];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(20));

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        (!black).settle_clues();
        puzzle.rule("the wall is connected", black.connected());
        puzzle.rule("the wall has no 2x2 pool", black.no_pool());
        let mut tables = HashMap::new();
        puzzle.each_clue(|clue| {
            let lengths = tables.entry(Vec::from_iter(clue.numbers()));
            let table = lengths.or_insert_with_key(|lengths| TruthTable::new(|ring| fits(lengths, ring)));
            table.of(Step::RING.map(|step| black.beside(clue.cell(), step)))
        });
        puzzle.never_blank();
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let black = draft.fill(60)?;
    draft.offer("grid", |cell| {
        let ring = Step::RING.map(|step| grid.step(cell, step).is_some_and(|next| black.value(next) > 0));
        let mut runs = Vec::from_iter(ring_runs(ring).map(|run| run.to_string()));
        runs.sort_unstable();
        (black.value(cell) == 0).then(|| if runs.is_empty() { "0".to_owned() } else { runs.join(",") })
    });
    Ok(())
}

/// Whether a ring has runs of these lengths. A lone `?` may be 0.
fn fits(lengths: &[Option<usize>], ring: [bool; 8]) -> bool {
    let runs = ring_runs(ring);
    let has = |length: usize| runs.clone().filter(|&run| run == length).count();
    let lists = |length: usize| lengths.iter().filter(|&&listed| listed == Some(length)).count();
    match runs.clone().count() {
        0 => matches!(lengths, [None | Some(0)]),
        number => number == lengths.len() && lengths.iter().flatten().all(|&length| has(length) >= lists(length)),
    }
}

/// For two, three and four lengths: the least code, and the base of their digits, in which 0 is `?`.
const GROUPS: [(usize, usize); 3] = [(360, 6), (396, 4), (460, 2)];

fn read(body: &mut Body<'_>) -> Option<String> {
    if !body.peek()?.is_ascii_lowercase() {
        return Code::read_number(body).map(|length| length.replace('9', "1,1,1,1"));
    }
    let code = body.digits(2, 36).filter(|&code| code < 476)?;
    let (group, &(least, base)) = GROUPS.iter().enumerate().rfind(|&(_, &(least, _))| least <= code)?;
    let lengths = (0..group as u32 + 2).rev().map(|place| ((code - least) / base.pow(place) % base).to_string());
    Some(lengths.collect::<Vec<_>>().join(",").replace('0', "?"))
}

fn write(item: &str) -> Option<String> {
    let commas = item.matches(',').count();
    if commas == 0 || item == "1,1,1,1" {
        return Code::write_number(&item.replace("1,1,1,1", "9"));
    }
    let (least, base) = GROUPS[commas - 1];
    let code = least + item.split(',').fold(0, |code, length| code * base + length.parse().unwrap_or(0));
    [code / 36, code % 36].into_iter().map(Code::digit).collect()
}
