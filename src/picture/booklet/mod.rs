//! Pages of puzzles for printing, as one HTML file that needs nothing else.

mod blocks;
mod figure;
mod front;
mod instructions;
mod layout;
mod lettering;
mod pages;
mod paper;
mod press;
mod sections;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::HashMap;
use std::fmt::Display;

use indexmap::IndexSet;

pub use paper::Paper;
#[cfg(feature = "cli")]
pub(crate) use paper::millimetres;
pub use sections::Sections;
#[cfg(feature = "cli")]
pub(crate) use wording::INSTRUCTIONS;

use super::svg::Escaped;
use super::{Picture, printable};
use crate::Error;
use crate::read::unknown;
use front::Front;
use lettering::Lettering;
use paper::PrintArea;
use press::Printed;
use wording::{PUZZLES, Wording, name_of};

const STYLE: &str = include_str!("style.css");

/// Puzzles to print, on numbered pages: how to play them, the puzzles, and their answers at the back.
///
/// A picture that comes from a definition knows its kind, which gives it a heading and instructions.
///
/// ```
/// use gridwright::grid::Grid;
/// use gridwright::picture::{Booklet, Paper, Picture};
///
/// let mut puzzle = Picture::new(&Grid::new(4, 4)?);
/// puzzle.difficulty("easy");
/// let mut booklet = Booklet::new();
/// booklet.title("Tom & Jerry").paper(Paper::A5).add(puzzle, None).wording("easy", "Facile")?;
/// let html = booklet.to_html();
/// assert!(html.contains(">Tom &amp; Jerry</h1>") && html.contains(">Facile</h2>"));
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Booklet {
    title: String,
    per_page: Option<usize>,
    paper: Option<Paper>,
    gutter: Option<f64>,
    is_large_print: bool,
    is_worksheet: bool,
    /// Only a book has one.
    front: Option<Front>,
    sections: Option<Sections>,
    /// The section that puzzles are being added to.
    section: Option<String>,
    has_examples: bool,
    /// A puzzle and its answer, by the name of the puzzles that they explain. `None` if there is none to be had.
    examples: HashMap<String, Option<(Picture, Picture)>>,
    wording: Wording,
    entries: Vec<Entry>,
    /// The names of the fixed words that the puzzles bring.
    names: IndexSet<String>,
}

#[derive(Clone, Debug)]
struct Entry {
    puzzle: Picture,
    answer: Option<Picture>,
    section: Option<String>,
}

impl Booklet {
    /// A booklet with no puzzles yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the heading of its pages, or the title of a [book](Self::book).
    pub fn title(&mut self, title: impl Display) -> &mut Self {
        self.title = printable(title);
        self
    }

    /// Sets how many puzzles share a page, from 1 to 12. By default it is as many as leave room to write in them.
    pub fn per_page(&mut self, puzzles: usize) -> &mut Self {
        self.per_page = Some(puzzles.clamp(1, 12));
        self
    }

    /// Sets the size of the paper. By default the pages fit both A4 and Letter.
    pub fn paper(&mut self, paper: Paper) -> &mut Self {
        self.paper = Some(paper);
        self
    }

    /// Sets the margin at the spine in millimetres, and so mirrors the margins. It is at most half of the paper.
    /// A book or a trim size has 19 mm by default.
    pub fn gutter(&mut self, millimetres: f64) -> &mut Self {
        self.gutter = Some(millimetres);
        self
    }

    /// Sets all type at 16 points or more, on the boards too. Those that lack the room get a
    /// [warning](Self::to_html_with_warnings).
    pub fn large_print(&mut self) -> &mut Self {
        self.is_large_print = true;
        self
    }

    /// Puts a line for a name and a date at the top of each page of puzzles.
    pub fn worksheet(&mut self) -> &mut Self {
        self.is_worksheet = true;
        self
    }

    /// Makes it a book for binding, with a title page, contents, sections, worked examples and a gutter.
    pub fn book(&mut self) -> &mut Self {
        self.front();
        self
    }

    /// Sets a book's subtitle. This makes it a book, as [`author`](Self::author) and [`copyright`](Self::copyright) do.
    pub fn subtitle(&mut self, subtitle: impl Display) -> &mut Self {
        self.front().subtitle = printable(subtitle);
        self
    }

    /// Sets the author on a book's title page.
    pub fn author(&mut self, author: impl Display) -> &mut Self {
        self.front().author = printable(author);
        self
    }

    /// Sets the lines on the back of a book's title page.
    pub fn copyright(&mut self, lines: impl Display) -> &mut Self {
        self.front().copyright = lines.to_string().lines().map(printable).collect();
        self
    }

    fn front(&mut self) -> &mut Front {
        self.examples().front.get_or_insert_default()
    }

    /// Gathers the puzzles in sections. A book has them by kind, or by difficulty if it has only one kind.
    pub fn sections(&mut self, by: Sections) -> &mut Self {
        self.sections = Some(by);
        self
    }

    /// Puts the puzzles that are added from now on in the section of this name.
    pub fn section(&mut self, name: impl Display) -> &mut Self {
        let name = printable(name);
        self.names.insert(name_of(&name));
        self.section = Some(name);
        self
    }

    /// Asks for a worked example of each kind that [`Definition::print`](crate::definition::Definition::print) adds
    /// from now on.
    pub fn examples(&mut self) -> &mut Self {
        self.has_examples = true;
        self
    }

    /// Adds a puzzle, and its solved picture if that is to be printed at the back.
    pub fn add(&mut self, puzzle: Picture, answer: Option<Picture>) -> &mut Self {
        self.names.extend(Wording::names_in(&puzzle));
        self.entries.push(Entry { puzzle, answer, section: self.section.clone() });
        self
    }

    /// Whether it has no puzzle yet.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Fails if it is full. It is held in memory, since its answers come last.
    pub(crate) fn require_room(&self) -> Result<(), Error> {
        const MOST_PUZZLES: usize = 10_000;
        if self.entries.len() < MOST_PUZZLES {
            return Ok(());
        }
        Err(Error::limit(format!("a booklet is limited to {MOST_PUZZLES} puzzles; make several")))
    }

    /// If it wants an example for puzzles of this name, takes the puzzle and answer that `find` gives.
    pub(crate) fn exemplify(&mut self, name: String, find: impl FnOnce() -> Option<(Picture, Picture)>) {
        if self.has_examples && !self.examples.contains_key(&name) {
            let example = find();
            self.names.extend(example.iter().flat_map(|(puzzle, _)| Wording::names_in(puzzle)));
            self.examples.insert(name, example);
        }
    }

    /// Prints `text` in place of some fixed words, or nothing if it is empty.
    ///
    /// Words are named in lower case with hyphens: `answers`, `how-to-play`, `hard`, a kind such as `light-up`, a rule
    /// such as `killer-cage`. The instructions of a kind or a rule are named like `light-up.how-to-play`.
    ///
    /// # Errors
    /// If neither every booklet nor a puzzle that has been added has words of that name.
    pub fn wording(&mut self, name: &str, text: impl Display) -> Result<&mut Self, Error> {
        let common: Vec<String> = Wording::common_names().collect();
        if !self.names.contains(name) && !common.iter().any(|known| known == name) {
            let own = self.names.iter().filter(|name| !common.contains(name));
            return Err(unknown("wording", name, common.iter().chain(own).map(String::as_str)));
        }
        self.wording.0.insert(name.to_owned(), printable(text));
        Ok(self)
    }

    /// The whole file. It holds no script and loads nothing.
    pub fn to_html(&self) -> String {
        self.to_html_with_warnings().0
    }

    /// The same, with a warning for each board that is too large for its page in large print.
    pub fn to_html_with_warnings(&self) -> (String, Vec<String>) {
        let area = PrintArea::new(self.paper, self.front.is_some(), self.gutter);
        let lettering = Lettering::new(self.is_large_print);
        let Printed { body, warnings } = press::print(self, &area, lettering);
        let html = format!(
            "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>\n{}{}{STYLE}</style>\n</head>\n<body{}>\n{}</body>\n</html>\n",
            Escaped(self.wording.language()),
            Escaped(self.name()),
            area.style(),
            lettering.style(),
            if area.gutter.is_some() { " class=\"bound\"" } else { "" },
            body,
        );
        (html, warnings)
    }

    fn name(&self) -> &str {
        if self.title.is_empty() { self.wording.say(PUZZLES) } else { &self.title }
    }
}
