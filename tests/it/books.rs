//! Books for the printer. `bindings/web/tests/printing.test.js` has a real browser typeset them.

use std::collections::HashSet;
use std::fs;

use gridwright::definition::{Context, Definition, Task};
use gridwright::picture::Paper;

use crate::support::run;

fn generated(arguments: &str) -> String {
    let arguments: Vec<&str> = ["generate", "--seed=1", "--to=json"].into_iter().chain(arguments.split(' ')).collect();
    run(&arguments, "").out
}

fn render(options: &str, input: &str) -> String {
    let done = run(&Vec::from_iter(["render"].into_iter().chain(options.split(' '))), input);
    assert_eq!((done.code, &*done.err), (0, ""));
    done.out
}

fn mixed() -> String {
    let kinds = ["sudoku --count=3", "sudoku --cages --size=6 --count=2", "kakuro --size=6", "sudoku --size=6"];
    kinds.map(generated).concat()
}

/// The headings and lines of each page.
fn outline(html: &str) -> String {
    let text = |line: &str| Vec::from_iter(line.split('<').filter_map(|it| Some(it.split_once('>')?.1))).concat();
    let is_shown = |line: &&str| {
        ["<h1", "<h2", "<p", "<footer"].iter().any(|tag| line.starts_with(tag)) && !line.starts_with("<path")
    };
    let page = |page: &str| Vec::from_iter(page.lines().filter(is_shown).map(text)).join(" | ") + "\n";
    html.split("<section>").skip(1).map(page).collect()
}

fn number(text: &str, before: &str) -> f64 {
    let rest = text.split_once(before).unwrap().1;
    rest[..rest.find(|c: char| c != '.' && !c.is_ascii_digit()).unwrap()].parse().unwrap()
}

/// Each board's SVG, and the millimetres in one of its units.
fn boards(html: &str) -> impl Iterator<Item = (&str, f64)> {
    html.split("<figure").skip(1).map(|figure| {
        let svg = figure.split_once("</svg>").unwrap().0.split_once("<svg").unwrap().1;
        let units: f64 = svg.split_once("viewBox=\"").unwrap().1.split(' ').nth(2).unwrap().parse().unwrap();
        (svg, number(svg, " width=\"") / units)
    })
}

#[test]
fn a_book_has_its_front_pages_and_an_example_in_each_section() {
    let html = render("--paper=6x9 --title=Evenings --subtitle=Seven --author=Ann --copyright=2027", &mixed());
    insta::assert_snapshot!(outline(&html));
}

#[test]
fn a_book_of_one_kind_goes_from_easy_to_hard() {
    let input = ["hard", "easy", "hard"].map(|grade| generated(&format!("sudoku --difficulty={grade}"))).concat();
    let pages = outline(&render("--book --no-answers --wording=easy=Gentle", &input));
    assert_eq!(pages.lines().nth(2), Some("Contents | Gentle5 | Hard7 | 3"));
    assert!(pages.contains("1. Sudoku · Gentle") && pages.contains("3. Sudoku · Hard"), "{pages}");
}

#[test]
fn each_file_can_be_a_section() {
    let html =
        render("--sections=file --title=Week --no-answers puzzles/kenken/five.toml puzzles/sudoku/from-zero.toml", "");
    let heads = Vec::from_iter(outline(&html).lines().map(|page| page.split(" | ").next().unwrap().to_owned()));
    assert_eq!(heads, ["Week · Five", "Week · From zero"]);
}

#[test]
fn a_long_title_is_set_smaller_so_that_none_of_it_is_lost() {
    let size = |title: &str| {
        let html = run(&["render", "--book", "--paper=7x4", "--title", title], "1.....2..3.....4").out;
        number(&html, "class=\"leaf\" style=\"font-size: ")
    };
    assert!(size("Evenings") == 17.0 && size(&"Long Evenings ".repeat(9)) < 14.0);
}

#[test]
fn a_worksheet_is_one_page_with_a_line_for_a_name() {
    let pages = outline(&render("--worksheet --no-answers --wording=date=Class puzzles/word-search/woodland.toml", ""));
    assert!(pages.starts_with("NameClass | How to play") && pages.lines().count() == 1, "{pages}");
}

#[test]
fn trim_sizes_are_read_as_people_type_them() {
    let paper = |text: &str| text.parse::<Paper>().map_err(|error| error.message().to_owned());
    for text in ["6X9", "6 x 9", "6×9", "6x9in", "6\"x9\"", "152.4x228.6mm", "15,24 x 22,86 cm", "6in x 228.6mm"] {
        assert_eq!(paper(text), paper("6x9"), "{text}");
    }
    assert!(paper("148x210").unwrap_err().contains("write millimetres as 148x210mm"));
    for text in ["", "b5", "6x", "6x9x1", "nanxinf", "-6x9", "1x1"] {
        assert!(paper(text).is_err(), "{text}");
    }
}

#[test]
fn bound_pages_have_mirrored_margins() {
    let style = |options: &str| render(options, "1.....2..3.....4");
    let trimmed = style("--paper=6x9");
    assert!(trimmed.contains("size: 152.4mm 228.6mm") && trimmed.contains(":right { margin-left: 19.05mm; }"));
    assert!(style("--paper=a5 --gutter=22mm").contains(":left { margin-right: 22.00mm; }"));
    assert!(!style("--paper=a5").contains(":left"));
}

#[test]
fn puzzles_are_of_one_size_and_fill_their_page() {
    for (paper, width) in [("a4", 180.0), ("6x9", 120.6), ("5x8", 97.9)] {
        let html = render(&format!("--paper={paper} --no-answers"), &generated("nonogram --size=15 --count=5"));
        let scales: HashSet<u32> = boards(&html).map(|(_, scale)| (scale * 400.0).round() as u32).collect();
        assert!(scales.iter().max().unwrap() - scales.iter().min().unwrap() <= 1, "{paper}: {scales:?}");
        let widest = boards(&html).map(|(svg, _)| number(svg, " width=\"")).fold(0.0, f64::max);
        assert!(widest > 0.55 * width && widest < width + 0.1, "{paper}: {widest}");
    }
}

#[test]
fn large_print_has_no_type_under_16_points_or_says_where() {
    let html = render("--paper=6x9 --large-print --book - puzzles/word-search/woodland.toml", &mixed());
    assert!(html.contains("--clue: 16.2pt; --text: 16.2pt"));
    let mut texts = 0;
    for (svg, scale) in boards(&html) {
        for text in svg.lines().filter(|line| line.starts_with("<text")) {
            assert!(number(text, "font-size=\"") * scale * 72.0 / 25.4 >= 16.0, "{text}");
            texts += 1;
        }
    }
    assert!(texts > 500);
    let cramped = run(&["render", "--paper=4x6", "--large-print", "--no-answers"], generated("sudoku --cages"));
    assert!(cramped.err.contains("\"Killer Sudoku") && cramped.err.contains("not large print"), "{}", cramped.err);
}

#[test]
fn a_variant_is_headed_by_its_rules() {
    let heading = |options: &str| outline(&render(&format!("--no-answers --to=html {options}"), ""));
    for (file, name) in [
        ("killer", "| Killer Sudoku ·"),
        ("small-jigsaw", "| Jigsaw Sudoku ·"),
        ("kropki", "| Kropki Sudoku ·"),
        ("thermo-arrow", "| Thermo Arrow Sudoku ·"),
        ("lines", "| Variant Sudoku ·"),
        ("classic", "| Sudoku ·"),
    ] {
        assert!(heading(&format!("puzzles/sudoku/{file}.toml")).contains(name), "{file}");
    }
    assert!(heading("puzzles/sudoku/killer.toml --wording=killer-sudoku=Summen").contains("| Summen ·"));
}

#[test]
fn words_are_listed_in_order_and_ringed_in_the_answer() {
    let html = render(
        "--to=html",
        "kind = 'word-search'\nmoves = 'straight'\ngrid = 'zoo/éau/ant'\nwords = ['Zoo', 'éau', 'ant']",
    );
    let words = Vec::from_iter(html.lines().filter_map(|line| line.strip_prefix("<li>")?.strip_suffix("</li>")));
    assert_eq!(words, ["ant", "éau", "Zoo"]);
    let rings = html.lines().find(|line| line.contains("A13 13") && line.contains("stroke=\"#333\"")).unwrap();
    assert_eq!(rings.matches('z').count(), 3);
}

#[cfg(unix)]
#[test]
fn a_pdf_is_what_the_browser_wrote_and_a_failure_keeps_the_old_file() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let [browser, book] = ["browser", "book.pdf"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let typeset = |script: &str| {
        fs::write(&browser, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&browser, fs::Permissions::from_mode(0o755)).unwrap();
        let done = run(&["render", "puzzles/kenken/five.toml", "--browser", &browser, "-o", &book], "");
        (done.code, done.err, fs::read_to_string(&book).unwrap())
    };
    let (code, _, pdf) =
        typeset(r#"for flag; do case $flag in --print-to-pdf=*) echo "$* %%EOF" > "${flag#*=}";; esac; done"#);
    assert!(code == 0 && pdf.contains("--user-data-dir=") && pdf.contains("MAP * ~NOTFOUND"), "{pdf}");
    let profile = pdf.split(' ').find_map(|flag| flag.strip_prefix("--user-data-dir=")).unwrap();
    assert!(!std::path::Path::new(profile).parent().unwrap().exists());

    let (code, message, kept) = typeset("echo 'no display' >&2");
    assert!(code == 2 && message.contains("the browser wrote none (no display)") && kept == pdf, "{message}");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_browser_the_message_says_what_to_install() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_gridwright"));
    let output = command.args(["render", "--to=pdf", "1.....2..3.....4"]).env("PATH", "/nowhere").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs Chrome, Chromium or Edge, and none was found"));
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
}

#[test]
fn a_heading_has_the_difficulty_that_rate_gives() {
    let context = Context::default();
    for kind in ["sudoku --size=9", "kenken --size=5", "slitherlink --size=6", "hidato --size=6", "nonogram --size=10"]
    {
        for level in ["easy", "medium", "hard"] {
            let puzzle = Definition::parse(&generated(&format!("{kind} --difficulty={level}")), &context).unwrap();
            let rated: Option<String> = puzzle.run(Task::Rate, &context).unwrap().field("difficulty");
            assert_eq!((puzzle.difficulty(&context), rated.as_deref()), (rated.clone(), Some(level)), "{kind}");
        }
    }
}
