//! When to restart: as in Glucose, once the recent clauses have a worse LBD than the usual ones.

pub(super) struct Restarts {
    /// Exponential moving averages of the LBD, over the last few conflicts and over thousands.
    recent: f32,
    usual: f32,
    conflicts: u32,
    since_restart: u32,
}

impl Restarts {
    const RECENT: u32 = 32;
    const USUAL: u32 = 4096;
    const SHORTEST_RUN: u32 = 50;
    const MARGIN: f32 = 1.25;

    pub(super) fn new() -> Self {
        Self { recent: 0.0, usual: 0.0, conflicts: 0, since_restart: 0 }
    }

    pub(super) fn note_conflict(&mut self, lbd: u32) {
        self.conflicts = self.conflicts.saturating_add(1);
        self.since_restart = self.since_restart.saturating_add(1);
        self.recent += (lbd as f32 - self.recent) / self.conflicts.min(Self::RECENT) as f32;
        self.usual += (lbd as f32 - self.usual) / self.conflicts.min(Self::USUAL) as f32;
    }

    pub(super) fn take_if_due(&mut self) -> bool {
        let is_due = self.since_restart >= Self::SHORTEST_RUN && self.recent > self.usual * Self::MARGIN;
        if is_due {
            self.since_restart = 0;
        }
        is_due
    }
}
