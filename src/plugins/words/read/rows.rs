//! Cuts the rows of one board into tiles. Every line given here is a row, or a rule of the frame.

use unicode_segmentation::UnicodeSegmentation;

use crate::Error;
use crate::plugins::words::Letters;
use crate::plugins::words::letters::{Builder, uneven_row};
use crate::read::fields::Spacing;
use crate::read::{Line, arrays, fold_width};

/// How to take a "q" that a "u" follows in a packed row that is too long.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Qu {
    /// As one tile if it is written "Qu".
    WhenMarked,
    /// As one tile in any case, as on Boggle dice.
    Always,
}

/// A board that is the whole of some text, as a definition's `grid` is.
pub(crate) fn whole_board(text: &str, qu: Qu) -> Result<Letters, Error> {
    let text = fold_width(text);
    if opens_array(&text) {
        return array_board(&array_rows(&text, 1)?, qu);
    }
    let lines = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
    board(&unframed(lines.map(|(number, text)| Line { number, text: text.to_owned() }).collect()), qu)
}

/// Whether a line starts an array, perhaps after a declaration.
pub(super) fn opens_array(line: &str) -> bool {
    let start = line.find(['[', '{']).map(|at| line[..at].trim_end());
    start.is_some_and(|before| before.is_empty() || before.ends_with(['=', '(', ':']) || line.contains('='))
}

/// The innermost lists of an array, without the sizes in a declaration such as `char board[4][4]`.
pub(super) fn array_rows(text: &str, first_line: usize) -> Result<Vec<arrays::Row<'_>>, Error> {
    let mut rows = arrays::lists(text, first_line)?;
    let sizes = rows.iter().take_while(|row| row.table == 0 && row.fields.len() == 1).count();
    rows.drain(..if sizes < rows.len() && rows[sizes].table != 0 { sizes } else { 0 });
    Ok(rows)
}

/// A board from the innermost lists of an array: several lists of tiles, or one list of rows.
pub(super) fn array_board(rows: &[arrays::Row<'_>], qu: Qu) -> Result<Letters, Error> {
    match rows {
        [only] if only.table == 0 && only.fields.iter().all(|row| row.graphemes(true).nth(1).is_some()) => board(
            &only.fields.iter().map(|&row| Line { number: only.line, text: row.to_owned() }).collect::<Vec<_>>(),
            qu,
        ),
        _ => {
            let tiles = |row: &arrays::Row<'_>| row.fields.iter().map(|&field| array_tile(field)).collect();
            build(&rows.iter().map(|row| (row.line, tiles(row))).collect::<Vec<(_, Vec<_>)>>())
        }
    }
}

/// JSON writers escape letters outside ASCII, and write a hole as nothing.
fn array_tile(field: &str) -> String {
    match field {
        "null" | "None" => String::new(),
        _ if field.contains('\\') => serde_json::from_str(&format!("\"{field}\"")).unwrap_or_else(|_| field.to_owned()),
        _ => field.to_owned(),
    }
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// Drops the rules of a frame or a Markdown table, and turns its bars into delimiters or spaces.
pub(super) fn unframed(mut lines: Vec<Line>) -> Vec<Line> {
    let draws = |c: char| matches!(c, '+' | '=' | '|' | '\u{2500}'..='\u{257f}');
    let is_rule = |text: &str| {
        text.chars().all(|c| draws(c) || c.is_whitespace() || c == '-' || c == ':')
            && (text.contains(|c| draws(c) && !is_bar(c)) || text.contains(draws) && text.contains("--"))
    };
    // Under its header, a Markdown table may have just one dash for each column.
    let is_underline = |text: &str| text.contains("|-") && text.chars().all(|c| matches!(c, '|' | '-' | ':' | ' '));
    if lines.get(1).is_some_and(|line| is_underline(&line.text)) {
        lines.remove(1);
    }
    lines.retain(|line| !is_rule(&line.text));
    let is_hyphenated = |text: &str| {
        text.contains('-') && text.trim().split('-').all(|tile| tile.parse::<char>().is_ok_and(char::is_alphabetic))
    };
    if lines.iter().all(|line| is_hyphenated(&line.text)) {
        lines.iter_mut().for_each(|line| line.text = line.text.replace('-', " "));
    }
    for line in lines.iter_mut().filter(|line| line.text.contains(is_bar)) {
        let inside = line.text.trim();
        let inside = inside.strip_prefix(is_bar).map_or(inside, |rest| rest.strip_suffix(is_bar).unwrap_or(rest));
        let parts_cells = inside.split(is_bar).all(|part| !part.trim().contains(' '));
        line.text = inside.replace(is_bar, if parts_cells { "," } else { " " });
    }
    lines
}

/// The board whose rows are these lines, or the parts of one line between slashes.
pub(super) fn board(lines: &[Line], qu: Qu) -> Result<Letters, Error> {
    let texts: Vec<(usize, &str)> = match lines {
        [only] if only.text.contains('/') => {
            only.text.trim().trim_matches('/').split('/').map(|row| (only.number, row)).collect()
        }
        _ => lines.iter().map(|line| (line.number, line.text.as_str())).collect(),
    };
    let spacing = usual_spacing(texts.iter().map(|&(_, text)| text));
    if let Some(board) = plain_board(&texts) {
        return board;
    }
    let mut rows: Vec<_> = texts.iter().map(|&(number, text)| (number, split(spacing, text))).collect();
    match spacing {
        Spacing::Delimited(_) => trim_margins(&mut rows),
        _ if is_even(&rows) => {}
        Spacing::Packed => rows = with_qu_tiles(&texts, qu).unwrap_or(rows),
        Spacing::Spaced => rows = by_columns(&texts).unwrap_or(rows),
    }
    build(&rows)
}

/// Rows of ASCII letters, all one length, need no cutting. Most large boards are like that.
fn plain_board(texts: &[(usize, &str)]) -> Option<Result<Letters, Error>> {
    let width = texts.first()?.1.len();
    let is_plain =
        |&(_, text): &(usize, &str)| text.len() == width && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    (width > 0 && texts.iter().all(is_plain))
        .then(|| Letters::of_ascii(texts.iter().map(|&(_, text)| text).collect(), width))
}

/// A row that is delimited in another way than the rest still has its cells.
pub(super) fn split(spacing: Spacing, text: &str) -> Vec<&str> {
    match (spacing, Spacing::of(text)) {
        (Spacing::Spaced | Spacing::Delimited(_), own @ (Spacing::Spaced | Spacing::Delimited(_))) => own.split(text),
        _ => spacing.split(text),
    }
}

/// The commonest item. A tie goes to the one that comes first.
pub(super) fn commonest<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts = indexmap::IndexMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_insert(0) += 1);
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

/// A row of one letter shows no spacing.
pub(super) fn usual_spacing<'a>(texts: impl IntoIterator<Item = &'a str>) -> Spacing {
    commonest(texts.into_iter().filter(|text| text.trim().graphemes(true).nth(1).is_some()).map(Spacing::of))
        .unwrap_or(Spacing::Packed)
}

type Rows<'a> = Vec<(usize, Vec<&'a str>)>;

fn is_even(rows: &Rows<'_>) -> bool {
    rows.windows(2).all(|pair| pair[0].1.len() == pair[1].1.len())
}

/// Drops the empty columns that a spreadsheet saves on either side of a board.
fn trim_margins(rows: &mut Rows<'_>) {
    let is_filled = |field: &&str| !field.is_empty();
    let start = rows.iter().filter_map(|(_, fields)| fields.iter().position(is_filled)).min().unwrap_or(0);
    let end = rows.iter().filter_map(|(_, fields)| fields.iter().rposition(is_filled)).max().map_or(0, |last| last + 1);
    for (_, fields) in rows {
        fields.truncate(end);
        fields.drain(..start.min(fields.len()));
    }
}

/// The packed rows with each "qu" as one tile, if that makes them even.
fn with_qu_tiles<'a>(texts: &[(usize, &'a str)], qu: Qu) -> Option<Rows<'a>> {
    let tiles = |mut rest: &'a str| {
        std::iter::from_fn(move || {
            rest = rest.trim_start();
            let pair =
                rest.get(..2).filter(|&pair| pair == "Qu" || qu == Qu::Always && pair.eq_ignore_ascii_case("qu"));
            let tile = pair.or_else(|| rest.graphemes(true).next())?;
            rest = &rest[tile.len()..];
            Some(tile)
        })
    };
    Some(texts.iter().map(|&(number, text)| (number, tiles(text).collect())).collect()).filter(is_even)
}

/// A shaped board whose holes are blanks: several rows are indented, and the letters stand in every second column.
fn by_columns<'a>(texts: &[(usize, &'a str)]) -> Option<Rows<'a>> {
    let indent = |text: &str| text.len() - text.trim_start_matches(' ').len();
    let margin = texts.iter().map(|&(_, text)| indent(text)).min()?;
    let width = texts.iter().map(|&(_, text)| text[margin..].trim_end().graphemes(true).count().div_ceil(2)).max()?;
    let is_dense = width.saturating_mul(texts.len()) <= 4 * texts.iter().map(|(_, text)| text.len()).sum::<usize>();
    texts.iter().filter(|&&(_, text)| indent(text) > margin).nth(1).filter(|_| is_dense)?;
    let row = |&(number, text): &(usize, &'a str)| {
        let columns = || text[margin..].trim_end().graphemes(true);
        let tiles = columns().step_by(2).chain(std::iter::repeat("")).take(width);
        columns().skip(1).step_by(2).all(|gap| gap == " ").then(|| (number, tiles.collect()))
    };
    texts.iter().map(row).collect()
}

/// The row at fault is the one that differs from most, which may be the first.
fn build(rows: &[(usize, Vec<impl AsRef<str>>)]) -> Result<Letters, Error> {
    let width =
        commonest(rows.iter().map(|(_, tiles)| tiles.len())).ok_or_else(|| Error::input("there is no board"))?;
    let mut builder = Builder::new();
    for (number, tiles) in rows {
        let added = if tiles.len() == width { builder.row(tiles) } else { Err(uneven_row(tiles.len(), width)) };
        added.map_err(|error| error.at_line(*number))?;
    }
    builder.finish()
}
