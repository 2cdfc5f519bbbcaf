//! Every example can be drawn and printed, and the images in the manual are what the command draws today.

use std::fs;

use gridwright::definition::{Context, Definition, Registry};
use gridwright::picture::Booklet;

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

/// A booklet of these examples, with no answers and no difficulties.
fn booklet(paths: impl IntoIterator<Item = std::path::PathBuf>, context: &Context) -> String {
    let mut booklet = Booklet::new();
    for path in paths {
        let definition = Definition::parse(&fs::read_to_string(root().join(path)).unwrap(), context).unwrap();
        booklet.add(definition.picture(context).unwrap(), None);
    }
    booklet.to_html()
}

/// The text of each line that starts so.
fn texts(html: &str, start: &str) -> Vec<String> {
    let text = |line: &str| line.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect();
    html.lines().filter(|line| line.starts_with(start)).map(text).collect()
}

#[test]
fn each_puzzle_of_a_mixed_book_is_headed_with_its_kind() {
    let paths = ["kenken/five", "light-up/seven", "lits/example", "star-battle/example", "sudoku/killer"];
    let context = Context::new(Registry::standard().with_display_name("sudoku", "Number Place"));
    let html = booklet(paths.map(|path| format!("puzzles/{path}.toml").into()), &context);
    assert_eq!(
        texts(&html, "<h2"),
        ["How to play", "1. KenKen", "2. Light Up", "3. LITS", "4. Star Battle", "5. Killer Number Place"]
    );
}

#[test]
fn a_book_explains_each_rule_of_its_sudokus_once() {
    let html = booklet(files_under("puzzles/sudoku"), &Context::default());
    insta::assert_snapshot!(texts(&html, "<p class").join("\n").replace("&#39;", "'").replace("&quot;", "\""));
}

#[test]
fn pieces_are_drawn_until_they_are_placed() {
    let path = "puzzles/polyominoes/trominoes.toml";
    let shows_pieces = |arguments: &[&str]| run(arguments, "").out.contains(">L ×5<");
    assert!(shows_pieces(&["render", path]) && !shows_pieces(&["render", "--solved", path]));
}

#[test]
fn wording_may_name_what_the_book_lacks_but_nothing_unknown() {
    let render = |wording| run(&["render", "--paper", "A5", "--wording", wording, "puzzles/kenken/five.toml"], "");
    assert_eq!(texts(&render("answers=a=b").out, "<h1"), ["a=b"]);
    assert_eq!(["lits", "renban.how-to-play=", "lits="].map(|wording| render(wording).code), [2, 0, 0]);
    let refused = render("kenkne=Calcudoku");
    assert_eq!((refused.code, &*refused.out), (2, ""));
    assert_eq!(refused.err, "error: unknown wording `kenkne`; did you mean `kenken`?\n");
}

#[test]
fn an_ending_that_cannot_be_written_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let render = |name: &str, options: &[&str]| {
        let path = folder.path().join(name);
        let run = run(&[&["render", "puzzles/kenken/five.toml", "-o", path.to_str().unwrap()], options].concat(), "");
        (run.code, run.err, fs::read_to_string(path).unwrap_or_default())
    };
    fs::write(folder.path().join("old.png"), "old").unwrap();
    let (code, message, text) = render("old.png", &[]);
    assert!(code == 2 && message.contains("writes .svg, .html or .pdf, not .png") && text == "old", "{message}");
    assert_eq!(render("new.svg", &["--paper=a4"]).0, 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    for (name, options, start) in
        [("bare", &[][..], "<svg"), ("a.SVG", &[], "<svg"), ("a.htm", &[], "<!DOC"), ("a.png", &["--to=svg"], "<svg")]
    {
        assert!(render(name, options).2.starts_with(start), "{name}");
    }
}
