//! A genre file that is part of the program. It is parsed only when it is used, so that starting costs little.

use std::sync::{Arc, OnceLock};

use crate::clues::Text;
use crate::definition::{AnyKind, KindEntry, Registry, Source, document};
use crate::rules::Setter;

pub(crate) struct BuiltInFile {
    text: &'static str,
    example: &'static str,
    name: &'static str,
    about: &'static str,
    link: &'static str,
    setter: Option<Setter>,
    kind: OnceLock<Arc<dyn AnyKind>>,
}

impl BuiltInFile {
    /// The file has its `name`, its `about` and any `link` each on one line, in double quotes and with no escapes.
    /// `about` ends with a full stop. A `setter` is for one whose drafts need a function.
    pub const fn new(text: &'static str, example: &'static str, setter: Option<Setter>) -> Self {
        let about = value_after(text, "\nabout = \"", ".\"");
        let name = value_after(text, "\nname = \"", "\"");
        let link = value_after(text, "\nlink = \"", "\"");
        Self { text, example, name, about, link, setter, kind: OnceLock::new() }
    }

    fn parse(&self) -> KindEntry {
        let keys = document::parse(&Source::new(self.text, 1));
        keys.and_then(|keys| super::file::entry(&keys["genre"], None, self.setter))
            .expect("each built-in genre is tested")
    }
}

impl Registry {
    pub(crate) fn with_built_in_file(self, file: &'static BuiltInFile) -> Self {
        self.with_entry(KindEntry {
            name: file.name.into(),
            title: None,
            about: file.about.into(),
            example: file.example.into(),
            source: Some(file.text),
            link_ids: Vec::from_iter((!file.link.is_empty()).then_some(Text::Borrowed(file.link))),
            describe: Arc::new(|| Arc::clone(file.kind.get_or_init(|| file.parse().describe()))),
        })
    }
}

/// What lies between the first `opening` and the next `closing`, or else nothing.
const fn value_after(text: &'static str, opening: &str, closing: &str) -> &'static str {
    let Some(start) = find(text, opening) else { return "" };
    let rest = text.split_at(start + opening.len()).1;
    match find(rest, closing) {
        Some(end) => rest.split_at(end).0,
        None => "",
    }
}

const fn find(text: &str, wanted: &str) -> Option<usize> {
    let mut start = 0;
    let mut matched = 0;
    while matched < wanted.len() {
        if start + matched == text.len() {
            return None;
        } else if text.as_bytes()[start + matched] == wanted.as_bytes()[matched] {
            matched += 1;
        } else {
            start += 1;
            matched = 0;
        }
    }
    Some(start)
}

#[cfg(test)]
impl BuiltInFile {
    /// Fails unless what was read from its lines is what a parser finds.
    pub fn assert_is_read_rightly(&self) {
        let entry = self.parse();
        assert_eq!((self.name, self.about, self.link), (&*entry.name, &*entry.about, &*entry.link_ids.concat()));
        assert_eq!(entry.title, None);
    }
}
