//! The host of a word puzzle's `[[rules]]` tables.

use crate::definition::RuleHost;
use crate::engine::Constraint;
use crate::plugins::words::Paths;
use crate::plugins::words::walk::ExtraRules;

/// What a `[[rules]]` table of a word puzzle is applied to.
///
/// ```
/// use gridwright::definition::{Context, Definition, Registry, Rule, Task};
/// use gridwright::engine::{Conflict, Constraint};
/// use gridwright::words::{PathView, Paths, WordRules};
///
/// #[derive(Clone, serde::Deserialize)]
/// struct AtMost {
///     cells: usize,
/// }
///
/// impl Constraint<Paths> for AtMost {
///     fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
///         Conflict::unless(view.path().len() <= self.cells)
///     }
/// }
///
/// impl Rule for AtMost {
///     type Host = WordRules;
///     const TYPE: &'static str = "at-most";
///
///     fn apply(&self, host: &mut WordRules) -> Result<(), gridwright::Error> {
///         host.post(self.clone());
///         Ok(())
///     }
/// }
///
/// let context = Context::new(Registry::standard().with_rule::<AtMost>());
/// let text = "
///     kind = 'word-search'
///     grid = 'cats'
///     words = ['cat', 'cats']
///     rules = [{ type = 'at-most', cells = 3 }]";
/// assert_eq!(Definition::parse(text, &context)?.run(Task::Solve, &context)?.to_line(), "cat");
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Debug)]
pub struct WordRules(pub(super) ExtraRules);

impl WordRules {
    /// Adds a rule that every word's path must obey.
    pub fn post(&mut self, rule: impl Constraint<Paths> + 'static) {
        self.0.add(rule);
    }
}

impl RuleHost for WordRules {
    const KINDS: &'static [&'static str] = &["word-search", "boggle", "word-cover"];
}
