//! The one loop that runs propagation to a fixed point, and keeps an eye on the clock.

use crate::Error;
use crate::engine::limits::Limits;

/// Candidates that are being propagated. The tree, the learner, hints and an accelerator each have their own ways to
/// pass a change on, and share this loop.
pub(crate) trait Propagation {
    /// Where a contradiction showed.
    type Failure;

    /// Passes on the latest changes by every means that is cheaper than running a propagator.
    fn settle(&mut self) -> Result<(), Self::Failure>;

    /// Runs the next propagator that waits, and says whether there was one.
    fn step(&mut self) -> Result<bool, Self::Failure>;

    /// Forgets what was waiting.
    fn abandon(&mut self);

    fn meter(&mut self) -> &mut Meter;

    /// Goes on until nothing waits. After a halt, the candidates must be put back to an earlier fixed point.
    #[inline(always)]
    fn propagate(&mut self) -> Result<(), Halt<Self::Failure>> {
        let halt = loop {
            match self.settle().and_then(|()| self.step()) {
                Ok(false) => return Ok(()),
                Ok(true) if self.meter().is_interrupted() => break Halt::Interrupted,
                Ok(true) => {}
                Err(failure) => break Halt::Failed(failure),
            }
        };
        self.abandon();
        Err(halt)
    }
}

/// Why propagation reached no fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt<Failure> {
    Failed(Failure),
    Interrupted,
}

/// Counts work, and looks at the clock now and then.
#[derive(Clone)]
pub(crate) struct Meter {
    /// A measure of effort that is the same on every machine: a unit is roughly a look at one cell.
    pub(crate) work: u64,
    next_look: u64,
    limits: Limits,
}

impl Meter {
    const WORK_BETWEEN_LOOKS: u64 = 1 << 15;

    pub(crate) fn new(limits: &Limits) -> Self {
        Self { work: 0, next_look: Self::WORK_BETWEEN_LOOKS, limits: limits.clone() }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Makes the next question look at the clock. It is for work that may have taken far longer than it counted for.
    #[inline]
    pub(crate) fn look_soon(&mut self) {
        self.next_look = 0;
    }

    /// Once it has said yes, it always does.
    #[inline]
    pub(crate) fn is_interrupted(&mut self) -> bool {
        self.work >= self.next_look && self.look()
    }

    /// An interruption as an error.
    pub(crate) fn checkpoint(&mut self) -> Result<(), Error> {
        if self.is_interrupted() { self.limits.checkpoint() } else { Ok(()) }
    }

    #[cold]
    fn look(&mut self) -> bool {
        let is_interrupted = self.limits.interruption().is_some();
        self.next_look = if is_interrupted { 0 } else { self.work + Self::WORK_BETWEEN_LOOKS };
        is_interrupted
    }
}
