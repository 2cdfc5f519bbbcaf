//! `generate`: makes puzzles on all cores and writes them in order.

mod sudoku;
mod word_search;

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use serde::Serialize;

use super::Exit;
use super::args::{self, Common, Format};
use super::output::{Output, Piece};
use super::pool::Pool;
use super::progress::Progress;
use super::report;
use crate::definition::{Context, Definition, Status};
use crate::engine::Limits;
use crate::read::escape_controls;
use crate::{Error, ErrorKind};

/// Added to the seed for each further puzzle. It is odd and irregular, so that nearby seeds share no puzzles.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Args)]
pub(super) struct Generate {
    #[command(subcommand)]
    kind: Kind,
    /// How many puzzles to make
    #[arg(long, global = true, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same puzzles [default: a random one, which is reported]
    #[arg(long, global = true, value_name = "S")]
    seed: Option<u64>,
    /// Write whole puzzles as convert does: toml, json, or a format of the kind
    #[arg(long, global = true, value_name = "FORMAT")]
    to: Option<String>,
    /// Give up on each puzzle after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
}

#[derive(Subcommand)]
enum Kind {
    /// Sudoku with exactly one solution
    #[command(after_help = "Examples:\n  gridwright generate sudoku --difficulty hard --symmetry half-turn\n  \
                            gridwright generate sudoku --rules anti-knight.toml --count 6 --to toml")]
    Sudoku(sudoku::Request),
    /// Word searches in straight lines, with each word there exactly once
    #[command(after_help = "Examples:\n  gridwright generate word-search --words list.txt --directions right,down\n  \
                            gridwright generate word-search --words list.txt --to toml | gridwright render -o page.html")]
    WordSearch(word_search::Request),
}

/// Makes puzzles of one kind.
trait Maker: Sync {
    /// A result for each seed.
    fn make(&self, seeds: &[u64], context: &Context) -> Result<Vec<Result<Made, Error>>, Error>;

    /// The most puzzles that are worth making in one job.
    fn most_per_job(&self) -> u64 {
        1
    }
}

/// A new puzzle.
#[derive(Serialize)]
struct Made {
    #[serde(skip)]
    definition: Definition,
    #[serde(skip)]
    line: String,
    grid: Vec<Vec<String>>,
    /// Where the words are hidden.
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<serde_json::Value>,
}

#[derive(Serialize)]
struct Record<'a> {
    kind: &'a str,
    seed: u64,
    /// Its place in the run, from 1.
    number: u64,
    #[serde(flatten)]
    made: &'a Made,
}

impl Generate {
    /// The files that will be read.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        match &self.kind {
            Kind::Sudoku(request) => request.paths(),
            Kind::WordSearch(request) => request.paths(),
        }
    }

    pub(super) fn run(&self, common: &Common, context: Context, output: &Output) -> Result<(), Error> {
        let limits = self.timeout.into_iter().fold(Limits::new().cancel_with(output.cancel().clone()), Limits::timeout);
        let context = context.with_limits(limits);
        let maker: Box<dyn Maker> = match &self.kind {
            Kind::Sudoku(request) => Box::new(request.maker(&context)?),
            Kind::WordSearch(request) => Box::new(request.maker()?),
        };
        let seed = self.seed.unwrap_or_else(pick_seed);
        let colour = common.colour(output.is_terminal());
        let run = Run { maker: &*maker, context, seed, to: self.to.as_deref(), format: common.format, colour };
        output.prepare(run.separator(), Progress::start(|| None));

        // A request that can't be met fails once, on its first puzzle, and not once for every puzzle.
        let first = run.job(0..1);
        let is_met = first.exit == Exit::Success;
        output.complete(output.issue(), first);
        if is_met {
            run.spread(1..self.count, common.threads(), output);
        }
        Ok(())
    }
}

/// A seed that is short enough to type again.
fn pick_seed() -> u64 {
    let seed = RandomState::new().hash_one(0) >> 32;
    _ = std::io::Write::write_all(&mut std::io::stderr(), format!("seed: {seed}\n").as_bytes());
    seed
}

/// What all the jobs share.
struct Run<'a> {
    maker: &'a dyn Maker,
    context: Context,
    seed: u64,
    to: Option<&'a str>,
    format: Format,
    colour: bool,
}

impl Run<'_> {
    /// A puzzle depends only on its index, so the size of the jobs does not show in the output.
    fn spread(&self, indices: Range<u64>, threads: usize, output: &Output) {
        let per_job = (indices.end / (4 * threads as u64)).clamp(1, self.maker.most_per_job());
        let work = |(ticket, indices)| output.complete(ticket, self.job(indices));
        std::thread::scope(|scope| {
            let mut pool = Pool::new(scope, threads, &work);
            for start in indices.clone().step_by(per_job as usize).take_while(|_| !output.cancel().is_cancelled()) {
                pool.submit((output.issue(), start..start.saturating_add(per_job).min(indices.end)), true);
            }
        });
    }

    fn job(&self, indices: Range<u64>) -> Piece {
        let seeds: Vec<u64> =
            indices.clone().map(|index| self.seed.wrapping_add(index.wrapping_mul(SEED_STRIDE))).collect();
        let mut piece = Piece { progress: (seeds.len() as u64, 0), ..Piece::default() };
        let results = self.maker.make(&seeds, &self.context).unwrap_or_else(|error| vec![Err(error)]);
        for (index, made) in indices.zip(results) {
            match made.and_then(|made| self.write(&made, index + 1)) {
                Ok(text) => piece.answer(Status::Solved).extend([self.separator(), &text].concat().bytes()),
                Err(_) if self.context.limits().interruption().is_some() => break,
                Err(error) => {
                    let exit = if error.kind() == ErrorKind::Stopped { Exit::Timeout } else { Exit::Error };
                    piece.exit = piece.exit.max(exit);
                    piece.messages +=
                        &report::failure((index > 0).then(|| format!("puzzle {}", index + 1)).as_deref(), &error);
                }
            }
        }
        piece
    }

    fn write(&self, made: &Made, number: u64) -> Result<String, Error> {
        let definition = &made.definition;
        let line = |text: &str| format!("{}\n", escape_controls(text.trim_end_matches('\n')));
        Ok(match (self.to, self.format) {
            (Some(to), _) => line(&definition.export(to, &self.context)?),
            (None, Format::Text) => definition.picture(&self.context)?.to_text(self.colour),
            (None, Format::Line) => line(&made.line),
            (None, Format::Json) => {
                report::json_line(&Record { kind: definition.kind(), seed: self.seed, number, made })
            }
        })
    }

    /// What comes between two puzzles.
    fn separator(&self) -> &'static str {
        match (self.to, self.format) {
            (Some("toml"), _) => "---\n",
            (None, Format::Text) => "\n",
            _ => "",
        }
    }
}

/// Names the file that an error is about.
fn in_file(name: &str, error: &Error) -> Error {
    Error::new(error.kind(), format!("{name}: {error}"))
}

/// Reads `15x12`, or `15` for a square.
fn dimensions(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once('x').unwrap_or((text, text));
    rows.parse().ok().zip(columns.parse().ok()).ok_or("expected a number, or rows and columns such as 12x12")
}

/// Reads a name from a table. It keeps the library's enums free of the argument parser's traits.
fn one_of<T: Copy + Send + Sync>(table: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    let value = |name: String| table.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or("unknown value");
    PossibleValuesParser::new(table.iter().map(|entry| entry.0)).try_map(value)
}
