//! Finds a puzz.link link in a line, and the kind that it is for.

use crate::Error;
use crate::definition::{Context, Definition, Reader, unknown};
use crate::read::excerpt;

const SITES: [&str; 4] = ["puzz.link/p", "pzv.jp/p", "pzplus.tck.mn/p", "pzprxs.vercel.app/p"];

pub(crate) struct Links;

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
        let is_genre = query.split('/').count() > 2 && context.registry().link(id(query).0).is_some();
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
        let Some((kind, link)) = context.registry().link(id) else {
            let advice = unknown("genre", id, context.registry().link_ids()).message().to_owned();
            let advice = advice.split_once("; did").map(|(_, guess)| format!("; did{guess}")).unwrap_or_default();
            return Err(Error::unsupported(format!("the puzz.link genre `{}` is not read{advice}", excerpt(id))));
        };
        let (keys, unread) = link.read(rest)?;
        Ok(unread.into_iter().fold(Definition::from_keys(keys, Some(kind), context)?, Definition::with_unread))
    }
}
