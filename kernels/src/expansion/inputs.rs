//! Some inputs as one term of a kernel sees them.

use linsep_base::{Context, Result};

use super::digits::{DigitWords, Digits};
use crate::kernel::Kernel;
use crate::on_words::corpus::Strands;
use crate::on_words::term::WordTerm;

pub(super) const TASK: &str = "summing the weights";

/// A letter on two strands, each as read, as digits and as the number of a feature, with a share.
const BYTES_PER_LETTER: usize = 2 * 3 * size_of::<u32>() + size_of::<f64>();

pub(super) struct TermInputs<'a, I: ?Sized> {
    pub kernel: &'a dyn Kernel<Item = I>,
    pub items: &'a [&'a I],
    /// The kernel again, if it is a built-in one on words.
    pub term: Option<&'a dyn WordTerm>,
    /// If so, the items.
    pub words: DigitWords,
    pub is_marked: bool,
}

impl<'a, I: ?Sized + Sync> TermInputs<'a, I> {
    /// The support vectors on both strands, and the digits that they define.
    pub fn of_support(
        kernel: &'a dyn Kernel<Item = I>,
        items: &'a [&'a I],
        context: &Context,
    ) -> Result<(Self, Digits)> {
        let mut digits = Digits::default();
        let inputs = Self::read(kernel, items, context, |words| {
            digits = Digits::new(words);
            digits.spell(words, true)
        })?;
        Ok((inputs, digits))
    }

    /// Other items. Their reverse strands are left out unless `both` is set.
    pub fn new(
        kernel: &'a dyn Kernel<Item = I>,
        items: &'a [&'a I],
        digits: &Digits,
        both: bool,
        context: &Context,
    ) -> Result<Self> {
        Self::read(kernel, items, context, |words| digits.spell(words, both))
    }

    fn read(
        kernel: &'a dyn Kernel<Item = I>,
        items: &'a [&'a I],
        context: &Context,
        spell: impl FnOnce(&[Strands<'a>]) -> DigitWords,
    ) -> Result<Self> {
        let letters: usize = items.iter().map(|item| kernel.size(item)).sum();
        context.reserve(letters.saturating_mul(BYTES_PER_LETTER), TASK)?;
        let read = kernel.as_words(items);
        Ok(Self {
            kernel,
            items,
            term: read.as_ref().map(|read| read.term),
            is_marked: read.as_ref().is_some_and(|read| read.is_marked),
            words: read.map(|read| spell(&read.words)).unwrap_or_default(),
        })
    }
}

/// The kernels whose sum is `kernel`, none of which is a sum itself.
pub(super) fn terms_of<I: ?Sized + Sync>(
    kernel: &dyn Kernel<Item = I>,
) -> Vec<&dyn Kernel<Item = I>> {
    match kernel.terms() {
        Some(terms) => terms.into_iter().flat_map(terms_of).collect(),
        None => vec![kernel],
    }
}

/// The size of some items, in which each letter or node counts 1, and so does each item.
pub(super) fn total_size<I: ?Sized + Sync>(kernel: &dyn Kernel<Item = I>, items: &[&I]) -> f64 {
    let sizes = items.iter().map(|item| 1 + kernel.size(item));
    sizes.sum::<usize>() as f64
}
