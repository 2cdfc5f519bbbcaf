//! Lists in running text.

use std::fmt::Display;

/// "a", "a or b", "a, b or c".
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    listed_texts(&mut items.into_iter().map(|item| item.to_string()), conjunction)
}

fn listed_texts(items: &mut dyn Iterator<Item = String>, conjunction: &str) -> String {
    let items: Vec<String> = items.collect();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {conjunction} {last}", first.join(", ")),
        _ => items.concat(),
    }
}
