//! Rules that are made of other rules.

use std::marker::PhantomData;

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

    fn apply(&mut self, rule: &RuleTable) -> Result<(), Error>;

    /// Applies a rule, and posts at once whatever would wait for the others.
    fn apply_alone(&mut self, rule: &RuleTable) -> Result<(), Error> {
        self.apply(rule)
    }

    /// What a rule says, which is then not in force.
    fn suppose(&mut self, rule: &RuleTable) -> Result<Excerpt, Error> {
        let mark = self.general().model.bookmark();
        let figures = self.general().figures.len();
        let cells = self.general().open_cells();
        self.apply_alone(rule)?;
        let puzzle = self.general();
        // Nothing settles the cells that the rule added, where it does not hold.
        puzzle.has_loose_cells |= puzzle.open_cells() > cells;
        let mut excerpt = puzzle.model.take_since(mark);
        let is_caption = |figure: &mut Figure| matches!(figure, Figure::Caption(_));
        let captions: Vec<Figure> = puzzle.figures.extract_if(figures.., is_caption).collect();
        if excerpt.labels.len() <= captions.len() {
            excerpt.labels = captions.into_iter().filter_map(Figure::into_caption).collect();
        }
        Ok(excerpt)
    }
}

impl Nesting for GridPuzzle {
    fn general(&mut self) -> &mut GridPuzzle {
        self
    }

    fn apply(&mut self, rule: &RuleTable) -> Result<(), Error> {
        let context = self.context.clone();
        context.apply_rule(rule, self, None).unwrap_or_else(|| Err(context.unknown_rule::<Self>(rule)))
    }
}

pub(crate) fn register<H: Nesting>(registry: Registry) -> Registry {
    registry.with_rule::<AnyOf<H>>().with_rule::<AllOf<H>>()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Keys {
    /// Tables like those of the puzzle's own `rules`.
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    rules: Vec<RuleTable>,
}

impl Keys {
    fn each<T>(&self, mut work: impl FnMut(&RuleTable) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let place = |index| move |error: Error| error.at_key(format_args!("rules[{index}]"));
        self.rules.iter().enumerate().map(|(index, rule)| work(rule).map_err(place(index))).collect()
    }
}

/// At least one of the rules holds.
#[derive(Deserialize)]
#[serde(transparent, bound = "")]
struct AnyOf<H>(Keys, #[serde(skip)] PhantomData<H>);

impl<H: Nesting> Rule for AnyOf<H> {
    type Host = H;
    const TYPE: &'static str = "any-of";

    fn apply(&self, host: &mut H) -> Result<(), Error> {
        /// A label names no more of the alternatives than this.
        const MOST_NAMED: usize = 4;
        if self.0.rules.is_empty() {
            return Err(Error::input("at least one rule is needed").at_key("rules"));
        }
        let alternatives = self.0.each(|rule| host.suppose(rule))?;
        let named = alternatives.iter().take(MOST_NAMED).map(|alternative| alternative.labels.join(" and "));
        let more = alternatives.len().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more", more + 1));
        let label = format!("either {}", listed(named.chain(more).collect::<Vec<_>>(), "or"));
        let rule = constraints::AnyOf::new(alternatives.into_iter().map(Excerpt::into_constraint));
        host.general().model.clue(label.clone(), |model| _ = model.post(rule));
        host.general().draw(Figure::Caption(label));
        Ok(())
    }

    fn schema() -> Option<String> {
        schema_of::<Keys>()
    }
}

/// All the rules hold.
#[derive(Deserialize)]
#[serde(transparent, bound = "")]
struct AllOf<H>(Keys, #[serde(skip)] PhantomData<H>);

impl<H: Nesting> Rule for AllOf<H> {
    type Host = H;
    const TYPE: &'static str = "all-of";

    fn apply(&self, host: &mut H) -> Result<(), Error> {
        self.0.each(|rule| host.apply(rule)).map(drop)
    }

    fn schema() -> Option<String> {
        schema_of::<Keys>()
    }
}
