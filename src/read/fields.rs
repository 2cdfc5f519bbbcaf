//! Cuts one row of text into fields: packed, spaced, or delimited as a spreadsheet saves it.

use unicode_segmentation::UnicodeSegmentation;

/// How the fields of a row are set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spacing {
    /// Every character, with its accents, is a field.
    Packed,
    /// White space lies between fields.
    Spaced,
    /// This byte lies between fields, which may be empty or quoted.
    Delimited(u8),
}

impl Spacing {
    /// The spacing that `row` shows.
    pub(crate) fn of(row: &str) -> Self {
        match delimiter(row) {
            Some(delimiter) => Self::Delimited(delimiter),
            None if row.trim().contains(char::is_whitespace) => Self::Spaced,
            None => Self::Packed,
        }
    }

    /// The fields of `row`, without quotes or the white space around them.
    pub(crate) fn split(self, row: &str) -> Vec<&str> {
        match self {
            Self::Packed => row.graphemes(true).filter(|field| !field.trim().is_empty()).collect(),
            Self::Spaced => row.split_whitespace().collect(),
            Self::Delimited(delimiter) => delimited(row, delimiter),
        }
    }
}

/// The commonest of comma, semicolon and tab. Tabs that only indent or trail a row of text don't count.
fn delimiter(row: &str) -> Option<u8> {
    let count = |delimiter: u8| memchr::memchr_iter(delimiter, row.as_bytes()).count();
    let inner = row.trim();
    let tabs_only_pad = !inner.contains('\t') && inner.chars().nth(2).is_some();
    let tabs = if tabs_only_pad { 0 } else { count(b'\t') };
    let (most, delimiter) = [(tabs, b'\t'), (count(b';'), b';'), (count(b','), b',')].into_iter().max()?;
    (most > 0).then_some(delimiter)
}

/// Fields borrow from the row, so a doubled quote inside one stays doubled; no cell holds a quote.
fn delimited(row: &str, delimiter: u8) -> Vec<&str> {
    let mut quoted = false;
    let ends_field = |c: char| {
        quoted ^= c == '"';
        !quoted && c == char::from(delimiter)
    };
    row.split(ends_field).map(unquote).collect()
}

/// `field` without the white space and the pair of quotes around it.
pub(crate) fn unquote(field: &str) -> &str {
    let field = field.trim();
    let inside = |(open, close): (char, char)| field.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')].into_iter().find_map(inside).map_or(field, str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_split_as_it_is_spaced() {
        for (row, fields) in [
            ("ae\u{301}b", &["a", "e\u{301}", "b"][..]),
            ("\tQu I  T\t", &["Qu", "I", "T"]),
            (",5, \"6\" ,", &["", "5", "6", ""]),
            ("\"a,b\";c;", &["a,b", "c", ""]),
            ("\t\t7\t", &["", "", "7", ""]),
        ] {
            assert_eq!(Spacing::of(row).split(row), fields, "{row:?}");
        }
    }
}
