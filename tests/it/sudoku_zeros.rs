//! Sudoku rules where the digits start at 0 or a line is a loop, each against a plain statement of it.

use gridwright::definition::{Context, Definition, Task};
use serde_json::{Value, json};

/// The solutions of a 4x4 with the digits 0 to 3, sorted.
fn solutions(rules: &[Value]) -> Vec<Vec<u32>> {
    let keys = json!({ "kind": "sudoku", "size": 4, "digits": "0-3", "rules": rules });
    let context = Context::default();
    let board = Definition::parse(&keys.to_string(), &context).unwrap().board(&context).unwrap();
    let mut solutions: Vec<_> = board.model().solutions().map(|solution| solution.values().to_vec()).collect();
    solutions.sort();
    solutions
}

/// Checks a rule against a test of the digits in its cells, and returns how many solutions it has. 12 is r1c2.
#[track_caller]
fn agrees(mut rule: Value, cells: &[usize], holds: impl Fn(&[u32]) -> bool) -> usize {
    rule["cells"] = cells.iter().map(|cell| format!("r{}c{}", cell / 10, cell % 10)).collect();
    let mut expected = solutions(&[]);
    expected.retain(|grid| holds(&Vec::from_iter(cells.iter().map(|cell| grid[(cell / 10 - 1) * 4 + cell % 10 - 1]))));
    assert!(solutions(std::slice::from_ref(&rule)) == expected, "{rule}");
    expected.len()
}

fn can_be_cut(digits: &[u32], sum: u32) -> bool {
    (1..=digits.len()).any(|length| {
        let (first, rest) = digits.split_at(length);
        first.iter().sum::<u32>() == sum && (rest.is_empty() || can_be_cut(rest, sum))
    })
}

/// The digits include the first again at the end.
fn loop_can_be_cut(digits: &[u32], sum: u32) -> bool {
    let ring = &digits[1..];
    (0..ring.len()).any(|start| can_be_cut(&[&ring[start..], &ring[..start]].concat(), sum))
}

#[test]
fn zeros_alone_make_no_stretch_of_a_sum_line() {
    for sum in 1..=5 {
        let rule = || json!({ "type": "sum-line", "sum": sum });
        for line in [&[11][..], &[11, 23], &[11, 23, 32, 44], &[11, 12, 23, 34, 44]] {
            agrees(rule(), line, |digits| can_be_cut(digits, sum));
        }
        for ring in [&[11, 11][..], &[11, 23, 11], &[11, 23, 32, 11], &[11, 12, 23, 34, 44, 11]] {
            agrees(rule(), ring, |digits| loop_can_be_cut(digits, sum));
        }
    }
    assert_eq!(agrees(json!({ "type": "sum-line", "sum": 4 }), &[33, 42, 33], |it| it[0] + it[1] == 4), 60);
}

#[test]
fn a_looped_region_sum_line_is_the_same_wherever_it_starts() {
    let rule = |whole_regions: bool| json!({ "type": "region-sum-line", "whole-regions": whole_regions });
    for whole_regions in [false, true] {
        let from_a_border = agrees(rule(whole_regions), &[22, 12, 13, 23, 22], |it| it[0] + it[1] == it[2] + it[3]);
        let from_within = agrees(rule(whole_regions), &[12, 13, 23, 22, 12], |it| it[3] + it[0] == it[1] + it[2]);
        assert!(from_a_border > 0 && from_within == from_a_border);
    }
    assert_eq!(agrees(rule(false), &[11, 12, 22, 21, 11], |_| true), 288);
}

#[test]
fn the_digital_root_of_0_is_not_9() {
    assert_eq!(agrees(json!({ "type": "digital-root-cage", "root": 9 }), &[11], |_| false), 0);
    assert!(agrees(json!({ "type": "digital-root-cage", "root": 3 }), &[11, 23], |it| it[0] + it[1] == 3) > 0);
}

#[test]
fn iss_text_keeps_the_meaning_that_iss_gives_it() {
    let context = Context::default();
    let read = |text: &str| Definition::read(text, &context).unwrap();
    let count = |puzzle: &Definition| puzzle.run(Task::Count, &context).unwrap().count().unwrap() as usize;
    let line = || json!({ "type": "sum-line", "sum": 3, "cells": ["r1c1", "r2c3"] });
    let strict = agrees(line(), &[11, 23], |digits| can_be_cut(digits, 3));
    let zeros = solutions(&[]).iter().filter(|grid| grid[0] + grid[6] == 0).count();
    assert_eq!(count(&read(".Shape~4x4~0-3.SumLine~3~R1C1~R2C3")), strict + zeros);

    let ours = read(&json!({ "kind": "sudoku", "size": 4, "digits": "0-3", "rules": [line()] }).to_string());
    assert!(ours.export("iss", &context).unwrap_err().message().contains("cannot hold this `sum-line`"));
    // In ISS a region sum line is never a loop, so its first cell is a piece twice.
    let open =
        solutions(&[]).iter().filter(|grid| grid[1] == grid[2] + grid[6] && grid[1] == grid[5] + grid[1]).count();
    assert_eq!(count(&read(".Shape~4x4~0-3.RegionSumLine~R1C2~R1C3~R2C3~R2C2~R1C2")), open);
}
