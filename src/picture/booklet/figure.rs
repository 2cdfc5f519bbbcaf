//! One puzzle or answer on a page: its heading, its board, and the small print below.

use std::borrow::Cow;

use super::blocks::{Block, Column, Style, height_of};
use super::lettering::{LARGE_PRINT, POINT};
use super::wording::{BY, EXAMPLE, SOLUTION, Wording};
use crate::picture::svg::{CELL, Drawing, Palette, short};
use crate::picture::{Picture, Ruling};

/// The gap under a board, in millimetres, as all lengths here are.
const UNDER_BOARD: f64 = 1.0;
/// The least and the greatest side of a cell in an answer.
const ANSWER_CELLS: [f64; 2] = [4.0, 9.0];
/// How far a board shrinks below the size that will do, to keep its text on its page.
const MOST_SQUEEZE: f64 = 0.7;

/// The start of a figure's heading, which is bold, and the rest: "3. Sudoku", and " · Hard · Its title".
pub(super) struct Heading {
    pub bold: String,
    pub light: String,
}

impl Heading {
    pub fn new<'a>(number: Option<usize>, parts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut parts = parts.into_iter().filter(|part| !part.is_empty());
        let bold = match (number, parts.next()) {
            (Some(number), Some(first)) => format!("{number}. {first}"),
            (Some(number), None) => number.to_string(),
            (None, first) => first.unwrap_or_default().to_owned(),
        };
        Self { bold, light: parts.flat_map(|part| [" · ", part]).collect() }
    }
}

pub(super) struct Figure<'a> {
    pub heading: Heading,
    /// What it is called, and the cells on its longer side.
    pub name: String,
    pub side: usize,
    drawing: Drawing,
    key: Vec<(&'a str, Option<Drawing>)>,
    captions: Vec<String>,
    words: &'a [String],
    /// Each under its heading, in the booklet's own words.
    clue_lists: Vec<(&'a str, &'a [(String, String)])>,
    /// In large print, the least side of a cell at which its type is large enough.
    legible_cell: f64,
    /// The least side of a cell that will do, and the most that is of use.
    smallest_cell: f64,
    largest_cell: f64,
}

impl<'a> Figure<'a> {
    pub fn question(heading: Heading, puzzle: &'a Picture, wording: &'a Wording, palette: &mut Palette) -> Self {
        let looks = palette.looks(puzzle);
        let key = looks.key(puzzle).into_iter().map(|(name, sample)| (wording.say(name), sample));
        let credit = puzzle.credit(wording.say(BY));
        let smallest_cell = match puzzle.ruling {
            _ if puzzle.cages.iter().any(|cage| !cage.label.is_empty()) => 8.0,
            // Letters are only ringed, and a nonogram's cells shaded, where digits are written in.
            Ruling::Frame if puzzle.marks.is_empty() => 6.0,
            _ if puzzle.has_stacks() => 5.0,
            _ => 7.0,
        };
        let drawing = Drawing::of_board(puzzle, &looks);
        Self {
            key: key.filter(|(name, sample)| !name.is_empty() || sample.is_some()).collect(),
            captions: puzzle.captions.iter().map(|caption| wording.caption(caption)).chain(credit).collect(),
            words: &puzzle.words,
            clue_lists: puzzle.clue_lists.iter().map(|list| (wording.say(&list.heading), &list.clues[..])).collect(),
            ..Self::board(heading, puzzle, drawing, [smallest_cell, 25.0], palette)
        }
    }

    pub fn answer(
        heading: Heading,
        puzzle: &Picture,
        answer: &'a Picture,
        wording: &Wording,
        palette: &mut Palette,
    ) -> Self {
        // What only the answer says is a part of it.
        let captions = answer.captions.difference(&puzzle.captions).map(|caption| wording.caption(caption)).collect();
        let words = if puzzle.words.is_empty() { &answer.words[..] } else { &[] };
        // A nonogram's answer is its picture, which can be small and needs no clues.
        let is_picture = answer.has_stacks() && answer.letters.is_empty();
        let answer = if is_picture {
            Cow::Owned(Picture { outside: Default::default(), ..answer.clone() })
        } else if palette.is_large_print {
            Cow::Owned(answer.clone().without_labels())
        } else {
            Cow::Borrowed(answer)
        };
        let drawing = Drawing::of_board(&answer, &palette.looks(&answer));
        let cells = if is_picture { [2.0, ANSWER_CELLS[1]] } else { ANSWER_CELLS };
        Self { captions, words, ..Self::board(heading, puzzle, drawing, cells, palette) }
    }

    /// An example and its solution, at one size. Nobody writes in them, so that is the size of an answer.
    pub fn worked(puzzle: &'a Picture, answer: &Picture, wording: &'a Wording, palette: &mut Palette) -> [Self; 2] {
        let heading = Heading::new(None, [wording.say(EXAMPLE), &wording.name(puzzle)]);
        let mut example = Self::question(heading, puzzle, wording, palette);
        let heading = Heading::new(None, [wording.say(SOLUTION)]);
        let drawing = Drawing::of_board(answer, &palette.looks(answer));
        let mut solution = Self::board(heading, puzzle, drawing, ANSWER_CELLS, palette);
        example.smallest_cell = solution.smallest_cell.max(example.legible_cell);
        example.largest_cell = solution.largest_cell.max(example.smallest_cell);
        solution.largest_cell = example.largest_cell;
        [example, solution]
    }

    /// In large print a cell is half as large again, or as large as its type needs.
    fn board(heading: Heading, puzzle: &Picture, drawing: Drawing, cells: [f64; 2], palette: &Palette) -> Self {
        let [smallest_cell, largest_cell] = cells.map(|cell| if palette.is_large_print { 1.5 * cell } else { cell });
        let legible_cell = match drawing.smallest_type() {
            Some(size) if palette.is_large_print => 1.02 * LARGE_PRINT * POINT * CELL / size,
            _ => 0.0,
        };
        Self {
            heading,
            name: puzzle.name(),
            side: puzzle.grid.height().max(puzzle.grid.width()),
            drawing,
            key: Vec::new(),
            captions: Vec::new(),
            words: &[],
            clue_lists: Vec::new(),
            legible_cell,
            smallest_cell: smallest_cell.max(legible_cell),
            largest_cell: largest_cell.max(legible_cell),
        }
    }

    /// The size in points of the smallest type on its board, if that has any.
    pub fn smallest_type(&self, cell: f64) -> Option<f64> {
        self.drawing.smallest_type().map(|size| size * cell / CELL / POINT)
    }

    /// What goes under the board.
    pub fn small_print(&self, column: Column) -> Vec<Block> {
        let mut print = column.key(&self.key);
        for caption in &self.captions {
            print.extend(column.paragraph(Style::Caption, "", caption));
        }
        print.extend(column.word_list(self.words));
        print.extend(column.clue_lists(&self.clue_lists));
        print
    }

    /// Sets the text for a column, in which the figure may be `tallest`.
    pub fn set(&self, column: Column, tallest: f64) -> SizedFigure<'_> {
        let heading = column.heading(&self.heading.bold, &self.heading.light);
        let mut below = self.small_print(column);
        let (width, height) = self.drawing.size();
        let cell_above = |text: f64| {
            let room = (tallest - heading.height - UNDER_BOARD - text).max(1.0);
            ((column.width / width).min(room / height) * CELL).min(self.largest_cell)
        };
        let alone = cell_above(0.0);
        let legible = if alone >= self.legible_cell { self.legible_cell } else { 0.0 };
        let least = legible.max(MOST_SQUEEZE * alone.min(self.smallest_cell));
        let runs_on = cell_above(height_of(&below)) < least;
        if runs_on {
            below.clear();
        }
        SizedFigure { figure: self, width: column.width, cell: cell_above(height_of(&below)), heading, below, runs_on }
    }
}

/// A figure whose size has been chosen for a column.
pub(super) struct SizedFigure<'a> {
    pub figure: &'a Figure<'a>,
    width: f64,
    /// The side of a cell. At first it is the most that there is room for.
    pub cell: f64,
    heading: Block,
    below: Vec<Block>,
    /// Whether the small print is left out, to follow on the next page.
    pub runs_on: bool,
}

impl SizedFigure<'_> {
    /// Whether all the text fits, with cells of `ease` times the least that will do.
    pub fn is_roomy(&self, ease: f64) -> bool {
        !self.runs_on && self.cell >= (ease * self.figure.smallest_cell).min(self.figure.largest_cell)
    }

    pub fn height(&self) -> f64 {
        self.heading.height + self.figure.drawing.size().1 * self.cell / CELL + UNDER_BOARD + height_of(&self.below)
    }

    /// If the text takes more room than was reckoned, the style sheet shrinks the board.
    pub fn write(&self, html: &mut String) {
        let Heading { bold, light } = &self.figure.heading;
        html.push_str(&format!("<figure style=\"width: {}mm\">\n", short(self.width)));
        html.push_str(&self.heading.html);
        html.push_str(&self.figure.drawing.element(&format!("{bold}{light}"), self.cell / CELL, "mm"));
        for block in &self.below {
            html.push_str(&block.html);
        }
        html.push_str("</figure>\n");
    }
}
