//! A constraint that is run by itself, outside a network, to see what would follow from it.

use super::cells::{Cell, View};
use super::conflict::Conflict;
use super::constraint::Constraint;
use super::forms::Form;
use super::setup::Setup;

pub(crate) struct Alternative {
    /// `None` if its structure is all that there is to it.
    narrowed: Option<Box<dyn Constraint>>,
    structure: Vec<Form>,
    /// `None` if it may read any cell.
    pub(crate) scope: Option<Vec<Cell>>,
}

impl Alternative {
    pub(crate) fn new(constraint: Box<dyn Constraint>) -> Self {
        let mut setup = Setup::default();
        constraint.setup(&mut setup);
        let narrowed = setup.is_narrowed().then_some(constraint);
        let reads_any_cell = setup.reads_any_cell();
        let Setup { mut watched, mut structure, clauses, .. } = setup;
        structure.extend(clauses.iter().map(|clause| Form::Clause(clause.into())));
        for form in &structure {
            form.list_cells(&mut watched);
        }
        Self { narrowed, structure, scope: (!reads_any_cell).then_some(watched) }
    }

    /// Enforces the whole rule, once.
    pub(crate) fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        if let Some(constraint) = &self.narrowed {
            constraint.narrow(view)?;
        }
        self.structure.iter().try_for_each(|form| form.narrow(view))
    }
}
