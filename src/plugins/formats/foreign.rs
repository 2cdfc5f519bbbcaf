//! Formats that are known but not read, so that they are refused by name and never searched for a grid.

use crate::Error;
use crate::definition::{Context, Definition, Extent, Reader};
use crate::read::{excerpt, xml};

/// The sites whose links hold a puzzle, and what their format is called.
const SITES: [(&str, &str); 2] = [("/penpa-edit/", "Penpa"), ("sudokulab.net/?", "Sudoku Lab")];

/// A web page is prose round whatever it quotes.
const HTML: [&str; 22] = [
    "html", "head", "body", "meta", "div", "span", "p", "br", "hr", "a", "b", "i", "em", "strong", "h1", "h2", "h3",
    "ul", "ol", "li", "font", "center",
];

pub(super) struct ForeignLinks;

fn site(text: &str) -> Option<&'static str> {
    if !(text.contains('?') || text.contains("/#")) || text.starts_with(['#', '{']) {
        return None;
    }
    SITES.iter().find(|(address, _)| text.contains(address)).map(|&(_, format)| format)
}

impl Reader for ForeignLinks {
    fn kind(&self) -> &str {
        "*"
    }

    /// Beside a puzzle, a link only says where it came from.
    fn recognises(&self, text: &str, _: &Context) -> bool {
        site(text).is_some() && text.split([' ', '\t']).all(|word| word.len() < 64 || word.contains('/'))
    }

    fn read(&self, text: &str, _: &Context) -> Result<Definition, Error> {
        Err(Error::unsupported(format!("{} links are not read", site(text).unwrap_or("such"))))
    }
}

/// What the puzz.link editor saves.
pub(super) struct Pzprv3;

impl Reader for Pzprv3 {
    fn kind(&self) -> &str {
        "*"
    }

    fn extent(&self) -> Extent {
        Extent::Paragraph
    }

    /// The header stands alone, or in a link's form of the file has a `/` after it.
    fn recognises(&self, text: &str, _: &Context) -> bool {
        let after_version =
            text.strip_prefix("pzprv3").map(|rest| rest.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit()));
        after_version.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    fn read(&self, _: &str, _: &Context) -> Result<Definition, Error> {
        Err(Error::unsupported("pzprv3 files are not read; open this one in the puzz.link editor, and export its URL"))
    }
}

pub(super) struct Xml;

impl Reader for Xml {
    fn kind(&self) -> &str {
        "*"
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        let is_markup = text.contains("</") || text.contains("/>") || text.starts_with("<?xml");
        is_markup && xml::root(text).is_some_and(|root| !HTML.iter().any(|tag| tag.eq_ignore_ascii_case(root)))
    }

    fn read(&self, text: &str, _: &Context) -> Result<Definition, Error> {
        Err(Error::unsupported(match xml::root(text).unwrap_or_default() {
            "ksudoku" | "ksudoku-graph" => {
                "this is a KSudoku file, which is not read; type its puzzle as a definition".to_owned()
            }
            root => format!(
                "this XML holds <{}>; <opensudoku> is read as sudoku and <puzzleset> as nonograms",
                excerpt(root)
            ),
        }))
    }
}
