//! Hebi-Ichigo: snakes of five that must not see each other.

use gridwright::rules::prelude::*;

pub struct HebiIchigo;

impl Genre for HebiIchigo {
    const NAME: &str = "hebi-ichigo";
    const ABOUT: &str = "Place snakes numbered 1 to 5 that never share a side, and none looks from its 1 at another; a \
                         clue is the first number that it points at, or 0";
    const EXAMPLE: &str = include_str!("../../../../puzzles/hebi-ichigo/example.toml");
    const IDS: &[&str] = &["hebi", "snakes"];
    const KEYS: &[Key] = &[Key::ARROWS.forms(&["0>", "0"]).blocks()];

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let numbers = puzzle.numbers_or_blanks(5);
        let parts: Vec<Area<'_>> = numbers.values().map(|number| numbers.holding(number)).collect();
        let links = (1..5)
            .flat_map(|low| [(low, low + 1), (low + 1, low)])
            .flat_map(|it| grid.cells().map(move |cell| (it, cell)));
        let chains = links.map(|((own, next), cell)| parts[own].at(cell).implies(parts[next].around(cell).is(1)));
        puzzle.rule("a snake runs from 1 to 5", all(chains));
        let mut touches = Vec::new();
        let mut glances = Vec::new();
        for (a, step, b) in
            grid.cells().flat_map(|a| Step::SIDES.map(|step| Some((a, step, grid.step(a, step)?)))).flatten()
        {
            for (low, high) in
                (1..=5).flat_map(|low| (low..=5).map(move |high| (low, high))).filter(|it| it.1 != it.0 + 1)
            {
                // A snake touches itself only where it curls round a 2x2 block.
                let sides = [Step::new(step.right(), step.down()), -Step::new(step.right(), step.down())];
                let curls = sides
                    .iter()
                    .filter(|_| high == low + 3)
                    .map(|&it| parts[low + 1].beside(a, it) & parts[low + 2].beside(b, it));
                touches.push((parts[low].at(a) & parts[high].at(b)).implies(any(curls)));
            }
            glances
                .push((parts[2].at(a) & parts[1].at(b)).implies(parts[0].all_of(&Vec::from_iter(grid.ray(b, step)))));
        }
        puzzle.rule("snakes never touch each other", all(touches));
        puzzle.rule("no snake looks at another", all(glances));
        puzzle.each_number(|clue, first| {
            clue.arrow()
                .map_or(true.into(), |step| numbers.first_is(&Vec::from_iter(grid.ray(clue.cell(), step)), first))
        });
        puzzle.never_blank();
    }
}
