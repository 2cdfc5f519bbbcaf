//! The walk against brute force, and the kernel and the cell-per-letter model against the walk.

use std::collections::BTreeSet;
use std::time::Duration;

use super::*;
use crate::ErrorKind;
use crate::definition::{Context, Definition, Detail, Engine, Task};
use crate::engine::{Conflict, Constraint, Limits};
use crate::plugins::words::walk::{Patience, Walk};
use crate::plugins::words::{Finder, Found, PathView, Paths, WordList, find};
use gridwright_core::kernels::letters::scan::Level;

/// Hands every word to the cell-per-letter model at the first step.
const IMPATIENT: Patience = Patience { steps: 0, visits: 0 };

/// Uses all three ways to narrow a path.
struct Fussy;

impl Fussy {
    fn allows(path: &[Cell]) -> bool {
        let leaps_back = path.windows(2).any(|pair| pair[1].index() + 2 < pair[0].index() && pair[1].index() % 2 == 0);
        !leaps_back && path.get(1) != Some(&Cell::new(1)) && !path[path.len() - 1].index().is_multiple_of(3)
    }
}

impl Constraint<Paths> for Fussy {
    fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
        let last = view.last().index();
        view.keep_steps(|_, next| !(next.index() + 2 < last && next.index() % 2 == 0));
        if last.is_multiple_of(3) {
            view.forbid_end();
        }
        Conflict::unless(view.path().get(1) != Some(&Cell::new(1)))
    }
}

fn words_of(found: &[Found]) -> Vec<&str> {
    found.iter().map(Found::word).collect()
}

#[test]
fn both_models_agree_with_brute_force() {
    let mut random = Random::new(1);
    let mut total = 0;
    for round in 0..270 {
        let tiles: &[&str] =
            [&["a", "b"][..], &["a", "a", "a", "b", "."], &["a", "b", "ab", "ba", "c", "."]][round / 3 % 3];
        let height = 1 + random.below(4);
        let width = 1 + random.below(4);
        let board = random_board(&mut random, height, width, tiles);
        let words = random_words(&mut random, 20, 7, &["a", "a", "b"]);
        let moves = ALL_MOVES[round % 3];
        let min_length = random.below(4);
        let fussy = random.below(3) == 0;
        let finder = Finder::new(WordList::new(&words).unwrap()).moves(moves).min_length(min_length);
        let finder = if fussy { finder.rule(Fussy) } else { finder };
        let allowed = |path: &[Cell]| !fussy || Fussy::allows(path);
        let is_there =
            |word: &&str| word.len() >= min_length && all_paths(&board, moves, word).iter().any(|path| allowed(path));
        let expected: BTreeSet<&str> = words.iter().map(String::as_str).filter(is_there).collect();
        for found in [finder.find(&board), finder.describe(finder.search_with(&board, &Limits::new(), IMPATIENT).hits)]
        {
            assert_eq!(words_of(&found), Vec::from_iter(expected.clone()), "{moves}\n{board}");
            for Found { word, path } in &found {
                assert!(is_legal(&board, moves, path) && allowed(path) && spelling(&board, path) == *word);
            }
        }
        total += expected.len();
    }
    assert!(total > 600);
}

#[test]
fn following_a_path_agrees_with_brute_force() {
    let mut random = Random::new(4);
    let mut total = 0;
    for round in 0..60 {
        let board = random_board(&mut random, 2, 3, &["a", "a", "b", "ab", "."]);
        let words = random_words(&mut random, 12, 4, &["a", "a", "b"]);
        let moves = ALL_MOVES[round % 3];
        let finder = Finder::new(WordList::new(&words).unwrap()).moves(moves).rule(Fussy);
        let terrain = finder.terrain(&board);
        for _ in 0..300 {
            let path: Vec<Cell> = (0..=random.below(3)).map(|_| Cell::new(random.below(6))).collect();
            let word = spelling(&board, &path);
            let is_there = words.contains(&word) && is_legal(&board, moves, &path) && Fussy::allows(&path);
            let followed = Walk::new(&finder, &terrain).follow(&path).map(|hit| finder.spelling(hit.node));
            assert_eq!(followed, is_there.then_some(&*word), "{moves} {path:?}\n{board}");
            total += usize::from(is_there && path.len() > 1);
        }
    }
    assert!(total > 100);
}

#[test]
fn the_models_agree_on_the_longest_path_among_holes() {
    let mut random = Random::new(2);
    let patient = Patience { steps: u64::MAX, visits: 0 };
    for round in 0..90 {
        let (moves, height, width) =
            [(Moves::Orthogonal, 5, 5), (Moves::King, 2, 8), (Moves::Orthogonal, 2, 40)][round % 3];
        let board = random_board(&mut random, height, width, &["a", "a", "a", "a", "a", "a", ".", ".", ".", "b"]);
        let words = (1..22).flat_map(|run| ["a".repeat(run), format!("{0}b{0}", "a".repeat(run / 2))]);
        let finder = Finder::new(WordList::new(words).unwrap()).moves(moves);
        let [walked, placed] = [patient, IMPATIENT]
            .map(|patience| finder.describe(finder.search_with(&board, &Limits::new(), patience).hits));
        assert_eq!(words_of(&placed), words_of(&walked), "{moves}\n{board}");
    }
}

#[test]
fn the_kernel_agrees_with_the_walk_at_every_level() {
    let mut random = Random::new(3);
    let many: Vec<String> = ('а'..='я').chain('α'..='ρ').chain('か'..='こ').map(String::from).collect();
    let many: Vec<&str> = many.iter().map(String::as_str).collect();
    let latin = ["a", "e", "s", "t", "z", "q", "u"];
    let mut total = 0;
    for (letters, extras, longest) in
        [(&latin[..], ["qu", "st", ".", "E", "é"], 9), (&many[..], ["аб", "ΑΒ", ".", "Я", "z"], 3)]
    {
        let list = WordList::new(random_words(&mut random, 4000, longest, letters)).unwrap();
        // More boards than there are stamps, so that those wrap.
        for round in 0..300 {
            let height = 1 + random.below(8);
            let width = 1 + random.below(63 / height + 1).min(64 / height - 1).min(62);
            let tiles = if round % 4 == 0 { letters.to_vec() } else { [letters, &extras].concat() };
            let board = random_board(&mut random, height, width, &tiles);
            let finder = Finder::new(list.clone()).moves(ALL_MOVES[round % 2]).min_length(random.below(5));
            let hits = finder.search(&board, &Limits::new()).hits;
            let expected: Vec<u32> = hits.iter().map(|hit| hit.node).collect();
            for level in [Level::Portable, Level::Best] {
                assert_eq!(finder.scan(&board, level).as_ref(), Some(&expected), "{level:?}\n{board}");
            }
            assert_eq!(finder.scan_score(&board), Some(finder.score_of(&hits)));
            total += expected.len();
        }
    }
    assert!(total > 10_000);
}

#[test]
fn the_kernel_hands_back_a_repetitive_board() {
    let finder = Finder::new(WordList::new(["a".repeat(25), "a".repeat(26)]).unwrap()).moves(Moves::King);
    let board = "aaaaa\n".repeat(5).parse().unwrap();
    assert_eq!([Level::Portable, Level::Best].map(|level| finder.scan(&board, level)), [None, None]);
    assert_eq!((finder.words(&board), finder.score(&board)), (vec!["a".repeat(25).as_str()], 11));
}

#[test]
fn a_large_alphabet_keeps_its_letters_apart() {
    let letters: Vec<char> = ('一'..).take(900).collect();
    let words = letters.windows(2).map(String::from_iter);
    let board: String = [0, 1, 27, 54, 55, 755, 26, 898, 899].map(|index| letters[index]).iter().collect();
    let expected = [0, 54, 898].map(|index| String::from_iter(&letters[index..index + 2]));
    assert_eq!(words_of(&find(&board, words).unwrap()), expected);
}

#[test]
fn case_never_counts_and_accents_do_unless_folded() {
    let list = WordList::new(["cafe", "Café", "CAFÉ", "Straße", "zèbre", "éte"]).unwrap();
    let board = "CAFE\u{301}TE.\nSTRASSE".parse().unwrap();
    assert_eq!(Finder::new(list.clone()).words(&board), ["Café", "éte", "Straße"]);
    assert_eq!(Finder::new(list.folding_accents().unwrap()).words(&board), ["cafe", "Café", "éte", "Straße"]);
}

#[test]
fn a_minimum_length_counts_letters_however_long() {
    let alphabet: String = ('a'..='z').chain('а'..='я').collect();
    let words = [30, 39, 40].map(|length| alphabet.chars().take(length).collect::<String>());
    let finder = Finder::new(WordList::new(&words).unwrap()).min_length(40);
    let board = alphabet.parse().unwrap();
    assert_eq!((finder.words(&board), finder.score(&board)), (vec![words[2].as_str()], 11));
}

#[test]
fn boggle_scores_the_same_on_both_engines() {
    let text =
        "kind = 'boggle'\ngrid = 'qit/res'\nwords = ['quit', 'quiet', 'quires', 'it', 'qi', 'site', 'quest', 'tier']";
    for (engine, name) in [(Engine::Auto, "kernel"), (Engine::General, "general")] {
        let context = Context::default().with_engine(engine).with_detail(Detail::Line);
        let outcome = Definition::parse(text, &context).unwrap().run(Task::Solve, &context).unwrap();
        assert_eq!((outcome.to_line().as_str(), outcome.engine()), ("10", name));
    }
}

#[test]
fn limits_stop_both_models() {
    struct NeverEnds;
    impl Constraint<Paths> for NeverEnds {
        fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
            view.forbid_end();
            Ok(())
        }
    }
    let finder = Finder::new(WordList::new(["a".repeat(40)]).unwrap()).rule(NeverEnds);
    let board = "aaaaaaaa\n".repeat(8).parse().unwrap();
    for limits in [Limits::new().guesses(10), Limits::new().timeout(Duration::from_millis(50))] {
        assert_eq!(finder.find_within(&board, &limits).unwrap_err().kind(), ErrorKind::Stopped);
        assert_ne!(finder.search_with(&board, &limits, IMPATIENT).end, crate::engine::End::Exhausted);
    }
}

#[test]
fn the_system_list_prefers_small_letters_and_has_no_possessives() {
    let list = WordList::of_dictionary("Bill\nBill's\nOslo\nbill\n").unwrap();
    assert_eq!(list.words().collect::<Vec<_>>(), ["bill", "Oslo"]);
}
