//! One clue, and the forms in which clues are written.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::engine::Cell;
use crate::grid::Step;

/// The arrows as they are typed, as they are drawn, and where they point.
pub(crate) const ARROWS: [(char, char, Step); 4] =
    [('^', '↑', Step::UP), ('v', '↓', Step::DOWN), ('<', '←', Step::LEFT), ('>', '→', Step::RIGHT)];

/// No clue on a board of any allowed size needs a greater number.
const GREATEST: usize = 999_999;

/// A clue of a puzzle: perhaps a sign, some numbers and an arrow, as its [`Key`](super::Key) allows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    pub(super) key: &'static str,
    pub(super) position: (usize, usize),
    pub(super) cells: SmallVec<[Cell; 4]>,
    pub(super) form: &'static str,
    pub(super) numbers: SmallVec<[Option<u32>; 2]>,
    pub(super) arrow: Option<Step>,
}

impl Clue {
    /// Reads a token by the first form that fits it. In a form `0` stands for a number or `?`, and `>` for any arrow.
    pub(super) fn parse(token: &str, forms: &[&'static str]) -> Option<Self> {
        let token: Cow<'_, str> = if token.is_ascii() { token.into() } else { token.chars().map(typed).collect() };
        forms.iter().find_map(|form| Self::in_form(&token, form))
    }

    fn in_form(mut rest: &str, form: &'static str) -> Option<Self> {
        let mut numbers = SmallVec::new();
        let mut arrow = None;
        for part in form.chars() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            rest = match part {
                '0' if digits > 0 => {
                    numbers.push(Some(rest[..digits].parse().ok().filter(|&it| it as usize <= GREATEST)?));
                    &rest[digits..]
                }
                '0' => {
                    numbers.push(None);
                    // Either side of a split cell may be empty.
                    rest.strip_prefix('?').or(form.contains('\\').then_some(rest))?
                }
                '>' => {
                    arrow = Some(ARROWS.iter().find(|arrow| rest.starts_with(arrow.0))?.2);
                    &rest[1..]
                }
                sign => rest.strip_prefix(sign)?,
            };
        }
        rest.is_empty().then(|| Self { key: "", position: (0, 0), cells: SmallVec::new(), form, numbers, arrow })
    }

    /// The cell that it is in. For a clue that is in none, the first of its [`cells`](Self::cells).
    pub fn cell(&self) -> Cell {
        self.cells[0]
    }

    /// The cells that it speaks of: its own, those of its room, those that its point or dot touches, or its row or
    /// column from the nearest cell on.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its row and column in the drawing that it is written in, from 0.
    pub fn position(&self) -> (usize, usize) {
        self.position
    }

    /// What it starts with, before any number or arrow: `o`, `#`, or nothing.
    pub fn sign(&self) -> &'static str {
        self.form.split(['0', '>']).next().unwrap_or_default()
    }

    /// Its first number, unless it has none or that is `?`.
    pub fn number(&self) -> Option<usize> {
        self.numbers().next()?
    }

    /// All its numbers, with `None` for a `?`.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = Option<usize>> {
        self.numbers.iter().map(|number| number.map(|number| number as usize))
    }

    /// Where its arrow points.
    pub fn arrow(&self) -> Option<Step> {
        self.arrow
    }

    /// The key that it is written in.
    pub(crate) fn key(&self) -> &'static str {
        self.key
    }

    /// The clue as a definition writes it.
    pub(crate) fn token(&self) -> String {
        self.written(self.form, |arrow| arrow.0)
    }

    /// The numbers and the arrow, as a picture shows them.
    pub(super) fn text(&self) -> String {
        self.written(&self.form[self.sign().len()..], |arrow| arrow.1)
    }

    fn written(&self, form: &str, glyph: fn(&(char, char, Step)) -> char) -> String {
        let mut text = String::new();
        let mut numbers = self.numbers();
        for part in form.chars() {
            match part {
                '0' => match numbers.next().flatten() {
                    Some(number) => text += &number.to_string(),
                    None if form.contains('\\') => {}
                    None => text.push('?'),
                },
                '>' => text.extend(ARROWS.iter().filter(|arrow| Some(arrow.2) == self.arrow).map(glyph)),
                sign => text.push(sign),
            }
        }
        text
    }
}

/// The character that is typed for one that is drawn.
fn typed(drawn: char) -> char {
    match drawn {
        '○' | '◯' => 'o',
        '●' => 'x',
        _ => ARROWS.iter().find(|arrow| arrow.1 == drawn).map_or(drawn, |arrow| arrow.0),
    }
}
