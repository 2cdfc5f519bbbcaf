//! Tells rules apart without colour: each name of a line has its own texture, and each name of a wash its own hatching.
//! A key shows a sample of each.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::Drawing;
use super::canvas::Point;
use super::textures::{Hatching, Texture};
use crate::picture::shapes::Polyline;
use crate::picture::{Colour, Picture, Stroke};

/// The names that have been met, so that a rule keeps its look from one picture of a booklet to the next.
#[derive(Default)]
pub(in crate::picture) struct Palette {
    /// For a stroke whose shape is its own, the one name that is drawn with no texture.
    untextured: HashMap<Stroke, String>,
    lines: IndexSet<(Stroke, String)>,
    washes: IndexSet<String>,
    pub is_large_print: bool,
}

/// How the rules of one picture are drawn. No two look the same.
pub(in crate::picture) struct Looks<'a> {
    lines: IndexMap<(Stroke, &'a str), Option<Texture>>,
    pub(super) washes: IndexMap<&'a str, (Colour, Hatching)>,
    pub(super) is_large_print: bool,
}

impl Palette {
    pub fn new(is_large_print: bool) -> Self {
        Self { is_large_print, ..Self::default() }
    }

    pub fn looks<'a>(&mut self, picture: &'a Picture) -> Looks<'a> {
        let mut looks = Looks { lines: IndexMap::new(), washes: IndexMap::new(), is_large_print: self.is_large_print };
        let mut textures = Stock::new(Texture::COUNT);
        let mut hatchings = Stock::new(Hatching::COUNT);
        for line in picture.lines.iter().filter(|line| line.stroke.is_keyed()) {
            looks.lines.entry((line.stroke, &line.name)).or_insert_with(|| {
                let is_untextured = !matches!(line.stroke, Stroke::Plain(_))
                    && *self.untextured.entry(line.stroke).or_insert_with(|| line.name.clone()) == line.name;
                if is_untextured {
                    return None;
                }
                let (place, _) = self.lines.insert_full((line.stroke, line.name.clone()));
                Some(Texture(textures.take(place)))
            });
        }
        for wash in &picture.washes {
            looks.washes.entry(&wash.name).or_insert_with(|| {
                let (place, _) = self.washes.insert_full(wash.name.clone());
                (wash.colour, Hatching(hatchings.take(place)))
            });
        }
        looks
    }
}

impl<'a> Looks<'a> {
    pub(super) fn texture(&self, line: &'a Polyline) -> Option<Texture> {
        *self.lines.get(&(line.stroke, &*line.name))?
    }

    /// The name of each of the picture's rules, with a sample if it is a line or a wash. Those come first.
    pub fn key(&self, picture: &'a Picture) -> IndexMap<&'a str, Option<Drawing>> {
        let mut key = IndexMap::new();
        for (&(stroke, name), &texture) in self.lines.iter().filter(|((_, name), _)| !name.is_empty()) {
            let mut sample = Drawing::over(
                Point(3.0, 6.0),
                Point(if matches!(stroke, Stroke::Plain(_)) { 63.0 } else { 93.0 }, 34.0),
            );
            super::lines::draw_sample(&mut sample.canvas, stroke, texture);
            key.insert(name, Some(sample));
        }
        for (&name, &(colour, hatching)) in &self.washes {
            let mut sample = Drawing::over(Point(3.0, 6.0), Point(37.0, 34.0));
            hatching.draw_sample(&mut sample.canvas, colour);
            key.insert(name, Some(sample));
        }
        for (name, _) in picture.rules.iter() {
            key.entry(name).or_default();
        }
        key
    }
}

/// The patterns that a picture has yet to use.
struct Stock {
    is_free: Vec<bool>,
    taken: usize,
}

impl Stock {
    fn new(count: usize) -> Self {
        Self { is_free: vec![true; count], taken: 0 }
    }

    /// The pattern for a place in the palette, or the next that is free. When none is, the indices go on past the last.
    fn take(&mut self, place: usize) -> usize {
        let count = self.is_free.len();
        let free = (place..place + count).map(|index| index % count).find(|&index| self.is_free[index]);
        self.taken += 1;
        let Some(index) = free else { return self.taken - 1 };
        self.is_free[index] = false;
        index
    }
}
