//! A number that has the ones before and after it among its neighbours.

use crate::engine::{Cell, Conflict, Constraint, Inference, Reason, Setup, Values, View};

/// A number's bank, and its value there.
type Place = (usize, u32);

const TOP: u32 = Values::LIMIT - 1;

/// The number before a square's is in one of its neighbours, and so is the one after, as in Hidato.
///
/// A square has a cell in each bank of numbers. The first number of a later bank is its value 1, which follows the
/// greatest value of the bank before. The value 0 stands for none of a bank's numbers, and needs nothing.
///
/// **Pruning:** only of the square itself.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Successor {
    own: Vec<Cell>,
    neighbours: Vec<Vec<Cell>>,
    first: Place,
    last: Place,
}

impl Successor {
    /// `ends` are the first number and the last.
    pub fn new(own: Vec<Cell>, neighbours: Vec<Vec<Cell>>, [first, last]: [Place; 2]) -> Self {
        Self { own, neighbours, first, last }
    }

    fn is_number(&self, place: Place) -> bool {
        (self.first..=self.last).contains(&place) && place.1 > 0
    }

    /// The numbers that one needs beside it.
    fn needs(&self, (bank, value): Place) -> impl Iterator<Item = Place> {
        let before = if value == 1 && bank > 0 { (bank - 1, TOP) } else { (bank, value.wrapping_sub(1)) };
        let after = if value == TOP { (bank + 1, 1) } else { (bank, value + 1) };
        [before, after].into_iter().filter(|&place| place.1 <= TOP && self.is_number(place))
    }

    /// The values that the neighbours can have in a bank.
    fn near(&self, bank: usize, view: &View<'_>) -> Values {
        self.neighbours
            .iter()
            .filter_map(|cells| cells.get(bank))
            .fold(Values::NONE, |all, &cell| all | view.candidates(cell))
    }

    /// The values of a bank whose one before a neighbour can have, while another can have the one after.
    fn between_two(&self, bank: usize, view: &View<'_>) -> Values {
        let mut between = Values::NONE;
        let mut earlier = Values::NONE;
        for own in self.neighbours.iter().filter_map(|cells| cells.get(bank)).map(|&cell| view.candidates(cell)) {
            between |= (earlier.shifted(1) & own.shifted(-1)) | (earlier.shifted(-1) & own.shifted(1));
            earlier |= own;
        }
        between
    }

    /// Adds why a value cannot be: a number that it needs is in no neighbour, or both are in just one.
    fn add_reason(&self, place @ (own_bank, value): Place, view: &View<'_>, reason: &mut Reason) -> Option<()> {
        if let Some((bank, lacking)) = self.lack(place, view) {
            reason.extend(self.neighbours.iter().map(|cells| cells[bank].is_not(lacking)));
            return Some(());
        }
        let is_inner = self.needs(place).filter(|needed| needed.0 == own_bank).count() == 2 && self.is_number(place);
        let both = Values::from_iter(self.needs(place).map(|needed| needed.1));
        let others = self.neighbours.iter().map(|cells| cells[own_bank]).filter(|&it| !view.candidates(it).meets(both));
        let has_one_place_for_both = others.clone().count() + 1 == self.neighbours.len();
        if !(is_inner && value > 1 && has_one_place_for_both) {
            return None;
        }
        others.for_each(|cell| reason.within(cell, Values::ALL - both));
        Some(())
    }

    /// A number that one needs, and that no neighbour can have.
    fn lack(&self, place: Place, view: &View<'_>) -> Option<Place> {
        self.needs(place).find(|&(bank, value)| self.is_number(place) && !self.near(bank, view).contains(value))
    }
}

impl Constraint for Successor {
    fn setup(&self, setup: &mut Setup) {
        setup.label("the chain");
        setup.watch(self.neighbours.iter().flatten().chain(&self.own).copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        for (bank, &cell) in self.own.iter().enumerate() {
            // Most values need only the two beside them in their own bank. The others are looked at one by one.
            let inner = self.between_two(bank, view) & Values::between(2, TOP - 1);
            let ends = [self.first, self.last].into_iter().filter(|end| end.0 == bank).map(|end| end.1);
            let outer = (Values::from_iter(ends.chain([0, 1, TOP])) - inner) & view.candidates(cell);
            let supported: Values = outer.iter().filter(|&value| self.lack((bank, value), view).is_none()).collect();
            view.keep(cell, inner | supported)?;
        }
        Ok(())
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let mut reason = Reason::new();
        let (cell, values) = match removed {
            Some((cell, value)) => (cell, Values::only(value)),
            None => {
                let is_stuck = |&(bank, &cell): &(usize, &Cell)| {
                    view.candidates(cell)
                        .iter()
                        .all(|it| self.add_reason((bank, it), view, &mut Reason::new()).is_some())
                };
                let (_, &cell) = self.own.iter().enumerate().find(is_stuck)?;
                reason.within(cell, view.candidates(cell));
                (cell, view.candidates(cell))
            }
        };
        let own_bank = self.own.iter().position(|&own| own == cell)?;
        for value in values {
            self.add_reason((own_bank, value), view, &mut reason)?;
        }
        Some(reason)
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let square = inference.name(self.own[0])?;
        if !inference.changes().is_empty() {
            return Some(format!("no other number in {square} could have those before and after it as neighbours"));
        }
        let view = inference.view();
        let mut filled = self.own.iter().enumerate().filter_map(|(bank, &cell)| Some((bank, view.value(cell)?)));
        Some(match filled.find_map(|place| self.lack(place, view)) {
            Some((bank, value)) => {
                format!("{square} would have no {} beside it", inference.words(self.own[bank], value))
            }
            None => format!("no number in {square} could have those before and after it as neighbours"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    #[test]
    fn a_number_has_its_neighbours_in_one_bank() {
        for least in [1, 3] {
            let cells = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| vec![Cell::new(cell)]));
            let rule = Successor::new(vec![Cell::new(0)], cells(&[1, 2, 3]), [(0, least), (0, least + 3)]);
            Check::constraint(4, least..=least + 3, rule).assert_matches(|values| {
                let has = |number: u32| values[1..].contains(&number);
                (values[0] == least || has(values[0] - 1)) && (values[0] == least + 3 || has(values[0] + 1))
            });
        }
    }

    #[test]
    fn the_chain_goes_on_from_one_bank_to_the_next() {
        let square = |index: usize| vec![Cell::new(2 * index), Cell::new(2 * index + 1)];
        let rule = Successor::new(square(0), vec![square(1), square(2)], [(0, 1), (1, 2)]);
        let mut candidates =
            [Values::ALL, Values::below(3), Values::only(TOP), Values::only(0), Values::only(0), Values::only(2)];
        rule.narrow(&mut View::new(&mut candidates, &mut Vec::new())).unwrap();
        assert_eq!(candidates[..2], [Values::only(0), Values::below(2)]);
    }
}
