//! The genres as an outside crate would add them.

use gridwright::Error;
use gridwright::definition::{Board, Context, Definition, Kind, Registry, Task};
use gridwright::rules::prelude::*;
use serde::{Deserialize, Serialize};

use crate::harness::*;
use crate::links::{NURIKABE, OLDER_KINDS};

fn count_in(registry: Registry, text: &str) -> Option<u128> {
    let context = Context::new(registry);
    Definition::read(text, &context).unwrap().run(Task::Count, &context).unwrap().count()
}

#[test]
fn the_genres_compiled_outside_are_the_built_in_ones() {
    let (outside, built_in) = (Vec::from_iter(OUTSIDE.registry().kinds()), Vec::from_iter(STANDARD.registry().kinds()));
    assert!(outside.len() > 70 && built_in.windows(outside.len()).any(|kinds| kinds == outside));
    assert!(crate::outside::register(Registry::standard()).kinds().eq(built_in));
    // The harness does the same for each of the others.
    OLDER_KINDS.iter().for_each(|text| solves_alike_outside(&read(text)));
}

#[test]
fn every_genre_is_compared_with_its_plain_rules() {
    let families = [
        include_str!("loops.rs"),
        include_str!("numbers.rs"),
        include_str!("paths.rs"),
        include_str!("placement.rs"),
        include_str!("regions.rs"),
        include_str!("shading.rs"),
        include_str!("../it/genres.rs"),
    ];
    for (kind, _) in OUTSIDE.registry().kinds() {
        let names = [format!("\"{kind}\""), format!("kind = '{kind}'")];
        assert!(families.iter().any(|code| names.iter().any(|name| code.contains(name))), "{kind} has no test");
    }
}

#[test]
fn the_reasons_that_are_stated_in_solving_each_example_are_right() {
    let mut checked = 0;
    for (kind, _) in STANDARD.registry().kinds() {
        let Ok(board) = read(STANDARD.registry().example(kind).unwrap()).board(&STANDARD) else { continue };
        let check = gridwright::testing::Check::model(board.model().clone());
        checked += check.reasons_in_a_solve().unwrap_or_else(|failure| panic!("{kind}: {failure}"));
    }
    assert!(checked > 300, "{checked}");
}

#[test]
fn an_outside_genre_replaces_the_built_in_one_of_its_name() {
    struct Lawless;

    impl Genre for Lawless {
        const NAME: &str = "nurikabe";
        const ABOUT: &str = "Shade any cells but the clues";
        const IDS: &[&str] = &["nurikabe"];
        const KEYS: &[Key] = &[Key::SIZES];

        fn rules(puzzle: &Puzzle) {
            (!puzzle.shading()).settle_clues();
        }
    }

    let registry = Registry::standard().with_genre::<Lawless>();
    assert_eq!(registry.kinds().count(), Registry::standard().kinds().count());
    assert_eq!(count_in(registry.clone(), NURIKABE), Some(16));
    assert_eq!(count_in(registry.clone(), "kind = 'nurikabe'\ngrid = '2..'"), Some(4));
    assert_eq!(count_in(crate::outside::register(registry), NURIKABE), Some(1));
}

#[test]
fn an_outside_kind_replaces_a_genre_and_its_links() {
    #[derive(Serialize, Deserialize)]
    struct Strip {
        length: usize,
    }

    impl Kind for Strip {
        const NAME: &'static str = "nurikabe";
        const ABOUT: &'static str = "Shade any cells of a strip";

        fn board(&self, context: &Context) -> Result<Board, Error> {
            let puzzle = Puzzle::new(Grid::new(1, self.length)?, context)?;
            let _ = puzzle.shading();
            puzzle.board()
        }
    }

    let registry = Registry::standard().with_kind::<Strip>();
    assert_eq!(count_in(registry.clone(), "kind = 'nurikabe'\nlength = 3"), Some(8));
    let error = Definition::read(NURIKABE, &Context::new(registry)).unwrap_err();
    assert!(error.message().contains("`nurikabe` is not read"), "{error}");
}
