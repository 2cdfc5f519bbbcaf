//! Refusing a pattern whose classes would be slow to build, before they are built.

use regex_syntax::ast::{self, Ast, ClassSetItem, Flag, Visitor};

use crate::Error;

/// What it would take to spell out a pattern's classes. A named one has up to a thousand ranges, and ignoring case
/// visits every character of a class, once for each bracket round it.
#[derive(Default)]
pub(super) struct ClassCost {
    spent: u64,
    may_ignore_case: bool,
    brackets: u64,
}

impl ClassCost {
    const EVERY_CHARACTER: u64 = char::MAX as u64;
    const NAMED: u64 = Self::EVERY_CHARACTER / 64;
    const MOST: u64 = 32 * Self::EVERY_CHARACTER;

    fn spend(&mut self, ranges: u64, characters: u64) -> Result<(), Error> {
        self.spent += (ranges + if self.may_ignore_case { characters } else { 0 }) * (1 + self.brackets);
        if self.spent > Self::MOST {
            return Err(Error::limit("the pattern is too large: it may name 2048 classes, or 31 if it ignores case"));
        }
        Ok(())
    }
}

impl Visitor for ClassCost {
    type Output = ();
    type Err = Error;

    fn finish(self) -> Result<(), Error> {
        Ok(())
    }

    fn visit_pre(&mut self, ast: &Ast) -> Result<(), Error> {
        let flags = match ast {
            Ast::ClassUnicode(_) | Ast::ClassPerl(_) => return self.spend(Self::NAMED, Self::EVERY_CHARACTER),
            Ast::Flags(set) => Some(&set.flags),
            Ast::Group(group) => group.flags(),
            _ => None,
        };
        self.may_ignore_case |= flags.is_some_and(|flags| flags.flag_state(Flag::CaseInsensitive) == Some(true));
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Error> {
        match item {
            ClassSetItem::Range(range) => self.spend(1, u64::from(range.end.c) - u64::from(range.start.c)),
            ClassSetItem::Unicode(_) | ClassSetItem::Perl(_) => self.spend(Self::NAMED, Self::EVERY_CHARACTER),
            ClassSetItem::Ascii(class) if class.negated => self.spend(1, Self::EVERY_CHARACTER),
            ClassSetItem::Bracketed(class) => {
                self.brackets += 1;
                self.spend(1, if class.negated { Self::EVERY_CHARACTER } else { 0 })
            }
            _ => Ok(()),
        }
    }

    fn visit_class_set_item_post(&mut self, item: &ClassSetItem) -> Result<(), Error> {
        self.brackets -= u64::from(matches!(item, ClassSetItem::Bracketed(_)));
        Ok(())
    }

    fn visit_class_set_binary_op_pre(&mut self, _: &ast::ClassSetBinaryOp) -> Result<(), Error> {
        self.spend(Self::NAMED, 2 * Self::EVERY_CHARACTER)
    }
}
