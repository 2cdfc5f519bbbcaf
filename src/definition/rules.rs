//! `[[rules]]` tables, whose types are plugins too.

use std::any::TypeId;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Context;
use crate::Error;

/// What a kind's rules are applied to while its puzzle is built.
pub trait RuleHost: 'static {
    /// The kinds that take these rules.
    const KINDS: &'static [&'static str];
}

/// A type of `[[rules]]` table. It is implemented on the struct that holds the table's keys, and added with
/// [`Registry::with_rule`](super::Registry::with_rule).
pub trait Rule: DeserializeOwned + 'static {
    /// What it applies to, which settles the kinds that take it.
    type Host: RuleHost;
    /// What the table's `type` key says, in lower case with hyphens.
    const TYPE: &'static str;

    /// Adds the rule to the puzzle.
    ///
    /// # Errors
    /// If the table makes no sense; name the place within it with [`Error::at_key`].
    fn apply(&self, host: &mut Self::Host) -> Result<(), Error>;

    /// The JSON Schema of the table's own keys, as JSON text, for editors.
    fn schema() -> Option<String> {
        None
    }
}

/// One `[[rules]]` table as it is written. A kind holds a list of them under the key `rules`, and hands it to
/// [`Context::apply_rules`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a table with a `type`")]
pub struct RuleTable {
    #[serde(rename = "type")]
    name: String,
    #[serde(flatten)]
    keys: Value,
}

impl RuleTable {
    /// The table that stands for `rule`.
    ///
    /// # Errors
    /// If the rule is not written as a table.
    pub fn new<R: Rule + Serialize>(rule: &R) -> Result<Self, Error> {
        Ok(Self { name: R::TYPE.to_owned(), keys: crate::read::encode(rule)?.into() })
    }

    /// What its `type` key says.
    pub fn type_name(&self) -> &str {
        &self.name
    }

    /// The rule, if the table is of that type.
    ///
    /// # Errors
    /// If it is of that type and its keys are wrong.
    pub fn get<R: Rule>(&self) -> Result<Option<R>, Error> {
        (self.name == R::TYPE).then(|| crate::read::decode(&self.keys)).transpose()
    }
}

impl Context {
    /// Applies a definition's `rules`, in order.
    ///
    /// # Errors
    /// If a table's type is not registered for this host, or its keys are wrong, or time runs out.
    pub fn apply_rules<H: RuleHost>(&self, rules: &[RuleTable], host: &mut H) -> Result<(), Error> {
        for (index, table) in rules.iter().enumerate() {
            let applied = self.apply_rule(table, host, None).unwrap_or_else(|| Err(self.unknown_rule::<H>(table)));
            applied.map_err(|error| error.at_key(format_args!("rules[{index}]")))?;
        }
        Ok(())
    }

    /// `None` if the table's type is not registered for this host, or not for the kind that is named.
    pub(crate) fn apply_rule<H: RuleHost>(
        &self,
        table: &RuleTable,
        host: &mut H,
        kind: Option<&str>,
    ) -> Option<Result<(), Error>> {
        let entry = self.registry().rules.get(&TypeId::of::<H>())?.get(table.type_name())?;
        let is_taken = kind.is_none_or(|kind| entry.kinds.contains(&kind));
        is_taken.then(|| self.limits().checkpoint().and_then(|()| (entry.apply)(&table.keys, host)))
    }

    /// The error suggests the nearest type that the host's first kind takes.
    pub(crate) fn unknown_rule<H: RuleHost>(&self, table: &RuleTable) -> Error {
        let names = H::KINDS.iter().take(1).flat_map(|kind| self.registry().rule_types(kind));
        crate::read::unknown("rule type", &table.name, names).at_key("type")
    }
}
