//! Generated word searches, checked by scanning every line of the board.

use super::*;
use crate::definition::{Context, Task};
use crate::grid::{Grid, Step};
use crate::plugins::words::{Generated, Generator, WordList};

fn generator(words: &[impl AsRef<str>], height: usize, width: usize) -> Generator {
    Generator::new(WordList::new(words).unwrap(), Grid::new(height, width).unwrap())
}

fn times_hidden(puzzle: &Generated, word: &str) -> usize {
    let word: String = word.to_uppercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let board = puzzle.letters();
    let length = word.chars().count();
    let run = |cell, step| std::iter::once(cell).chain(board.grid().ray(cell, step)).take(length).collect::<Vec<_>>();
    let runs = board.grid().cells().flat_map(|cell| Step::KING.map(|step| run(cell, step)));
    let runs = runs.filter(|run| spelling(board, run) == word).map(std::collections::BTreeSet::from_iter);
    runs.collect::<std::collections::BTreeSet<_>>().len()
}

fn leftover(puzzle: &Generated) -> String {
    puzzle.definition().run(Task::Solve, &Context::default()).unwrap().field("leftover").unwrap()
}

#[test]
fn thirty_words_fit_fifteen_by_fifteen() {
    let letters: Vec<&str> = "e e e a a i i o o t t n n s s r r l d c u m p g h b".split(' ').collect();
    for seed in 0..5 {
        let mut random = Random::new(seed);
        let words: Vec<String> =
            (0..30).map(|at| (0..5 + at % 4).map(|_| pick(&mut random, &letters)).collect()).collect();
        let puzzle = generator(&words, 15, 15).puzzle(seed).unwrap();
        assert!(words.iter().all(|word| times_hidden(&puzzle, word) == 1), "{}", puzzle.letters());
    }
}

#[test]
fn short_nested_and_mirrored_words_occur_once() {
    let words = ["cat", "catalog", "level", "pots", "stop", "ox", "Ice cream", "z"];
    let banned = ["at t", "cog", "ta ta", "ee"];
    for seed in 0..20 {
        let puzzle = generator(&words, 10, 10).banned(WordList::new(banned).unwrap()).puzzle(seed).unwrap();
        assert!(words.iter().all(|word| times_hidden(&puzzle, word) == 1), "{}", puzzle.letters());
        assert!(banned.iter().all(|word| times_hidden(&puzzle, word) == 0), "{}", puzzle.letters());
        assert_eq!(puzzle.words().iter().map(|found| found.word()).collect::<Vec<_>>(), words);
    }
}

#[test]
fn directions_shape_and_script_are_kept() {
    let corners = [0, 7, 56, 63].map(Cell::new);
    let shape = Grid::new(8, 8).unwrap().without(corners);
    let generator = Generator::new(WordList::new(["волк", "ёж", "шалаш", "лиса"]).unwrap(), shape.clone());
    for seed in 0..10 {
        let puzzle = generator.clone().directions([Step::LEFT, Step::DOWN]).puzzle(seed).unwrap();
        assert_eq!(puzzle.letters().grid(), &shape);
        assert!(puzzle.letters().tiles().joined().chars().all(|c| ('Ё'..='Я').contains(&c)));
        for path in puzzle.words().iter().map(|found| found.path()) {
            assert!([-1, 8].contains(&(path[1].index() as isize - path[0].index() as isize)));
        }
    }
}

#[test]
fn the_leftover_cells_spell_the_message() {
    let words = ["pear", "plum", "apple", "melon", "lemon", "grape"];
    for seed in 0..5 {
        assert_eq!(leftover(&generator(&words, 6, 6).message("Eat up, now, do!").puzzle(seed).unwrap()), "EATUPNOWDO");
        assert!(leftover(&generator(&words, 9, 9).message("Eat up").puzzle(seed).unwrap()).starts_with("EATUP"));
    }
}

#[test]
fn a_seed_gives_one_puzzle() {
    let board =
        |seed| generator(&["heron", "stork", "crane", "ibis"], 6, 7).puzzle(seed).unwrap().letters().to_string();
    assert_ne!(board(1), board(2));
    insta::assert_snapshot!(board(1), @"
    STORKOC
    NTRINOR
    NOECIIA
    NIREOBN
    QIUECIE
    KSSWHSH
    ");
}

#[test]
fn an_impossible_request_names_its_cause() {
    let banned = WordList::new(["rat"]).unwrap();
    for (generator, cause) in [
        (generator(&["cat", "elephant"], 5, 5), "no room for \"elephant\""),
        (generator(&["abc", "def", "ghi", "jkl"], 3, 3), "no room for \""),
        (generator(&["cat", "scat", "cater"], 9, 9), "\"cat\" cannot be hidden exactly once"),
        (generator(&["an", "banana"], 9, 9), "inside \"banana\" twice"),
        (generator(&["pots", "stop"], 9, 9).directions([Step::RIGHT]), "backwards"),
        (generator(&["start"], 9, 9).banned(banned), "banned word \"rat\""),
        (generator(&["cow"], 3, 3).message("far too long"), "no room for the message"),
        (generator(&["cow"], 1, 9).message("ratrat").banned(WordList::new(["ra"]).unwrap()), "stray \"ra\""),
        (generator(&["cow"], 3, 3).directions(Step::KNIGHT), "direction"),
    ] {
        let message = generator.puzzle(0).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn no_offensive_word_is_spelled_by_chance() {
    let words = ["otter", "walrus", "starfish", "anchor", "coast", "seaweed"];
    let rude = ["ass", "arse", "sex", "tit", "shit", "rape", "anal", "nazi", "wank", "puta"];
    let is_spoilt = |puzzle: &Generated| {
        let leftover = leftover(puzzle).to_lowercase();
        rude.iter().any(|word| times_hidden(puzzle, word) > 0 || leftover.contains(word))
    };
    let spoilt = |generator: Generator| (0..30).filter(|&seed| is_spoilt(&generator.puzzle(seed).unwrap())).count();
    assert_eq!(spoilt(generator(&words, 14, 14).directions([Step::RIGHT])), 0);
    assert!(spoilt(generator(&words, 14, 14).allow_offensive(true)) > 10);
}

#[test]
fn nor_do_placed_words_spell_one_between_them() {
    let row = |allows, seed| {
        let generator = generator(&["bus", "hit"], 1, 6).directions([Step::RIGHT]).allow_offensive(allows);
        generator.puzzle(seed).unwrap().letters().to_string()
    };
    assert!((0..40).any(|seed| row(true, seed).contains("SHIT")));
    assert!((0..40).all(|seed| !row(false, seed).contains("SHIT")));
}

#[test]
fn the_setter_s_own_words_may_hold_one() {
    let words = ["Scunthorpe", "class", "Lana", "sex"];
    for seed in 0..10 {
        let puzzle = generator(&words, 12, 12).message("Pass the grapes").puzzle(seed).unwrap();
        assert!(
            words.iter().chain(&["cunt", "anal"]).all(|word| times_hidden(&puzzle, word) == 1),
            "{}",
            puzzle.letters()
        );
        assert!(leftover(&puzzle).starts_with("PASSTHEGRAPES"));
    }
}

#[test]
fn words_with_the_same_letters_share_one_place() {
    let puzzle = generator(&["were", "we're", "well"], 6, 6).puzzle(1).unwrap();
    assert_eq!(puzzle.words().iter().map(|found| found.word()).collect::<Vec<_>>(), ["were", "we're", "well"]);
    assert_eq!(puzzle.words()[0].path(), puzzle.words()[1].path());
    assert_eq!(times_hidden(&puzzle, "were"), 1);
}
