//! What the prose of an input says of the bare grids in it. A heading speaks for all the puzzles below it.

use crate::definition::{Bulk, Context, Mention, Names, Prose};
use crate::read::{Lines, has_word, role};

/// How many lines below a puzzle may be its caption.
const CAPTION_LINES: usize = 8;

/// The variants and other kinds that have been named so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Headings {
    mentions: Vec<Mention>,
    /// How many of them stand above a puzzle, and so may be replaced by a later heading.
    used: usize,
}

/// The names in a line of an input.
pub(crate) fn mentions_in(names: &Names, number: usize, text: &str) -> Vec<Mention> {
    if lists_cells(text) {
        return vec![Mention::of_cells(format!("line {number}"), text)];
    }
    let states_rules = role::words(text).iter().any(|word| word == "rule" || word == "rules");
    let prose = if states_rules { Prose::Rules } else { Prose::Title };
    names.mentions(text, prose, &|| format!("line {number}"))
}

/// Whether a line names several cells and has no words, as `7: r1c1 r1c2` or `r1c1 > r1c2` does.
fn lists_cells(text: &str) -> bool {
    let letters: String = text.chars().filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase()).collect();
    letters.len() >= 4 && letters.as_bytes().chunks(2).all(|pair| pair == b"rc") && !has_word(text.as_bytes())
}

impl Headings {
    pub(crate) fn mentions(&self) -> &[Mention] {
        &self.mentions
    }

    /// Takes in a line that stands above the next puzzle. One that names a kind replaces an earlier kind, and one that
    /// says "classic" ends every variant.
    pub(crate) fn add(&mut self, number: usize, text: &str, context: &Context) {
        let found = mentions_in(&Names::of(context), number, text);
        if role::words(text).iter().any(|word| word == "classic") {
            self.mentions.drain(..self.used);
            self.used = 0;
        } else if found.iter().any(Mention::names_a_kind) {
            self.forget_kinds();
        }
        for mention in found.into_iter().filter(|mention| !mention.names_a_guess(context)) {
            match self.mentions.iter().position(|known| known.repeats(&mention)) {
                Some(index) if index >= self.used => continue,
                Some(index) => {
                    self.mentions.remove(index);
                    self.used -= 1;
                }
                None => {}
            }
            self.mentions.push(mention);
        }
    }

    /// Says that a puzzle has come below all the headings so far.
    pub(crate) fn use_up(&mut self) {
        self.used = self.mentions.len();
    }

    /// Forgets the kinds that were named above earlier puzzles.
    pub(super) fn forget_kinds(&mut self) {
        let unused = self.mentions.split_off(self.used);
        self.mentions.retain(|mention| !mention.names_a_kind());
        self.used = self.mentions.len();
        self.mentions.extend(unused);
    }
}

/// The names in the caption of the puzzle that has just been taken: in the prose that ends the input, or else in that
/// which touches the puzzle and has an empty line below it.
pub(crate) fn caption(lines: &mut Lines, is_prose: impl Fn(&str) -> bool, context: &Context) -> Vec<Mention> {
    let mut texts: Vec<String> = Vec::new();
    let mut is_at_end = true;
    while lines.is_at_hand(texts.len()) {
        let Some(text) = lines.peek(texts.len()) else { break };
        if texts.len() == CAPTION_LINES || !is_prose(text) || context.registry().claims(text.trim(), context) {
            is_at_end = false;
            break;
        }
        texts.push(text.to_owned());
    }
    if !is_at_end {
        texts.truncate(texts.iter().position(|text| text.trim().is_empty()).unwrap_or(0));
    }
    let mut mentions = Vec::new();
    for (number, text) in (lines.number()..).zip(&texts) {
        if !text.trim().is_empty() {
            mentions.extend(mentions_in(&Names::of(context), number, text));
        }
    }
    mentions
}

/// Whether the text below a block may be a caption that names a variant, so that the block must leave its last puzzle.
pub(super) fn may_name_a_variant(below: &[u8], bulk: &dyn Bulk, context: &Context) -> bool {
    let below = below.trim_ascii_start();
    let mut lines = below.split_inclusive(|&byte| byte == b'\n').take(CAPTION_LINES).peekable();
    let Some(first) = lines.peek() else { return false };
    // A line that touches the next puzzle is that one's heading.
    if bulk.line_length(below).is_some() || bulk.line_length(&below[first.len()..]).is_some() {
        return false;
    }
    let mentions = |line| mentions_in(&Names::of(context), 0, &String::from_utf8_lossy(line));
    lines.filter(|line| has_word(line)).flat_map(mentions).any(|mention| !mention.names_a_guess(context))
}
