//! Answers for whole blocks of one-line puzzles, bytes in and bytes out, with no definition or outcome between.
//!
//! A kernel can take less time over a puzzle than it takes to allocate one. This is how the command keeps up.

use crate::definition::{Context, Registry, Status, Task};

/// Answers one task in the one-line form. The answers must be those that the ordinary path gives.
pub(crate) trait Bulk: Send + Sync {
    /// The length, with its LF, of the puzzle line that `input` starts with, if it is one that this can answer.
    /// `input` is undecoded, and may stop in the middle of a line.
    fn line_length(&self, input: &[u8]) -> Option<usize>;

    /// The bytes and the number of all the leading lines that this can answer.
    fn measure(&self, input: &[u8]) -> (usize, usize) {
        self.measure_each(input)
    }

    /// The same, a line at a time.
    fn measure_each(&self, input: &[u8]) -> (usize, usize) {
        let (mut bytes, mut lines) = (0, 0);
        while let Some(length) = self.line_length(&input[bytes..]) {
            (bytes, lines) = (bytes + length, lines + 1);
        }
        (bytes, lines)
    }

    /// Answers every line of a block that was measured, in order.
    fn answer(&self, block: &[u8], answers: &mut dyn Answers);
}

/// Where the answers for a block go.
pub(crate) trait Answers {
    /// Takes the lines, each with its LF, for the next puzzles, none of which has a worse status than `status`.
    fn write(&mut self, lines: &[u8], status: Status);

    /// Sends the next puzzle, which is on line `index` of the block counted from 0, down the ordinary path.
    fn defer(&mut self, index: usize);
}

/// Makes a [`Bulk`], if there is one for this task under the context's options, engine and limits.
pub(crate) type MakeBulk = fn(Task, &Context) -> Option<Box<dyn Bulk>>;

impl Registry {
    pub(crate) fn bulk(&self, task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
        self.bulk.iter().find_map(|make| make(task, context))
    }
}
