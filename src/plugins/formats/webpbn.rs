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
    let inks = counts.map(|count| count.attribute("color").or(node.attribute("defaultcolor")).unwrap_or("black"));
    if are_mixed(inks) {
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
    let definition = define(keys, context)?;
    Ok(match goal {
        Some(rows) => definition.with_stored_solution(rows.iter().flatten().collect::<String>()),
        None => definition,
    })
}

fn clues(puzzle: Node, side: &str) -> Result<Option<Vec<Vec<usize>>>, Error> {
    let is_wanted = |clues: &Node| clues.attribute("type").is_some_and(|own| own.eq_ignore_ascii_case(side));
    let Some(clues) = children(puzzle, "clues").find(is_wanted) else { return Ok(None) };
    let mut lines = Vec::new();
    for line in children(clues, "line") {
        lines.push(children(line, "count").map(run_length).collect::<Result<_, _>>()?);
    }
    Ok(Some(lines))
}

fn run_length(count: Node) -> Result<usize, Error> {
    let text = count.text().unwrap_or_default().trim();
    match text.parse() {
        Ok(0) => Err(Error::unsupported(
            "a <count> of 0 is a blotted clue, a run of unknown length, and those are not read; an empty line has no <count>",
        )),
        Ok(run) => Ok(run),
        Err(_) => Err(Error::input(format!("`{}` is not the length of a run", excerpt(text)))),
    }
}

fn runs(line: &[char]) -> Vec<usize> {
    line.split(|&cell| cell != '#').map(<[char]>::len).filter(|&run| run > 0).collect()
}

/// A solution's rows, which lie between bars, as `#`, `.` and `?`.
fn image(puzzle: Node, wanted: &str) -> Result<Option<Vec<Vec<char>>>, Error> {
    let solution = children(puzzle, "solution").find(|node| node.attribute("type").unwrap_or("goal") == wanted);
    let Some(image) = solution.and_then(|solution| text(solution, "image")) else { return Ok(None) };
    let background = puzzle.attribute("backgroundcolor").unwrap_or("white");
    let white = children(puzzle, "color").find(|colour| colour.attribute("name") == Some(background));
    let white = white.and_then(|colour| colour.attribute("char")?.chars().next()).unwrap_or('.');
    let rows: Vec<_> = image.split('|').skip(1).step_by(2).map(|row| image_row(row, white)).collect();
    let signs = image.chars().filter(|&sign| !sign.is_whitespace() && sign != '|');
    let inks = rows.iter().flatten().zip(signs).filter(|&(&cell, _)| cell == '#').map(|(_, sign)| sign);
    if wanted == "goal" && are_mixed(inks) {
        return Err(colours());
    }
    if rows.is_empty() || rows.iter().any(|row| row.len() != rows[0].len()) {
        return Err(Error::input("the rows of this webpbn <image> differ in length"));
    }
    Ok(Some(rows))
}

/// Brackets list the colours that a cell may have.
fn image_row(row: &str, white: char) -> Vec<char> {
    let mut cells = Vec::new();
    let mut signs = row.chars().filter(|sign| !sign.is_whitespace());
    while let Some(first) = signs.next() {
        let colours: Vec<char> =
            if first == '[' { signs.by_ref().take_while(|&sign| sign != ']').collect() } else { vec![first] };
        cells.push(match colours[..] {
            [sign] if sign == white => '.',
            [sign] if sign != '?' => '#',
            _ => '?',
        });
    }
    cells
}

fn are_mixed(mut inks: impl Iterator<Item: PartialEq>) -> bool {
    let Some(first) = inks.next() else { return false };
    inks.any(|other| other != first)
}

fn colours() -> Error {
    Error::unsupported("this nonogram has colours, and only black and white ones can be solved")
}
