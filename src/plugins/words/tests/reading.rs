//! Boards and lists in every layout read back the same, and faults name their line.

use super::*;
use crate::definition::{Context, Definition, Definitions, Task};
use crate::plugins::words::read::{Cutting, NotedList, Qu, Worksheet, WorksheetReader};
use crate::plugins::words::{ListFormat, WordList};
use crate::read::Lines;
use crate::{Error, ErrorKind};

/// A list as `--words` reads it.
fn read_list(text: &str) -> Result<WordList, Error> {
    NotedList::read(text.as_bytes(), None, None)?.compile()
}

fn sheets(text: &str, qu: Qu) -> Vec<Worksheet> {
    let mut lines = Lines::new(text);
    let mut sheets = WorksheetReader::new(Cutting { qu, grammar: None }, None, None, Moves::Orthogonal);
    std::iter::from_fn(|| lines.peek(0).is_some().then(|| sheets.step(&mut lines))).flatten().collect()
}

/// Each board on one line, or its error.
fn boards(text: &str, qu: Qu) -> Vec<String> {
    let one_line = |letters: Letters| letters.to_string().trim_end().replace('\n', "/");
    let board = |sheet: Worksheet| sheet.letters.unwrap().map_or_else(|error| error.to_string(), one_line);
    sheets(text, qu).into_iter().map(board).collect()
}

fn layouts(board: &Letters) -> Vec<String> {
    let rows: Vec<Vec<&str>> = board.rows().collect();
    let each = |before: &str, between: &str, after: &str| -> String {
        rows.iter().map(|row| format!("{before}{}{after}", row.join(between))).collect()
    };
    let rule = format!("+{}\n", "---+".repeat(rows[0].len()));
    let columns: Vec<String> = (1..=rows[0].len()).map(|column| column.to_string()).collect();
    let numbered: String =
        rows.iter().zip(1..).map(|(row, number)| format!("{number:2} {}\n", row.join(" "))).collect();
    vec![
        board.to_string(),
        each("", " ", "\n"),
        each("   ", "  ", " \r\n"),
        each("", " ", "\n\n"),
        each("", " ", "/"),
        each("", ",", "\n"),
        each("", ", ", ",\n"),
        each(";\"", "\";\"", "\";;\n"),
        each("", "\t", "\n"),
        each("", "\u{3000}", "\n"),
        each("│ ", " ", " │\n"),
        rule.clone() + &each("| ", " | ", &format!(" |\n{rule}")),
        serde_json::to_string(&rows).unwrap(),
        serde_json::to_string_pretty(&serde_json::json!({ "board": rows })).unwrap(),
        format!("board = [\n{}]", each("    ['", "', '", "'],\n")),
        format!("char[][] board = {{{}}};", each("{'", "','", "'},")),
        format!("Animals\n\n{}\nFind them all, if you can!\n", each("", " ", "\n")),
        format!("Farm animals,,\n,,\n{}", each("", ",", "\n")),
        format!("Puzzle 3: at the zoo\n{board}"),
        format!("   {}\n{numbered}", columns.join(" ")),
    ]
}

#[test]
fn a_board_reads_back_from_every_layout() {
    let mut random = Random::new(7);
    let scripts: [&[&str]; 5] = [
        &["a", "b", "q", "u"],
        &["A", "B", "Qu", "Z"],
        &["É", "E\u{301}", "Ж", "Ω"],
        &["ね", "こ", "猫", "कि"],
        &["x", "y", "z", "w", "v", "."],
    ];
    for round in 0..100 {
        let height = 2 + random.below(11);
        let width = 2 + random.below(11);
        let board = random_board(&mut random, height, width, scripts[round % 5]);
        assert_eq!(board.to_string().parse(), Ok(board.clone()));
        for text in layouts(&board) {
            let read: Vec<_> = sheets(&text, Qu::WhenMarked).into_iter().map(|sheet| sheet.letters.unwrap()).collect();
            assert!(read == [Ok(board.clone())], "{text}\n{:?}", boards(&text, Qu::WhenMarked));
        }
    }
}

#[test]
fn narrow_boards_print_so_that_they_parse() {
    for rows in [&[&["Qu"][..]][..], &[&["Qu"], &["."], &["a"]], &[&["ab", "cd"]], &[&["a"], &["b"]], &[&[".", "a"]]] {
        let board = Letters::from_rows(rows.iter().copied()).unwrap();
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn other_boards_read_as_meant() {
    for (text, expected) in [
        ("[\"abc\", \"def\"]", &["abc/def"][..]),
        ("[[\"a\"]]\n", &["a"]),
        ("[[\"a\"],[\"b\"]]\n", &["a/b"]),
        ("[[\"\\u00e9\", null], [\"b\", \"c\"]]", &["é./bc"]),
        ("ａｂ\nｃｄ", &["ab/cd"]),
        ("QuIT\nABC\nDEF", &["Qu I T/A B C/D E F"]),
        ("a,,c\nd,e,f", &["a.c/def"]),
        ("  a\nb c d\n  e", &[".a./bcd/.e."]),
        ("ab\ncd\n\nef\ngh\n", &["ab/cd", "ef/gh"]),
        ("ab/cd\nef/gh\n", &["ab/cd", "ef/gh"]),
        ("ZOO ANIMALS\nABCD\nEFGH\nIJKL", &["ABCD/EFGH/IJKL"]),
        ("Animals\nABCDEFG\nHIJKLMN\nOPQRSTU", &["ABCDEFG/HIJKLMN/OPQRSTU"]),
        ("ABCDEF\nABC DEF\nABCDEF", &["ABCDEF/ABCDEF/ABCDEF"]),
        ("ab\ncd\nef\n\ngh\nij\nkl", &["ab/cd/ef", "gh/ij/kl"]),
        ("ab\ncd\nef\n\n\ngh\nij\nkl\nmn", &["ab/cd/ef", "gh/ij/kl/mn"]),
        ("A ING B\nC D E\nF G Ing", &["A ING B/C D E/F G Ing"]),
        ("Abc\nDef\nGhi", &["Abc/Def/Ghi"]),
        ("ZOO\n\nA B C\nD E F\n\nNo. 12\n", &["ABC/DEF"]),
        ("PETS\nA B C\nD E F", &["ABC/DEF"]),
        ("Row 1: ABCDE\nRow 2: FGHIJ", &["ABCDE/FGHIJ"]),
        (",A,B,C\n1,x,y,z\n2,u,v,w", &["xyz/uvw"]),
        ("1 2 3\n4 5 6\n7 8 9", &["123/456/789"]),
        ("a,b,c\n,,\nd,e,f\ng,h,i", &["abc/def/ghi"]),
        ("abcd\nefgh\n \nijkl\nmnop", &["abcd/efgh/ijkl/mnop"]),
        ("```json\n[\"ab\", \"cd\"]\n```", &["ab/cd"]),
        ("Quit\nabc\ndef", &["Qu i t/a b c/d e f"]),
        ("sep=;\na;b\nc;d", &["ab/cd"]),
    ] {
        assert_eq!(boards(text, Qu::WhenMarked), expected, "{text}");
    }
    let square = "grid/tale/nose/warm";
    assert_eq!(
        boards("gridtalenosewarm\ngrid tale nose warm\nquit/abc/def", Qu::Always),
        [square, square, "qu i t/a b c/d e f"]
    );
}

#[test]
fn a_bad_board_names_its_line() {
    for (text, line, cause) in [
        ("abcd\nabc\nabcd", 2, "3 cells where the others have 4"),
        ("abc\nabcd\nabcd", 1, "3 cells where the others have 4"),
        ("Abc\nabcd\nabcd", 1, "3 cells"),
        ("A B C D\nA B C D\nA B C", 3, "3 cells"),
        ("A B C D E\nA B C D E\nA B CDE", 3, "3 cells"),
        ("A B C D\nA B C D\nABCD", 3, "1 cell "),
        ("Title here\n\na,b,c\na,b\na,b,c", 4, "2 cells"),
        ("[[\"a\",\"b\"],\n[\"a\",\"b\"],\n[\"a\"]]", 3, "1 cell "),
        ("ab\na?", 2, "\"?\" in column 2 is not a letter"),
        ("ab\na\u{1b}", 2, "\"\\u{1b}\""),
        ("[['a','b'],\n['c','d'", 2, "never closed"),
    ] {
        let read = boards(text, Qu::WhenMarked);
        assert!(
            read.len() == 1 && read[0].starts_with(&format!("line {line}:")) && read[0].contains(cause),
            "{text}: {read:?}"
        );
    }
}

#[test]
fn a_board_that_reads_in_two_ways_is_refused() {
    for (text, cause) in [
        ("abc def ghi", "--layout packed if it is several, or else --layout spaced"),
        ("ab,cd\nef,gh", "--layout delimited"),
        ("ab\ncd\nef\n\ngh\nij\nkl\nmn", "line 4: the rows above and below"),
        ("ABC\nDEF\nGHI\n\nJKL", "line 4: the rows above and below"),
        ("ABCD EFG\nABCDEFG\nABCDEFG", "line 1: `ABCD EFG` could be a row or writing"),
        ("Pets\nabcd\nefgh\nijkl", "line 1: `Pets` could be a row or writing"),
        ("abcd\nefgh\nijkl\nDone", "line 4: `Done` could be a row or writing"),
        ("PETS\nabcd\nefgh", "line 1: `PETS` could be a row or writing"),
        ("PETS\n\nABCD\nEFGH", "line 2: the rows above and below"),
        ("A B C\nwell done all\nD E F", "line 2: this row has only words"),
        ("C,A,T,CAT\nD,O,G,DOG\nX,Y,Z,", "a column has only words"),
    ] {
        let read = boards(text, Qu::WhenMarked);
        assert!(read.len() == 1 && read[0].contains(cause), "{text}: {read:?}");
    }
}

#[test]
fn a_list_below_a_board_is_its_list() {
    let context = Context::default().with_option("kind", "word-search");
    for text in [
        "Pets\n\nCAT\nDOG\n\nWords: dog, cat, emu",
        "C A T\nD O G\nWord list\n\n1. dog\n2. cat\n",
        "board = [['c','a','t'],['d','o','g']], words = ['dog','cat']",
        "board = [['c','a','t'],['d','o','g']]\nwords = ['dog','cat']",
        r#"{"words": ["dog", "cat"], "board": ["cat", "dog"]}"#,
        r#"{"words": ["dog", "cat"], "grid": [["c", "a", "t"], ["d", "o", "g"]], "moves": "king"}"#,
    ] {
        let definition = Definition::read(text, &context).unwrap();
        let saved = Definition::read(&definition.export("toml", &context).unwrap(), &context).unwrap();
        assert_eq!(saved.run(Task::Solve, &context).unwrap().to_line(), "cat, dog", "{text}");
    }
}

#[test]
fn a_list_reads_back_from_every_layout() {
    let words = ["ice cream", "T-shirt", "Élan", "jack-o'-lantern", "101 Dalmatians", "кот"];
    let each =
        |item: &dyn Fn(usize, &str) -> String| (1..).zip(words).map(|(at, word)| item(at, word)).collect::<String>();
    for text in [
        words.join("\n"),
        words.join("\r\n\r\n") + "\r\nICE CREAM",
        words.join(", "),
        each(&|_, word| format!("\u{1b}[1;31m{word}\u{1b}[0m\n")),
        format!("```python\n[{:?},\n{:?},]\n```", &words[..1], &words[1..]),
        words.join(";"),
        words.join("\t"),
        words.join("、"),
        words.join("    "),
        format!("Words: {},\n{}", words[..3].join(", "), words[3..].join(", ")),
        format!("# A comment\nWord list\n-----\nAnimals:\n{}", words.join(" \n")),
        each(&|at, word| format!("{at}. {word}\n")),
        each(&|at, word| format!("({at}) {word} ")),
        each(&|at, word| format!("{at} {word}\n")),
        each(&|at, word| format!("{at}\t{word}\t{}\n", at * 7)),
        each(&|_, word| format!("- [ ] {word}\n")),
        each(&|_, word| format!("• {word}\n")),
        each(&|_, word| format!("\"{word}\",,\n")),
        "Clue,Word\n".to_owned() + &each(&|_, word| format!("\"a clue, of sorts\",{word}\n")),
        serde_json::to_string_pretty(&words).unwrap(),
        serde_json::json!({ "title": "Things", "words": words }).to_string(),
        serde_json::json!(words.map(|word| serde_json::json!({ "word": word, "clue": "x" }))).to_string(),
        format!("words = [{}]", each(&|_, word| format!("\"{word}\",\n"))),
    ] {
        assert_eq!(read_list(&text).unwrap().words().collect::<Vec<_>>(), words, "{text}");
    }
    for text in [
        "cat dog emu",
        "cat\ndog\nemu\ncat\n",
        "cat\n\ndog\nemu\n",
        "['cat', 'dog', 'emu']",
        r#"{"cat":1,"dog":1,"emu":1}"#,
    ] {
        assert_eq!(read_list(text).unwrap().words().collect::<Vec<_>>(), ["cat", "dog", "emu"], "{text}");
    }
    assert_eq!(read_list("1. 234\n2. 99").unwrap().words().collect::<Vec<_>>(), ["234", "99"]);
}

#[test]
fn lists_are_read_by_their_grammar_and_close_calls_are_owned_up_to() {
    for (text, words, rival) in [
        ("3\n\tA notice\nFuchs/Tpm\nEule\nYak/S\n", "Fuchs|Eule|Yak", ""),
        (
            "40\n- po:ponc\nrenard/S.() po:nom is:mas\nNice po:npr\nhibou\tpo:nom\nSan Remo\n",
            "renard|Nice|hibou|San Remo",
            "",
        ),
        ("fox/SM\nowl\nyak/S\n", "fox|owl|yak", ""),
        ("AC/DC\neither/or\n", "AC/DC|either/or", ""),
        ("fox 9,000\nowl's 80\n1st 7\n", "fox|owl's|1st", "counts"),
        ("  12 fox\n   7 owl\n", "fox|owl", "counts"),
        ("word count\nfox 12 0.5%\nowl 7 0.25%\n", "fox|owl", "counts"),
        ("fox,12\nowl,7\n", "fox|owl", ""),
        ("1\tfox\t12\n2\towl\t7\n", "fox|owl", ""),
        ("Rank,Word,Frequency\n1,fox,12\n2,owl,7\n", "fox|owl", ""),
        ("Beasts,\nword,clue\nfox,\"sly,\nand red\"\nowl,wise\n", "fox|owl", ""),
        ("FOX a sly beast, red [n -ES]\nOWL a bird [n -S]\nYAK\n", "FOX|OWL|YAK", "definitions"),
        ("FOX\tto trick [v]\nOWL\t(Old English) a bird\n", "FOX|OWL", ""),
        ("fox: sly, red and quick\nowl: a bird of the night\n", "fox|owl", ""),
        ("Beasts: fox, yak\nBirds: owl, emu\n", "fox|yak|owl|emu", ""),
        ("Apollo 13\nArea 51\nFormula 1\n", "Apollo 13|Area 51|Formula 1", "counts"),
        ("Apollo 13\nMoon\n7 Wonders\nCatch-22\n", "Apollo 13|Moon|7 Wonders|Catch-22", ""),
        ("T. Rex\nE. coli\nJ. S. Bach\n", "T. Rex|E. coli|J. S. Bach", ""),
        ("A stitch in time\nThe tip of the iceberg\n", "A stitch in time|The tip of the iceberg", ""),
        ("fox owl yak emu\nelk cod ant bee\n", "fox|owl|yak|emu|elk|cod|ant|bee", "spaced"),
        ("fox\nready, steady\nowl\nyak\n", "fox|ready|steady|owl|yak", "delimited"),
        ("A. Lincoln\nB. Franklin\n", "Lincoln|Franklin", "numbered"),
        ("sea lion\npolar bear\nfox\n", "sea lion|polar bear|fox", ""),
        ("fox, 42, owl\n", "fox|42|owl", ""),
        ("Alien\n2001: A Space Odyssey\nJaws\n", "Alien|2001: A Space Odyssey|Jaws", ""),
        ("The Matrix\nMission: Impossible\nAlien (1979)\n", "The Matrix|Mission: Impossible|Alien (1979)", ""),
        ("maze\nhidden words\nfinding words\n", "maze|hidden words|finding words", ""),
        ("Pets: cat, dog\nFish: cod\n", "cat|dog|cod", ""),
        ("A lexicon, with 2 words\n\nFOX\ta sly beast\nOWL\ta bird\n", "A lexicon, with 2 words|FOX|OWL", ""),
        ("Words\nfox\nowl\n", "fox|owl", ""),
        ("word\nsearch\n", "word|search", ""),
        ("// Beasts\n[\"fox\", \"owl\"]\n", "fox|owl", ""),
        ("- **fox**\n- **owl**\n", "fox|owl", ""),
        ("Beasts\n5. fox\n6. owl\n", "Beasts|fox|owl", ""),
        ("fox=sly\nbarn owl\nyak = hairy\n", "fox|barn owl|yak", ""),
        ("\"red fox\" \"owl\"\n", "red fox|owl", ""),
        ("☐ fox ☐ barn owl\n", "fox|barn owl", ""),
        ("fox/barn owl/yak\n", "fox|barn owl|yak", ""),
        ("Word,Length\nfox,3\nowl,3\n", "fox|owl", ""),
        ("fox,a sly beast\nowl,a bird\n", "fox|owl", ""),
        ("fox,sea lion\nowl,polar bear\n", "fox|sea lion|owl|polar bear", ""),
        ("1. fox, 2. owl\n3. yak\n", "fox|owl|yak", ""),
    ] {
        let list = read_list(text).unwrap();
        let said = list.guesses().check_alone().err().map(|error| error.to_string()).unwrap_or_default();
        assert_eq!(list.words().collect::<Vec<_>>().join("|"), words, "{text}");
        assert!(said.contains(&format!("--list-format {rival}")) != rival.is_empty(), "{text}{said}");
    }
}

#[test]
fn the_library_reads_a_list_only_if_it_need_not_guess() {
    let read = |bytes: &[u8]| WordList::read(bytes).map(|list| list.words().collect::<Vec<_>>().join("|"));
    assert_eq!(read(b"\xef\xbb\xbf1. oboe\r\n2. French horn").unwrap(), "oboe|French horn");
    assert!(read(b"Apollo 13\nArea 51\nFormula 1\n").unwrap_err().message().contains("counts"));
    assert!(read(b"caf\xe9\nth\xe9\n").unwrap_err().message().contains("UTF-8"));
}

#[test]
fn a_marker_never_makes_an_entry_a_count() {
    for words in [["234", "99"], ["12 34", "99 11"], ["234", "cat"], ["Route 66", "Area 51"]] {
        for marker in ["N. ", "N) ", "(N) ", "N: ", "N.\t", "(N)\t", "N.   ", "N ", "N\t", "- ", "* ", "• ", "[ ] "] {
            let line = |(at, word): (u8, &str)| format!("{}{word}\n", marker.replace('N', &at.to_string()));
            let text: String = (1..).zip(words).map(line).collect();
            assert_eq!(read_list(&text).unwrap().words().collect::<Vec<_>>(), words, "{text}");
        }
    }
}

#[test]
fn limits_are_refused_by_name() {
    let long = "a".repeat(70_000);
    for text in [format!("cat\n{long}\n"), format!("Cat\n{long}")] {
        let error = read_list(&text).unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::Limit, Some(2)));
    }
    assert_eq!(WordList::new(std::iter::repeat_n(&long[..60_000], 1200)).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Letters::from_rows([[&long[..65]]]).unwrap_err().kind(), ErrorKind::Limit);
    assert!(read_list(" \n---\n").unwrap_err().message().contains("no words"));
    assert!(read_list("[\"cat\", \"do").unwrap_err().message().contains("never closed"));
}

/// Each of these would take minutes if a step looked again at all that came before it.
#[test]
fn long_runs_are_read_in_one_pass() {
    let solved = |text: String| {
        let context = Context::default().with_option("kind", "word-search");
        Definition::read(&text, &context).unwrap().run(Task::Solve, &context).unwrap().to_line()
    };
    let blank_lines = "\n".repeat(150_000);
    assert_eq!(solved(format!("CAT\nDOG\n\nWords:{blank_lines}cat")), "cat");
    assert_eq!(solved(format!("board = [['c','a'],['s','t']], words ={blank_lines}['cats']")), "cats");

    let unclosed = boards(&format!("CAT\nDOG\n\n{}", "x = [\n".repeat(50_000)), Qu::WhenMarked);
    assert!(unclosed.len() == 2 && unclosed[0] == "CAT/DOG" && unclosed[1].contains("nesting"), "{unclosed:?}");

    let words = |text: String, format| WordList::parse_as(&text, format, None).unwrap().words().collect::<String>();
    assert_eq!(words(format!("1. cat{}dog\n2. emu", " ".repeat(300_000)), None), "catdogemu");
    let counted = format!("cat{}\n{}", " 1".repeat(50_000), "dog\n".repeat(50_000));
    assert_eq!(words(counted, Some(ListFormat::Counts)), "catdog");
}

#[test]
fn scrambled_text_never_panics() {
    let pieces = [
        "a", "B", "qu", "Qu", "é", "\u{301}", "ß", "猫", "1", "2", "1.", " ", "  ", "\n", "\n", "\n\n", ",", ";", "\t",
        "/", "|", "+-", "[", "]", "{", "}", "(", "\"", "'", "\":", "=", ":", "#", ".", "-", "\\", "Words:", "Title",
        "board", "\u{3000}", "\u{200d}",
    ];
    let mut random = Random::new(9);
    let contexts = ["word-search", "boggle"].map(|kind| Context::default().with_option("kind", kind));
    let mut read = 0;
    for round in 0..6000 {
        let few: Vec<&str> = (0..6).map(|_| pick(&mut random, &pieces)).chain(["a", "\n"]).collect();
        let text = random_words(&mut random, 1, 30, &few).concat();
        read += usize::from(read_list(&text).is_ok());
        read += Definitions::new(text.as_bytes(), &contexts[round % 2]).filter(|(_, puzzle)| puzzle.is_ok()).count();
        if let Ok(board) = text.parse::<Letters>() {
            assert_eq!(board.to_string().parse(), Ok(board), "{text:?}");
        }
    }
    assert!(read > 3000);
}
