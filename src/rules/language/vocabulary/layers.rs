//! The layers of an answer.

use std::rc::Rc;

use super::Usage;
use super::convert::Symbols;
use crate::picture::Mark;
use crate::rules::language::scope::{Cause, Stop, Worked};
use crate::rules::language::value::{Layer, Text};
use crate::rules::{Area, Bridge, LineLayer, Puzzle, WallLayer};

/// What part of an answer a layer is. They are made in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::rules::language) enum LayerSort {
    Outline,
    RegionSizes,
    Shaded,
    Values,
    Lines,
    Walls,
}

impl LayerSort {
    /// An answer has one list each of shaded cells, values, lines and walls.
    pub fn clashes_with(self, other: Self) -> bool {
        use LayerSort::*;
        self == other
            || matches!(
                (self.min(other), self.max(other)),
                (Outline, RegionSizes | Walls) | (RegionSizes, Values | Walls)
            )
    }

    pub fn described(self) -> &'static str {
        match self {
            Self::Outline => "an outline",
            Self::RegionSizes => "the sizes of regions",
            Self::Shaded => "another shading",
            Self::Values => "other numbers, symbols or objects",
            Self::Lines => "other lines",
            Self::Walls => "other walls",
        }
    }
}

const SHADED: Usage = Usage::Layer(LayerSort::Shaded);
const VALUES: Usage = Usage::Layer(LayerSort::Values);
const LINES: Usage = Usage::Layer(LayerSort::Lines);

words! { scope, puzzle;
    /// Each cell is white or shaded. It gives the shaded ones.
    fn shading() -> Area where SHADED => { puzzle.shading() }
    /// The same, drawn as white and black circles.
    fn stones() -> Area where SHADED => { puzzle.stones() }
    /// The same, with the words that hints have for each: `either("land", "water")`.
    fn either(white: Text, shaded: Text) -> Area where SHADED => { puzzle.either((&white, None), (&shaded, None)) }
    /// The same, each drawn as a [mark](#marks) unless that is `""`: `either("a sun", "sun", "a moon", "moon")`.
    fn either(white: Text, white_mark: Option<Mark>, shaded: Text, shaded_mark: Option<Mark>) -> Area where SHADED => {
        puzzle.either((&white, white_mark), (&shaded, shaded_mark))
    }
    /// Some cells hold an object: `objects("a star", "star")`. It gives those cells.
    fn objects(words: Text, mark: Option<Mark>) -> Area where VALUES => {
        puzzle.objects(&words, mark.unwrap_or(Mark::Stone))
    }
    /// Each cell holds a number in this range: `numbers(1, width)`.
    fn numbers(least: usize, most: usize) -> Rc<Layer> where VALUES => {
        Layer::new(puzzle.numbers(least..=most), Vec::new())
    }
    /// Each holds a number from 1 up, or is empty, which counts as 0.
    fn numbers_or_blanks(most: usize) -> Rc<Layer> where VALUES => {
        Layer::new(puzzle.numbers_or_blanks(most), Vec::new())
    }
    /// The same, with 1 shown as A and 2 as B.
    fn letters_or_blanks(most: usize) -> Rc<Layer> where VALUES => {
        let letters = puzzle.numbers_or_blanks(most);
        letters.lettered();
        Layer::new(letters, Vec::new())
    }
    /// Each holds a number from 0 up to this, which is drawn as on a domino.
    fn pips(most: usize) -> Rc<Layer> where VALUES => {
        let pips = puzzle.numbers(0..=most);
        pips.as_pips();
        Layer::new(pips, Vec::new())
    }
    /// Each holds one of these, or is empty, which is `"."`: `symbols(["+", "-"])`.
    fn symbols(texts: Vec<String>) -> Symbols where VALUES => { symbols(puzzle, texts, &[])? }
    /// The same, each drawn as a mark.
    fn symbols(texts: Vec<String>, marks: Vec<Option<Mark>>) -> Symbols where VALUES => {
        symbols(puzzle, texts, &marks)?
    }
    /// Each holds a letter of the puzzle's `words`, as a symbol. Any letter in `grid` is given.
    fn letters() -> Symbols where VALUES => {
        let layer = puzzle.letters();
        let texts = puzzle.dictionary().map(|dictionary| dictionary.letters().to_vec());
        Symbols(Layer::new(layer, texts.ok_or(Cause::Failed)?))
    }
    /// Lines run between the centres of neighbouring cells.
    fn lines() -> LineLayer where LINES => { puzzle.lines() }
    /// A single or double line may join each clue of `grid` to the next in its row or column.
    fn bridges() -> Rc<[Bridge]> where LINES => { puzzle.bridges().into() }
    /// Walls stand between cells. The rim and the sides of blocks are always walls.
    fn walls() -> WallLayer where Usage::Layer(LayerSort::Walls) => { puzzle.walls() }
    /// Lines run along the cells' sides and the rim, round the cells that are `inside`. They count as walls.
    fn outline() -> WallLayer where Usage::Layer(LayerSort::Outline) => {
        let (inside, walls) = puzzle.outline();
        scope.inside = Some(inside);
        walls
    }
    /// Each cell holds a number that is to be the size of its region, with `size_walls` between regions. A size above 9
    /// that no clue has counts as 0.
    fn region_sizes() -> Rc<Layer> where Usage::Layer(LayerSort::RegionSizes) => {
        let (sizes, walls) = puzzle.region_sizes();
        scope.size_walls = Some(walls);
        Layer::new(sizes, Vec::new())
    }
}

fn symbols<'p>(puzzle: &'p Puzzle, mut texts: Vec<String>, marks: &[Option<Mark>]) -> Worked<'p, Symbols<'p>> {
    let is_token = |text: &String| !text.is_empty() && text != "." && !text.contains([' ', '{', '}', ',']);
    let are_distinct = std::collections::HashSet::<&String>::from_iter(&texts).len() == texts.len();
    if texts.is_empty() || !are_distinct || !texts.iter().all(is_token) {
        return Err(Stop::input(
            "symbols are different words or signs, and none is `.` or has a space, comma or brace",
        ));
    }
    let mark = |place: usize| marks.get(place).copied().flatten();
    let layer =
        puzzle.symbols(&Vec::from_iter(texts.iter().enumerate().map(|(at, text)| (&**text, &**text, mark(at)))));
    puzzle.result()?;
    texts.insert(0, ".".to_owned());
    Ok(Symbols(Layer::new(layer, texts)))
}
