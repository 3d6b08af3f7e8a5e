//! The weights of all terms of a kernel, and the values and shares that follow from them.
//!
//! Normalising needs |φ(x)|² = K(x, x), which the diagonal of a Gram matrix gives. Under idf, a
//! feature that no support vector has is of the greatest rarity r. So |φ(x)|² is r²·K(x, x), less
//! what the listed features fall short of r.

use itertools::Itertools;
use linsep_base::{Context, Result};
use rayon::prelude::*;

use super::definition::{Expansion, LetterShares};
use super::dictionary::Dictionary;
use super::digits::Digits;
use super::forecast::{Forecast, Way};
use super::hamming::add;
use super::inputs::{TASK, TermInputs, terms_of};
use super::listed::{ListedWeights, rarity};
use super::products::Products;
use super::window_pairs::WindowPairs;
use super::window_table::WindowTable;
use crate::gram::compute::Gram;
use crate::kernel::Kernel;
use crate::number::wide::Wide;

/// The inputs that go through one table before the next table is read. Their number does not depend
/// on the threads, and so no result does.
pub(super) const CHUNK: usize = 512;

/// One term of the kernel, with the way that was chosen for it.
pub(super) struct TermPlan<'a, I: ?Sized> {
    pub support: TermInputs<'a, I>,
    pub digits: Digits,
    pub forecast: Forecast,
}

/// The weights of one term are the sum of whichever parts it has.
#[derive(Default)]
struct TermWeights {
    digits: Digits,
    listed: Vec<ListedWeights>,
    table: Option<WindowTable>,
    pairs: Option<WindowPairs>,
    /// Whether `listed` leaves out the windows with unknown letters, which still have a weight.
    lacks_unknown: bool,
    has_short_words: bool,
}

pub(super) struct SummedWeights {
    terms: Vec<TermWeights>,
    /// The memory that they take.
    pub bytes: usize,
    /// Whether they are all for stencils, and so serve for values and shares alike.
    pub are_stencils: bool,
}

impl SummedWeights {
    /// It is `None` if the features of some support vector cannot be listed.
    pub fn new<K: Kernel>(
        expansion: &Expansion<K>,
        plans: Vec<TermPlan<K::Item>>,
        for_shares: bool,
        context: &Context,
    ) -> Result<Option<Self>> {
        let width = expansion.coefficients.len();
        let mut summed = Self {
            terms: Vec::new(),
            bytes: 0,
            are_stencils: true,
        };
        context.report(TASK, 0, None)?;
        let mut supports = Vec::new();
        for plan in plans {
            supports.push(summed.add_term(expansion, plan, for_shares, context)?);
        }
        let scales = in_chunks(expansion.support, |chunk, _| {
            summed.scales(expansion, chunk, context)
        })?;
        let scaled = scales.iter().flatten().enumerate();
        let coefficients = scaled
            .flat_map(|(at, scale)| {
                expansion
                    .coefficients
                    .iter()
                    .map(move |all| all[at] * scale)
            })
            .collect_vec();

        let total = summed.terms.iter().map(|term| term.listed.len());
        let (mut done, total) = (0, total.sum::<usize>() as u64);
        for (term, support) in summed.terms.iter_mut().zip(supports) {
            for listed in &mut term.listed {
                context.report(TASK, done, Some(total))?;
                done += 1;
                if !listed.sum(&support, &coefficients, width, context)? {
                    return Ok(None);
                }
            }
            if let Some((table, kernel)) = term.table.as_mut().zip(support.term) {
                table.sum(kernel, &support.words, (&coefficients, width), context)?;
            }
            if let Some(pairs) = &mut term.pairs {
                (pairs.support, pairs.coefficients) = (support.words, coefficients.clone());
            }
        }
        Ok(Some(summed))
    }

    /// Adds a term whose features are numbered and whose memory is charged, but whose weights are
    /// still to be summed. It hands back the support vectors.
    fn add_term<'a, K: Kernel>(
        &mut self,
        expansion: &Expansion<K>,
        plan: TermPlan<'a, K::Item>,
        for_shares: bool,
        context: &Context,
    ) -> Result<TermInputs<'a, K::Item>> {
        let (support, way) = (plan.support, plan.forecast.way);
        let mut term = TermWeights {
            digits: plan.digits,
            lacks_unknown: matches!(way, Way::Masks(_)),
            ..TermWeights::default()
        };
        self.are_stencils &= matches!(way, Way::Listed(_));
        if for_shares && !matches!(way, Way::Listed(_)) {
            term.pairs = Some(WindowPairs {
                support: Default::default(),
                coefficients: Vec::new(),
                only_unknown: term.lacks_unknown,
            });
        }
        let dictionaries = match way {
            Way::Listed(dictionaries) | Way::Masks(dictionaries) => dictionaries,
            Way::WindowTable(_) | Way::WindowPairs => {
                self.bytes = self.bytes.saturating_add(plan.forecast.bytes as usize);
                context.reserve(self.bytes, TASK)?;
                if let Way::WindowTable(shape) = way {
                    term.table = Some(WindowTable::new(shape, term.digits.common));
                }
                Vec::new()
            }
        };
        for dictionary in dictionaries {
            self.are_stencils &= matches!(dictionary, Dictionary::Stencil(_));
            term.has_short_words |= matches!(dictionary, Dictionary::ShortWords { .. });
            let (width, bytes) = (expansion.coefficients.len(), &mut self.bytes);
            let mut listed = ListedWeights::index(dictionary, &support, width, bytes, context)?;
            if expansion.idf {
                listed.count_rarities(&support, context)?;
            }
            term.listed.push(listed);
        }
        self.terms.push(term);
        Ok(support)
    }

    /// For each item, 1/|φ(x)| if the kernel is normalised, and else 1. It is 0 if φ(x) is.
    fn scales<K: Kernel>(
        &self,
        expansion: &Expansion<K>,
        items: &[&K::Item],
        context: &Context,
    ) -> Result<Vec<f64>> {
        if !expansion.normalize {
            return Ok(vec![1.0; items.len()]);
        }
        let mut squares = vec![0.0; items.len()];
        for (term, kernel) in self.terms.iter().zip(terms_of(expansion.kernel)) {
            let mut gram = Gram::new(kernel).context(context);
            if term.has_short_words {
                gram = gram.explicit_features(true);
            }
            let own = gram.diagonal(items)?.into_iter().map(Wide::to_f64);
            if !expansion.idf {
                add(&mut squares, &own.collect_vec(), 1.0);
                continue;
            }
            let unseen = rarity(expansion.support.len(), 0.0).powi(2);
            add(&mut squares, &own.collect_vec(), unseen);
            let inputs = TermInputs::new(kernel, items, &term.digits, true, context)?;
            for listed in &term.listed {
                listed.correct_squares(&inputs, unseen, &mut squares, context)?;
            }
        }
        let inverse_root = |square: f64| Wide::from(square).inverse_root().to_f64();
        Ok(squares.into_iter().map(inverse_root).collect())
    }

    /// The values of the functions on a chunk of items.
    pub fn values<K: Kernel>(
        &self,
        expansion: &Expansion<K>,
        items: &[&K::Item],
        context: &Context,
    ) -> Result<Products> {
        let width = expansion.coefficients.len();
        let mut products = Products::zeros(items.len(), width);
        for (term, kernel) in self.terms.iter().zip(terms_of(expansion.kernel)) {
            let inputs = TermInputs::new(kernel, items, &term.digits, false, context)?;
            for listed in &term.listed {
                listed.add_products(&inputs, &mut products, context)?;
            }
            if let Some(table) = &term.table {
                table.add_products(&inputs.words, &mut products);
            }
            if term.lacks_unknown {
                for (input, strand) in inputs.words.all() {
                    products.is_missing[input] |= strand.has_unknown();
                }
            }
        }
        let present = products.is_missing.iter().positions(|is| !is).collect_vec();
        let present_items = present.iter().map(|&input| items[input]).collect_vec();
        let scales = self.scales(expansion, &present_items, context)?;
        for (input, scale) in present.into_iter().zip(scales) {
            let values = &mut products.values[input * width..][..width];
            values.iter_mut().for_each(|value| *value *= scale);
            products.errors[input] *= scale;
        }
        Ok(products)
    }

    /// The shares of the letters of a chunk of words, each under its own function.
    pub fn shares<K: Kernel>(
        &self,
        expansion: &Expansion<K>,
        items: &[&K::Item],
        functions: &[usize],
        context: &Context,
    ) -> Result<Vec<LetterShares>> {
        let width = expansion.coefficients.len();
        let zeros = |item: &&K::Item| LetterShares {
            by_letter: vec![0.0; expansion.kernel.size(item)],
            rest: 0.0,
        };
        let mut totals = items.iter().map(zeros).collect_vec();
        let scales = self.scales(expansion, items, context)?;
        for (term, kernel) in self.terms.iter().zip(terms_of(expansion.kernel)) {
            let inputs = TermInputs::new(kernel, items, &term.digits, false, context)?;
            let words = || inputs.words.all();
            let mut shares = (words().map(|(_, word)| vec![0.0; word.digits.len()])).collect_vec();
            for listed in &term.listed {
                listed.add_shares(&inputs, (functions, width), &mut shares, context)?;
            }
            if let Some((pairs, kernel)) = term.pairs.as_ref().zip(inputs.term) {
                for (input, word) in words() {
                    let function = (functions[input], width);
                    pairs.add_shares(kernel, word, function, &mut shares[input], context)?;
                }
            }
            for ((total, shares), &scale) in totals.iter_mut().zip(&mut shares).zip(&scales) {
                let of_letters = match &mut shares[..] {
                    [start, end] if inputs.is_marked => {
                        total.rest += scale * (*start + *end);
                        continue;
                    }
                    // The share of a mark goes to the letter beside it.
                    [start, letters @ .., end] if inputs.is_marked => {
                        letters[0] += *start;
                        letters[letters.len() - 1] += *end;
                        letters
                    }
                    letters => letters,
                };
                add(&mut total.by_letter, of_letters, scale);
            }
        }
        Ok(totals)
    }
}

/// The results of `work` on each chunk of `items`, in parallel. It gets the position of the chunk's
/// first item too.
pub(super) fn in_chunks<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&[I], usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let chunks = items.par_chunks(CHUNK).enumerate();
    chunks
        .map(|(number, chunk)| work(chunk, number * CHUNK))
        .collect()
}
