//! f-puzzles and SudokuMaker. JSON is also sent compressed, since changes to a link seldom get past its decoder.

#![no_main]

use gridwright_fuzz::{context, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    read(input, &context());
    if let Ok(json) = str::from_utf8(input)
        && json.starts_with('{')
    {
        read(lz_str::compress_to_base64(json).as_bytes(), &context());
    }
});
