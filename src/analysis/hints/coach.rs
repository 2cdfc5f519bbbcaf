//! The coach for any model.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use super::desk::Desk;
use super::finding::{self, Adviser, Scout, Sighting};
use super::link::{By, Link};
use super::telling::Teller;
use super::{Coach, Move, Role, Speech, Standing, searched, trimming, widening};
use crate::Error;
use crate::engine::{Cell, Fact, Limits, Subtlety, Values};

pub(crate) struct RuleCoach<'a> {
    desk: Desk<'a>,
    scout: Scout<'a>,
    is_unique: bool,
    /// The patterns that have yet to be looked at. They come first, as they do in any guide.
    sightings: VecDeque<Sighting>,
    /// The links that lead to the next mark, and the steps of the one that is being told.
    agenda: VecDeque<Rc<Link>>,
    steps: VecDeque<Move>,
    /// The cells that are down to one candidate and have yet to be filled in.
    singles: BTreeSet<Cell>,
    /// The cells in which the solution has a mark. Those that are done are popped off the end, so it is empty once all are.
    unmarked: Vec<Cell>,
}

impl<'a> RuleCoach<'a> {
    pub fn new(
        standing: &'a Standing,
        speech: &'a dyn Speech,
        sightings: Vec<Sighting>,
        adviser: Option<&'a Adviser>,
        limits: &'a Limits,
    ) -> Result<Self, Error> {
        let desk = Desk::new(&standing.model, &standing.solution, speech, limits)?;
        let visible = Vec::from_iter(standing.model.cells().filter(|&cell| desk.role(cell).is_visible()));
        let mut coach = Self {
            scout: Scout::new(&standing.model, adviser, limits),
            unmarked: visible.iter().copied().filter(|&cell| desk.is_part_of_answer(cell)).collect(),
            is_unique: standing.unique,
            sightings: sightings.into(),
            agenda: VecDeque::new(),
            steps: VecDeque::new(),
            singles: BTreeSet::new(),
            desk,
        };
        let filled = Vec::from_iter(visible.into_iter().filter(|&cell| !coach.candidates(cell).is_open()));
        for cell in filled {
            coach.fill_in(cell);
        }
        for marks in standing.pencil_marks() {
            coach.learn(marks);
        }
        coach.desk.stepper.wake_all(Subtlety::Plain);
        coach.catch_up();
        Ok(coach)
    }

    fn learn(&mut self, fact: Fact) {
        debug_assert!(!self.is_unique || fact.1.contains(self.desk.solution[fact.0]), "a step ruled out a true value");
        self.desk.tell(fact);
    }

    /// Takes a filled cell's value from its peers' pencil marks, which a player does without being told.
    fn fill_in(&mut self, cell: Cell) {
        if std::mem::replace(&mut self.desk.is_filled[cell.index()], true) {
            return;
        }
        self.singles.remove(&cell);
        if self.desk.role(cell) == Role::Bank && !self.candidates(cell).contains(0) {
            for other in self.desk.speech.banks(cell).into_iter().filter(|&other| other != cell) {
                self.learn((other, Values::only(0)));
            }
        }
        self.desk.stepper.exclude_from_peers(cell);
    }

    fn catch_up(&mut self) {
        let desk = &self.desk;
        let changed = desk.stepper.changed_since(desk.base);
        let is_single = |&cell: &Cell| !desk.stepper.candidates(cell).is_open() && !desk.is_filled[cell.index()];
        let is_out =
            |it: Cell| matches!(desk.role(it), Role::Bank | Role::Option) && desk.stepper.holds((it, Values::only(0)));
        self.singles.extend(changed.filter(is_single).filter(|&it| desk.role(it).is_visible() && !is_out(it)));
        self.scout.catch_up(&mut self.desk);
    }

    /// Does the next thing that there is to do, which may give some steps. It says whether there was anything.
    fn work(&mut self) -> Result<bool, Error> {
        while self.unmarked.pop_if(|cell| self.desk.is_done(*cell)).is_some() {}
        // All that an agenda holds is for the sake of its last link.
        if self.agenda.back().and_then(|last| last.found).is_some_and(|mark| self.desk.stepper.holds(mark)) {
            self.agenda.clear();
        }
        if self.is_unique && self.unmarked.is_empty() && self.agenda.is_empty() {
            return Ok(self.finish());
        }
        if let Some(&cell) = self.singles.first() {
            let single = [(cell, self.candidates(cell))];
            let chain = self.desk.chain(&single, 0);
            self.steps.push_back(Teller::new(&mut self.desk).single(single[0], &chain));
        } else if let Some(link) = self.agenda.pop_front() {
            self.take_up(&link);
        } else if let Some(sighting) = self.sightings.pop_front() {
            self.agenda.extend(finding::proved(&mut self.desk, sighting).into_iter().take(1));
        } else {
            self.agenda = self.scout.plan(&mut self.desk, !self.is_unique)?.into();
            if self.agenda.is_empty() {
                let cell = if self.is_unique { self.scout.most_telling(&mut self.desk) } else { None };
                self.steps.extend(cell.map(|cell| searched(cell, self.desk.solution, self.desk.speech)));
                return Ok(cell.is_some());
            }
        }
        Ok(true)
    }

    /// All the marks are made. A line that is drawn once may have yet to be shown to stay so, and all else is empty.
    fn finish(&mut self) -> bool {
        let desk = &mut self.desk;
        let rest = Vec::from_iter(desk.stepper.open_cells().map(|cell| (cell, Values::only(desk.solution[cell]))));
        let lines = Vec::from_iter(rest.iter().copied().filter(|line| desk.is_part_of_answer(line.0)));
        self.agenda = self.scout.plainly(desk, &lines).into();
        if self.agenda.is_empty() {
            for fact in rest {
                self.learn(fact);
            }
        }
        !self.agenda.is_empty()
    }

    /// Makes steps of a link, or applies it without a word.
    fn take_up(&mut self, link: &Rc<Link>) {
        let desk = &mut self.desk;
        let Some(found) = link.found.filter(|&found| desk.is_open(found)) else { return };
        if !link.is_spoken() {
            desk.apply(link);
            while let Some(next) = self.agenda.pop_front_if(|next| !next.is_spoken()) {
                desk.apply(&next);
            }
            return self.catch_up();
        } else if desk.role(found.0) == Role::Shape && found.1.contains(1) && desk.is_evident(found.0) {
            self.learn(found);
            return self.catch_up();
        }
        match &link.by {
            By::Insight(insight) => self.steps.push_back(Teller::new(desk).insight(link, insight)),
            By::Trial(_) => {
                let trimmed = trimming::trimmed(desk, link);
                let steps = Teller::new(desk).trial(&trimmed).into_iter();
                self.steps.extend(steps.map(|step| Move { rating: link.rating, ..step }));
            }
            By::Rule(..) | By::Supposition => {
                let (news, chain) = widening::in_full(desk, link, self.scout.unsettled());
                self.steps.push_back(Teller::new(desk).deduction(&news, &chain));
            }
        }
        self.scout.near = self.desk.position(found.0);
    }
}

impl Coach for RuleCoach<'_> {
    fn suggest(&mut self) -> Result<Option<Move>, Error> {
        while self.steps.is_empty() && self.work()? {
            self.desk.stepper.checkpoint()?;
        }
        Ok(self.steps.front().cloned())
    }

    fn take(&mut self, step: &Move) {
        self.steps.pop_front();
        for fact in step.facts().chain(step.argument.noted.iter().copied()) {
            self.learn(fact);
        }
        for &(cell, _) in &step.placed {
            self.fill_in(cell);
        }
        self.catch_up();
    }

    fn candidates(&self, cell: Cell) -> Values {
        self.desk.stepper.candidates(cell)
    }
}
