//! What the ipuz and `.puz` formats have in common.

use super::keys::{Keys, Setting};
use crate::Error;
use crate::definition::Context;

/// A puzzle as a file has it. A text that the file lacks is empty.
pub(super) struct Imported {
    pub setting: Setting,
    /// Whether it is a criss-cross.
    pub is_loose: bool,
    /// For each position, what the player has written.
    pub entries: Vec<String>,
    pub title: String,
    pub author: String,
    pub copyright: String,
    pub notes: String,
    pub warnings: Vec<String>,
}

/// The setting of a puzzle, if that is all there is to it.
pub(super) fn setting_to_export(keys: &Keys, format: &str, context: &Context) -> Result<Setting, Error> {
    if keys.words.is_some() || keys.min_score.is_some() {
        return Err(Error::unsupported(format!("{format} has no place for a list of words; write it as toml or json")));
    }
    keys.setting(context)
}
