//! A paper size, a gutter, a number to a page and a title, each on its line; and then the puzzles of a book.

#![no_main]

use gridwright::definition::{Definitions, Solution};
use gridwright::picture::Booklet;
use gridwright_fuzz::context;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let lines: Vec<&str> = input.splitn(5, '\n').collect();
    let [paper, gutter, per_page, title, puzzles] = lines[..] else { return };
    let mut book = Booklet::new();
    book.title(title).author(title).copyright(title).book();
    if let Ok(paper) = paper.parse() {
        book.paper(paper);
    }
    if let Ok(millimetres) = gutter.parse() {
        book.gutter(millimetres);
    }
    match per_page.parse() {
        Ok(puzzles) => book.per_page(puzzles),
        Err(_) => book.large_print(),
    };
    let context = context();
    for puzzle in Definitions::new(puzzles.as_bytes(), &context).take(3).filter_map(|(_, puzzle)| puzzle.ok()) {
        _ = puzzle.print(&mut book, Solution::AtTheBack, &context);
    }
    assert!(!book.to_html().contains("<script"), "text became markup");
});
