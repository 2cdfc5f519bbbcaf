//! Finds a puzz.link link in a line, and the kind that it is for.

use crate::Error;
use crate::definition::{Context, Definition, Reader, Unread};
use crate::link::{self, Flaw};
use crate::read::{excerpt, nearest};

const SITES: [&str; 4] = ["puzz.link/p", "pzv.jp/p", "pzplus.tck.mn/p", "pzprxs.vercel.app/p"];

pub(super) struct Links;

/// The links in a line, each from its ID on. One on another site counts if it goes on with a genre and a size.
fn queries<'a>(text: &'a str, context: &Context) -> impl Iterator<Item = &'a str> {
    let words = text.split(|c: char| c.is_whitespace() || "<>\"'`()[],;|".contains(c));
    words.filter_map(|word| {
        let (address, mut query) = word.split_once('?')?;
        while let Some((_, rest)) = query.split_once('&').filter(|(pair, _)| pair.contains('=') && !pair.contains('/'))
        {
            query = rest;
        }
        let query = query.split(['&', '#']).next()?;
        let is_genre = query.split('/').count() > 2 && context.registry().kind_of_link(id(query).0).is_some();
        (is_genre || SITES.iter().any(|site| address.contains(site))).then_some(query)
    })
}

/// A link's ID, and what follows it.
fn id(query: &str) -> (&str, &str) {
    let (id, rest) = query.split_once('/').unwrap_or((query, ""));
    (["_edit", "_play"].iter().find_map(|mode| id.strip_suffix(mode)).unwrap_or(id), rest)
}

impl Reader for Links {
    fn kind(&self) -> &str {
        "*"
    }

    /// Beside a puzzle, a link only says where it came from.
    fn recognises(&self, text: &str, context: &Context) -> bool {
        text.contains('?')
            && !text.starts_with(['#', '{'])
            && queries(text, context).next().is_some()
            && text.split([' ', '\t', ',']).all(|word| word.len() < 64 || word.contains('/'))
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let mut queries: Vec<&str> = queries(text, context).collect();
        queries.dedup();
        let [query] = queries[..] else { return Err(Error::input("put each puzz.link link on a line of its own")) };
        let (id, rest) = id(query);
        let (entry, kind) = match context.registry().kind_of_link(id) {
            Some(entry) => (entry, entry.describe()),
            None => return Err(unknown_genre(id, context)),
        };
        let keys = kind.clue_keys().ok_or_else(|| unknown_genre(id, context))?;
        let (values, flaw) = link::read(keys, &entry.link_ids[0], rest)?;
        let definition = Definition::from_keys(values, Some(&entry.name), context)?;
        Ok(match flaw {
            None => definition,
            Some(Flaw::EndsEarly) => {
                definition.with_unread(Unread::Change("the link ends early, so it may have been cut short".to_owned()))
            }
            // Every clue that puzz.link shows has been read, and some published links have such a tail.
            Some(Flaw::Tail(tail)) => {
                definition.with_unread(Unread::Rule(format!("the link goes on after the puzzle, with `{tail}`")))
            }
        })
    }
}

fn unknown_genre(id: &str, context: &Context) -> Error {
    let known: Vec<&str> = context.registry().entries().flat_map(|entry| &entry.link_ids).map(|id| &**id).collect();
    let advice = nearest(id, &known).map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default();
    Error::unsupported(format!("the puzz.link genre `{}` is not read{advice}", excerpt(id)))
}
