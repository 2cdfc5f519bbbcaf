//! The syntax: a run of items, `.Class~argument~argument`, some of which open a block.

use crate::Error;
use crate::read::excerpt;

const DEEPEST: usize = 12;

pub(super) struct Item<'a> {
    pub(super) class: &'a str,
    pub(super) arguments: Vec<&'a str>,
    pub(super) block: Vec<Item<'a>>,
    pub(super) line: usize,
}

/// The text without its comments and white space.
pub(super) struct Packed {
    text: String,
    /// Where each line ends.
    ends: Vec<usize>,
}

impl Packed {
    pub(super) fn new(source: &str) -> Self {
        let mut packed = Self { text: String::with_capacity(source.len()), ends: Vec::new() };
        for line in source.lines() {
            if !line.trim_start().starts_with('#') {
                packed.text.extend(line.split_whitespace());
            }
            packed.ends.push(packed.text.len());
        }
        packed
    }

    /// The items, and the class of the last block that is not closed. Such a block ends with the text.
    pub(super) fn items(&self) -> Result<(Vec<Item<'_>>, Option<&str>), Error> {
        let text = self.text.strip_prefix('.').ok_or_else(|| Error::input("ISS text starts with a `.`"))?;
        // For each open block, the item that opens it and the items before that.
        let mut open = Vec::<(Item<'_>, Vec<Item<'_>>)>::new();
        let mut items = Vec::new();
        let mut start = 0;
        for written in text.split('.') {
            let line = self.ends.partition_point(|&end| end <= start) + 1;
            start += written.len() + 1;
            let mut parts = written.split('~');
            let class = parts.next().filter(|class| !class.is_empty()).unwrap_or("Given");
            let item = Item { class, arguments: parts.collect(), block: Vec::new(), line };
            match class {
                "Or" | "And" | "Replicate" | "Container" if open.len() == DEEPEST => {
                    return Err(Error::limit(format!("blocks nest at most {DEEPEST} deep")).at_line(line));
                }
                "Or" | "And" | "Replicate" | "Container" => open.push((item, std::mem::take(&mut items))),
                "End" => items = closed(open.pop().ok_or_else(|| item.error("it closes no block"))?, items),
                _ => items.push(item),
            }
        }
        let unclosed = open.last().map(|(opener, _)| opener.class);
        while let Some(opened) = open.pop() {
            items = closed(opened, items);
        }
        Ok((items, unclosed))
    }
}

/// The items round a block, with the block last.
fn closed<'a>((opener, mut outer): (Item<'a>, Vec<Item<'a>>), block: Vec<Item<'a>>) -> Vec<Item<'a>> {
    match opener.class {
        "Container" => outer.extend(block),
        _ => outer.push(Item { block, ..opener }),
    }
    outer
}

impl<'a> Item<'a> {
    /// One that is missing is empty.
    pub(super) fn argument(&self, index: usize) -> &'a str {
        self.arguments.get(index).copied().unwrap_or("")
    }

    /// The arguments from this one on.
    pub(super) fn from(&self, index: usize) -> &[&'a str] {
        self.arguments.get(index..).unwrap_or(&[])
    }

    pub(super) fn error(&self, message: impl std::fmt::Display) -> Error {
        self.locate(Error::input(message.to_string()))
    }

    /// Names the item in an error, unless one in its block is named already.
    pub(super) fn locate(&self, error: Error) -> Error {
        if error.line().is_some() {
            return error;
        }
        Error::new(error.kind(), format!("`.{}`: {}", excerpt(self.class), error.message())).at_line(self.line)
    }
}

pub(super) fn number<T: std::str::FromStr>(text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| Error::input(format!("expected a whole number, found `{}`", excerpt(text))))
}

/// Numbers with `_` between them.
pub(super) fn numbers<T: std::str::FromStr>(text: &str) -> Result<Vec<T>, Error> {
    text.split('_').map(number).collect()
}

/// The lists of cells between empty arguments and labels.
pub(super) fn groups<'a, 'b>(arguments: &'b [&'a str]) -> impl Iterator<Item = &'b [&'a str]> {
    arguments.split(|argument| argument.is_empty() || argument.starts_with('_')).filter(|group| !group.is_empty())
}
