//! Finding a kind by any name that people have for it.

use super::{Alias, KindEntry, Registry};
use crate::Error;
use crate::read::{excerpt, nearest, unknown};

/// What a name stands for.
pub(crate) struct Found<'a> {
    pub entry: &'a KindEntry,
    /// If it is the name of a variant, such as a killer sudoku: an example of that.
    pub variant: Option<&'static str>,
}

/// Case, spaces and hyphens make no difference to a name.
fn plain(name: &str) -> String {
    name.chars().filter(|&c| c.is_alphanumeric() || c == '+').flat_map(char::to_lowercase).collect()
}

impl Registry {
    /// The other names that people have for a kind, and those of its variants. Each finds it, as its own name does.
    pub fn other_names(&self, kind: &str) -> Vec<&'static str> {
        let mut names = Vec::new();
        for &alias in self.aliases {
            match alias {
                Alias::Kind(name, own) | Alias::Word(name, own) if own == kind => names.push(name),
                Alias::Variant(variants, own, _) if own == kind => names.extend(variants),
                _ => {}
            }
        }
        names
    }

    /// A small definition of each well-known variant of a kind, such as a killer sudoku.
    pub fn variants(&self, kind: &str) -> impl Iterator<Item = &'static str> {
        self.aliases.iter().filter_map(move |&alias| match alias {
            Alias::Variant(_, own, example) if own == kind => Some(example),
            _ => None,
        })
    }

    /// The latest kind whose links have this ID.
    pub(crate) fn kind_of_link(&self, id: &str) -> Option<&KindEntry> {
        self.kinds.values().rev().find(|entry| entry.link_ids.iter().any(|own| own == id))
    }

    /// The kind that goes by a name. That of a variant says more than the kind, and is refused.
    pub(crate) fn kind(&self, name: &str) -> Result<&KindEntry, Error> {
        let Found { entry, variant } = self.find(name)?;
        if variant.is_none() {
            return Ok(entry);
        }
        let name = excerpt(name);
        let kind = &entry.name;
        let advice =
            if cfg!(feature = "cli") { format!("; `gridwright kinds '{name}'` shows one") } else { String::new() };
        Err(Error::input(format!("`{name}` needs a definition of the kind `{kind}`{advice}")))
    }

    /// The kind or the variant that goes by a name. The error suggests the nearest.
    pub(crate) fn find(&self, name: &str) -> Result<Found<'_>, Error> {
        if let Some(entry) = self.kinds.get(name).or_else(|| self.kind_of_link(name)) {
            return Ok(Found { entry, variant: None });
        }
        let wanted = plain(name);
        if let Some((_, entry)) = self.all_names().into_iter().find(|(known, _)| plain(known) == wanted)
            && self.variant(&wanted).is_none_or(|found| found.entry.name != entry.name)
        {
            return Ok(Found { entry, variant: None });
        }
        self.variant(&wanted).ok_or_else(|| self.unknown_kind(name))
    }

    /// A variant's name may have that of its kind before or after it.
    fn variant(&self, wanted: &str) -> Option<Found<'_>> {
        self.aliases.iter().find_map(|&alias| {
            let Alias::Variant(names, kind, example) = alias else { return None };
            let bare = wanted.strip_suffix(kind).or(wanted.strip_prefix(kind)).unwrap_or(wanted);
            let entry = self.kinds.get(kind)?;
            names.iter().any(|name| plain(name) == bare).then_some(Found { entry, variant: Some(example) })
        })
    }

    /// The kinds' own names come first.
    fn all_names(&self) -> Vec<(&str, &KindEntry)> {
        let mut names = Vec::from_iter(self.entries().map(|entry| (&*entry.name, entry)));
        for entry in self.entries() {
            let others =
                entry.link_ids.iter().map(|id| &**id).chain(Vec::<&str>::from_iter(self.other_names(&entry.name)));
            names.extend(others.chain(entry.title.as_deref()).map(|name| (name, entry)));
        }
        names
    }

    fn unknown_kind(&self, name: &str) -> Error {
        let all = self.all_names();
        let near = nearest(name, &Vec::from_iter(all.iter().map(|&(name, _)| name)));
        match all.iter().find(|&&(known, _)| Some(known) == near) {
            Some((near, entry)) if *near == entry.name => unknown("kind", name, [*near]),
            Some((near, entry)) => Error::input(format!("{} That is `{}`", unknown("kind", name, [*near]), entry.name)),
            None => {
                let error = unknown("kind", name, self.kinds().map(|(name, _)| name));
                if self.genre_tables.is_some() && cfg!(feature = "cli") {
                    Error::input(format!("{error}; or give its file with --genre"))
                } else {
                    error
                }
            }
        }
    }
}
