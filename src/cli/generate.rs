//! `generate`: makes puzzles on all cores and writes them in order.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clap::Args;

use super::Exit;
use super::options::{self, Common, Format};
use super::output::{Output, Piece, Ticket};
use super::pool::Pool;
use super::progress::Progress;
use super::report;
use super::request::Request;
use crate::definition::reading::TOML_SEPARATOR;
use crate::definition::{Context, Made, Maker, Recipe, Series, Status};
use crate::read::{escape_controls, printable};
use crate::{Error, ErrorKind};

#[derive(Args)]
pub(super) struct Generate {
    /// It is filled in afterwards, since its flags depend on the plugins.
    #[arg(skip)]
    pub(super) request: Option<Request>,
    /// How many puzzles to make
    #[arg(long, global = true, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same puzzles [default: a random one, which is reported]
    #[arg(long, global = true, value_name = "S")]
    seed: Option<u64>,
    /// Write whole puzzles as convert does: toml, json, or a format of the kind
    #[arg(long, global = true, value_name = "FORMAT")]
    to: Option<String>,
    /// The title of each puzzle
    #[arg(long, global = true)]
    title: Option<String>,
    /// Give up on each puzzle after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = options::seconds)]
    timeout: Option<Duration>,
}

impl Generate {
    pub(super) fn run(&self, common: &Common, context: Context, output: &Output) -> Result<(), Error> {
        let context = context.with_limits(options::limits(self.timeout, output.cancel().clone()));
        let maker = self
            .request
            .as_ref()
            .ok_or_else(|| Error::unsupported("this kind has no generator; `generate --help` lists those that have"))?
            .maker(&context)?;
        let seed = self.seed.unwrap_or_else(pick_seed);
        let colour = common.colour(output.is_terminal());
        let run = Run {
            maker: &*maker,
            context,
            seed,
            to: self.to.as_deref().or(common.format_by_name()),
            output,
            count: self.count,
            title: self.title.as_deref(),
            format: common.format,
            colour,
            order: Mutex::new(Order { series: Series::new(seed), due: 1, waiting: HashMap::new() }),
            is_exhausted: AtomicBool::new(false),
        };
        output.prepare(run.separator(), Progress::start(|| None));

        // A request that can't be met fails once, on its first puzzle, and not once for every puzzle.
        let mut first = run.piece(run.job(0..1), &mut run.order().series);
        first.messages.extend(maker.warnings().iter().map(|warning| format!("warning: {}\n", printable(warning))));
        let is_met = first.exit == Exit::Success;
        output.complete(output.issue(), first);
        if is_met {
            run.spread(1..self.count, common.threads());
        }
        Ok(())
    }
}

/// A seed that is short enough to type again.
fn pick_seed() -> u64 {
    let seed = RandomState::new().hash_one(0) >> 32;
    _ = std::io::stderr().write_all(format!("seed: {seed}\n").as_bytes());
    seed
}

/// What all the jobs share.
struct Run<'a> {
    maker: &'a dyn Maker,
    context: Context,
    seed: u64,
    to: Option<&'a str>,
    output: &'a Output,
    count: u64,
    title: Option<&'a str>,
    format: Format,
    colour: bool,
    order: Mutex<Order>,
    /// Whether there are no more puzzles that differ from those so far.
    is_exhausted: AtomicBool,
}

/// Puzzles are checked for repeats in order, whenever their jobs end.
struct Order {
    series: Series,
    /// The index of the next puzzle to check.
    due: u64,
    /// The jobs that have ended before their turn, by their first indices.
    waiting: HashMap<u64, (Ticket, Vec<Written>)>,
}

/// A puzzle's index, with its line and its text.
type Written = (u64, Result<(String, Vec<u8>), Error>);

impl Run<'_> {
    /// A puzzle depends only on its index and on those before it, so the size of the jobs does not show in the output.
    fn spread(&self, indices: Range<u64>, threads: usize) {
        let output = self.output;
        let per_job = (indices.end / (4 * threads as u64)).clamp(1, self.maker.most_at_once().max(1));
        let work = |(ticket, indices): (Ticket, Range<u64>)| {
            let written = self.job(indices.clone());
            let order = &mut *self.order();
            order.waiting.insert(indices.start, (ticket, written));
            while let Some((ticket, written)) = order.waiting.remove(&order.due) {
                order.due = order.due.saturating_add(per_job);
                output.complete(ticket, self.piece(written, &mut order.series));
            }
        };
        std::thread::scope(|scope| {
            let mut pool = Pool::new(scope, threads, &work);
            for start in indices.clone().step_by(per_job as usize) {
                if output.cancel().is_cancelled() || self.is_exhausted.load(Ordering::Relaxed) {
                    break;
                }
                pool.submit((output.issue(), start..start.saturating_add(per_job).min(indices.end)), true);
            }
        });
    }

    fn order(&self) -> MutexGuard<'_, Order> {
        self.order.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn job(&self, indices: Range<u64>) -> Vec<Written> {
        let seeds: Vec<u64> = indices.clone().map(|index| Recipe::nth_seed(self.seed, index)).collect();
        let results = self.maker.make_many(&seeds, &self.context).unwrap_or_else(|error| vec![Err(error)]);
        let write = |made: Made, index| Ok((made.line().to_owned(), self.write(made, index + 1)?));
        indices.zip(results).map(|(index, made)| (index, made.and_then(|made| write(made, index)))).collect()
    }

    fn piece(&self, written: Vec<Written>, series: &mut Series) -> Piece {
        let mut piece = Piece { puzzles: written.len() as u64, ..Piece::default() };
        for (index, puzzle) in written.into_iter().take_while(|_| !self.is_exhausted.load(Ordering::Relaxed)) {
            let text = puzzle
                .and_then(|(line, text)| if series.admit(&line) { Ok(text) } else { self.replace(index, series) });
            match text {
                Ok(text) => piece.answer(Status::Solved).extend([self.separator().as_bytes(), &text].concat()),
                Err(_) if self.context.limits().interruption().is_some() => break,
                Err(error) => {
                    let exit = if error.kind() == ErrorKind::Stopped { Exit::Timeout } else { Exit::Error };
                    piece.exit = piece.exit.max(exit);
                    let puzzle = if index == 0 { None } else { Some(format!("puzzle {}", index + 1)) };
                    piece.messages += &report::failure(puzzle.as_deref(), &error);
                }
            }
        }
        piece
    }

    fn replace(&self, index: u64, series: &mut Series) -> Result<Vec<u8>, Error> {
        let made = series.replacement(self.maker, &self.context);
        self.is_exhausted.store(made.is_err(), Ordering::Relaxed);
        self.write(made?, index + 1)
    }

    fn write(&self, mut made: Made, number: u64) -> Result<Vec<u8>, Error> {
        if let Some(title) = self.title {
            made = made.with_title(title);
        }
        let definition = made.definition();
        let line = |text: &str| format!("{}\n", escape_controls(text.trim_end_matches('\n')));
        let text = match (self.to, self.format) {
            (Some(to), _) if let Some(bytes) = definition.export_binary(to, &self.context)? => {
                return self.output.admit_binary(to, self.count > 1).map(|()| bytes);
            }
            (Some(to), _) => line(&definition.export(to, &self.context)?),
            (None, Format::Text) => definition.picture(&self.context)?.to_text(self.colour),
            (None, Format::Line) => line(made.line()),
            (None, Format::Json) => {
                let made = &made.described(&self.context)?;
                report::json_line(&made.record(self.seed, number))
            }
        };
        Ok(text.into_bytes())
    }

    /// What comes between two puzzles.
    fn separator(&self) -> &'static str {
        match (self.to, self.format) {
            (Some("toml"), _) => TOML_SEPARATOR,
            (None, Format::Text) => "\n",
            _ => "",
        }
    }
}
