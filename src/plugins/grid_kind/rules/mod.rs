//! The built-in rule types of the `grid` kind, each a thin wrapper round a constraint.

/// Implements [`Rule`](crate::definition::Rule) for a struct that has a method `post`.
macro_rules! grid_rules {
    ($($rule:ident = $name:literal),* $(,)?) => {
        $(impl crate::definition::Rule for $rule {
            type Host = GridPuzzle;
            const TYPE: &'static str = $name;

            fn apply(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
                self.post(puzzle)
            }

            fn schema() -> Option<String> {
                crate::definition::schema_of::<Self>()
            }
        })*

        pub(super) fn register(registry: crate::definition::Registry) -> crate::definition::Registry {
            registry$(.with_rule::<$rule>())*
        }
    };
}

mod lines;
mod numbers;
mod shapes;
mod symbols;

use super::figure::Figure;
use super::keys::{Target, Targets};
use super::selection::Phrases;
use super::{GridPuzzle, Group};
use crate::Error;
use crate::constraints::Comparison;
use crate::definition::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    [symbols::register, numbers::register, lines::register, shapes::register].iter().fold(registry, |all, add| add(all))
}

impl GridPuzzle {
    /// The groups of a rule's `over` key.
    fn over(&mut self, over: &Phrases) -> Result<Vec<Group>, Error> {
        self.groups(over).map_err(|error| error.at_key("over"))
    }

    /// Each group with its number from `key`.
    fn over_with<T: TryFrom<i64>>(
        &mut self,
        over: &Phrases,
        key: &str,
        targets: &Targets,
    ) -> Result<Vec<(Group, T)>, Error> {
        let groups = self.over(over)?;
        let pairs = match targets {
            Targets::Same(target) => groups.into_iter().map(|group| (group, target)).collect(),
            Targets::Each(targets) => pair_up(groups, key, targets)?,
        };
        let convert =
            |target: i64| T::try_from(target).map_err(|_| Error::input("this cannot be negative").at_key(key));
        pairs.into_iter().map(|(group, &target)| Ok((group, convert(target)?))).collect()
    }

    /// Draws a clue's number by its group.
    fn draw_number(&mut self, group: &Group, text: String, is_sum: bool) {
        self.draw(Figure::Number { cells: group.cells().to_vec(), text, is_sum });
    }

    /// States under the picture a rule that has no shape.
    fn caption(&mut self, what: impl std::fmt::Display, over: &Phrases) {
        let over = match over {
            Phrases::One(phrase) => phrase.clone(),
            Phrases::Many(phrases) => phrases.join(", "),
        };
        self.draw(Figure::Caption(format!("{over}: {what}")));
    }
}

/// Each group that has a clue in the list, with that clue.
fn pair_up<'a, T>(groups: Vec<Group>, key: &str, clues: &'a [Target<T>]) -> Result<Vec<(Group, &'a T)>, Error> {
    if groups.len() != clues.len() {
        return Err(Error::input(format!("there are {} of these for {} groups", clues.len(), groups.len())).at_key(key));
    }
    let pairs = groups.into_iter().zip(clues).filter_map(|(mut group, clue)| {
        group.is_clue = true;
        if let Target::Known(clue) = clue { Some((group, clue)) } else { None }
    });
    Ok(pairs.collect())
}

impl Targets {
    fn describe(&self, comparison: Comparison) -> String {
        match self {
            Self::Same(target) => format!("{comparison} {target}"),
            Self::Each(_) => "as shown".to_owned(),
        }
    }
}

/// A target as it is written in a label or a picture: "15", "<=2".
fn written(comparison: Comparison, target: impl std::fmt::Display) -> String {
    if comparison == Comparison::Equal { target.to_string() } else { format!("{comparison}{target}") }
}

fn comparisons(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    crate::definition::one_of(&["=", "!=", "<", "<=", ">", ">="])
}
