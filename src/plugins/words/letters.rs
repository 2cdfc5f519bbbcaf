//! A board of letter tiles.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use crate::Error;
use crate::engine::Cell;
use crate::grid::Grid;
use crate::read::fold::takes_a_cell;
use crate::read::rectangle::uneven_row;
use gridwright_core::kernels::letters::Strings;

/// The most bytes on one tile.
const LARGEST_TILE: usize = 64;

/// What a file may write for a cell that is not there. The first is what this crate writes.
const HOLES: [&str; 9] = [".", "#", "_", "-", "*", "·", "■", "█", ""];

/// A board of tiles, each of one letter or several, perhaps with holes.
///
/// It parses from text that is packed, spaced, delimited, an array, or rows between slashes, as a definition's `grid` is.
///
/// ```
/// use gridwright::words::Letters;
///
/// let board: Letters = "Qu I\n.  T".parse()?;
/// assert_eq!(board.grid().cells().map(|cell| board.tile(cell)).collect::<String>(), "QuIT");
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letters {
    grid: Grid,
    /// Row by row, empty for a hole.
    tiles: Strings,
}

impl Letters {
    /// A board from rows of tiles. An empty tile, or one of `. # _ - *`, is a hole.
    pub(super) fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    ) -> Result<Self, Error> {
        let mut builder = LettersBuilder::new();
        for (row, number) in rows.into_iter().zip(1..) {
            builder.row(row).map_err(|error| error.at_line(number))?;
        }
        builder.finish()
    }

    /// A board of ASCII letters and no holes, row after row.
    pub(super) fn of_ascii(letters: String, width: usize) -> Result<Self, Error> {
        Ok(Self { grid: Grid::new(letters.len() / width, width)?, tiles: Strings::of_bytes(letters) })
    }

    /// A board of ASCII letters, from a line that has its rows between slashes.
    pub(super) fn of_line(line: &[u8], width: usize) -> Result<Self, Error> {
        let mut letters = String::with_capacity(line.len());
        letters.extend(line.iter().filter(|byte| byte.is_ascii_alphabetic()).map(|&byte| char::from(byte)));
        Self::of_ascii(letters, width)
    }

    /// The board's shape, which also names its cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// What is written on a cell. It is empty for a hole, or a cell off the board.
    pub fn tile(&self, cell: Cell) -> &str {
        if cell.index() < self.tiles.len() { self.tiles.get(cell.index()) } else { "" }
    }

    pub(super) fn tiles(&self) -> &Strings {
        &self.tiles
    }

    /// The board with "u" added to each lone "q", as on Boggle dice. `None` if it has no "q".
    pub(super) fn with_qu(&self) -> Option<Self> {
        if !self.tiles.joined().bytes().fold(false, |seen, byte| seen | byte.eq_ignore_ascii_case(&b'q')) {
            return None;
        }
        let mut tiles = Strings::new();
        for tile in self.tiles.iter() {
            tiles.push(match tile {
                "q" => "qu",
                "Q" => "Qu",
                _ => tile,
            });
        }
        Some(Self { grid: self.grid.clone(), tiles })
    }

    /// The rows, with `.` for a hole.
    pub(super) fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        let written = |index| Some(self.tiles.get(index)).filter(|tile| !tile.is_empty()).unwrap_or(HOLES[0]);
        let width = self.grid.width();
        (0..self.grid.height()).map(move |row| (row * width..(row + 1) * width).map(written).collect())
    }

    /// The rows as the board displays them.
    pub(super) fn written_rows(&self) -> Vec<String> {
        let packed = self.rows().all(|row| row.concat().graphemes(true).eq(row.iter().copied()));
        let between = if packed { "" } else { " " };
        // A single column has no spaces to show that its tiles are whole, so a comma ends each.
        let end = if !packed && self.grid.width() == 1 { "," } else { "" };
        self.rows().map(|row| row.join(between) + end).collect()
    }
}

/// One row a line: packed where every tile is one letter that stays apart from its neighbours, and otherwise spaced.
impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written_rows().iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

/// Collects a board row by row, checking each as it comes.
pub(super) struct LettersBuilder {
    tiles: Strings,
    height: usize,
    width: usize,
}

impl LettersBuilder {
    pub(super) fn new() -> Self {
        Self { tiles: Strings::new(), height: 0, width: 0 }
    }

    pub(super) fn row(&mut self, row: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Error> {
        let mut width = 0;
        for tile in row {
            width += 1;
            Grid::new(self.height + 1, width)?;
            self.tiles.push(checked_tile(tile.as_ref().trim(), width)?);
        }
        if self.height > 0 && width != self.width {
            return Err(uneven_row(width, self.width));
        }
        self.height += 1;
        self.width = width;
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Letters, Error> {
        let holes = self.tiles.iter().enumerate().filter(|(_, tile)| tile.is_empty()).map(|(at, _)| Cell::new(at));
        Ok(Letters { grid: Grid::new(self.height, self.width)?.without(holes), tiles: self.tiles })
    }
}

fn checked_tile(tile: &str, column: usize) -> Result<&str, Error> {
    if tile.len() > LARGEST_TILE {
        return Err(Error::limit(format!("a tile holds at most {LARGEST_TILE} bytes; column {column} has more")));
    }
    // Joiners and variation selectors may follow a tile's first character.
    let is_part = |c| takes_a_cell(c) || matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}');
    if !tile.starts_with(|c: char| c.is_ascii_alphanumeric()) && HOLES.contains(&tile) {
        Ok("")
    } else if tile.starts_with(takes_a_cell) && tile.chars().all(is_part) && !tile.contains(char::REPLACEMENT_CHARACTER)
    {
        Ok(tile)
    } else {
        Err(Error::input(format!("{tile:?} in column {column} is not a letter; write . for a hole")))
    }
}
