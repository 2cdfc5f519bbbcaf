//! Across Lite's `.puz` files.
//!
//! ```text
//!   header (52 bytes) | solution | the player's grid | title, author, copyright, clues, notes | sections
//! ```
//!
//! A grid has a byte for each square. Each text ends in a zero byte, and is Windows-1252, or UTF-8 from version 2. The
//! sections that are read hold the squares of several letters (`GRBS`, `RTBL`, `RUSR`) and the circles (`GEXT`).

use std::collections::HashMap;

use base64::prelude::*;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use indexmap::IndexSet;

use super::keys::{Keys, Setting};
use super::outside::{Imported, setting_to_export};
use super::pattern::Pattern;
use crate::Error;
use crate::definition::{Context, Definition};
use crate::engine::Cell;
use crate::grid::Grid;
use crate::read::decode::{PUZ_PREFIX, PUZ_SIGNATURE};

const HEADER_BYTES: usize = 0x34;
/// Where the header has these. The last four start with the sizes, and have a checksum of their own.
const SIGNATURE: usize = 0x02;
const VERSION: usize = 0x18;
const SIZES: usize = 0x2C;
const CLUE_COUNT: usize = 0x2E;
const STYLE: usize = 0x30;
const SOLUTION_STATE: usize = 0x32;

const DIAGRAMLESS: u16 = 0x0401;
const BLOCK: u8 = b'.';
const BLANK: u8 = b'-';
/// In `GEXT`.
const IS_GIVEN: u8 = 0x40;
const IS_CIRCLED: u8 = 0x80;

/// Reads a file from the line of text that it is decoded to: a prefix, and its bytes in Base64.
pub(super) fn read(line: &str) -> Result<Imported, Error> {
    parse(&BASE64_STANDARD.decode(&line[PUZ_PREFIX.len()..]).map_err(|_| broken("it is not a whole file"))?)
}

fn broken(why: &str) -> Error {
    Error::input(format!("this .puz file is broken: {why}"))
}

/// What is left of a file.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..count).ok_or_else(|| broken("it is cut short"))
    }

    fn text(&mut self, encoding: &'static Encoding) -> Result<String, Error> {
        let length = memchr::memchr(0, self.0).unwrap_or(self.0.len());
        Ok(encoding.decode_without_bom_handling(&self.take(length + 1)?[..length]).0.into_owned())
    }

    /// Each section's data, by its name. Some writers leave a few stray bytes at the end.
    fn sections(&mut self) -> Result<HashMap<&'a [u8], &'a [u8]>, Error> {
        let mut sections = HashMap::new();
        while self.0.len() > 8 && self.0[..4].iter().all(u8::is_ascii_uppercase) {
            let heading = self.take(8)?;
            let length = usize::from(short(heading, 4));
            sections.insert(&heading[..4], &self.take(length + 1)?[..length]);
        }
        Ok(sections)
    }
}

fn short(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

/// Many writers get the other checksums wrong, so only that of the sizes is held against a file.
fn parse(bytes: &[u8]) -> Result<Imported, Error> {
    let start = memchr::memmem::find(bytes, PUZ_SIGNATURE).and_then(|at| at.checked_sub(SIGNATURE));
    let mut rest = Rest(&bytes[start.ok_or_else(|| broken("its start is missing"))?..]);
    let header = rest.take(HEADER_BYTES)?;
    if ![0, checksum(&header[SIZES..], 0)].contains(&short(header, SIGNATURE + PUZ_SIGNATURE.len())) {
        return Err(broken("its header does not match its checksum"));
    }
    let encoding = if header[VERSION] >= b'2' { UTF_8 } else { WINDOWS_1252 };
    let frame = Grid::new(header[SIZES + 1].into(), header[SIZES].into())?;
    let solution = rest.take(frame.area())?;
    let played = rest.take(frame.area())?;
    let title = rest.text(encoding)?;
    let author = rest.text(encoding)?;
    let copyright = rest.text(encoding)?;
    let texts: Vec<String> = (0..short(header, CLUE_COUNT)).map(|_| rest.text(encoding)).collect::<Result<_, _>>()?;
    let notes = rest.text(encoding).unwrap_or_default();
    let sections = rest.sections()?;
    let section = |name: &[u8]| sections.get(name).copied().unwrap_or_default();

    let pattern = Pattern::new(frame, &|square| matches!(solution[square.index()], BLOCK | b':'))?;
    if texts.len() != pattern.entries.len() {
        return Err(broken(&format!("it has {} clues for {} entries", texts.len(), pattern.entries.len())));
    }
    let mut clues = vec![None; texts.len()];
    for (index, text) in in_file_order(&pattern).into_iter().zip(texts) {
        clues[index] = Some(text);
    }
    let rebuses = rebuses(section(b"RTBL"), encoding);
    let long_entries: Vec<&[u8]> = section(b"RUSR").split(|&byte| byte == 0).collect();
    let text = |bytes: &[u8]| WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
    let flags = |square: Cell| section(b"GEXT").get(square.index()).copied().unwrap_or(0);
    let answer =
        |square: Cell| match section(b"GRBS").get(square.index()).and_then(|key| rebuses.get(&key.checked_sub(1)?)) {
            Some(rebus) => rebus.clone(),
            None => text(&[solution[square.index()]]),
        };
    let written = |square: Cell| match long_entries.get(square.index()) {
        Some(long) if !long.is_empty() => text(long),
        _ if played[square.index()] == BLANK => String::new(),
        _ => text(&[played[square.index()]]),
    };
    let letters = |letter: &dyn Fn(Cell) -> String| -> Vec<String> {
        pattern
            .frame
            .cells()
            .map(|square| if pattern.open.contains(square) { letter(square) } else { String::new() })
            .collect()
    };
    let is_given = |square| flags(square) & IS_GIVEN != 0 && written(square) == answer(square);
    let is_locked = short(header, SOLUTION_STATE) != 0;
    let mut warnings = Vec::new();
    if is_locked {
        warnings.push("its solution is locked or left out, so the puzzle can be printed but not checked".to_owned());
    }
    if short(header, STYLE) == DIAGRAMLESS {
        warnings.push("it is a diagramless crossword, and is shown with its blocks".to_owned());
    }
    Ok(Imported {
        entries: letters(&|square| if is_given(square) { String::new() } else { written(square) }),
        setting: Setting {
            givens: letters(&|square| if is_given(square) { answer(square) } else { String::new() }),
            solution: (!is_locked).then(|| letters(&answer)),
            circles: pattern.open.cells().filter(|&square| flags(square) & IS_CIRCLED != 0).collect(),
            is_numbered: true,
            clues,
            pattern,
        },
        is_loose: false,
        title,
        author,
        copyright,
        notes,
        warnings,
    })
}

/// The table is ` 1:HEART; 2:CLUB;`.
fn rebuses(table: &[u8], encoding: &'static Encoding) -> HashMap<u8, String> {
    let item =
        |item: &str| item.split_once(':').and_then(|(key, word)| Some((key.trim().parse().ok()?, word.to_owned())));
    encoding.decode_without_bom_handling(table).0.split(';').filter_map(item).collect()
}

/// The places of the entries by their numbers, with across before down.
fn in_file_order(pattern: &Pattern) -> Vec<usize> {
    let mut order: Vec<usize> = (0..pattern.entries.len()).collect();
    order.sort_by_key(|&index| pattern.entries[index].number);
    order
}

fn checksum(bytes: &[u8], start: u16) -> u16 {
    bytes.iter().fold(start, |sum, &byte| sum.rotate_right(1).wrapping_add(byte.into()))
}

pub(super) fn write(keys: &Keys, envelope: &Definition, context: &Context) -> Result<Vec<u8>, Error> {
    let setting = setting_to_export(keys, "puz", context)?;
    let Setting { pattern, givens, clues, circles, .. } = &setting;
    let letters =
        setting.solution.as_ref().ok_or_else(|| Error::unsupported("a .puz file needs the puzzle's `solution`"))?;
    if let Some(letter) = letters.iter().find(|letter| WINDOWS_1252.encode(letter).2) {
        return Err(Error::unsupported(format!("a .puz file's grid cannot hold {letter}; write it as ipuz")));
    }
    let heading = [envelope.title(), envelope.author(), keys.copyright.as_deref()].map(Option::unwrap_or_default);
    let clues = in_file_order(pattern).into_iter().map(|index| clues[index].as_deref().unwrap_or_default());
    let texts: Vec<&str> = heading.into_iter().chain(clues).chain([envelope.notes().unwrap_or_default()]).collect();
    if texts.iter().any(|text| text.contains('\0')) {
        return Err(Error::unsupported("a .puz file's texts cannot hold a zero character"));
    }
    // Readers differ over the characters that Windows-1252 has beyond Latin-1.
    let is_latin =
        texts.iter().flat_map(|text| text.chars()).all(|c| c.is_ascii() || ('\u{a0}'..='\u{ff}').contains(&c));
    let (encoding, version) = if is_latin { (WINDOWS_1252, b"1.3\0") } else { (UTF_8, b"2.0\0") };
    let texts: Vec<Vec<u8>> = texts.iter().map(|text| encoding.encode(text).0.into_owned()).collect();

    let grid = |letters: &[String]| -> Vec<u8> {
        let byte = |square: Cell| WINDOWS_1252.encode(&letters[square.index()]).0.first().copied().unwrap_or(BLANK);
        pattern.frame.cells().map(|square| if pattern.open.contains(square) { byte(square) } else { BLOCK }).collect()
    };
    let mut header = [0; HEADER_BYTES];
    header[SIGNATURE..][..PUZ_SIGNATURE.len()].copy_from_slice(PUZ_SIGNATURE);
    header[VERSION..][..version.len()].copy_from_slice(version);
    header[SIZES] = pattern.frame.width() as u8;
    header[SIZES + 1] = pattern.frame.height() as u8;
    header[CLUE_COUNT..STYLE].copy_from_slice(&(pattern.entries.len() as u16).to_le_bytes());
    header[STYLE] = 1;
    let grids = [grid(letters), grid(givens)];
    seal(&mut header, &grids, &texts);
    let mut file = [&header[..], &grids[0], &grids[1], &texts.join(&0), &[0]].concat();

    write_rebuses(&mut file, letters, givens, encoding)?;
    let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
    let mut flags: Vec<u8> = givens.iter().map(|given| flag(!given.is_empty(), IS_GIVEN)).collect();
    for square in circles {
        flags[square.index()] |= IS_CIRCLED;
    }
    if flags.iter().any(|&flags| flags != 0) {
        write_section(&mut file, b"GEXT", &flags)?;
    }
    Ok(file)
}

/// Fills in the header's checksums.
fn seal(header: &mut [u8; HEADER_BYTES], [solution, played]: &[Vec<u8>; 2], texts: &[Vec<u8>]) {
    // A clue is summed without its closing zero, and any other text with it unless it is empty.
    let mut summed = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        summed.extend(text);
        if !text.is_empty() && !(3..texts.len() - 1).contains(&index) {
            summed.push(0);
        }
    }
    let sizes = header[SIZES..].to_vec();
    let parts = [&sizes, solution, played, &summed];
    let whole = parts.iter().fold(0, |sum, part| checksum(part, sum));
    let sums = parts.map(|part| checksum(part, 0).to_le_bytes());
    let masked = sums
        .iter()
        .map(|sum| sum[0])
        .chain(sums.iter().map(|sum| sum[1]))
        .zip(b"ICHEATED")
        .map(|(byte, mask)| byte ^ mask);
    header[..SIGNATURE].copy_from_slice(&whole.to_le_bytes());
    let after_signature: Vec<u8> = sums[0].into_iter().chain(masked).collect();
    header[SIGNATURE + PUZ_SIGNATURE.len()..VERSION].copy_from_slice(&after_signature);
}

fn write_rebuses(
    file: &mut Vec<u8>,
    letters: &[String],
    givens: &[String],
    encoding: &'static Encoding,
) -> Result<(), Error> {
    /// A key has two digits.
    const MOST_REBUSES: usize = 100;
    let is_long = |letter: &&String| letter.chars().nth(1).is_some();
    let rebuses: IndexSet<&String> = letters.iter().filter(is_long).collect();
    if rebuses.len() > MOST_REBUSES || givens.iter().any(|given| is_long(&given)) {
        return Err(Error::unsupported("a .puz file cannot hold these squares of several letters; write it as ipuz"));
    } else if !rebuses.is_empty() {
        let keys: Vec<u8> =
            letters.iter().map(|letter| rebuses.get_index_of(letter).map_or(0, |key| key as u8 + 1)).collect();
        let table: String = rebuses.iter().enumerate().map(|(key, word)| format!("{key:>2}:{word};")).collect();
        write_section(file, b"GRBS", &keys)?;
        write_section(file, b"RTBL", &encoding.encode(&table).0)?;
    }
    Ok(())
}

fn write_section(file: &mut Vec<u8>, name: &[u8; 4], data: &[u8]) -> Result<(), Error> {
    let length = u16::try_from(data.len()).map_err(|_| Error::limit("this is too large for a .puz file"))?;
    file.extend([&name[..], &length.to_le_bytes(), &checksum(data, 0).to_le_bytes(), data, &[0]].concat());
    Ok(())
}
