//! `render`: one puzzle as SVG, or many as a booklet.

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};

use super::args::{Common, Reading};
use super::output::{Output, Piece};
use super::report::Place;
use crate::Error;
use crate::definition::{Context, Definition, Definitions, Status, Task};
use crate::picture::{Booklet, Picture};

/// A booklet is held in memory, since its answers come last.
const MOST_PUZZLES: usize = 10_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Medium {
    Svg,
    Html,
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
}

type Page = (Picture, Option<Picture>);

pub(super) fn run(
    drawing: &Drawing,
    reading: &Reading,
    common: &Common,
    context: &Context,
    output: &Output,
) -> Result<(), Error> {
    let medium = drawing.medium(common);
    let (shard, mut seen) = (reading.shard.unwrap_or_default(), 0..);
    let mut pages = Vec::new();
    let mut piece = Piece::default();
    for input in reading.inputs() {
        let source = &input.name();
        let place = |line| Place { source, line, kind: None, id: None, is_headed: false };
        let Ok(opened) = input.open().inspect_err(|error| piece.fail(&place(0), error)) else { continue };
        for (line, definition) in
            Definitions::new(opened, context).filter(|_| seen.next().is_some_and(|index| shard.owns(index)))
        {
            context.limits().checkpoint()?;
            check_room(medium, pages.len())?;
            match definition.and_then(|definition| drawing.page(&definition, medium, context, &place(line), &mut piece))
            {
                Ok(page) => pages.push(page),
                Err(error) => piece.fail(&place(line), &error),
            }
        }
    }
    if let Some(document) = drawing.document(medium, pages) {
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

impl Drawing {
    fn medium(&self, common: &Common) -> Medium {
        let extension = common.output.as_deref().and_then(|path| path.extension());
        let is_named_html =
            extension.is_some_and(|extension| ["html", "htm"].iter().any(|html| extension.eq_ignore_ascii_case(html)));
        let has_page_option = self.per_page.is_some() || self.title.is_some() || self.no_answers;
        self.to.unwrap_or(if is_named_html || has_page_option { Medium::Html } else { Medium::Svg })
    }

    fn page(
        &self,
        definition: &Definition,
        medium: Medium,
        context: &Context,
        place: &Place,
        piece: &mut Piece,
    ) -> Result<Page, Error> {
        piece.warn(place, definition.warnings());
        if !self.solved && (medium == Medium::Svg || self.no_answers) {
            return Ok((definition.picture(context)?, None));
        }
        let outcome = definition.run(Task::Solve, context)?;
        let is_solved = matches!(outcome.status(), Status::Unique | Status::Solved | Status::Multiple);
        let answer = outcome.pictures().next().filter(|_| is_solved).cloned();
        piece.answer(outcome.status());
        match outcome.status() {
            Status::Multiple => piece.warn(place, &["there are several solutions, of which one is drawn".to_owned()]),
            status if answer.is_none() => {
                piece.warn(place, &[format!("there is no answer to draw (status: {status})")])
            }
            _ => {}
        }
        match answer {
            Some(answer) if self.solved => Ok((answer, None)),
            answer => Ok((definition.picture(context)?, answer)),
        }
    }

    fn document(&self, medium: Medium, pages: Vec<Page>) -> Option<String> {
        let (first, _) = pages.first()?;
        if medium == Medium::Svg {
            return Some(first.to_svg());
        }
        let mut booklet = Booklet::new();
        self.title.iter().for_each(|title| _ = booklet.title(title));
        self.per_page.iter().for_each(|count| _ = booklet.per_page(count.get()));
        pages.into_iter().for_each(|(puzzle, answer)| _ = booklet.add(puzzle, answer));
        Some(booklet.to_html())
    }
}
