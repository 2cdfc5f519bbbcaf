//! TOML and JSON definitions, and the grammars inside them: grids, clues, selections, formulas and patterns.

#![no_main]

use gridwright_fuzz::{context, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if input.windows(4).any(|word| word == b"kind") {
        read(input, &context());
    }
});
