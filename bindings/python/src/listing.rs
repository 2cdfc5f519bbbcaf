//! A puzzle's solutions, each found when it is asked for.
//!
//! A search cannot move between threads, so it stays on its own and sleeps between requests.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};

use gridwright::definition::{Context, Definitions, Task};
use pyo3::prelude::*;

use crate::answers::{Answers, Piece};
use crate::fault::{Fault, guarded};
use crate::input::{Entry, Input};
use crate::report::Report;
use crate::settings::Settings;
use crate::waiting::{Background, receive};

/// `None` once when the puzzle has been read, and again when there are no more solutions.
type Reply = Result<Option<Answers>, Fault>;

#[pyclass(module = "gridwright._native")]
pub struct Listing {
    /// `None` once it has ended, for whatever reason.
    search: Option<Search>,
}

struct Search {
    requests: Sender<()>,
    /// The mutex only makes this `Sync`, as a Python object must be.
    replies: Mutex<Receiver<Reply>>,
    _running: Background,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(py: Python<'_>, puzzle: Input, settings: &Settings) -> PyResult<Self> {
        let (requests, asked) = mpsc::channel();
        let (reply, mut replies) = mpsc::channel();
        let has_stats = settings.has_stats;
        let running = Background::start(&settings.context, move |context| {
            _ = reply.send(guarded(|| serve(&puzzle, context, has_stats, &asked, &reply)).map(|()| None));
        })?;
        receive(py, &mut replies)?;
        Ok(Self { search: Some(Search { requests, replies: Mutex::new(replies), _running: running }) })
    }

    fn advance(&mut self, py: Python<'_>) -> PyResult<Option<Answers>> {
        let Some(mut search) = self.search.take() else { return Ok(None) };
        _ = search.requests.send(());
        let answers = receive(py, search.replies.get_mut().expect("it is never locked"))?;
        self.search = answers.is_some().then_some(search);
        Ok(answers)
    }
}

fn serve(
    puzzle: &Input,
    context: &Context,
    has_stats: bool,
    requests: &Receiver<()>,
    reply: &Sender<Reply>,
) -> Result<(), Fault> {
    Definitions::check_options(context)?;
    let Entry { place, definition } = puzzle.only(context);
    let definition = definition?;
    let solutions = definition.solutions(context).map_err(|error| place.locate(error))?;
    _ = reply.send(Ok(None));
    for ((), outcome) in requests.iter().zip(solutions) {
        let report = Report::new(&place, &definition, outcome, has_stats);
        _ = reply.send(Ok(Some(Answers::new(vec![Piece::One(report)], Task::Solve, context))));
    }
    Ok(())
}
