//! The encodings that puzz.link links share. An item is a clue as a definition writes it, or `.` for none.

mod body;
mod sides;

use std::borrow::Cow;

pub use body::Body;

use super::Text;
use crate::Error;
use crate::grid::Grid;

type ReadItem = fn(&mut Body<'_>) -> Option<String>;
type WriteItem = fn(&str) -> Option<String>;
type ReadAll = fn(&mut Body<'_>, &Grid) -> Result<Vec<String>, Error>;
type WriteAll = fn(&[String], &Grid) -> Option<String>;

/// How a puzz.link link holds the clues of one [`Key`](crate::definition::Key).
///
/// It turns the link's text into the items of the key's drawing, row by row, and back. A link that is written is read
/// again and compared, so a code need not refuse everything that it cannot hold.
///
/// ```
/// use gridwright::definition::Code;
///
/// // `1` is a start and `2` a goal; `3` skips one cell, `4` two, and so on.
/// const ENDS: Code = Code::characters('3').naming(&[("1", "S"), ("2", "G")]);
/// assert_eq!(ENDS.write(&["S", ".", ".", "G"].map(String::from)).unwrap(), "142");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Code {
    scheme: Scheme,
    names: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Copy, Debug)]
enum Scheme {
    /// Item by item, with the first digit that stands for a gap.
    Items(char, ReadItem, WriteItem),
    /// So many items to a digit, each one of these.
    Packed(u32, &'static [&'static str]),
    Whole(ReadAll, WriteAll),
    /// The clues beside the board, from the grid of its cells.
    Sides(ReadAll, WriteAll),
    /// Rooms, each of which must have two cells. On puzz.link, one of any other size has rules of its own.
    Dominoes,
}

/// The marks before a long number, each with its hexadecimal digits and what it adds.
const LONG_NUMBERS: [(char, usize, usize); 7] =
    [('-', 2, 0), ('+', 3, 0), ('=', 3, 4096), ('@', 3, 8192), ('%', 3, 8192), ('*', 4, 12240), ('$', 5, 77776)];
const SHIP_PARTS: [(&str, &str); 7] =
    [("0", "~"), ("1", "^"), ("2", "v"), ("3", "<"), ("4", ">"), ("5", "m"), ("6", "o")];
const DIRECTIONS: [&str; 5] = ["", "^", "v", "<", ">"];

impl Code {
    /// Numbers in hexadecimal, and `?`.
    pub const NUMBERS: Self = Self::items('g', Self::read_number, Self::write_number);
    /// Numbers up to 4, and `?`.
    pub const TO_FOUR: Self = Self::items('g', read_to_four, write_character);
    /// Numbers up to 9, and `?`.
    pub const TO_NINE: Self = Self::characters('a');
    /// Numbers with arrows.
    pub const ARROWS: Self = Self::items('a', Self::read_arrow, Self::write_arrow);
    /// A bit for each cell, which is set for `#`.
    pub const MASK: Self = Self { scheme: Scheme::Packed(5, &[".", "#"]), names: &[] };
    /// `o` and `x`, three cells to a digit.
    pub const CIRCLES: Self = Self { scheme: Scheme::Packed(3, &[".", "o", "x"]), names: &[] };
    /// `o` and `x` where they are few.
    pub const DOTS: Self = Self::items('g', read_dot, |dot| Some(u8::from(dot == "x").to_string()));

    /// The codes that a genre file can name.
    pub(crate) const NAMED: [(&str, Self); 13] = [
        ("numbers", Self::NUMBERS),
        ("to-four", Self::TO_FOUR),
        ("to-nine", Self::TO_NINE),
        ("arrows", Self::ARROWS),
        ("mask", Self::MASK),
        ("circles", Self::CIRCLES),
        ("dots", Self::DOTS),
        ("ship-parts", Self::NUMBERS.naming(&SHIP_PARTS)),
        ("snake-parts", Self::CIRCLES.naming(&[("x", "o"), ("o", "m")])),
        ("poles", Self::CIRCLES.naming(&[("o", "+"), ("x", "-")])),
        ("dominoes", Self { scheme: Scheme::Dominoes, names: &[] }),
        ("paired-sides", Self { scheme: Scheme::Sides(sides::read_paired, sides::write_paired), names: &[] }),
        (
            "cells-and-sides",
            Self { scheme: Scheme::Sides(sides::read_after_cells, sides::write_after_cells), names: &[] },
        ),
    ];

    /// One character an item, with `.` for `?`. The digit `gap` skips one item, the next two, and so on up to `z`.
    pub const fn characters(gap: char) -> Self {
        Self::items(gap, |body| Some(body.take()?.to_string().replace('.', "?")), write_character)
    }

    /// Items that a pair of functions read and write, and gaps as for [`characters`](Self::characters). With a `gap`
    /// that is no digit there are none, and the functions see the empty items too.
    pub const fn items(gap: char, read: ReadItem, write: WriteItem) -> Self {
        Self { scheme: Scheme::Items(gap, read, write), names: &[] }
    }

    /// A pair of functions that read and write the whole of a drawing of the grid's size.
    pub const fn whole(read: ReadAll, write: WriteAll) -> Self {
        Self { scheme: Scheme::Whole(read, write), names: &[] }
    }

    /// Renames some items: each pair is what the code reads, and what the definition has for it.
    #[must_use]
    pub const fn naming(self, names: &'static [(&'static str, &'static str)]) -> Self {
        Self { names, ..self }
    }

    /// Reads so many items. Where the link stops early, the rest are empty.
    ///
    /// # Errors
    /// If it is damaged.
    pub fn read(&self, body: &mut Body<'_>, count: usize) -> Result<Vec<String>, Error> {
        let items = Grid::new(1, count).map_or(Ok(Vec::new()), |row| self.read_over(body, &row))?;
        Ok(items.into_iter().map(Text::into_owned).collect())
    }

    /// Writes some items, if it can.
    pub fn write(&self, items: &[String]) -> Option<String> {
        Grid::new(1, items.len()).map_or(Some(String::new()), |row| self.write_over(items, &row))
    }

    /// The grid to read or write so many clues over, that lie beside a board.
    pub(crate) fn shape_of_sides(&self, board: &Grid, count: usize) -> Result<Grid, Error> {
        if matches!(self.scheme, Scheme::Sides(..)) { Ok(board.clone()) } else { Grid::new(1, count) }
    }

    pub(crate) fn is_for_dominoes(&self) -> bool {
        matches!(self.scheme, Scheme::Dominoes)
    }

    pub(crate) fn read_over(&self, body: &mut Body<'_>, grid: &Grid) -> Result<Vec<Text>, Error> {
        const BLANK: Text = Text::Borrowed(".");
        let mut items: Vec<Text> = Vec::with_capacity(grid.area());
        while items.len() < grid.area() && body.peek().is_some() {
            let before = body.clone();
            match self.scheme {
                Scheme::Items(gap, read, _) => {
                    if let Some(blanks) = body.peek().and_then(|next| gap_length(next, gap)) {
                        body.take();
                        body.skip(blanks);
                    } else {
                        items.push(read(body).ok_or_else(|| before.damage())?.into());
                    }
                    items.extend(std::iter::repeat_n(BLANK, std::mem::take(&mut body.blanks)));
                }
                Scheme::Packed(places, signs) => {
                    let base = signs.len();
                    let digit = body.digits(1, base.pow(places) as u32).ok_or_else(|| before.damage())?;
                    items.extend((0..places).rev().map(|place| signs[digit / base.pow(place) % base].into()));
                }
                Scheme::Whole(read, _) => {
                    items = read(body, grid)?.into_iter().map(Text::Owned).collect();
                    items.resize(grid.area(), BLANK);
                }
                Scheme::Sides(read, _) => return Ok(read(body, grid)?.into_iter().map(Text::Owned).collect()),
                Scheme::Dominoes => return Err(before.damage()),
            }
        }
        body.is_cut |= items.len() < grid.area();
        items.resize(grid.area(), BLANK);
        for item in &mut items {
            if let Some(&(_, name)) = self.names.iter().find(|&&(written, _)| written == item) {
                *item = name.into();
            }
        }
        Ok(items)
    }

    pub(crate) fn write_over(&self, items: &[String], grid: &Grid) -> Option<String> {
        let unnamed =
            |item: &String| self.names.iter().find(|name| name.1 == item).map_or(&**item, |name| name.0).to_owned();
        let items: Cow<'_, [String]> =
            if self.names.is_empty() { items.into() } else { items.iter().map(unnamed).collect() };
        match self.scheme {
            Scheme::Items(gap, read, write) => write_items(&items, gap, read, write),
            Scheme::Packed(places, signs) => {
                items.chunks(places as usize).map(|chunk| packed_digit(chunk, places as usize, signs)).collect()
            }
            Scheme::Whole(_, write) | Scheme::Sides(_, write) => write(&items, grid),
            Scheme::Dominoes => None,
        }
    }

    /// The digit for a number below 36.
    pub fn digit(number: usize) -> Option<char> {
        char::from_digit(number.try_into().ok()?, 36)
    }

    /// Reads one item of [`NUMBERS`](Self::NUMBERS).
    pub fn read_number(body: &mut Body<'_>) -> Option<String> {
        let number = match body.peek()? {
            '.' => return body.take().map(|_| "?".to_owned()),
            next if let Some(&(_, digits, more)) = LONG_NUMBERS.iter().find(|long| long.0 == next) => {
                body.take().and_then(|_| body.digits(digits, 16))? + more
            }
            _ => body.digits(1, 16)?,
        };
        Some(number.to_string())
    }

    /// Writes one item of [`NUMBERS`](Self::NUMBERS).
    pub fn write_number(item: &str) -> Option<String> {
        let Ok(number) = item.parse::<usize>() else { return write_character(item) };
        let long = LONG_NUMBERS.iter().find(|&&(_, digits, more)| (more..more + (1 << (4 * digits))).contains(&number));
        let long = long.map(|&(mark, digits, more)| format!("{mark}{:0digits$x}", number - more));
        if number < 16 { Some(format!("{number:x}")) } else { long }
    }

    /// Reads one item of [`ARROWS`](Self::ARROWS).
    pub fn read_arrow(body: &mut Body<'_>) -> Option<String> {
        let (direction, digits) = match body.take()? {
            '+' => return Some("?".to_owned()),
            '-' => (body.digits(1, 5)?, 3),
            digit => digit.to_digit(10).map(|digit| (digit as usize % 5, digit as usize / 5 + 1))?,
        };
        let is_unknown = digits == 1 && body.peek() == Some('.');
        let number =
            if is_unknown { body.take().map(|_| "?".to_owned())? } else { body.digits(digits, 16)?.to_string() };
        Some(number + DIRECTIONS[direction])
    }

    /// Writes one item of [`ARROWS`](Self::ARROWS).
    pub fn write_arrow(item: &str) -> Option<String> {
        let direction = DIRECTIONS.iter().rposition(|arrow| item.ends_with(arrow))?;
        Some(match item.strip_suffix(DIRECTIONS[direction])?.parse::<usize>() {
            Err(_) => format!("{direction}."),
            Ok(number @ ..16) => format!("{direction}{number:x}"),
            Ok(number @ ..256) => format!("{}{number:02x}", direction + 5),
            Ok(number) => format!("-{direction}{number:03x}"),
        })
    }
}

/// The digit that holds some items, each as its place among `signs`. Any places that are left over hold the first sign.
fn packed_digit(items: &[String], places: usize, signs: &[&str]) -> Option<char> {
    let mut number = 0;
    for place in 0..places {
        let value = match items.get(place) {
            Some(item) => signs.iter().position(|sign| sign == item)?,
            None => 0,
        };
        number = number * signs.len() + value;
    }
    Code::digit(number)
}

/// How many empty items a character stands for, if it is the digit `gap` or a later one.
fn gap_length(character: char, gap: char) -> Option<usize> {
    let digit = Some(character).filter(|digit| !digit.is_uppercase())?.to_digit(36)?;
    Some(digit.checked_sub(gap.to_digit(36)?)? as usize + 1)
}

fn write_items(items: &[String], gap: char, read: ReadItem, write: WriteItem) -> Option<String> {
    let mut text = String::new();
    let mut rest = items;
    let blanks = |items: &[String]| items.iter().take(36).take_while(|item| *item == ".").count();
    // Some digits stand for an item and so many empty ones after it.
    let mut skipping = Vec::new();
    for digit in (0..36).filter_map(Code::digit).filter(|&digit| gap_length(digit, gap).is_none()) {
        let written = digit.to_string();
        let mut body = Body::new(&written);
        if let Some(item) = read(&mut body)
            && body.blanks > 0
        {
            skipping.push((item, body.blanks, digit));
        }
    }
    while let Some((item, after)) = rest.split_first() {
        if item == "."
            && let Some(first) = gap.to_digit(36)
        {
            let length = blanks(rest).min(36 - first as usize);
            text.extend(Code::digit(first as usize + length - 1));
            rest = &rest[length..];
            continue;
        }
        let fitting = skipping.iter().filter(|(own, skipped, _)| own == item && *skipped <= blanks(after));
        let longest = fitting.map(|(_, skipped, digit)| (*skipped, digit.to_string())).max();
        let (length, written) = longest.or_else(|| Some((0, write(item)?)))?;
        text += &written;
        rest = &after[length..];
    }
    Some(text)
}

fn write_character(item: &str) -> Option<String> {
    Some(item.replace('?', "."))
}

fn read_to_four(body: &mut Body<'_>) -> Option<String> {
    if body.peek() == Some('.') {
        return Code::read_number(body);
    }
    let digit = body.digits(1, 15)?;
    body.skip(digit / 5);
    Some((digit % 5).to_string())
}

fn read_dot(body: &mut Body<'_>) -> Option<String> {
    let digit = body.digits(1, 16)?;
    body.skip(digit / 2);
    Some(["o", "x"][digit % 2].to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_code_reads_and_writes_its_items() {
        for (code, text, items) in [
            (Code::NUMBERS, "3h-12.+100=001", "3 . . 18 ? 256 4097"),
            (Code::TO_FOUR, "7b.g0", "2 . 1 . . ? . 0"),
            (Code::TO_NINE, "2b.", "2 . . ?"),
            (Code::ARROWS, "42b0.711-3100", "2> . . ? 17v 256<"),
            (Code::MASK, "k1", "# . # . . . . . . #"),
            (Code::CIRCLES, "b", "o . x"),
            (Code::DOTS, "g41", ". o . . x"),
        ] {
            let items: Vec<_> = items.split(' ').map(String::from).collect();
            let mut body = Body::new(text);
            assert_eq!(code.read(&mut body, items.len()).unwrap(), items);
            assert_eq!((code.write(&items).unwrap(), body.rest, body.is_cut), (text.to_owned(), "", false));
        }
    }
}
