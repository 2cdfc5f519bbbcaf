//! Makes word searches in straight lines, in which every word occurs exactly once.
//!
//! The words are laid out, the other cells are filled, and the solver's own walk then looks for anything that should
//! not be there. Each such flaw is mended by drawing one filler letter again, or by moving one word.

mod layout;
mod offensive;
mod recipe;
mod request;
mod runs;

use super::{Found, Letters, WordList};
use crate::analysis::Random;
use crate::engine::{Cell, Limits};
use crate::grid::{Grid, Step};
use crate::read::excerpt;
use crate::read::fold::letter_count;
use crate::{Error, ErrorKind};
use layout::WordLayout;
pub(super) use offensive::is_offensive;
pub(super) use recipe::recipe;
use request::Request;
use runs::occurrences;

/// Makes word searches. A puzzle depends only on the request and its seed, so it is the same on every machine.
///
/// ```
/// use gridwright::grid::{Grid, Step};
/// use gridwright::words::{Generator, WordList};
///
/// let generator = Generator::new(WordList::new(["otter", "sea lion", "seal"])?, Grid::new(8, 8)?);
/// let puzzle = generator.directions([Step::RIGHT, Step::DOWN]).message("splash").puzzle(7)?;
/// assert_eq!(puzzle.words()[1].word(), "sea lion");
/// println!("{}", puzzle.letters());
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    list: WordList,
    shape: Grid,
    directions: Vec<Step>,
    banned: Option<WordList>,
    allows_offensive: bool,
    message: String,
    is_lower_case: bool,
}

/// A word search and its answers.
#[derive(Clone, Debug)]
pub struct Generated {
    letters: Letters,
    pub(super) list: WordList,
    words: Vec<Found>,
}

impl Generated {
    /// The board.
    pub fn letters(&self) -> &Letters {
        &self.letters
    }

    /// Where each word is, in the list's order.
    pub fn words(&self) -> &[Found] {
        &self.words
    }
}

impl Generator {
    /// Hides the words in a grid, whose holes give the puzzle its shape, in all eight directions.
    pub fn new(list: WordList, shape: Grid) -> Self {
        Self {
            list,
            shape,
            directions: Step::KING.into(),
            banned: None,
            allows_offensive: false,
            message: String::new(),
            is_lower_case: false,
        }
    }

    /// Lets words run only these ways, each of which is one of [`Step::KING`].
    #[must_use]
    pub fn directions(self, directions: impl IntoIterator<Item = Step>) -> Self {
        Self { directions: directions.into_iter().collect(), ..self }
    }

    /// Keeps these words off the board, in every direction.
    #[must_use]
    pub fn banned(self, banned: WordList) -> Self {
        Self { banned: Some(banned), ..self }
    }

    /// Whether the board may spell an offensive word by chance. By default it does so only inside a listed word, as in
    /// "class", or inside the message.
    #[must_use]
    pub fn allow_offensive(self, allows_offensive: bool) -> Self {
        Self { allows_offensive, ..self }
    }

    /// Makes the cells that no word uses spell this, in reading order. Filler follows it if cells are left over.
    #[must_use]
    pub fn message(self, message: impl Into<String>) -> Self {
        Self { message: message.into(), ..self }
    }

    /// The puzzle for a seed.
    ///
    /// # Errors
    /// If the request cannot be met. The message names the words at fault.
    pub fn puzzle(&self, seed: u64) -> Result<Generated, Error> {
        self.puzzle_within(seed, &Limits::new())
    }

    /// Like [`puzzle`](Self::puzzle), with a time-out or cancellation.
    fn puzzle_within(&self, seed: u64, limits: &Limits) -> Result<Generated, Error> {
        let request = Request::new(self)?;
        let limits = limits.started();
        let layout = WordLayout::new(&request);
        let mut partial = PartialPuzzle { request: &request, layout, random: Random::new(seed), filler: Vec::new() };
        partial.filler = (0..self.shape.area()).map(|_| partial.draw()).collect();
        let mut flaw = Flaw::Offensive;
        // A round costs about as much as the board has cells.
        for _ in 0..(MOST_CHECKED_CELLS / self.shape.area()).clamp(100, 5000) {
            partial.layout.complete(&mut partial.random, &limits)?;
            let letters = partial.letters()?;
            match partial.mend(&letters) {
                Ok(words) => return Ok(Generated { letters, list: self.list.clone(), words }),
                Err(latest) => flaw = latest,
            }
        }
        Err(Error::input(match flaw {
            Flaw::Stray(word) => {
                format!("found no board without a stray \"{}\"; drop it, or use longer words", excerpt(&word))
            }
            Flaw::Offensive => {
                "found no board without an offensive word; use a larger grid, or give --allow-offensive".to_owned()
            }
        }))
    }

    /// The puzzle on the smallest board that is found to hold it, in place of its own shape. The boards that are tried
    /// are as near square as the longest word allows, and the first has a few cells fewer than there are letters.
    fn densest(&self, seed: u64, limits: &Limits) -> Result<Generated, Error> {
        let length = |text: &str| letter_count(&self.list.fold(text));
        let letters = self.list.words().map(length).sum::<usize>() + length(&self.message);
        let longest = self.list.words().map(length).max().unwrap_or(1);
        let fewest = letters - letters / 20;
        let mut columns = fewest.isqrt().max(longest);
        let mut rows = (fewest / columns).max(1);
        // On a board this large, it is not room that the words lack.
        let roomy = 2 * letters.max(columns * columns);
        loop {
            match (Self { shape: Grid::new(rows, columns)?, ..self.clone() }).puzzle_within(seed, limits) {
                Err(error) if error.kind() == ErrorKind::Input && rows * columns < roomy => {}
                done => return done,
            }
            if rows < columns {
                rows += 1;
            } else {
                columns += 1;
            }
        }
    }
}

/// What a board spells that it should not.
enum Flaw {
    /// A banned word, or a listed one in a second place.
    Stray(String),
    Offensive,
}

/// The cells of all the boards that are tried for one puzzle.
const MOST_CHECKED_CELLS: usize = 4_000_000;

/// A puzzle in the making.
struct PartialPuzzle<'a> {
    request: &'a Request<'a>,
    layout: WordLayout<'a>,
    random: Random,
    /// For each cell, its tile while neither a word nor the message takes it.
    filler: Vec<&'a str>,
}

impl<'a> PartialPuzzle<'a> {
    /// A filler tile, at random.
    fn draw(&mut self) -> &'a str {
        &self.request.filler[self.random.below(self.request.filler.len())]
    }

    fn letters(&self) -> Result<Letters, Error> {
        let grid = self.request.grid;
        let mut message = self.request.message.iter().map(String::as_str);
        let mut tile =
            |cell: Cell| self.layout.tile(cell).or_else(|| message.next()).unwrap_or(self.filler[cell.index()]);
        let mut row =
            |row| (0..grid.width()).map(|column| grid.cell(row, column).map_or("", &mut tile)).collect::<Vec<_>>();
        Letters::from_rows((0..grid.height()).map(&mut row))
    }

    /// The words' places if the board is right. Otherwise mends each flaw, and names one.
    fn mend(&mut self, letters: &Letters) -> Result<Vec<Found>, Flaw> {
        let request = self.request;
        let sighted = occurrences(&request.finder, letters).into_iter();
        let (words, mut strays): (Vec<_>, Vec<_>) = sighted.partition(|found| self.layout.hides(&found.path));
        if let Some(banned) = &request.banned {
            strays.extend(occurrences(banned, letters));
        }
        let free: Vec<Cell> = self.layout.free_cells().collect();
        let offences = if request.screen.is_some() { self.offences(letters, &free) } else { Vec::new() };
        let first_filler = free.get(request.message.len()).map_or(usize::MAX, |cell| cell.index());
        for path in strays.iter().map(|stray| &stray.path).chain(&offences) {
            let is_filler = |cell: &&Cell| self.layout.tile(**cell).is_none() && cell.index() >= first_filler;
            let loose: Vec<&Cell> = path.iter().filter(is_filler).collect();
            match loose.get(self.random.below(loose.len())) {
                Some(cell) => self.filler[cell.index()] = self.draw(),
                None => self.layout.lift_from(path[self.random.below(path.len())], &mut self.random),
            }
        }
        match strays.pop() {
            Some(stray) => Err(Flaw::Stray(stray.word)),
            None if offences.is_empty() => Ok(request.in_order(words)),
            None => Err(Flaw::Offensive),
        }
    }

    /// The cells of each offensive word that the setter did not write. A solver reads along straight lines, and at the
    /// end through the `free` cells in reading order.
    fn offences(&self, letters: &Letters, free: &[Cell]) -> Vec<Vec<Cell>> {
        let message = &free[..self.request.message.len().min(free.len())];
        let is_in_message = |path: &[Cell]| {
            let places: Option<Vec<usize>> = path.iter().map(|cell| message.binary_search(cell).ok()).collect();
            places.is_some_and(|places| places.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1))
        };
        let mut paths = offensive::in_lines(letters);
        paths.retain(|path| !self.layout.hides(path));
        paths.extend(offensive::along(letters, free));
        paths.retain(|path| !is_in_message(path));
        paths
    }
}
