//! What an `INPUT` argument names: a file, standard input, or a puzzle.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use crate::{Error, ErrorKind};

pub(super) enum Input {
    Standard,
    File(PathBuf),
    Puzzle(String),
}

impl Input {
    pub(super) fn named(argument: &OsStr) -> Self {
        let path = PathBuf::from(argument);
        match argument.to_str() {
            Some("-") => Self::Standard,
            Some(text) if path.symlink_metadata().is_err() && !is_file_name(text) => Self::Puzzle(text.to_owned()),
            _ => Self::File(path),
        }
    }

    /// What results and messages call it.
    pub(super) fn name(&self) -> String {
        match self {
            Self::Standard => "<stdin>".to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Puzzle(_) => "<argument>".to_owned(),
        }
    }

    pub(super) fn path(&self) -> Option<PathBuf> {
        match self {
            Self::Standard => Some("/dev/stdin".into()),
            Self::File(path) => Some(path.clone()),
            Self::Puzzle(_) => None,
        }
    }

    /// Its size in bytes, if it has one. Reading such an input never waits for another program.
    pub(super) fn size(&self) -> Option<u64> {
        match self {
            Self::Puzzle(text) => Some(text.len() as u64),
            _ => self.path()?.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len()),
        }
    }

    pub(super) fn is_typed(&self) -> bool {
        matches!(self, Self::Standard) && io::stdin().is_terminal()
    }

    pub(super) fn open(&self) -> Result<Box<dyn Read + '_>, Error> {
        Ok(match self {
            Self::Standard => Box::new(io::stdin().lock()),
            Self::Puzzle(text) => Box::new(text.as_bytes()),
            Self::File(path) => {
                let unreadable = |cause| Error::new(ErrorKind::Io, format!("the file cannot be opened: {cause}"));
                Box::new(File::open(path).map_err(unreadable)?)
            }
        })
    }
}

/// Whether an argument that names no file was meant to, so that a mistyped name isn't read as a tiny puzzle.
fn is_file_name(text: &str) -> bool {
    let name = text.rsplit(['/', '\\']).next().unwrap_or(text);
    let has_extension = name.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.len() <= 10 && extension.starts_with(char::is_alphabetic) && name.matches('.').count() <= 3
    });
    let is_word = text.len() < 16 && !text.contains(['/', '.', ',', ' ']);
    let is_path =
        ["/", "./", "../", "~/"].iter().any(|start| text.starts_with(start)) && name.contains(char::is_alphabetic);
    let is_dotted_list = text.starts_with('.') && !is_path && text.trim_end_matches('~').contains('~');
    (has_extension || is_word || is_path) && !is_dotted_list && !text.contains(['\n', ':', '=', '{', '['])
}

/// Keeps a puzzle that starts with `-` for a blank from being taken for a flag.
pub(super) fn shield_dashes(argument: OsString) -> OsString {
    let is_cell = |byte: u8| byte == b'-' || byte.is_ascii_digit() || byte.is_ascii_uppercase();
    match argument.to_str() {
        Some(text) if text.starts_with('-') && text.len() >= 16 && text.bytes().all(is_cell) => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}
