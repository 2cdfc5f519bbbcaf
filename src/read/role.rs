//! What a column, key or variable is for, by its name.

/// What a field of a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Named as the puzzle outright.
    Puzzle,
    /// Named as something that is usually the puzzle: `board`, `question`.
    Board,
    Id,
    /// An answer that is there to be checked.
    Answer,
    Solution,
    /// A grid that is neither the puzzle nor known to be its solution: a mask, or somebody's attempt.
    Beside,
    /// The shape of the regions.
    Regions,
    /// Which variant the puzzle is.
    Variant,
    /// Prose that may state rules.
    Rules,
    /// It only describes the puzzle.
    Remark,
    Other,
}

/// The words that settle a role wherever they stand in a name, as in `solved_grid`.
const ANYWHERE: [(Role, &str); 4] = [
    (Role::Beside, "mask attempt prediction predicted guess response completion output result return model"),
    (Role::Solution, "solution solved ideal target expected final"),
    (Role::Answer, "answer"),
    (Role::Regions, "region room jigsaw"),
];

/// The words that settle it as the last of a name: `puzzle_id` is an ID, and `initial_board` a board.
const LAST: [(Role, &str); 6] = [
    (Role::Id, "id uid uuid puzzleid"),
    (Role::Puzzle, "puzzle quiz quizzes"),
    (Role::Board, "sudoku board grid question problem"),
    (Role::Variant, "variant variation constraint"),
    (Role::Rules, "rule ruleset instruction type genre pid category"),
    (
        Role::Remark,
        "name title author source date time timestamp created url link note comment difficulty level rating clue given \
         seed tag explanation size count",
    ),
];

/// The words of a name, in lower case: `startingGrid_2` has `starting` and `grid`.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut follows_small_letter = false;
    for c in name.chars() {
        if !c.is_alphabetic() || (c.is_uppercase() && follows_small_letter) {
            words.push(String::new());
        }
        if c.is_alphabetic()
            && let Some(word) = words.last_mut()
        {
            word.extend(c.to_lowercase());
        }
        follows_small_letter = c.is_lowercase();
    }
    words.retain(|word| !word.is_empty());
    words
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word || Some(known) == word.strip_suffix('s'))
}

impl Role {
    pub(crate) fn of(name: &str) -> Self {
        let words = words(name);
        let Some(last) = words.last() else { return Self::Other };
        let by_last = LAST.iter().find(|(_, list)| is_among(last, list)).map(|&(role, _)| role);
        if let Some(role @ (Self::Id | Self::Remark)) = by_last {
            return role;
        }
        // `encoded_puzzle` may be only another form of it.
        let by_last = if by_last == Some(Self::Puzzle) && words.len() > 1 { Some(Self::Board) } else { by_last };
        let is_box_shape =
            is_among(&words[0], "box boxes block") && is_among(last, "box boxes shape row col column height width");
        if is_box_shape {
            return Self::Regions;
        }
        let anywhere = ANYWHERE.iter().find(|(_, list)| words.iter().any(|word| is_among(word, list)));
        anywhere.map(|&(role, _)| role).or(by_last).unwrap_or(Self::Other)
    }
}
