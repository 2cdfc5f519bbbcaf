//! Hebi-Ichigo: snakes of five that must not see each other.

use gridwright::rules::prelude::*;

use super::super::drafting::POINTERS;

pub struct HebiIchigo;

impl Genre for HebiIchigo {
    const NAME: &str = "hebi-ichigo";
    const ABOUT: &str = "Place snakes numbered 1 to 5 that never share a side, and none looks from its 1 at another; a \
                         clue is the first number that it points at, or 0";
    const EXAMPLE: &str = include_str!("../../../../puzzles/hebi-ichigo/example.toml");
    const IDS: &[&str] = &["hebi", "snakes"];
    const KEYS: &[Key] = &[Key::ARROWS.forms(&["0>", "0"]).blocks()];
    const SETTER: Option<Setter> = Some(Setter::new(7, draft).up_to(12).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let numbers = puzzle.numbers_or_blanks(5);
        let parts: Vec<Area<'_>> = numbers.values().map(|number| numbers.holding(number)).collect();
        let mut chains = Vec::new();
        for low in 1..5 {
            for (own, next) in [(low, low + 1), (low + 1, low)] {
                for cell in grid.cells() {
                    chains.push(parts[own].at(cell).implies(parts[next].around(cell).is(1)));
                }
            }
        }
        puzzle.rule("a snake runs from 1 to 5", all(chains));
        let mut touches = Vec::new();
        let mut glances = Vec::new();
        for a in grid.cells() {
            for step in Step::SIDES {
                let Some(b) = grid.step(a, step) else { continue };
                touches.extend(touch_only_in_a_curl(&parts, a, b, step));
                let ahead = Vec::from_iter(grid.ray(b, step));
                glances.push((parts[2].at(a) & parts[1].at(b)).implies(parts[0].all_of(&ahead)));
            }
        }
        puzzle.rule("snakes never touch each other", all(touches));
        puzzle.rule("no snake looks at another", all(glances));
        puzzle.each_number(|clue, first| {
            let Some(step) = clue.arrow() else { return true.into() };
            numbers.first_is(&Vec::from_iter(grid.ray(clue.cell(), step)), first)
        });
        puzzle.never_blank();
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let frame = draft.grid();
    let grid = frame.clone().without(frame.cells().filter(|&cell| draft.has_clue(cell, 22)));
    draft.write("grid", |cell| (!grid.contains(cell)).then_some("?"));
    let snakes = draft.fill(60)?;
    draft.write("grid", |cell| {
        if grid.contains(cell) {
            return None;
        }
        let open = POINTERS.into_iter().filter(|&(step, _)| grid.step(cell, step).is_some());
        let (step, arrow) = draft.choose(cell, open)?;
        let first = grid.ray(cell, step).map(|next| snakes.value(next)).find(|&number| number > 0);
        Some(format!("{}{arrow}", first.unwrap_or(0)))
    });
    Ok(())
}

/// Two neighbours whose numbers do not follow each other are the ends of a curl round a 2x2 block. `b` is a `step`
/// from `a`, and has the number that is no less.
fn touch_only_in_a_curl<'p>(parts: &[Area<'p>], a: Cell, b: Cell, step: Step) -> Vec<Condition<'p>> {
    let sideways = Step::new(step.right(), step.down());
    let mut conditions = Vec::new();
    for low in 1..=5 {
        for high in (low..=5).filter(|&high| high != low + 1) {
            let touch = parts[low].at(a) & parts[high].at(b);
            let mut curls = Vec::new();
            if high == low + 3 {
                for side in [sideways, -sideways] {
                    curls.push(parts[low + 1].beside(a, side) & parts[low + 2].beside(b, side));
                }
            }
            conditions.push(touch.implies(any(curls)));
        }
    }
    conditions
}
