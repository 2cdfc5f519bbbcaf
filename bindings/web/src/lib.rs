//! The solver behind the gridwright playground. The page sends it requests as JSON, and it holds no state.
//!
//! To build the page with kinds of your own, call [`playground!`] in a `cdylib` crate and give that to `build`.

mod game;
mod library;
mod likeness;
mod reply;

use gridwright::definition::{Context, Registry};
use serde::Deserialize;
use serde_json::json;
#[doc(hidden)]
pub use wasm_bindgen;

/// Makes this crate the playground's solver, for the kinds of a [`Registry`].
///
/// ```
/// gridwright_web::playground!(gridwright::definition::Registry::standard());
/// ```
#[macro_export]
macro_rules! playground {
    ($registry:expr) => {
        /// Answers a request of the page.
        #[$crate::wasm_bindgen::prelude::wasm_bindgen(wasm_bindgen = $crate::wasm_bindgen)]
        pub fn answer(request: &str, file: &[u8]) -> String {
            $crate::answer($registry, request, file)
        }
    };
}

/// `page/solver/protocol.ts` has each of these with its reply.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Request {
    Kinds,
    Thumbnail { kind: String },
    Read(library::Settings),
    Generate { kind: String, seed: u64, settings: library::Settings },
    Compare { earlier: String, source: String },
    Show(game::Game),
    Run { game: game::Game, task: game::Asked },
    Export { game: game::Game, format: game::Format },
}

/// Replies with `{"value": ...}` or `{"error": ...}`. `file` is the input of a request to read.
#[doc(hidden)]
pub fn answer(registry: Registry, request: &str, file: &[u8]) -> String {
    let context = &Context::new(registry);
    let reply = match serde_json::from_str(request) {
        Ok(Request::Kinds) => Ok(library::kinds(context.registry())),
        Ok(Request::Thumbnail { kind }) => Ok(library::thumbnail(&kind, context)),
        Ok(Request::Read(settings)) => Ok(library::read(file, &settings.apply(context))),
        Ok(Request::Generate { kind, seed, settings }) => library::generate(&kind, seed, &settings.apply(context)),
        Ok(Request::Compare { earlier, source }) => {
            likeness::compare(&earlier, &source, context).map(|likeness| json!(likeness))
        }
        Ok(Request::Show(game)) => game.show(context),
        Ok(Request::Run { game, task }) => game.run(task, context),
        Ok(Request::Export { game, format }) => game.export(format, context),
        Err(error) => Err(gridwright::Error::input(format!("the solver cannot read this request: {error}"))),
    };
    reply.map_or_else(|error| json!({ "error": reply::error(&error) }), |value| json!({ "value": value })).to_string()
}
