//! Cuts the lines of a bare grid into clues and blanks.

use crate::Error;
use crate::clues::{KeySpec, Layout};
use crate::definition::Context;
use crate::read::grammar::{Grammar, Numbered, Row, csv_fields, is_wall, surest_delimiter};
use crate::read::{arrays, rectangle, unquote};

/// What people write for a cell with no clue. Where one of these is a clue of the kind, it stays so.
pub(super) const BLANKS: [&str; 10] = ["-", "_", "0", "*", "·", "NA", "NaN", "null", "None", "-1"];

/// Rows of one length, of which there is at least one. An empty field is an empty cell.
type Rows = Vec<Vec<String>>;

pub(super) struct CellCutter {
    /// The clues that a cell may hold, if the kind has said.
    key: Option<KeySpec>,
}

/// The numbers of a line such as `4 4`, `4x4` or `4`.
fn numbers(line: &str) -> Option<Vec<usize>> {
    let numbers = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|number| !number.is_empty());
    numbers.map(|number| number.parse().ok().filter(|size| (1..1000).contains(size))).collect()
}

/// The fields of each line, as a spreadsheet saves them.
pub(super) fn delimited<'a>(lines: &[Numbered<'a>]) -> Option<Vec<Row<'a>>> {
    let delimiter = surest_delimiter(lines)?;
    let mut rows = Vec::new();
    for &(line, text) in lines {
        let cells = csv_fields(text, delimiter).iter().map(|field| unquote(field).to_owned().into()).collect();
        rows.push(Row { line, cells, gaps: Vec::new() });
    }
    Some(rows)
}

/// A data frame writes whole numbers as decimals.
pub(super) fn without_point(cell: &str) -> &str {
    cell.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(cell)
}

/// The rows without the empty rows and columns round them.
fn without_margins(rows: &Rows) -> Rows {
    let filled = |count: usize, is_filled: &dyn Fn(usize) -> bool| {
        let first = (0..count).position(is_filled);
        first.zip((0..count).rposition(is_filled)).map_or(0..count, |(first, last)| first..last + 1)
    };
    let kept_rows = filled(rows.len(), &|row| rows[row].iter().any(|cell| !cell.is_empty()));
    let kept_columns = filled(rows[0].len(), &|column| rows.iter().any(|row| !row[column].is_empty()));
    rows[kept_rows].iter().map(|row| row[kept_columns.clone()].to_vec()).collect()
}

impl CellCutter {
    pub(super) fn new(key: Option<KeySpec>) -> Self {
        Self { key }
    }

    /// The clue or `.` that a cell stands for, if it is either.
    fn token<'a>(&self, cell: &'a str) -> Option<&'a str> {
        let cell = without_point(cell);
        match &self.key {
            _ if matches!(cell, "" | ".") => Some("."),
            Some(key) if key.parse(cell).is_none() => BLANKS.contains(&cell).then_some("."),
            _ => Some(cell),
        }
    }

    /// The rows as a definition draws them, if each cell is then a clue or a blank.
    fn drawn(&self, text: &str) -> Option<Rows> {
        if text.contains(['\t', ';']) {
            return None;
        }
        let layout = Layout::parse("", text).ok()?;
        let tokens: Vec<String> = layout.grid().cells().map(|cell| layout.token(cell).to_owned()).collect();
        let is_clue = |token: &String| match &self.key {
            Some(_) => self.token(token).is_some(),
            None => !token.contains(|c| c == ',' || is_wall(c)),
        };
        tokens.iter().all(is_clue).then(|| tokens.chunks(layout.grid().width()).map(<[String]>::to_vec).collect())
    }

    /// The cells as they are written.
    pub(super) fn cut(&self, lines: &[Numbered], context: &Context) -> Result<Rows, Error> {
        let stated = Grammar::named(context.option("layout"))?;
        let may_be = |grammar| stated.is_none_or(|stated| stated == grammar);
        let text: String = lines.iter().flat_map(|&(_, line)| [line, "\n"]).collect();
        if arrays::opens(&text) {
            return rectangle::table(&text).and_then(with_cells);
        } else if stated.is_none()
            && let Some(rows) = self.drawn(&text)
        {
            return Ok(rows);
        }
        let unruled = rectangle::unruled(lines.iter().copied());
        let rows = match (delimited(lines), Grammar::Framed.cut(&unruled)) {
            (Some(rows), _) if may_be(Grammar::Delimited) => rows,
            (_, Some(rows)) if may_be(Grammar::Framed) => rows,
            _ => rectangle::rows(&unruled, stated),
        };
        rectangle::check_even(&rows)?;
        with_cells(rows.into_iter().map(|row| row.cells.into_iter().map(String::from).collect()).collect())
    }

    /// The clues, with `.` for none. The size may stand above them, on one line or two.
    pub(super) fn read(&self, lines: &[Numbered], context: &Context) -> Result<Rows, Error> {
        let lines = match *lines {
            [(number, only)] if self.key.as_ref().is_none_or(|key| key.parse("/").is_none()) => {
                only.split('/').map(|row| (number, row)).collect()
            }
            _ => lines.to_vec(),
        };
        let rows = self.sized(&lines, context)?;
        let clues = |row: &Vec<String>| row.iter().map(|cell| self.token(cell).unwrap_or(cell).to_owned()).collect();
        Ok(rows.iter().map(clues).collect())
    }

    /// The rows of the grid itself, without any lines that state its size, and of the size that `--size` says.
    fn sized(&self, lines: &[Numbered], context: &Context) -> Result<Rows, Error> {
        let whole = self.cut(lines, context);
        let stated = context.size()?;
        if let (Ok(whole), Some(size)) = (&whole, stated)
            && let Some(rows) = self.of_size(whole, size)
        {
            return Ok(rows);
        }
        if let Some(rows) = self.below_size(lines, context) {
            if whole.is_ok_and(|whole| whole[0].iter().all(|cell| self.token(cell).is_some())) {
                return Err(Error::input("the first line may be the size or a row; if it is a row, give --size"));
            }
            return Ok(rows);
        }
        let rows = whole?;
        if let Some((height, width)) = stated {
            let found = format!("{}x{}", rows.len(), rows[0].len());
            return Err(Error::input(format!("this grid is {found}, and --size says {height}x{width}")));
        }
        if without_margins(&rows) != rows {
            return Err(Error::input(
                "an empty row or column at the edge may be a margin or part of the grid; give --size, or write `.` in it",
            ));
        }
        Ok(rows)
    }

    /// The rows that follow a size, if they are of that size, either way round.
    fn below_size(&self, lines: &[Numbered], context: &Context) -> Option<Rows> {
        (1..=2).filter(|&count| count < lines.len()).find_map(|count| {
            let stated: Vec<Vec<usize>> =
                lines[..count].iter().map(|&(_, line)| numbers(line)).collect::<Option<_>>()?;
            let (first, second) = match stated.concat()[..] {
                [side] => (side, side),
                [first, second] => (first, second),
                _ => return None,
            };
            let rows = self.cut(&lines[count..], context).ok()?;
            self.of_size(&rows, (first, second)).or_else(|| self.of_size(&rows, (second, first)))
        })
    }

    /// The rows, as they stand or without their margins, if they then draw a board of this size.
    fn of_size(&self, rows: &Rows, (height, width): (usize, usize)) -> Option<Rows> {
        let is_small = (1..=usize::from(u16::MAX)).contains(&height.max(width)) && height.min(width) > 0;
        let extent = match &self.key {
            Some(key) if is_small => key.extent(height, width).unwrap_or((height, width)),
            _ => (height, width),
        };
        [rows.clone(), without_margins(rows)].into_iter().find(|rows| (rows.len(), rows[0].len()) == extent)
    }
}

fn with_cells(rows: Rows) -> Result<Rows, Error> {
    if rows.first().is_some_and(|row| !row.is_empty()) {
        Ok(rows)
    } else {
        Err(Error::input("there are no cells here"))
    }
}
