//! Puts the library's messages in the page's words. They name the command's flags, which the page does not have.

use gridwright::definition::Flag;
use serde_json::Value;

const LAYOUTS: [&str; 4] = ["delimited", "framed", "spaced", "packed"];
const MOVES: [&str; 3] = ["orthogonal", "king", "straight"];
const LIST_FORMATS: [&str; 8] =
    ["lines", "delimited", "spaced", "numbered", "counts", "definitions", "hunspell", "scored"];
/// The other values that messages give after a flag.
const VALUES: [&str; 3] = ["word-search", "word-cover", "utf-16le"];

/// The fields of a reply that hold the library's own prose.
const PROSE: [&str; 5] = ["error", "help", "message", "warnings", "unread"];

/// Where the user can act on a message.
#[derive(Clone, Copy)]
pub(crate) enum Setting {
    /// In a dialog, which has a control for each flag.
    Form,
    /// In a definition, which has a key for it.
    Definition,
}

/// The controls of Open besides the kind: every flag that a message about an input may ask for.
pub(crate) fn reading_flags() -> Vec<Flag> {
    vec![
        Flag::file("words", "The words to find on a board, or to fill a crossword from"),
        Flag::one_of("moves", MOVES, "How a word runs: by side steps, diagonally too, or in a straight line"),
        Flag::text("field", "", "The column or key that holds each record's puzzle"),
        Flag::text("size", "", "The side of the grid, or its rows and columns, such as 8x10"),
        Flag::text("boxes", "", "The rows and columns of one box of a sudoku, such as 3x2"),
        Flag::text("symbols", "", "A sudoku's symbols in order, such as 0123456789ABCDEF"),
        Flag::one_of("layout", LAYOUTS, "How the cells of a row are set apart"),
        Flag::text("encoding", "", "That of a file which is not UTF-8, such as windows-1251"),
        Flag::one_of("list-format", LIST_FORMATS, "How the word list is laid out"),
        Flag::text("list-encoding", "", "The word list's encoding, if it is not the puzzle's"),
    ]
}

/// Rewords all the prose in a reply.
pub(crate) fn reword_reply(reply: &mut Value, setting: Setting) {
    visit(reply, setting, false);
}

fn visit(value: &mut Value, setting: Setting, is_prose: bool) {
    match value {
        Value::String(text) if is_prose => *text = reworded(text, setting),
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, setting, is_prose)),
        Value::Object(fields) => {
            // An excerpt is the user's own text.
            for (name, field) in fields.iter_mut().filter(|(name, _)| *name != "excerpt") {
                visit(field, setting, is_prose || PROSE.contains(&name.as_str()));
            }
        }
        _ => {}
    }
}

/// "give --layout packed" becomes "give “Layout: packed”". What a message quotes comes in quotes, and so is left alone.
fn reworded(text: &str, setting: Setting) -> String {
    let mut words = text.split(' ').peekable();
    let mut said = Vec::new();
    let mut is_quoted = false;
    while let Some(word) = words.next() {
        if is_quoted || word.contains('"') {
            is_quoted ^= word.matches('"').count() % 2 == 1;
            said.push(word.to_owned());
            continue;
        }
        // A file that is given from memory is called `<words>`, after its flag.
        let file = word.strip_prefix('<').and_then(|rest| rest.split_once('>'));
        let (name, mut after) =
            file.unwrap_or_else(|| without_punctuation(word.strip_prefix("--").unwrap_or_default()));
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-') {
            said.push(word.to_owned());
            continue;
        }
        let mut value = "";
        if let Some(next) = words.next_if(|next| after.is_empty() && is_value(without_punctuation(next).0)) {
            (value, after) = without_punctuation(next);
        }
        said.push(mention(name, if value == "FILE" { "" } else { value }, setting) + after);
    }
    said.join(" ")
}

fn without_punctuation(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches(|c: char| c.is_ascii_punctuation()).len())
}

fn is_value(word: &str) -> bool {
    word == "FILE" || [&LAYOUTS[..], &MOVES, &LIST_FORMATS, &VALUES].concat().contains(&word)
}

/// What the control for a flag or a key is called. `page/dialogs/fields.ts` labels flags in the same way.
pub(crate) fn label(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '-' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn mention(name: &str, value: &str, setting: Setting) -> String {
    let label = label(name);
    match (setting, value) {
        (Setting::Form, "") => format!("“{label}”"),
        (Setting::Form, _) => format!("“{label}: {value}”"),
        (Setting::Definition, "") => format!("the key `{name}`"),
        (Setting::Definition, _) => format!("`{name} = \"{value}\"`"),
    }
}
