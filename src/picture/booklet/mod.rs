//! Pages of puzzles for printing, as one HTML file that needs nothing else.

mod blocks;
mod figure;
mod instructions;
mod layout;
mod pages;
mod paper;
#[cfg(test)]
mod tests;
mod wording;

use std::fmt::Display;

use indexmap::IndexSet;

pub use paper::Paper;
#[cfg(feature = "cli")]
pub(crate) use wording::INSTRUCTIONS;

use super::svg::{Escaped, Palette};
use super::{Picture, printable};
use crate::Error;
use crate::read::unknown;
use figure::Figure;
use pages::Pages;
use paper::PrintArea;
use wording::{ANSWERS, PUZZLES, Wording};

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
    wording: Wording,
    puzzles: Vec<(Picture, Option<Picture>)>,
    /// The names of the fixed words that the puzzles bring.
    names: IndexSet<String>,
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

    /// Sets the size of the paper. By default the pages fit both A4 and Letter.
    pub fn paper(&mut self, paper: Paper) -> &mut Self {
        self.paper = Some(paper);
        self
    }

    /// Adds a puzzle, and its solved picture if that is to be printed at the back.
    pub fn add(&mut self, puzzle: Picture, answer: Option<Picture>) -> &mut Self {
        self.names.extend(Wording::names_in(&puzzle));
        self.puzzles.push((puzzle, answer));
        self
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
        let name = Escaped(if self.title.is_empty() { self.wording.say(PUZZLES) } else { &self.title });
        let area = PrintArea::of(self.paper);
        let language = Escaped(self.wording.language());
        let PrintArea { size, margin, width, height, .. } = area;
        format!(
            "<!DOCTYPE html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{name}</title>\n<style>\n@page {{ size: {size}; margin: {margin}mm; }}\n\
             section {{ width: {width}mm; height: {height}mm; }}\n{STYLE}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
            self.pages(area).into_html()
        )
    }

    fn pages(&self, area: PrintArea) -> Pages {
        let mut pages = Pages::new(area);
        let mut palette = Palette::default();
        let wording = &self.wording;
        let numbered = || self.puzzles.iter().zip((1..).map(|number| (self.puzzles.len() > 1).then_some(number)));
        pages.start_part(&self.title);
        instructions::write(self.puzzles.iter().map(|(puzzle, _)| puzzle), wording, &mut pages);
        let questions: Vec<Figure> =
            numbered().map(|((puzzle, _), number)| Figure::question(number, puzzle, wording, &mut palette)).collect();
        match self.per_page {
            Some(count) => layout::share(&mut pages, &questions, count),
            // One or two puzzles need not leave room for others.
            None => layout::fill(&mut pages, &questions, if questions.len() <= 2 { 1 } else { 2 }),
        }
        pages.start_part(wording.say(ANSWERS));
        let answers = numbered().filter_map(|((puzzle, answer), number)| {
            Some(Figure::answer(number, puzzle, answer.as_ref()?, wording, &mut palette))
        });
        layout::fill(&mut pages, &answers.collect::<Vec<_>>(), 3);
        pages
    }
}
