//! Answers for whole blocks of one-line puzzles, bytes in and bytes out, with no definition or outcome between.
//!
//! A kernel can take less time over a puzzle than it takes to allocate one. This is how the command keeps up.

use crate::definition::Status;

/// Answers one task in the one-line form, for [`Reader::bulk`](super::Reader::bulk).
///
/// For other forms the command may read its lines in blocks, so each must mean the same without those before it.
/// The answers must be those that the ordinary path gives.
pub trait Bulk: Send + Sync {
    /// The length, with its LF, of the puzzle line that `input` starts with, if it is one that this can answer.
    /// `input` is undecoded, and may stop in the middle of a line.
    fn line_length(&self, input: &[u8]) -> Option<usize>;

    /// The bytes and the number of all the leading lines that this can answer.
    fn measure(&self, input: &[u8]) -> (usize, usize) {
        let mut bytes = 0;
        let mut lines = 0;
        while let Some(length) = self.line_length(&input[bytes..]) {
            bytes += length;
            lines += 1;
        }
        (bytes, lines)
    }

    /// Answers every line of a block that was measured, in order.
    fn answer(&self, block: &[u8], answers: &mut dyn Answers);
}

/// Where the answers for a block go.
pub trait Answers {
    /// Takes the lines, each with its LF, for the next puzzles, none of which has a worse status than `status`.
    fn write(&mut self, lines: &[u8], status: Status);

    /// Sends the next puzzle, which is on line `index` of the block counted from 0, down the ordinary path.
    fn defer(&mut self, index: usize);
}
