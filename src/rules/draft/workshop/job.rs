//! The making of one puzzle.

use std::cmp::Ordering;

use super::Workshop;
use super::annealing::{Candidate, Tally};
use super::judge::{Brief, Judge, Progress};
use crate::analysis::hints::Tier;
use crate::analysis::{Difficulty, Random};
use crate::definition::{Context, Definition, Detail, Purpose, Task};
use crate::engine::Limits;
use crate::rules::Answer;
use crate::rules::draft::pages::Pages;
use crate::{Error, ErrorKind};

/// Effort is counted in drafts that need no solver. To judge one is worth so many.
pub(super) const EFFORT_OF_JUDGING: usize = 8;
/// How many drafts a puzzle may have judged, and how many more for each cell.
const TRIES: usize = 10_000;
const TRIES_FOR_A_CELL: usize = 100;
/// If no draft has had a solution after one part in so many of the effort, the request is taken to be impossible.
const PARTS_OF_EFFORT: usize = 4;
/// Small models are quick to judge, so the effort is renewed while fewer than [`FEW_RULES`] have been judged in all.
const MOST_RENEWALS: usize = 3;
const FEW_RULES: usize = 4_000_000;
/// How many rules must have something to say at the start of an easy puzzle that is not tiny.
const OPENINGS: usize = 3;

pub(super) struct Job<'a> {
    pub workshop: &'a Workshop,
    context: Context,
    pub drafting: Context,
    pub random: Random,
    pub effort_left: usize,
    /// One for each way to vary a draft.
    pub tallies: Vec<Tally>,
    /// How many bottlenecks a draft needs before it is worth rating.
    pub bottlenecks: usize,
    /// How many rules must have something to say at its start.
    pub openings: usize,
    /// The answers that the latest draft filled in.
    pub answers: Vec<Answer>,
    /// Whether an easy puzzle may need the shortest trials.
    allows_trials: bool,
    /// It is false once switching a clue off has turned out to differ from leaving it out.
    pub trusts_switches: bool,
    /// Whether the kind has a coach of its own, which a judge cannot speak for.
    pub has_own_coach: bool,
    /// The error of the latest draft that failed.
    refusal: Option<Error>,
    /// Whether any draft has had a solution.
    has_drafted: bool,
    rules_judged: usize,
}

#[derive(PartialEq)]
pub(super) enum Verdict {
    TooEasy,
    Fits,
    /// It is easy, but has too few ways in.
    TooClosed,
    TooHard,
}

impl<'a> Job<'a> {
    pub fn new(workshop: &'a Workshop, seed: u64, context: &Context) -> Self {
        let context = context.clone().with_detail(Detail::Data);
        let area = workshop.grid.area();
        Self {
            workshop,
            drafting: context.clone().for_purpose(Purpose::Drafting),
            context,
            random: Random::for_request(seed, &workshop.in_words()),
            effort_left: EFFORT_OF_JUDGING * (TRIES + TRIES_FOR_A_CELL * area),
            tallies: Vec::new(),
            answers: Vec::new(),
            bottlenecks: 0,
            openings: if workshop.difficulty == Some(Difficulty::Easy) { OPENINGS.min(area / 16) } else { 0 },
            allows_trials: workshop.settings.setter.needs_trials,
            trusts_switches: true,
            has_own_coach: false,
            refusal: None,
            has_drafted: false,
            rules_judged: 0,
        }
    }

    pub fn run(mut self) -> Result<Definition, Error> {
        let effort = self.effort_left;
        let mut renewals = MOST_RENEWALS;
        while self.effort_left > 0 && (self.has_drafted || effort - self.effort_left < effort / PARTS_OF_EFFORT) {
            if let Some(pages) = self.attempt()? {
                return self.workshop.define(&pages, &self.context);
            }
            if self.effort_left == 0 && self.rules_judged < FEW_RULES && renewals > 0 {
                renewals -= 1;
                self.effort_left = effort;
            }
        }
        let request = self.workshop.in_words();
        Err(match self.refusal {
            Some(refusal) if !self.has_drafted => {
                Error::input(format!("no {request} puzzle can be made: {}", refusal.message()))
            }
            _ => Error::limit(format!("a long search gave no {request} puzzle; ask for another size or difficulty")),
        })
    }

    fn attempt(&mut self) -> Result<Option<Pages>, Error> {
        self.bottlenecks = self.workshop.difficulty.map_or(0, Difficulty::fewest_steps);
        let Some(first) = self.first_draft()? else { return Ok(None) };
        match self.anneal(first, Candidate::is_solved)? {
            Some(solved) if solved.pages.has_offers() => self.thin(solved),
            Some(solved) => self.shape(solved),
            None => {
                // If no one rule makes a start in this kind, an easy puzzle may have the shortest trials.
                self.allows_trials |= self.has_drafted;
                Ok(None)
            }
        }
    }

    /// Varies a draft that has no clue to spare until it is as was asked.
    fn shape(&mut self, mut current: Candidate) -> Result<Option<Pages>, Error> {
        loop {
            let bottlenecks = self.bottlenecks;
            let openings = self.openings;
            let will_do = |candidate: &Candidate| {
                let progress = &candidate.progress;
                candidate.is_solved() && progress.bottlenecks >= bottlenecks && progress.is_open_enough(openings)
            };
            let Some(next) = self.anneal(current, will_do)? else {
                self.openings = self.openings.saturating_sub(1);
                return Ok(None);
            };
            current = next;
            match self.rate(&current.pages)? {
                Verdict::Fits => return Ok(Some(current.pages)),
                Verdict::TooEasy => self.bottlenecks = current.progress.bottlenecks + 1,
                Verdict::TooClosed | Verdict::TooHard => return Ok(None),
            }
        }
    }

    pub fn is_easy(&self) -> bool {
        self.workshop.difficulty == Some(Difficulty::Easy)
    }

    /// The coach may find a puzzle easier than a judge does, but never harder.
    pub fn needs_rating(&self) -> bool {
        self.workshop.difficulty > Some(Difficulty::Easy)
    }

    /// The ways of reasoning that the puzzle may need.
    pub fn tiers(&self) -> &'static [Tier] {
        let tiers = Tier::up_to(self.workshop.difficulty.unwrap_or(Difficulty::Medium));
        if self.is_easy() && !self.allows_trials { &tiers[..1] } else { tiers }
    }

    pub fn top_tier(&self) -> Tier {
        self.tiers()[self.tiers().len() - 1]
    }

    pub fn brief(&self) -> Brief {
        Brief {
            tiers: self.tiers(),
            difficulty: self.workshop.difficulty,
            enough: self.bottlenecks,
            wants_only_solved: false,
        }
    }

    pub fn limits(&self) -> &Limits {
        self.context.limits()
    }

    pub fn spend(&mut self, effort: usize) -> Result<(), Error> {
        self.effort_left = self.effort_left.saturating_sub(effort);
        self.limits().checkpoint()
    }

    /// Counts the effort of a result. An error of input spoils only one draft, so it is noted and gives `None`.
    pub fn tolerate<T>(&mut self, result: Result<T, Error>, effort: usize) -> Result<Option<T>, Error> {
        self.spend(effort)?;
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.kind() == ErrorKind::Input => {
                self.refusal = Some(error);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// `None` if the puzzle makes no sense or has no solution.
    pub fn judge(
        &mut self,
        pages: &Pages,
        has_switches: bool,
        brief: &Brief,
    ) -> Result<Option<(Judge, Progress)>, Error> {
        let has_switches = has_switches && self.trusts_switches && self.workshop.rules.is_some();
        let judge = self.workshop.board(pages, has_switches, &self.drafting).and_then(|board| {
            let clues = board.parts.clues().count();
            Judge::new(board, if has_switches { clues } else { 0 }, self.limits())
        });
        let Some(mut judge) = self.tolerate(judge, EFFORT_OF_JUDGING)? else { return Ok(None) };
        judge.answers.clone_from(&self.answers);
        let progress = judge.progress(brief, self.limits())?;
        self.has_drafted |= progress.is_some();
        self.rules_judged += judge.stepper.book().stated();
        self.has_own_coach = judge.board.parts.coach.is_some();
        Ok(progress.map(|progress| (judge, progress)))
    }

    pub fn is_solved(&mut self, pages: &Pages, tiers: &'static [Tier]) -> Result<bool, Error> {
        let judged =
            self.judge(pages, false, &Brief { tiers, difficulty: None, enough: 0, wants_only_solved: true })?;
        Ok(judged.is_some_and(|(_, progress)| progress.left == 0))
    }

    /// Judges a puzzle as it would be printed.
    pub fn verdict(&mut self, pages: &Pages) -> Result<Verdict, Error> {
        if self.has_own_coach {
            return self.rate(pages);
        }
        match self.judge(pages, false, &Brief { enough: 0, ..self.brief() })? {
            Some((_, progress)) if progress.left > 0 => Ok(Verdict::TooHard),
            Some((_, progress)) if !progress.is_open_enough(self.openings) => Ok(Verdict::TooClosed),
            Some(_) => self.rate(pages),
            None => Ok(Verdict::TooHard),
        }
    }

    /// What the coach says of a puzzle. Unless that is the kind's own, a judge must have solved it.
    pub fn rate(&mut self, pages: &Pages) -> Result<Verdict, Error> {
        let asked = self.workshop.difficulty;
        if !self.has_own_coach && !self.needs_rating() {
            return Ok(Verdict::Fits);
        }
        let mut context = self.context.clone();
        context.sought = asked;
        let rated = self.workshop.define(pages, &context).and_then(|it| it.run(Task::Rate, &context));
        let Some(rated) = self.tolerate(rated, EFFORT_OF_JUDGING)? else { return Ok(Verdict::TooHard) };
        Ok(match rated.rated_against(asked.unwrap_or(Difficulty::Medium)) {
            Ordering::Greater => Verdict::TooHard,
            Ordering::Less if asked.is_some() => Verdict::TooEasy,
            _ => Verdict::Fits,
        })
    }
}
