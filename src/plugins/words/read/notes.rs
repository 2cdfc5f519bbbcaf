//! Tells a list's words from what is noted beside them: letters, clues, counts and flags.

/// What is left of a line without one sort of note, if it has that sort.
type Cut = fn(&str) -> Option<&str>;

/// For `a) cat` and `cat 123`. These are notes only if every line has one, so that "Apollo 13" among other phrases
/// stays whole.
const DOUBTFUL: [Cut; 2] = [
    |line| line.trim_start().strip_prefix(char::is_alphabetic)?.strip_prefix([')', '.'])?.strip_prefix(' '),
    |line| {
        let (word, count) = line.trim_end().rsplit_once(' ')?;
        (count.parse::<u64>().is_ok() && word.chars().all(char::is_alphabetic)).then_some(word)
    },
];

/// For `cat - a pet`, `cat: a pet`, `cat (3)` and a spelling checker's `cat/SM`. These are notes if most lines have one.
const PLAIN: [Cut; 4] = [
    |line| before_only(line, " - "),
    |line| before_only(line, ": "),
    |line| before_only(line.strip_suffix(')')?, " ("),
    |line| {
        let (word, flags) = line.split_once('/')?;
        (word.contains(char::is_lowercase) && flags.bytes().all(|flag| flag.is_ascii_uppercase())).then_some(word)
    },
];

/// The word before `sign`. A line that has the sign twice may hold two words, and is left alone.
fn before_only<'a>(line: &'a str, sign: &str) -> Option<&'a str> {
    let (word, note) = line.split_once(sign)?;
    (word.contains(char::is_alphabetic) && !note.contains(sign)).then_some(word)
}

/// The sorts of note that one list has.
#[derive(Default)]
pub(super) struct Notes(Vec<Cut>);

impl Notes {
    /// Enough lines to show what most are like.
    const SAMPLE: usize = 1000;

    pub(super) fn of<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Self {
        let sample: Vec<&str> = lines.clone().take(Self::SAMPLE).collect();
        if sample.len() < 2 {
            return Self::default();
        }
        let is_on_all = |cut: &Cut| lines.clone().all(|line| cut(line).is_some());
        let is_on_most = |cut: &Cut| 2 * sample.iter().filter(|line| cut(line).is_some()).count() > sample.len();
        Self(DOUBTFUL.into_iter().filter(is_on_all).chain(PLAIN.into_iter().filter(is_on_most)).collect())
    }

    pub(super) fn cut<'a>(&self, line: &'a str) -> &'a str {
        self.0.iter().fold(line, |line, cut| cut(line).unwrap_or(line))
    }
}

/// Whether the first line only says how many follow. A dictionary's figure may be rough.
pub(super) fn opens_with_its_length<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    lines.next().and_then(|line| line.parse::<usize>().ok()).is_some_and(|length| {
        let (count, words) = (lines.clone().count(), lines.filter(|line| line.contains(char::is_alphabetic)).count());
        count > 0 && length.abs_diff(count) <= count / 100 && 2 * words > count
    })
}
