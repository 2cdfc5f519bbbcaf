//! The ships at the end of a link: `//` and the letter of a usual fleet, or `/`, their count, and `/` before each shape.
//!
//! A shape is its width, its height and a bit for each cell, without any zeros at the end.

use crate::Error;
use crate::clues::{Body, Code, usual_fleet};

/// The letter of each usual fleet, and its longest ship.
const USUAL: [(char, usize); 3] = [('c', 3), ('d', 4), ('e', 5)];

/// The lengths, from the longest down.
pub(super) fn read(body: &mut Body<'_>) -> Result<Vec<usize>, Error> {
    let not_straight = || Error::unsupported("ships that are not straight are a variant that is not read");
    if let Some(rest) = body.rest.strip_prefix("//") {
        body.rest = rest;
        let letter = body.take().ok_or_else(|| body.damage())?;
        return USUAL.iter().find(|usual| usual.0 == letter).map(|usual| usual_fleet(usual.1)).ok_or_else(not_straight);
    }
    let count = body.decimal().ok_or_else(|| body.damage())?;
    let mut lengths = Vec::new();
    for _ in 0..count {
        let before = body.clone();
        let (width, height) = body.digits(1, 36).zip(body.digits(1, 36)).ok_or_else(|| before.damage())?;
        let bits = cells(width * height).unwrap_or_default();
        let (1, Some(rest)) = (width.min(height), body.rest.strip_prefix(&bits)) else { return Err(not_straight()) };
        body.rest = rest.strip_prefix('/').unwrap_or(rest);
        lengths.push(width * height);
    }
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    Ok(lengths)
}

pub(super) fn write(lengths: &[usize]) -> Option<String> {
    let mut lengths = lengths.to_vec();
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    if let Some((letter, _)) = USUAL.iter().find(|usual| usual_fleet(usual.1) == lengths) {
        return Some(format!("//{letter}"));
    }
    let shapes = lengths.iter().rev().map(|&length| Some(format!("/{}1{}", Code::digit(length)?, cells(length)?)));
    Some(format!("/{}{}", lengths.len(), shapes.collect::<Option<String>>()?))
}

fn cells(count: usize) -> Option<String> {
    Code::MASK.write(&vec!["#".to_owned(); count])
}
