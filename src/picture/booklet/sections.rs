//! Sorts a booklet's puzzles into sections.

use indexmap::IndexMap;

use super::Entry;
use super::wording::{DIFFICULTIES, PUZZLES, Wording};

/// What the sections of a [`Booklet`](super::Booklet) gather. Within one, the puzzles keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sections {
    /// The puzzles of one name, such as "Killer Sudoku", in the order in which the names first come.
    Kind,
    /// The puzzles of one difficulty, from the easiest.
    Difficulty,
}

impl Sections {
    /// By kind, unless there is only one and its puzzles differ in difficulty.
    pub(super) fn suiting(entries: &[Entry]) -> Self {
        let pairs = || entries.windows(2).map(|pair| (&pair[0].puzzle, &pair[1].puzzle));
        let is_graded =
            pairs().all(|(a, b)| a.name() == b.name()) && pairs().any(|(a, b)| a.difficulty != b.difficulty);
        if is_graded { Self::Difficulty } else { Self::Kind }
    }
}

/// The entries under the name of each section. That is empty if there are no sections.
pub(super) fn gather<'a>(
    entries: &'a [Entry],
    sections: Option<Sections>,
    wording: &Wording,
) -> IndexMap<String, Vec<&'a Entry>> {
    let mut sorted: Vec<&Entry> = entries.iter().collect();
    if sections == Some(Sections::Difficulty) {
        let grade = |entry: &Entry| DIFFICULTIES.iter().position(|name| *name == entry.puzzle.difficulty);
        sorted.sort_by_key(|entry| if entry.section.is_some() { 0 } else { grade(entry).unwrap_or(usize::MAX) });
    }
    let mut gathered: IndexMap<String, Vec<&Entry>> = IndexMap::new();
    for entry in sorted {
        let mut name = match (&entry.section, sections) {
            (Some(name), _) => wording.say(name).to_owned(),
            (None, Some(Sections::Kind)) => wording.name(&entry.puzzle),
            (None, Some(Sections::Difficulty)) => wording.say(&entry.puzzle.difficulty).to_owned(),
            (None, None) => String::new(),
        };
        if name.is_empty() && sections.is_some() {
            name = wording.say(PUZZLES).to_owned();
        }
        gathered.entry(name).or_default().push(entry);
    }
    gathered
}
