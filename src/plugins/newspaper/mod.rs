//! The puzzles of newspapers and daily apps. Each is a genre file in this folder.

mod drafts;

use crate::definition::Registry;
use crate::rules::{BuiltInFile, Setter};

macro_rules! genre {
    ($name:literal) => {
        genre!($name, None)
    };
    ($name:literal, $setter:expr) => {
        BuiltInFile::new(
            include_str!(concat!($name, ".toml")),
            include_str!(concat!("../../../puzzles/", $name, "/example.toml")),
            $setter,
        )
    };
}

static FILES: [BuiltInFile; 21] = [
    genre!("battleships"),
    genre!("dominosa", Some(Setter::new(7, drafts::dominosa).usually(7, 8).up_to(11).needing_trials())),
    genre!("gappy"),
    genre!("hidato", Some(Setter::new(8, drafts::hidato).up_to(15))),
    genre!("kakurasu"),
    genre!("magnets", Some(Setter::new(10, drafts::magnets).up_to(16))),
    genre!("mosaic"),
    genre!("numbrix", Some(Setter::new(9, drafts::numbrix).up_to(15).symmetric())),
    genre!("palisade"),
    genre!("pips", Some(Setter::new(5, drafts::pips).usually(4, 6).up_to(6).needing_trials())),
    genre!("queens"),
    genre!("shingoki"),
    genre!("snake", Some(Setter::new(8, drafts::snake).up_to(16).needing_trials())),
    genre!("stitches"),
    genre!("str8ts", Some(Setter::new(9, drafts::str8ts).square().up_to(9))),
    genre!("tango"),
    genre!("tenner-grid"),
    genre!("thermometers"),
    genre!("tilepaint"),
    genre!("train-tracks", Some(Setter::new(10, drafts::train_tracks).up_to(20).needing_trials())),
    genre!("zip", Some(Setter::new(6, drafts::zip).up_to(10).needing_trials())),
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
