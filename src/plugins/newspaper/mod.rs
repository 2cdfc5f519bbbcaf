//! The puzzles of newspapers and daily apps. Each is a genre file in this folder.

use crate::definition::Registry;
use crate::rules::BuiltInFile;

macro_rules! files {
    ($($name:literal),*) => {
        [$(BuiltInFile::new(
            include_str!(concat!($name, ".toml")),
            include_str!(concat!("../../../puzzles/", $name, "/example.toml")),
        )),*]
    };
}

static FILES: [BuiltInFile; 21] = files![
    "battleships",
    "dominosa",
    "gappy",
    "hidato",
    "kakurasu",
    "magnets",
    "mosaic",
    "numbrix",
    "palisade",
    "pips",
    "queens",
    "shingoki",
    "snake",
    "stitches",
    "str8ts",
    "tango",
    "tenner-grid",
    "thermometers",
    "tilepaint",
    "train-tracks",
    "zip"
];

pub(super) fn register(registry: Registry) -> Registry {
    FILES.iter().fold(registry, Registry::with_built_in_file)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_file_is_listed_as_it_parses() {
        super::FILES.iter().for_each(crate::rules::BuiltInFile::assert_is_read_rightly);
    }
}
