//! Some inputs as one term of a kernel sees them.

use linsep_base::{Context, Result};

use super::digits::{DigitWords, Digits};
use crate::kernel::Kernel;
use crate::on_words::corpus::Strands;
use crate::on_words::term::WordTerm;

pub(super) const SUMMING: &str = "summing the weights";
pub(super) const PREDICTING: &str = "predicting";

/// The memory for a letter of which `strands` are used. Both strands may be read, and each that is
/// used is held as digits and as the numbers of features.
pub(super) const fn bytes_per_letter(strands: usize) -> usize {
    (2 + 2 * strands) * size_of::<u32>()
}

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
        reserve(kernel, items, bytes_per_letter(2), SUMMING, context)?;
        let inputs = Self::read(kernel, items, |words| {
            digits = Digits::new(words);
            digits.spell(words, 2)
        });
        Ok((inputs, digits))
    }

    /// Other items. Their reverse strands are left out unless `most_strands` is 2.
    pub fn new(
        kernel: &'a dyn Kernel<Item = I>,
        items: &'a [&'a I],
        digits: &Digits,
        most_strands: usize,
        context: &Context,
    ) -> Result<Self> {
        reserve(
            kernel,
            items,
            bytes_per_letter(most_strands),
            PREDICTING,
            context,
        )?;
        Ok(Self::read(kernel, items, |words| {
            digits.spell(words, most_strands)
        }))
    }

    fn read(
        kernel: &'a dyn Kernel<Item = I>,
        items: &'a [&'a I],
        spell: impl FnOnce(&[Strands<'a>]) -> DigitWords,
    ) -> Self {
        let read = kernel.as_words(items);
        Self {
            kernel,
            items,
            term: read.as_ref().map(|read| read.term),
            is_marked: read.as_ref().is_some_and(|read| read.is_marked),
            words: read.map(|read| spell(&read.words)).unwrap_or_default(),
        }
    }
}

/// Reserves `bytes_each` for each letter or node of `items`, and returns the bytes in all.
pub(super) fn reserve<I: ?Sized + Sync>(
    kernel: &dyn Kernel<Item = I>,
    items: &[&I],
    bytes_each: usize,
    task: &str,
    context: &Context,
) -> Result<usize> {
    let letters: usize = items.iter().map(|item| kernel.size(item)).sum();
    let bytes = letters.saturating_mul(bytes_each);
    context.reserve(bytes, task)?;
    Ok(bytes)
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
