//! A list of words as a trie, and the kernel that finds its words on a small board.

pub mod alphabet;
pub mod scan;
mod strings;
pub mod trie;

pub use strings::Strings;
