//! The results of one call, kept compactly until Python asks for one of them.

use std::array;

use gridwright::definition::{Context, Detail, Task};
use gridwright::engine::Limits;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};

use crate::block::{Block, Slot};
use crate::input::{Entry, Location};
use crate::report::{Drawing, Part, Report, parts};
use crate::waiting::wait;

/// The results of one job.
pub enum Piece {
    One(Report),
    Block(Block),
}

#[pyclass(frozen, module = "gridwright._native")]
pub struct Answers {
    /// Each with the index of its first result.
    pieces: Vec<(usize, Piece)>,
    count: usize,
    task: Task,
    /// For solving a puzzle again, to get what a batch left out. It has no time-out, since that work is known to end.
    context: Context,
}

impl Answers {
    pub fn new(pieces: Vec<Piece>, task: Task, context: &Context) -> Self {
        let mut count = 0;
        let mut numbered = Vec::with_capacity(pieces.len());
        for piece in pieces {
            let results = if let Piece::Block(block) = &piece { block.slots.len() } else { 1 };
            numbered.push((count, piece));
            count += results;
        }
        Self {
            pieces: numbered,
            count,
            task,
            context: context.clone().with_limits(Limits::new()).with_detail(Detail::Full),
        }
    }

    /// The piece that holds a result, and the result's index in it.
    fn find(&self, index: usize) -> PyResult<(&Piece, usize)> {
        if index >= self.count {
            return Err(PyIndexError::new_err("there is no such result"));
        }
        let (first, piece) = &self.pieces[self.pieces.partition_point(|&(first, _)| first <= index) - 1];
        Ok((piece, index - first))
    }

    fn solve_again(&self, py: Python<'_>, entry: Entry) -> PyResult<Report> {
        let task = self.task;
        wait(py, &self.context, move |context| Ok(Report::of(entry, task, context, false)))
    }

    fn draw(&self, py: Python<'_>, report: &Report) -> PyResult<Vec<Part>> {
        match &report.drawing {
            Drawing::Ready(outcome) => Ok(py.detach(|| parts(outcome))),
            Drawing::Words(text) => Ok(vec![(text.clone(), None)]),
            Drawing::Deferred(definition) => {
                self.draw(py, &self.solve_again(py, Entry::new(Location::default(), Ok((**definition).clone())))?)
            }
        }
    }
}

#[pymethods]
impl Answers {
    fn __len__(&self) -> usize {
        self.count
    }

    fn status(&self, index: usize) -> PyResult<&'static str> {
        Ok(match self.find(index)? {
            (Piece::One(report), _) => report.status,
            (Piece::Block(block), index) => block.status(index),
        })
    }

    fn line(&self, index: usize) -> PyResult<&str> {
        Ok(match self.find(index)? {
            (Piece::One(report), _) => &report.line,
            (Piece::Block(block), index) => block.line(index),
        })
    }

    /// The lines for a Python `range`.
    fn lines(&self, start: isize, step: isize, count: isize) -> PyResult<Vec<&str>> {
        (0..count).map(|taken| self.line((start + taken * step) as usize)).collect()
    }

    /// The grid, if it can be had without the JSON.
    fn grid<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Option<Bound<'py, PyList>>> {
        static SYMBOLS: PyOnceLock<[Py<PyString>; 256]> = PyOnceLock::new();
        let (Piece::Block(block), index) = self.find(index)? else { return Ok(None) };
        let Some(rows) = block.rows(index) else { return Ok(None) };
        let symbol = |byte: usize| PyString::new(py, &char::from(byte as u8).to_string()).unbind();
        let symbols = SYMBOLS.get_or_init(py, || array::from_fn(symbol));
        let grid = PyList::empty(py);
        for row in rows {
            grid.append(PyList::new(py, row.iter().map(|&cell| &symbols[usize::from(cell)]))?)?;
        }
        Ok(Some(grid))
    }

    fn json(&self, py: Python<'_>, index: usize) -> PyResult<String> {
        match self.find(index)? {
            (Piece::One(report), _) => Ok(report.json.clone()),
            (Piece::Block(block), index) => match block.json(index, &self.context) {
                Some(json) => Ok(json),
                None => Ok(self.solve_again(py, block.puzzles.entry(index, &self.context))?.json),
            },
        }
    }

    fn parts(&self, py: Python<'_>, index: usize) -> PyResult<Vec<Part>> {
        match self.find(index)? {
            (Piece::One(report), _) => self.draw(py, report),
            (Piece::Block(block), index) => match &block.slots[index] {
                Slot::Whole(report) => self.draw(py, report),
                Slot::Brief { .. } => self.draw(py, &self.solve_again(py, block.puzzles.entry(index, &self.context))?),
            },
        }
    }
}
