//! One small picture for each family of shapes, and the promises that hold for any picture.

use unicode_width::UnicodeWidthStr;

use super::*;
use crate::engine::Cell;
use crate::grid::{Shape, Side};

fn board(height: usize, width: usize) -> (Picture, impl Fn(usize) -> Cell) {
    let grid = Grid::new(height, width).unwrap();
    // Cells are written as two digits, row and column, from 1.
    (Picture::new(&grid), move |name| grid.cell(name / 10 - 1, name % 10 - 1).unwrap())
}

pub(super) fn gallery() -> Vec<Picture> {
    let (mut roles, at) = board(4, 4);
    roles.title("Roles").boxes(2, 2).text(at(11), 1, Role::Given).text(at(12), 2, Role::Answer);
    roles.text(at(23), 3, Role::Entry).pencil(at(33), [1, 2, 4]).highlight(at(33)).relate(at(34));

    let (mut variant, at) = board(4, 4);
    variant.title("Variant").boxes(2, 2).cage([11, 12, 13].map(&at), 7).cage([21, 31].map(&at), 5);
    variant.line(Stroke::Thermometer, "thermometer", [41, 42, 33].map(&at)).corner(at(23), "1 2");
    variant.between(at(43), at(44), EdgeMark::WhiteDot, "").between(at(14), at(24), EdgeMark::Text, "V");
    variant.mark(at(22), Mark::Square).outside(Side::Left, 1, 10).outside_diagonal(
        at(12),
        crate::grid::Step::new(1, 1),
        6,
    );

    let (mut kenken, at) = board(3, 3);
    kenken.title("Labelled regions").labelled_region([11, 12, 21].map(&at), "12×");
    kenken.labelled_region([13, 23].map(&at), "2−").labelled_region([22, 31, 32, 33].map(&at), "7+");

    let (mut signs, at) = board(2, 3);
    signs.title("Signs").ruling(Ruling::Apart).between(at(12), at(11), EdgeMark::Greater, "");
    signs.between(at(13), at(23), EdgeMark::Greater, "").between(at(11), at(23), EdgeMark::Greater, "");

    let (mut nonogram, at) = board(2, 3);
    nonogram.title("Stacked clues").outside(Side::Left, 0, 1).outside(Side::Left, 0, 1).outside(Side::Left, 1, 2);
    for (column, clue) in [2, 1, 1].into_iter().enumerate() {
        nonogram.outside(Side::Top, column, clue);
    }
    for cell in [11, 13, 21, 22].map(&at) {
        nonogram.fill(cell, Fill::Shaded);
    }

    let (mut fence, at) = board(2, 2);
    fence.title("Loop").ruling(Ruling::Dots).text(at(11), 3, Role::Given);
    fence.wall(at(11), Side::Left).wall(at(12), Side::Right);
    for cell in [11, 12].map(&at) {
        fence.wall(cell, Side::Top).wall(cell, Side::Bottom);
    }

    let (mut kakuro, at) = board(2, 3);
    kakuro.title("Split cells").fill(at(11), Fill::Blocked).split(at(12), 4, "").split(at(13), 17, "").split(
        at(21),
        "",
        12,
    );

    let (mut words, at) = board(2, 3);
    words.title("Words").ruling(Ruling::Frame).words(["cat", "犬"]).line(Stroke::Word, "", [11, 12, 22].map(&at));
    for (cell, tile) in [11, 12, 13, 21, 22, 23].map(&at).into_iter().zip(["c", "a", "犬", "qu", "t", "e\u{301}"]) {
        words.text(cell, tile, Role::Given);
    }
    vec![roles, variant, kenken, signs, nonogram, fence, kakuro, words]
}

#[test]
fn every_shape_is_drawn_as_text() {
    let drawings: Vec<String> = gallery().iter().map(|picture| picture.to_text(false)).collect();
    insta::assert_snapshot!(drawings.join("\n"));
}

#[test]
fn wide_and_combining_characters_stay_aligned() {
    let text = gallery().pop().unwrap().to_text(false);
    let widths: Vec<usize> = text.lines().skip(1).take(4).map(str::width).collect();
    assert_eq!(widths, [widths[0]; 4]);
}

#[test]
fn colour_sets_givens_apart_without_brackets() {
    let text = gallery()[0].to_text(true);
    assert!(text.contains("\x1b[1m 1 \x1b[0m\x1b[36m 2 \x1b[0m"), "{text:?}");
}

#[test]
fn no_terminal_escape_gets_through() {
    let (mut picture, at) = board(2, 2);
    let bad = "\x1b[2J\u{9b}\u{202e}\x07";
    picture.title(bad).caption(bad).words([bad]).text(at(11), bad, Role::Given).cage([at(12)], bad);
    picture.outside(Side::Top, 0, bad).corner(at(11), bad).line(Stroke::Arrow, bad, [at(21)]).split(at(22), bad, bad);
    assert!(!picture.to_text(false).contains(['\x1b', '\u{9b}', '\u{202e}', '\x07']));
}

#[test]
fn a_note_and_a_digit_share_a_cell_in_either_order() {
    let (mut picture, at) = board(1, 3);
    picture.note(at(11), '+').text(at(11), 7, Role::Answer);
    picture.text(at(12), 8, Role::Answer).note(at(12), '+').note(at(13), '#');
    let text = picture.to_text(false);
    let svg = picture.to_svg();
    assert!(["7", "8", "[#]", "+: r1c1 r1c2\n"].iter().all(|part| text.contains(part)), "{text}");
    assert_eq!([">7<", ">8<", ">+<", ">#<"].map(|part| svg.matches(part).count()), [1, 1, 2, 1]);
}

#[test]
fn shapes_off_the_board_are_left_out() {
    let (mut picture, _) = board(2, 2);
    let plain = picture.to_text(false);
    let far = board(9, 9).1(99);
    picture.text(far, 1, Role::Given).cage([far], 1).line(Stroke::Arrow, "arrow", [far]).outside(Side::Top, 2, 1);
    assert_eq!(picture.to_text(false), plain);
}

#[test]
fn every_shape_is_drawn_as_svg() {
    let drawings: Vec<String> = gallery().iter().map(Picture::to_svg).collect();
    for drawing in &drawings {
        roxmltree::Document::parse(drawing).expect("well-formed XML");
    }
    insta::assert_snapshot!(drawings.concat());
}

#[test]
fn markup_in_any_text_stays_text() {
    let (mut picture, at) = board(2, 2);
    let bad = "</svg><script>&\"'\u{0}\u{ffff}";
    picture
        .title(bad)
        .caption(bad)
        .words([bad])
        .text(at(11), bad, Role::Given)
        .cage([at(12)], bad)
        .pencil(at(21), [bad]);
    picture.outside(Side::Top, 0, bad).corner(at(11), bad).split(at(22), bad, bad).outside_diagonal(
        at(11),
        crate::grid::Step::new(1, 1),
        bad,
    );
    picture.between(at(11), at(12), EdgeMark::Text, bad).rule(bad, bad).difficulty(bad).kind(bad, bad, bad).author(bad);
    picture.line(Stroke::Plain(Colour::Red), bad, [at(11), at(12)]).wash(Colour::Red, bad, &[at(22)]);
    picture.piece(&Shape::parse("#").unwrap(), bad);
    let svg = picture.to_svg();
    let document = roxmltree::Document::parse(&svg).expect("well-formed XML");
    assert!(document.descendants().all(|node| !node.has_tag_name("script")));
    let mut booklet = Booklet::new();
    booklet.title(bad).add(picture.clone(), Some(picture));
    let html = booklet.wording("answers", bad).unwrap().wording("language", bad).unwrap().to_html();
    assert!(!html.contains("<script") && html.contains("<li>&lt;/svg&gt;&lt;script&gt;&amp;"));
}

#[test]
fn no_two_rules_of_a_picture_differ_only_in_colour() {
    let (mut picture, at) = board(2, 2);
    for index in 0..30 {
        let stroke = [Stroke::Plain(Colour::nth(index)), Stroke::Plain(Colour::Grey), Stroke::Thermometer][index % 3];
        picture.line(stroke, format_args!("line {index}"), [at(11), at(12)]);
        picture.wash(Colour::nth(index / 2), &format!("wash {index}"), &[at(21)]);
    }
    let svg = picture.to_svg();
    let without_colour = |sample: &str| {
        let elements = sample.split_once('\n').unwrap().1.split_once("</g>").unwrap().0;
        elements.split('"').filter(|part| !part.starts_with('#')).collect::<String>()
    };
    let samples: IndexSet<String> = svg.split("<g ").skip(1).map(without_colour).collect();
    assert_eq!(samples.len(), 60);
}

#[test]
fn pieces_are_drawn_under_the_board() {
    let grid = Grid::new(3, 3).unwrap().without([Cell::new(4)]);
    let mut picture = Picture::new(&grid);
    picture.piece(&Shape::parse("#.\n##").unwrap(), "L ×2").piece(&Shape::parse("##").unwrap(), "Domino");
    insta::assert_snapshot!(picture.to_text(false) + &picture.to_svg());
}
