//! Simon Tatham's game IDs, links and saved games.

#![no_main]

use gridwright_fuzz::{context, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if input.contains(&b':') {
        read(input, &context());
    }
});
