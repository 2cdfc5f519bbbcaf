//! What a draft has written under each key, and which of that may be taken out.

use indexmap::IndexMap;
use serde_json::Value;

use crate::analysis::Symmetry;
use crate::clues::{Clue, drawing};
use crate::read::Keys;

/// How the items under a key make up its value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A drawing of this width.
    Drawing(usize),
    List,
    /// The one item is the whole value.
    Single,
}

/// The items under one key. A drawing has `.` for one that is null, and a list leaves it out.
#[derive(Clone, PartialEq)]
struct Page {
    form: Form,
    written: Vec<Value>,
    offered: Vec<Option<Value>>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Pages {
    pages: IndexMap<String, Page, foldhash::fast::RandomState>,
    /// Whether any of it may differ from one draft to the next.
    pub is_random: bool,
}

/// Where an item is: its key's place among the keys, and its own there.
pub(super) type Spot = (usize, usize);

impl Page {
    fn items(&self) -> impl Iterator<Item = &Value> {
        self.offered.iter().zip(&self.written).map(|(offer, written)| offer.as_ref().unwrap_or(written))
    }

    fn value(&self) -> Value {
        match self.form {
            Form::Drawing(width) => {
                drawing(&Vec::from_iter(self.items().map(|it| it.as_str().unwrap_or("."))), width).into()
            }
            Form::List => self.items().filter(|item| !item.is_null()).cloned().collect(),
            Form::Single => self.items().next().cloned().unwrap_or_default(),
        }
    }

    /// The places that keep to a symmetry together. The first so many rows and columns take no part.
    fn orbits(&self, symmetry: Symmetry, margin: usize) -> Vec<Vec<usize>> {
        let Form::Drawing(width) = self.form else { return Vec::new() };
        let inner = width - margin;
        let mut orbits = symmetry.orbits(self.written.len() / width - margin, inner);
        for place in orbits.iter_mut().flatten() {
            *place = (*place / inner + margin) * width + *place % inner + margin;
        }
        orbits
    }
}

impl Pages {
    pub fn set(&mut self, key: &str, value: Value) {
        self.pages.insert(key.to_owned(), Page { form: Form::Single, written: vec![value], offered: vec![None] });
    }

    /// What has been set.
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.pages.get(key)?.written.first()
    }

    /// Writes or offers some items. A page of another form or length is replaced by one that is all `blank`.
    pub fn add(&mut self, key: &str, form: Form, blank: Value, items: Vec<Option<Value>>, are_spare: bool) {
        let page = match self.pages.get_mut(key) {
            Some(page) if page.form == form && page.written.len() == items.len() => page,
            _ => {
                let empty = Page { form, written: vec![blank; items.len()], offered: vec![None; items.len()] };
                self.pages.entry(key.to_owned()).insert_entry(empty).into_mut()
            }
        };
        for (place, item) in items.into_iter().enumerate().filter_map(|(place, item)| Some((place, item?))) {
            if are_spare { page.offered[place] = Some(item) } else { page.written[place] = item }
        }
    }

    /// Where a clue was written that has been read from [the keys](Self::keys).
    pub fn spot_of(&self, clue: &Clue) -> Option<Spot> {
        let (key, _, page) = self.pages.get_full(clue.key())?;
        let place = match page.form {
            Form::Drawing(width) => clue.position().0 * width + clue.position().1,
            Form::List => page.items().enumerate().filter(|(_, item)| !item.is_null()).nth(clue.item()?)?.0,
            Form::Single => return None,
        };
        Some((key, place))
    }

    pub fn is_offered(&self, (key, place): Spot) -> bool {
        self.pages[key].offered[place].is_some()
    }

    /// Whether an offer is drawn over something that is more than a plain block.
    pub fn hides_a_clue(&self, (key, place): Spot) -> bool {
        let page = &self.pages[key];
        page.form != Form::List && !page.written[place].is_null() && page.written[place] != "#"
    }

    pub fn has_offers(&self) -> bool {
        self.pages.values().any(|page| page.offered.iter().any(Option::is_some))
    }

    /// Whether a key has a `?`.
    pub fn has_open_number(&self, key: &str) -> bool {
        self.pages.get(key).is_some_and(|page| page.items().any(|item| item == "?"))
    }

    pub fn clear(&mut self, key: &str) {
        self.pages.shift_remove(key);
    }

    /// Puts a number in place of a `?`.
    pub fn resolve(&mut self, (key, place): Spot, number: i64) {
        let page = &mut self.pages[key];
        let item = page.offered[place].as_mut().unwrap_or(&mut page.written[place]);
        *item = match (item.as_str(), page.form) {
            (Some("?"), Form::List) => number.into(),
            (Some(token), _) => token.replacen('?', &number.to_string(), 1).into(),
            (None, _) => return,
        };
        self.is_random = true;
    }

    /// Takes back the offers under a key that lack their images. It returns the places of the written items that do.
    pub fn keep_to(&mut self, key: &str, symmetry: Symmetry, margin: usize) -> Vec<usize> {
        let mut strays = Vec::new();
        let Some(page) = self.pages.get_mut(key) else { return strays };
        for orbit in page.orbits(symmetry, margin) {
            let written = orbit.iter().filter(|&&place| !page.written[place].is_null()).count();
            let is_whole = orbit.iter().all(|&place| page.offered[place].is_some() || !page.written[place].is_null());
            if written > 0 && is_whole {
                for &place in &orbit {
                    if page.written[place].is_null() {
                        page.written[place] = page.offered[place].take().unwrap_or_default();
                    }
                }
            } else if !is_whole {
                for &place in orbit.iter().filter(|&&place| page.written[place].is_null()) {
                    page.offered[place] = None;
                }
                strays.extend(orbit.into_iter().filter(|&place| !page.written[place].is_null()));
            }
        }
        strays
    }

    /// The offers that stay or go together, key by key. The lists that go round a board count as one key.
    pub fn offers(&self, symmetry_of: impl Fn(&str) -> Symmetry, margin: usize) -> Vec<Vec<Vec<Spot>>> {
        let mut keys: Vec<Vec<Vec<Spot>>> = Vec::new();
        for (key, (name, page)) in self.pages.iter().enumerate() {
            let mut is_alone = Vec::from_iter(page.offered.iter().map(Option::is_some));
            let mut groups = Vec::new();
            if symmetry_of(name) != Symmetry::None {
                for orbit in page.orbits(symmetry_of(name), margin) {
                    if orbit.iter().all(|&place| is_alone[place] && page.written[place].is_null()) {
                        for &place in &orbit {
                            is_alone[place] = false;
                        }
                        groups.push(Vec::from_iter(orbit.into_iter().map(|place| (key, place))));
                    }
                }
            }
            groups.extend((0..is_alone.len()).filter(|&place| is_alone[place]).map(|place| vec![(key, place)]));
            match keys.last_mut() {
                Some(last) if page.form == Form::List && self.pages[key - 1].form == Form::List => last.extend(groups),
                _ => keys.push(groups),
            }
        }
        keys
    }

    pub fn without(&self, offers: &[Vec<Spot>]) -> Self {
        let mut rest = self.clone();
        for &(key, place) in offers.iter().flatten() {
            rest.pages[key].offered[place] = None;
        }
        rest
    }

    pub fn keys(&self) -> Keys {
        self.pages.iter().map(|(key, page)| (key.clone(), page.value())).collect()
    }
}
