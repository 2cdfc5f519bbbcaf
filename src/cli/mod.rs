//! The whole command, for a program that has plugins of its own.
//!
//! ```no_run
//! use gridwright::definition::Registry;
//!
//! fn main() -> std::process::ExitCode {
//!     // Add yours with `with_kind`, `with_rule` and `with_reader`.
//!     gridwright::cli::run(Registry::standard())
//! }
//! ```

mod args;
mod batch;
mod destination;
mod generate;
mod genres;
mod heap;
mod input;
mod interrupt;
mod kinds;
mod options;
mod output;
mod page_options;
mod pdf;
mod pool;
mod progress;
mod render;
mod report;
mod request;
mod spares;
mod usage;
mod work;

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;

use clap::FromArgMatches;

use crate::Error;
use crate::definition::{Context, Registry, Status, Task};
use crate::engine::Cancel;
use args::{Arguments, Command};
use destination::Destination;
use interrupt::Interrupts;
use options::{Common, Format};
use output::Output;
use work::Action;

/// Runs the command on the process's arguments and standard streams, with the plugins in `registry`.
///
/// It takes over the process's interrupt and termination signals, so call it once, from `main`.
pub fn run(registry: Registry) -> ExitCode {
    heap::keep_freed_memory();
    let registry = match genres::add(registry, &genres::paths()) {
        Ok(registry) => registry,
        Err(report) => {
            _ = std::io::stderr().write_all(report.as_bytes());
            return ExitCode::from(Exit::Error as u8);
        }
    };
    let matches = match usage::matches(&registry) {
        Ok(matches) => matches,
        Err(exit) => return ExitCode::from(exit as u8),
    };
    let Arguments { mut command, common } = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Command::Generate(generate) = &mut command {
        generate.request = request::Request::of(&matches, &registry);
    }
    let exit = execute(command, &common, registry).unwrap_or_else(|error| {
        _ = std::io::stderr().write_all(report::failure(None, &error).as_bytes());
        Exit::Error
    });
    ExitCode::from(exit as u8)
}

/// The exit status. The highest that applies is the one returned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    #[default]
    Success,
    /// A puzzle has no solution or several, or breaks a rule.
    Unsound,
    Error,
    Timeout,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::None | Status::Multiple | Status::Invalid => Self::Unsound,
            Status::Timeout => Self::Timeout,
            _ => Self::Success,
        }
    }
}

fn execute(command: Command, common: &Common, registry: Registry) -> Result<Exit, Error> {
    let cancel = Cancel::new();
    let destination = Destination::open(common.output.as_deref(), &[command.paths(), common.genres.clone()].concat())?;
    let interrupts = Interrupts::default();
    let output = Arc::new_cyclic(|output| Output::new(destination, cancel.clone(), interrupts.watcher(output.clone())));
    let mut context = Context::new(registry);
    if let Some(reading) = command.reading() {
        context = reading.apply(context, cancel)?;
    }
    let done = dispatch(&command, common, context, &output);
    interrupts.yield_if_signalled();
    done.and_then(|()| output.finish())
}

fn dispatch(command: &Command, common: &Common, context: Context, output: &Output) -> Result<(), Error> {
    let batch = |action, reading, context| batch::run(action, reading, common, context, output);
    let task = |task, reading| batch(Action::Task(task), reading, context.clone());
    let limited = |limit: &Option<u64>| match limit {
        Some(limit) => context.clone().with_limits(context.limits().clone().solutions(*limit)),
        None => context.clone(),
    };
    let with = |options: &[(&str, Option<u64>)]| {
        let mut context = context.clone();
        for &(name, value) in options {
            if let Some(value) = value {
                context = context.with_option(name, value.to_string());
            }
        }
        context
    };
    match command {
        Command::Solve { all: true, limit, reading, .. } => batch(Action::All, reading, limited(limit)),
        Command::Solve { first, reading, .. } => task(if *first { Task::First } else { Task::Solve }, reading),
        Command::Count { limit, reading } => batch(Action::Task(Task::Count), reading, limited(limit)),
        // A full grid after a puzzle is the attempt to be checked, not a printed answer.
        Command::Check { finished, reading } => {
            let context = with(&[("finished", finished.then_some(1))]);
            batch(Action::Task(Task::Check), reading, context.with_option("keep-solutions", "true"))
        }
        Command::Estimate { seed, samples, reading } => {
            batch(Action::Task(Task::Estimate), reading, with(&[("seed", Some(*seed)), ("samples", *samples)]))
        }
        Command::Candidates { counts, reading } => {
            batch(Action::Task(Task::Candidates), reading, with(&[("counts", *counts)]))
        }
        Command::Spare(reading) => task(Task::Spare, reading),
        Command::Contradiction(reading) => task(Task::Contradiction, reading),
        Command::Hint { until_filled, nudge, reading } => {
            let switches = [("until-filled", until_filled.then_some(1)), ("nudge", nudge.then_some(1))];
            batch(Action::Task(Task::Hint), reading, with(&switches))
        }
        Command::Explain(reading) => task(Task::Explain, reading),
        Command::Rate(reading) => task(Task::Rate, reading),
        Command::Convert { to, reading } => {
            let to = to.as_deref().or(common.format_by_name()).unwrap_or(common.format.for_convert());
            batch(Action::Convert(to.to_owned()), reading, context)
        }
        Command::Render { drawing, reading } => render::run(drawing, reading, common, &context, output),
        Command::Generate(generate) => generate.run(common, context, output),
        Command::Kinds { kind: None, .. } => print(output, &kinds::list(context.registry(), common.format)),
        Command::Kinds { kind: Some(name), source: true } => print(output, &kinds::source(context.registry(), name)?),
        Command::Kinds { kind: Some(name), .. } => {
            print(output, &kinds::show(context.registry(), name, common.format)?)
        }
        Command::Schema => print(output, &(context.registry().schema() + "\n")),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                *shell,
                &mut usage::grammar(context.registry()),
                usage::program_name(),
                &mut script,
            );
            print(output, &String::from_utf8_lossy(&script))
        }
    }
}

fn print(output: &Output, text: &str) -> Result<(), Error> {
    output.write(text.as_bytes());
    Ok(())
}

impl Format {
    /// What `convert` writes unless it is told.
    fn for_convert(self) -> &'static str {
        match self {
            Self::Text => "toml",
            Self::Line => "line",
            Self::Json => "json",
        }
    }
}
