//! What follows the `?` of a puzz.link link.

#![no_main]

use gridwright_fuzz::{context, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| read(&[b"https://puzz.link/p?", input].concat(), &context()));
