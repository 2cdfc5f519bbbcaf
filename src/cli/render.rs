//! `render`: one puzzle as SVG, or many as a booklet in HTML or PDF.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::input::Input;
use super::options::{Common, ReadOptions};
use super::output::{Output, Piece};
use super::page_options::{PageOptions, Sectioning};
use super::report::Location;
use crate::Error;
use crate::definition::{Context, Definition, Definitions, Solution};
use crate::picture::{Booklet, Picture, capitalised};
use crate::read::excerpt;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Medium {
    Svg,
    Html,
    Pdf,
}

#[derive(Args)]
pub(super) struct Drawing {
    /// What to write [default: as the output file is named; or else html with a page option, and svg with none]
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Option<Medium>,
    /// Draw the solution in place of the puzzle
    #[arg(long)]
    solved: bool,
    /// The Chrome, Chromium or Edge that typesets a PDF [default: the first that is installed]
    #[arg(long, value_name = "PROGRAM")]
    browser: Option<PathBuf>,
    #[command(flatten)]
    pages: PageOptions,
}

/// What has been drawn so far.
enum Work {
    Picture(Option<Box<Picture>>),
    Booklet(Box<Booklet>),
}

pub(super) fn run(
    drawing: &Drawing,
    reading: &ReadOptions,
    common: &Common,
    context: &Context,
    output: &Output,
) -> Result<(), Error> {
    let medium = drawing.medium(common)?;
    if medium == Medium::Pdf {
        output.admit_binary("PDF", false)?;
    }
    let mut work = match medium {
        Medium::Svg => Work::Picture(None),
        Medium::Html | Medium::Pdf => Work::Booklet(Box::new(drawing.pages.booklet())),
    };
    let mut piece = Piece::default();
    drawing.draw_all(reading, context, &mut work, &mut piece)?;
    // An interrupt waits for a ticket that is out, which leaves time to stop the browser.
    let ticket = output.issue();
    let document = match work {
        Work::Picture(picture) => Ok(picture.map(|picture| picture.to_svg().into_bytes())),
        Work::Booklet(booklet) if booklet.is_empty() => Ok(None),
        Work::Booklet(booklet) => drawing.bind(*booklet, medium, context, output, &mut piece).map(Some),
    };
    piece.has_answer = matches!(document, Ok(Some(_)));
    let done = document.map(|bytes| piece.results.extend(bytes.unwrap_or_default()));
    output.complete(ticket, piece);
    done
}

impl Drawing {
    /// Unless `--to` says what to write, the ending of the output's name must be that of what is written.
    fn medium(&self, common: &Common) -> Result<Medium, Error> {
        if let Some(medium) = self.to {
            return Ok(medium);
        }
        let ending = common.output.as_deref().and_then(|path| path.extension()).unwrap_or_default();
        match (&*ending.to_string_lossy().to_lowercase(), self.pages != PageOptions::default()) {
            ("pdf", _) => Ok(Medium::Pdf),
            ("html" | "htm", _) | ("", true) => Ok(Medium::Html),
            ("svg" | "", false) => Ok(Medium::Svg),
            ("svg", true) => {
                Err(Error::input("an SVG has no pages; name the output .pdf or .html, or drop the page options"))
            }
            (other, _) => Err(Error::unsupported(format!(
                "render writes .svg, .html or .pdf, not .{}; give --to to keep this name",
                excerpt(other)
            ))),
        }
    }

    /// Draws each puzzle that is ours. Their errors and warnings go to the piece.
    fn draw_all(
        &self,
        reading: &ReadOptions,
        context: &Context,
        work: &mut Work,
        piece: &mut Piece,
    ) -> Result<(), Error> {
        let shard = reading.shard.unwrap_or_default();
        let mut seen = 0;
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
            if let (Work::Booklet(booklet), Some(Sectioning::File)) = (&mut *work, self.pages.sections) {
                booklet.section(section_name(&input));
            }
            for (line, definition) in Definitions::new(opened, context) {
                let is_ours = shard.owns(seen);
                seen += 1;
                if !is_ours {
                    continue;
                }
                context.limits().checkpoint()?;
                match work {
                    Work::Picture(None) => {}
                    Work::Picture(Some(_)) => {
                        return Err(Error::input("an SVG holds one puzzle and there are more; use --to html"));
                    }
                    Work::Booklet(booklet) => booklet.require_room()?,
                }
                if let Err(error) = definition.and_then(|it| self.draw(&it, context, work, &place(line), piece)) {
                    piece.fail(&place(line), &error);
                }
            }
        }
        Ok(())
    }

    fn draw(
        &self,
        definition: &Definition,
        context: &Context,
        work: &mut Work,
        place: &Location,
        piece: &mut Piece,
    ) -> Result<(), Error> {
        piece.warn(place, definition.warnings());
        let solution = match work {
            _ if self.solved => Solution::InPlace,
            Work::Booklet(_) if !self.pages.no_answers => Solution::AtTheBack,
            _ => Solution::Omitted,
        };
        let status = match work {
            Work::Booklet(booklet) => definition.print(booklet, solution, context)?,
            Work::Picture(picture) => {
                let pictures = definition.pictures(solution, 1, context)?;
                *picture = Some(Box::new(pictures.puzzle));
                pictures.status
            }
        };
        if let Some(status) = status {
            piece.answer(status);
            piece.warn(place, Solution::warning(status).as_slice());
        }
        Ok(())
    }

    fn bind(
        &self,
        mut booklet: Booklet,
        medium: Medium,
        context: &Context,
        output: &Output,
        piece: &mut Piece,
    ) -> Result<Vec<u8>, Error> {
        self.pages.reword(&mut booklet, context.registry())?;
        let (html, warnings) = booklet.to_html_with_warnings();
        for warning in warnings {
            piece.messages += &format!("warning: {warning}\n");
        }
        if medium == Medium::Html {
            return Ok(html.into_bytes());
        }
        output.heed_interrupts();
        super::pdf::typeset(&html, self.browser.as_deref(), output.cancel())
    }
}

/// The file `book/warm-up.toml` is the section "Warm up".
fn section_name(input: &Input) -> String {
    let Input::File(path) = input else { return "Puzzles".to_owned() };
    capitalised(&path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " "))
}
