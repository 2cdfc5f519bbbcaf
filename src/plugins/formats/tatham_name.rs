//! Game IDs from Simon Tatham's puzzles as people write them: in a link, after a label, or with the game's name in any
//! case or spacing.
//!
//! Each is put in the plain form `game:ID` for the game's own reader. What comes back unread is refused by name.

use percent_encoding::percent_decode_str;

use crate::Error;
use crate::definition::{Context, Definition, Reader};
use crate::read::excerpt;

const GAMES: &str = "blackbox bridges cube dominosa fifteen filling flip flood galaxies group guess inertia keen \
    lightup loopy magnets map mines mosaic net netslide palisade pattern pearl pegs range rect rectangles samegame \
    signpost singles sixteen slant solo tents towers tracks traintracks twiddle undead unequal unruly untangle";

pub(super) struct GameIds;

/// A game's name as its plain IDs have it.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase()).collect()
}

fn is_game(name: &str) -> bool {
    GAMES.split(' ').any(|game| game == name)
}

/// The parameters and the description, if `text` has the shape of an ID or a seed.
fn parts(text: &str) -> Option<(&str, &str)> {
    let (parameters, description) = text.split_once([':', '#'])?;
    let is_parameters = parameters.contains(|c: char| c.is_ascii_digit())
        && parameters.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_parameters && !description.is_empty() && !description.contains(' ')).then_some((parameters, description))
}

/// The game, which may be missing, and the ID on a line.
fn find(line: &str) -> Option<(String, String)> {
    if !line.contains([':', '#']) || line.starts_with(['#', '{']) {
        return None;
    }
    let words: Vec<&str> = line
        .split(|c: char| c.is_whitespace() || "<>()\"'`".contains(c))
        .filter(|word| !word.is_empty())
        .take(12)
        .collect();
    (0..words.len()).find_map(|at| find_in_word(&words, at))
}

/// The game and the ID, if the word `at` holds an ID. The game's name may be in the words before it.
fn find_in_word(words: &[&str], at: usize) -> Option<(String, String)> {
    let word = percent_decode_str(words[at]).decode_utf8_lossy();
    if let Some((page, id)) = word.split_once(".html#")
        && parts(id).is_some()
    {
        let game = plain(page.rsplit('/').next()?);
        return (is_game(&game) || page.contains("sgtatham")).then(|| (game, id.to_owned()));
    }
    let (name, id) = match word.rsplit_once('?') {
        Some((_, query)) if word.contains("://") => split_name(query)?,
        _ => split_name(&word)?,
    };
    let (parameters, description) = parts(id)?;
    let is_time = !parameters.contains('x')
        && description.len() < 6
        && description.bytes().all(|byte| byte.is_ascii_digit() || byte == b':');
    if !is_time {
        // The name may be two words, and a colon a third.
        for from in at.saturating_sub(3)..=at {
            let game = plain(&(words[from..at].concat() + name.trim_start_matches("sgtpuzzles:")));
            if is_game(&game) {
                return Some((game, id.to_owned()));
            }
        }
    }
    (words.len() == 1 && is_unknown_game(name, parameters, description)).then(|| (plain(name), id.to_owned()))
}

/// Splits a word where its ID starts: after a game's name and a colon, or else at the first digit.
fn split_name(word: &str) -> Option<(&str, &str)> {
    let start = match word.split_once(':') {
        // The parameters of a few games start with a letter.
        Some((name, _)) if is_game(&plain(name)) && !name.contains(char::is_numeric) => name.len() + 1,
        _ => word.find(|c: char| c.is_ascii_digit())?,
    };
    Some(word.split_at(start))
}

/// Whether a word that names no known game still looks like an ID.
fn is_unknown_game(name: &str, parameters: &str, description: &str) -> bool {
    let is_name = name.is_empty() || name.strip_suffix(':').is_some_and(|name| plain(name) == name);
    let is_coded = description.contains(|c: char| c.is_ascii_lowercase() || c == '_' || c == '/')
        && !description.contains([':', '.']);
    let is_sized = parameters.contains('x') && !description.contains(['0', '.']);
    let shortest = if name.is_empty() { 11 } else { 3 };
    is_name && (is_coded || is_sized) && description.len() >= shortest
}

impl Reader for GameIds {
    fn kind(&self) -> &str {
        "*"
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        find(text).is_some()
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let (game, id) = find(text).unwrap_or_default();
        if !is_game(&game) && !text.contains("sgtatham") {
            return Err(Error::input(format!("`{}` is not the ID of a known game, written GAME:ID", excerpt(text))));
        }
        if text == format!("{game}:{id}") { Err(unread(&game, context)) } else { read_id(&game, &id, context) }
    }
}

/// Hands an ID to its game's reader. One that has the wrong shape for any must not be taken for free text.
pub(super) fn read_id(game: &str, id: &str, context: &Context) -> Result<Definition, Error> {
    let plain = format!("{game}:{id}");
    let is_id = is_game(game) && find(&plain).is_some_and(|found| found == (game.to_owned(), id.to_owned()));
    if is_id { Definition::read(&plain, context) } else { Err(unread(game, context)) }
}

fn unread(game: &str, context: &Context) -> Error {
    let kind = context.option("kind").map(|kind| format!(" as {kind}")).unwrap_or_default();
    Error::unsupported(format!("Simon Tatham's game `{}` is not read{kind}", excerpt(game)))
}
