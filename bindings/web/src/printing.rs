//! Pages to print: one puzzle on a sheet, or a whole book.

use std::time::Duration;

use gridwright::Error;
use gridwright::definition::{Context, Solution};
use gridwright::picture::Booklet;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::Game;

/// A puzzle that takes longer to solve and rate is printed without its difficulty.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Pages {
    title: String,
    paper: String,
    is_book: bool,
    is_large_print: bool,
    is_worksheet: bool,
    has_answers: bool,
    /// Whether to leave out all that needs a search.
    is_quick: bool,
}

impl Pages {
    pub(crate) fn print(&self, games: &[Game], context: &Context) -> Result<Value, Error> {
        let mut booklet = self.booklet()?;
        let solution = if self.has_answers { Solution::AtTheBack } else { Solution::Omitted };
        let context = &context.clone().with_limits(context.limits().clone().timeout(PATIENCE));
        let mut warnings = Vec::new();
        for (game, number) in games.iter().zip(1..) {
            let definition = game.definition(context)?;
            if self.is_quick {
                booklet.add(definition.picture(context)?, None);
            } else if let Some(warning) = definition.print(&mut booklet, solution, context)?.and_then(Solution::warning)
            {
                warnings.push(if games.len() > 1 { format!("puzzle {number}: {warning}") } else { warning });
            }
        }
        let (html, of_pages) = booklet.to_html_with_warnings();
        warnings.extend(of_pages);
        Ok(json!({ "html": html, "warnings": warnings }))
    }

    fn booklet(&self) -> Result<Booklet, Error> {
        let mut booklet = Booklet::new();
        booklet.title(&self.title);
        if !self.paper.trim().is_empty() {
            booklet.paper(self.paper.parse()?);
        }
        if self.is_book {
            booklet.book();
        }
        if self.is_large_print {
            booklet.large_print();
        }
        if self.is_worksheet {
            booklet.worksheet();
        }
        Ok(booklet)
    }
}
