//! The sizes of paper, and the margins that a page leaves.

use std::str::FromStr;

use crate::Error;
use crate::read::excerpt;

const INCH: f64 = 25.4;

/// The paper that a [`Booklet`](super::Booklet) is laid out for.
///
/// It is parsed from a name, or from a width and a height in inches, `mm` or `cm`.
///
/// ```
/// use gridwright::picture::Paper;
///
/// assert_eq!("A4".parse::<Paper>()?, Paper::A4);
/// assert_eq!("6x9".parse::<Paper>()?, "152.4 x 228.6 mm".parse()?);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 148 by 210 mm.
    A5,
    /// 8.5 by 11 inches.
    Letter,
    /// The trim size of a bound book, whose pages have a gutter.
    #[non_exhaustive]
    Trim {
        /// In micrometres.
        width: u32,
        /// In micrometres.
        height: u32,
    },
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let plain = text.trim().to_lowercase();
        match &*plain {
            "a4" => return Ok(Self::A4),
            "a5" => return Ok(Self::A5),
            "letter" => return Ok(Self::Letter),
            _ => {}
        }
        let sides = plain.split_once(['x', '×']).and_then(|(width, height)| {
            let (height, unit) = measure(height, INCH)?;
            Some([measure(width, unit)?.0, height])
        });
        let text = excerpt(text);
        match sides {
            Some(sides) if sides.iter().all(|side| (3.0 * INCH - 0.01..=20.0 * INCH).contains(side)) => {
                let [width, height] = sides.map(|side| (side * 1000.0).round() as u32);
                Ok(Self::Trim { width, height })
            }
            Some(_) => Err(Error::input(format!(
                "each side of the paper is from 3 to 20 inches, and `{text}` is not; write millimetres as 148x210mm"
            ))),
            None => Err(Error::input(format!(
                "`{text}` is no size of paper; give a4, a5, letter, inches as 6x9, or millimetres as 148x210mm"
            ))),
        }
    }
}

/// The millimetres in a length such as `0.75`, which is in inches, or `19mm`.
#[cfg(feature = "cli")]
pub(crate) fn millimetres(text: &str) -> Option<f64> {
    measure(&text.to_lowercase(), INCH).map(|(length, _)| length)
}

/// A length and its unit, both in millimetres.
fn measure(text: &str, usual_unit: f64) -> Option<(f64, f64)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !matches!(c, '0'..='9' | '.' | ',')).unwrap_or(text.len()));
    let unit = match unit.trim() {
        "" => usual_unit,
        "in" | "inch" | "inches" | "\"" | "”" | "″" => INCH,
        "mm" => 1.0,
        "cm" => 10.0,
        _ => return None,
    };
    Some((number.replace(',', ".").parse::<f64>().ok()? * unit, unit))
}

/// What a paper leaves to print on, in millimetres.
#[derive(Clone)]
pub(super) struct PrintArea {
    /// As CSS gives the paper's size.
    size: String,
    margin: f64,
    /// The margin at the spine, if the pages are bound.
    pub gutter: Option<f64>,
    pub width: f64,
    /// A millimetre short, so that rounding never starts another sheet.
    pub height: f64,
    /// How much larger than the least that will do a cell should be, before more puzzles share a page.
    pub ease: f64,
}

impl PrintArea {
    /// Print-on-demand services ask no more of a paperback of up to 700 pages.
    const USUAL_GUTTER: f64 = 0.75 * INCH;

    /// With no paper named, it is as wide as A4 allows and as tall as Letter does.
    pub fn new(paper: Option<Paper>, is_book: bool, gutter: Option<f64>) -> Self {
        let (size, width, height, margin) = match paper {
            None => ("auto".to_owned(), 210.0, 279.0, 15.0),
            Some(Paper::A4) => ("A4".to_owned(), 210.0, 297.0, 15.0),
            Some(Paper::A5) => ("A5".to_owned(), 148.0, 210.0, 10.0),
            Some(Paper::Letter) => ("letter".to_owned(), 215.0, 279.0, 15.0),
            Some(Paper::Trim { width, height }) => {
                let [width, height] = [width, height].map(|side| f64::from(side) / 1000.0);
                (format!("{width}mm {height}mm"), width, height, if width < 5.5 * INCH { 10.0 } else { 0.5 * INCH })
            }
        };
        let is_bound = is_book || matches!(paper, Some(Paper::Trim { .. }));
        let gutter = gutter.or(is_bound.then_some(Self::USUAL_GUTTER)).map(|gutter| gutter.max(0.0).min(width / 2.0));
        Self {
            size,
            margin,
            gutter,
            width: ((width - margin - gutter.unwrap_or(margin)) * 10.0 + 0.01).floor() / 10.0,
            height: (height - 2.0 * margin - 1.0).floor(),
            ease: if width > 180.0 { 1.2 } else { 1.0 },
        }
    }

    /// The rules that size the pages. The empty boxes in the margins keep out the browser's own date and address.
    pub fn style(&self) -> String {
        let Self { size, margin, width, height, .. } = self;
        let mut style = format!(
            "@page {{ size: {size}; margin: {margin}mm; @top-center {{ content: \"\" }} @bottom-center {{ content: \"\" }} }}\n\
             section {{ width: {width}mm; height: {height}mm; }}\n"
        );
        if let Some(gutter) = self.gutter {
            style += &format!(
                "@page :right {{ margin-left: {gutter:.2}mm; }}\n@page :left {{ margin-right: {gutter:.2}mm; }}\n"
            );
        }
        style
    }
}
