//! The error for a name that is not one of those known.

use crate::Error;

/// The error for a name that is not among those known, with the nearest one or else all of them.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.into_iter().collect();
    let name: String = name.chars().take(80).collect();
    let distances = known.iter().map(|known| (strsim::damerau_levenshtein(&name.to_lowercase(), known), known));
    let advice = match distances.min_by_key(|&(distance, _)| distance) {
        Some((distance, nearest)) if distance <= nearest.len().div_ceil(3) => format!("; did you mean `{nearest}`?"),
        Some(_) => format!("; expected one of {}", known.join(", ")),
        None => String::new(),
    };
    Error::input(format!("unknown {what} `{}`{advice}", name.escape_debug()))
}
