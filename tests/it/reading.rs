//! A puzzle in any layout, with any wrapping and any added line, reads back the same or gets a message.

use gridwright::definition::{Context, Definitions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

type Rows = Vec<Vec<String>>;

fn each(rows: &Rows, before: &str, between: &str, after: &str) -> String {
    rows.iter().map(|row| format!("{before}{}{after}\n", row.join(between))).collect()
}

/// The layouts that sudoku and word boards share. The first is the plainest.
fn layouts(rows: &Rows) -> Vec<String> {
    let rule = format!("+{}\n", "---+".repeat(rows[0].len()));
    let numbered = rows.iter().zip(1..).map(|(row, number)| format!("{number}. {}\n", row.join(" ")));
    vec![
        each(rows, "", "", ""),
        each(rows, "", " ", ""),
        each(rows, "", ",", ""),
        each(rows, "\"", "\";\"", "\""),
        each(rows, "", "\t", ""),
        format!("{rule}{}{rule}", each(rows, "| ", " | ", " |")),
        numbered.collect(),
        format!("{}\n", serde_json::json!(rows)),
        format!("board = [\n{}]\n", each(rows, "  ['", "', '", "'],")),
    ]
}

/// A puzzle in every layout that it has, and the kind to name.
fn puzzle(sort: usize, noise: &[u8]) -> (Vec<String>, Option<&'static str>) {
    let grid = |side: usize, cell: &dyn Fn(usize, usize) -> String| -> Rows {
        (0..side).map(|row| (0..side).map(|column| cell(row, column)).collect()).collect()
    };
    let sudoku = |tall: usize, wide: usize| {
        let side = tall * wide;
        let digit = |row, column| (column + row % tall * wide + row / tall + usize::from(noise[0])) % side + 1;
        grid(side, &|row, column| {
            if noise[row * side + column] < 110 { digit(row, column).to_string() } else { ".".into() }
        })
    };
    let givens = each(&sudoku(3, 3), "", "", "");
    let line = givens.replace('\n', "");
    match sort {
        0 => ([layouts(&sudoku(3, 3)), vec![format!("{line}\n"), format!(":0000:x:{line}:::\n")]].concat(), None),
        1 => (layouts(&sudoku(2, 2)), None),
        2 => (
            layouts(&grid(5, &|row, column| char::from(b'A' + noise[row * 5 + column] % 26).into())),
            Some("word-search"),
        ),
        3 => (
            vec![
                format!("kind = \"sudoku\"\ngrid = \"\"\"\n{givens}\"\"\"\n\n[[rules]]\ntype = \"diagonal\"\n"),
                format!(
                    "{:#}\n",
                    serde_json::json!({ "kind": "sudoku", "grid": line, "rules": [{ "type": "diagonal" }] })
                ),
                format!("https://www.sudokuwiki.org/sudokux.aspx?bd={line}\n"),
            ],
            None,
        ),
        4 => {
            let (board, word) =
                (grid(4, &|row, column| ["a", "b", "c", "d"][(row * 2 + row / 2 + column) % 4].into()), "abc");
            let board = serde_json::json!(board);
            let texts = [
                format!("board = {board}, words = [\"{word}\"]\n"),
                format!("words = ['{word}']\nboard = {board:#}\n"),
            ];
            (texts.into(), None)
        }
        _ => (
            ["width 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1\n", "2 2\n2\n1\n#\n2\n1\n", "pattern:2x2:2/1/2/1\n"]
                .map(String::from)
                .into(),
            None,
        ),
    }
}

const WRAPPINGS: [fn(&str) -> String; 8] = [
    |text| text.to_owned(),
    |text| format!("```text\n{text}```\n"),
    |text| format!("Can anyone solve this?\n\n~~~\n{text}~~~\n\nMany thanks.\n"),
    |text| format!("[code]{}[/code]", text.trim_end()),
    |text| format!("<pre><code class=\"x\">\n{text}</code></pre>\n"),
    |text| text.lines().map(|line| format!("> {line}\n")).collect(),
    |text| format!("On Monday you wrote:\n{}", text.lines().map(|line| format!(">> {line}\n")).collect::<String>()),
    |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
];

const ADDED: [&str; 12] = [
    "",
    "Puzzle 12",
    "Good luck, and have fun!",
    "# a remark",
    "2024-03-09",
    "----------------",
    "Difficulty: hard",
    "https://example.com/",
    "1 2 3",
    "..4.5..",
    "cages = [[1, 2], [3, 4]]",
    "size = 4",
];

/// What decides the answer to each puzzle in the text, or `None` if there is an error or a warning.
fn read(text: &str, kind: Option<&str>) -> Option<Vec<Value>> {
    let context = kind.into_iter().fold(Context::default(), |context, kind| context.with_option("kind", kind));
    let keys = |(_, read): (usize, Result<gridwright::definition::Definition, _>)| {
        let definition = read.ok().filter(|definition| definition.warnings().is_empty())?;
        let picture = definition.picture(&context).ok()?.to_text(false);
        let keys: Value = serde_json::from_str(&definition.export("json", &context).unwrap()).unwrap();
        // A sudoku's `grid` is kept as it was written, and a board's picture has its title.
        let grid = if definition.kind() == "sudoku" { picture.into() } else { keys["grid"].clone() };
        Some(serde_json::json!([keys["kind"], grid, keys["rules"], keys["words"], keys["rows"], keys["columns"]]))
    };
    Definitions::new(text.as_bytes(), &context).map(keys).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(12), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default()
    })]

    #[test]
    fn wrapping_changes_nothing_and_an_added_line_is_never_misread(
        sort in 0..6_usize,
        noise in prop::collection::vec(any::<u8>(), 81),
        layout: prop::sample::Index,
        wrap in prop::sample::select(&WRAPPINGS[..]),
        place: prop::sample::Index,
    ) {
        let (layouts, kind) = puzzle(sort, &noise);
        let (clean, text) = (read(&layouts[0], kind), layout.get(&layouts));
        assert_eq!(clean.as_ref().map(Vec::len), Some(1), "\n{}", layouts[0]);
        assert_eq!(read(&wrap(text), kind), clean, "\n{}", wrap(text));
        for added in ADDED {
            let mut lines: Vec<&str> = text.lines().collect();
            lines.insert(place.index(lines.len() + 1), added);
            let text = wrap(&(lines.join("\n") + "\n"));
            let read = read(&text, kind);
            assert!(read.is_none() || read == clean, "\n{text}\n{read:?}");
        }
    }
}

#[test]
fn a_definition_may_start_by_quoting_a_link() {
    for quoted in ["solo:2x2:p".to_owned(), format!("https://example.com/?p={}", crate::command::PUZZLE)] {
        assert_eq!(read(&format!("notes='{quoted}'\nkind='sudoku'\nsize=4\n"), None).map(|all| all.len()), Some(1));
    }
}

#[test]
fn a_definition_s_strings_are_never_taken_for_wrapping() {
    let notes = "> quoted\n```\n<pre>\n";
    let toml = format!("kind = 'sudoku' # see <code>size</code>\nnotes = '''\n{notes}'''\nsize = 4\n");
    for text in [toml.clone(), format!("````toml\n{}````\nThat is all.", toml.replace(" # see <code>size</code>", ""))]
    {
        let definition = gridwright::definition::Definition::read(&text, &Context::default()).unwrap();
        assert_eq!(definition.notes(), Some(notes));
    }
}
