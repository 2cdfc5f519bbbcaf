//! One puzzle or answer on a page: its heading, its board, and the small print below.

use super::blocks::{self, Block, Style};
use super::wording::{BY, Wording};
use crate::picture::svg::{CELL, Drawing, Palette, short};
use crate::picture::{Picture, Ruling};

/// The gap under a board, in millimetres, as all lengths here are.
const UNDER_BOARD: f64 = 1.0;
/// The most of its height that a figure gives to text.
const TEXT_SHARE: f64 = 0.6;

pub(super) struct Figure<'a> {
    /// The number and the kind.
    name: String,
    /// The rest of the heading.
    details: String,
    drawing: Drawing,
    key: Vec<(&'a str, Option<Drawing>)>,
    captions: Vec<String>,
    words: &'a [String],
    /// Each under its heading, in the booklet's own words.
    clue_lists: Vec<(&'a str, &'a [(String, String)])>,
    smallest_cell: f64,
    largest_cell: f64,
}

impl<'a> Figure<'a> {
    pub fn question(number: Option<usize>, puzzle: &'a Picture, wording: &'a Wording, palette: &mut Palette) -> Self {
        let looks = palette.looks(puzzle);
        let (name, details) = heading(number, puzzle, wording.say(&puzzle.difficulty), wording);
        let key = looks.key(puzzle).into_iter().map(|(name, sample)| (wording.say(name), sample));
        let key = key.filter(|(name, sample)| !name.is_empty() || sample.is_some()).collect();
        let credit = puzzle.credit(wording.say(BY));
        let captions = puzzle.captions.iter().map(|caption| wording.caption(caption)).chain(credit).collect();
        let smallest_cell = match puzzle.ruling {
            _ if puzzle.cages.iter().any(|cage| !cage.label.is_empty()) => 8.0,
            // Letters are only ringed, and a nonogram's cells shaded, where digits are written in.
            Ruling::Frame if puzzle.marks.is_empty() => 6.0,
            _ if puzzle.has_stacks() => 5.0,
            _ => 7.0,
        };
        let drawing = Drawing::of_board(puzzle, &looks);
        let clue_lists = puzzle.clue_lists.iter().map(|list| (wording.say(&list.heading), &list.clues[..])).collect();
        Self {
            name,
            details,
            drawing,
            key,
            captions,
            words: &puzzle.words,
            clue_lists,
            smallest_cell,
            largest_cell: 15.0,
        }
    }

    pub fn answer(
        number: Option<usize>,
        puzzle: &Picture,
        answer: &Picture,
        wording: &Wording,
        palette: &mut Palette,
    ) -> Self {
        let (name, details) = heading(number, puzzle, "", wording);
        // What only the answer says is a part of it.
        let captions = answer.captions.difference(&puzzle.captions).map(|caption| wording.caption(caption)).collect();
        // A nonogram's answer is its picture, which can be small and needs no clues.
        let bare = answer.has_stacks() && answer.letters.is_empty();
        let bare = bare.then(|| Picture { outside: Default::default(), ..answer.clone() });
        let (answer, smallest_cell) = bare.as_ref().map_or((answer, 4.0), |bare| (bare, 2.0));
        let drawing = Drawing::of_board(answer, &palette.looks(answer));
        Self {
            name,
            details,
            drawing,
            key: Vec::new(),
            captions,
            words: &[],
            clue_lists: Vec::new(),
            smallest_cell,
            largest_cell: 7.0,
        }
    }

    pub fn heading(&self, width: f64) -> Block {
        Block::heading(&self.name, &self.details, width)
    }

    /// What goes under the board.
    pub fn small_print(&self, width: f64) -> Vec<Block> {
        let mut print = blocks::key(&self.key, width);
        for caption in &self.captions {
            print.extend(blocks::paragraph(Style::Caption, "", caption, width));
        }
        print.extend(blocks::word_list(self.words, width));
        print.extend(blocks::clue_lists(&self.clue_lists, width));
        print
    }

    /// Sets the text for a column of some width and greatest height.
    pub fn set(&self, width: f64, tallest: f64) -> Setting<'_> {
        let heading = self.heading(width);
        let mut below = self.small_print(width);
        let height =
            |below: &[Block]| heading.height + UNDER_BOARD + below.iter().map(|block| block.height).sum::<f64>();
        let runs_on = !below.is_empty() && height(&below) > tallest * TEXT_SHARE;
        if runs_on {
            below.clear();
        }
        Setting { figure: self, width, tallest, text_height: height(&below), heading, below, runs_on }
    }
}

/// "3. Sudoku", and " · Hard · Its title".
fn heading(number: Option<usize>, puzzle: &Picture, difficulty: &str, wording: &Wording) -> (String, String) {
    let kind = puzzle.kind.as_ref().map_or("", |kind| wording.kind(kind).0);
    let title = if puzzle.title.eq_ignore_ascii_case(kind) { "" } else { &puzzle.title };
    let mut parts = [kind, difficulty, title].into_iter().filter(|part| !part.is_empty());
    let name = match (number, parts.next()) {
        (Some(number), Some(first)) => format!("{number}. {first}"),
        (Some(number), None) => number.to_string(),
        (None, first) => first.unwrap_or_default().to_owned(),
    };
    let mut details = String::new();
    for part in parts {
        details.extend([" · ", part]);
    }
    (name, details)
}

/// A figure in a column, where only the size of its cells is yet to be chosen.
pub(super) struct Setting<'a> {
    pub figure: &'a Figure<'a>,
    width: f64,
    tallest: f64,
    heading: Block,
    below: Vec<Block>,
    text_height: f64,
    /// Whether the small print must wait for the next page.
    pub runs_on: bool,
}

impl Setting<'_> {
    /// The side of a cell: `growth` times the least that will do, or what there is room for.
    fn cell(&self, growth: f64) -> f64 {
        let (width, height) = self.figure.drawing.size();
        let fitting = (self.width / width).min((self.tallest - self.text_height).max(1.0) / height) * CELL;
        (self.figure.smallest_cell * growth).min(self.figure.largest_cell).min(fitting)
    }

    /// Whether all the text fits, with cells that will do.
    pub fn is_roomy(&self) -> bool {
        !self.runs_on && self.cell(1.0) >= self.figure.smallest_cell
    }

    pub fn height(&self, growth: f64) -> f64 {
        (self.text_height + self.figure.drawing.size().1 * self.cell(growth) / CELL).min(self.tallest)
    }

    /// If the text takes more room than was reckoned, the style sheet shrinks the board.
    pub fn write(&self, html: &mut String, growth: f64) {
        let Figure { name, details, drawing, .. } = self.figure;
        let board = drawing.element(&format!("{name}{details}"), self.cell(growth) / CELL, "mm");
        html.push_str(&format!("<figure style=\"width: {}mm\">\n", short(self.width)));
        html.push_str(&self.heading.html);
        html.push_str(&board);
        for block in &self.below {
            html.push_str(&block.html);
        }
        html.push_str("</figure>\n");
    }
}
