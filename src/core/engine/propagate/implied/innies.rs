//! Innies and outies: whole houses have a known sum, so what the posted sums leave of them has one too.
//!
//! An area is a house, or a run of rows or of columns. Its equation is that its cells add up
//! to all their houses' values. The posted equations are taken from that, and what is left is kept if it is short.

use indexmap::IndexSet;

use crate::engine::cells::{Cell, Values};

/// Cells in their order, each with a weight of 1 or -1, and what they add up to.
pub(super) type Equation = (Vec<(Cell, i32)>, i64);

/// Cells that hold each of the values once.
pub(super) type House<'a> = (&'a [Cell], Values);

/// Is called with each equation that may be kept, with the places in their lists of its houses and of what was taken
/// away.
pub(super) type Witness<'a> = dyn FnMut(&Equation, &mut dyn Iterator<Item = usize>, &[usize]) + 'a;

/// Which of the posted equations are taken from an area's.
#[derive(Clone, Copy)]
enum Reach {
    /// Those that lie wholly inside it, which leaves innies.
    Inside,
    /// Those that lie mostly inside it, which leaves the fewest cells.
    Mostly,
    /// Every total that touches it, which leaves outies.
    Touching,
}

/// Deriving takes time in proportion to this, and a puzzle with more has no need of it.
const MOST_STATED_TERMS: usize = 1 << 12;
const MOST_HOUSES: usize = 128;
const LONGEST_OF_ONE_SIGN: i32 = 8;
const LONGEST_OF_BOTH_SIGNS: i32 = 6;
/// A longer sum prunes only if its total is far from the average, and is costly, so only the best few are kept.
const LEAST_SKEW: f64 = 2.5;
const MOST_LOPSIDED: usize = 12;

/// `distinct` holds every group of cells that differ.
pub(super) fn derive(
    stated: &[Equation],
    houses: &[House<'_>],
    distinct: &[&[Cell]],
    cells: usize,
    witness: &mut Witness<'_>,
) -> Vec<Equation> {
    let terms: usize = stated.iter().map(|(terms, _)| terms.len()).sum();
    if houses.is_empty() || !(1..=MOST_STATED_TERMS).contains(&terms) {
        return Vec::new();
    }
    let (_, values) = houses[0];
    let mut known: IndexSet<Equation> = stated.iter().cloned().collect();
    known.insert((Vec::new(), 0));
    let first_derived = known.len();
    let mut whole = Rest::new(cells);
    let mut rest = Rest::new(cells);
    let spread = Spread::of(values);
    let mut taken = Vec::new();
    let mut taken_before = Vec::new();
    let signatures: Vec<Signature> =
        stated.iter().map(|(terms, _)| Signature::of(terms.iter().map(|term| term.0))).collect();
    let mut lopsided = Vec::new();
    let families = families(houses, cells);
    // Smaller areas come first, so that a larger one can be seen to add nothing to them.
    let (lines, others): (Vec<_>, Vec<_>) = families.iter().partition(|family| family.iter().all(is_line));
    let longest = lines.iter().map(|family| family.len()).max().unwrap_or(0);
    let runs = (1..=longest).flat_map(|length| lines.iter().flat_map(move |family| family.windows(length)));
    for area in others.iter().flat_map(|family| family.windows(1)).chain(runs) {
        whole.start(area);
        taken.clear();
        for reach in [Reach::Inside, Reach::Mostly, Reach::Touching] {
            rest.copy_from(&whole);
            std::mem::swap(&mut taken, &mut taken_before);
            taken.clear();
            for (index, (equation, &signature)) in stated.iter().zip(&signatures).enumerate() {
                if rest.touched.meets(signature) && rest.take(equation, signature, reach) {
                    taken.push(index);
                }
            }
            if taken.is_empty() || taken == taken_before {
                continue;
            }
            let mut equation = || {
                let equation = rest.equation();
                witness(&equation, &mut area.iter().map(|member| member.house), &taken);
                equation
            };
            if rest.is_short(distinct, values.len()) && !known.iter().any(|part| rest.holds(part)) {
                known.insert(equation());
            } else if rest.skew(spread) >= LEAST_SKEW {
                lopsided.push((rest.skew(spread), equation()));
            }
        }
    }
    for _ in 0..MOST_LOPSIDED {
        let Some((_, best)) = lopsided.iter().min_by(|a, b| b.0.total_cmp(&a.0)).cloned() else { break };
        lopsided.retain(|(_, other)| *other != best);
        known.insert(best);
    }
    known.into_iter().skip(first_derived).collect()
}

/// A house of a family.
struct Member<'a> {
    /// Its place among all the houses.
    house: usize,
    cells: &'a [Cell],
    signature: Signature,
    total: i64,
}

/// Sorts the houses into families that share no cell, such as the rows, each in the order of its first cells.
fn families<'a>(houses: &[House<'a>], cells: usize) -> Vec<Vec<Member<'a>>> {
    let mut families: Vec<(Vec<Member<'a>>, Vec<bool>)> = Vec::new();
    for (house, &(members, values)) in houses.iter().enumerate().take(MOST_HOUSES) {
        let fitting = families.iter().position(|(_, taken)| !members.iter().any(|cell| taken[cell.index()]));
        let (family, taken) = match fitting {
            Some(index) => &mut families[index],
            None => families.push_mut((Vec::new(), vec![false; cells])),
        };
        for cell in members {
            taken[cell.index()] = true;
        }
        let signature = Signature::of(members.iter().copied());
        let total = values.iter().map(i64::from).sum();
        let place = family.partition_point(|other| other.cells.iter().min() < members.iter().min());
        family.insert(place, Member { house, cells: members, signature, total });
    }
    families.into_iter().map(|(family, _)| family).collect()
}

/// Whether its cells are evenly spaced, as a row's or a column's are. Runs of other houses seldom leave anything new.
fn is_line(Member { cells, .. }: &Member<'_>) -> bool {
    cells.array_windows().all(|[a, b, c]| a.index() + c.index() == 2 * b.index())
}

/// The mean and the variance of a value drawn at random.
#[derive(Clone, Copy)]
struct Spread {
    mean: f64,
    variance: f64,
}

impl Spread {
    fn of(values: Values) -> Self {
        let average =
            |power| values.iter().map(|value| f64::from(value).powi(power)).sum::<f64>() / values.len() as f64;
        Self { mean: average(1), variance: average(2) - average(1).powi(2) }
    }
}

/// A Bloom filter of some cells, one bit for each. Two sets whose signatures do not meet share no cell.
#[derive(Clone, Copy)]
struct Signature(u128);

impl Signature {
    fn of(cells: impl Iterator<Item = Cell>) -> Self {
        Self(cells.fold(0, |signature, cell| signature | 1 << (cell.index() % u128::BITS as usize)))
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What is left of an area's equation.
struct Rest {
    weights: Vec<i32>,
    /// The cells that may have a weight. An equation with none of them is not within any reach.
    touched: Signature,
    total: i64,
    /// The sum of the weights' magnitudes. It only guides the choice of what to keep.
    length: i32,
}

impl Rest {
    fn new(cells: usize) -> Self {
        Self { weights: vec![0; cells], touched: Signature(0), total: 0, length: 0 }
    }

    fn start(&mut self, area: &[Member<'_>]) {
        self.weights.fill(0);
        self.touched = Signature(0);
        self.total = 0;
        self.length = 0;
        for house in area {
            for cell in house.cells {
                self.weights[cell.index()] = 1;
            }
            self.touched.0 |= house.signature.0;
            self.total += house.total;
            self.length += house.cells.len() as i32;
        }
    }

    fn copy_from(&mut self, other: &Self) {
        self.weights.copy_from_slice(&other.weights);
        self.touched = other.touched;
        self.total = other.total;
        self.length = other.length;
    }

    /// Takes the equation away, or adds it, if it is within reach.
    fn take(&mut self, (terms, total): &Equation, signature: Signature, reach: Reach) -> bool {
        let mut whole = 0;
        // How much shorter this equation gets if the other is subtracted, and if it is added.
        let mut gains = [0; 2];
        for &(cell, weight) in terms {
            let held = self.weights[cell.index()];
            whole += weight.abs();
            gains = [gains[0] + held.abs() - (held - weight).abs(), gains[1] + held.abs() - (held + weight).abs()];
        }
        let (sign, gain) = if gains[0] >= gains[1] || *total != 0 { (1, gains[0]) } else { (-1, gains[1]) };
        let within = match reach {
            Reach::Inside => gain == whole,
            Reach::Mostly => gain > 0,
            Reach::Touching => gain > -whole && *total != 0,
        };
        if within {
            for &(cell, weight) in terms {
                self.weights[cell.index()] -= sign * weight;
            }
            self.total -= total * i64::from(sign);
            self.length -= gain;
            self.touched.0 |= signature.0;
        }
        within
    }

    fn is_short(&self, distinct: &[&[Cell]], size: usize) -> bool {
        if self.length > LONGEST_OF_ONE_SIGN.max(size as i32) {
            return false;
        }
        let one_sign = self.weights.iter().sum::<i32>().abs() == self.length;
        let is_left = |cell: &Cell| self.weights[cell.index()] != 0;
        let is_cage = |cells: &&[Cell]| cells.len() as i32 == self.length && cells.iter().all(is_left);
        self.length <= if one_sign { LONGEST_OF_ONE_SIGN } else { LONGEST_OF_BOTH_SIGNS }
            || (one_sign && self.length < size as i32 && distinct.iter().any(is_cage))
    }

    /// How many standard deviations the total lies from that of values drawn at random.
    fn skew(&self, Spread { mean, variance }: Spread) -> f64 {
        let expected = f64::from(self.weights.iter().sum::<i32>()) * mean;
        (self.total as f64 - expected).abs() / (f64::from(self.length.max(1)) * variance).sqrt()
    }

    /// Whether all of `part` is in this equation, which then says no more than two shorter ones.
    fn holds(&self, (terms, total): &Equation) -> bool {
        let within = |sign: i32| terms.iter().all(|&(cell, weight)| self.weights[cell.index()] == sign * weight);
        // The same cells with another total are a contradiction, which is worth knowing.
        let is_all = terms.len() as i32 == self.length;
        (within(1) || within(-1)) && if is_all { total.abs() == self.total.abs() } else { !terms.is_empty() }
    }

    fn equation(&self) -> Equation {
        let terms = self.weights.iter().enumerate().filter(|&(_, &weight)| weight != 0);
        (terms.map(|(index, &weight)| (Cell::new(index), weight)).collect(), self.total)
    }
}
