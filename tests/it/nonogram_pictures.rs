//! Nonograms that are made from pictures.

use gridwright::Error;
use gridwright::definition::{Context, Made, Status, Task};

fn make(picture: &[u8], options: &[(&str, &str)]) -> Result<Made, Error> {
    let context = Context::default().with_file("picture", picture);
    let context = options.iter().fold(context, |context, &(name, value)| context.with_option(name, value));
    context.registry().recipe("nonogram")?.maker(&context)?.make(1, &context)
}

/// The one solution, row after row.
fn solved(picture: &[u8], options: &[(&str, &str)]) -> String {
    let outcome = make(picture, options).unwrap().definition().run(Task::Solve, &Context::default()).unwrap();
    assert_eq!(outcome.status(), Status::Unique);
    outcome.to_line()
}

fn png(side: u32, colour: png::ColorType, pixel: impl Fn(u32, u32) -> Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(colour);
    let samples = Vec::from_iter((0..side * side).flat_map(|place| pixel(place / side, place % side)));
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

#[test]
fn a_fair_drawing_stays_as_it_is_however_it_is_typed() {
    let drawings = [
        "###\n#..\n##.\n",
        "\u{feff}X X X\r\nX . .\r\nX X .\r\n",
        "1,1,1\n1,0,0\n1,1,0",
        "x;x;x\r\nx;;\r\nx;x;\r\n",
        "⬛⬛⬛\n⬛⬜⬜\n⬛⬛⬜",
        "\n###\n#\n##  \n\n",
    ];
    for drawing in drawings {
        assert_eq!(solved(drawing.as_bytes(), &[]), "####..##.", "{drawing}");
    }
}

#[test]
fn an_unfair_drawing_is_changed_in_one_cell() {
    let made = make(b"#..##\n.#.##\n...##", &[]).unwrap();
    assert_eq!(serde_json::to_value(&made).unwrap()["changed"].as_array().unwrap().len(), 1);
    let answer = solved(b"#..##\n.#.##\n...##", &[]);
    assert_eq!(answer.chars().zip("#..##.#.##...##".chars()).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn a_png_is_read_whatever_its_colours() {
    let is_shaded = |row: u32, column: u32| row == 0 || column == 0 || (row, column) == (2, 1);
    let looks = [
        (png::ColorType::Grayscale, vec![90], vec![200]),
        (png::ColorType::Rgb, vec![250, 220, 0], vec![255, 255, 255]),
        (png::ColorType::Rgba, vec![255, 255, 255, 255], vec![0, 0, 0, 0]),
    ];
    for (colour, figure, ground) in looks {
        // The larger one is enlarged pixel art.
        for block in [1, 20] {
            let pixel =
                |row, column| if is_shaded(row / block, column / block) { figure.clone() } else { ground.clone() };
            assert_eq!(solved(&png(3 * block, colour, pixel), &[]), "####..##.", "{colour:?}");
        }
    }
}

#[test]
fn a_large_picture_is_shrunk_in_proportion() {
    let is_inside = |row: u32, column: u32| 4 * row.abs_diff(100).pow(2) + column.abs_diff(100).pow(2) < 80 * 80;
    let oval = png(200, png::ColorType::Grayscale, |row, column| vec![if is_inside(row, column) { 0 } else { 255 }]);
    assert_eq!(solved(&oval, &[]).len(), 12 * 25);
    assert_eq!(solved(&oval, &[("size", "8")]), [".######.", "########", "########", ".######."].concat());
}

#[test]
fn bad_pictures_are_refused() {
    let whole = png(3, png::ColorType::Grayscale, |row, _| vec![100 * row as u8]);
    let pictures: [&[u8]; 5] =
        [b"", b"...\n...", b"#..\n#.\n#..", &whole[..40], b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0"];
    insta::assert_snapshot!(pictures.map(|picture| make(picture, &[]).unwrap_err().to_string()).join("\n"));
}
