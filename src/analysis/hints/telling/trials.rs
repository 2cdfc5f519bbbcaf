//! Trials as steps. A long one is told in parts, each of which has the board as it stands under its suppositions.

use std::rc::Rc;

use super::Teller;
use super::passages::{Passage, passages};
use super::sentences::{Sentence, sentence};
use crate::analysis::hints::desk::Desk;
use crate::analysis::hints::link::{Chain, Link, Trial, Voice};
use crate::analysis::hints::splitting::{Split, split};
use crate::analysis::hints::{Case, Change, Move, Role, trimming};
use crate::engine::Fact;

/// A part ends before the sentence that would take it past so many words. One that has a good many ends before a case.
const MOST_WORDS: usize = 72;
const MOST_BEFORE_A_CASE: usize = 24;

impl Teller<'_, '_> {
    /// The steps that show a supposition to fail.
    pub fn trial(mut self, link: &Rc<Link>) -> Vec<Move> {
        let Some(trial) = link.trial() else { return Vec::new() };
        let only_unit = trimming::only_unit(self.desk, trial);
        let is_flat = trial.cases() == 1;
        let is_direct = |desk: &Desk<'_>, chain: &Chain, goal| passages(desk, &chain.links, &[goal]).len() <= 1;
        if only_unit.is_none()
            && let Some(split) = split(self.desk, link, is_direct)
        {
            return self.either_way(&split);
        }
        let others = if is_flat { trimming::alike(self.desk, trial) } else { Vec::new() };
        let changes = self.changes(others.iter().chain([link]).filter_map(|link| link.found));
        self.account_for(&changes);
        if only_unit.is_some() {
            return vec![self.one_unit(others.iter().chain([link]), &changes)];
        }
        self.suppose(trial, "Suppose");
        if !others.is_empty() {
            let speech = self.desk.speech;
            let names = others.iter().filter_map(|other| match other.trial()?.supposed {
                (cell, values) if cell == trial.supposed.0 => Some(speech.value(cell, values.min()?)),
                (cell, _) => speech.cell(cell),
            });
            self.sentences.push(format!("The same goes for {}.", crate::read::listed(names, "and")));
            others.iter().for_each(|other| self.cite_silently(other));
        }
        let last = self.concluding("", 0, &changes);
        self.finish(last, if is_flat { "contradiction" } else { "cases" })
    }

    fn finish(mut self, last: Move, technique: &'static str) -> Vec<Move> {
        self.parts.push(last);
        let is_a_part = self.parts.len() > 1;
        for part in &mut self.parts {
            part.technique = technique;
            part.argument.is_a_part = is_a_part;
        }
        self.parts
    }

    fn cite_silently(&mut self, link: &Link) {
        for inner in link.trial().iter().flat_map(|trial| &trial.links) {
            self.note_premises(inner);
            let cited = super::Cited::of(self.desk, inner, [&**inner].into_iter());
            self.cited.tacit.extend(cited.named.into_iter().chain(cited.tacit));
        }
    }

    /// Suppositions that one clue refutes by itself are told as what that clue says.
    fn one_unit<'l>(mut self, denials: impl Iterator<Item = &'l Rc<Link>>, changes: &[Change]) -> Move {
        let mut links = Vec::new();
        for denial in denials {
            self.cite_silently(denial);
            links.extend(
                denial
                    .trial()
                    .iter()
                    .flat_map(|trial| &trial.links)
                    .filter(|link| link.unit.is_some() && link.voice > Voice::Tacit),
            );
        }
        let mut words = "no other way meets it".to_owned();
        if let Some(&main) = links.last() {
            let passage = Passage { main: Rc::clone(main), said: Vec::new(), unsaid: Vec::new() };
            self.evidence.extend(self.cells_to_mark(main));
            let mut sentence = Sentence::new(self.desk, &passage);
            sentence.changes = changes.to_vec();
            words = sentence.words().filter(|words| !words.starts_with("it ")).unwrap_or(words);
            self.sentences.push(sentence.opening(Some(&words)));
            self.cited.add(&sentence.cited);
        }
        let mut step = self.concluding("rule", 0, changes);
        step.argument.words = words;
        step
    }

    /// Tells a trial from its supposition to its contradiction. The case is left as it then stands.
    fn suppose(&mut self, trial: &Trial, opening: &str) {
        let mark = self.desk.mark();
        let passages = passages(self.desk, &trial.links, &[]);
        self.open_case(trial.supposed, opening);
        for passage in &passages {
            match passage.said[0].trial() {
                Some(inner) => self.inner_trial(&passage.said[0], inner),
                None => self.say(passage),
            }
        }
        self.desk.undo(mark);
    }

    fn open_case(&mut self, supposed: Fact, opening: &str) {
        let change = self.desk.change(supposed);
        self.sentences.push(format!("{opening} {}.", self.supposition(change)));
        self.case.supposed.push(change);
        self.desk.suppose(supposed);
    }

    fn supposition(&self, change: Change) -> String {
        self.desk.speech.state(&[change]).replace("cannot be", "is not")
    }

    fn say(&mut self, passage: &Passage) {
        let length = self.desk.trying(|desk| {
            passage.unsaid.iter().for_each(|link| _ = desk.apply(link));
            Sentence::new(desk, passage).in_chain().map_or(0, |sentence| words_in(&sentence))
        });
        self.make_room(length, MOST_WORDS);
        self.link_in_chain(passage);
        if passage.is_a_contradiction() {
            let main = &passage.main;
            let name = main.unit.map(|unit| self.desk.units.list[unit].name.clone());
            let mut cells = self.cells_to_mark(main);
            if cells.is_empty() {
                let premises = passage.said.iter().flat_map(|link| &link.premises);
                cells.extend(premises.map(|premise| premise.0).filter(|&cell| self.desk.role(cell).is_visible()));
            }
            self.case.broken = Some((name, cells));
        }
    }

    /// Ends the part if it has too little room for so many words. A new one says again what is supposed.
    fn make_room(&mut self, words: usize, most: usize) {
        let written = self.sentences.iter().map(|sentence| words_in(sentence)).sum::<usize>();
        if self.sentences.len() > 1 && written + words > most {
            self.end_part();
        }
        if self.sentences.is_empty() {
            let latest = &self.case.supposed[self.case.supposed.len().saturating_sub(2)..];
            let supposed = latest.iter().map(|&change| self.supposition(change));
            self.sentences.push(format!("Still suppose {}.", Vec::from_iter(supposed).join(" and ")));
        }
    }

    fn end_part(&mut self) {
        let mut part = self.step("", 0);
        part.argument.conclusion = Some(String::new());
        part.argument.goes_on = true;
        self.parts.push(part);
    }

    /// A trial under another's supposition is a case, and ends its part. One that fails at once is only a sentence.
    fn inner_trial(&mut self, link: &Rc<Link>, trial: &Trial) {
        let Some(found) = link.found.filter(|&found| self.desk.is_open(found)) else { return };
        let denial = self.desk.speech.state(&[self.desk.change(found)]);
        let supposed = self.case.supposed.len();
        let follows = self.case.follows.len();
        if let [only] = &passages(self.desk, &trial.links, &[])[..] {
            self.make_room(words_in(&denial) + 16, MOST_WORDS);
            let mark = self.desk.mark();
            self.desk.suppose(trial.supposed);
            let contradiction = self.go_through(only, |sentence| sentence.contradiction());
            self.desk.undo(mark);
            let contradiction = contradiction.trim_start_matches("then ");
            self.sentences.push(sentence(&format!("{denial}, or else {contradiction}")));
        } else {
            self.make_room(0, MOST_BEFORE_A_CASE);
            self.suppose(trial, "Suppose too that");
            self.sentences.push(format!("So {denial}."));
            self.end_part();
        }
        self.case.supposed.truncate(supposed);
        self.case.follows.truncate(follows);
        self.follow(link, true);
    }

    fn either_way(mut self, split: &Split) -> Vec<Move> {
        let speech = self.desk.speech;
        let options = Vec::from_iter(split.cases.iter().map(|case| self.desk.change(case.0)));
        let changes = Vec::from_iter(split.found.iter().map(|&fact| self.desk.change(fact)));
        let known = Vec::from_iter(split.choice.premises.iter().copied().filter(|&it| self.desk.stepper.holds(it)));
        let behind = self.desk.chain(&known, 0);
        let choice =
            Passage { main: Rc::clone(&split.choice), said: vec![Rc::clone(&split.choice)], unsaid: behind.links };
        self.account_for(&changes);
        let are_shapes = self.desk.role(options[0].cell) == Role::Shape;
        let sentence = Sentence::new(self.desk, &choice);
        self.sentences.push(match sentence.shapes_left(options.len()) {
            Some(count) if options.len() > 3 => sentence.with_words(Some(&count)),
            Some(count) => sentence.with_words(Some(&format!("{count}, so {}", speech.state_one_of(&options)))),
            None => sentence.opening(Some(&speech.state_one_of(&options))),
        });
        let cited = sentence.cited;
        self.cited = cited.with(&self.cited);
        self.evidence.extend(behind.premises.iter().map(|premise| premise.0));
        self.evidence.extend(options.iter().map(|option| option.cell));
        self.note_listing(&split.choice);
        self.note_squares(&split.choice);
        let cases = Vec::from_iter(split.cases.iter().map(|case| passages(self.desk, &case.1.links, &split.found)));
        let is_a_goal = |link: &Rc<Link>| link.found.is_some_and(|it| split.found.iter().any(|goal| goal.0 == it.0));
        let is_direct = cases.iter().flatten().all(|passage| passage.said.iter().all(is_a_goal));
        let mut means = Passage { main: Rc::clone(&split.choice), said: Vec::new(), unsaid: Vec::new() };
        for (&(option, _), passages) in split.cases.iter().zip(&cases) {
            let mark = self.desk.mark();
            if is_direct {
                self.desk.suppose(option);
                passages.iter().for_each(|passage| self.go_through(passage, |_| ()));
                means.unsaid.extend(passages.iter().flat_map(Passage::links).cloned());
            } else {
                self.open_case(option, if self.parts.is_empty() { "Suppose" } else { "Now suppose instead that" });
                passages.iter().for_each(|passage| self.say(passage));
                self.end_part();
            }
            self.case = Case::default();
            self.desk.undo(mark);
        }
        let either = if options.len() == 2 { "Either way" } else { "Whichever it is" };
        let means = Sentence::new(self.desk, &means).means(1);
        self.case.supposed = if are_shapes && options.len() > 3 { Vec::new() } else { options };
        self.case.is_a_choice = true;
        let mut last = self.concluding("", 0, &changes);
        last.argument.conclusion = Some(format!("{either}, {means}{}.", speech.state(&changes)));
        self.finish(last, "either way")
    }
}

fn words_in(text: &str) -> usize {
    text.split(' ').count()
}
