//! The solver behind the gridwright playground. The page sends it requests as JSON, and it holds no state.
//!
//! To build the page with kinds of your own, call [`playground!`] in a `cdylib` crate and give that to `build`.

mod game;
mod library;
mod likeness;
mod printing;
mod reply;
mod setter;
mod wording;

use gridwright::Error;
use gridwright::definition::{Context, Registry};
use serde::Deserialize;
use serde_json::{Value, json};
#[doc(hidden)]
pub use wasm_bindgen;
use wording::Setting;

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
    Thumbnail { source: String },
    Read(library::Settings),
    Generate(library::Order),
    Compare { earlier: String, source: String },
    Show(game::Game),
    Run { game: game::Game, task: game::Asked },
    Export { game: game::Game, format: game::Format },
    Print { games: Vec<game::Game>, pages: printing::Pages },
    Blank { kind: String, size: String },
    Sketch { source: String },
    Set { source: String, stroke: setter::Stroke },
}

impl Request {
    fn answer(self, file: &[u8], context: &Context) -> Result<Value, Error> {
        match self {
            Self::Kinds => Ok(json!({ "kinds": library::kinds(context), "reading": wording::reading_flags() })),
            Self::Thumbnail { source } => Ok(library::thumbnail(&source, context)),
            Self::Read(settings) => {
                let (context, input) = settings.apply(file, context);
                Ok(library::read(input, &context))
            }
            Self::Generate(order) => order.generate(file, context),
            Self::Compare { earlier, source } => likeness::compare(&earlier, &source, context).map(|it| json!(it)),
            Self::Show(game) => game.show(context),
            Self::Run { game, task } => game.run(task, context),
            Self::Export { game, format } => game.export(format, context),
            Self::Print { games, pages } => pages.print(&games, context),
            Self::Blank { kind, size } => setter::blank(&kind, &size, context).map(Value::from),
            Self::Sketch { source } => setter::sketch(&source, context),
            Self::Set { source, stroke } => setter::set(&source, &stroke, context).map(Value::from),
        }
    }
}

/// Replies with `{"value": ...}` or `{"error": ...}`. `file` holds the files that the request names, and then its input.
#[doc(hidden)]
pub fn answer(registry: Registry, request: &str, file: &[u8]) -> String {
    let request = serde_json::from_str::<Request>(request);
    let setting = match request {
        Ok(Request::Kinds | Request::Read(_) | Request::Generate(_) | Request::Blank { .. }) => Setting::Form,
        _ => Setting::Definition,
    };
    let request = request.map_err(|error| Error::input(format!("the solver cannot read this request: {error}")));
    let mut reply = match request.and_then(|request| request.answer(file, &Context::new(registry))) {
        Ok(value) => Value::from_iter([("value", value)]),
        Err(error) => json!({ "error": reply::error(&error) }),
    };
    wording::reword_reply(&mut reply, setting);
    reply.to_string()
}
