//! A format of one line, with a bulk path: `blank 4` is an empty sudoku of that side.

use gridwright::Error;
use gridwright::definition::{Answers, Bulk, Context, Definition, Reader, Status, Task};

pub struct Blanks;

impl Reader for Blanks {
    fn kind(&self) -> &str {
        "sudoku"
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        text.strip_prefix("blank ").is_some_and(|side| side.parse::<u8>().is_ok())
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        Definition::parse(&format!("kind = 'sudoku'\nsize = {}", text.trim_start_matches("blank ")), context)
    }

    fn bulk(&self, task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
        (task == Task::Count && context.limits().most_solutions().is_none()).then(|| Box::new(Self) as _)
    }
}

/// No search could count the 9x9 grids, but Felgenhauer and Jarvis have.
impl Bulk for Blanks {
    fn line_length(&self, input: &[u8]) -> Option<usize> {
        matches!(input.strip_prefix(b"blank ")?, [b'1'..=b'9', b'\n', ..]).then_some(8)
    }

    fn answer(&self, block: &[u8], answers: &mut dyn Answers) {
        for (index, line) in block.chunks(8).enumerate() {
            match line {
                b"blank 9\n" => answers.write(b"6670903752021072936960\n", Status::Counted),
                _ => answers.defer(index),
            }
        }
    }
}
