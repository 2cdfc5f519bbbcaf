//! Finding the payload in a link, and mending what travel has done to it.

use percent_encoding::percent_decode_str;

use super::Object;
use super::lz::{self, Fault};
use crate::Error;
use crate::read::{excerpt, limits};

const SITES: [&str; 4] = ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com", "sudokupad.svencodes.com"];
/// The longer comes first.
const PREFIXES: [&str; 2] = ["fpuzzles", "fpuz"];
/// SudokuPad's own formats.
const OTHER_PREFIXES: [&str; 3] = ["scl", "ctc", "scf"];
/// Anything shorter is the name of a puzzle on a server.
const SHORTEST_PAYLOAD: usize = 24;

/// The link on a line: all of it, or one word that may be numbered, labelled or quoted.
pub(super) fn find(line: &str) -> Option<&str> {
    if is_link(line) {
        return Some(line);
    }
    let is_mention = !line.contains("N4Ig") || line.starts_with('#') || line.contains(" = ");
    if is_mention {
        return None;
    }
    let words = line.split(|c: char| c.is_whitespace() || "<>()[]\"'`,;".contains(c));
    let mut links = words.filter(|word| word.contains("N4Ig") && is_link(word));
    let first = links.next()?;
    let second = links.next();
    // Several are kept together, to be refused as such.
    let start = line.find(first)?;
    Some(if second.is_some() { &line[start..] } else { first })
}

fn is_link(text: &str) -> bool {
    let is_code = |text: &str| text.bytes().all(|byte| lz::sextet(byte).is_some() || b"=%".contains(&byte));
    let is_word = || !text.contains(' ');
    let is_other = |prefix: &&str| text.starts_with(prefix) && text.len() >= SHORTEST_PAYLOAD && is_word();
    match address(text) {
        Some((host, rest)) => is_site(host) || ["load=N4", "fpuz"].iter().any(|sign| rest.contains(sign)),
        None if text.starts_with("N4") => text.starts_with("N4Ig") || (text.starts_with("N4K") && is_code(text)),
        None if text.starts_with("fpuz") => is_word() || text.contains("N4Ig"),
        None => OTHER_PREFIXES.iter().any(is_other),
    }
}

fn is_site(host: &str) -> bool {
    let host = host.to_ascii_lowercase();
    SITES.iter().any(|site| host.strip_suffix(site).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')))
}

/// The host and what follows it, if the text is a web address.
fn address(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let bare = text.strip_prefix("https://").or(text.strip_prefix("http://"));
    let (host, rest) = bare.unwrap_or(text).split_at(bare.unwrap_or(text).find(['/', '?'])?);
    (bare.is_some() || is_site(host)).then_some((host, rest))
}

/// The part of a link that names or holds the puzzle.
fn puzzle_id(text: &str) -> &str {
    let text = text.split('#').next().unwrap_or(text);
    let id = address(text).map_or(text, |(_, rest)| {
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let given = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name));
        let path = ["/sudoku/", "/puzzle/", "/"].iter().find_map(|folder| path.strip_prefix(folder)).unwrap_or(path);
        given("load=").or(given("puzzleid=")).or(given("id=")).unwrap_or(path)
    });
    id.split(['&', '?']).next().unwrap_or(id)
}

/// The JSON that a link or a bare payload holds.
pub(super) fn open(text: &str) -> Result<Object, Error> {
    if text.split([' ', '\t', ',', ';']).filter(|word| word.contains("N4Ig")).nth(1).is_some() {
        return Err(limits::several_links());
    }
    let id = percent_decode_str(puzzle_id(text)).decode_utf8_lossy();
    let payload = PREFIXES.iter().find_map(|prefix| id.strip_prefix(prefix)).unwrap_or(&id);
    if payload.starts_with("N4") && (payload.starts_with("N4Ig") || payload.len() >= SHORTEST_PAYLOAD) {
        return expand(payload.as_bytes(), "f-puzzles");
    }
    Err(match OTHER_PREFIXES.iter().find(|&prefix| id.starts_with(prefix) && id.len() >= SHORTEST_PAYLOAD) {
        Some(prefix) => Error::unsupported(format!(
            "SudokuPad's `{prefix}` format is not supported, as it holds drawings in place of rules; use the f-puzzles link"
        )),
        None => Error::input(format!(
            "`{}` is a short link: it names a puzzle on a server and holds none; paste the full f-puzzles link",
            excerpt(text)
        )),
    })
}

/// The path of an address may have had each `//` collapsed to `/`. Decoding fails soon after such a place, so the
/// last few slashes before a failure are each tried doubled.
pub(crate) fn expand(payload: &[u8], format: &str) -> Result<Object, Error> {
    const MOST_ATTEMPTS: usize = 100;
    const SUSPECTS: usize = 3;
    let mut attempts = vec![(payload.to_vec(), 0)];
    for _ in 0..MOST_ATTEMPTS {
        let Some((payload, mended)) = attempts.pop() else { break };
        let failure = match lz::expand(&payload) {
            Ok((json, used)) => match serde_json::from_str(&json) {
                Ok(document) => return Ok(document),
                Err(_) => used,
            },
            Err(Fault::Damaged(position)) => position,
            Err(Fault::TooLong) => {
                return Err(Error::limit(format!("the {format} string expands to over {} characters", lz::MOST_UNITS)));
            }
        };
        let slashes = (mended..payload.len().min(failure + 1)).rev().filter(|&index| payload[index] == b'/');
        for index in slashes.take(SUSPECTS).collect::<Vec<_>>().into_iter().rev() {
            attempts.push(([&payload[..=index], &payload[index..]].concat(), index + 1));
        }
    }
    Err(Error::input(format!("the {format} string is damaged or cut short; copy the whole link again")))
}
