//! What a booklet says, and on which page.

use super::*;
use crate::grid::Grid;
use crate::picture::tests::gallery;
use crate::picture::{Colour, Stroke};

/// The text of each heading, paragraph, word and page number.
fn outline(booklet: &Booklet) -> String {
    let html = booklet.to_html();
    let tags = ["<h1", "<h2", "<p ", "<li", "<footer"];
    let text = |line: &str| line.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect::<String>();
    let shown = |line: &str| if line.starts_with("<footer") { format!("-- {} --", text(line)) } else { text(line) };
    html.lines().filter(|line| tags.iter().any(|tag| line.starts_with(tag))).map(|line| shown(line) + "\n").collect()
}

fn square(side: usize) -> Picture {
    Picture::new(&Grid::new(side, side).unwrap())
}

fn latin(gap: usize) -> Picture {
    let mut picture = square(9);
    picture.kind("latin-square", "Latin Square", "No digit repeats").rule("Gap line", format_args!("Steps of {gap}."));
    picture
}

#[test]
fn puzzles_are_in_pages_and_then_their_answers() {
    let mut booklet = Booklet::new();
    for (index, picture) in gallery().into_iter().enumerate() {
        booklet.add(picture.clone(), (index % 4 == 3).then_some(picture));
    }
    insta::assert_snapshot!(outline(booklet.title("Gallery").per_page(3)));
}

#[test]
fn kinds_and_rules_are_explained_once_in_the_words_that_are_given() {
    let mut booklet = Booklet::new();
    for (gap, difficulty, title) in [(5, "easy", ""), (3, "hard", "Tricky"), (5, "", "latin square")] {
        let mut puzzle = latin(gap);
        puzzle.difficulty(difficulty).title(title).rule("Dot", "One more.");
        booklet.add(puzzle, Some(square(9)));
    }
    booklet.add(square(4).author("Ann").caption("Letters: A to C").clone(), None);
    let english = outline(&booklet);
    for (name, text) in [
        ("answers", "Lösungen"),
        ("how-to-play", "So geht es"),
        ("easy", "Leicht"),
        ("hard", ""),
        ("latin-square", "Quadrat"),
        ("latin-square.how-to-play", "Keine Ziffer doppelt."),
        ("gap-line", "Linie"),
        ("dot.how-to-play", ""),
        ("by", "Von"),
        ("letters", "Buchstaben"),
    ] {
        booklet.wording(name, text).unwrap();
    }
    insta::assert_snapshot!(format!("{english}\n{}", outline(&booklet)));
}

#[test]
fn an_unknown_wording_suggests_the_nearest() {
    let error = Booklet::new().add(latin(5), None).wording("gapline", "").unwrap_err();
    assert_eq!(error.message(), "unknown wording `gapline`; did you mean `gap-line`?");
}

#[test]
fn a_page_takes_as_many_puzzles_as_its_paper_has_room_for() {
    let mut booklet = Booklet::new();
    for _ in 0..12 {
        booklet.title("Twelve").add(latin(5), None);
    }
    let pages = |booklet: &Booklet| booklet.to_html().matches("<section>").count();
    assert_eq!(pages(&booklet), 3);
    assert_eq!([Paper::A4, Paper::Letter].map(|paper| pages(booklet.paper(paper))), [3, 3]);
    assert!(pages(booklet.paper(Paper::A5)) >= 6 && booklet.to_html().contains("size: A5"));
}

#[test]
fn long_text_runs_on_to_numbered_pages_and_none_is_lost() {
    let mut puzzle = latin(5);
    puzzle.title("long ".repeat(500)).words((0..2000).map(|index| format!("word{index}"))).caption("é".repeat(9000));
    for (paper, per_page) in [(Paper::A4, None), (Paper::A5, None), (Paper::A5, Some(12))] {
        let mut booklet = Booklet::new();
        if let Some(count) = per_page {
            booklet.per_page(count);
        }
        let html = booklet.paper(paper).add(puzzle.clone(), None).add(square(200), None).to_html();
        let pages = html.matches("<section>").count();
        assert_eq!((html.matches("<li>").count(), html.matches('é').count()), (2000, 9000));
        assert!(pages > 4 && html.contains(&format!("<footer>{pages}</footer>\n</section>\n</body>")));
    }
}

#[test]
fn a_rule_keeps_its_texture_from_puzzle_to_puzzle() {
    let lined = |name: &str| {
        let grid = Grid::new(2, 2).unwrap();
        Picture::new(&grid).line(Stroke::Plain(Colour::Red), name, grid.row(0)).clone()
    };
    let html = Booklet::new().add(lined("A"), None).add(lined("B"), None).add(lined("A"), None).to_html();
    let line = |figure: &str| figure.lines().filter(|line| line.contains("M20 20L60 20")).collect::<String>();
    let lines: Vec<String> = html.split("<figure").skip(1).map(line).collect();
    assert!(lines[0] == lines[2] && lines[0] != lines[1], "{lines:?}");
}
