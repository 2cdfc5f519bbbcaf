//! The Olšáks' `.mk` nonograms: the height and width, the row clues, a `#`, and the column clues.

use serde_json::json;

use super::keys::define;
use crate::Error;
use crate::definition::{Context, Definition, Extent, Reader};
use crate::read::excerpt;

pub(super) struct Mk;

fn numbers(line: &str) -> Option<Vec<usize>> {
    line.split([' ', '\t', ',']).filter(|number| !number.is_empty()).map(|number| number.parse().ok()).collect()
}

/// The size, and the numbered lines after it. A title may come first.
fn split(text: &str) -> Option<([usize; 2], impl Iterator<Item = (usize, &str)> + Clone)> {
    let mut lines =
        (1..).zip(text.lines().map(str::trim)).skip_while(|(_, line)| numbers(line).is_none_or(|it| it.is_empty()));
    Some((numbers(lines.next()?.1)?.try_into().ok()?, lines))
}

impl Reader for Mk {
    fn kind(&self) -> &str {
        "nonogram"
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    /// A tall puzzle's `#` lies beyond the opening. Unlike a sudoku's row, a clue has no 0 among other numbers.
    fn recognises(&self, text: &str, _: &Context) -> bool {
        let Some(([height, _], lines)) = split(text) else { return false };
        let is_clue =
            |line: &str| numbers(line).is_some_and(|runs| runs.len() < 2 || !runs.contains(&0)) && line.len() < 2000;
        let rows = lines.clone().take_while(|(_, line)| !line.starts_with('#'));
        let (count, sound) = (rows.clone().count(), rows.filter(|(_, line)| is_clue(line)).count());
        let next = lines.skip(count).take(2).map(|(_, line)| line).collect::<Vec<_>>();
        match next[..] {
            [hash, column] => hash.trim_end_matches([' ', '\t', ',']) == "#" && is_clue(column) && 2 * sound > count,
            _ => sound == count && (90..=height).contains(&count),
        }
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let ([height, width], mut lines) =
            split(text).ok_or_else(|| Error::input("a .mk file starts with its size"))?;
        let mut clues = |name: &str, size: usize| {
            let mut block: Vec<_> = lines.by_ref().take_while(|(_, line)| !line.starts_with('#')).collect();
            // An empty line is an empty clue only as far as the size calls for one.
            if block.iter().filter(|(_, line)| !line.is_empty()).count() == size {
                block.retain(|(_, line)| !line.is_empty());
            }
            while block.len() > size && block.pop_if(|(_, line)| line.is_empty()).is_some() {}
            let clue = |&(number, line): &(usize, &str)| {
                let runs = numbers(line)
                    .ok_or_else(|| Error::input(format!("`{}` is not a clue", excerpt(line))).at_line(number))?;
                Ok(runs.into_iter().filter(|&run| run > 0).collect())
            };
            let clues: Vec<Vec<usize>> = block.iter().map(clue).collect::<Result<_, Error>>()?;
            let miscounted = Error::input(format!("this .mk file has {} clues for {size} {name}", clues.len()));
            if clues.len() == size { Ok(clues) } else { Err(miscounted) }
        };
        let (rows, columns) = (clues("rows", height)?, clues("columns", width)?);
        if let Some((number, _)) = lines.find(|(_, line)| line.starts_with(|c: char| c.is_ascii_digit())) {
            return Err(Error::input("a .mk file holds one puzzle, and more clues start here").at_line(number));
        }
        define(json!({ "kind": "nonogram", "rows": rows, "columns": columns }), context)
    }
}
