//! `--genre`: the genres that come from files.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;

use super::report;
use crate::Error;
use crate::definition::Registry;
use crate::read::read_all;

/// The files that the arguments name. They are found before those are parsed, since each adds to the grammar.
pub(super) fn paths() -> Vec<PathBuf> {
    let arguments: Vec<OsString> = std::env::args_os().take_while(|argument| argument != "--").collect();
    let mut paths = Vec::new();
    for (place, argument) in arguments.iter().enumerate() {
        if argument == "--genre" {
            paths.extend(arguments.get(place + 1).map(PathBuf::from));
        } else if let Some(path) = argument.to_str().and_then(|argument| argument.strip_prefix("--genre=")) {
            paths.push(path.into());
        }
    }
    paths
}

/// The error is the whole of what is to be shown.
pub(super) fn add(mut registry: Registry, paths: &[PathBuf]) -> Result<Registry, String> {
    for path in paths {
        let text = File::open(path).map_err(Error::from).and_then(|file| read_all(file, None));
        let added = text.and_then(|(text, _)| registry.with_genre_text(&text));
        registry = added.map_err(|error| report::failure(Some(&path.to_string_lossy()), &error))?;
    }
    Ok(registry)
}
