//! A constraint behind a selector: half reification.

use std::fmt;
use std::sync::Arc;

use super::cells::{Cell, Literal, Memory, Reason, View};
use super::conflict::Conflict;
use super::constraint::{Constraint, parts_of};
use super::forms::Form;
use super::inference::Inference;
use super::setup::Setup;

/// A rule that need hold only where a statement is true. With an added cell for that statement, an
/// [`Inquiry`](crate::engine::Inquiry) can switch the rule on and off, and say which rules a refutation needed.
///
/// **Pruning:** once the statement is true, the rule's own, with its own memory and reasons. Before that, only a rule
/// that is made of clauses or a few options can make the statement false.
///
/// ```
/// use gridwright::constraints::{AllDifferent, Guarded, Sum};
/// use gridwright::engine::{Inquiry, Limits, Model};
///
/// let mut model = Model::new(2, 1..=4)?;
/// let pair: Vec<_> = model.cells().collect();
/// let [differ, two, small] = [(); 3].map(|()| model.add_cell(0..=1).unwrap().is(1));
/// model.post(Guarded::new(differ, AllDifferent::new(pair.clone())));
/// model.post(Guarded::new(two, Sum::new(pair.clone(), 2)));
/// model.post(Guarded::new(small, Sum::new([pair[0]], 1)));
///
/// let mut inquiry = Inquiry::new(&model, &Limits::new())?;
/// assert_eq!(inquiry.core_of(&[differ, small])?, None);
/// assert!(inquiry.core_of(&[differ, two, small])?.unwrap().starts_with(&[differ, two]));
/// # Ok::<(), gridwright::Error>(())
/// ```
pub struct Guarded(Vec<Part>);

/// A part of the rule that has no parts itself.
struct Part {
    guard: Literal,
    whole: Arc<dyn Constraint>,
    /// The way to it from the whole rule.
    path: Vec<usize>,
    /// What it declares. Each form that a few clauses can say is among the clauses.
    setup: Setup,
}

impl Guarded {
    /// `rule` holds if `guard` is true.
    pub fn new(guard: Literal, rule: impl Constraint + 'static) -> Self {
        Self::shared(guard, &(Arc::new(rule) as _))
    }

    pub(crate) fn shared(guard: Literal, whole: &Arc<dyn Constraint>) -> Self {
        let mut parts = Vec::new();
        let mut pending = vec![(&**whole, Vec::new())];
        while let Some((rule, path)) = pending.pop() {
            if rule.part(0).is_some() {
                pending.extend(parts_of(rule).map(|(index, part)| (part, [&path[..], &[index]].concat())));
            } else {
                parts.push(Part { guard, whole: Arc::clone(whole), path, setup: clausal_setup(rule) });
            }
        }
        Self(parts)
    }
}

/// What a rule declares, with its items as clauses where those are few.
fn clausal_setup(rule: &dyn Constraint) -> Setup {
    /// An item takes a clause for each two of its options.
    const MOST_OPTIONS: usize = 16;
    let mut setup = Setup::default();
    rule.setup(&mut setup);
    for form in std::mem::take(&mut setup.structure) {
        match form {
            Form::Item(item) if item.options.len() <= MOST_OPTIONS => {
                if item.required {
                    setup.clauses.push(item.options.iter().copied());
                }
                for (later, &option) in item.options.iter().enumerate() {
                    for earlier in (0..later).filter(|&earlier| item.colour(earlier) != item.colour(later)) {
                        setup.clauses.push([!item.options[earlier], !option]);
                    }
                }
            }
            other => setup.structure.push(other),
        }
    }
    setup
}

impl Part {
    fn rule(&self) -> &dyn Constraint {
        self.path.iter().fold(&*self.whole, |whole, &index| whole.part(index).unwrap_or(whole))
    }

    fn is_on(&self, view: &View<'_>) -> bool {
        view.truth(self.guard) == Some(true)
    }

    fn narrow_structure(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.setup.structure.iter().try_for_each(|form| form.narrow(view))
    }
}

impl Constraint for Part {
    fn setup(&self, setup: &mut Setup) {
        let own = &self.setup;
        setup.label.clone_from(&own.label);
        setup.costly |= own.costly;
        setup.declared |= own.declared;
        setup.has_undeclared_part |= own.has_undeclared_part;
        for clause in own.clauses.iter() {
            setup.at_least_one(clause.iter().copied().chain([!self.guard]));
        }
        if own.declared && (own.is_narrowed() || !own.structure.is_empty()) {
            // The rule's cells come first, so that they keep their places in its memory.
            let mut cells = own.watched.clone();
            for form in &own.structure {
                form.list_cells(&mut cells);
            }
            setup.watch(cells.into_iter().chain([self.guard.cell]));
            if let Some(numbers) = &own.numbers {
                // One more number says whether the rule has been run.
                setup.remember(numbers.iter().copied().chain([0]));
            }
        }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        if !self.is_on(view) {
            return Ok(());
        }
        self.narrow_structure(view)?;
        if self.setup.is_narrowed() { self.rule().narrow(view) } else { Ok(()) }
    }

    fn update(&self, view: &mut View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
        if !self.is_on(view) {
            return Ok(());
        }
        let Some(numbers) = &self.setup.numbers else { return self.narrow(view) };
        let watched = self.setup.watched.len();
        if memory.get(numbers.len()) == 0 {
            memory.set(numbers.len(), 1);
            memory.change_all(watched);
        }
        memory.keep_changes_below(watched);
        self.rule().update(view, memory)?;
        self.narrow_structure(view)
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        // The rule is asked only about its own deductions.
        if !self.setup.structure.is_empty() {
            return None;
        }
        let mut reason = self.rule().reason(view, removed)?;
        reason.push(self.guard);
        Some(reason)
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        self.rule().explain(inference)
    }
}

/// A search runs the parts in its place.
impl Constraint for Guarded {
    fn setup(&self, setup: &mut Setup) {
        self.0.setup(setup);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.0.narrow(view)
    }

    fn part(&self, index: usize) -> Option<&dyn Constraint> {
        self.0.part(index)
    }
}

impl fmt::Debug for Guarded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guarded").field("guard", &self.0.first().map(|part| part.guard)).finish_non_exhaustive()
    }
}
