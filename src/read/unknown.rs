//! The error for a name that is not one of those known.

use crate::Error;

/// A longer name is cut short before it is compared or quoted.
const LONGEST_NAME: usize = 80;

/// The error for a name that is not among those known, with the nearest one or else all of them.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    unknown_among(what, name, &mut known.into_iter())
}

fn unknown_among(what: &str, name: &str, known: &mut dyn Iterator<Item = &str>) -> Error {
    let known: Vec<&str> = known.collect();
    let advice = match nearest(name, &known) {
        Some(nearest) => format!("; did you mean `{nearest}`?"),
        None if known.is_empty() => String::new(),
        None => format!("; expected one of {}", known.join(", ")),
    };
    Error::input(format!("unknown {what} `{}`{advice}", shortened(name).escape_debug()))
}

/// What a name stands for in a table, or else that error.
pub(crate) fn choose<T: Copy>(what: &str, name: &str, table: &[(&str, T)]) -> Result<T, Error> {
    let found = table.iter().find(|entry| entry.0 == name);
    found.map(|entry| entry.1).ok_or_else(|| unknown(what, name, table.iter().map(|entry| entry.0)))
}

/// The known name that this one could be a slip for.
pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = shortened(name).to_lowercase();
    let distances = known.iter().map(|&known| (strsim::damerau_levenshtein(&name, &known.to_lowercase()), known));
    let (distance, nearest) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= nearest.len().div_ceil(3)).then_some(nearest)
}

fn shortened(name: &str) -> String {
    name.chars().take(LONGEST_NAME).collect()
}
