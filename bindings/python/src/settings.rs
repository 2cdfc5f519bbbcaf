//! A call's keyword arguments, as a context.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use gridwright::definition::{Context, Engine, Registry};
use gridwright::engine::{Limits, Shard};
use pyo3::prelude::*;

use crate::fault::Fault;

/// More threads than this would only exhaust the system.
const MOST_THREADS: usize = 1024;

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::standard);
static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));

#[pyclass(frozen, module = "gridwright._native")]
pub struct Settings {
    pub context: Context,
    pub has_stats: bool,
}

#[pymethods]
impl Settings {
    /// `options` go by the names of the command's flags, and `genres` are the contents of genre files.
    #[new]
    #[pyo3(signature = (options, genres=Vec::new(), *, timeout=None, limit=None, threads=None, shard=None, general=false, stats=false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        options: BTreeMap<String, String>,
        genres: Vec<Vec<u8>>,
        timeout: Option<f64>,
        limit: Option<u64>,
        threads: Option<usize>,
        shard: Option<&str>,
        general: bool,
        stats: bool,
    ) -> Result<Self, Fault> {
        let mut limits = Limits::new();
        if let Some(limit) = limit {
            limits = limits.solutions(limit);
        }
        if let Some(seconds) = timeout {
            limits = limits.timeout(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        let shard = shard.map(str::parse::<Shard>).transpose()?;
        let registry = genres.iter().try_fold(REGISTRY.clone(), Registry::with_genre_file)?;
        let mut context = Context::new(registry)
            .with_limits(limits)
            .with_threads(threads.unwrap_or(*CORES).min(MOST_THREADS))
            .with_shard(shard.unwrap_or_default())
            .with_engine(if general { Engine::General } else { Engine::Auto });
        for (name, value) in options {
            context = context.with_option(name, value);
        }
        Ok(Self { context, has_stats: stats })
    }
}
