//! The words of a passage that is about shapes, or about one thing's places all lying within another's.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::sentences::Sentence;
use crate::analysis::hints::{Change, Role};
use crate::engine::{Form, Manner};
use crate::read::listed;

impl Sentence<'_, '_> {
    /// If a rule chooses one of some shapes: what they are called, and where they are, such as " over r1c1".
    fn shapes_of(&self, rule: usize) -> Option<(String, String)> {
        let book = self.desk.stepper.book();
        let speech = self.desk.speech;
        let item = book.item_behind(rule);
        let Some(Form::Item(_)) = book.form(item) else { return None };
        if book.scope(item).iter().all(|&cell| self.desk.role(cell) == Role::Option) {
            return Some(("option".to_owned(), speech.shared_by(book.scope(item))?));
        }
        let own = book.scope(item).iter().copied().find(|&cell| self.desk.role(cell) == Role::Shape);
        let shape = if self.desk.places_shapes(item) { own.or(self.desk.first_shape)? } else { own? };
        let noun = speech.noun(shape);
        Some(match *self.desk.squares_of(item) {
            [square] => (noun.to_owned(), format!(" over {}", speech.square(square))),
            [first, second] => {
                (noun.to_owned(), format!(" across {} and {}", speech.square(first), speech.square(second)))
            }
            _ => (format!("{} {noun}", speech.kind(shape).as_deref().unwrap_or("such")), String::new()),
        })
    }

    pub fn shapes_left(&self, count: usize) -> Option<String> {
        let (noun, place) = self.shapes_of(self.passage.main.rule()?)?;
        Some(format!("just {count} {noun}{} still fit{place}", if noun.ends_with('o') { "es" } else { "s" }))
    }

    pub fn about_shapes(&self) -> Option<String> {
        let main = &self.passage.main;
        let (noun, place) = self.shapes_of(main.rule()?)?;
        let is_of_a_shape = main.found.is_some_and(|found| self.desk.role(found.0).is_a_whole());
        Some(match (main.manner(), main.found) {
            (Manner::LastPlace, None) => format!("no {noun} would fit{place}"),
            (Manner::LastPlace, Some(_)) if is_of_a_shape => format!("just one {noun} fits{place}"),
            (Manner::LastPlace, Some(_)) if self.changes.len() == 1 => format!("no {noun} fits{place}"),
            (Manner::LastPlace, Some(_)) => format!("no {noun} fits there"),
            (Manner::Inclusion(_), Some(_)) => format!("each {noun} that fits{place} {}", self.lying_within()?),
            (Manner::Inclusion(_), None) => {
                format!("each {noun} that fits{place} {}, which is taken", self.lying_within()?)
            }
            (Manner::Exclusion, None) if !place.is_empty() => format!("that clashes with the {noun}{place}"),
            _ => return None,
        })
    }

    /// For a rule that breaks only because of the shapes that are ruled out.
    pub fn want_of_shapes(&self) -> Option<String> {
        let premises = &self.passage.main.premises;
        let noun = self.desk.speech.noun(premises.first()?.0);
        premises
            .iter()
            .all(|&premise| self.desk.rules_out_a_shape(premise))
            .then(|| format!("one such {noun} would have no place"))
    }

    /// The items that the main one lies within, and those of their squares that are not its own.
    fn wider(&self) -> (IndexSet<usize>, Vec<String>) {
        let own = self.passage.main.rule().map_or(&[][..], |rule| self.desk.squares_of(rule));
        let items: IndexSet<usize> = self.passage.said.iter().filter_map(|link| Some(link.inclusion()?.1)).collect();
        let squares = items.iter().flat_map(|&item| self.desk.squares_of(item)).filter(|square| !own.contains(square));
        let names = BTreeSet::from_iter(squares).into_iter().map(|&square| self.desk.speech.square(square)).collect();
        (items, names)
    }

    /// What it means for a shape to be an option of those: "covers r1c2".
    fn lying_within(&self) -> Option<String> {
        let (items, squares) = self.wider();
        let item = *items.first()?;
        let name = self.name(self.desk.units.of(item)?);
        Some(match name.statement() {
            _ if !squares.is_empty() => format!("covers {}", listed(squares, "and")),
            None if !self.desk.units.list[self.desk.units.of(item)?].is_local => {
                format!("is also one{}", self.shapes_of(item)?.1)
            }
            None => format!("is the one for {}", name.short()),
            Some(_) => format!("is a {}", self.shapes_of(item)?.0.replace("such ", "like ")),
        })
    }

    /// What is found. The shapes that are crowded out are too many to name.
    pub fn findings(&self) -> String {
        let speech = self.desk.speech;
        let is_out = |it: &Change| self.desk.rules_out_a_shape((it.cell, it.after));
        let (out, others): (Vec<Change>, Vec<Change>) = self.changes.iter().partition(|it| is_out(it));
        let (items, squares) = self.wider();
        match out.first().map(|shape| speech.noun(shape.cell)) {
            Some(_) if items.is_empty() => speech.state(&self.changes),
            Some(noun) if others.is_empty() && squares.is_empty() => format!("no other {noun} can be that"),
            Some(noun) if others.is_empty() => format!("no other {noun} can cover {}", listed(squares, "or")),
            _ => speech.state(&others),
        }
    }

    pub fn inclusion(&self) -> Option<String> {
        let Manner::Inclusion(wider) = self.passage.main.manner() else { return None };
        let name = self.name(self.desk.units.of(wider)?);
        Some(match name.statement() {
            Some(_) => "all the places that are left have the same effect".to_owned(),
            None => format!("all the places that are left lie in {}, which has room for no other", name.short()),
        })
    }
}
