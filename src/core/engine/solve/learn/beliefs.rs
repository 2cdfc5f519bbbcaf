//! Guessing a whole solution by belief propagation, for a model whose every rule can [weigh](Weigher) its solutions.
//!
//! Each rule tells its variables how likely it makes them, given what their other rules have said. A variable is also
//! pushed further the way that it leans, harder with each sweep (reinforcement), so that a run ends in one assignment.
//! That is often a solution but for a rule or two, which the search then mends.

use std::sync::Arc;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::learner::Learner;
use super::literal::Lit;
use crate::engine::constraint::Weigher;
use crate::engine::propagate::{Network, Propagator};

const SWEEPS: u32 = 80;
/// The noise that breaks ties, as a share of a variable's odds.
const NOISE: f64 = 0.1;
/// No rule is believed further than this, so that a run can get over a contradiction.
const LEAST_CHANCE: f64 = 1e-5;

fn weigher(propagator: &Propagator) -> Option<&dyn Weigher> {
    propagator.constraint()?.weigher()
}

/// When the runs are made.
pub(super) struct Beliefs {
    /// The work at which the next is due, if any is.
    due: Option<u64>,
    /// The work that the search gets before the first. It gets so much more before each later one.
    pause: u64,
    runs: u64,
}

impl Beliefs {
    /// A run is this many times the first pause.
    const RATIO: u64 = 4;

    pub(super) fn new(network: &Network, work: u64) -> Self {
        let sweep = network.propagators.iter().map(|it| Some(weigher(it)?.cost())).sum::<Option<u64>>().unwrap_or(0);
        let pause = sweep * u64::from(SWEEPS) / Self::RATIO;
        Self { due: (pause > 0 && network.clauses.len() == 0).then_some(work + pause), pause, runs: 0 }
    }

    pub(super) fn due(&self) -> u64 {
        self.due.unwrap_or(u64::MAX)
    }

    /// Makes no more runs. They help only to find a first solution.
    pub(super) fn stop(&mut self) {
        self.due = None;
    }
}

/// A rule's statement: its literal or its truth, and the odds that the rule last gave it.
struct Message {
    literal: Result<Lit, bool>,
    odds: f64,
}

fn chance(odds: f64) -> f64 {
    odds / (1.0 + odds)
}

fn odds(chance: f64) -> f64 {
    chance / (1.0 - chance)
}

impl Learner {
    /// Makes one run, and has the search try its result next, the surest variables first.
    pub(super) fn follow_beliefs(&mut self) {
        self.backtrack(0);
        let network = Arc::clone(&self.store.network);
        let mut rules: Vec<(&dyn Weigher, Vec<Message>)> = Vec::new();
        for rule in network.propagators.iter().filter_map(weigher) {
            let literals = rule.statements().into_iter().map(|statement| self.encoding.encode(statement));
            rules.push((rule, literals.map(|literal| self.message(literal)).collect()));
        }
        let mut random = Pcg32::seed_from_u64(self.work());
        let mut noise = || 1.0 + NOISE * (f64::from(random.next_u32()) / f64::from(u32::MAX) - 0.5);
        let biases: Vec<f64> = (0..self.encoding.variables()).map(|_| noise()).collect();
        // For each variable, the odds of its push, and those of that and all its messages together.
        let mut pushes = biases.clone();
        let mut beliefs = biases.clone();
        let mut scratch = (Vec::new(), Vec::new());
        for sweep in 0..SWEEPS {
            for (rule, messages) in &mut rules {
                pass_messages(*rule, messages, &mut beliefs, &mut scratch);
                self.store.meter.work += rule.cost();
                if self.store.meter.is_interrupted() {
                    return;
                }
            }
            let strength = f64::from(sweep) / f64::from(SWEEPS);
            for ((belief, push), bias) in beliefs.iter_mut().zip(&mut pushes).zip(&biases) {
                let harder = bias * odds(0.5 + strength * (chance(*belief) - 0.5));
                *belief *= harder / std::mem::replace(push, harder);
            }
        }
        // A variable's first activity is how sure its belief is, scaled down so that any conflict outweighs that.
        let sureness = |belief: f64| (belief.max(1.0 / belief) * LEAST_CHANCE.powi(3)) as f32;
        let guesses =
            beliefs.iter().enumerate().map(|(variable, &belief)| (Lit::new(variable, belief > 1.0), sureness(belief)));
        self.order.start_again(guesses);
        self.beliefs.runs += 1;
        self.beliefs.due = Some(self.work() + self.beliefs.pause * (self.beliefs.runs + 1));
    }

    fn message(&self, literal: Result<Lit, bool>) -> Message {
        let open =
            |literal: Lit| if self.truth[literal.index()] == 0 { Ok(literal) } else { Err(self.is_true(literal)) };
        Message { literal: literal.and_then(open), odds: 1.0 }
    }
}

/// Has a rule weigh its statements by what the others say, and puts that into the beliefs.
fn pass_messages(
    rule: &dyn Weigher,
    messages: &mut [Message],
    beliefs: &mut [f64],
    (chances, scratch): &mut (Vec<f64>, Vec<f64>),
) {
    // A variable's odds are turned over for a literal that denies it.
    let facing = |literal: Lit, chance: f64| if literal.is_positive() { chance } else { 1.0 - chance };
    chances.clear();
    for message in &*messages {
        chances.push(match message.literal {
            Ok(literal) => {
                beliefs[literal.variable()] /= message.odds;
                facing(literal, chance(beliefs[literal.variable()]).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE))
            }
            Err(truth) => f64::from(u8::from(truth)),
        });
    }
    rule.weigh(chances, scratch);
    for (message, &chance) in messages.iter_mut().zip(&*chances) {
        if let Ok(literal) = message.literal {
            message.odds = odds(facing(literal, chance).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE));
            beliefs[literal.variable()] *= message.odds;
        }
    }
}
