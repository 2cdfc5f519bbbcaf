//! Reading the options that the generators' flags set.

use crate::Error;
use crate::definition::Context;

/// The option `size`: `15x12`, or `15` for a square. It cannot go with the option that gives the board another way.
pub(super) fn size(context: &Context, rival: &str) -> Result<Option<(usize, usize)>, Error> {
    let Some(text) = context.option("size") else { return Ok(None) };
    if context.option(rival).is_some() {
        return Err(Error::input(format!("--{rival} sets the size, so it cannot be used with --size")));
    }
    let (rows, columns) = text.split_once('x').unwrap_or((text, text));
    let malformed = || Error::input("--size takes a number, or rows and columns such as 12x12");
    rows.parse().ok().zip(columns.parse().ok()).map(Some).ok_or_else(malformed)
}

/// What each of an option's words, which have commas between, stands for.
pub(super) fn words<T: Copy>(context: &Context, name: &str, table: &[(&str, T)]) -> Result<Vec<T>, Error> {
    let look_up = |word: &str| {
        let unknown = || crate::definition::unknown(name, word, table.iter().map(|entry| entry.0));
        table.iter().find(|entry| entry.0 == word).map(|entry| entry.1).ok_or_else(unknown)
    };
    context.option(name).into_iter().flat_map(|text| text.split(',')).map(look_up).collect()
}
