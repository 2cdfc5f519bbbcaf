//! Strong links on one digit, joined end to end: skyscrapers, two-string kites and their kin.
//!
//! A strong link splits a digit's places in a house into two ends, one of which must hold it. If each link's far end
//! sees the next one's near end, then one of the two outer ends holds the digit, and a cell that sees both cannot.

use super::board::{BOX, COLUMN, Candidate, CandidateGrid, Item, ROW};
use super::step::Step;
use crate::engine::Values;

/// The sets are indices into the list of the digit's cells.
#[derive(Clone, Copy)]
struct End {
    cells: Values,
    /// The cells that see all of them.
    seen: Values,
}

#[derive(Clone, Copy)]
struct StrongLink {
    house: usize,
    near: End,
    far: End,
}

pub(super) fn find(board: &CandidateGrid, length: usize) -> Option<Step> {
    let mut best = None;
    for digit in board.digits() {
        let cells: Vec<usize> = board.cells().filter(|&cell| board.candidates(cell).contains(digit)).collect();
        // A digit with more places than a set can index has next to no strong links.
        if cells.len() <= Values::LIMIT as usize {
            let search = ChainSearch { board, digit, links: links(board, &cells), cells, length };
            search.extend(&mut Vec::new(), &mut best);
        }
    }
    best
}

/// Each link in both directions.
fn links(board: &CandidateGrid, cells: &[usize]) -> Vec<StrongLink> {
    let mut in_house = vec![Values::NONE; board.houses().len()];
    for (index, &cell) in cells.iter().enumerate() {
        for house in board.homes(cell) {
            in_house[house] |= Values::only(index as u32);
        }
    }
    let homes = |index: u32| board.homes(cells[index as usize]);
    let peers = |index: u32| homes(index).into_iter().fold(Values::NONE, |peers, house| peers | in_house[house]);
    let end =
        |cells: Values| End { cells, seen: cells.iter().fold(Values::ALL - cells, |seen, index| seen & peers(index)) };

    let mut links = Vec::new();
    for house in board.houses() {
        // An end is what the house shares with one that crosses it.
        let crossing =
            in_house[house].iter().flat_map(homes).filter(|&other| board.is_box(other) != board.is_box(house));
        let mut parts: Vec<Values> = match in_house[house].len() {
            2 => in_house[house].iter().map(Values::only).collect(),
            _ => crossing
                .map(|other| in_house[other] & in_house[house])
                .filter(|&part| part != in_house[house])
                .collect(),
        };
        parts.sort_by_key(|part| part.iter().collect::<Vec<_>>());
        parts.dedup();
        for &near in &parts {
            let fars = parts.iter().filter(|&&far| near | far == in_house[house]);
            links.extend(fars.map(|&far| StrongLink { house, near: end(near), far: end(far) }));
        }
    }
    links
}

struct ChainSearch<'a> {
    board: &'a CandidateGrid,
    digit: u32,
    cells: Vec<usize>,
    links: Vec<StrongLink>,
    length: usize,
}

impl ChainSearch<'_> {
    fn extend(&self, chain: &mut Vec<StrongLink>, best: &mut Option<Step>) {
        if chain.len() == self.length {
            let victims = chain[0].near.seen & chain[self.length - 1].far.seen;
            let (name, rating) = self.classify(chain);
            if !victims.is_empty() && best.as_ref().is_none_or(|best| rating < best.rating) {
                *best = self.step(name, rating, chain, victims);
            }
            return;
        }
        let used = chain.iter().fold(Values::NONE, |used, link| used | link.near.cells | link.far.cells);
        let reach = chain.last().map_or(Values::ALL, |link| link.far.seen);
        for &link in &self.links {
            if (link.near.cells - reach).is_empty() && !used.meets(link.near.cells | link.far.cells) {
                chain.push(link);
                self.extend(chain, best);
                chain.pop();
            }
        }
    }

    fn classify(&self, chain: &[StrongLink]) -> (&'static str, u32) {
        let has = |sort: usize| chain.iter().any(|link| self.board.sort_of(link.house) == sort);
        let is_grouped = chain.iter().any(|link| link.near.cells.is_open() || link.far.cells.is_open());
        let (name, extra) = if is_grouped {
            ("grouped strong links", 3)
        } else if has(BOX) {
            ("turbot fish", 2)
        } else if has(ROW) && has(COLUMN) {
            ("two-string kite", 1)
        } else {
            ("skyscraper", 0)
        };
        if self.length == 2 { (name, 40 + extra) } else { ("three strong links", 54 + extra) }
    }

    fn step(&self, name: &'static str, rating: u32, chain: &[StrongLink], victims: Values) -> Option<Step> {
        let digit = self.digit;
        let cells = |set: Values| set.iter().map(|index| self.cells[index as usize]);
        let step = Step::removing(name, rating, cells(victims).map(|cell| Candidate { cell, digit }).collect())?;
        Some(step.resting_on(chain.iter().map(|link| Item::Place(link.house, digit))).because(self.board, |say| {
            let place = |set: Values| say.cells(cells(set), "or");
            let forced = chain
                .iter()
                .map(|link| format!("{} has it in {}", say.house(link.house), place(link.far.cells - link.near.cells)));
            let start = place(chain[0].near.cells);
            let forced = forced.collect::<Vec<_>>().join(", so ");
            let ends = place(chain[0].near.cells | chain[self.length - 1].far.cells);
            format!("If {} is not in {start}, then {forced}. Either way it is in {ends}.", say.digit(digit))
        }))
    }
}
