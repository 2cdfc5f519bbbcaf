//! Whatever is recognised by its signature: ipuz, OpenSudoku, HoDoKu, killer codes, `.non`, `.mk`, webpbn and DLX.

#![no_main]

use gridwright_fuzz::{context, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| read(input, &context()));
