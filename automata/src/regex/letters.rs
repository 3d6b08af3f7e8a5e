//! Which letters a regular expression uses, and which of its constructs would be misread.

use std::collections::BTreeSet;

use regex_syntax::ast::{self, AssertionKind, Ast, ClassSetItem, LiteralKind};
use regex_syntax::hir::{Class, Hir, HirKind};

use super::fault;
use crate::{Alphabet, Error};

/// The letters that the expression names. With an alphabet, each must be in it.
pub(super) fn used(tree: &Ast, alphabet: Option<&Alphabet>) -> Result<BTreeSet<char>, Error> {
    ast::visit(
        tree,
        Collector {
            alphabet,
            letters: BTreeSet::new(),
            negations: 0,
        },
    )
}

/// Adds the letters that `(?i)` brings in, which only the translated expression shows.
pub(super) fn with_other_cases(mut letters: BTreeSet<char>, hir: &Hir) -> Alphabet {
    let mut pending = vec![hir];
    while let Some(part) = pending.pop() {
        match part.kind() {
            HirKind::Class(Class::Unicode(class)) => {
                letters.extend(class.iter().flat_map(|range| range.start()..=range.end()))
            }
            HirKind::Class(Class::Bytes(class)) => letters.extend(
                class
                    .iter()
                    .flat_map(|range| range.start()..=range.end())
                    .map(char::from),
            ),
            other => pending.extend(other.subs()),
        }
    }
    Alphabet::new(letters.into_iter().map(String::from))
}

struct Collector<'a> {
    alphabet: Option<&'a Alphabet>,
    letters: BTreeSet<char>,
    /// The negated classes around the current item. What they list is excluded, not used.
    negations: usize,
}

impl Collector<'_> {
    fn add(&mut self, letter: char, span: &ast::Span) -> Result<(), Error> {
        if self.negations > 0 {
            return Ok(());
        }
        let name = letter.to_string();
        if crate::alphabet::nfc(&name) != name {
            return Err(fault(
                span,
                format!("the letter {letter:?} is not in Unicode's normal form NFC"),
            ));
        }
        if let Some(alphabet) = self.alphabet {
            alphabet.require(&name, span.start.offset..span.end.offset)?;
        }
        self.letters.insert(letter);
        Ok(())
    }

    fn literal(&mut self, literal: &ast::Literal) -> Result<(), Error> {
        if literal.kind == LiteralKind::Verbatim && " εΣ∅∪".contains(literal.c) {
            let help = format!(
                "for a textbook expression use tre:, and for the letter write \\x{{{:X}}}",
                u32::from(literal.c)
            );
            return Err(fault(
                &literal.span,
                format!("re: would take {:?} for a letter", literal.c),
            )
            .with_help(help));
        }
        self.add(literal.c, &literal.span)
    }

    fn open_class(&self, span: &ast::Span) -> Result<(), Error> {
        let error = || {
            fault(span, "this does not say which letters there are")
                .with_help("name them with --alphabet")
        };
        self.alphabet.map(drop).ok_or_else(error)
    }

    fn enter(&mut self, class: &ast::ClassBracketed) -> Result<(), Error> {
        self.negations += usize::from(class.negated);
        if class.negated {
            self.open_class(&class.span)
        } else {
            Ok(())
        }
    }
}

impl ast::Visitor for Collector<'_> {
    type Output = BTreeSet<char>;
    type Err = Error;

    fn finish(self) -> Result<Self::Output, Error> {
        Ok(self.letters)
    }

    fn visit_pre(&mut self, part: &Ast) -> Result<(), Error> {
        use AssertionKind::{EndLine, EndText, StartLine, StartText};
        match part {
            Ast::Literal(literal) => self.literal(literal),
            Ast::Dot(_) | Ast::ClassPerl(_) | Ast::ClassUnicode(_) => self.open_class(part.span()),
            Ast::ClassBracketed(class) => self.enter(class),
            Ast::Assertion(assertion)
                if !matches!(assertion.kind, StartLine | EndLine | StartText | EndText) =>
            {
                Err(fault(part.span(), "word boundaries are not supported")
                    .with_help("the expression always matches the whole word"))
            }
            _ => Ok(()),
        }
    }

    fn visit_post(&mut self, part: &Ast) -> Result<(), Error> {
        if let Ast::ClassBracketed(class) = part {
            self.negations -= usize::from(class.negated);
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Error> {
        match item {
            ClassSetItem::Literal(literal) => self.literal(literal),
            ClassSetItem::Range(range) => {
                (range.start.c..=range.end.c).try_for_each(|letter| self.add(letter, &range.span))
            }
            ClassSetItem::Ascii(_) | ClassSetItem::Unicode(_) | ClassSetItem::Perl(_) => {
                self.open_class(item.span())
            }
            ClassSetItem::Bracketed(class) => self.enter(class),
            ClassSetItem::Empty(_) | ClassSetItem::Union(_) => Ok(()),
        }
    }

    fn visit_class_set_item_post(&mut self, item: &ClassSetItem) -> Result<(), Error> {
        if let ClassSetItem::Bracketed(class) = item {
            self.negations -= usize::from(class.negated);
        }
        Ok(())
    }
}
