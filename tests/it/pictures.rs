//! Every example can be drawn, and the images in the manual are what the command draws today.

use std::fs;

use crate::support::{files_under, root, run};

#[test]
fn every_example_with_a_grid_is_drawn_as_well_formed_svg() {
    let examples = files_under("puzzles").into_iter().filter(|path| path.extension().is_some_and(|end| end == "toml"));
    for path in examples.filter(|path| !path.starts_with("puzzles/exact-cover")) {
        let path = path.to_str().unwrap();
        let [blank, solved] =
            [&["render", path][..], &["render", "--solved", path]].map(|arguments| run(arguments, "").out);
        assert!(roxmltree::Document::parse(&blank).is_ok() && roxmltree::Document::parse(&solved).is_ok(), "{path}");
        assert_ne!(blank, solved, "{path}");
    }
}

#[test]
fn the_images_in_the_manual_are_current() {
    for (image, puzzle) in [
        ("docs/images/word-search.svg", "puzzles/word-search/waders.toml"),
        ("docs/images/nonogram.svg", "puzzles/nonogram/boat.toml"),
    ] {
        let is_current =
            fs::read_to_string(root().join(image)).unwrap() == run(&["render", "--solved", puzzle], "").out;
        assert!(is_current, "redraw it with `gridwright render --solved {puzzle} -o {image}`");
    }
}
