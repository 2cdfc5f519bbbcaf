//! What is written in a cell that holds no value.

/// The signs for an empty cell, besides `0`, `X` and a space, which can also be something else.
pub(super) fn is_blank(c: char) -> bool {
    matches!(c, '.' | '*' | '-' | '_' | '?' | '·' | '•' | '□' | '・' | '。' | '–' | '—' | '−')
}

/// Whether a whole field stands for an empty cell.
pub(super) fn is_blank_word(word: &str) -> bool {
    let is_signs = word.chars().all(|c| c == ' ' || is_blank(c)) && word.chars().nth(2).is_none();
    is_signs || ["-1", "none", "null", "nil", "nan", "na", "<na>"].iter().any(|blank| word.eq_ignore_ascii_case(blank))
}

/// Pencil marks are written in rising order.
pub(super) fn is_candidate_run(word: &str) -> bool {
    word.bytes().all(|c| c.is_ascii_digit() || c.is_ascii_uppercase()) && word.as_bytes().is_sorted_by(|a, b| a < b)
}

pub(super) fn is_digit_or_blank(c: char) -> bool {
    c.is_ascii_digit() || is_blank(c)
}
