//! The whole command, as another crate would build it: with kinds of its own, and a new rule and format for sudoku.
//!
//! ```text
//! cargo run --example outside -- solve examples/outside/kurodoko.toml examples/outside/peaks.toml
//! cargo run --example outside -- generate latin --size 5
//! ```

mod blanks;
mod kurodoko;
mod latin;
mod peak;

use gridwright::definition::Registry;

fn main() -> std::process::ExitCode {
    let registry = Registry::standard().with_kind::<kurodoko::Kurodoko>().with_rule::<peak::Peak>();
    gridwright::cli::run(registry.with_kind::<latin::Latin>().with_reader(blanks::Blanks))
}
