//! One clue, and the forms in which clues are written.

use std::borrow::Cow;

use serde_json::Value;
use smallvec::SmallVec;

use super::Text;
use crate::Error;
use crate::engine::Cell;
use crate::grid::Step;

struct Arrow {
    typed: char,
    drawn: char,
    step: Step,
}

const ARROWS: [Arrow; 4] = [
    Arrow { typed: '^', drawn: '↑', step: Step::UP },
    Arrow { typed: 'v', drawn: '↓', step: Step::DOWN },
    Arrow { typed: '<', drawn: '←', step: Step::LEFT },
    Arrow { typed: '>', drawn: '→', step: Step::RIGHT },
];

/// In a form, these stand for a number or `?`, and for any arrow. Every other character stands for itself.
pub(super) const NUMBER: char = '0';
pub(super) const ARROW: char = '>';

/// A clue of a puzzle: perhaps a sign, some numbers and an arrow, as its [`Key`](super::Key) allows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    pub(super) key: Text,
    pub(super) origin: Origin,
    pub(super) position: (usize, usize),
    pub(super) cells: SmallVec<[Cell; 4]>,
    /// Its form, and where in that the sign ends.
    form: Text,
    sign_length: usize,
    pub(super) numbers: SmallVec<[Option<u64>; 2]>,
    arrow: Option<Step>,
}

/// Where in its key's value a clue is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    /// On a line of a drawing, counted from 1.
    Line(usize),
    /// At a place in a list.
    Item(usize),
    /// Under a name in a table.
    Entry(Box<str>),
}

impl Clue {
    /// One that is only a sign.
    pub(super) fn of_sign(sign: Text) -> Self {
        Self {
            key: Text::default(),
            origin: Origin::Line(1),
            position: (0, 0),
            cells: SmallVec::new(),
            sign_length: sign.len(),
            form: sign,
            numbers: SmallVec::new(),
            arrow: None,
        }
    }

    /// Reads a token by the first form that fits it.
    pub(super) fn parse(token: &str, forms: &[Text], has_arrows: bool) -> Option<Self> {
        let token: Cow<'_, str> = if token.is_ascii() { token.into() } else { token.chars().map(typed).collect() };
        forms.iter().find_map(|form| Self::in_form(&token, form, has_arrows))
    }

    fn in_form(mut rest: &str, form: &Text, has_arrows: bool) -> Option<Self> {
        let mut numbers = SmallVec::new();
        let mut arrow = None;
        for part in form.chars() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            match part {
                NUMBER if digits > 0 => {
                    numbers.push(Some(rest[..digits].parse().ok()?));
                    rest = &rest[digits..];
                }
                NUMBER => {
                    numbers.push(None);
                    match rest.strip_prefix('?') {
                        Some(after) => rest = after,
                        None if is_split(form) => {}
                        None => return None,
                    }
                }
                ARROW if has_arrows => {
                    arrow = Some(ARROWS.iter().find(|arrow| rest.starts_with(arrow.typed))?.step);
                    rest = &rest[1..];
                }
                sign => rest = rest.strip_prefix(sign)?,
            }
        }
        let sign_length = sign_length(form, has_arrows);
        rest.is_empty().then(|| Self { sign_length, numbers, arrow, ..Self::of_sign(form.clone()) })
    }

    /// The cell that it is in. For a clue that is in none, the first of its [`cells`](Self::cells).
    pub fn cell(&self) -> Cell {
        self.cells[0]
    }

    /// The cells that it speaks of: its own, those of its room or cage, those that its point or dot touches, the two
    /// that its sign stands between, or its row or column from the nearest cell on.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its row and column in the drawing that it is written in, from 0.
    pub fn position(&self) -> (usize, usize) {
        self.position
    }

    /// What it starts with, before any number or arrow: `o`, `#`, or nothing.
    pub fn sign(&self) -> &str {
        &self.form[..self.sign_length]
    }

    /// Its first number, unless it has none or that is `?`.
    pub fn number(&self) -> Option<usize> {
        self.numbers().next()?
    }

    /// All its numbers, with `None` for a `?`.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = Option<usize>> {
        self.numbers.iter().map(|number| number.map(|number| usize::try_from(number).unwrap_or(usize::MAX)))
    }

    /// A cage's target, which may be too large for a `usize`, and the operation that follows it: `+`, `-`, `x` or `/`.
    pub fn target(&self) -> Option<(u64, Option<char>)> {
        let operation = self.form.rsplit_once(NUMBER)?.1.chars().next();
        Some(((*self.numbers.last()?)?, operation))
    }

    /// Where its arrow points.
    pub fn arrow(&self) -> Option<Step> {
        self.arrow
    }

    /// The key that it is written in.
    pub(crate) fn key(&self) -> &str {
        &self.key
    }

    /// Its place in the list that it is written in, if that is no drawing.
    pub(crate) fn item(&self) -> Option<usize> {
        if let Origin::Item(index) = self.origin { Some(index) } else { None }
    }

    /// Points an error at where the clue is written.
    pub(crate) fn locate(&self, error: Error) -> Error {
        match &self.origin {
            Origin::Line(line) => error.at_key(&self.key).at_line(*line),
            Origin::Item(index) => error.at_key(format_args!("{}[{index}]", self.key)),
            Origin::Entry(name) => error.at_key(name).at_key(&self.key),
        }
    }

    /// The item that it was read from, if that is in a list.
    pub(super) fn item_in(&self, list: &Value) -> Option<Value> {
        list.get(self.item()?).cloned()
    }

    /// The clue as a definition writes it.
    pub(crate) fn token(&self) -> String {
        let mut token = self.after_sign(|arrow| arrow.typed);
        token.insert_str(0, self.sign());
        token
    }

    /// The numbers and the arrow, as a picture shows them.
    pub(super) fn text(&self) -> String {
        self.after_sign(|arrow| arrow.drawn)
    }

    /// A cage's clue, with the operation as it is printed.
    pub(super) fn cage_text(&self) -> String {
        self.token().replace('-', "−").replace('x', "×").replace('/', "÷").replace("!=", "≠")
    }

    fn after_sign(&self, glyph: fn(&Arrow) -> char) -> String {
        let mut text = String::new();
        let mut numbers = self.numbers.iter();
        for part in self.form[self.sign_length..].chars() {
            match part {
                NUMBER => match numbers.next() {
                    Some(Some(number)) => text += itoa::Buffer::new().format(*number),
                    _ if is_split(&self.form) => {}
                    _ => text.push('?'),
                },
                ARROW if self.arrow.is_some() => {
                    text.extend(ARROWS.iter().find(|arrow| Some(arrow.step) == self.arrow).map(glyph))
                }
                other => text.push(other),
            }
        }
        text
    }
}

/// Where a form's sign ends.
pub(super) fn sign_length(form: &str, has_arrows: bool) -> usize {
    form.find(|part| part == NUMBER || (part == ARROW && has_arrows)).unwrap_or(form.len())
}

/// Whether a form is of a cell that is split in two, either side of which may be empty.
fn is_split(form: &str) -> bool {
    form.contains('\\')
}

/// The character that is typed for one that is drawn.
fn typed(drawn: char) -> char {
    match drawn {
        '○' | '◯' => 'o',
        '●' | '×' => 'x',
        '−' => '-',
        '÷' => '/',
        _ => ARROWS.iter().find(|arrow| arrow.drawn == drawn).map_or(drawn, |arrow| arrow.typed),
    }
}
