//! The sizes of a booklet's type.

/// A point, in millimetres.
pub(super) const POINT: f64 = 25.4 / 72.0;
/// The least type that counts as large print, in points.
pub(super) const LARGE_PRINT: f64 = 16.0;
/// The height of a line, as a multiple of its type's size. It agrees with `style.css`.
pub(super) const LEADING: f64 = 1.3;

/// In millimetres.
#[derive(Clone, Copy)]
pub(super) struct Lettering {
    pub is_large: bool,
    pub clue: f64,
    pub text: f64,
    pub heading: f64,
    pub masthead: f64,
}

impl Lettering {
    pub fn new(is_large: bool) -> Self {
        // A browser rounds sizes down, so large print has a little to spare.
        let least = LARGE_PRINT + 0.2;
        let points = if is_large { [least, least, 17.0, 20.0] } else { [8.5, 9.5, 11.0, 17.0] };
        let [clue, text, heading, masthead] = points.map(|size| size * POINT);
        Self { is_large, clue, text, heading, masthead }
    }

    pub fn style(&self) -> String {
        let [clue, text, heading, masthead] =
            [self.clue, self.text, self.heading, self.masthead].map(|size| size / POINT);
        format!(
            "body {{ --clue: {clue:.1}pt; --text: {text:.1}pt; --heading: {heading:.1}pt; --masthead: {masthead:.1}pt; }}\n"
        )
    }
}
