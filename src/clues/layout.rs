//! Grids that a definition draws in text.

use std::fmt::Display;

use indexmap::IndexMap;
use unicode_segmentation::UnicodeSegmentation;

use crate::Error;
use crate::engine::{Cell, Values};
use crate::grid::Grid;
use crate::read::excerpt;
use crate::read::grammar::commonest;

/// A grid drawn in a definition: a line for each row, and a token for each cell.
///
/// In a row with spaces inside it the spaces part the tokens, and otherwise each character is one. Blank lines and
/// indentation are ignored. Every error names the definition's key and the line within it.
///
/// ```
/// use gridwright::definition::Layout;
///
/// let layout = Layout::parse("grid", "1..\n. 12 .")?;
/// assert_eq!((layout.grid().height(), layout.grid().width()), (2, 3));
/// let numbers = layout.read("a number", |token| token.parse::<u32>().ok())?;
/// assert_eq!(numbers.iter().map(|&(cell, number)| (cell.index(), number)).collect::<Vec<_>>(), [(0, 1), (4, 12)]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layout<'a> {
    key: &'a str,
    grid: Grid,
    tokens: Vec<&'a str>,
    /// For each row, its line in the text.
    lines: Vec<usize>,
}

impl<'a> Layout<'a> {
    const MOST_CELLS: usize = 1 << 16;

    /// Reads `text`, the value of the definition's `key`.
    ///
    /// # Errors
    /// If it has no cells or over 65,536, or its rows differ in length.
    pub fn parse(key: &'a str, text: &'a str) -> Result<Self, Error> {
        let mut tokens = Vec::new();
        let mut lines = Vec::new();
        let mut widths = Vec::new();
        for (row, line) in text.lines().map(str::trim).zip(1..).filter(|(row, _)| !row.is_empty()) {
            let start = tokens.len();
            if row.bytes().all(|byte| byte.is_ascii_graphic()) {
                tokens.extend((0..row.len()).map(|at| &row[at..=at]));
            } else if row.contains(char::is_whitespace) {
                tokens.extend(row.split_whitespace().map(without_style));
            } else {
                tokens.extend(row.graphemes(true).map(without_style));
            }
            widths.push(tokens.len() - start);
            if tokens.len() > Self::MOST_CELLS {
                return Err(Error::limit(format!("a drawn grid has at most {} cells", Self::MOST_CELLS)).at_key(key));
            }
            lines.push(line);
        }
        let width = commonest(widths.iter().copied()).unwrap_or(0);
        if let Some((&line, length)) = lines.iter().zip(widths).find(|&(_, length)| length != width) {
            let message = format!("this row has {length} cells, not {width}");
            return Err(Error::input(message).at_key(key).at_line(line));
        }
        let grid = Grid::new(lines.len(), width).map_err(|error| error.at_key(key))?;
        Ok(Self { key, grid, tokens, lines })
    }

    /// Reads a second drawing of a grid whose size is known.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse), or if it is of another size.
    pub(crate) fn parse_over(grid: &Grid, key: &'a str, text: &'a str) -> Result<Self, Error> {
        let layout = Self::parse(key, text)?;
        let [found, wanted] = [&layout.grid, grid].map(|grid| (grid.height(), grid.width()));
        if found != wanted {
            let message = format!("this is {} by {}, and the puzzle is {} by {}", found.0, found.1, wanted.0, wanted.1);
            return Err(Error::input(message).at_key(key));
        }
        Ok(layout)
    }

    /// Writes rows of `width` tokens as a layout.
    pub fn write(tokens: &[impl AsRef<str>], width: usize) -> String {
        drawing(tokens, width.max(1))
    }

    /// The rectangle that is drawn, with no holes.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The board that is drawn with `#` for a cell and `.` for a hole.
    ///
    /// # Errors
    /// If there is any other token, or no cell.
    pub fn shape(&self) -> Result<Grid, Error> {
        if self.read("`#` or `.`", |token| (token == "#").then_some(()))?.is_empty() {
            return Err(Error::input("a board needs at least one cell, drawn as `#`").at_key(self.key));
        }
        Ok(self.grid.clone().without(self.grid.cells().filter(|&cell| self.token(cell) == ".")))
    }

    /// What is written in a cell of the grid.
    pub fn token(&self, cell: Cell) -> &'a str {
        self.tokens[cell.index()]
    }

    /// Each cell that is not `.`, with what `parse` makes of its token.
    ///
    /// # Errors
    /// If `parse` gives `None`. The message says that the token is not `expected`: "a number from 0 to 4".
    pub fn read<T>(&self, expected: impl Display, parse: impl Fn(&str) -> Option<T>) -> Result<Vec<(Cell, T)>, Error> {
        let written = self.grid.cells().filter(|&cell| self.token(cell) != ".");
        written.map(|cell| Ok((cell, parse(self.token(cell)).ok_or_else(|| self.misfit(cell, &expected))?))).collect()
    }

    /// Each token other than `.` with the cells that hold it, in the order of their first cells: a drawing of regions.
    pub fn groups(&self) -> Vec<(&'a str, Vec<Cell>)> {
        let mut groups: IndexMap<&str, Vec<Cell>> = IndexMap::new();
        for cell in self.grid.cells().filter(|&cell| self.token(cell) != ".") {
            groups.entry(self.token(cell)).or_default().push(cell);
        }
        groups.into_iter().collect()
    }

    /// An error about a cell of the grid, which points at its line.
    pub fn error(&self, cell: Cell, message: impl Display) -> Error {
        Error::input(format!("{}: {message}", self.grid.name(cell))).at_key(self.key).at_line(self.line_of(cell))
    }

    /// The line of the text that a cell is on, counted from 1.
    pub(super) fn line_of(&self, cell: Cell) -> usize {
        self.lines[self.grid.position(cell).0]
    }

    /// The pencil marks of a cell, if its token is some symbols in braces: `{136}`, or `{9,12}`.
    pub(crate) fn pencil_marks(
        &self,
        cell: Cell,
        value: impl Fn(&str) -> Option<u32>,
    ) -> Option<Result<Values, Error>> {
        let inside = self.token(cell).strip_prefix('{')?.strip_suffix('}')?;
        let is_parted = inside.contains(',') || value(inside).is_some();
        let symbols: Vec<&str> = if is_parted { inside.split(',').collect() } else { inside.graphemes(true).collect() };
        let values = symbols.into_iter().map(value).collect::<Option<Values>>();
        Some(values.ok_or_else(|| self.misfit(cell, "a list of this cell's candidates")))
    }

    fn misfit(&self, cell: Cell, expected: impl Display) -> Error {
        self.error(cell, format_args!("`{}` is not {expected}", excerpt(self.token(cell))))
    }
}

/// Some keyboards follow an emoji with a selector of its style, which cannot be seen, and others do not.
pub(crate) fn without_style(token: &str) -> &str {
    token.trim_end_matches(['\u{fe0e}', '\u{fe0f}'])
}

/// Tokens as a [`Layout`]: packed if each is one character, and otherwise in columns.
pub(crate) fn drawing(tokens: &[impl AsRef<str>], width: usize) -> String {
    let widest = tokens.iter().map(|token| token.as_ref().chars().count()).max().unwrap_or(1);
    let mut text = String::with_capacity(tokens.len() * 2);
    for row in tokens.chunks(width) {
        for (column, token) in row.iter().map(AsRef::as_ref).enumerate() {
            if widest > 1 || token.is_empty() {
                let gap = usize::from(widest > 1 && column > 0);
                text.extend(std::iter::repeat_n(' ', gap + widest - token.chars().count()));
            }
            text += token;
        }
        text.push('\n');
    }
    text
}
