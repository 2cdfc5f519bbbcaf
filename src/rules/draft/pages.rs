//! What a draft has written under each key, and which of that may be taken out.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use crate::clues::drawing;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// A drawing of this width.
    Drawing(usize),
    List,
    /// The one item is the whole value.
    Single,
}

#[derive(Clone, PartialEq)]
struct Page {
    shape: Shape,
    /// A list leaves out those that are null.
    written: Vec<Value>,
    offered: Vec<Option<Value>>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Pages(IndexMap<String, Page>);

/// An offered clue: its key's place among the keys, and its own there.
pub(super) type Offer = (usize, usize);

impl Pages {
    pub(super) fn set(&mut self, key: &str, value: Value) {
        self.0.insert(key.to_owned(), Page { shape: Shape::Single, written: vec![value], offered: vec![None] });
    }

    pub(super) fn add(&mut self, key: &str, shape: Shape, blank: Value, items: Vec<Option<Value>>, are_spare: bool) {
        let empty = Page { shape, written: vec![blank; items.len()], offered: vec![None; items.len()] };
        let page = match self.0.get_mut(key) {
            Some(page) if page.shape == shape && page.written.len() == items.len() => page,
            _ => self.0.entry(key.to_owned()).insert_entry(empty).into_mut(),
        };
        for (place, item) in items.into_iter().enumerate().filter_map(|(place, item)| Some((place, item?))) {
            if are_spare { page.offered[place] = Some(item) } else { page.written[place] = item }
        }
    }

    /// Puts a number in place of the `?` at a row and column.
    pub(super) fn resolve(&mut self, key: &str, (row, column): (usize, usize), number: i64) -> Option<()> {
        let page = self.0.get_mut(key)?;
        let place = if let Shape::Drawing(width) = page.shape { row * width + column } else { row + column };
        let item = page.offered.get_mut(place)?.as_mut().unwrap_or(&mut page.written[place]);
        *item = match (item.as_str()?, page.shape) {
            ("?", Shape::List) => number.into(),
            (token, _) => token.replacen('?', &number.to_string(), 1).into(),
        };
        Some(())
    }

    /// The offers, key by key. The lists that go round a board count as one key.
    pub(super) fn offers(&self) -> Vec<Vec<Offer>> {
        let pages: Vec<(usize, &Page)> = self.0.values().enumerate().collect();
        let keys = pages.chunk_by(|a, b| a.1.shape == Shape::List && b.1.shape == Shape::List).map(|pages| {
            let places = pages.iter().flat_map(|&(key, page)| (0..page.offered.len()).map(move |place| (key, place)));
            places.filter(|&(key, place)| self.0[key].offered[place].is_some()).collect()
        });
        keys.collect()
    }

    pub(super) fn without(&self, offers: &[Offer]) -> Self {
        let mut rest = self.clone();
        for &(key, place) in offers.iter() {
            rest.0[key].offered[place] = None;
        }
        rest
    }

    pub(super) fn keys(&self) -> Map<String, Value> {
        let value = |page: &Page| {
            let mut items =
                page.offered.iter().zip(&page.written).map(|(offer, written)| offer.as_ref().unwrap_or(written));
            match page.shape {
                Shape::Drawing(width) => {
                    drawing(&Vec::from_iter(items.map(|it| it.as_str().unwrap_or(".").to_owned())), width).into()
                }
                Shape::List => items.filter(|item| !item.is_null()).cloned().collect(),
                Shape::Single => items.next().cloned().unwrap_or_default(),
            }
        };
        self.0.iter().map(|(key, page)| (key.clone(), value(page))).collect()
    }
}
