//! The sizes of paper.

/// The paper that a [`Booklet`](super::Booklet) is laid out for, upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 148 by 210 mm.
    A5,
    /// 8.5 by 11 inches.
    Letter,
}

/// What a paper leaves to print on, in millimetres.
#[derive(Clone, Copy)]
pub(super) struct PrintArea {
    /// As CSS names the paper.
    pub size: &'static str,
    pub margin: f64,
    pub width: f64,
    /// A millimetre short, so that rounding never starts another sheet.
    pub height: f64,
    /// How much larger than the least that will do a cell should be, before more puzzles share a page.
    pub ease: f64,
}

impl PrintArea {
    /// With no paper named, it is as wide as A4 allows and as tall as Letter does.
    pub fn of(paper: Option<Paper>) -> Self {
        let (size, width, height, margin, ease) = match paper {
            None => ("auto", 210.0, 279.0, 15.0, 1.2),
            Some(Paper::A4) => ("A4", 210.0, 297.0, 15.0, 1.2),
            Some(Paper::A5) => ("A5", 148.0, 210.0, 10.0, 1.0),
            Some(Paper::Letter) => ("letter", 215.0, 279.0, 15.0, 1.2),
        };
        Self { size, margin, width: width - 2.0 * margin, height: height - 2.0 * margin - 1.0, ease }
    }
}
