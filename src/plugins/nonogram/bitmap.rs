//! A picture in black and white, and how one is read from a PNG or a drawing in text.

use unicode_segmentation::UnicodeSegmentation;

use super::Nonogram;
use crate::Error;
use crate::clues::Layout;
use crate::engine::Cell;
use crate::grid::Grid;
use crate::read::read_all;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// What a drawing may have for a white cell. If it has none of these, spaces are white.
const BLANKS: [&str; 10] = [".", "0", "_", "-", "·", "□", "░", "⬜", "⬜\u{fe0f}", "⚪"];

#[derive(Clone)]
pub(super) struct Bitmap {
    pub grid: Grid,
    shaded: Vec<bool>,
}

/// The rows of a picture, which may be far larger than a grid. All are as long.
pub(super) struct Pixels(Vec<Vec<bool>>);

impl Bitmap {
    pub fn new(grid: Grid, is_shaded: impl Fn(Cell) -> bool) -> Self {
        Self { shaded: grid.cells().map(is_shaded).collect(), grid }
    }

    pub fn is_shaded(&self, cell: Cell) -> bool {
        self.shaded[cell.index()]
    }

    pub fn flip(&mut self, cell: Cell) {
        self.shaded[cell.index()] ^= true;
    }

    pub fn puzzle(&self) -> Nonogram {
        let runs = |line: Vec<Cell>| {
            Vec::from_iter(line.split(|&cell| !self.is_shaded(cell)).map(<[Cell]>::len).filter(|&run| run > 0))
        };
        Nonogram {
            rows: self.grid.rows().map(runs).collect(),
            columns: self.grid.columns().map(runs).collect(),
            grid: None,
        }
    }
}

impl Pixels {
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let pixels = if bytes.starts_with(PNG_SIGNATURE) {
            Self::of_png(bytes)?
        } else {
            let text = read_all(bytes, None).ok().filter(|(text, _)| !text.contains('\0'));
            Self::of_text(&text.ok_or_else(|| Error::input("a picture is a PNG, or a drawing in text"))?.0)?
        };
        if !pixels.0.iter().flatten().any(|&is_shaded| is_shaded) {
            return Err(Error::input("the picture is blank"));
        }
        Ok(pixels)
    }

    fn of_text(text: &str) -> Result<Self, Error> {
        let lines = Vec::from_iter(text.trim_end_matches(['\r', '\n', ' ']).lines().skip_while(|line| line.is_empty()));
        let is_shaded = |token: &str| !token.trim().is_empty() && !BLANKS.contains(&token.trim());
        let is_delimiter = |&sign: &char| !lines.is_empty() && lines.iter().all(|line| line.contains(sign));
        let mut rows: Vec<Vec<bool>> = match [',', ';', '\t'].into_iter().find(is_delimiter) {
            Some(delimiter) => lines.iter().map(|line| line.split(delimiter).map(is_shaded).collect()).collect(),
            None if BLANKS.iter().any(|blank| text.contains(blank)) => {
                let layout = Layout::parse("picture", text)?;
                let grid = layout.grid();
                if let Some(cell) = grid.cells().find(|&cell| layout.token(cell).graphemes(true).count() > 1) {
                    return Err(layout.error(cell, "a drawing has either `.` or spaces for white, and not both"));
                }
                grid.rows().map(|row| row.into_iter().map(|cell| is_shaded(layout.token(cell))).collect()).collect()
            }
            None => lines.iter().map(|line| line.trim_end().graphemes(true).map(is_shaded).collect()).collect(),
        };
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Grid::new(rows.len().max(1), width.max(1))?;
        for row in &mut rows {
            row.resize(width, false);
        }
        Ok(Self(rows))
    }

    #[cfg(not(feature = "png"))]
    fn of_png(_: &[u8]) -> Result<Self, Error> {
        Err(Error::unsupported("a PNG cannot be read here; draw the picture in text"))
    }

    /// The dark pixels are shaded, and clear ones count as white.
    #[cfg(feature = "png")]
    fn of_png(bytes: &[u8]) -> Result<Self, Error> {
        const MOST_PIXELS: usize = 1 << 25;
        let damaged = |error| Error::input(format!("this PNG cannot be read: {error}"));
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        if u64::from(width) * u64::from(height) > MOST_PIXELS as u64 {
            return Err(Error::limit(format!("a picture has at most {MOST_PIXELS} pixels")));
        }
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let pixels = || samples[..frame.buffer_size()].chunks(frame.color_type.samples());
        let darkness = |pixel: &[u8]| {
            let (light, opacity) = match *pixel {
                [red, green, blue, alpha] => {
                    ((3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10, alpha)
                }
                _ => (pixel[0].into(), pixel[pixel.len() - 1]),
            };
            // Even white counts for a little, so that a white figure shows against what is clear.
            ((300 - light) * u32::from(opacity) / 300) as u8
        };
        let threshold = otsu(pixels().map(darkness));
        let shades = Vec::from_iter(pixels().map(|pixel| darkness(pixel) > threshold));
        Ok(Self(shades.chunks(frame.width as usize).map(<[bool]>::to_vec).collect()))
    }

    pub fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0[0].len())
    }

    /// Without its white margins, and with one pixel for each square block of them, if it is made of blocks.
    pub fn trimmed(mut self) -> Self {
        let shaded = |row: &Vec<bool>| row.iter().position(|&it| it).zip(row.iter().rposition(|&it| it));
        let spans = self.0.iter().filter_map(shaded);
        let (left, right) = spans.fold((usize::MAX, 0), |(left, right), span| (left.min(span.0), right.max(span.1)));
        while self.0.pop_if(|row| !row.contains(&true)).is_some() {}
        let rows = Vec::from_iter(self.0.iter().skip_while(|row| !row.contains(&true)).map(|row| &row[left..=right]));
        let across = rows.iter().flat_map(|row| row.chunk_by(|a, b| a == b).map(<[bool]>::len));
        let block = across.chain(rows.chunk_by(|a, b| a == b).map(<[_]>::len)).fold(0, crate::constraints::gcd);
        Self(rows.iter().step_by(block).map(|row| row.iter().copied().step_by(block).collect()).collect())
    }

    /// On a grid of the size that is given, each cell is shaded if two fifths of its pixels are, so that thin lines show.
    pub fn scaled(&self, rows: usize, columns: usize) -> Result<Bitmap, Error> {
        let (height, width) = self.size();
        let share = |place: usize, places: usize, pixels: usize| {
            let start = place * pixels / places;
            start..((place + 1) * pixels / places).max(start + 1)
        };
        Ok(Bitmap::new(Grid::new(rows, columns)?, |cell| {
            let down = share(cell.index() / columns, rows, height);
            let across = share(cell.index() % columns, columns, width);
            let area = down.len() * across.len();
            5 * self.0[down].iter().flat_map(|row| &row[across.clone()]).filter(|&&it| it).count() >= 2 * area
        }))
    }
}

/// The greatest of the lower values, where they are split in two with the most variance between the parts (Otsu's method).
#[cfg(feature = "png")]
fn otsu(values: impl Iterator<Item = u8>) -> u8 {
    let mut counts = [0_u64; 256];
    values.for_each(|value| counts[usize::from(value)] += 1);
    let moments = |range: std::ops::Range<usize>| {
        range.fold((0, 0), |(count, sum), value| (count + counts[value], sum + counts[value] * value as u64))
    };
    let variance = |&threshold: &u8| {
        let (low, low_sum) = moments(0..usize::from(threshold) + 1);
        let (high, high_sum) = moments(usize::from(threshold) + 1..256);
        u128::from((high_sum * low).abs_diff(low_sum * high)).pow(2).checked_div(u128::from(low * high))
    };
    (0..=u8::MAX).max_by_key(variance).unwrap_or(0)
}
