//! The options of `render` that shape a booklet.

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};

use crate::Error;
use crate::definition::Registry;
use crate::picture::{Booklet, INSTRUCTIONS, Paper, Sections, millimetres};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Sectioning {
    Kind,
    Difficulty,
    File,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Pages")]
pub(super) struct PageOptions {
    /// The heading of the pages, or the title of a book
    #[arg(long)]
    title: Option<String>,
    /// a4, a5, letter, or a trim size such as 6x9 or 148x210mm [default: pages that fit both A4 and Letter]
    #[arg(long, value_name = "SIZE", value_parser = paper)]
    paper: Option<Paper>,
    /// Set all type at 16 points or more
    #[arg(long)]
    large_print: bool,
    /// The puzzles on each page
    #[arg(long, value_name = "N")]
    per_page: Option<NonZeroUsize>,
    /// Leave out the pages of answers
    #[arg(long)]
    pub no_answers: bool,
    /// Put a line for a name and a date on each page of puzzles
    #[arg(long)]
    worksheet: bool,
    /// Print a worked example of each kind
    #[arg(long)]
    examples: bool,
    /// Make a book: a title page, contents, sections, worked examples and a gutter
    #[arg(long)]
    book: bool,
    /// The subtitle of a book
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,
    /// The author on a book's title page
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// The text on the back of a book's title page
    #[arg(long, value_name = "TEXT")]
    copyright: Option<String>,
    /// What each section gathers [default in a book: kind, or difficulty if there is one kind]
    #[arg(long, value_enum, value_name = "BY")]
    pub sections: Option<Sectioning>,
    /// The margin at the spine, in inches or as 20mm [default in a book or at a trim size: 0.75]
    #[arg(long, value_name = "LENGTH", value_parser = gutter)]
    gutter: Option<f64>,
    /// Your own words for answers, how-to-play, easy, medium, hard, expert, a kind or rule such as sudoku or
    /// killer-cage, or its instructions, such as sudoku.how-to-play; may be repeated
    #[arg(long, value_name = "NAME=TEXT", value_parser = name_and_text)]
    wording: Vec<(String, String)>,
}

fn paper(text: &str) -> Result<Paper, String> {
    text.parse().map_err(|error: Error| error.message().to_owned())
}

fn gutter(text: &str) -> Result<f64, &'static str> {
    millimetres(text).filter(|&length| length <= 38.1).ok_or("expected up to 1.5 inches, such as 0.75 or 20mm")
}

fn name_and_text(text: &str) -> Result<(String, String), &'static str> {
    let (name, text) = text.split_once('=').ok_or("expected NAME=TEXT, such as answers=Solutions")?;
    Ok((name.to_owned(), text.to_owned()))
}

impl PageOptions {
    /// An empty booklet of this shape.
    pub(super) fn booklet(&self) -> Booklet {
        type Switch = fn(&mut Booklet) -> &mut Booklet;
        let mut booklet = Booklet::new();
        booklet.title(self.title.as_deref().unwrap_or_default());
        let switches: [(bool, Switch); 4] = [
            (self.large_print, Booklet::large_print),
            (self.worksheet, Booklet::worksheet),
            (self.examples, Booklet::examples),
            (self.book, Booklet::book),
        ];
        for (is_on, switch) in switches {
            if is_on {
                switch(&mut booklet);
            }
        }
        if let Some(paper) = self.paper {
            booklet.paper(paper);
        }
        if let Some(count) = self.per_page {
            booklet.per_page(count.get());
        }
        if let Some(subtitle) = &self.subtitle {
            booklet.subtitle(subtitle);
        }
        if let Some(author) = &self.author {
            booklet.author(author);
        }
        if let Some(copyright) = &self.copyright {
            booklet.copyright(copyright);
        }
        if let Some(gutter) = self.gutter {
            booklet.gutter(gutter);
        }
        match self.sections {
            Some(Sectioning::Kind) => _ = booklet.sections(Sections::Kind),
            Some(Sectioning::Difficulty) => _ = booklet.sections(Sections::Difficulty),
            Some(Sectioning::File) | None => {}
        }
        booklet
    }

    /// Replaces the words of a booklet that has all its puzzles.
    pub(super) fn reword(&self, booklet: &mut Booklet, registry: &Registry) -> Result<(), Error> {
        for (name, text) in &self.wording {
            // One set of flags can serve many books, so it may name kinds and rules that this one lacks.
            if let Err(error) = booklet.wording(name, text)
                && !is_registered(name.strip_suffix(INSTRUCTIONS).unwrap_or(name), registry)
            {
                return Err(error);
            }
        }
        Ok(())
    }
}

fn is_registered(name: &str, registry: &Registry) -> bool {
    registry.kinds().any(|(kind, _)| kind == name || registry.rule_types(kind).any(|rule| rule == name))
}
