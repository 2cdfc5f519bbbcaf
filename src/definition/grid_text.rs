//! The symbols of a solution's grid, in one string, since most are only ever written out.

use std::sync::OnceLock;

use serde::{Serialize, Serializer};

#[derive(Clone, Debug)]
pub(super) struct GridText {
    text: String,
    /// Where each symbol starts in the text and each row among the symbols, and where the last ones end.
    symbol_starts: Vec<usize>,
    row_starts: Vec<usize>,
    /// Made when it is first asked for.
    listed: OnceLock<Vec<Vec<String>>>,
}

impl GridText {
    pub(super) fn new<'a, S: AsRef<str> + 'a>(rows: impl Iterator<Item = &'a [S]>) -> Self {
        let mut grid =
            Self { text: String::new(), symbol_starts: vec![0], row_starts: vec![0], listed: OnceLock::new() };
        for row in rows {
            for symbol in row {
                grid.text += symbol.as_ref();
                grid.symbol_starts.push(grid.text.len());
            }
            grid.row_starts.push(grid.symbol_starts.len() - 1);
        }
        grid
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        self.row_starts.array_windows().map(|&[first, end]| {
            self.symbol_starts[first..=end].array_windows().map(|&[start, end]| &self.text[start..end]).collect()
        })
    }

    pub(super) fn listed(&self) -> &[Vec<String>] {
        self.listed.get_or_init(|| self.rows().map(|row| row.into_iter().map(str::to_owned).collect()).collect())
    }
}

impl Serialize for GridText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}
