//! Knuth's DLX text format: a line of items, then a line for each option.

use std::collections::HashSet;

use super::{Items, Problem, check_memory};
use crate::Error;
use crate::definition::{Context, Definition, Extent, Kind, Reader};
use crate::read::excerpt;

pub(super) struct Dlx;

/// The lines that are neither blank nor comments, with their numbers.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('|'))
}

/// An item's name without the bounds that DLX3 writes before it: `2:3|name`.
fn name(item: &str) -> &str {
    match item.split_once('|') {
        Some((bounds, name)) if bounds.starts_with(|c: char| c.is_ascii_digit()) => name,
        _ => item,
    }
}

impl Reader for Dlx {
    fn kind(&self) -> &str {
        Problem::NAME
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    /// The format has no signature. What marks it is that the later lines are made of the first line's words, and are
    /// not all as long as that line, as the rows of a grid would be.
    fn recognises(&self, text: &str, _: &Context) -> bool {
        let mut lines = statements(text).map(|(_, line)| line.split_whitespace());
        let Some(first) = lines.next() else { return false };
        let length: usize = first.clone().count();
        let items: HashSet<&str> = first.map(name).collect();
        // In a grid whose blanks are spaces, a full first row has every symbol.
        let has_blank = |line: &str| line.contains("  ") && statements(line).next().is_some();
        let is_grid = items.iter().all(|item| item.len() == 1)
            && statements(text).count() == length
            && text.lines().any(has_blank);
        let is_item = |word: &str| word != "|" && word.split(':').next().is_some_and(|name| items.contains(name));
        let mut options = 0;
        let mut sound = 0;
        let mut shorter = 0;
        for words in lines {
            options += 1;
            sound += usize::from(words.clone().all(is_item));
            shorter += usize::from(words.count() < length);
        }
        !is_grid && length - items.len() <= 1 && !items.contains(".") && sound * 2 > options && shorter * 2 >= options
    }

    fn read(&self, text: &str, _: &Context) -> Result<Definition, Error> {
        check_memory(statements(text).map(|(_, line)| line))?;
        let mut lines = statements(text);
        let (first, declaration) = lines.next().ok_or_else(|| Error::input("there is no line of items"))?;
        let words: Vec<String> = declaration.split_whitespace().map(str::to_owned).collect();
        if let Some(item) = words.iter().find(|item| name(item) != *item) {
            let message = format!("the item `{}` has a multiplicity, and DLX3 files are not read", excerpt(name(item)));
            return Err(Error::unsupported(message).at_line(first));
        }
        let mut parts = words.split(|word| word == "|").map(<[String]>::to_vec);
        let items = parts.next().unwrap_or_default();
        let optional = parts.next().unwrap_or_default();
        if parts.next().is_some() {
            return Err(Error::input("the line of items has a second `|`").at_line(first));
        }
        let at = |line| move |error: Error| Error::input(error.message()).at_line(line);
        let mut known = Items::new(&items, &optional).map_err(at(first))?;
        check_names(&known).map_err(at(first))?;
        let mut options = Vec::new();
        for (number, option) in lines {
            known.uses(option).and_then(|_| check_colours(option)).map_err(at(number))?;
            options.push(option.to_owned());
        }
        Ok(Definition::new(Problem { items, optional, options }))
    }
}

fn check_names(items: &Items<'_>) -> Result<(), Error> {
    match items.names.iter().find(|name| name.len() > 8 || !name.bytes().all(|byte| byte.is_ascii_graphic())) {
        Some(name) => Err(Error::input(format!("`{}` is not a DLX name, of 1 to 8 ASCII characters", excerpt(name)))),
        None => Ok(()),
    }
}

fn check_colours(option: &str) -> Result<(), Error> {
    let mut colours = option.split_whitespace().filter_map(|word| Some(word.split_once(':')?.1));
    match colours.find(|colour| colour.chars().count() != 1) {
        Some(colour) => Err(Error::input(format!("`{}` is not a DLX colour, of one character", excerpt(colour)))),
        None => Ok(()),
    }
}

/// The heading becomes comments.
pub(super) fn write(problem: &Problem, envelope: &Definition) -> Result<String, Error> {
    check_names(&Items::new(&problem.items, &problem.optional)?)?;
    if problem.items.is_empty() {
        return Err(Error::unsupported("a DLX file needs an item that must be covered"));
    }
    let heading = [envelope.title(), envelope.author(), envelope.notes()].into_iter().flatten().flat_map(str::lines);
    let mut lines: Vec<String> = heading.map(|line| format!("| {line}")).collect();
    let optional =
        if problem.optional.is_empty() { String::new() } else { format!(" | {}", problem.optional.join(" ")) };
    lines.push(problem.items.join(" ") + &optional);
    for (index, option) in problem.options.iter().enumerate() {
        let words: Vec<&str> = option.split_whitespace().collect();
        let fits =
            if words.is_empty() { Err(Error::unsupported("DLX has no empty option")) } else { check_colours(option) };
        fits.map_err(|error| error.at_key(format_args!("options[{index}]")))?;
        lines.push(words.join(" "));
    }
    Ok(lines.join("\n") + "\n")
}
