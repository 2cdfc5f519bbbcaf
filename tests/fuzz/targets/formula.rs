//! One formula, as the rule or the drawing of a genre that has every sort of layer and clue.

#![no_main]

use gridwright_fuzz::{context, read};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|formula: &str| {
    let mut definition = json!({
        "grid": "2 . o .\n. # . ?\n1> . . 3",
        "rooms": "aabb\nacbb\nccdd",
        "top": [1, ".", 2, 0],
        "genre": {
            "name": "fuzzed",
            "clues": {
                "grid": { "holds": "numbers", "forms": ["0", "0>", "o", "#"] },
                "rooms": "rooms",
                "top": "numbers",
            },
            "answer": { "black": "shading", "digits": "numbers(0, 3)", "loop": "lines", "fence": "walls" },
            "rules": {},
        },
    });
    match formula.strip_prefix('@') {
        Some(drawing) => definition["genre"]["draw"] = drawing.into(),
        None => definition["genre"]["rules"]["it holds"] = formula.into(),
    }
    read(definition.to_string().as_bytes(), &context());
});
