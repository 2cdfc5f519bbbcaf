//! Definitions that carry their genre: its keys, its layers and its formulas.

#![no_main]

use gridwright_fuzz::{context, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if input.windows(5).any(|word| word == b"genre") {
        read(input, &context());
    }
});
