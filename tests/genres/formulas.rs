//! Random formulas on a tiny board, against their values in each of its fillings.

use gridwright::definition::{Definition, Task};
use serde_json::json;

use crate::board::Dice;
use crate::harness::{STANDARD, rounds};

const CELLS: usize = 3;
const DIGITS: usize = 4;

/// A formula, with its value in each filling. A condition's is 0 or 1.
struct Formula(String, Vec<i64>);

fn fillings() -> impl Iterator<Item = usize> {
    0..(2 * DIGITS).pow(CELLS as u32)
}

fn in_cell(filling: usize, cell: usize) -> usize {
    filling / (2 * DIGITS).pow(cell as u32) % (2 * DIGITS)
}

fn digit(cell: usize) -> Formula {
    Formula(format!("digits[r1c{}]", cell + 1), fillings().map(|it| (in_cell(it, cell) / 2) as i64).collect())
}

fn black(cell: usize) -> Formula {
    Formula(format!("black[r1c{}]", cell + 1), fillings().map(|it| (in_cell(it, cell) % 2) as i64).collect())
}

fn constant(number: i64) -> Formula {
    Formula(format!("({number})"), fillings().map(|_| number).collect())
}

/// `A`, `B` and `C` in the pattern stand for the parts.
fn made<const N: usize>(pattern: &str, parts: [Formula; N], value: impl Fn([i64; N]) -> i64) -> Formula {
    let text =
        parts.iter().zip(["A", "B", "C"]).fold(pattern.to_owned(), |text, (part, name)| text.replace(name, &part.0));
    Formula(format!("({text})"), fillings().map(|it| value(parts.each_ref().map(|part| part.1[it]))).collect())
}

fn number(dice: &mut Dice, depth: usize) -> Formula {
    if depth == 0 {
        return match dice.below(5) {
            0 => constant(dice.below(7) as i64 - 2),
            1 => black(dice.below(CELLS)),
            _ => digit(dice.below(CELLS)),
        };
    }
    let [a, b] = [depth - 1, dice.below(depth)].map(|depth| number(dice, depth));
    let divisor = constant([-2, 2, 3][dice.below(3)]);
    match dice.below(12) {
        0 | 1 => made("A + B", [a, b], |[a, b]| a + b),
        2 => made("A - B", [a, b], |[a, b]| a - b),
        3 => made("A * B", [a, b], |[a, b]| a * b),
        4 => made("A % B", [a, divisor], |[a, b]| a.rem_euclid(b)),
        5 => made("A / B", [a, divisor], |[a, b]| a.div_euclid(b)),
        6 => made("abs(-A)", [a], |[a]| a.abs()),
        7 => made("min(A, B)", [a, b], |[a, b]| a.min(b)),
        8 => made("max([A, B, 1])", [a, b], |[a, b]| a.max(b).max(1)),
        9 => made("A if C else B", [a, b, condition(dice, depth - 1)], |[a, b, c]| if c == 1 { a } else { b }),
        10 => made("sum(n for n in [A, B] if n > 1)", [a, b], |parts| parts.iter().filter(|&&n| n > 1).sum()),
        _ => made("count(n == 1 for n in [A, B])", [a, b], |[a, b]| i64::from(a == 1) + i64::from(b == 1)),
    }
}

fn condition(dice: &mut Dice, depth: usize) -> Formula {
    if depth == 0 {
        return black(dice.below(CELLS));
    }
    let [a, b] = [dice.below(depth + 1), dice.below(depth)].map(|depth| number(dice, depth));
    let [p, q] = [depth - 1; 2].map(|depth| condition(dice, depth));
    match dice.below(13) {
        0 | 1 => made("A + 0 == B", [a, b], |[a, b]| (a == b).into()),
        2 => made("A + 0 != B", [a, b], |[a, b]| (a != b).into()),
        3 => made("A < B", [a, b], |[a, b]| (a < b).into()),
        4 => made("A >= B", [a, b], |[a, b]| (a >= b).into()),
        5 => made("0 < A <= B", [a, b], |[a, b]| (0 < a && a <= b).into()),
        6 => made("A + 0 not in [1, B]", [a, b], |[a, b]| (a != 1 && a != b).into()),
        7 => made("A and B", [p, q], |[p, q]| p & q),
        8 => made("not A or B", [p, q], |[p, q]| (1 - p) | q),
        9 => made("A != B", [p, q], |[p, q]| p ^ q),
        10 => made("all(n > 1 for n in [A, B] if C)", [a, b, p], |[a, b, p]| (p == 0 || a.min(b) > 1).into()),
        11 => made("any(n > 1 for n in [A, B] if C)", [a, b, p], |[a, b, p]| (p == 1 && a.max(b) > 1).into()),
        _ => made("A > 1 if B else C", [a, p, q], |[a, p, q]| if p == 1 { (a > 1).into() } else { q }),
    }
}

#[test]
fn a_formula_has_just_the_solutions_in_which_it_is_true() {
    let mut dice = Dice::new("formulas");
    for _ in 0..400 * rounds() {
        let depth = 1 + dice.below(3);
        let Formula(text, values) = condition(&mut dice, depth);
        let genre = json!({
            "name": "tiny",
            "clues": { "grid": "numbers" },
            "answer": { "black": "shading", "digits": format!("numbers(0, {})", DIGITS - 1) },
            "rules": { "it holds": text },
        });
        let puzzle = Definition::parse(&json!({ "grid": ".".repeat(CELLS), "genre": genre }).to_string(), &STANDARD);
        let count =
            puzzle.and_then(|puzzle| puzzle.run(Task::Count, &STANDARD)).unwrap_or_else(|it| panic!("{it}\n{text}"));
        assert_eq!(count.count(), Some(values.iter().sum::<i64>() as u128), "{text}");
    }
}
