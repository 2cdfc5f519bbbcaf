//! The options that several commands share. Their doc comments are the `--help` text.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum, ValueHint};

use super::input::Input;
use crate::Error;
use crate::definition::{Context, Definitions, Engine};
use crate::engine::{Cancel, Limits, Shard};
use crate::words::ListFormat;

/// More threads than this would only exhaust the system.
const MOST_THREADS: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// For people
    Text,
    /// One line a puzzle
    Line,
    /// One JSON object a line
    Json,
}

impl Format {
    /// What `convert` writes unless it is told.
    pub(super) fn for_convert(self) -> &'static str {
        match self {
            Self::Text => "toml",
            Self::Line => "line",
            Self::Json => "json",
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Colour {
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineChoice {
    Auto,
    General,
}

// The options that every command takes.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Common {
    /// How results are written
    #[arg(
        long,
        global = true,
        value_enum,
        default_value = "text",
        hide_possible_values = true,
        value_name = "text|line|json"
    )]
    pub(super) format: Format,
    /// Write to this file, which is replaced only once the new one is complete
    #[arg(short, long, global = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) output: Option<PathBuf>,
    /// When text is coloured; auto means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, alias = "color", value_enum, default_value = "auto", value_name = "WHEN")]
    colour: Colour,
    /// How many threads to use [default: every core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Add the genre that a file describes; may be repeated
    #[arg(long = "genre", global = true, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Input")]
    pub(super) genres: Vec<PathBuf>,
}

impl Common {
    pub(super) fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(MOST_THREADS)
    }

    /// The format that the output file's name asks for, if that is one which other programs know by its name.
    pub(super) fn format_by_name(&self) -> Option<&'static str> {
        let extension = self.output.as_ref()?.extension()?;
        ["puz", "ipuz"].into_iter().find(|format| extension.eq_ignore_ascii_case(format))
    }

    pub(super) fn colour(&self, is_terminal: bool) -> bool {
        let is_unwanted = || {
            std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
                || std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb")
        };
        match self.colour {
            Colour::Auto => is_terminal && !is_unwanted(),
            Colour::Always => true,
            Colour::Never => false,
        }
    }
}

// The inputs and options of the commands that read puzzles.
#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(super) struct ReadOptions {
    /// A file, - for standard input (the default), or the puzzle itself: its cells, a link or a game ID
    #[arg(value_name = "INPUT", help_heading = "Arguments", value_hint = ValueHint::FilePath)]
    inputs: Vec<OsString>,
    /// The kind of puzzle, if the content doesn't show it; see `gridwright kinds`
    #[arg(long)]
    kind: Option<String>,
    /// The column or key that holds each record's puzzle, where that is in doubt
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Answer for the part of a puzzle that was read, though the rest may change the answer
    #[arg(long)]
    ignore_unread: bool,
    /// A grid's symbols in order, such as 0123456789ABCDEF, or with commas between
    #[arg(long)]
    symbols: Option<String>,
    /// The rows and columns of one box, such as 3x2
    #[arg(long, value_name = "RxC")]
    boxes: Option<String>,
    /// The side of a grid, or with --kind, its rows and columns
    #[arg(long, value_name = "N|RxC")]
    size: Option<String>,
    /// Take a sudoku player's entered digits as clues too
    #[arg(long)]
    entries: bool,
    /// How the cells of a row are set apart, where the text fits more than one way
    #[arg(long, value_parser = ["packed", "spaced", "delimited", "framed"])]
    layout: Option<String>,
    /// The encoding of files that are not UTF-8 and have no mark, such as windows-1251 or utf-16le
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The word list for a board
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    words: Option<String>,
    /// A word to find, or several with commas between; may be repeated
    #[arg(long)]
    word: Vec<String>,
    /// How the word list is laid out
    #[arg(long, value_name = "NAME", value_parser = ListFormat::NAMES)]
    list_format: Option<String>,
    /// The word list's encoding, if it is not the board's
    #[arg(long, value_name = "NAME")]
    list_encoding: Option<String>,
    /// How a word may run: by side steps (the default), diagonally too, or in a straight line
    #[arg(long, value_parser = ["orthogonal", "king", "straight"])]
    moves: Option<String>,
    /// The fewest letters in a word
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    /// Leave out the words of a crossword's list that score less
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    min_score: Option<i64>,
    /// Ignore accents when words are matched
    #[arg(long)]
    fold_accents: bool,
    /// Match a capital only with a capital
    #[arg(long)]
    case_sensitive: bool,
    /// How many words of a dictionary make a word cover [default: as few as can]
    #[arg(long, value_name = "N")]
    word_count: Option<usize>,
    /// An option of a plugin's own; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,

    /// Give up on each puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    timeout: Option<Duration>,
    /// Whether specialised kernels may be used; general turns them off
    #[arg(long, value_enum, default_value = "auto", help_heading = "Search")]
    engine: EngineChoice,
    /// Do only share K of N: of the puzzles in a batch, or of the solutions in one count
    #[arg(long, value_name = "K/N", help_heading = "Search")]
    pub(super) shard: Option<Shard>,
    /// Add the time and search figures
    #[arg(long, help_heading = "Search")]
    pub(super) stats: bool,
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds > 0.0).ok_or("expected a number above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// The limits for each puzzle.
pub(super) fn limits(timeout: Option<Duration>, cancel: Cancel) -> Limits {
    let limits = Limits::new().cancel_with(cancel);
    match timeout {
        Some(timeout) => limits.timeout(timeout),
        None => limits,
    }
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("expected NAME=VALUE")
}

impl ReadOptions {
    pub(super) fn inputs(&self) -> Vec<Input> {
        if self.inputs.is_empty() {
            vec![Input::Standard]
        } else {
            self.inputs.iter().map(|name| Input::named(name)).collect()
        }
    }

    /// The files that will be read.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.inputs().iter().filter_map(Input::path).chain(self.words.iter().map(PathBuf::from)).collect()
    }

    /// Puts these options into `context`, and finds the mistakes in them before any puzzle is read.
    pub(super) fn apply(&self, mut context: Context, cancel: Cancel) -> Result<Context, Error> {
        // With commas, a name that no file has is the list itself.
        let listed = self
            .words
            .as_ref()
            .filter(|words| words.contains(',') && !words.contains(['/', '.']) && !Path::new(words).exists());
        let file = if listed.is_some() { None } else { self.words.clone() };
        if let Some(file) = &file
            && let Err(cause) = std::fs::metadata(file)
        {
            return Err(Error::input(format!(
                "the word list {file} cannot be read: {cause}; for the words themselves, give --word"
            )));
        }
        let words: Vec<&str> = self.word.iter().chain(listed).map(String::as_str).collect();
        let switch = |is_on: bool| is_on.then(|| "true".to_owned());
        let flags = [
            ("kind", self.kind.clone()),
            ("field", self.field.clone()),
            ("ignore-unread", switch(self.ignore_unread)),
            ("symbols", self.symbols.clone()),
            ("boxes", self.boxes.clone()),
            ("size", self.size.clone()),
            ("entries", switch(self.entries)),
            ("layout", self.layout.clone()),
            ("encoding", self.encoding.clone()),
            ("words", file),
            ("word", (!words.is_empty()).then(|| words.join(","))),
            ("list-format", self.list_format.clone()),
            ("list-encoding", self.list_encoding.clone()),
            ("moves", self.moves.clone()),
            ("min-length", self.min_length.map(|length| length.to_string())),
            ("min-score", self.min_score.map(|score| score.to_string())),
            ("word-count", self.word_count.map(|count| count.to_string())),
            ("case-sensitive", switch(self.case_sensitive)),
            ("fold-accents", switch(self.fold_accents)),
        ];
        for (name, value) in &self.options {
            context = context.with_option(name, value);
        }
        for (name, value) in flags {
            if let Some(value) = value {
                context = context.with_option(name, value);
            }
        }
        Definitions::check_options(&context)?;
        Ok(context.with_limits(limits(self.timeout, cancel)).with_engine(match self.engine {
            EngineChoice::Auto => Engine::Auto,
            EngineChoice::General => Engine::General,
        }))
    }
}
