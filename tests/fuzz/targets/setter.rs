//! The playground's setter: a stroke as a line of JSON, and then the text of the definition that it changes.

#![no_main]

use gridwright::definition::Registry;
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((stroke, source)) = input.split_once('\n') else { return };
    let answer = |request: Value| -> Value {
        let reply = gridwright_web::answer(Registry::standard(), &request.to_string(), &[]);
        serde_json::from_str(&reply).expect("a reply is JSON")
    };
    let stroke: Value = serde_json::from_str(stroke).unwrap_or_default();
    let changed = answer(json!({ "type": "set", "source": source, "stroke": stroke }));
    let sketch = answer(json!({ "type": "sketch", "source": changed["value"].as_str().unwrap_or(source) }));
    let picture = &sketch["value"]["picture"];
    assert!(!picture.to_string().contains("<script"), "text became markup");
});
