//! The forms that a puzz.link link may take, and those that are refused.

use gridwright::definition::{Definition, Task};
use gridwright::{Error, ErrorKind};

use crate::harness::*;

pub const NURIKABE: &str = "https://puzz.link/p?nurikabe/3/2/2j1";

/// The kinds whose rules are checked in `tests/it`.
pub const OLDER_KINDS: [&str; 6] = [
    include_str!("../../puzzles/binary/eight.toml"),
    include_str!("../../puzzles/futoshiki/five.toml"),
    include_str!("../../puzzles/kenken/five.toml"),
    include_str!("../../puzzles/light-up/seven.toml"),
    include_str!("../../puzzles/skyscrapers/five.toml"),
    include_str!("../../puzzles/slitherlink/six.toml"),
];

fn link(query: &str) -> String {
    format!("https://puzz.link/p?{query}")
}

fn rewritten(text: &str) -> String {
    read(text).export("puzzlink", &STANDARD).unwrap()
}

fn refusal(query: &str) -> Error {
    Definition::read(&link(query), &STANDARD).and_then(|it| it.run(Task::Solve, &STANDARD)).expect_err(query)
}

#[test]
fn only_the_genre_the_size_and_the_body_matter() {
    for text in [
        NURIKABE,
        "http://pzv.jp/p.html?nurikabe/3/2/2j1",
        "https://pzplus.tck.mn/p?nurikabe/3/2/2j1",
        "https://pzprxs.vercel.app/p?nurikabe/3/2/2j1",
        "https://example.org/player?nurikabe/3/2/2j1",
        "puzz.link/p?nurikabe/3/2/2j1",
        "https://puzz.link/p?nurikabe_edit/3/2/2j1",
        "https://puzz.link/p?nurikabe_play/3/2/2j1",
        "https://puzz.link/p?lang=en&type=player&nurikabe/3/2/2j1",
        "https://puzz.link/p?nurikabe/3/2/2j1/",
    ] {
        assert_eq!((&*rewritten(text), read(text).warnings()), (NURIKABE, &[][..]), "{text}");
    }
    assert_eq!(answers(&read(NURIKABE))[0]["shaded"], ["r1c2", "r1c3", "r2c2"]);
}

#[test]
fn an_alias_or_an_idle_flag_changes_nothing() {
    for (one, other) in
        [("pearl/3/3/i00", "masyu/3/3/i00"), ("bag/2/2/2i", "cave/2/2/2i"), ("yajirin/b/3/3/40h", "yajilin/3/3/40h")]
    {
        assert_eq!(rewritten(&link(one)), rewritten(&link(other)));
    }
}

#[test]
fn each_flag_sets_its_key() {
    for (query, key) in [
        ("aqre/b", "contrast"),
        ("balance/f", "full"),
        ("country/e", "skips"),
        ("fillomino/t", "small"),
        ("koburin/m", "diagonal"),
        ("koburin/o", "outside"),
        ("masyu/f", "full"),
        ("slither/f", "full"),
        ("yajilin/o", "outside"),
        ("yajilin-regions/o", "outside"),
    ] {
        let toml = read(&link(&format!("{query}/3/3/"))).export("toml", &STANDARD).unwrap();
        assert!(toml.contains(&format!("{key} = true")), "{toml}");
    }
}

#[test]
fn a_body_that_is_short_or_long_is_only_partly_read() {
    for (query, whole, words) in
        [("nurikabe/3/2/2", "nurikabe/3/2/2k", "ends early"), ("nurikabe/3/2/2j1abc", "nurikabe/3/2/2j1", "`abc`")]
    {
        let puzzle = read(&link(query));
        assert!(puzzle.unread()[0].text().contains(words), "{query}");
        assert_eq!(puzzle.export("puzzlink", &STANDARD).unwrap_err().kind(), ErrorKind::Unread);
        assert_eq!(
            puzzle.export("puzzlink", &STANDARD.clone().with_option("ignore-unread", "true")).unwrap(),
            link(whole)
        );
    }
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    for (query, words) in [
        ("nurikabe/v:/3/2/2j1", "variant"),
        ("nurikabe/v:toroidal/3/2/2j1", "`toroidal`"),
        ("nurikabi/3/2/2j1", "`nurikabi`"),
        ("nurikabi/3/2/2j1", "nurikabe"),
        ("nurikabe/q/3/2/2j1", "`q`"),
        ("masyu/fq/3/3/000", "`q`"),
        ("lits/d/4/4/000000", "`d`"),
        ("creek/d/2/2/o", "`d`"),
        ("gokigen/d/2/2/o", "`d`"),
        ("slalom/3/3/c/0", "`d`"),
    ] {
        let error = refusal(query);
        assert!(error.kind() == ErrorKind::Unsupported && error.message().contains(words), "{query}: {error}");
    }
}

#[test]
fn an_absurd_size_is_refused() {
    for size in ["201/3", "3/201", "65536/65536", "4294967297/1", "99999999999999999999999999/2"] {
        for genre in ["nurikabe", "kakuro", "nonogram", "tentaisho"] {
            assert_eq!(refusal(&format!("{genre}/{size}/")).kind(), ErrorKind::Limit, "{genre}/{size}");
        }
    }
    for query in ["nurikabe/0/3/", "nurikabe/3/0/", "nurikabe/-1/3/", "nurikabe/3", "nurikabe/3/x/", "doppelblock/4/5/"]
    {
        assert_eq!(refusal(query).kind(), ErrorKind::Input, "{query}");
    }
}

#[test]
fn a_link_is_not_written_if_it_would_lose_something() {
    let flags_with_one_letter = r#"
        grid = ".."
        second = true
        [genre]
        name = "flagged"
        link = "flagged"
        answer = { black = "shading" }
        rules = {}
        [genre.clues]
        grid = "numbers"
        first = { holds = "flag", letter = "f" }
        second = { holds = "flag", letter = "f" }
    "#;
    for text in [
        "kind = 'nurikabe'\ngrid = '2..'\nentries = '..#'",
        "kind = 'tapa'\ngrid = '. 1,2,2,1 .'",
        "kind = 'kakuro'\ngrid = '# # #'",
        "kind = 'kakuro'\ngrid = \"#\\n#\\n#\"",
        flags_with_one_letter,
    ] {
        assert_eq!(read(text).export("puzzlink", &STANDARD).unwrap_err().kind(), ErrorKind::Unsupported, "{text}");
    }
}

/// The harness does the same for each of the other genres.
#[test]
fn the_older_kinds_survive_links_and_damage() {
    for text in OLDER_KINDS {
        survives_damage(text, 6 * rounds());
    }
    for text in OLDER_KINDS[3..].iter().chain(&[include_str!("../../puzzles/nonogram/boat.toml")]) {
        let link = rewritten(text);
        assert_eq!(run(&link, Task::Solve).to_line(), run(text, Task::Solve).to_line(), "{link}");
        survives_damage(&link, 6 * rounds());
    }
}
