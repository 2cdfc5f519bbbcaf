//! Interactive Sudoku Solver's strings.

#![no_main]

use gridwright_fuzz::{context, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| read(&[b".", input].concat(), &context()));
