//! The XML of webpbn.com and pbnsolve: a `<puzzleset>` of nonograms.

use roxmltree::Node;
use serde_json::json;

use super::keys::{Puzzles, define, scan_file};
use crate::Error;
use crate::definition::reading::only;
use crate::definition::{Context, Definition, Extent, Reader, Scan};
use crate::read::{Lines, excerpt, xml};

pub(super) struct Webpbn;

impl Reader for Webpbn {
    fn kind(&self) -> &str {
        "nonogram"
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        xml::root(text) == Some("puzzleset")
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        only(puzzles(text, context)?)
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, context: &Context) {
        scan_file(lines, scan, |text| puzzles(text, context));
    }
}

fn puzzles(text: &str, context: &Context) -> Result<Puzzles, Error> {
    // The format's DTD brings in HTML's entities. They are escaped here, and decoded with the text that holds them.
    xml::each(&text.replace('&', "&amp;"), "puzzle", |node| puzzle(node, context))
}

fn children<'a, 'input>(node: Node<'a, 'input>, name: &'a str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.tag_name().name().eq_ignore_ascii_case(name))
}

fn text(node: Node, name: &str) -> Option<String> {
    Some(html_escape::decode_html_entities(children(node, name).next()?.text()?.trim()).into_owned())
}

fn puzzle(node: Node, context: &Context) -> Result<Definition, Error> {
    if let Some(shape) = node.attribute("type").filter(|shape| !shape.eq_ignore_ascii_case("grid")) {
        return Err(Error::unsupported(format!("this webpbn puzzle is a {}, and only grids are read", excerpt(shape))));
    }
    let counts = node.descendants().filter(|count| count.has_tag_name("count"));
    let mut inks = counts.map(|count| count.attribute("color").or(node.attribute("defaultcolor")).unwrap_or("black"));
    if inks.next().is_some_and(|first| inks.any(|other| other != first)) {
        return Err(colours());
    }
    let goal = image(node, "goal")?;
    let (rows, columns) = match (clues(node, "rows")?, clues(node, "columns")?, &goal) {
        (Some(rows), Some(columns), _) => (rows, columns),
        (None, None, Some(goal)) => {
            let column = |at| goal.iter().map(|row| row[at]).collect::<Vec<_>>();
            (goal.iter().map(|row| runs(row)).collect(), (0..goal[0].len()).map(|at| runs(&column(at))).collect())
        }
        _ => return Err(Error::input("this webpbn puzzle needs <clues> for both its rows and its columns")),
    };
    let entries =
        image(node, "saved")?.map(|rows| rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect::<String>());
    let credit = |name| text(node, name).or_else(|| text(node.parent()?, name));
    let notes = credit("copyright").map(|copyright| format!("copyright \"{copyright}\""));
    let keys = json!({
        "kind": "nonogram", "id": text(node, "id"), "title": text(node, "title"),
        "author": credit("author"), "notes": notes, "rows": rows, "columns": columns, "entries": entries,
    });
    let stored = goal.map(|rows| rows.iter().flatten().collect::<String>());
    Ok(stored.into_iter().fold(define(keys, context)?, Definition::with_stored_solution))
}

fn clues(puzzle: Node, side: &str) -> Result<Option<Vec<Vec<usize>>>, Error> {
    let count = |count: Node| {
        let text = count.text().unwrap_or_default().trim();
        match text.parse() {
            Ok(0) => Err(Error::unsupported(
                "a <count> of 0 is a blotted clue, a run of unknown length, and those are not read; an empty line has no <count>",
            )),
            Ok(run) => Ok(run),
            Err(_) => Err(Error::input(format!("`{}` is not the length of a run", excerpt(text)))),
        }
    };
    let line = |line| children(line, "count").map(count).collect();
    let clues =
        children(puzzle, "clues").find(|clues| clues.attribute("type").is_some_and(|it| it.eq_ignore_ascii_case(side)));
    clues.map(|clues| children(clues, "line").map(line).collect()).transpose()
}

fn runs(line: &[char]) -> Vec<usize> {
    line.split(|&cell| cell != '#').map(<[char]>::len).filter(|&run| run > 0).collect()
}

/// A solution's rows, which lie between bars, as `#`, `.` and `?`. Brackets list the colours that a cell may have.
fn image(puzzle: Node, wanted: &str) -> Result<Option<Vec<Vec<char>>>, Error> {
    let solution = children(puzzle, "solution").find(|it| it.attribute("type").unwrap_or("goal") == wanted);
    let Some(image) = solution.and_then(|solution| text(solution, "image")) else { return Ok(None) };
    let background = puzzle.attribute("backgroundcolor").unwrap_or("white");
    let white = children(puzzle, "color").find(|colour| colour.attribute("name") == Some(background));
    let white = white.and_then(|colour| colour.attribute("char")?.chars().next()).unwrap_or('.');
    let row = |row: &str| {
        let mut signs = row.chars().filter(|sign| !sign.is_whitespace());
        let cell = || {
            let first = signs.next()?;
            let colours: Vec<char> =
                if first == '[' { signs.by_ref().take_while(|&sign| sign != ']').collect() } else { vec![first] };
            Some(match colours[..] {
                [sign] if sign == white => '.',
                [sign] if sign != '?' => '#',
                _ => '?',
            })
        };
        std::iter::from_fn(cell).collect::<Vec<_>>()
    };
    let rows: Vec<_> = image.split('|').skip(1).step_by(2).map(row).collect();
    let is_even = rows.first().is_some_and(|first| rows.iter().all(|row| row.len() == first.len()));
    let mut inks = rows
        .iter()
        .flatten()
        .zip(image.chars().filter(|c| !c.is_whitespace() && *c != '|'))
        .filter(|it| *it.0 == '#')
        .map(|it| it.1);
    let has_colours = wanted == "goal" && inks.next().is_some_and(|first| inks.any(|other| other != first));
    if has_colours {
        return Err(colours());
    }
    is_even.then_some(Some(rows)).ok_or_else(|| Error::input("the rows of this webpbn <image> differ in length"))
}

fn colours() -> Error {
    Error::unsupported("this nonogram has colours, and only black and white ones can be solved")
}
