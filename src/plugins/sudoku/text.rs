//! Sudoku as free text: the fallback reader, under the options `size`, `boxes`, `symbols` and `layout`.

use std::collections::HashSet;

use super::bulk;
use super::kind::Sudoku;
use super::layout::{Found, Stated, Walk, WrittenGrid};
use crate::Error;
use crate::definition::reading::headings::mentions_in;
use crate::definition::{Bulk, Context, Definition, Extent, Kind, Names, Reader, Scan, StoredAs, Task};
use crate::read::grammar::{Grammar, words};
use crate::read::{Lines, excerpt, fold_width};

pub(super) struct FreeText;

impl Reader for FreeText {
    fn kind(&self) -> &str {
        Sudoku::NAME
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    /// Lines that only start with a bar may be the comments of a DLX file, an array of letters a word board, and an
    /// object a record.
    fn recognises(&self, text: &str, context: &Context) -> bool {
        let is_comments = text.starts_with('|') && !text.trim_end().ends_with('|');
        let is_letters = text.contains(['[', '{']) && !text.contains(|c: char| c.is_ascii_digit());
        let is_object = text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        let mut walk = Walk::new(stated(context).unwrap_or_default(), false);
        !is_comments
            && !is_letters
            && !is_object
            && walk.step(&mut Lines::new(text)).first().is_some_and(|found| found.layout.is_ok())
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        WrittenGrid::parse(text, &stated(context)?).and_then(Sudoku::from_layout).map(Definition::new)
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, context: &Context) {
        let last_line = scan.last_line();
        let walk = scan.state::<Option<Walk>>().get_or_insert_with(|| {
            Walk::new(stated(context).unwrap_or_default(), context.option("keep-solutions").is_some())
        });
        walk.last_line = last_line;
        let (found, mut worded) = lines.recording(|lines| walk.step(lines));
        erase_cells(&mut worded, &found);
        let caption = if found.is_empty() { Vec::new() } else { walk.caption(lines, context) };
        let last = found.last().map(|found| found.line);
        let mut worded = &worded[..];
        for found in found {
            let line = found.line;
            let (above, rest) = worded.split_at(worded.partition_point(|&(number, _)| number < line));
            for (number, text) in above.iter() {
                scan.headings.add(*number, text, context);
            }
            worded = rest;
            let mut mentions = scan.headings.mentions().to_vec();
            scan.headings.use_up();
            for (number, text) in rest.iter().take_while(|&&(number, _)| number == line || last == Some(line)) {
                mentions.extend(mentions_in(&Names::of(context), *number, text));
            }
            if last == Some(line) {
                mentions.extend(caption.iter().cloned());
            }
            scan.push(line, definition(found).map(|sudoku| sudoku.with_mentions(&mentions, true, context)));
        }
        if last.is_none() {
            for (number, text) in worded.iter() {
                scan.headings.add(*number, text, context);
            }
        }
    }

    fn is_fallback(&self, _: &Context) -> bool {
        true
    }

    fn check_options(&self, context: &Context) -> Result<(), Error> {
        stated(context)?.check()
    }

    fn bulk(&self, task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
        bulk::plain_lines(task, context)
    }
}

/// Leaves only the prose in the puzzles' own lines. Cells that are letters may spell `XV` or `KILLER`.
fn erase_cells(worded: &mut [(usize, String)], found: &[Found]) {
    let Some(first) = found.first() else { return };
    if worded.is_empty() {
        return;
    }
    let symbols = found.iter().flat_map(|found| &found.layout).flat_map(|layout| &layout.symbols);
    let letters: HashSet<char> = symbols.flat_map(|symbol| symbol.chars()).filter(|c| c.is_alphabetic()).collect();
    if letters.is_empty() {
        return;
    }
    let is_cells = |word: &str| word.chars().all(|c| !c.is_alphabetic() || letters.contains(&c));
    for (_, text) in worded.iter_mut().filter(|(number, _)| *number >= first.line) {
        *text = text.split_inclusive(|c: char| !c.is_alphabetic()).filter(|word| !is_cells(word)).collect();
    }
}

fn definition(found: Found) -> Result<Definition, Error> {
    let mut sudoku = Definition::new(Sudoku::from_layout(found.layout?)?);
    if let Some(id) = found.id {
        sudoku = sudoku.with_id(id);
    }
    if let Some(solution) = found.solution {
        sudoku = sudoku.with_listed_solution(solution, StoredAs::Listed);
    }
    for warning in found.warnings {
        sudoku = sudoku.with_warning(warning);
    }
    for part in found.unread {
        sudoku = sudoku.with_unread(part);
    }
    Ok(sudoku)
}

/// What the options say of the grids.
fn stated(context: &Context) -> Result<Stated, Error> {
    let pair = |name: &str, example: &str, is_square: bool| {
        let Some(text) = context.option(name) else { return Ok(None) };
        let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, if is_square { text } else { "" }));
        let pair = rows.parse::<usize>().ok().zip(columns.parse().ok()).filter(|(a, b)| a == b || !is_square);
        pair.map(Some)
            .ok_or_else(|| Error::input(format!("`{}` won't do for `{name}`; write {example}", excerpt(text))))
    };
    let symbols = context.option("symbols").map(|text| {
        let text = fold_width(text);
        let grammar = if words(&text).nth(1).is_some() { Grammar::Spaced } else { Grammar::Packed };
        grammar.row((0, &text)).cells.into_iter().map(String::from).collect()
    });
    Ok(Stated {
        side: pair("size", "the side, such as 16", true)?.map(|(side, _)| side),
        boxes: pair("boxes", "rows by columns, such as 2x3", false)?,
        symbols,
        grammar: Grammar::named(context.option("layout"))?,
    })
}
