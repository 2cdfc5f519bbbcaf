//! `render`: one puzzle as SVG, or many as a booklet.

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};

use super::options::{Common, ReadOptions};
use super::output::{Output, Piece};
use super::report::Location;
use crate::Error;
use crate::definition::{Context, Definition, Definitions, Registry, Status, Task};
use crate::engine::require_room;
use crate::picture::{Booklet, INSTRUCTIONS, Paper, Picture};
use crate::read::excerpt;

/// A booklet is held in memory, since its answers come last.
const MOST_PUZZLES: usize = 10_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Medium {
    Svg,
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperSize {
    A4,
    A5,
    Letter,
}

#[derive(Args)]
pub(super) struct Drawing {
    /// What to write [default: html for an output file so named or with a page option, and otherwise svg]
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Option<Medium>,
    /// Draw the solution in place of the puzzle
    #[arg(long)]
    solved: bool,
    /// The puzzles on each page
    #[arg(long, value_name = "N")]
    per_page: Option<NonZeroUsize>,
    /// The heading of the pages
    #[arg(long)]
    title: Option<String>,
    /// Leave out the pages of answers
    #[arg(long)]
    no_answers: bool,
    /// The size of the paper [default: pages that fit both A4 and Letter]
    #[arg(long, value_enum, value_name = "SIZE", ignore_case = true)]
    paper: Option<PaperSize>,
    /// Your own words for answers, how-to-play, easy, medium, hard, expert, a kind or rule such as sudoku or
    /// killer-cage, or its instructions, such as sudoku.how-to-play; may be repeated
    #[arg(long, value_name = "NAME=TEXT", value_parser = name_and_text)]
    wording: Vec<(String, String)>,
}

fn name_and_text(text: &str) -> Result<(String, String), &'static str> {
    let (name, text) = text.split_once('=').ok_or("expected NAME=TEXT, such as answers=Solutions")?;
    Ok((name.to_owned(), text.to_owned()))
}

struct Page {
    puzzle: Picture,
    answer: Option<Picture>,
}

pub(super) fn run(
    drawing: &Drawing,
    reading: &ReadOptions,
    common: &Common,
    context: &Context,
    output: &Output,
) -> Result<(), Error> {
    let medium = drawing.medium(common)?;
    let shard = reading.shard.unwrap_or_default();
    let mut seen = 0;
    let mut pages = Vec::new();
    let mut piece = Piece::default();
    for input in reading.inputs() {
        let source = &input.name();
        let place = |line| Location { source, line, kind: None, id: None, is_headed: false };
        let opened = match input.open() {
            Ok(opened) => opened,
            Err(error) => {
                piece.fail(&place(0), &error);
                continue;
            }
        };
        for (line, definition) in Definitions::new(opened, context) {
            let is_ours = shard.owns(seen);
            seen += 1;
            if !is_ours {
                continue;
            }
            context.limits().checkpoint()?;
            check_room(medium, pages.len())?;
            match definition.and_then(|definition| drawing.page(&definition, medium, context, &place(line), &mut piece))
            {
                Ok(page) => pages.push(page),
                Err(error) => piece.fail(&place(line), &error),
            }
        }
    }
    if let Some(document) = drawing.document(medium, pages, context.registry())? {
        piece.answer(Status::Solved).extend(document.bytes());
    }
    output.complete(output.issue(), piece);
    Ok(())
}

fn check_room(medium: Medium, drawn: usize) -> Result<(), Error> {
    match (medium, drawn) {
        (Medium::Svg, 1..) => Err(Error::input("an SVG holds one puzzle and there are more; use --to html")),
        (_, MOST_PUZZLES..) => {
            Err(Error::limit(format!("a booklet is limited to {MOST_PUZZLES} puzzles; split it with --shard")))
        }
        _ => Ok(()),
    }
}

/// A word board may have millions of cells, and running out of memory halfway would abort the process.
fn check_memory(medium: Medium, cells: usize) -> Result<(), Error> {
    let bytes = cells.saturating_mul(if medium == Medium::Svg { 320 } else { 640 });
    require_room(format_args!("drawing {cells} cells"), bytes)
}

impl Drawing {
    /// Unless `--to` says what to write, the ending of the output's name must be that of what is written.
    fn medium(&self, common: &Common) -> Result<Medium, Error> {
        if let Some(medium) = self.to {
            return Ok(medium);
        }
        let has_page_option = self.per_page.is_some()
            || self.title.is_some()
            || self.no_answers
            || self.paper.is_some()
            || !self.wording.is_empty();
        let ending = common.output.as_deref().and_then(|path| path.extension()).unwrap_or_default();
        match (&*ending.to_string_lossy().to_lowercase(), has_page_option) {
            ("html" | "htm", _) | ("", true) => Ok(Medium::Html),
            ("svg" | "", false) => Ok(Medium::Svg),
            ("svg", true) => Err(Error::input("an SVG has no pages; name the output .html, or drop the page options")),
            (other, _) => Err(Error::unsupported(format!(
                "render writes .svg or .html, not .{}; print the HTML from a browser for a PDF, or give --to svg or \
                 --to html to keep this name",
                excerpt(other)
            ))),
        }
    }

    fn page(
        &self,
        definition: &Definition,
        medium: Medium,
        context: &Context,
        place: &Location,
        piece: &mut Piece,
    ) -> Result<Page, Error> {
        piece.warn(place, definition.warnings());
        // Drawing, solving and rating share one time-out, and come in the order of their need.
        let context = &context.clone().with_limits(context.limits().started());
        let unsolved = definition.picture(context);
        if let Ok(picture) = &unsolved {
            check_memory(medium, picture.grid().area())?;
        }
        let is_unsolved = !self.solved && (medium == Medium::Svg || self.no_answers);
        let answer = if is_unsolved { None } else { solve(definition, context, place, piece)? };
        let (mut puzzle, answer) = match answer {
            Some(mut answer) if self.solved => {
                definition.introduce(&mut answer, context);
                (answer, None)
            }
            answer => (unsolved?, answer),
        };
        if medium == Medium::Html
            && let Some(difficulty) = difficulty(definition, context)
        {
            puzzle.difficulty(difficulty);
        }
        Ok(Page { puzzle, answer })
    }

    fn document(&self, medium: Medium, pages: Vec<Page>, registry: &Registry) -> Result<Option<String>, Error> {
        let Some(first) = pages.first() else { return Ok(None) };
        if medium == Medium::Svg {
            return Ok(Some(first.puzzle.to_svg()));
        }
        let mut booklet = Booklet::new();
        if let Some(title) = &self.title {
            booklet.title(title);
        }
        if let Some(count) = self.per_page {
            booklet.per_page(count.get());
        }
        if let Some(size) = self.paper {
            booklet.paper(size.into());
        }
        for Page { puzzle, answer } in pages {
            booklet.add(puzzle, answer);
        }
        for (name, text) in &self.wording {
            // One set of flags can serve many books, so it may name kinds and rules that this one lacks.
            if let Err(error) = booklet.wording(name, text)
                && !is_registered(name.strip_suffix(INSTRUCTIONS).unwrap_or(name), registry)
            {
                return Err(error);
            }
        }
        Ok(Some(booklet.to_html()))
    }
}

/// The picture of a solution, with a warning unless there is just one.
fn solve(
    definition: &Definition,
    context: &Context,
    place: &Location,
    piece: &mut Piece,
) -> Result<Option<Picture>, Error> {
    let outcome = definition.run(Task::Solve, context)?;
    let is_solved = matches!(outcome.status(), Status::Unique | Status::Solved | Status::Multiple);
    let answer = if is_solved { outcome.pictures().next().cloned() } else { None };
    piece.answer(outcome.status());
    match outcome.status() {
        Status::Multiple => piece.warn(place, &["there are several solutions, of which one is drawn".to_owned()]),
        status if answer.is_none() => piece.warn(place, &[format!("there is no answer to draw (status: {status})")]),
        _ => {}
    }
    Ok(answer)
}

/// `None` for a puzzle that cannot be rated, or not in time.
fn difficulty(definition: &Definition, context: &Context) -> Option<String> {
    definition.run(Task::Rate, &context.clone().with_option("grade-only", "true")).ok()?.field("difficulty")
}

fn is_registered(name: &str, registry: &Registry) -> bool {
    registry.kinds().any(|(kind, _)| kind == name || registry.rule_types(kind).any(|rule| rule == name))
}

impl From<PaperSize> for Paper {
    fn from(size: PaperSize) -> Self {
        match size {
            PaperSize::A4 => Self::A4,
            PaperSize::A5 => Self::A5,
            PaperSize::Letter => Self::Letter,
        }
    }
}
