//! What the text of a heading or a field shows it to be. The grammars of word lists share these tests.

use crate::read::fold::takes_a_cell;
use crate::read::fold_width;

/// Whether a heading or a key says that words follow.
pub(super) fn names_words(label: &str) -> bool {
    const NAMES: [&str; 9] = [
        "word",
        "words",
        "wordlist",
        "wordbank",
        "wordstofind",
        "find",
        "findthewords",
        "findthesewords",
        "hiddenwords",
    ];
    if label.len() >= 64 {
        return false;
    }
    let name = fold_width(label).chars().filter(|&c| takes_a_cell(c)).collect::<String>().to_lowercase();
    let is_order = label.trim_start().to_lowercase().starts_with("find ") && name.contains("words");
    NAMES.contains(&name.as_str()) || (is_order && !label.contains([':', ',', '.']))
}

/// Whether a table's header calls a column something that is noted beside a word.
pub(super) fn names_note(name: &str) -> bool {
    const OTHERS: &str =
        "note remark comment rank length level difficulty id index # no no. number category topic type pos";
    names_clue(name) || names_score(name) || is_one_of(name, OTHERS)
}

/// Whether it calls a column the words, where another is named as their notes.
pub(super) fn names_entries(name: &str) -> bool {
    names_words(name) || is_one_of(name, "answer entry term")
}

pub(super) fn names_clue(name: &str) -> bool {
    is_one_of(name, "clue hint definition meaning translation description question")
}

pub(super) fn names_score(name: &str) -> bool {
    is_one_of(name, "score point count frequency freq occurrence")
}

fn is_one_of(name: &str, names: &str) -> bool {
    let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name) || known.eq_ignore_ascii_case(singular))
}

pub(super) fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
        && !word.ends_with('.')
        && word.trim_end_matches('%').replace(',', "").parse::<f64>().is_ok()
}

pub(super) fn starts_with_article(field: &str) -> bool {
    ["a ", "an ", "to "].iter().any(|article| field.trim_start().starts_with(article))
}
