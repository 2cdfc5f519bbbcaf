//! Sudoku as people type it, in any encoding and layout.

#![no_main]

use gridwright_fuzz::{context, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| read(input, &context().with_option("kind", "sudoku")));
