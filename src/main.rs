//! The `gridwright` command.

fn main() -> std::process::ExitCode {
    gridwright::cli::run(gridwright::definition::Registry::standard())
}
