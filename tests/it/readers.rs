//! An outside crate can read as the built-in plugins do: free text, many puzzles to a file, options and state.
//!
//! `examples/outside` has one with a bulk path.

use gridwright::Error;
use gridwright::definition::{Context, Definition, Definitions, Extent, Reader, Registry, Scan};
use gridwright::read::Lines;

/// With the option `suits`, takes the place of the sudoku reader for grids of card suits, and numbers them.
struct Suits;

#[derive(Default)]
struct Count(usize);

impl Reader for Suits {
    fn kind(&self) -> &str {
        "sudoku"
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    fn recognises(&self, _: &str, context: &Context) -> bool {
        self.is_fallback(context)
    }

    fn is_fallback(&self, context: &Context) -> bool {
        context.option("suits").is_some()
    }

    fn check_options(&self, context: &Context) -> Result<(), Error> {
        match context.option("suits").filter(|suits| suits.chars().count() != 4) {
            Some(suits) => Err(Error::input(format!("`{suits}` is not four suits"))),
            None => Ok(()),
        }
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let suits = context.option("suits").unwrap_or_default();
        let digit = |cell: &str| suits.chars().position(|suit| cell.starts_with(suit)).map_or(0, |at| at + 1);
        let cells: Vec<&str> = if text.contains(',') {
            text.lines().flat_map(|row| row.split(',')).collect()
        } else {
            text.matches(|c| c != '\n').collect()
        };
        let cells: String = cells.into_iter().map(|cell| digit(cell).to_string()).collect();
        Ok(Definition::new(cells.parse::<gridwright::sudoku::Sudoku>()?))
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, context: &Context) {
        if lines.peek(0).is_some_and(|line| line.contains(char::is_alphabetic)) {
            return;
        }
        let (line, text) =
            (lines.number(), lines.take_until(|line| line.is_empty() || line.contains(char::is_alphabetic)));
        scan.state::<Count>().0 += 1;
        let id = format!("hand {}", scan.state::<Count>().0);
        scan.push(line, text.and_then(|text| self.read(&text, context)).map(|definition| definition.with_id(id)));
    }
}

#[test]
fn an_outside_reader_may_take_the_free_text() {
    let read = |text: &str, suits: &str| -> Vec<String> {
        let context = Context::new(Registry::standard().with_reader(Suits)).with_option("suits", suits);
        let show = |it: Definition| format!("{} {}", it.id().unwrap_or("-"), it.export("line", &context).unwrap());
        let puzzles = Definitions::new(text.as_bytes(), &context);
        puzzles.map(|(line, read)| format!("{line}: {}", read.map_or_else(|error| error.to_string(), show))).collect()
    };
    let text = "Two hands\n♠...\n..♥.\n.♦..\n...♣\nsolo:2x2:1o\n```\n♣,,,\n,,,\n,,,\n,,,♠\n```\n";
    assert_eq!(
        read(text, "♠♥♦♣"),
        ["2: hand 1 1.....2..3.....4", "6: - 1...............", "8: hand 2 4..............1"]
    );
    assert_eq!(read(text, "♠♥"), ["1: `♠♥` is not four suits"]);
}
