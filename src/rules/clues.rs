//! A puzzle's clues, as its rules read them and state them.
//!
//! While a genre takes its clues one at a time, as [`Puzzle::each_clue`] hands them out, each clue affects only its own
//! rule, and can be switched off in the finished model. Once the genre has looked at a list of clues, any rule may
//! depend on them, and the puzzle has to be built again to leave one out.

use std::borrow::Cow;
use std::fmt::Display;

use gridwright_core::formula::{Posting, Term};

use super::{Condition, Puzzle, Requirement};
use crate::Error;
use crate::clues::Clue;
use crate::definition::Purpose;
use crate::engine::Cell;

type Meaning<'a, 'p> = &'a mut dyn FnMut(&'p Clue) -> Option<Requirement<'p>>;

impl Puzzle {
    /// The clues of the key `grid`, in reading order.
    pub fn clues(&self) -> &[Clue] {
        self.clues_of("grid")
    }

    /// The clues of another key, such as `left`.
    pub fn clues_of(&self, key: &str) -> &[Clue] {
        self.note_read(self.clues_one_by_one(key))
    }

    /// Notes that the rules have seen some of the sheet's clues, which lie together.
    fn note_read<'p>(&'p self, clues: &'p [Clue]) -> &'p [Clue] {
        if !self.switches.is_empty()
            && !self.has_read_clues.get()
            && let Some(first) = clues.first().and_then(|clue| self.sheet.place_of(clue))
        {
            self.has_read_clues.set(self.switches[first..first + clues.len()].contains(&true));
        }
        clues
    }

    /// What a clue's rules are called. Nobody reads the names in a draft.
    pub(super) fn label(&self, clue: &Clue) -> Cow<'static, str> {
        if self.purpose == Purpose::Drafting { Cow::default() } else { self.sheet.label(clue).into() }
    }

    /// Whether a definition has a key that holds clues, even if it holds none.
    pub fn has_key(&self, key: &str) -> bool {
        self.sheet.clues(key).is_some()
    }

    /// The clues on every side of the board: the top, the bottom, the left and the right.
    pub fn outside_clues(&self) -> &[Clue] {
        self.note_read(self.sheet.outside_clues())
    }

    /// The clue that `grid` has in a cell.
    pub fn clue_at(&self, cell: Cell) -> Option<&Clue> {
        self.note_read(self.clues_one_by_one("grid"));
        self.unread_clue_at(cell)
    }

    fn unread_clue_at(&self, cell: Cell) -> Option<&Clue> {
        self.clues_one_by_one("grid").get((*self.clue_places.get(cell.index())?)? as usize)
    }

    /// What the clue of `grid` in a cell is called. That says nothing of it to the rules, so it does not count as read.
    pub(super) fn name_of_clue_at(&self, cell: Cell) -> Option<String> {
        Some(self.sheet.label(self.unread_clue_at(cell)?))
    }

    /// The cell of the only clue of `grid` that has this sign. If there is not just one, the puzzle is refused.
    pub fn the_one(&self, sign: &str) -> Option<Cell> {
        let mut found = self.clues().iter().filter(|clue| clue.sign() == sign);
        if let (Some(only), None) = (found.next(), found.next()) {
            return Some(only.cell());
        }
        self.refuse(Error::input(format!("there must be just one `{sign}`")).at_key("grid"));
        None
    }

    /// Adds what a clue says, under a name such as "the 3 at r1c2".
    pub fn clue<'p>(&'p self, clue: &Clue, requirement: impl Into<Requirement<'p>>) {
        self.add(self.label(clue), requirement.into(), Posting::Clue);
    }

    /// Adds what a clue says that no [`Key`](crate::definition::Key) has read.
    pub fn named_clue<'p>(&'p self, name: impl Into<Cow<'static, str>>, requirement: impl Into<Requirement<'p>>) {
        self.add(name.into(), requirement.into(), Posting::Clue);
    }

    /// Adds what each clue of `grid` says. A plain block says nothing.
    pub fn each_clue<'p, R: Into<Requirement<'p>>>(&'p self, meaning: impl FnMut(&'p Clue) -> R) {
        self.each_clue_of("grid", meaning);
    }

    /// The same for the clues of another key.
    pub fn each_clue_of<'p, R: Into<Requirement<'p>>>(&'p self, key: &str, mut meaning: impl FnMut(&'p Clue) -> R) {
        self.add_each(self.clues_one_by_one(key), &mut |clue| (clue.sign() != "#").then(|| meaning(clue).into()));
    }

    /// The same for the clues on every side of the board.
    pub fn each_outside_clue<'p, R: Into<Requirement<'p>>>(&'p self, mut meaning: impl FnMut(&'p Clue) -> R) {
        self.add_each(self.sheet.outside_clues(), &mut |clue| Some(meaning(clue).into()));
    }

    /// Adds what each clue of `grid` says that has a number, which is passed too.
    pub fn each_number<'p, R: Into<Requirement<'p>>>(&'p self, mut meaning: impl FnMut(&'p Clue, usize) -> R) {
        self.add_each(self.clues_one_by_one("grid"), &mut |clue| Some(meaning(clue, clue.number()?).into()));
    }

    fn add_each<'p>(&'p self, clues: &'p [Clue], meaning: Meaning<'_, 'p>) {
        for clue in clues.iter().take_while(|_| self.spend(1)) {
            if let Some(requirement) = meaning(clue) {
                self.add(self.label(clue), requirement, self.posting_of(clue));
            }
        }
    }

    /// How all that a clue says is posted, where clues are taken one by one.
    pub(super) fn posting_of(&self, clue: &Clue) -> Posting {
        self.switch_of(clue).map_or(Posting::Clue, Posting::PartOf)
    }

    /// The clues of a key, for a caller that says of each nothing but what goes by [its switch](Self::switch_of).
    pub(super) fn clues_one_by_one(&self, key: &str) -> &[Clue] {
        self.sheet.clues(key).unwrap_or_default()
    }

    /// If clues are to be switched off, the number of the model's clue that stands for one.
    fn switch_of(&self, clue: &Clue) -> Option<usize> {
        if self.switches.is_empty() {
            return None;
        }
        self.sheet.place_of(clue).filter(|&place| self.switches[place])
    }

    /// [Settles](Self::settle) something that a clue says.
    pub(super) fn settle_for(&self, clue: &Clue, condition: Condition<'_>) {
        match self.switch_of(clue) {
            Some(switch) => self.add(self.label(clue), condition.into(), Posting::PartOf(switch)),
            None => self.settle(condition),
        }
    }

    /// Writes in the value that a clue gives to a cell of the model.
    pub(super) fn give_for(&self, clue: &Clue, cell: Cell, value: u32) {
        if self.switch_of(clue).is_some() {
            self.settle_for(clue, self.condition(Term::Literal(cell.is(value))));
        } else {
            self.give(cell, value);
        }
    }

    pub(super) fn give(&self, cell: Cell, value: u32) {
        let given = self.encoder().model_mut().try_give(cell, value);
        given.unwrap_or_else(|error| self.refuse(error));
    }

    /// Gives up on the puzzle because of a clue. The words follow its name: "has no partner".
    pub fn refuse_clue(&self, clue: &Clue, words: impl Display) {
        self.refuse(clue.locate(Error::input(format!("{} {words}", self.sheet.label(clue)))));
    }
}
