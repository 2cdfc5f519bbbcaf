//! What every fuzz target asks of an input: it is refused with an error, or else it can be saved, drawn and solved.

use std::time::Duration;

use gridwright::definition::{Context, Definition, Definitions, Task};
use gridwright::engine::Limits;

const MOST_PUZZLES: usize = 3;

/// The built-in plugins, with limits so tight that the time goes to reading.
pub fn context() -> Context {
    Context::default().with_limits(Limits::new().guesses(8).timeout(Duration::from_millis(5)))
}

/// Reads `input` as the command reads a file, and uses the first few puzzles.
pub fn read(input: &[u8], context: &Context) {
    for (_, puzzle) in Definitions::new(input, context).take(MOST_PUZZLES) {
        match puzzle {
            Ok(puzzle) => exercise(&puzzle, context),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}

fn exercise(puzzle: &Definition, context: &Context) {
    let Ok(outcome) = puzzle.run(Task::Solve, context) else { return };
    assert!(!outcome.to_text(false).contains('\u{1b}'), "an escape reached the terminal");
    if let Ok(picture) = puzzle.picture(context) {
        assert!(!picture.to_svg().contains("<script"), "text became markup");
    }
    _ = puzzle.run(Task::Check, context);
    for format in ["toml", "json", "puzzlink", "fpuzzles", "iss"] {
        let Ok(saved) = puzzle.export(format, context) else { continue };
        // A link does not carry a genre with it.
        if format == "puzzlink" && puzzle.export("toml", context).is_ok_and(|toml| toml.contains("\n[genre]")) {
            continue;
        }
        let opened = Definition::read(&saved, context).unwrap_or_else(|error| panic!("{format}: {error}\n{saved}"));
        if format == "json" {
            assert_eq!(opened.export(format, context).ok(), Some(saved), "saving changed the puzzle");
        }
    }
}
