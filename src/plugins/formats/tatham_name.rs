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
    signpost singles sixteen slant solo tents towers tracks twiddle undead unequal unruly untangle";

pub(super) struct Names;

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
        .filter(|it| !it.is_empty())
        .take(12)
        .collect();
    (0..words.len()).find_map(|at| {
        let word = percent_decode_str(words[at]).decode_utf8_lossy();
        if let Some((page, id)) = word.split_once(".html#").filter(|(_, id)| parts(id).is_some()) {
            let game = plain(page.rsplit('/').next()?);
            return (is_game(&game) || page.contains("sgtatham")).then(|| (game, id.to_owned()));
        }
        let word = word.rsplit_once('?').filter(|_| word.contains("://")).map_or(&*word, |(_, query)| query);
        // The parameters of a few games start with a letter.
        let named = word
            .find(':')
            .filter(|&colon| is_game(&plain(&word[..colon])) && !word[..colon].contains(char::is_numeric));
        let (name, id) = word.split_at(named.map(|colon| colon + 1).or(word.find(|c: char| c.is_ascii_digit()))?);
        let (parameters, description) = parts(id)?;
        // The name may be two words, and a colon a third.
        let mut names = (at.saturating_sub(3)..=at)
            .map(|from| plain(&(words[from..at].concat() + name.trim_start_matches("sgtpuzzles:"))));
        let is_time = !parameters.contains('x')
            && description.len() < 6
            && description.bytes().all(|byte| byte.is_ascii_digit() || byte == b':');
        let is_coded = description.contains(|c: char| c.is_ascii_lowercase() || c == '_' || c == '/')
            && !description.contains([':', '.']);
        let is_alone =
            words.len() == 1 && (name.is_empty() || name.strip_suffix(':').is_some_and(|name| plain(name) == name));
        let is_unknown = is_alone
            && (is_coded || (parameters.contains('x') && !description.contains(['0', '.'])))
            && description.len() > if name.is_empty() { 10 } else { 2 };
        let game = names.find(|name| is_game(name) && !is_time).or(is_unknown.then(|| plain(name)))?;
        Some((game, id.to_owned()))
    })
}

impl Reader for Names {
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
