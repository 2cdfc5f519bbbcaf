//! Boards on which a plain walk would not finish, each settled within a budget of guesses.

use super::*;
use crate::engine::Limits;
use crate::plugins::words::{Finder, WordList};

fn run(length: usize) -> String {
    "o".repeat(length)
}

/// A board of "o", but for some cells.
fn field(height: usize, width: usize, tile: impl Fn(usize, usize) -> Option<&'static str>) -> Letters {
    let tile = &tile;
    Letters::from_rows((0..height).map(|row| (0..width).map(move |column| tile(row, column).unwrap_or("o")))).unwrap()
}

#[track_caller]
fn settle(board: &Letters, moves: Moves, present: &[String], absent: &[String]) {
    let finder = Finder::new(WordList::new([present, absent].concat()).unwrap()).moves(moves);
    let found = finder.find_within(board, &Limits::new().guesses(2_000_000)).unwrap();
    assert!(
        found.iter().all(|found| is_legal(board, moves, found.path()) && spelling(board, found.path()) == found.word())
    );
    assert_eq!(found.len(), present.len());
    assert!(found.iter().all(|found| present.iter().any(|word| word == found.word())));
}

#[test]
fn thousands_of_words_share_a_long_prefix() {
    let tails = random_words(&mut Random::new(1), 3000, 4, &["p", "q", "r", "s", "t", "u", "v", "w"]);
    let absent: Vec<String> = tails.iter().map(|tail| run(28) + tail).collect();
    settle(&field(11, 13, |_, _| None), Moves::King, &[run(28)], &absent);
}

#[test]
fn a_rare_letter_cannot_serve_twice() {
    let board = field(10, 11, |row, column| [(2, 2), (7, 8)].contains(&(row, column)).then_some("x"));
    settle(&board, Moves::Orthogonal, &[run(20) + "x" + &run(20)], &[run(18) + "xox" + &run(18)]);
}

#[test]
fn colours_alternate_along_a_path() {
    let board = field(9, 9, |row, column| ((row, column) == (3, 4)).then_some("x"));
    settle(
        &board,
        Moves::Orthogonal,
        &["x".to_owned() + &run(79)],
        &["x".to_owned() + &run(80), run(40) + "x" + &run(40)],
    );
}

#[test]
fn only_two_dead_ends_can_be_used() {
    let is_wall = |row, column| (row == 0 || row == 7) && ![0, 3].contains(&column);
    settle(
        &field(8, 8, |row, column| is_wall(row, column).then_some(".")),
        Moves::Orthogonal,
        &[run(50)],
        &[run(51), run(52)],
    );
}

#[test]
fn a_door_is_passed_once() {
    let is_wall = |row, column| (row == 4 || column == 5) && (row, column) != (4, 5);
    let board = field(9, 11, |row, column| is_wall(row, column).then_some("."));
    settle(&board, Moves::King, &[run(41)], &[run(42), run(60)]);
}

#[test]
fn two_doors_join_only_three_rooms() {
    let board = field(9, 14, |row, column| ((row == 4) != (column % 5 == 4)).then_some("."));
    settle(&board, Moves::King, &[run(50)], &[run(51), run(52)]);
}

#[test]
fn long_tiles_take_part() {
    let board = field(7, 7, |row, column| ((row, column) == (0, 1)).then_some("qu"));
    settle(&board, Moves::Orthogonal, &[run(47) + "qu"], &[run(48) + "qu", run(30) + "q"]);
}

#[test]
fn two_parts_of_a_word_cannot_cross() {
    let marks = [((0, 4), "a"), ((8, 4), "b"), ((4, 0), "c"), ((4, 8), "d")];
    let board = field(9, 9, |row, column| marks.iter().find(|mark| mark.0 == (row, column)).map(|mark| mark.1));
    let word = |order: &str, gaps: [usize; 3]| {
        let parts = order.chars().zip(gaps.into_iter().chain([0])).map(|(mark, gap)| format!("{mark}{}", run(gap)));
        parts.collect::<String>()
    };
    let crossing = [word("abcd", [15, 11, 15]), word("abdc", [21, 13, 21]), run(4) + &word("cdba", [13, 9, 19])];
    settle(&board, Moves::Orthogonal, &[word("acbd", [15, 11, 15]), word("adbc", [13, 13, 13])], &crossing);
    settle(&board, Moves::King, &crossing[..1], &[]);
}
