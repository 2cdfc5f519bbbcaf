//! Writes `docs/vocabulary.md` from the table. Run the test with `UPDATE_DOCS=1` to save it.

use std::fmt::Write;

use super::SECTIONS;
use crate::picture::{Colour, Mark};

const OPENING: &str = "\
# The vocabulary of genre files

Every word that a [genre file](genre-files.md) can use. `a.f(b)` and `f(a, b)` are the same call, and a word that takes
nothing more needs no brackets. A word that [Rust](plugins.md) has too goes by the same name there.

A *condition* or an *unknown number* depends on the solution. A *requirement* can be stated by a rule, but cannot be denied
or made to depend on an unknown. A list of cells serves wherever an area is wanted.
";

fn page() -> String {
    let mut page = OPENING.to_owned();
    for (heading, words) in SECTIONS.iter() {
        _ = write!(page, "\n## {heading}\n\n| Word | Gives | Meaning |\n| --- | --- | --- |\n");
        for word in words {
            _ = writeln!(page, "| `{}` | {} | {} |", word.signature(), word.result, word.about.trim());
        }
    }
    let quoted =
        |names: &mut dyn Iterator<Item = &str>| Vec::from_iter(names.map(|name| format!("`{name}`"))).join(", ");
    let marks = quoted(&mut Mark::NAMED.iter().map(|named| named.0));
    let colours = quoted(&mut Colour::NAMED.iter().map(|named| named.0));
    page + &format!("\n## Marks\n\nThe marks are {marks}.\n\nThe colours are {colours}.\n")
}

#[test]
fn the_reference_page_has_every_word() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/vocabulary.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page(), "run this test with UPDATE_DOCS=1");
}
