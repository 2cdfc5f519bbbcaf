//! Decides when two pieces of text spell the same letters.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Which differences between letters count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Matching {
    /// Whether "é" and "e" are one letter.
    pub folds_accents: bool,
    /// Whether "E" and "e" are two.
    pub keeps_case: bool,
}

impl Matching {
    pub const USUAL: Self = Self { folds_accents: false, keeps_case: false };
    pub const NO_ACCENTS: Self = Self { folds_accents: true, keeps_case: false };
}

/// The letters that `text` puts on a board: no spaces or punctuation, one form for each accent, and as a rule no case.
pub(crate) fn fold(text: &str, matching: Matching) -> String {
    let letters = text.chars().filter(|&c| takes_a_cell(c));
    if text.is_ascii() {
        return if matching.keeps_case { letters.collect() } else { letters.map(|c| c.to_ascii_lowercase()).collect() };
    }
    let decomposed: String = if matching.keeps_case { letters.nfkd().collect() } else { caseless(letters).collect() };
    let letters = decomposed.chars().filter(|&c| takes_a_cell(c));
    if matching.folds_accents {
        letters.filter(|&c| !is_accent(c)).map(without_stroke).nfc().collect()
    } else {
        letters.collect::<String>().replace("i\u{307}", "i").nfc().collect()
    }
}

/// What tells one entry of a list from another: all but case, and the ways to encode an accent, apostrophe or gap.
pub(crate) fn without_case(entry: &str) -> String {
    let text: String = caseless(entry.chars()).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("i\u{307}", "i").replace(['’', 'ʼ'], "'")
}

/// Going through the capitals joins the letters that share one: "ς" and "σ", "ß" and "ss", "ı" and "i".
fn caseless(text: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    text.nfkd().flat_map(char::to_lowercase).flat_map(char::to_uppercase).flat_map(char::to_lowercase)
}

/// The length of folded text. A mark belongs to the letter before it.
pub(crate) fn letter_count(folded: &str) -> usize {
    folded.chars().filter(|&c| !is_combining_mark(c)).count()
}

/// False for what a setter leaves out when hiding a phrase: spaces, punctuation and invisible characters.
pub(crate) fn takes_a_cell(c: char) -> bool {
    let punctuation = matches!(
        c,
        '¡' | '§' | '«' | '\u{ad}' | '®' | '©' | '™' | '´' | '¶' | '·' | '»' | '¿' | 'ʼ' | '،' | '؛' | '؟' | '־' | '।' | '・'
            | '\u{2000}'..='\u{206f}'
            | '\u{3001}'..='\u{3003}'
            | '\u{3008}'..='\u{3011}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
    );
    !(punctuation || c.is_whitespace() || c.is_control() || c.is_ascii_punctuation())
}

/// Latin, Greek and Cyrillic accents and Hebrew and Arabic points. The vowel signs of other scripts are letters.
fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}') && is_combining_mark(c)
}

/// Unicode gives these accented letters no decomposition.
fn without_stroke(c: char) -> char {
    match c {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ħ' => 'h',
        'Ø' => 'O',
        'Ł' => 'L',
        'Đ' => 'D',
        'Ħ' => 'H',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_form_and_punctuation_never_count() {
        for (text, letters) in [
            ("Jack-o'-Lantern", "jackolantern"),
            ("CAFE\u{301}", "café"),
            ("ＡＢＣ！", "abc"),
            ("Straße", "strasse"),
            ("STRAẞE", "strasse"),
            ("ΛΌΓΟΣ", "λόγοσ"),
            ("λόγος", "λόγοσ"),
            ("İzmir’in", "izmirin"),
            ("한글", "한글"),
            ("R2-D2", "r2d2"),
        ] {
            assert_eq!(fold(text, Matching::USUAL), letters);
        }
    }

    #[test]
    fn folding_removes_accents_but_not_vowel_signs() {
        for (text, letters) in [("Élève", "eleve"), ("Łódź", "lodz"), ("ёж", "еж"), ("किताब", "किताब"), ("が", "が")]
        {
            assert_eq!(fold(text, Matching::NO_ACCENTS), letters);
        }
    }
}
