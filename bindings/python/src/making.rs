//! `generate`: makes puzzles on all cores, from the same seeds as the command.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use gridwright::Error;
use gridwright::definition::{Context, Definition, Definitions, Made, Maker, Recipe, Series};
use pyo3::prelude::*;

use crate::fault::Fault;
use crate::input::{Entry, Input};
use crate::parallel;
use crate::report::Part;
use crate::settings::Settings;
use crate::waiting::wait;

#[derive(FromPyObject)]
pub struct Order {
    kind: String,
    seed: u64,
    count: u64,
    title: Option<String>,
    /// The recipe's options that are set, with their values.
    options: Vec<(String, String)>,
    /// The options that would name a file, with what it would hold.
    files: Vec<(String, String)>,
    /// The switches that were named only to be left off.
    off: Vec<String>,
    /// The options whose value is a puzzle.
    puzzles: Vec<(String, Input)>,
}

/// A puzzle's JSON record, and its line.
type Written = (String, String);

/// The puzzles, and the maker's warnings.
#[pyfunction]
pub fn generate(py: Python<'_>, order: Order, settings: &Settings) -> PyResult<(Vec<Written>, Vec<String>)> {
    wait(py, &settings.context, move |context| {
        let threads = context.threads();
        let context = &context.clone().with_threads(1);
        let maker = order.maker(context)?;
        let per_job = (order.count / (4 * threads as u64)).clamp(1, maker.most_at_once().max(1));
        // Jobs before a failure still run, so the one that is reported does not depend on the threads.
        let first_failure = AtomicU64::new(u64::MAX);
        let is_wanted =
            |start: &u64| *start < first_failure.load(Ordering::Relaxed) && context.limits().interruption().is_none();
        let job = |start: u64| {
            let indices = start..order.count.min(start.saturating_add(per_job));
            let made = if is_wanted(&start) { order.make(&*maker, indices, context) } else { Ok(Vec::new()) };
            if made.is_err() {
                first_failure.fetch_min(start, Ordering::Relaxed);
            }
            made
        };
        let jobs = parallel::map(threads, (0..order.count).step_by(per_job as usize).take_while(is_wanted), job);
        let mut made = Vec::new();
        let mut series = Series::new(order.seed);
        for job in jobs {
            for puzzle in job? {
                let number = made.len() as u64 + 1;
                if series.admit(&puzzle.1) {
                    made.push(puzzle);
                } else {
                    let other = series.replacement(&*maker, context).and_then(|it| order.write(it, number, context));
                    made.push(other.map_err(|error| error.at_key(format_args!("puzzle {number}")))?);
                }
            }
        }
        Ok((made, maker.warnings().to_vec()))
    })
}

/// A definition's picture, before solving.
#[pyfunction]
pub fn draw(py: Python<'_>, definition: String, settings: &Settings) -> PyResult<Part> {
    wait(py, &settings.context, move |context| {
        let picture = Definition::parse(&definition, context)?.picture(context)?;
        Ok((picture.to_text(false), Some(picture.to_svg())))
    })
}

impl Order {
    fn maker(&self, plain: &Context) -> Result<Box<dyn Maker>, Fault> {
        let named = plain.clone().with_option("kind", &self.kind);
        Definitions::check_options(&named)?;
        let kind = named.option("kind").unwrap_or_default();
        let recipe = plain.registry().recipe(kind)?;
        let check = |name: &str, value: &str| {
            recipe.check_option(name, value).map_err(|error| Error::input(format!("to generate {kind}: {error}")))
        };
        for name in &self.off {
            check(name, "true")?;
        }
        let mut context = plain.clone();
        for (name, value) in &self.options {
            check(name, value)?;
            context = context.with_option(name, value);
        }
        for (name, contents) in &self.files {
            check(name, "")?;
            context = context.with_file(name, contents);
        }
        for (name, input) in &self.puzzles {
            check(name, "")?;
            let Entry { place, definition } = input.only(plain);
            let definition = definition?;
            // Only this definition can point at the line of a mistake.
            definition.picture(plain).map_err(|error| place.locate(error))?;
            context = context.with_option(name, definition.export("json", plain)?);
        }
        Ok(recipe.maker(&context)?)
    }

    fn make(&self, maker: &dyn Maker, indices: Range<u64>, context: &Context) -> Result<Vec<Written>, Error> {
        let seeds: Vec<u64> = indices.clone().map(|index| Recipe::nth_seed(self.seed, index)).collect();
        let mut written = Vec::new();
        for (index, made) in indices.zip(maker.make_many(&seeds, context)?) {
            match made.and_then(|made| self.write(made, index + 1, context)) {
                Ok(puzzle) => written.push(puzzle),
                Err(error) if index == 0 => return Err(error),
                Err(error) => return Err(error.at_key(format_args!("puzzle {}", index + 1))),
            }
        }
        Ok(written)
    }

    fn write(&self, mut made: Made, number: u64, context: &Context) -> Result<Written, Error> {
        if let Some(title) = &self.title {
            made = made.with_title(title);
        }
        let made = made.described(context)?;
        let record = serde_json::to_string(&made.record(self.seed, number)).expect("every key is a string");
        Ok((record, made.line().to_owned()))
    }
}
