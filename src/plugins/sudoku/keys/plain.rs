//! The keys of a sudoku on any board.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::{Keys, RegionSize, add_entries};
use crate::Error;
use crate::definition::Layout;
use crate::grid::Grid;
use crate::plugins::sudoku::frame::{Frame, Size};
use crate::plugins::sudoku::houses::Division;
use crate::plugins::sudoku::layout::{MIN_SIDE, Stated};
use crate::plugins::sudoku::sheet::SudokuSheet;

const DIGIT: &str = "`.` or a digit";

/// The digit for each symbol.
fn digits(sheet: &SudokuSheet, frame: &Frame) -> IndexMap<String, u32> {
    frame.digits.iter().map(|digit| (sheet.symbol(digit), digit)).collect()
}

/// The rows and columns of a drawing. One line with the cells of a square is that square, as it is in free text.
fn drawn_size(drawn: &Grid) -> (usize, usize) {
    let side = drawn.width().isqrt();
    if drawn.height() == 1 && side >= MIN_SIDE && side * side == drawn.width() {
        (side, side)
    } else {
        (drawn.height(), drawn.width())
    }
}

/// A drawing cut into the rows of `grid`, if it has all their cells on one line.
fn in_rows<'a>(text: &'a str, grid: &Grid) -> Cow<'a, str> {
    if text.trim().contains('\n') {
        return text.into();
    }
    match Layout::parse("", text) {
        Ok(line) if grid.height() > 1 && line.grid().height() == 1 && line.grid().width() == grid.area() => {
            let tokens: Vec<&str> = line.grid().cells().map(|cell| line.token(cell)).collect();
            tokens.chunks(grid.width()).map(|row| row.join(" ") + "\n").collect()
        }
        _ => text.into(),
    }
}

/// Adds a player's digits and pencil marks.
pub(super) fn read_entries(sheet: &mut SudokuSheet, drawn: &Layout<'_>) -> Result<(), Error> {
    let digits = digits(sheet, &sheet.frame()?);
    let digit = |symbol: &str| digits.get(symbol).copied();
    let marks =
        drawn.grid().cells().filter_map(|cell| Some(drawn.pencil_marks(cell, digit)?.map(|marks| (cell, marks))));
    sheet.pencil_marks = marks.collect::<Result<_, _>>()?;
    let entries = drawn.read(DIGIT, |token| {
        digit(token).map(Some).or((token.starts_with('{') && token.ends_with('}')).then_some(None))
    })?;
    add_entries(sheet, entries.into_iter().filter_map(|(cell, digit)| Some((cell, digit?))))
}

impl Keys {
    /// Its grids are plain drawings, in which 0 is a digit.
    pub(super) fn plain_sheet(&self) -> Result<SudokuSheet, Error> {
        let frame = self.frame()?;
        let side = frame.grid.width();
        let division = self.division(&frame)?;
        let is_usual = frame == Frame::square(side)? && division.has_regions_of(side);
        let mut sheet = SudokuSheet::blank(side, Some(division));
        sheet.symbols = self.symbols.clone().unwrap_or_default();
        let stated = Stated { symbols: self.symbols.clone(), ..Stated::default() };
        stated.check_symbols().map_err(|error| error.at_key("symbols"))?;
        if self.symbols.as_ref().is_some_and(|symbols| symbols.len() != frame.digits.len()) {
            return Err(Error::input(format!("there are {} digits", frame.digits.len())).at_key("symbols"));
        }
        sheet.unusual = (!is_usual).then(|| Box::new(frame.clone()));
        if let Some(text) = &self.grid {
            let digits = digits(&sheet, &frame);
            sheet.givens = Layout::parse_over(&frame.grid, "grid", &in_rows(text, &frame.grid))?
                .read(DIGIT, |token| digits.get(token).copied())?;
        }
        if let Some(text) = &self.entries {
            read_entries(&mut sheet, &Layout::parse_over(&frame.grid, "entries", &in_rows(text, &frame.grid))?)?;
        }
        Ok(sheet)
    }

    fn frame(&self) -> Result<Frame, Error> {
        let regions = if self.is_chaos() { None } else { self.regions.as_ref() };
        let drawn = [("grid", self.grid.as_ref()), ("regions", regions)];
        let (rows, columns) = match (self.size, drawn.into_iter().find_map(|(key, text)| Some((key, text?)))) {
            (Some(Size::Cells(side)), _) => (side, side),
            (Some(Size::Sides([rows, columns])), _) => (rows, columns),
            (None, Some((key, text))) => drawn_size(Layout::parse(key, text)?.grid()),
            (None, None) => (Self::USUAL_SIZE, Self::USUAL_SIZE),
        };
        let mut frame = Frame::new(rows, columns).map_err(|error| error.at_key("size"))?;
        frame.is_latin = self.latin != Some(false);
        if let Some(range) = &self.digits {
            frame.set_digits(range).map_err(|error| error.at_key("digits"))?;
        }
        if let Some(groups) = &self.extra {
            frame.set_extra(groups).map_err(|error| error.at_key("extra"))?;
        }
        if self.is_chaos() {
            let uneven = || Error::input("regions that are to be found have one size").at_key("region-size");
            let size = self.cells_in_a_region(&frame).ok_or_else(uneven)?;
            frame.set_chaos(size).map_err(|error| error.at_key("regions"))?;
        }
        Ok(frame)
    }

    fn cells_in_a_region(&self, frame: &Frame) -> Option<usize> {
        match self.region_size {
            Some(RegionSize::Cells(cells)) => Some(cells),
            Some(RegionSize::Any(_)) => None,
            None => Some(frame.longer_side()),
        }
    }

    fn division(&self, frame: &Frame) -> Result<Division, Error> {
        let none = Division::Regions(vec![None; frame.grid.area()]);
        if self.region_size.is_some() && self.regions.is_none() {
            return Err(Error::input("this is the size of `regions`; for boxes, give `boxes`").at_key("region-size"));
        }
        match (&self.regions, self.boxes()?) {
            (Some(_), _) if self.is_chaos() => Ok(none),
            (Some(text), _) => {
                let text = in_rows(text, &frame.grid);
                let layout = Layout::parse_over(&frame.grid, "regions", &text)?;
                let name = |cell| Some(layout.token(cell)).filter(|&name| name != ".").map(str::to_owned);
                let names: Vec<Option<String>> = frame.grid.cells().map(name).collect();
                if let Some(size) = self.cells_in_a_region(frame) {
                    Frame::check_regions(&names, size).map_err(|error| error.at_key("regions"))?;
                }
                Ok(Division::Regions(names))
            }
            (None, None) if self.boxes.is_some() => Ok(none),
            (None, stated) => {
                let boxless =
                    || Error::input("this grid does not divide into boxes; give `regions`, or boxes = \"none\"");
                let boxes = stated.or(frame.usual_boxes()).ok_or_else(boxless)?;
                frame.check_boxes(boxes).map_err(|error| error.at_key("boxes"))?;
                Ok(Division::Boxes(boxes.0, boxes.1))
            }
        }
    }
}
