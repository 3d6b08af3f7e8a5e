//! The weights of all terms of a kernel, and the values and shares that follow from them.
//!
//! Normalising needs |φ(x)|² = K(x, x), which the diagonal of a Gram matrix gives. Under idf, a
//! feature that no support vector has is of the greatest rarity r. So |φ(x)|² is r²·K(x, x), less
//! what the listed features fall short of r.

use std::ops::Range;

use itertools::Itertools;
use linsep_base::{Context, Result};

use super::chunks::map_chunks;
use super::definition::{Expansion, LetterShares};
use super::dictionary::Dictionary;
use super::digits::{DigitWords, Digits};
use super::forecast::{Forecast, Output, WeightLayout};
use super::inputs::{PREDICTING, SUMMING, TermInputs, bytes_per_letter, reserve, terms_of};
use super::listed::{ListedWeights, rarity};
use super::products::{Products, add_scaled};
use super::unknown_pairs::{PairSearch, UnknownPairs};
use super::weighted_words::WeightedWords;
use super::window_pairs;
use super::window_table::WindowTable;
use crate::gram::compute::Gram;
use crate::kernel::Kernel;
use crate::number::wide::Wide;

/// Past this radius, a word with an unknown letter is quicker by kernel values than by a search of
/// the support vectors' windows.
const MOST_SEARCHED_RADIUS: usize = 2;

/// One term of the kernel, with the layout that was chosen for it.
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
    /// Whether shares come from [`window_pairs`].
    compares_windows: bool,
    unknown_pairs: Option<UnknownPairs>,
    /// The support vectors, if either of the last two needs them.
    support: Option<DigitWords>,
    /// Whether `listed` or `table` leaves out the windows with unknown letters, which still have a weight.
    lacks_unknown: bool,
    has_short_words: bool,
}

pub(super) struct SummedWeights {
    terms: Vec<TermWeights>,
    /// For each support vector, a coefficient for each function, after normalising.
    coefficients: Vec<f64>,
    /// The number of functions.
    width: usize,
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
        output: Output,
        context: &Context,
    ) -> Result<Option<Self>> {
        let width = expansion.coefficients.len();
        let mut summed = Self {
            terms: Vec::new(),
            coefficients: Vec::new(),
            width,
            bytes: expansion.support.len() * width * size_of::<f64>(),
            are_stencils: true,
        };
        context.reserve(summed.bytes, SUMMING)?;
        context.report(SUMMING, 0, None)?;
        let mut supports = Vec::new();
        for plan in plans {
            supports.push(summed.add_term(expansion, plan, output, context)?);
        }
        let of_chunk = |chunk: Range<usize>, context: &Context| {
            summed.scales(expansion, &expansion.support[chunk], context)
        };
        let scales = map_chunks(
            expansion.kernel,
            expansion.support,
            &context.quiet(),
            of_chunk,
        )?;
        let scales: Vec<_> = scales.into_iter().try_collect()?;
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
                context.report(SUMMING, done, Some(total))?;
                done += 1;
                if !listed.sum(&support, &coefficients, context)? {
                    return Ok(None);
                }
            }
            if let Some((table, kernel)) = term.table.as_mut().zip(support.term) {
                let weighted = WeightedWords {
                    words: &support.words,
                    coefficients: &coefficients,
                    width,
                };
                table.sum(kernel, weighted, context)?;
            }
            if term.compares_windows || term.unknown_pairs.is_some() {
                term.support = Some(support.words);
            }
        }
        summed.coefficients = coefficients;
        Ok(Some(summed))
    }

    /// Adds a term whose features are numbered and whose memory is charged, but whose weights are
    /// still to be summed. It hands back the support vectors.
    fn add_term<'a, K: Kernel>(
        &mut self,
        expansion: &Expansion<K>,
        plan: TermPlan<'a, K::Item>,
        output: Output,
        context: &Context,
    ) -> Result<TermInputs<'a, K::Item>> {
        let (support, layout) = (plan.support, plan.forecast.layout);
        let mut term = TermWeights {
            digits: plan.digits,
            lacks_unknown: matches!(
                layout,
                WeightLayout::Masks(_) | WeightLayout::WindowTable(_)
            ),
            compares_windows: matches!(layout, WeightLayout::WindowPairs),
            ..TermWeights::default()
        };
        self.are_stencils &= matches!(layout, WeightLayout::Listed(_));
        if let Some(kernel) = support.term.and_then(|term| term.as_window_kernel())
            && let shape = kernel.shape()
            && shape.skips_unknown
            && !matches!(layout, WeightLayout::Listed(_))
            && (output == Output::Shares || shape.radius <= MOST_SEARCHED_RADIUS)
        {
            self.bytes += size_of_val(support.words.digits()) + UnknownPairs::bytes(&support.words);
            context.reserve(self.bytes, SUMMING)?;
            term.unknown_pairs = Some(UnknownPairs::new(shape));
        }
        let dictionaries = match layout {
            WeightLayout::Listed(dictionaries) | WeightLayout::Masks(dictionaries) => dictionaries,
            WeightLayout::WindowTable(_) | WeightLayout::WindowPairs => {
                self.bytes = self.bytes.saturating_add(plan.forecast.bytes as usize);
                context.reserve(self.bytes, SUMMING)?;
                if let WeightLayout::WindowTable(shape) = layout {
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
                add_scaled(&mut squares, &own.collect_vec(), 1.0);
                continue;
            }
            let unseen = rarity(expansion.support.len(), 0.0).powi(2);
            add_scaled(&mut squares, &own.collect_vec(), unseen);
            let inputs = TermInputs::new(kernel, items, &term.digits, 2, context)?;
            for listed in &term.listed {
                listed.correct_squares(&inputs, unseen, &mut squares, context)?;
            }
        }
        let inverse_root = |square: f64| Wide::from(square).inverse_root().to_f64();
        Ok(squares.into_iter().map(inverse_root).collect())
    }

    /// The support vectors, if `term` has kept them.
    fn support_of<'a>(&'a self, term: &'a TermWeights) -> Option<WeightedWords<'a>> {
        Some(WeightedWords {
            words: term.support.as_ref()?,
            coefficients: &self.coefficients,
            width: self.width,
        })
    }

    /// The search for pairs of windows with an unknown letter, if `term` has one.
    fn search_of<'a, I: ?Sized>(
        &'a self,
        term: &'a TermWeights,
        inputs: &TermInputs<'a, I>,
        context: &'a Context,
    ) -> Option<PairSearch<'a>> {
        let pairs = term.unknown_pairs.as_ref()?;
        Some(pairs.search(inputs.term?, self.support_of(term)?, context))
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
            let inputs = TermInputs::new(kernel, items, &term.digits, 1, context)?;
            for listed in &term.listed {
                listed.add_products(&inputs, &mut products, context)?;
            }
            if let Some(table) = &term.table {
                table.add_products(&inputs.words, &mut products);
            }
            let mut search = self.search_of(term, &inputs, context);
            for (input, word) in inputs.words.all() {
                if (term.table.as_ref()).is_some_and(|table| table.lacks_letter_of(word)) {
                    products.is_missing[input] = true;
                } else if term.lacks_unknown && word.has_unknown() {
                    match &mut search {
                        Some(search) => search.add_products(input, word, &mut products)?,
                        None => products.is_missing[input] = true,
                    }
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
        // A letter has its share of one term, and a window its part of one feature's weight.
        let bytes_each = bytes_per_letter(1) + 2 * size_of::<f64>();
        reserve(expansion.kernel, items, bytes_each, PREDICTING, context)?;
        let zeros = |item: &&K::Item| LetterShares {
            by_letter: vec![0.0; expansion.kernel.size(item)],
            rest: 0.0,
        };
        let mut totals = items.iter().map(zeros).collect_vec();
        let scales = self.scales(expansion, items, context)?;
        for (term, kernel) in self.terms.iter().zip(terms_of(expansion.kernel)) {
            let inputs = TermInputs::new(kernel, items, &term.digits, 1, context)?;
            let words = || inputs.words.all();
            let mut shares = (words().map(|(_, word)| vec![0.0; word.digits.len()])).collect_vec();
            for listed in &term.listed {
                listed.add_shares(&inputs, functions, &mut shares, context)?;
            }
            let compared = inputs.term.and_then(|term| term.as_window_kernel());
            let compared = compared.filter(|_| term.compares_windows);
            let mut search = self.search_of(term, &inputs, context);
            for (input, word) in words() {
                let (function, shares) = (functions[input], &mut shares[input]);
                if let Some((kernel, support)) = compared.zip(self.support_of(term)) {
                    window_pairs::add_shares(kernel, support, word, function, shares, context)?;
                }
                if let Some(search) = &mut search {
                    search.add_shares(word, function, shares)?;
                }
            }
            for ((total, shares), &scale) in totals.iter_mut().zip(&shares).zip(&scales) {
                let of_letters = match &shares[..] {
                    [start, letters @ .., end] if inputs.is_marked => {
                        total.rest += scale * (start + end);
                        letters
                    }
                    letters => letters,
                };
                add_scaled(&mut total.by_letter, of_letters, scale);
            }
        }
        Ok(totals)
    }
}
