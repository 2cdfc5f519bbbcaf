//! Pages of puzzles for printing, as one HTML file that needs nothing else.

use std::fmt::{Display, Write};

use unicode_width::UnicodeWidthStr;

use super::svg::{CELL, Drawing, Escaped};
use super::{Picture, Ruling, printable};

/// The printed area in millimetres, which fits both A4 and Letter paper under the page's heading.
const PAGE: (f64, f64) = (180.0, 228.0);
const GUTTER: f64 = 8.0;
/// The height of a line of small print, and about the width of one of its characters.
const LINE: f64 = 4.6;
const CHARACTER: f64 = 2.2;
const LARGEST_CELL: f64 = 15.0;
const STYLE: &str = include_str!("booklet.css");

/// Puzzles to print, several to a page, with their answers at the back.
///
/// ```
/// use gridwright::grid::Grid;
/// use gridwright::picture::{Booklet, Picture};
///
/// let mut booklet = Booklet::new();
/// booklet.title("Tom & Jerry").add(Picture::new(&Grid::new(4, 4)?), None);
/// assert!(booklet.to_html().contains("<h1>Tom &amp; Jerry</h1>"));
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Booklet {
    title: String,
    per_page: Option<usize>,
    puzzles: Vec<(Picture, Option<Picture>)>,
}

/// The room for one puzzle on a page, in millimetres.
#[derive(Clone, Copy)]
struct Slot {
    width: f64,
    height: f64,
}

impl Booklet {
    /// A booklet with no puzzles yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the heading of its pages.
    pub fn title(&mut self, title: impl Display) -> &mut Self {
        self.title = printable(title);
        self
    }

    /// Sets how many puzzles share a page, from 1 to 12. By default it is as many as leave room to write in them.
    pub fn per_page(&mut self, puzzles: usize) -> &mut Self {
        self.per_page = Some(puzzles.clamp(1, 12));
        self
    }

    /// Adds a puzzle, and its solved picture if that is to be printed at the back.
    pub fn add(&mut self, puzzle: Picture, answer: Option<Picture>) -> &mut Self {
        self.puzzles.push((puzzle, answer));
        self
    }

    /// The whole file. It holds no script and loads nothing.
    pub fn to_html(&self) -> String {
        let name = Escaped(if self.title.is_empty() { "Puzzles" } else { &self.title });
        let mut html = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{name}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n"
        );
        let puzzles = self.puzzles.iter().enumerate();
        let questions: Vec<Figure> =
            puzzles.clone().map(|(index, (puzzle, _))| self.figure(index, puzzle, true)).collect();
        let answers: Vec<Figure> =
            puzzles.filter_map(|(index, (_, answer))| Some(self.figure(index, answer.as_ref()?, false))).collect();
        // One or two puzzles need not leave room for others.
        let per_page = self.per_page.or((questions.len() == 1).then_some(1));
        let counts: &[usize] = if questions.len() == 2 { &[2] } else { &[4, 2] };
        write_pages(&mut html, &self.title, &questions, |rest| per_page.unwrap_or_else(|| most_that_fit(rest, counts)));
        write_pages(&mut html, "Answers", &answers, |rest| most_that_fit(rest, &[12, 6, 4, 2]));
        html + "</body>\n</html>\n"
    }

    fn figure<'a>(&'a self, index: usize, picture: &'a Picture, is_question: bool) -> Figure<'a> {
        let title = &self.puzzles[index].0.title;
        let heading = match self.puzzles.len() {
            1 => title.clone(),
            _ => format!("{}. {title}", index + 1).trim_end_matches(". ").to_owned(),
        };
        let (captions, words) =
            if is_question { (picture.printed_captions(), &picture.words[..]) } else { Default::default() };
        let smallest_cell = match (is_question, picture.ruling) {
            (false, _) => 4.0,
            // Letters are only ringed, where digits are written in.
            (true, Ruling::Frame) => 5.0,
            (true, _) => 7.0,
        };
        Figure { smallest_cell, heading, drawing: Drawing::of_board(picture), captions, words }
    }
}

/// The most of the next figures, among `counts`, that share a page without their cells getting too small.
fn most_that_fit(figures: &[Figure], counts: &[usize]) -> usize {
    let fits = |&count: &usize| {
        figures.iter().take(count).all(|figure| figure.scale(layout(count).1) * CELL >= figure.smallest_cell)
    };
    counts.iter().copied().find(fits).unwrap_or(1)
}

/// The number of columns on a page of `count` figures, and the room for each.
fn layout(count: usize) -> (usize, Slot) {
    let columns = match count {
        ..=2 => 1,
        3..=6 => 2,
        _ => 3,
    };
    let share = |length: f64, parts: usize| (length + GUTTER) / parts as f64 - GUTTER;
    (columns, Slot { width: share(PAGE.0, columns), height: share(PAGE.1, count.div_ceil(columns)) })
}

fn write_pages(html: &mut String, heading: &str, mut figures: &[Figure], count_for: impl Fn(&[Figure]) -> usize) {
    while !figures.is_empty() {
        let count = count_for(figures);
        let ((columns, slot), (page, rest)) = (layout(count), figures.split_at(count.min(figures.len())));
        html.push_str("<section>\n");
        if !heading.is_empty() {
            _ = writeln!(html, "<h1>{}</h1>", Escaped(heading));
        }
        _ = writeln!(html, "<div style=\"grid-template-columns: repeat({columns}, minmax(0, 1fr))\">");
        page.iter().for_each(|figure| figure.write(html, slot));
        html.push_str("</div>\n</section>\n");
        figures = rest;
    }
}

struct Figure<'a> {
    /// In millimetres.
    smallest_cell: f64,
    heading: String,
    drawing: Drawing,
    captions: Vec<String>,
    words: &'a [String],
}

impl Figure<'_> {
    fn word_columns(&self, slot: Slot) -> usize {
        let widest = self.words.iter().map(|word| word.width() + 3).max().unwrap_or(1);
        ((slot.width / CHARACTER) as usize / widest).clamp(1, 6)
    }

    /// Millimetres for each unit of the drawing. A very long word list runs on rather than squeeze the board.
    fn scale(&self, slot: Slot) -> f64 {
        let lines_of = |text: &String| (text.width() as f64 * CHARACTER * 0.8 / slot.width).ceil();
        let word_rows = self.words.len().div_ceil(self.word_columns(slot));
        let lines = 1.5 * lines_of(&self.heading) + self.captions.iter().map(lines_of).sum::<f64>() + word_rows as f64;
        let (width, height) = self.drawing.size();
        let room = (slot.height - LINE * (lines + 0.5)).max(slot.height / 2.0);
        (slot.width / width).min(room / height).min(LARGEST_CELL / CELL)
    }

    fn write(&self, html: &mut String, slot: Slot) {
        html.push_str("<figure>\n");
        if !self.heading.is_empty() {
            _ = writeln!(html, "<h2 dir=\"auto\">{}</h2>", Escaped(&self.heading));
        }
        html.push_str(&self.drawing.element(&self.heading, self.scale(slot), "mm"));
        for caption in &self.captions {
            _ = writeln!(html, "<p dir=\"auto\">{}</p>", Escaped(caption));
        }
        if !self.words.is_empty() {
            _ = writeln!(html, "<ul style=\"columns: {}\">", self.word_columns(slot));
            self.words.iter().for_each(|word| _ = writeln!(html, "<li>{}</li>", Escaped(word)));
            html.push_str("</ul>\n");
        }
        html.push_str("</figure>\n");
    }
}
