//! What is packed into base64: bit lists, patterns and state machines.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD_INDIFFERENT};
use bitvec::prelude::*;

use crate::Error;

const BASE64: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD_INDIFFERENT.with_decode_allow_trailing_bits(true));

fn damaged(what: &str) -> Error {
    Error::input(format!("its {what} is damaged"))
}

/// The places of the bits that are set: six to a character, lowest first.
pub(super) fn read_bits(text: &str) -> Result<Vec<usize>, Error> {
    let mut places = Vec::new();
    for (index, character) in text.chars().enumerate() {
        let six = URL_SAFE.as_str().find(character).ok_or_else(|| damaged("list of bits"))?;
        places.extend((0..6).filter(|bit| six >> bit & 1 == 1).map(|bit| index * 6 + bit));
    }
    Ok(places)
}

pub(super) fn write_bits(bits: &[bool]) -> String {
    let six = |bits: &[bool]| bits.iter().rfold(0, |six, &bit| six << 1 | usize::from(bit));
    bits.chunks(6).map(|bits| char::from(URL_SAFE.as_str().as_bytes()[six(bits)])).collect()
}

pub(super) fn read_pattern(text: &str) -> Result<String, Error> {
    let is_escaped = text.contains('%');
    let bytes = if is_escaped { Ok(percent_encoding::percent_decode_str(text).collect()) } else { BASE64.decode(text) };
    bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(|| damaged("pattern"))
}

pub(super) fn write_pattern(pattern: &str) -> String {
    BASE64.encode(pattern)
}

/// A nondeterministic finite automaton (NFA). Its states are numbered with the starts first, and then the others that
/// accept.
#[derive(Debug, PartialEq)]
pub(super) struct Machine {
    /// For each start, whether it accepts.
    pub(super) starts: Vec<bool>,
    pub(super) other_accepting: usize,
    /// For each state, its symbols and their targets. Symbol 0 is the least digit.
    pub(super) moves: Vec<Vec<(usize, usize)>>,
}

/// The bits that are still to be read.
struct Fields<'a>(&'a BitSlice<u8, Msb0>);

impl Fields<'_> {
    fn take(&mut self, width: usize) -> Option<usize> {
        let field = self.0.get(..width)?;
        self.0 = &self.0[width..];
        Some(field.iter().by_vals().fold(0, |number, bit| number << 1 | usize::from(bit)))
    }
}

/// The bits that it takes to write a number.
fn width_of(number: usize) -> usize {
    number.checked_ilog2().map_or(0, |log| log as usize + 1)
}

impl Machine {
    pub(super) const MOST_SYMBOLS: usize = 16;
    const MOST_STATES: usize = 1 << 16;
    const MOST_CHARACTERS: usize = 1 << 20;

    pub(super) fn read(text: &str) -> Result<Self, Error> {
        if text.len() > Self::MOST_CHARACTERS {
            return Err(Error::limit(format!("a machine is at most {} characters long", Self::MOST_CHARACTERS)));
        }
        let bytes = BASE64.decode(text).map_err(|_| damaged("machine"))?;
        Self::unpack(&mut Fields(bytes.view_bits())).ok_or_else(|| damaged("machine"))
    }

    fn unpack(fields: &mut Fields<'_>) -> Option<Self> {
        // A state either lists its symbols, or has a mask of them.
        let has_lists = match fields.take(2)? {
            0 => true,
            1 => false,
            _ => return None,
        };
        let width = fields.take(4)? + 1;
        let symbols = fields.take(4)? + 1;
        let start_count = fields.take(width)?;
        let other_accepting = fields.take(width)?;
        let mut starts = Vec::new();
        for _ in 0..start_count {
            starts.push(fields.take(1)? == 1);
        }
        starts.reverse();
        // Each state opens with the length of its list, or with its mask.
        let head_width = if has_lists { fields.take(4)? } else { symbols };
        let mut moves = Vec::new();
        while head_width > 0
            && moves.len() < Self::MOST_STATES
            && let Some(head) = fields.take(head_width)
        {
            let mut own = Vec::new();
            if has_lists {
                for _ in 0..head {
                    own.push((fields.take(width_of(symbols - 1))?, fields.take(width)?));
                }
            } else {
                for symbol in (0..symbols).filter(|symbol| head >> symbol & 1 == 1) {
                    own.push((symbol, fields.take(width)?));
                }
            }
            moves.push(own);
        }
        Some(Self { starts, other_accepting, moves })
    }

    /// `None` if it is too large for the format.
    pub(super) fn write(&self) -> Option<String> {
        let symbols = self.moves.iter().flatten().map(|&(symbol, _)| symbol + 1).fold(2, usize::max);
        let width = width_of(self.moves.len());
        let head = width_of(self.moves.iter().map(Vec::len).fold(1, usize::max));
        if symbols > Self::MOST_SYMBOLS || width > 16 || head > 15 {
            return None;
        }
        let mut bits = BitVec::<u8, Msb0>::new();
        let mut put = |number: usize, width: usize| bits.extend((0..width).rev().map(|bit| number >> bit & 1 == 1));
        // The layout in which each state lists its symbols.
        put(0, 2);
        put(width - 1, 4);
        put(symbols - 1, 4);
        put(self.starts.len(), width);
        put(self.other_accepting, width);
        for &accepts in self.starts.iter().rev() {
            put(accepts.into(), 1);
        }
        put(head, 4);
        for moves in &self.moves {
            put(moves.len(), head);
            for &(symbol, target) in moves {
                put(symbol, width_of(symbols - 1));
                put(target, width);
            }
        }
        bits.set_uninitialized(false);
        Some(BASE64.encode(bits.as_raw_slice()))
    }
}
