//! Expands an lz-string payload. The `lz-str` crate, which compresses them, has no limit on what it expands: a
//! megabyte can ask for a hundred gigabytes.
//!
//! The payload is a stream of codes, least significant bit first, packed six bits to a base64 character. A code is a
//! new 8-bit unit, a new 16-bit unit, the end, or an earlier phrase. Each phrase and the unit after it make a new one.

use std::ops::Range;

/// The longest text, in UTF-16 units. The largest grid, with every candidate listed, takes under a million.
pub(super) const MOST_UNITS: usize = 1 << 22;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// It makes no sense by this character.
    Damaged(usize),
    TooLong,
}

const WIDE: usize = 1;
const END: usize = 2;

/// The text, and how many characters of the payload it took.
pub(super) fn expand(payload: &[u8]) -> Result<(String, usize), Fault> {
    let mut bits = Bits { payload, position: 0 };
    let mut text: Vec<u16> = Vec::new();
    // Each phrase is a stretch of the text. The first three codes are not phrases.
    let mut phrases: Vec<Range<usize>> = vec![0..0; END + 1];
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        let code = bits.take(phrases.len().ilog2() + 1)?;
        // The phrase that ends with the first unit of this one.
        let joined = previous.map(|previous| previous.start..start + 1);
        if code == END {
            return Ok((String::from_utf16_lossy(&text), bits.position / 6));
        } else if code < END {
            text.push(bits.take(if code == WIDE { 16 } else { 8 })? as u16);
            phrases.push(start..start + 1);
            phrases.extend(joined);
        } else {
            phrases.extend(joined);
            // Unit by unit, because the newest phrase ends with its own first unit.
            let phrase = phrases.get(code).ok_or(Fault::Damaged(bits.position / 6))?;
            for index in phrase.clone() {
                text.push(text[index]);
            }
        }
        if text.len() > MOST_UNITS {
            return Err(Fault::TooLong);
        }
        previous = Some(start..text.len());
    }
}

struct Bits<'a> {
    payload: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    fn take(&mut self, count: u32) -> Result<usize, Fault> {
        let mut code = 0;
        for place in 0..count {
            let index = self.position / 6;
            let six = self.payload.get(index).and_then(|&byte| sextet(byte)).ok_or(Fault::Damaged(index))?;
            let bit = six >> (5 - self.position % 6) & 1;
            code |= usize::from(bit) << place;
            self.position += 1;
        }
        Ok(code)
    }
}

/// Links turn `+` into a space, and SudokuMaker's have `-` for `/`.
pub(super) fn sextet(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn expands_what_lz_str_compresses(text in "[ab{}é😀]{0,200}") {
            prop_assert_eq!(expand(lz_str::compress_to_base64(&text).as_bytes()).unwrap().0, text);
        }
    }

    /// An "a", and then the newest phrase again and again, each a unit longer than the last.
    #[test]
    fn a_short_payload_cannot_ask_for_a_vast_text() {
        let codes =
            [(0, 2), (usize::from(b'a'), 8)].into_iter().chain((4..4000usize).map(|code| (code, code.ilog2() + 1)));
        let bits: Vec<usize> = codes.flat_map(|(code, width)| (0..width).map(move |place| code >> place & 1)).collect();
        let character = |six: &[usize]| {
            let value = six.iter().fold(0, |value, bit| value << 1 | bit) as u8;
            (0..=u8::MAX).find(|&byte| sextet(byte) == Some(value)).unwrap()
        };
        assert_eq!(expand(&bits.chunks(6).map(character).collect::<Vec<_>>()), Err(Fault::TooLong));
    }
}
