//! Rules that are made of other rules.

use std::marker::PhantomData;

use gridwright_core::formula::Posting;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Figure, GridPuzzle};
use crate::Error;
use crate::constraints;
use crate::definition::{Registry, Rule, RuleHost, RuleTable, schema_of};
use crate::engine::Excerpt;
use crate::read::listed;

/// A host whose rules can hold further rules.
pub(crate) trait Nesting: RuleHost {
    fn general(&mut self) -> &mut GridPuzzle;

    /// Finds the rule's type among the host's, and applies it.
    fn dispatch(&mut self, rule: &RuleTable) -> Result<(), Error>;

    /// Also fails if the rule has made the puzzle fail, as one that is stated in expressions may.
    fn apply(&mut self, rule: &RuleTable) -> Result<(), Error> {
        self.dispatch(rule)?;
        self.general().puzzle.result()
    }

    fn apply_all(&mut self, rules: &[RuleTable]) -> Result<(), Error> {
        for (index, rule) in rules.iter().enumerate() {
            self.apply(rule).map_err(|error| in_rule(index, error))?;
        }
        Ok(())
    }

    /// Applies a rule, and posts at once whatever would wait for the others.
    fn apply_alone(&mut self, rule: &RuleTable) -> Result<(), Error> {
        self.apply(rule)
    }

    /// What a rule says, which is then not in force.
    fn suppose(&mut self, rule: &RuleTable) -> Result<Excerpt, Error> {
        let before = self.general();
        let bookmark = before.model_mut().bookmark();
        let figures = before.figures.len();
        let open_cells = before.open_cells();
        self.apply_alone(rule)?;
        let after = self.general();
        // Nothing settles the cells that the rule added, where it does not hold.
        if after.open_cells() > open_cells {
            after.puzzle.loosen();
        }
        let mut excerpt = after.puzzle.take_since(bookmark);
        let captions: Vec<Figure> = after.figures.extract_if(figures.., |figure| figure.caption().is_some()).collect();
        if excerpt.labels.len() <= captions.len() {
            excerpt.labels = captions.iter().filter_map(Figure::caption).map(str::to_owned).collect();
        }
        Ok(excerpt)
    }
}

fn in_rule(index: usize, error: Error) -> Error {
    error.at_key(format_args!("rules[{index}]"))
}

impl Nesting for GridPuzzle {
    fn general(&mut self) -> &mut GridPuzzle {
        self
    }

    fn dispatch(&mut self, rule: &RuleTable) -> Result<(), Error> {
        let context = self.context.clone();
        context.apply_rule(rule, self, None).unwrap_or_else(|| Err(context.unknown_rule::<Self>(rule)))
    }
}

pub(crate) fn register<H: Nesting>(registry: Registry) -> Registry {
    registry.with_rule::<AnyOf<H>>().with_rule::<AllOf<H>>()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Nested {
    /// Tables like those of the puzzle's own `rules`.
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    rules: Vec<RuleTable>,
}

/// At least one of the rules holds.
#[derive(Deserialize)]
#[serde(transparent, bound = "")]
struct AnyOf<H>(Nested, #[serde(skip)] PhantomData<H>);

impl<H: Nesting> Rule for AnyOf<H> {
    type Host = H;
    const TYPE: &'static str = "any-of";

    fn apply(&self, host: &mut H) -> Result<(), Error> {
        /// A label names no more of the alternatives than this.
        const MOST_NAMED: usize = 4;
        if self.0.rules.is_empty() {
            return Err(Error::input("at least one rule is needed").at_key("rules"));
        }
        let mut alternatives = Vec::new();
        for (index, rule) in self.0.rules.iter().enumerate() {
            alternatives.push(host.suppose(rule).map_err(|error| in_rule(index, error))?);
        }
        let named = alternatives.iter().take(MOST_NAMED).map(|alternative| alternative.labels.join(" and "));
        let more = alternatives.len().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more", more + 1));
        let label = format!("either {}", listed(named.chain(more).collect::<Vec<_>>(), "or"));
        let rule = constraints::AnyOf::new(alternatives.into_iter().map(Excerpt::into_constraint));
        host.general().post_as(Posting::Clue, label.clone(), rule);
        host.general().draw(Figure::Caption(label));
        Ok(())
    }

    fn schema() -> Option<String> {
        schema_of::<Nested>()
    }
}

/// All the rules hold.
#[derive(Deserialize)]
#[serde(transparent, bound = "")]
struct AllOf<H>(Nested, #[serde(skip)] PhantomData<H>);

impl<H: Nesting> Rule for AllOf<H> {
    type Host = H;
    const TYPE: &'static str = "all-of";

    fn apply(&self, host: &mut H) -> Result<(), Error> {
        host.apply_all(&self.0.rules)
    }

    fn schema() -> Option<String> {
        schema_of::<Nested>()
    }
}
