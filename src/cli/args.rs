//! The commands. Their doc comments are the `--help` text.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::generate::Generate;
use super::options::{Common, ReadOptions};
use super::render::Drawing;

const EXAMPLES: &str = "\
Examples:
  gridwright solve puzzle.txt
  gridwright solve --format line < million.sdm > solutions.txt
  gridwright solve board.txt --words list.txt --moves straight
  gridwright count --limit 1000 1.3..4......2..3
  gridwright hint puzzle.txt
  gridwright generate sudoku --count 6 --difficulty hard --format line | gridwright render -o book.html

Exit status: 0 all went well; 1 a puzzle has no solution or several, or is invalid;
2 a wrong call or unreadable input; 3 a time-out.";

/// Solves, checks, explains, makes and draws grid puzzles.
#[derive(Parser)]
#[command(name = "gridwright", version, after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
    #[command(flatten)]
    pub(super) common: Common,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Solve, and prove whether the solution is the only one; or find the words on a board
    #[command(
        after_help = "Examples:\n  gridwright solve puzzle.txt\n  gridwright solve --all --format line 1.3..4..........\n  \
                            gridwright solve --kind boggle --words list.txt grid/tale/nose/warm"
    )]
    Solve {
        /// Stop at the first solution, without the proof
        #[arg(long, conflicts_with = "all")]
        first: bool,
        /// List every solution
        #[arg(long)]
        all: bool,
        /// With --all, stop after this many
        #[arg(long, value_name = "N", requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
        limit: Option<u64>,
        #[command(flatten)]
        reading: ReadOptions,
    },
    /// Say whether a partly filled grid breaks a rule as it stands, and name each clash
    #[command(after_help = "A definition's `answer`, as solve writes it, is checked as finished.\n\n\
                            Examples:\n  gridwright check --finished game.toml\n  \
                            gridwright check --format line answers.jsonl")]
    Check {
        /// Take unmarked places as empty, white or undrawn, and say complete or invalid
        #[arg(long)]
        finished: bool,
        #[command(flatten)]
        reading: ReadOptions,
    },
    /// Count the solutions exactly
    #[command(
        after_help = "Examples:\n  gridwright count ................\n  gridwright count --shard 2/8 pentominoes.dlx"
    )]
    Count {
        /// Stop after this many
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
        limit: Option<u64>,
        #[command(flatten)]
        reading: ReadOptions,
    },
    /// Estimate the number of solutions, with a 95% interval
    Estimate {
        /// Where the random samples start
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
        /// How many samples to take [default: a few seconds' worth]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
        samples: Option<u64>,
        #[command(flatten)]
        reading: ReadOptions,
    },
    /// List the values that each cell takes in some solution
    Candidates {
        /// Also count the solutions that each is in, up to this many
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
        counts: Option<u64>,
        #[command(flatten)]
        reading: ReadOptions,
    },
    /// List the givens and rules that could each go with the solution still unique
    Spare(ReadOptions),
    /// For a puzzle with no solution, list a minimal set of clues that contradict each other
    Contradiction(ReadOptions),
    /// Give the easiest next step
    Hint {
        /// Go on until a cell is filled
        #[arg(long)]
        until_filled: bool,
        /// Only say where to look
        #[arg(long, conflicts_with = "until_filled")]
        nudge: bool,
        #[command(flatten)]
        reading: ReadOptions,
    },
    /// Give every step to the solution
    Explain(ReadOptions),
    /// Rate the difficulty
    Rate(ReadOptions),
    /// Make puzzles
    Generate(Generate),
    /// Write puzzles in another format
    #[command(
        after_help = "Examples:\n  gridwright convert puzzle.sdk -o puzzle.toml\n  gridwright convert --to line pack.opensudoku"
    )]
    Convert {
        /// toml, json, or a format of the puzzle's kind, such as line [default: toml, or as --format says]
        #[arg(long, value_name = "FORMAT")]
        to: Option<String>,
        #[command(flatten)]
        reading: ReadOptions,
    },
    /// Draw a puzzle as SVG, or many as a PDF or HTML for printing
    #[command(after_help = "Examples:\n  gridwright render --solved puzzle.toml -o answer.svg\n  \
                            gridwright render --book --paper 6x9 --title Evenings collection.sdm -o book.pdf")]
    Render {
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        reading: ReadOptions,
    },
    /// List the kinds of puzzle, or show the rules and keys of one, with an example
    Kinds {
        /// Any usual name of a kind, or its puzz.link ID
        kind: Option<String>,
        /// Print the genre file that the kind is written in, to copy and change
        #[arg(long, requires = "kind")]
        source: bool,
    },
    /// Print the JSON Schema of definitions
    Schema,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// The files that will be read.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::Generate(Generate { request: Some(request), .. }) => request.paths(),
            _ => self.reading().map(ReadOptions::paths).unwrap_or_default(),
        }
    }

    pub(super) fn reading(&self) -> Option<&ReadOptions> {
        match self {
            Self::Solve { reading, .. }
            | Self::Count { reading, .. }
            | Self::Convert { reading, .. }
            | Self::Render { reading, .. }
            | Self::Check { reading, .. }
            | Self::Estimate { reading, .. }
            | Self::Candidates { reading, .. }
            | Self::Spare(reading)
            | Self::Contradiction(reading)
            | Self::Hint { reading, .. }
            | Self::Explain(reading)
            | Self::Rate(reading) => Some(reading),
            _ => None,
        }
    }
}
