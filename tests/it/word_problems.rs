//! A board with its words as problems, code and printouts give them, and word lists as they are found.

use gridwright::definition::{Context, Definitions, Task};

use crate::support::run;

/// The words found for each puzzle, or its error, and then any warnings.
fn found(text: &str, kind: Option<&str>) -> Vec<String> {
    let context = kind.into_iter().fold(Context::default(), |context, kind| context.with_option("kind", kind));
    let outcomes = Definitions::new(text.as_bytes(), &context).map(|(_, read)| read?.run(Task::Solve, &context));
    let show =
        |outcome: gridwright::definition::Outcome| [&[outcome.to_line()], outcome.warnings()].concat().join(" ! ");
    outcomes.map(|outcome| outcome.map_or_else(|error| error.to_string(), show)).collect()
}

/// `BOARD` and `WORDS` are JSON, `CHARS` has single quotes, and `{BOARD}` and so on have braces.
fn filled(template: &str) -> String {
    let (board, words) = (r#"[["f","e","r"],["o","x","n"],["w","l","s"]]"#, r#"["fox","owl","yak"]"#);
    let braced = |text: &str| text.replace('[', "{").replace(']', "}");
    let chars = board.replace('"', "'");
    let text = template.replace("{CHARS}", &braced(&chars)).replace("{WORDS}", &braced(words));
    text.replace("CHARS", &chars).replace("BOARD", board).replace("WORDS", words)
}

#[test]
fn a_board_with_named_words_needs_no_kind() {
    for template in [
        "board = BOARD, words = WORDS",
        "words = WORDS, board = BOARD",
        "Input: board = BOARD, words = WORDS\nOutput: [\"fox\",\"owl\"]\nExplanation: The yak is not there.",
        "Example 1:\n\n**Input:** board = BOARD, words = WORDS\n**Output:** [\"fox\",\"owl\"]\n\nConstraints:\n\nm == board.length\n1 <= m, n <= 12\nboard[i][j] is a letter.",
        "Input: \nboard = [\n  ['f','e','r'],\n  ['o','x','n'],\n  ['w','l','s']\n]\nwords = WORDS\n\nOutput: [\"fox\"]",
        "Given words = WORDS and board =\n\nCHARS\nReturn [\"fox\",\"owl\"].",
        "Input\nboard =\nBOARD\nwords =\nWORDS\nOutput\n[\"fox\"]\nExpected\n[\"fox\",\"owl\"]",
        "Board:\nBOARD\n\nWords:\nWORDS",
        "board: BOARD\nwords: WORDS\nexpected: [\"fox\"]",
        "{\"board\": BOARD, \"words\": WORDS, \"expected\": [\"fox\", \"owl\"]}",
        "{\"input\": {\"words\": WORDS, \"board\": BOARD}, \"output\": [\"fox\", \"owl\"]}",
        "{\"grid\": \"fer\\noxn\\nwls\", \"words\": WORDS, \"title\": \"Beasts\"}",
        "const test = {\n  board: CHARS,\n  words: WORDS,\n};",
        "grid = [\"fer\", \"oxn\", \"wls\"]\ndictionary = WORDS",
        "board = [list(\"fer\"), list(\"oxn\"), list(\"wls\")]\nwords = {WORDS}\nprint(Solution().findWords(board, words))",
        "def main():\n    board: List[List[str]] = CHARS\n    words: List[str] = WORDS\n    assert find(board, words) == ['fox']\n",
        "print(Solution().findWords(CHARS, WORDS))",
        "class Main {\n  public static void main(String[] args) {\n    char[][] board = {CHARS};\n    String[] words = new String[]{WORDS};\n    System.out.println(find(board, words));\n  }\n}",
        "char[][] board = {CHARS};\nList<String> words = Arrays.asList(\"fox\", \"owl\", \"yak\");",
        "int main() {\n  vector<vector<char>> board{CHARS};\n  vector<string> words = {WORDS};\n  return 0;\n}",
        "board := [][]byte{CHARS}\nwords := []string{WORDS}",
        "let board: Vec<Vec<char>> = vec![vec!['f','e','r'], vec!['o','x','n'], vec!['w','l','s']];\nlet words = vec![\"fox\".to_string(), String::from(\"owl\")];",
        "let board: [[Character]] = BOARD\nlet words: [String] = WORDS",
        "const board: string[][] = BOARD;\nconst words: string[] = WORDS;",
        "Try this:\n```python\nboard = BOARD\nwords = WORDS\n```\nThanks!",
        "> board = BOARD\n> words = WORDS",
        "F E R\nO X N\nW L S\n\nWords: fox, owl, yak",
        "Find these words: fox, owl, yak\nfer\noxn\nwls",
    ] {
        let text = filled(template);
        for kind in [None, Some("word-search")] {
            assert_eq!(found(&text, kind), ["fox, owl"], "{kind:?}\n{text}");
        }
    }
    for template in [
        "board = BOARD, word = \"fox\"\nOutput: true",
        "char[][] board = {CHARS};\nString word = \"fox\";",
        "word = 'fox'\nboard = CHARS",
        "{\"board\": BOARD, \"word\": \"fox\"}",
    ] {
        assert_eq!(found(&filled(template), None), ["fox"], "{template}");
    }
}

#[test]
fn bare_arrays_are_a_board_and_then_its_words() {
    for template in [
        "BOARD\nWORDS",
        "BOARD, WORDS",
        "WORDS\nBOARD",
        "[\"fer\",\"oxn\",\"wls\"]\n\n[\"fox\",\"owl\"]",
        "BOARD\nWORDS\n[\"fox\",\"owl\"]",
        "[BOARD, WORDS]",
    ] {
        assert_eq!(found(&filled(template), Some("word-search")), ["fox, owl"], "{template}");
    }
    assert_eq!(found(&filled("BOARD\n\"owl\""), Some("word-search")), ["owl"]);
}

#[test]
fn each_example_keeps_its_own_words() {
    let text = filled(
        "Example 1:\nInput: board = BOARD, words = WORDS\nOutput: [\"fox\",\"owl\"]\n\nExample 2:\nInput: board = [[\"a\"]], words = [\"a\"]\nOutput: [\"a\"]\n",
    );
    assert_eq!(found(&text, None), ["fox, owl", "a"]);
    assert_eq!(found(&filled("BOARD\nWORDS\n[[\"a\",\"b\"]]\n[\"ba\"]\n"), Some("word-search")), ["fox, owl", "ba"]);
}

#[test]
fn what_is_left_out_of_a_problem_is_named() {
    let one = |template| found(&filled(template), Some("word-search")).concat();
    let wrapping = one("{\"board\": BOARD, \"words\": WORDS, \"wrap\": true}");
    assert!(wrapping.contains("`wrap` is not understood") && wrapping.contains("--ignore-unread"), "{wrapping}");
    assert_eq!(one("{\"board\": BOARD, \"words\": WORDS, \"rows\": 3, \"theme\": \"beasts\"}"), "fox, owl");
    assert!(one("words = WORDS\n").contains("no board"));
    assert!(
        one("board = [[\"a\",\"b\"],\n[\"c\"],\n[\"d\",\"e\"]], words = WORDS")
            .starts_with("line 2: this row has 1 cell")
    );
    assert_eq!(one("[\"fer\",\"oxn\",\"wls\"]\nWORDS"), "fox, owl");
    assert!(one("[\"abc\",\"def\",\"ghi\"]\nWORDS").starts_with("line 2: this could be the words or another board"));
    assert!(found(&filled("board = BOARD, words = WORDS"), Some("sudoku")).concat().contains("--kind word-search"));
}

#[test]
fn an_answer_key_is_not_a_board() {
    for key in [
        "Answer Key: FOX S @ (1, 1), OWL S @ (2, 1)",
        "* Words can go N, E, S and W on this sheet.\n\nAnswer Key: FOX S @ (1, 1)",
        "\nAnswers\nFOX  1,1  down\nOWL  2,1  down",
        "\nSOLUTION\n\nF\nO X\nW L",
        "\nBeasts - Solution\n----------\n\nF . .\nO X .\nW L .",
        "\nF . .\nO X .\nW L .",
        "\n1. fox\n2. owl",
        "\nFOX 1 1 S\nOWL 2 1 S",
    ] {
        let text = format!("Beasts\n\nF E R\nO X N\nW L S\n\nFind these words: fox, owl, yak\n{key}\n");
        assert_eq!(found(&text, Some("word-search")), ["fox, owl"], "{text}");
    }
}

#[test]
fn words_may_be_on_the_command_line() {
    for words in [&["--word", "fox", "--word", "owl,yak"][..], &["--words", "fox,owl,yak"]] {
        assert_eq!(run(&[&["solve", "--format", "line", "fer/oxn/wls"], words].concat(), "").out, "fox, owl\n");
    }
    assert!(run(&["solve", "fer/oxn/wls", "--words", "fox"], "").err.contains("--word"));
    let grouped =
        |layout: &[&str]| run(&[&["solve", "--format", "line", "--word", "fox"], layout].concat(), "fe rn\nox en\n");
    assert!(grouped(&[]).err.contains("--layout packed"));
    assert_eq!(grouped(&["--layout", "packed"]).out, "fox\n");
}

#[test]
fn a_stated_list_format_settles_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list.txt");
    let solve = |list: &[u8], options: &[&str], board: &str| {
        std::fs::write(&path, list).unwrap();
        let run = run(&[&["solve", "--format", "line", "--words", path.to_str().unwrap()], options].concat(), board);
        run.out + &run.err
    };
    for (list, format, words) in [
        ("Fox 1\nOwl 2\n", "counts", "Fox, Owl\n"),
        ("fox 1\nowl 2\n", "lines", "fox 1\n"),
        ("fox owl\n", "spaced", "fox, owl\n"),
        ("7 fox\n9 owl\n", "numbered", "fox, owl\n"),
        ("fox sly\nowl wise\n", "definitions", "fox, owl\n"),
        ("fox/ab\nowl\n", "hunspell", "fox, owl\n"),
        ("fox,owl\nyak\nemu\n", "delimited", "fox, owl\n"),
    ] {
        assert_eq!(solve(list.as_bytes(), &["--list-format", format], "fox1/lwqq"), words, "{format}");
    }
    let koi8 = b"\xCB\xCF\xD4\n";
    assert_eq!(solve(koi8, &["--encoding", "koi8-r"], "кот/жжж"), "кот\n");
    assert_eq!(solve(b"f\0o\0x\0", &["--list-encoding", "utf-16le"], "fox/lwq"), "fox\n");
    // A batch that the kernel scores shows the warning once.
    let scored = solve(b"fox\nowl\ncaf\xE9\n", &["--kind", "boggle"], &"fox/lwq\n".repeat(3));
    assert!(scored.starts_with("2\n2\n2\nwarning") && scored.matches("--encoding").count() == 1, "{scored}");
}
