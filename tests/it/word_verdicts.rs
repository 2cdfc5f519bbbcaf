//! A word puzzle is answered for the words that were meant, or refused with the cause.

use gridwright::Error;
use gridwright::definition::{Context, Definition, Definitions, Outcome, Task};
use gridwright::words::{Finder, WordList};
use serde_json::{Value, json};

use crate::support::run;

const ROWS: [&str; 5] = ["HERONQ", "ZIBISJ", "CRANEV", "WXKYMU", "QSTORK"];
const WORDS: [&str; 5] = ["HERON", "IBIS", "CRANE", "STORK", "EGRET"];

fn outcomes(input: impl AsRef<[u8]>, context: &Context) -> Vec<Result<Outcome, Error>> {
    Definitions::new(input.as_ref(), context).map(|(_, read)| read?.run(Task::Solve, context)).collect()
}

/// For each puzzle, the words that were found and after `/` those that were not; or its error.
fn verdicts(input: impl AsRef<[u8]>, context: &Context) -> Vec<String> {
    let verdict = |outcome: Outcome| {
        format!("{} / {}", outcome.to_line(), outcome.field::<Vec<String>>("missing").unwrap_or_default().join(", "))
    };
    outcomes(input, context).into_iter().map(|it| it.map_or_else(|error| error.to_string(), verdict)).collect()
}

fn word_search() -> Context {
    Context::default().with_option("kind", "word-search")
}

fn with_list(board: impl AsRef<[u8]>, list: impl AsRef<[u8]>) -> String {
    verdicts(board, &Context::default().with_file("words", list)).concat()
}

fn board(between: &str) -> String {
    ROWS.map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(between) + "\n").concat()
}

#[test]
fn a_list_with_no_heading_is_the_board_s_list() {
    let numbered: Vec<String> = WORDS.iter().zip(1..).map(|(word, number)| format!("{number}. {word}")).collect();
    let mut lists = [",", ", ", ";", "\t", " ", "   ", " | ", "\n"].map(|between| WORDS.join(between)).to_vec();
    lists.extend([numbered.join("\n"), format!("- {}", WORDS.join("\n- ")), format!("Birds: {}", WORDS.join(", "))]);
    for between in ["", " ", ",", "\t"] {
        for list in lists.iter().flat_map(|list| [list.clone(), list.to_lowercase()]) {
            let board = board(between);
            let mut texts = vec![
                format!("{list}\n\n{board}"),
                format!("{board}\n{list}\n"),
                format!("At the lake\n\n{board}\n{list}\n\nGood luck to all.\n"),
                format!("Waders\n\n{list}\n\n{board}"),
            ];
            // Straight after packed rows, a word could be a mistyped row.
            if !(between.is_empty() && list.lines().all(|line| line.chars().all(char::is_alphabetic))) {
                texts.extend([format!("{list}\n{board}"), format!("{board}{list}\n")]);
            }
            for text in texts {
                let read = verdicts(&text, &word_search()).join("\n").to_lowercase();
                assert_eq!(read, "crane, heron, ibis, stork / egret", "\n{text}");
            }
        }
    }
}

#[test]
fn a_list_may_stand_beside_the_board_or_come_in_parts() {
    let beside = |between: &str, gap: &str| -> String {
        board(between).lines().zip(WORDS).map(|(row, word)| format!("{row}{gap}{word}\n")).collect()
    };
    let spaced = board(" ");
    for text in [
        beside(",", ",,"),
        beside(" ", "    "),
        format!("{spaced}\n{}\n", WORDS.join("\n\n")),
        format!("{}\n\n{spaced}", [WORDS, WORDS, WORDS].concat().join("\n\n")),
        format!("{spaced}\nWords:\n{}\n", WORDS.join("\n\n")),
        format!("{spaced}\nWords:\nHERON\nIBIS\n\nCRANE\nSTORK\nEGRET\n"),
        format!("Words:\nHERON\nIBIS\n\nCRANE, STORK, EGRET\n\n{spaced}"),
        format!("{}\n{}\n", json!(ROWS), WORDS.join(", ")),
    ] {
        assert_eq!(verdicts(&text, &word_search()), ["CRANE, HERON, IBIS, STORK / EGRET"], "\n{text}");
    }
}

#[test]
fn a_size_above_packed_rows_is_no_title_in_doubt() {
    for size in ["5x6", "5 x 6", "5 6", "5"] {
        assert_eq!(with_list(format!("{size}\n{}", board("")), "ibis\n"), "ibis / ", "{size}");
    }
}

#[test]
fn each_board_of_a_batch_keeps_its_own_unheaded_list() {
    let (birds, pets) = (board(" "), "C A T\nD O G\n");
    for text in
        [format!("{birds}\nibis\nheron\n\n{pets}\ncat\ndog\n"), format!("ibis\nheron\n\n{birds}\ncat\ndog\n\n{pets}")]
    {
        assert_eq!(verdicts(&text, &word_search()), ["heron, ibis / ", "cat, dog / "], "\n{text}");
    }
}

#[test]
fn no_dictionary_is_searched_while_some_writing_may_be_the_list() {
    let spaced = board(" ");
    for text in [
        format!("EGRET, SNIPE\n{spaced}"),
        format!("{spaced}\negret\nsnipe\nrail\n"),
        format!("Heron\n\n{spaced}"),
        format!("{spaced}\nLook for the heron and the ibis.\n"),
        format!("heron, ibis\n{spaced}crane, stork\n"),
        json!({ "board": ROWS, "answers": ["heron", "ibis"] }).to_string(),
        "CAT\nOXY\nWZQ\n\nCAT\nCOW\nEMU\n".to_owned(),
    ] {
        let read = verdicts(&text, &word_search());
        assert!(read[0].contains("may be the word list") && read[0].contains("--words"), "\n{text}\n{read:?}");
    }
    let titled = Definition::read(&format!("Waders\n\n{spaced}\nHave a good day.\n"), &word_search()).unwrap();
    assert_eq!(titled.title(), Some("Waders"));
    assert!(!titled.export("toml", &word_search()).unwrap().contains("words"));
}

#[test]
fn a_board_settles_how_its_list_is_read_or_the_list_is_refused() {
    for (board, list, verdict) in [
        ("area51/xxxxxx", "Area 51\nRoute 66\n", "Area 51 / Route 66"),
        ("foxq/qqqq", "fox 12\nowl 7\n", "fox / owl"),
        ("foxq/qqqq", "fox - sly\nowl - wise\nyak\n", "fox / owl, yak"),
        ("redfox/qqqqqq", "red fox\nbarn owl\n", "red fox / barn owl"),
        ("foxq/qqqq", "fox owl yak\nelk cod ant\n", "fox / owl, yak, elk, cod, ant"),
    ] {
        assert_eq!(with_list(board, list), verdict);
    }
    for (board, list, format) in [
        ("area51/xxxxxx", "area 51\nroute 66\n", "lines"),
        ("foxq/qqqq", "Fox 12\nOwl 7\n", "counts"),
        ("foxq/qqqq", "fox 12\nowl 7\nyak\n", "counts"),
        ("foxq/owlq", "fox owl\nyak elk\n", "spaced"),
        ("bigredfox/qqqqqqqqq", "big red fox\nold barn owl\n", "lines"),
        ("romeitaly/qqqqqqqqq", "Rome, Italy\nOslo, Norway\n", "lines"),
        ("upaway/qqqqqq", "Up: Away\nDown: Under\n", "lines"),
        ("foxq/qqqq", "fox - sly\nbarn owl\n", "definitions"),
        ("gladq/sadqq", "glad: happy, merry\nsad: blue, low\n", "definitions"),
        ("foxq/qqqq", "Beasts: fox\nBirds: owl\n", "delimited"),
        ("1984/acdc", "1984\nAC/DC\n", "lines"),
    ] {
        let refusal = with_list(board, list);
        assert!(
            refusal.contains("more than one way") && refusal.contains(&format!("--list-format {format}")),
            "{list}{refusal}"
        );
        let stated = Context::default().with_file("words", list).with_option("list-format", format);
        let found = outcomes(board, &stated).remove(0).unwrap().to_line();
        assert!(!found.is_empty(), "{list}");
    }
}

#[test]
fn the_stated_format_is_for_a_list_beside_the_board_too() {
    let context = word_search().with_option("list-format", "spaced");
    let (sheet, definition) =
        ("f o x\no w l\n\nWords: fox owl", "kind = 'word-search'\ngrid = 'fox/owl'\nwords = 'fox owl'");
    assert!(verdicts(sheet, &word_search())[0].contains("--list-format spaced"));
    assert_eq!(verdicts(definition, &word_search()), [" / fox owl"]);
    for text in [sheet, definition] {
        assert_eq!(verdicts(text, &context), ["fox, owl / "], "{text}");
    }
}

#[test]
fn with_no_board_a_close_call_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list.txt");
    let generate = |list: &str| {
        std::fs::write(&path, list).unwrap();
        run(&["generate", "word-search", "--seed", "1", "--words", path.to_str().unwrap()], "")
    };
    for list in ["route 66\narea 51\n", "Rome, Italy\nOslo\nBern\n", "big red fox\nold barn owl\n"] {
        let refused = generate(list);
        assert!(refused.code == 2 && refused.err.contains("--list-format"), "{refused:?}");
    }
    for list in ["red fox\nbarn owl\n", "fox - sly\nowl - wise\n", "fox, owl\nyak, elk\n", "fox owl yak\n"] {
        let made = generate(list);
        assert!(made.code == 0 && made.err.is_empty(), "{made:?}");
    }
}

#[test]
fn a_guessed_encoding_is_named_and_loses_no_word() {
    // "čaj" in Windows-1250, which looks like "èaj" in Windows-1252.
    let tea = b"\xE8aj\nsok\n";
    assert!(with_list("čaj\nsok\n", tea).contains("--list-encoding"));
    let stated = Context::default().with_file("words", tea).with_option("list-encoding", "windows-1250");
    assert_eq!(verdicts("čaj\nsok\n", &stated), ["čaj, sok / "]);
    let folded = Context::default().with_file("words", tea).with_option("fold-accents", "true");
    assert!(verdicts("čaj\nsok\n", &folded)[0].contains("--list-encoding"));
    let merged = Context::default().with_file("words", tea).with_option("word", "kos");
    assert!(verdicts("čaj\nsok\n", &merged)[0].contains("--list-encoding"));
    assert!(with_list(tea, "čaj\nsok\n").contains("the board is not UTF-8"));

    // Every word at risk is on the board, so its other letters say nothing against the guess.
    let context = Context::default().with_file("words", b"caf\xE9\nthe\n");
    let outcome = outcomes("café\nàxxx\n", &context).remove(0).unwrap();
    assert_eq!(outcome.to_line(), "café");
    assert!(outcome.warnings().concat().contains("is read as windows-125"), "{:?}", outcome.warnings());
}

#[test]
fn words_with_the_same_letters_are_each_reported() {
    let words = ["were", "We're", "WERE", "we’re", "its", "it's"];
    let finder = Finder::new(WordList::new(words).unwrap());
    assert_eq!(finder.words(&"we/er".parse().unwrap()), ["were", "We're"]);
    assert_eq!(finder.score(&"we/er".parse().unwrap()), 1);
    let context = Context::default();
    let keys = json!({ "kind": "word-search", "grid": "were", "words": words, "chosen": ["r1c1 r1c2 r1c3 r1c4"] });
    let definition = Definition::read(&keys.to_string(), &context).unwrap();
    assert_eq!(verdicts(keys.to_string(), &context), ["were, We're / its, it's"]);
    assert_eq!(definition.run(Task::Count, &context).unwrap().count(), Some(2));
    let checked = definition.run(Task::Check, &context).unwrap();
    assert_eq!(checked.message(), Some("Words found: 2 of 4. Not on the board: its, it's."));
}

#[test]
fn other_moves_are_named_when_they_would_find_a_missing_word() {
    let solve = |kind: &str, moves: &str| {
        let keys = json!({ "kind": kind, "moves": moves, "grid": "cow/xae/xbt", "words": ["cow", "cat", "cab", "owe", "emu"] });
        outcomes(keys.to_string(), &Context::default()).remove(0).unwrap()
    };
    let sideways = solve("word-search", "orthogonal");
    assert_eq!(sideways.field::<Value>("other_moves"), Some(json!({ "straight": ["cat"], "king": ["cab", "cat"] })));
    assert!(
        sideways.to_string().ends_with("--moves straight would find cat\n--moves king would find cab, cat\n"),
        "{sideways}"
    );
    let straight = solve("word-search", "straight");
    assert_eq!(straight.field::<Value>("other_moves"), Some(json!({ "orthogonal": ["owe"], "king": ["cab", "owe"] })));
    for quiet in [solve("word-search", "king"), solve("boggle", "straight")] {
        assert_eq!((quiet.field::<Value>("other_moves"), quiet.message()), (None, None));
    }
}

#[test]
fn a_look_with_other_moves_that_is_cut_short_leaves_the_answer() {
    // Straight lines settle this at once, and winding paths take far more guesses than a look may.
    let grid = format!("{}aaaaaaab", "aaaaaaaa/".repeat(7));
    let keys = json!({ "kind": "word-search", "moves": "straight", "grid": grid, "words": ["ab", "a".repeat(64)] });
    assert_eq!(verdicts(keys.to_string(), &Context::default()), [format!("ab / {}", "a".repeat(64))]);
}
