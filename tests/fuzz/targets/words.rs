//! A word board, and after a form feed its word list.

#![no_main]

use gridwright_fuzz::{context, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut files = input.splitn(2, |&byte| byte == b'\x0c');
    let (board, list) = (files.next().unwrap_or_default(), files.next());
    for kind in ["word-search", "boggle", "word-cover", "crossword", "criss-cross", "codeword"] {
        let context = context().with_option("kind", kind);
        read(board, &list.into_iter().fold(context, |context, list| context.with_file("words", list)));
    }
});
