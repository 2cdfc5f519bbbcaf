//! A row that lacks a cell is the one that is blamed, however little the others hold.

use gridwright::definition::{Context, Definition};

#[test]
fn the_short_row_of_a_nearly_blank_grid_is_blamed() {
    let context = Context::default();
    for (kind, blank) in [("sudoku", "."), ("sudoku", "0"), ("sudoku", ". "), ("nurikabe", "."), ("crossword", ".")] {
        let clue = blank.replace(['.', '0'], if kind == "crossword" { "#" } else { "1" });
        for (short, clued) in (0..9).flat_map(|short| [0, 4, 8].map(|clued| (short, clued))) {
            let row = |row| {
                if row == clued { &clue } else { blank }.to_owned() + &blank.repeat(8 - usize::from(row == short))
            };
            let text = format!("kind = '{kind}'\ngrid = '''\n{}\n'''", Vec::from_iter((0..9).map(row)).join("\n"));
            let error = Definition::parse(&text, &context).and_then(|it| it.picture(&context)).unwrap_err();
            assert_eq!((error.line(), error.message()), (Some(short + 3), "this row has 8 cells, not 9"), "{text}");
        }
    }
}
