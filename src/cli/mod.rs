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
use options::Common;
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
    let task = |task, reading, context| batch(Action::Task(task), reading, context);
    match command {
        Command::Solve { all: true, limit, reading, .. } => batch(Action::All, reading, with_limit(context, *limit)),
        Command::Solve { first: true, reading, .. } => task(Task::First, reading, context),
        Command::Solve { reading, .. } => task(Task::Solve, reading, context),
        Command::Count { limit, reading } => task(Task::Count, reading, with_limit(context, *limit)),
        Command::Check { finished, reading } => {
            // A full grid after a puzzle is the attempt to be checked, not a printed answer.
            let context = context.with_option("keep-solutions", "true");
            task(Task::Check, reading, with_switch(context, "finished", *finished))
        }
        Command::Estimate { seed, samples, reading } => {
            let context = context.with_option("seed", seed.to_string());
            task(Task::Estimate, reading, with_number(context, "samples", *samples))
        }
        Command::Candidates { counts, reading } => {
            task(Task::Candidates, reading, with_number(context, "counts", *counts))
        }
        Command::Spare(reading) => task(Task::Spare, reading, context),
        Command::Contradiction(reading) => task(Task::Contradiction, reading, context),
        Command::Hint { until_filled, nudge, reading } => {
            let context = with_switch(context, "until-filled", *until_filled);
            task(Task::Hint, reading, with_switch(context, "nudge", *nudge))
        }
        Command::Explain(reading) => task(Task::Explain, reading, context),
        Command::Rate(reading) => task(Task::Rate, reading, context),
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

fn with_limit(context: Context, solutions: Option<u64>) -> Context {
    let Some(solutions) = solutions else { return context };
    let limits = context.limits().clone().solutions(solutions);
    context.with_limits(limits)
}

fn with_switch(context: Context, name: &str, is_on: bool) -> Context {
    if is_on { context.with_option(name, "true") } else { context }
}

fn with_number(context: Context, name: &str, number: Option<u64>) -> Context {
    match number {
        Some(number) => context.with_option(name, number.to_string()),
        None => context,
    }
}

fn print(output: &Output, text: &str) -> Result<(), Error> {
    output.write(text.as_bytes());
    Ok(())
}
