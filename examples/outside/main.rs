//! The whole command, as another crate would build it: with a kind of its own, and a new rule for sudoku.
//!
//! ```text
//! cargo run --example outside -- solve examples/outside/kurodoko.toml examples/outside/peaks.toml
//! ```

mod kurodoko;
mod peak;

use gridwright::definition::Registry;

fn main() -> std::process::ExitCode {
    gridwright::cli::run(Registry::standard().with_kind::<kurodoko::Kurodoko>().with_rule::<peak::Peak>())
}
