//! Lays words out across and down so that each crosses another, and no two touch otherwise.
//!
//! Words are placed one at a time, the longer ones mostly first, each where it crosses most and widens the grid least.
//! The best of several such starts is then improved by ruin and recreate: some words are taken up and placed again.

use crate::Error;
use crate::analysis::Random;
use crate::engine::Limits;
use crate::plugins::words::crossword::pattern::Way;

/// The rounds may look at about this many letters in all, and are this many at most. More make a grid only a little
/// smaller.
const EFFORT: usize = 150_000_000;
const MOST_ROUNDS: usize = 3000;
/// One round in so many is a fresh start.
const ROUNDS_FOR_A_START: usize = 16;
/// A round's result is kept if it is worse by no more than this, at first. That falls to nothing.
const TOLERANCE: usize = 24;
/// What a crossing is worth, in squares of the grid's area, when a place is chosen and when grids are compared.
const CROSSING_IN_PLACING: i64 = 24;
const CROSSING_IN_JUDGING: i64 = 6;

/// A row and a column.
pub(super) type Spot = [usize; 2];

/// Where each word lies, from row and column 0. Its letters are numbers from 1.
#[derive(Clone)]
pub(super) struct Arrangement {
    pub places: Vec<Option<(Spot, Way)>>,
    pub size: Spot,
    crossings: usize,
}

impl Arrangement {
    /// The lesser is the better.
    fn rank(&self) -> (usize, i64) {
        let unplaced = self.places.iter().filter(|place| place.is_none()).count();
        (unplaced, bulk(self.size) - CROSSING_IN_JUDGING * self.crossings as i64)
    }

    /// The places without those of the words that touch one side of the grid, or else a small square within it.
    fn ruined(&self, words: &[Vec<u32>], random: &mut Random) -> Vec<Option<(Spot, Way)>> {
        const REACH: usize = 2;
        let mut low = self.size.map(|side| random.below(side).saturating_sub(REACH));
        let mut high = low.map(|first| first + 2 * REACH);
        if random.below(2) == 0 {
            let axis = random.below(2);
            low = [0, 0];
            high = self.size;
            low[axis] = random.below(2) * (self.size[axis] - 1);
            high[axis] = low[axis];
        }
        let is_clear = |word: &[u32], (first, way): (Spot, Way)| {
            let last = along(first, way, word.len() - 1);
            (0..2).any(|axis| last[axis] < low[axis] || high[axis] < first[axis])
        };
        words.iter().zip(&self.places).map(|(word, place)| place.filter(|&place| is_clear(word, place))).collect()
    }
}

/// The area, with more for a shape that is far from square.
fn bulk([height, width]: Spot) -> i64 {
    (height * width + height.abs_diff(width).pow(2) / 2) as i64
}

/// The best arrangement that is found within a size. It may leave some words out.
pub(super) fn arrange(
    words: &[Vec<u32>],
    most: Spot,
    random: &mut Random,
    limits: &Limits,
) -> Result<Arrangement, Error> {
    let letters: usize = words.iter().map(Vec::len).sum();
    let mut canvas = Canvas::new(words, most);
    let rounds = (EFFORT / letters.pow(2).max(1)).clamp(ROUNDS_FOR_A_START, MOST_ROUNDS);
    let nowhere = vec![None; words.len()];
    let starts = (0..rounds / ROUNDS_FOR_A_START).map(|_| canvas.complete(&nowhere, random));
    let mut best = starts.min_by_key(Arrangement::rank).expect("there are enough rounds for one start");
    let mut current = best.clone();
    for left in (0..rounds).rev() {
        limits.checkpoint()?;
        let next = canvas.complete(&current.ruined(words, random), random);
        let (unplaced, cost) = current.rank();
        if next.rank() <= (unplaced, cost + (TOLERANCE * left / rounds) as i64) {
            current = next;
        }
        if current.rank() < best.rank() {
            best = current.clone();
        }
    }
    Ok(best)
}

#[derive(Clone, Copy, Default)]
struct Square {
    /// 0 while it is empty.
    letter: u32,
    /// Whether a word runs through it across, and down.
    is_used: [bool; 2],
}

/// The first word starts in its middle, so the grid may grow to its greatest size in any direction.
struct Canvas<'a> {
    words: &'a [Vec<u32>],
    most: Spot,
    width: usize,
    squares: Vec<Square>,
    /// For each letter, the squares that hold it.
    holders: Vec<Vec<Spot>>,
    /// The first and the last row and column that are in use.
    low: Spot,
    high: Spot,
    /// How many squares are in two words.
    crossed: usize,
}

/// Finds a place for one of the words.
type FindPlace<'f> = &'f mut dyn FnMut(&Canvas<'_>, usize) -> Option<(Spot, Way)>;

/// Which of a spot's two numbers grows along a word.
fn axis(way: Way) -> usize {
    usize::from(way == Way::Across)
}

pub(super) fn along(mut spot: Spot, way: Way, steps: usize) -> Spot {
    spot[axis(way)] += steps;
    spot
}

impl<'a> Canvas<'a> {
    fn new(words: &'a [Vec<u32>], most: Spot) -> Self {
        let [height, width] = most.map(|side| 2 * side + 1);
        let letters = words.iter().flatten().max().map_or(0, |&letter| letter as usize + 1);
        let squares = vec![Square::default(); height * width];
        Self { words, most, width, squares, holders: vec![Vec::new(); letters], low: most, high: most, crossed: 0 }
    }

    fn at(&self, [row, column]: Spot) -> Square {
        self.squares[row * self.width + column]
    }

    /// Starts from as many of the `kept` places as hang together with one of them, and places the other words.
    fn complete(&mut self, kept: &[Option<(Spot, Way)>], random: &mut Random) -> Arrangement {
        for [row, column] in self.holders.iter_mut().flat_map(|spots| spots.drain(..)) {
            self.squares[row * self.width + column] = Square::default();
        }
        self.low = self.most;
        self.high = self.most;
        self.crossed = 0;
        let mut places = vec![None; self.words.len()];
        let mut waiting: Vec<usize> = (0..self.words.len()).collect();
        waiting.sort_by_cached_key(|&word| std::cmp::Reverse(self.words[word].len() * (4 + random.below(6))));
        if let Some((origin, _)) = waiting.iter().find_map(|&word| kept[word]) {
            self.place_each(&mut waiting, &mut places, &mut |canvas, word| {
                let (start, way) = kept[word]?;
                let start = [0, 1].map(|axis| start[axis] + canvas.most[axis] - origin[axis]);
                let crossings = canvas.crossings(&canvas.words[word], start, way)?;
                (crossings > 0 || canvas.is_empty()).then_some((start, way))
            });
        }
        self.place_each(&mut waiting, &mut places, &mut |canvas, word| canvas.best_place(&canvas.words[word], random));
        for (start, _) in places.iter_mut().flatten() {
            *start = [0, 1].map(|axis| start[axis] - self.low[axis]);
        }
        Arrangement { places, size: [0, 1].map(|axis| self.high[axis] + 1 - self.low[axis]), crossings: self.crossed }
    }

    fn is_empty(&self) -> bool {
        self.low == self.high
    }

    /// A word that has no place may find one once others are down, so it goes round until none does.
    fn place_each(&mut self, waiting: &mut Vec<usize>, places: &mut [Option<(Spot, Way)>], find: FindPlace<'_>) {
        loop {
            let before = waiting.len();
            for word in std::mem::take(waiting) {
                places[word] = find(self, word);
                match places[word] {
                    Some((start, way)) => self.write(&self.words[word], start, way),
                    None => waiting.push(word),
                }
            }
            if waiting.len() == before {
                return;
            }
        }
    }

    fn best_place(&self, word: &[u32], random: &mut Random) -> Option<(Spot, Way)> {
        if self.is_empty() {
            let way = Way::BOTH
                .into_iter()
                .cycle()
                .skip(random.below(2))
                .take(2)
                .find(|&way| word.len() <= self.most[axis(way)]);
            return Some((self.most, way?));
        }
        let mut best = None;
        for (offset, &letter) in word.iter().enumerate() {
            for &spot in &self.holders[letter as usize] {
                let way = if self.at(spot).is_used[axis(Way::Across)] { Way::Down } else { Way::Across };
                let Some(first) = spot[axis(way)].checked_sub(offset) else { continue };
                let mut start = spot;
                start[axis(way)] = first;
                let Some(size) = self.size_with(start, along(start, way, word.len() - 1)) else { continue };
                let Some(crossings) = self.crossings(word, start, way) else { continue };
                let merit = CROSSING_IN_PLACING * crossings as i64 - bulk(size) + random.below(4) as i64;
                best = best.max(Some((merit, start, way)));
            }
        }
        best.map(|(_, start, way)| (start, way))
    }

    /// The grid's size with a word from one spot to another, unless that is too large.
    fn size_with(&self, first: Spot, last: Spot) -> Option<Spot> {
        let size = [0, 1].map(|axis| self.high[axis].max(last[axis]) + 1 - self.low[axis].min(first[axis]));
        (size[0] <= self.most[0] && size[1] <= self.most[1]).then_some(size)
    }

    /// How many words it would cross, if it may lie there.
    fn crossings(&self, word: &[u32], start: Spot, way: Way) -> Option<usize> {
        let is_empty = |spot: Spot| self.at(spot).letter == 0;
        let before = |mut spot: Spot, way: Way| {
            spot[axis(way)] -= 1;
            spot
        };
        if !is_empty(before(start, way)) || !is_empty(along(start, way, word.len())) {
            return None;
        }
        let mut crossings = 0;
        for (offset, &letter) in word.iter().enumerate() {
            let spot = along(start, way, offset);
            let square = self.at(spot);
            if square.letter == letter && !square.is_used[axis(way)] {
                crossings += 1;
            } else if square.letter != 0
                || !is_empty(before(spot, way.other()))
                || !is_empty(along(spot, way.other(), 1))
            {
                return None;
            }
        }
        Some(crossings)
    }

    fn write(&mut self, word: &[u32], start: Spot, way: Way) {
        for (offset, &letter) in word.iter().enumerate() {
            let spot = along(start, way, offset);
            let square = &mut self.squares[spot[0] * self.width + spot[1]];
            if square.letter == 0 {
                self.holders[letter as usize].push(spot);
            } else {
                self.crossed += 1;
            }
            square.letter = letter;
            square.is_used[axis(way)] = true;
            self.low = [0, 1].map(|axis| self.low[axis].min(spot[axis]));
            self.high = [0, 1].map(|axis| self.high[axis].max(spot[axis]));
        }
    }
}
