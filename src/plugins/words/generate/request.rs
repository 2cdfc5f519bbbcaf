//! A generator's request, checked and turned into tiles.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use indexmap::IndexSet;
use unicode_segmentation::UnicodeSegmentation;

use super::Generator;
use super::offensive::Screen;
use super::runs::occurrences;
use crate::Error;
use crate::grid::{Grid, Step};
use crate::plugins::words::{Finder, Found, Letters, Moves, WordList};
use crate::read::{ALPHABETS, excerpt};

const MOST_CELLS: usize = 1 << 20;

/// Filler comes from the list's own letters, and from the rest of any of the known alphabets that the list uses if it is
/// Latin or shows too few. A longer list in another script knows better which letters its language has.
const FEW_LETTERS: usize = 12;

/// A word that is laid out, as opposed to one that lies inside another.
pub(super) struct Host<'a> {
    pub word: &'a str,
    /// Indices into the request's tiles.
    pub tiles: Vec<usize>,
    pub directions: Vec<Step>,
}

pub(super) struct Request<'a> {
    pub grid: &'a Grid,
    pub hosts: Vec<Host<'a>>,
    pub tiles: IndexSet<String>,
    pub message: Vec<String>,
    /// Each letter as often as it should be drawn.
    pub filler: Vec<String>,
    pub finder: Finder,
    pub banned: Option<Finder>,
    /// `None` if offensive words are allowed.
    pub screen: Option<Screen>,
    directions: &'a [Step],
}

impl<'a> Request<'a> {
    pub(super) fn new(generator: &'a Generator) -> Result<Self, Error> {
        let Generator { list, shape: grid, directions, banned, allows_offensive, message, .. } = generator;
        if directions.is_empty() || directions.iter().any(|step| !Step::KING.contains(step)) {
            return Err(Error::input("words need at least one direction, and each must lead to a touching cell"));
        }
        if grid.area() > MOST_CELLS {
            return Err(Error::limit(format!("a generated word search has at most {MOST_CELLS} cells")));
        }
        if list.entries().len() == 0 || list.entries().len() > 2 * grid.area() {
            let words = list.entries().len();
            let cells = grid.cells().count();
            return Err(Error::input(format!("{words} words cannot be hidden in {cells} cells")));
        }
        let straight = |list: &WordList| Finder::new(list.clone()).moves(Moves::Straight);
        let finder = straight(list);
        let banned = banned.as_ref().map(straight);
        let message = tiles(generator, message);
        let mut request = Self {
            grid,
            hosts: Vec::new(),
            tiles: IndexSet::new(),
            message,
            filler: filler(generator),
            finder,
            banned,
            screen: None,
            directions,
        };
        request.hosts = request.find_hosts(generator)?;
        if !allows_offensive {
            request.screen = Some(Screen::new(request.tiles.iter().map(String::as_str)));
        }
        Ok(request)
    }

    /// A word that lies inside a longer one, or has the same letters as another, can occur once only by being left there.
    fn find_hosts(&mut self, generator: &'a Generator) -> Result<Vec<Host<'a>>, Error> {
        let mut words: Vec<_> = generator.list.words().map(|word| (word, tiles(generator, word))).collect();
        words.sort_by_cached_key(|(_, tiles)| std::cmp::Reverse(tiles.len()));
        let mut hosts = Vec::new();
        // For each word that has been met, the host that it lies in.
        let mut homes = HashMap::<String, &str>::new();
        for (word, tiles) in words {
            if homes.contains_key(word) {
                continue;
            }
            let alone = Letters::from_rows([&tiles]).map_err(|error| refusal(word, error.message()))?;
            if let Some(finder) = &self.banned
                && let Some(banned) = occurrences(finder, &alone).first()
            {
                return Err(refusal(word, &format!("it holds the banned word \"{}\"", excerpt(&banned.word))));
            }
            let mut directions = self.directions.to_vec();
            for guest in occurrences(&self.finder, &alone) {
                // The walk starts from the left, so a palindrome is never seen backwards.
                if guest.path.first() > guest.path.last() {
                    directions.retain(|&step| self.directions.contains(&reversed(step)));
                }
                let name = &guest.word;
                let host = excerpt(word);
                if let Some(other) = homes.insert(name.clone(), word) {
                    let places =
                        if other == word { "twice".into() } else { format!("and inside \"{}\"", excerpt(other)) };
                    return Err(refusal(name, &format!("it lies inside \"{host}\" {places}")));
                } else if directions.is_empty() {
                    return Err(refusal(name, &format!("it lies backwards inside \"{host}\"")));
                }
            }
            let tiles = tiles.into_iter().map(|tile| self.tiles.insert_full(tile).0).collect();
            hosts.push(Host { word, tiles, directions });
        }
        Ok(hosts)
    }

    /// In the list's order, with each palindrome read in one of the directions that were asked for.
    pub(super) fn in_order(&self, mut words: Vec<Found>) -> Vec<Found> {
        let ranks: HashMap<&str, usize> = self.finder.list.words().zip(0..).collect();
        words.sort_by_cached_key(|found| ranks.get(found.word()));
        for found in &mut words {
            if let [first, second, ..] = found.path[..]
                && !self.grid.neighbours(first, self.directions).any(|cell| cell == second)
            {
                found.path.reverse();
            }
        }
        words
    }
}

fn refusal(word: &str, reason: &str) -> Error {
    Error::input(format!("\"{}\" cannot be hidden exactly once: {reason}", excerpt(word)))
}

pub(super) fn reversed(step: Step) -> Step {
    Step::new(-step.down(), -step.right())
}

fn tiles(generator: &Generator, text: &str) -> Vec<String> {
    let letters = generator.list.fold(text);
    let is_as_folded = generator.is_lower_case || generator.list.matching().keeps_case;
    letters.graphemes(true).map(if is_as_folded { str::to_owned } else { str::to_uppercase }).collect()
}

fn filler(generator: &Generator) -> Vec<String> {
    let list = &generator.list;
    let mut filler: Vec<String> = list.words().flat_map(|word| tiles(generator, word)).collect();
    let used: HashSet<char> =
        list.words().flat_map(|word| list.fold(word).to_lowercase().chars().collect::<Vec<_>>()).collect();
    let is_wanted = |alphabet: &RangeInclusive<char>| {
        (used.len() < FEW_LETTERS || alphabet.contains(&'a')) && used.iter().any(|letter| alphabet.contains(letter))
    };
    let rest = ALPHABETS.into_iter().filter(is_wanted).flatten();
    // Where case counts, the others are written as most of the list's letters are.
    let are_capitals = 2 * filler.iter().filter(|tile| tile.contains(char::is_uppercase)).count() > filler.len();
    let written = |letter: char| if are_capitals { letter.to_uppercase().collect() } else { letter.to_string() };
    filler.extend(rest.flat_map(|letter| tiles(generator, &written(letter))));
    filler
}
