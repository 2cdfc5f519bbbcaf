//! The module `gridwright._native`, which does the work of the Python package in `python/`.
//!
//! That package turns Python's values into text and options, and JSON into attributes. Nothing here is public.

#[cfg(panic = "abort")]
compile_error!("a panic must unwind, or it would take the interpreter with it");

mod answers;
mod batch;
mod block;
mod fault;
mod input;
mod listing;
mod making;
mod parallel;
mod report;
mod settings;
mod tasks;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::answers::Answers;
    #[pymodule_export]
    use crate::batch::{solve_each, solve_within};
    #[pymodule_export]
    use crate::listing::Listing;
    #[pymodule_export]
    use crate::making::{draw, generate};
    #[pymodule_export]
    use crate::settings::Settings;
    #[pymodule_export]
    use crate::tasks::run;
    #[pymodule_export]
    use crate::waiting::rehearse_panic;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
