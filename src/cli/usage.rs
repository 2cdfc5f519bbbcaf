//! Reading the arguments, and what is said when they ask for help or are wrong.

use std::io::Write;
use std::path::Path;

use clap::error::{ContextValue, ErrorKind};
use clap::{ArgMatches, Command, CommandFactory};

use super::Exit;
use super::args::Arguments;
use super::{input, request};
use crate::definition::Registry;
use crate::read::printable;

const NAME: &str = "gridwright";

/// The name that the program was called by, which differs for a crate that wraps the command.
pub(super) fn program_name() -> String {
    let called = std::env::args_os().next().unwrap_or_default();
    printable(Path::new(&called).file_stem().and_then(|stem| stem.to_str()).unwrap_or(NAME)).into_owned()
}

/// The whole grammar, with the kinds under `generate`.
pub(super) fn grammar(registry: &Registry) -> Command {
    Arguments::command().mut_subcommand("generate", |generate| request::add_kinds(generate, registry))
}

/// The process's arguments. If there is only help to give, or a mistake to report, this does so and gives the exit
/// status.
pub(super) fn matches(registry: &Registry) -> Result<ArgMatches, Exit> {
    // The kinds' own flags take a while to set up, and most commands have no use for them.
    let mut from_generate = std::env::args_os().skip_while(|argument| argument != "generate");
    let is_generate = from_generate.next().is_some();
    let kind = from_generate.next().and_then(|next| registry.entries().find(|entry| next == *entry.name));
    let grammar = match kind {
        Some(kind) => Arguments::command().mut_subcommand("generate", |it| it.subcommand(request::subcommand(kind))),
        None if is_generate => grammar(registry),
        None => Arguments::command(),
    };
    grammar.try_get_matches_from(std::env::args_os().map(input::shield_dashes)).map_err(report)
}

fn report(mut error: clap::Error) -> Exit {
    // The error quotes the arguments, which may hold control characters.
    let mut quoted = Vec::new();
    for (kind, value) in error.context() {
        if let ContextValue::String(text) = value {
            quoted.push((kind, ContextValue::String(printable(text).into_owned())));
        }
    }
    for (kind, value) in quoted {
        error.insert(kind, value);
    }
    let name = program_name();
    let is_help = error.kind() != ErrorKind::DisplayVersion && !error.use_stderr();
    let text = error.render().to_string();
    // A tip may quote an argument too.
    let has_controls = text.lines().any(|line| printable(line) != line);
    let written = if error.use_stderr() && has_controls {
        text.lines().try_for_each(|line| writeln!(std::io::stderr(), "{}", printable(line)))
    } else if is_help && name != NAME {
        std::io::stdout().write_all(text.replace(&format!(" {NAME} "), &format!(" {name} ")).as_bytes())
    } else {
        error.print()
    };
    match written.and_then(|()| std::io::stdout().flush()) {
        Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
            _ = writeln!(std::io::stderr(), "error: the output cannot be written: {cause}");
            Exit::Error
        }
        _ if error.use_stderr() => Exit::Error,
        _ => Exit::Success,
    }
}
