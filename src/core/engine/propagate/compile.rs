//! From what has been posted to a network of propagators.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::fixpoint::Meter;
use super::implied;
use super::network::Network;
use super::propagator::{Origin, Priority, Propagator, Rule};
use crate::Error;
use crate::engine::cells::{Cell, Literal, Memory};
use crate::engine::constraint::{Constraint, parts_of};
use crate::engine::forms::Form;
use crate::engine::limits::Limits;
use crate::engine::lists::Lists;
use crate::engine::model::{Model, Rules};
use crate::engine::room::require_room;
use crate::engine::setup::Setup;

/// A network in which each posted constraint is just what its `setup` and `narrow` say.
struct AsPosted(Arc<Network>);

/// A network in which every clause has a propagator.
struct Whole(Arc<Network>);

impl Model {
    /// Looks for mistakes in how the model was built, and prepares it for search. Counting, analysis and every task
    /// do this first.
    ///
    /// ```
    /// use gridwright::engine::{Cell, Limits, Model};
    ///
    /// let mut model = Model::new(4, 1..=4)?;
    /// model.give(Cell::new(2), 7);
    /// let error = model.validate(&Limits::new()).unwrap_err();
    /// assert!(error.message().ends_with("cell 2 is given 7, but takes {1, 2, 3, 4}"));
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a constraint, a given or a restriction has a cell that the model lacks, or a given has a value that its cell
    /// was not made with. The message starts with the file and line of the call that passed it. Also if the limits
    /// interrupt it, or there is not the memory to search it.
    pub fn validate(&self, limits: &Limits) -> Result<(), Error> {
        self.admit_facts()?;
        require_room("solving this puzzle", self.cells().len().saturating_mul(Network::BYTES_FOR_A_CELL))?;
        let network = self.lean_network(&limits.started())?;
        require_room("solving this puzzle", network.bytes_to_search())
    }

    /// The network to search. Pairs and lists are taken apart, declarations stand in for their constraints, and
    /// what those imply is added.
    pub(crate) fn network(&self, limits: &Limits) -> Result<Arc<Network>, Error> {
        let lean = self.lean_network(limits)?;
        if lean.clauses.len() == 0 {
            return Ok(lean);
        }
        let whole = self.rules.prepared(|| Ok(Whole(Arc::new(self.compile(usize::MAX, limits)?))))?;
        Ok(Arc::clone(&whole.0))
    }

    /// The same, but most clauses are only listed and get no propagator. That is enough for the learner, which often
    /// finishes before a tree is wanted.
    pub(crate) fn lean_network(&self, limits: &Limits) -> Result<Arc<Network>, Error> {
        /// A model with no more clauses than this is compiled only once.
        const FEW_CLAUSES: usize = 64;
        self.rules.prepared(|| self.compile(FEW_CLAUSES, limits))
    }

    fn compile(&self, clauses_to_propagate: usize, limits: &Limits) -> Result<Network, Error> {
        let mut compiler = Compiler { clauses_to_propagate, ..Compiler::new(&self.rules, limits) };
        for (post, posted) in self.rules.posts.iter().enumerate().filter(|(_, post)| !post.dormant) {
            compiler.add_parts(post, &*posted.constraint, &mut SmallVec::new())?;
        }
        for (form, origin) in implied::derive(&mut compiler.network, &mut compiler.meter)? {
            compiler.add_form(form, origin)?;
        }
        Ok(compiler.network)
    }

    /// The network of the puzzle's own rules, to judge each as it was stated.
    pub(super) fn network_as_posted(&self, limits: &Limits) -> Result<Arc<Network>, Error> {
        let compile = || {
            let mut compiler = Compiler::new(&self.rules, limits);
            for (post, posted) in self.rules.posts.iter().enumerate() {
                if !posted.dormant && !posted.implied {
                    compiler.add_constraint(post, &*posted.constraint, &[])?;
                }
            }
            Ok(AsPosted(Arc::new(compiler.network)))
        };
        Ok(Arc::clone(&self.rules.prepared(compile)?.0))
    }
}

struct Compiler<'a> {
    rules: &'a Rules,
    network: Network,
    meter: Meter,
    setup: Setup,
    /// The cells of the propagator that is being added.
    cells: Vec<Cell>,
    /// For each cell, the last scope that took it.
    last_scope: Vec<usize>,
    /// How many more clauses get a propagator.
    clauses_to_propagate: usize,
}

impl<'a> Compiler<'a> {
    /// A part is found by its path at every run, so parts that lie deeper than this stay together.
    const DEEPEST_PART: usize = 8;

    fn new(rules: &'a Rules, limits: &Limits) -> Self {
        let network = Network {
            domains: rules.domains.clone(),
            propagators: Vec::with_capacity(rules.posts.len()),
            scopes: Lists::new(),
            clauses: Lists::new(),
            memories: Vec::new(),
            watchers: OnceLock::new(),
        };
        let last_scope = vec![usize::MAX; rules.domains.len()];
        Self {
            rules,
            network,
            meter: Meter::new(limits),
            setup: Setup::default(),
            cells: Vec::new(),
            last_scope,
            clauses_to_propagate: usize::MAX,
        }
    }

    fn add_parts(&mut self, post: usize, whole: &dyn Constraint, path: &mut SmallVec<[usize; 8]>) -> Result<(), Error> {
        if path.len() < Self::DEEPEST_PART && whole.part(0).is_some() {
            for (index, part) in parts_of(whole) {
                path.push(index);
                self.add_parts(post, part, path)?;
                path.pop();
            }
            Ok(())
        } else if let Some(declaration) = whole.declare() {
            declaration.0.into_iter().try_for_each(|form| self.add_form(form, Origin::Posted(post)))
        } else {
            self.add_constraint(post, whole, path)
        }
    }

    fn add_constraint(&mut self, post: usize, constraint: &dyn Constraint, path: &[usize]) -> Result<(), Error> {
        let mut setup = std::mem::take(&mut self.setup);
        let origin = Origin::Posted(post);
        setup.reset();
        constraint.setup(&mut setup);
        setup.structure.drain(..).try_for_each(|form| self.add_form(form, origin))?;
        self.add_clauses(post, &setup.clauses)?;
        if setup.reads_any_cell() {
            setup.watch((0..self.rules.domains.len()).map(Cell::new));
        }
        if setup.is_narrowed() {
            self.cells.clone_from(&setup.watched);
            self.add_scope(origin)?;
            let mut memory = None;
            if let Some(numbers) = setup.numbers.take() {
                memory = Some(self.network.memories.len() as u32);
                self.network.memories.push((Memory::new(numbers, self.cells.len()), self.cells.clone()));
            }
            let rule =
                Rule::Custom { posted: Arc::clone(&self.rules.posts[post].constraint), path: path.into(), memory };
            let priority = if setup.costly { Priority::Costly } else { Priority::Plain };
            // A memory must be given the constraint's own changes.
            self.add(rule, origin, priority, setup.is_idempotent() && memory.is_none());
            if let Some(added) = self.network.propagators.last_mut() {
                added.cost = added.cost.saturating_add(setup.more_looks.saturating_mul(self.cells.len() as u32));
            }
        }
        self.setup = setup;
        Ok(())
    }

    fn add_clauses(&mut self, post: usize, clauses: &Lists<Literal>) -> Result<(), Error> {
        if let Some(left) = self.clauses_to_propagate.checked_sub(clauses.len()) {
            self.clauses_to_propagate = left;
            for clause in clauses.iter() {
                self.add_form(Form::Clause(clause.into()), Origin::Posted(post))?;
            }
            return Ok(());
        }
        if let Some(last) = clauses.entries().iter().map(|literal| literal.cell).max() {
            self.rules.require(last, self.rules.posts[post].caller)?;
        }
        self.network.clauses.append(clauses);
        self.meter.work += clauses.entries().len() as u64;
        self.meter.checkpoint()
    }

    fn add_form(&mut self, form: Form, origin: Origin) -> Result<(), Error> {
        self.cells.clear();
        form.list_cells(&mut self.cells);
        let has_repeats = self.add_scope(origin)? < self.cells.len();
        let form = form.refined(&self.rules.domains);
        let is_cheap = matches!(form, Form::House(..) | Form::Item(_) | Form::Clause(_));
        let idempotent = form.is_idempotent() && !has_repeats;
        self.add(Rule::Form(form), origin, if is_cheap { Priority::Cheap } else { Priority::Plain }, idempotent);
        Ok(())
    }

    /// Makes the cells the next propagator's scope, and returns its size.
    fn add_scope(&mut self, origin: Origin) -> Result<usize, Error> {
        if let (Origin::Posted(post), Some(&last)) = (origin, self.cells.iter().max()) {
            self.rules.require(last, self.rules.posts[post].caller)?;
        }
        let scopes = &mut self.network.scopes;
        let id = self.network.propagators.len();
        let is_first_mention = |cell: &Cell| std::mem::replace(&mut self.last_scope[cell.index()], id) != id;
        scopes.push(self.cells.iter().copied().filter(is_first_mention));
        self.meter.work += 8 + self.cells.len() as u64;
        self.meter.checkpoint()?;
        Ok(scopes[id].len())
    }

    fn add(&mut self, rule: Rule, origin: Origin, priority: Priority, idempotent: bool) {
        let cells = self.network.scopes[self.network.propagators.len()].len() as u32;
        let cost = 6 + match &rule {
            // It stops at the second statement that is not false.
            Rule::Form(Form::Clause(_)) => cells.min(32),
            Rule::Form(form) if form.is_structure() => cells,
            Rule::Form(Form::Word(word)) => 4 * cells + (word.cells.len() * word.shelf.columns().count / 16) as u32,
            _ => 4 * cells,
        };
        self.network.propagators.push(Propagator { rule, origin, priority, idempotent, cost });
    }
}
