//! Any puzzle, written in any layout, reads back the same; and a damaged one is an error at the right line.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::grid::MOST_TOGETHER;
use super::*;
use crate::Error;
use crate::read::Lines;

/// Rows of cells, each a symbol or `None` for a blank.
type Rows = Vec<Vec<Option<String>>>;

#[derive(Clone, Debug)]
struct Puzzle {
    boxes: (usize, usize),
    rows: Rows,
}

impl Puzzle {
    /// A valid grid in `symbols`, with the cells that `keep` picks. Its first row is always whole, so that the
    /// symbols can be told.
    fn new(boxes: (usize, usize), symbols: &str, keep: impl Fn(usize) -> bool) -> Self {
        let symbols: Vec<_> = symbols.split(' ').collect();
        let side = symbols.len();
        let cell = |r: usize, c: usize| {
            let value = (c * (side - 1) + r % boxes.0 * boxes.1 + r / boxes.0 + 2) % side;
            (r == 0 || (r != c && keep(r * side + c))).then(|| symbols[value].to_owned())
        };
        Self { boxes, rows: (0..side).map(|r| (0..side).map(|c| cell(r, c)).collect()).collect() }
    }

    fn cells(&self, blank: &str) -> Vec<Vec<String>> {
        let row =
            |row: &Vec<Option<String>>| row.iter().map(|cell| cell.as_deref().unwrap_or(blank).to_owned()).collect();
        self.rows.iter().map(row).collect()
    }

    fn joined(&self, blank: &str, between: &str, end: &str) -> String {
        self.cells(blank).iter().map(|row| row.join(between) + end).collect()
    }

    /// `frame` is the left edge, the gap between cells, the wall between boxes and the right edge.
    fn drawn(&self, blank: &str, frame: [&str; 4], divider: &str, edge: &str) -> String {
        let [left, gap, wall, right] = frame;
        let row = |row: &Vec<String>| {
            let boxes: Vec<_> = row.chunks(self.boxes.1).map(|cells| cells.join(gap)).collect();
            format!("{left}{}{right}\n", boxes.join(wall))
        };
        let bands: Vec<String> =
            self.cells(blank).chunks(self.boxes.0).map(|band| band.iter().map(row).collect()).collect();
        format!("{edge}{}{edge}", bands.join(divider))
    }

    fn array(&self, blank: &str, quote: &str, brackets: [&str; 2], end: &str) -> String {
        let [open, close] = brackets;
        let row = |row: &Vec<String>| format!("{open}{quote}{}{quote}{close}", row.join(&format!("{quote}, {quote}")));
        format!(
            "{open}{end}{}{end}{close}",
            self.cells(blank).iter().map(row).collect::<Vec<_>>().join(&format!(",{end}"))
        )
    }

    /// Every way of writing it that doesn't draw the boxes.
    fn plain_layouts(&self, blank: &str) -> Vec<String> {
        let mut layouts = vec![
            self.joined(blank, " ", "\n"),
            self.joined(blank, " ", "\n\n"),
            self.joined("", ",", "\n"),
            self.joined("", ";", "\n"),
            self.joined("", "\t", "\n"),
            self.joined(blank, ", ", "\n"),
            format!("board = {}\n", self.array(blank, "'", ["[", "]"], "\n")),
            format!("int grid[9][9] = {};\n", self.array(blank, "", ["{", "}"], "\n")),
            self.array(blank, "\"", ["[", "]"], "") + "\n",
            self.array("None", "", ["[", "]"], "") + "\n",
        ];
        if self.is_characters() {
            let line = self.joined(blank, "", "");
            layouts.extend([
                self.joined(blank, "", "\n"),
                format!("0a1b2c3d4e5f {line}  2.5\n"),
                format!("{line} ED=7.1/1.2/1.2 # took 25 minutes\n"),
                format!("7,{line},{},easy,\n", self.rows.len()),
            ]);
        }
        layouts
    }

    fn boxed_layouts(&self, blank: &str) -> Vec<String> {
        let mut layouts = vec![
            self.drawn(blank, ["| ", " ", " | ", " |"], "+-----+-----+\n", "+-----+-----+\n"),
            self.drawn(blank, [" ", " ", " | ", ""], "-------|-------\n", ""),
            self.drawn(" ", ["║ ", " │ ", " ║ ", " ║"], "╠═══╪═══╣\n", "╔═══╤═══╗\n"),
        ];
        if self.is_characters() {
            layouts.extend([
                self.drawn(blank, ["|", "", "|", "|"], "|---+---|\n", "*-------*\n"),
                self.drawn(blank, ["", " ", "   ", ""], "\n", ""),
                self.drawn(" ", ["| ", " ", " | ", " |"], "+-----+-----+\n", "+-----+-----+\n"),
            ]);
        }
        layouts
    }

    fn is_characters(&self) -> bool {
        self.rows[0].iter().flatten().all(|symbol| symbol.len() == 1)
    }
}

fn read(text: &str) -> Vec<Found> {
    let mut lines = Lines::new(text);
    let mut walk = Walk::default();
    std::iter::from_fn(|| lines.peek(0).is_some().then(|| walk.step(&mut lines))).flatten().collect()
}

fn givens(layout: &WrittenGrid) -> Rows {
    let cell = |mark: &WrittenCell| {
        if let WrittenCell::Given(value) = mark { Some(layout.symbols[*value as usize - 1].clone()) } else { None }
    };
    layout.cells.chunks(layout.side).map(|row| row.iter().map(cell).collect()).collect()
}

/// The givens of each puzzle in `text`, or its error.
fn outcomes(text: &str) -> Vec<Result<Rows, String>> {
    read(text).into_iter().map(|found| found.layout.as_ref().map(givens).map_err(Error::to_string)).collect()
}

const NINE: &str = "1 2 3 4 5 6 7 8 9";

fn nine() -> Puzzle {
    Puzzle::new((3, 3), NINE, |index| index % 5 < 2 && index / 9 != 4)
}

fn puzzles() -> impl Strategy<Value = (Puzzle, &'static str)> {
    let any_blank = &[".", "0", "*", "-", "_", "X"][..];
    let shapes = vec![
        ((2, 2), "1 2 3 4", any_blank),
        ((2, 3), "1 2 3 4 5 6", any_blank),
        ((3, 2), "1 2 3 4 5 6", any_blank),
        ((3, 3), NINE, any_blank),
        ((3, 3), NINE, any_blank),
        ((3, 3), "A E G I L N R S T", &[".", "_"][..]),
        ((3, 4), "1 2 3 4 5 6 7 8 9 A B C", &[".", "0"][..]),
        ((4, 4), "0 1 2 3 4 5 6 7 8 9 A B C D E F", &[".", "-"][..]),
        ((4, 4), "1 2 3 4 5 6 7 8 9 a b c d e f g", &[".", "0"][..]),
        ((4, 4), "A B C D E F G H I J K L M N O P", &[".", "0"][..]),
        ((4, 4), "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16", &[".", "0"][..]),
        ((5, 5), "A B C D E F G H I J K L M N O P Q R S T U V W X Y", &["."][..]),
    ];
    let kept = prop::collection::vec(prop::bool::weighted(0.4), 625);
    (prop::sample::select(shapes), kept, 0..6_usize).prop_map(|((boxes, symbols, blanks), kept, blank)| {
        (Puzzle::new(boxes, symbols, |index| kept[index]), blanks[blank % blanks.len()])
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60, rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default()
    })]

    #[test]
    fn every_layout_reads_back((puzzle, blank) in puzzles()) {
        let boxed = puzzle.boxed_layouts(blank);
        for text in puzzle.plain_layouts(blank).iter().chain(&boxed) {
            assert_eq!(outcomes(text), [Ok(puzzle.rows.clone())], "\n{text}");
            let titled = format!("Club sheet, 2024-03-09\nGrid 01\n{text}Grid 02\n{text}\nNumber of Givens: 24\n");
            assert_eq!(outcomes(&titled), [Ok(puzzle.rows.clone()), Ok(puzzle.rows.clone())], "\n{titled}");
        }
        for text in &boxed {
            assert_eq!(WrittenGrid::parse(text, &Stated::default()).unwrap().boxes, Some(puzzle.boxes), "\n{text}");
        }
    }

    #[test]
    fn a_lost_cell_or_row_is_never_misread((puzzle, blank) in puzzles(), row in 0..4_usize, whole_row: bool) {
        let mut damaged = puzzle.clone();
        if whole_row { drop(damaged.rows.remove(row)) } else { drop(damaged.rows[row].pop()) }
        for between in [" ", ","] {
            let text = format!("{}\n{}", damaged.joined(blank, between, "\n"), puzzle.joined(blank, between, "\n"));
            let found = outcomes(&text);
            assert!(found.len() == 2 && found[0].is_err() && found[1] == Ok(puzzle.rows.clone()), "\n{text}\n{found:?}");
        }
    }
}

#[test]
fn less_common_layouts_read_back() {
    let puzzle = nine();
    let labelled = |labels: &str, between: &str, blank: &str| -> String {
        labels
            .split(' ')
            .zip(puzzle.cells(blank))
            .map(|(label, row)| format!("{label}{between}{}\n", row.join(between)))
            .collect()
    };
    let line = puzzle.joined("0", "", "");
    for text in [
        puzzle.joined(" ", "", ""),
        puzzle.joined(" ", "", "\n"),
        puzzle.joined("0", "", " "),
        puzzle.joined("0", ",", ","),
        puzzle.joined(".", "", "/"),
        puzzle.joined(".", "", "\n").replace("...", "…"),
        puzzle.drawn("-", ["", "", "|", ""], "---|---|---\n", ""),
        puzzle.drawn("0", ["", "", " ", ""], "\n", ""),
        puzzle.drawn("", ["", ",", ",,", ""], ",,,,,,,,,,\n", ""),
        format!("My puzzle,,,,,,,,,\n,,,,,,,,,\n{}", labelled(&" ".repeat(8), ",", "")),
        format!("{},,,,,,,,\n,,,,,,,,\n", puzzle.joined("", ",", "\n")),
        format!("  1 2 3 4 5 6 7 8 9\n{}", labelled("A B C D E F G H J", " ", ".")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", labelled("0 1 2 3 4 5 6 7 8", ",", "")),
        format!("SUDOKU\n2024-03-09\n{}12\n", puzzle.joined("0", "", "\n")),
        format!("[\n\"{}\"]", puzzle.joined(".", "", "\",\n\"").trim_end_matches(['"', ',', '\n'])),
        format!("[{}]", puzzle.joined("0", ", ", ",\n")),
        format!("[[{}", puzzle.joined("0", " ", "]\n [").trim_end_matches(['[', ' ', '\n'])) + "]",
        format!("{{\"id\": 3, \"puzzle\": \"{line}\"}}"),
        format!("{{\n\"puzzle\": \"{line}\",\n\"solution\": \"{}\"\n}}", "123456789".repeat(9)),
        format!(
            "[\n[\n{}\n]\n]",
            puzzle.cells("-1").iter().map(|row| row.join(",\n")).collect::<Vec<_>>().join("\n],\n[\n")
        ),
        format!(
            "Column1,Column2,Column3,Column4,Column5,Column6,Column7,Column8,Column9\n{}",
            puzzle.joined("", ",", "\n")
        ),
        puzzle.drawn(".", ["> ", " ", " | ", ""], "> ---+---\n", ""),
        puzzle.joined("", "|", "\n"),
        format!("c_1,c_2,c_3,c_4,c_5,c_6,c_7,c_8,c_9\n{}", puzzle.joined("0", ",", "\n")),
        labelled("1. 2. 3. 4. 5. 6. 7. 8. 9.", " ", "0"),
        labelled("Row1: Row2: Row3: Row4: Row5: Row6: Row7: Row8: Row9:", " ", "."),
        labelled("- - - - - - - - -", " ", "."),
        format!("[code]{}[/code]", puzzle.joined(".", "", "\n").trim_end()),
        format!("<pre><code>{}</code></pre>", puzzle.joined(".", " ", "\n").trim_end()),
        format!("String p = \"{}\";", puzzle.joined(".", "", "\n").trim_end().replace('\n', "\" +\n  \"")),
        puzzle.drawn(" ", ["[", "][", "] [", "]"], "", ""),
    ] {
        assert_eq!(outcomes(&text), [Ok(puzzle.rows.clone())], "\n{text}");
    }
}

#[test]
fn hashes_for_blanks_are_not_comments() {
    let puzzle = Puzzle::new((3, 3), "1 2 3 4 5 6 7 8 9", |cell| cell % 2 == 0);
    for (between, end) in [("", "\n"), (" ", "\n"), ("", "")] {
        let text = format!("## 1 ##\n{}\n\n{}", puzzle.joined("#", between, end), puzzle.joined(".", between, end));
        assert_eq!(outcomes(&text), [Ok(puzzle.rows.clone()), Ok(puzzle.rows.clone())], "\n{text}");
    }
}

#[test]
fn a_number_between_hashes_is_a_heading() {
    let puzzle = nine();
    let line = nine().joined(".", "", "");
    let text = format!("### 123 ###\n{line}\n### 124 ###\n{}", puzzle.joined(".", "", "\n"));
    assert_eq!(outcomes(&text), [Ok(puzzle.rows.clone()), Ok(puzzle.rows)]);
}

#[test]
fn a_printed_solution_is_not_another_puzzle() {
    let puzzle = nine();
    let mut solution = Puzzle::new((3, 3), NINE, |_| true);
    for (index, row) in solution.rows.iter_mut().enumerate().skip(1) {
        row[index] = (1..=9).map(|digit| Some(digit.to_string())).find(|digit| !row.contains(digit)).flatten();
    }
    for text in [
        format!("{}\n{}", puzzle.joined(".", " ", "\n"), solution.joined(".", " ", "\n")),
        format!("solution,puzzle\n{},{}", solution.joined(".", "", ""), puzzle.joined("0", "", "")),
    ] {
        assert_eq!(outcomes(&text), [Ok(puzzle.rows.clone())], "\n{text}");
    }
}

#[test]
fn the_symbols_tell_small_puzzles_from_rows() {
    let small = Puzzle::new((2, 2), "1 2 3 4", |index| index % 3 == 0);
    assert_eq!(outcomes(&(small.joined(".", "", "") + "\n").repeat(16)), vec![Ok(small.rows); 16]);
}

#[test]
fn entries_and_candidates_are_told_from_givens() {
    let first_cells = |text: &str| WrittenGrid::parse(text, &Stated::default()).unwrap().cells[..3].to_vec();
    let played = [WrittenCell::Given(1), WrittenCell::Entry(2), WrittenCell::Blank];
    let rest = "1 2 3 4\n".repeat(3);
    assert_eq!(
        first_cells(&format!("1 u2 34 4\n{rest}")),
        [WrittenCell::Given(1), WrittenCell::Entry(2), WrittenCell::Pencilled(vec![3, 4])]
    );
    assert_eq!(first_cells(&format!("[Puzzle]\n1..4\n{rest}[State]\n12.4\n{rest}[Colours]\n0 0 0 0\n")), played);
    let marked = [WrittenCell::Given(1), WrittenCell::Candidates(vec![2, 3]), WrittenCell::Candidates(vec![1, 4])];
    assert_eq!(first_cells(&format!("1 23 14 4\n{}", "1 23 1234 4\n".repeat(3))), marked);
    assert_eq!(first_cells(&format!("1.........23......1..4.....{}", "123456789".repeat(78))), marked);
}

#[test]
fn stated_symbols_and_boxes_are_used() {
    let symbols = Some(["♠", "♥", "♦", "♣"].map(String::from).to_vec());
    let layout = WrittenGrid::parse("♥...\n....\n..♣.\n....", &Stated { symbols, ..Stated::default() }).unwrap();
    assert_eq!((&layout.cells[0], &layout.cells[10]), (&WrittenCell::Given(2), &WrittenCell::Given(4)));
    let stated = Stated { boxes: Some((3, 2)), ..Stated::default() };
    assert_eq!(WrittenGrid::parse(&".".repeat(36), &stated).unwrap().boxes, Some((3, 2)));
    assert!(WrittenGrid::parse(&".".repeat(81), &stated).is_err());
}

#[test]
fn faults_name_their_line_and_cause() {
    let line = nine().joined(".", "", "");
    let grid = nine().joined(".", "", "\n");
    let framed = nine().drawn(".", ["", "", "|", ""], "", "");
    for (text, message) in [
        (format!("{line}\n{}\n{line}", &line[1..]), "line 2: found 80 cells"),
        (format!("{line}\n{}\n{line}", &line[..30]), "line 2: found 30 cells"),
        (format!("{line}\noops\n{line}"), "line 2: `oops` is not a puzzle"),
        (format!("{},{}", &line[1..], "123456789".repeat(9)), "line 1: found 80 cells"),
        (format!("{line}\n12345"), "line 2: `12345` is not a puzzle"),
        (format!("quizzes\n3.2E+80\n{line}"), "line 2: a spreadsheet has rounded"),
        (nine().joined("", ",", "\n").replacen('2', "12", 1), "line 1: r1c2 is `12`"),
        (nine().joined("", ",", "\n").replacen('2', "#VALUE", 1), "line 1: r1c2 is `#VALUE`"),
        (grid.lines().map(|row| format!("{row} {row}\n")).collect::<String>().repeat(2), "line 1: the grid is 18x18"),
        (line.replacen('.', "@", 1), "line 1: r2c1 is `@`"),
        (grid.replacen('.', "o", 1), "line 2: r2c1 is `o`"),
        (grid[1..].to_owned(), "line 1: this row has 8 cells, not 9"),
        (format!("{grid}1........"), "line 1: the grid that ends on line 10 has 10 rows"),
        (framed.replacen("|9", "9|", 1), "line 1: the walls"),
        ("1".repeat(65 * 65), "line 1: there are more cells than the limit of 64x64"),
        ("1.....2..3.....4 ".repeat(MOST_TOGETHER + 1), "line 1: a line or array is limited"),
        ("[".repeat(40) + "1, 2", "line 1: the nesting is deeper"),
    ] {
        let errors: Vec<_> = outcomes(&text).into_iter().filter_map(Result::err).collect();
        assert!(errors.len() == 1 && errors[0].starts_with(message), "\n{text}\n{errors:?}");
    }
}

#[test]
fn the_short_cut_agrees_with_the_general_steps() {
    let dots = "1.3".repeat(27);
    let zeros = "103".repeat(27);
    let full = "123".repeat(27);
    let fields =
        [&dots, &zeros, &full, &dots[1..], "", "7", "0a1b", "2.5", "# a", "4E+78", "ED=1/2", "1.....2..3.....4"];
    let mut taken = 0;
    for (first, second, third) in fields.iter().flat_map(|a| fields.iter().flat_map(move |b| fields.map(|c| (a, b, c))))
    {
        let line = format!("{first},{second} {third}");
        if let Some(layout) = classic::read(&line) {
            let found = one_line::read(1, &line, &Stated::default()).into_iter().map(|it| (it.layout, it.solution));
            assert_eq!(Vec::from_iter(found), [(Ok(layout), classic::solution(&line))], "{line}");
            taken += 1;
        }
    }
    assert!(taken > 100);
}
