//! The whole command, as another crate would build it: with a kind of its own, and a new rule and format for sudoku.
//!
//! ```text
//! cargo run --example outside -- solve examples/outside/kurodoko.toml examples/outside/peaks.toml
//! ```

mod blanks;
mod kurodoko;
mod peak;

use gridwright::definition::Registry;

fn main() -> std::process::ExitCode {
    let registry = Registry::standard().with_kind::<kurodoko::Kurodoko>().with_rule::<peak::Peak>();
    gridwright::cli::run(registry.with_reader(blanks::Blanks))
}
