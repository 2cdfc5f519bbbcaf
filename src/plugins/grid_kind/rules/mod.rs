//! The built-in rule types of the `grid` kind, each a thin wrapper round a constraint.

/// Implements [`Rule`](crate::definition::Rule) for a struct that has a method `post`. One that makes no sense in a sudoku
/// is marked `in "grid"`.
macro_rules! grid_rules {
    ($($rule:ident = $name:literal $(in $kind:literal)?),* $(,)?) => {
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
            use crate::definition::RuleHost;
            // The first of each list is the rule's own kind if it has one, and otherwise all the host's.
            registry$(.with_rule_for::<$rule>([$(&[$kind][..],)? GridPuzzle::KINDS][0]))*
        }
    };
}

mod clues;
mod formula;
mod groups;
mod lines;
mod logic;
mod numbers;
mod shapes;
mod symbols;

pub(crate) use groups::equal_sums;
pub(crate) use logic::{Nesting, register as register_nesting};
pub(crate) use numbers::all_pairs;

use super::figure::Figure;
use super::keys::{Target, Targets};
use super::selection::Phrases;
use super::{GridPuzzle, Group};
use crate::Error;
use crate::constraints::Comparison;
use crate::definition::Registry;

/// A caption lists no more of a rule's selections than this.
const MOST_PHRASES: usize = 8;

pub(super) fn register(registry: Registry) -> Registry {
    let families = [
        symbols::register,
        numbers::register,
        lines::register,
        groups::register,
        shapes::register,
        clues::register,
        formula::register,
        logic::register::<GridPuzzle>,
    ];
    families.iter().fold(registry, |registry, register| register(registry))
}

impl GridPuzzle {
    /// The groups of a rule's `over` key.
    fn over(&mut self, over: &Phrases) -> Result<Vec<Group>, Error> {
        self.groups(over).map_err(|error| error.at_key("over"))
    }

    /// The same for a rule that compares a group's cells, for which a list of single cells is a slip.
    fn over_several(&mut self, over: &Phrases, is_strict: bool) -> Result<Vec<Group>, Error> {
        let groups = self.over(over)?;
        if (is_strict || self.is_strict) && groups.iter().all(|group| group.cells().len() == 1) {
            let advice =
                "each selection is a group of its own, and these have one cell; write a group as \"r1c1 r1c2\"";
            return Err(Error::input(advice).at_key("over"));
        }
        Ok(groups)
    }

    /// Each group with its number from `key`.
    fn over_with<T: TryFrom<i64>>(
        &mut self,
        over: &Phrases,
        key: &str,
        targets: &Targets,
    ) -> Result<Vec<(Group, T)>, Error> {
        let groups = self.over(over)?;
        let pairs: Vec<(Group, i64)> = match targets {
            Targets::Same(target) => groups.into_iter().map(|group| (group, *target)).collect(),
            Targets::Each(targets) => {
                pair_up(groups, key, targets)?.into_iter().map(|(group, &target)| (group, target)).collect()
            }
            Targets::Drawn(_) => self.with_their_clues(groups).map_err(|error| error.at_key(key))?,
        };
        let convert =
            |target: i64| T::try_from(target).map_err(|_| Error::input("this cannot be negative").at_key(key));
        pairs.into_iter().map(|(group, target)| Ok((group, convert(target)?))).collect()
    }

    /// Each group that lies round a drawn number, or else has one in it, with that number.
    fn with_their_clues(&self, groups: Vec<Group>) -> Result<Vec<(Group, i64)>, Error> {
        self.clue_cells()?;
        let mut pairs = Vec::new();
        for mut group in groups {
            let mut inside = group.cells().iter().copied().filter(|cell| self.clues.contains_key(cell));
            let Some(cell) = group.centre.or_else(|| inside.next()) else { continue };
            if group.centre.is_none() && inside.next().is_some() {
                return Err(Error::input(format!("{} has more than one clue", group.label())));
            }
            group.is_clue = true;
            group.centre = Some(cell);
            pairs.extend(self.clue_number(cell)?.map(|number| (group, number.into())));
        }
        Ok(pairs)
    }

    /// Draws a clue's number by its group, or in the cell that the group is round, unless it is drawn there already.
    fn draw_number(&mut self, group: &Group, text: String, is_sum: bool) {
        match group.centre {
            _ if !group.cells().iter().all(|&cell| self.grid().contains(cell)) => {}
            Some(centre) if self.clues.get(&centre).is_some_and(|clue| text.ends_with(clue)) => {}
            Some(centre) if !self.printed.contains_key(&centre) => _ = self.printed.insert(centre, text),
            _ => self.draw(Figure::Number { cells: group.cells().to_vec(), text, is_sum }),
        }
    }

    /// States under the picture a rule that has no shape.
    fn caption(&mut self, what: impl std::fmt::Display, over: &Phrases) {
        let over = match over {
            Phrases::One(phrase) => phrase.clone(),
            Phrases::Many(phrases) if phrases.len() > MOST_PHRASES => {
                format!("{} and {} more", phrases[..MOST_PHRASES / 2].join(", "), phrases.len() - MOST_PHRASES / 2)
            }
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
            Self::Each(_) | Self::Drawn(_) => "as shown".to_owned(),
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
