//! Lays out a whole booklet: its front, its sections and its answers.

use std::collections::HashSet;

use super::blocks::Block;
use super::figure::{Figure, Heading};
use super::instructions::Explained;
use super::layout::{Density, Division, Layout};
use super::lettering::{LARGE_PRINT, Lettering};
use super::pages::Pages;
use super::paper::PrintArea;
use super::sections::{Sections, gather};
use super::wording::{ANSWERS, DATE, HOW_TO_PLAY, NAME};
use super::{Booklet, Entry};
use crate::picture::svg::Palette;

/// The finest divisions of a page.
const PUZZLES: Division = Division { columns: 2, rows: 3 };
const SIDE_BY_SIDE: Division = Division { columns: 2, rows: 1 };
const ANSWER_KEY: Division = Division { columns: 3, rows: 4 };

pub(super) struct Printed {
    /// The pages, as HTML.
    pub body: String,
    pub warnings: Vec<String>,
}

/// An entry and its number.
type Numbered<'a> = (usize, &'a Entry);

struct Press<'a> {
    booklet: &'a Booklet,
    pages: Pages,
    palette: Palette,
    explained: Explained<'a>,
    /// The names of the examples that have been printed.
    shown: HashSet<String>,
    warnings: Vec<String>,
}

pub(super) fn print(booklet: &Booklet, area: &PrintArea, lettering: Lettering) -> Printed {
    let wording = &booklet.wording;
    let by = booklet.sections.or(booklet.front.as_ref().map(|_| Sections::suiting(&booklet.entries)));
    let mut numbers = 1..;
    let mut sections: Vec<(String, Vec<Numbered>)> = Vec::new();
    for (name, entries) in gather(&booklet.entries, by, wording) {
        sections.push((name, numbers.by_ref().take(entries.len()).zip(entries).collect()));
    }
    let has_answers = booklet.entries.iter().any(|entry| entry.answer.is_some());
    let names = sections.iter().map(|(name, _)| &**name).chain(has_answers.then(|| wording.say(ANSWERS)));
    let mut contents: Vec<(String, usize)> = names.map(|name| (name.to_owned(), 0)).collect();
    let front = |contents: &[(String, usize)]| {
        let mut pages = Pages::after(0, area.clone(), lettering);
        if let Some(front) = &booklet.front {
            front.write(booklet.name(), contents, wording, &mut pages);
        }
        pages
    };

    // The contents take the same room whatever their page numbers are.
    let mut press = Press {
        booklet,
        pages: Pages::after(front(&contents).count(), area.clone(), lettering),
        palette: Palette::new(lettering.is_large),
        explained: Explained::default(),
        shown: HashSet::new(),
        warnings: Vec::new(),
    };
    for ((name, entries), (_, page)) in sections.iter().zip(&mut contents) {
        *page = press.section(name, entries);
    }
    if has_answers {
        contents[sections.len()].1 = press.answers(sections.iter().flat_map(|(_, entries)| entries));
    }
    Printed { body: front(&contents).into_html() + &press.pages.into_html(), warnings: press.warnings }
}

impl<'a> Press<'a> {
    /// Gives the number of its first page.
    fn section(&mut self, name: &str, entries: &[Numbered<'a>]) -> usize {
        let Booklet { wording, per_page, front, .. } = self.booklet;
        let first_page = self.pages.start_part(self.head(name));
        let column = self.pages.column();
        let puzzles = entries.iter().map(|&(number, entry)| (number, &entry.puzzle));
        let instructions = self.explained.explain(puzzles, wording, column);
        self.pages.flow_under(column.heading(wording.say(HOW_TO_PLAY), ""), &instructions);
        self.pages.divide();
        self.examples(entries);

        // Puzzles share a page with instructions that take little of it, and are then that small on every page.
        let most_taken = if front.is_none() && entries.len() <= 2 { 0.5 } else { 0.2 };
        if self.pages.room() < (1.0 - most_taken) * self.pages.depth() {
            self.pages.turn();
        }
        let mut figures = Vec::new();
        for &(number, Entry { puzzle, .. }) in entries {
            let parts = [&wording.name(puzzle), wording.say(&puzzle.difficulty), puzzle.subtitle()];
            figures.push(Figure::question(self.heading(number, parts), puzzle, wording, &mut self.palette));
        }
        let ease = if column.lettering.is_large { 1.0 } else { self.pages.area.ease };
        let density = per_page.map_or(Density::Roomy { finest: PUZZLES, ease }, Density::Exactly);
        self.write(&Layout::new(&figures, column, self.pages.room(), density));
        first_page
    }

    /// What stands at the top of a section's pages.
    fn head(&self, section: &str) -> Block {
        let Booklet { title, wording, front, is_worksheet, .. } = self.booklet;
        let column = self.pages.column();
        let parts = [if front.is_some() { "" } else { title }, section];
        let mut blocks =
            vec![column.masthead(&Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(" · "))];
        if *is_worksheet {
            blocks.insert(0, column.blanks(&[wording.say(NAME), wording.say(DATE)]));
        }
        Block::joined(&blocks)
    }

    /// A puzzle that is alone has no number.
    fn heading<'p>(&self, number: usize, parts: impl IntoIterator<Item = &'p str>) -> Heading {
        Heading::new((self.booklet.entries.len() > 1).then_some(number), parts)
    }

    /// The worked examples that these entries are the first to need, each beside its solution.
    fn examples(&mut self, entries: &[Numbered]) {
        let Booklet { wording, examples, .. } = self.booklet;
        for (puzzle, answer) in entries.iter().filter_map(|(_, entry)| examples.get(&entry.puzzle.name())?.as_ref()) {
            if self.shown.insert(puzzle.name()) {
                let pair = Figure::worked(puzzle, answer, wording, &mut self.palette);
                let density = Density::Roomy { finest: SIDE_BY_SIDE, ease: 1.0 };
                let within = |depth| Layout::new(&pair, self.pages.column(), depth, density);
                let here = within(self.pages.room());
                let fits = here.figures().all(|sized| sized.is_roomy(1.0));
                let layout = if fits { here } else { within(self.pages.depth()) };
                self.write(&layout);
                self.pages.divide();
            }
        }
    }

    /// Gives the number of their first page.
    fn answers<'e>(&mut self, entries: impl Iterator<Item = &'e Numbered<'e>>) -> usize {
        let wording = &self.booklet.wording;
        let first_page = self.pages.start_part(self.pages.column().masthead(wording.say(ANSWERS)));
        let mut figures = Vec::new();
        for &(number, Entry { puzzle, answer, .. }) in entries {
            if let Some(answer) = answer {
                let heading = self.heading(number, [&wording.name(puzzle), puzzle.subtitle()]);
                figures.push(Figure::answer(heading, puzzle, answer, wording, &mut self.palette));
            }
        }
        let density = Density::Roomy { finest: ANSWER_KEY, ease: 1.0 };
        self.write(&Layout::new(&figures, self.pages.column(), self.pages.depth(), density));
        first_page
    }

    fn write(&mut self, layout: &Layout) {
        layout.write(&mut self.pages);
        if !self.palette.is_large_print {
            return;
        }
        for sized in layout.figures() {
            if let Some(size @ ..LARGE_PRINT) = sized.figure.smallest_type(sized.cell) {
                let Heading { bold, light } = &sized.figure.heading;
                self.warnings.push(format!(
                    "the board of \"{bold}{light}\" has room only for type of {} points, which is not large print; \
                     it needs larger paper, or a page to itself",
                    size.floor()
                ));
            }
        }
    }
}
