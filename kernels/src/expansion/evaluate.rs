//! The values of an [`Expansion`], and their shares by letter.

use std::ops::Range;

use itertools::Itertools;
use linsep_base::{Context, Error, Result, Setting, message};

use super::chunks::{
    BYTES_PER_LETTER, bounded_runs, chunks, map_chunks, only_memory_fails, with_room,
};
use super::definition::{Expansion, LetterShares, Rounded};
use super::forecast::Output;
use super::inputs::{PREDICTING, reserve, terms_of, total_size};
use super::kept::KeptWeights;
use super::products::Products;
use crate::gram::compute::Gram;
use crate::kernel::Kernel;

/// Kernel values are computed in batches of at most about this many.
const BATCH_ENTRIES: usize = 1 << 23;
/// Ten times the relative error that a Gram matrix allows itself.
const ROUNDING: f64 = 1e-8;
/// A kernel value in exact numbers takes about this many times as long as one in a Gram matrix.
const EXACT_SLOWDOWN: f64 = 30.0;

impl<K: Kernel> Expansion<'_, K> {
    /// The value of each function on each item, item by item.
    ///
    /// An item takes a kernel value with each support vector, until summing the weights would have
    /// paid for the items of all calls with `kept`. From then on it takes the time to list its own
    /// features and, if the kernel is normalised, its kernel value with itself. The two ways differ
    /// only in rounding. Items that the weights leave too little memory for take kernel values.
    ///
    /// # Errors
    /// If a limit is reached, or under `idf` if the features cannot be listed.
    pub fn values(
        &self,
        items: &[&K::Item],
        kept: &KeptWeights,
        context: &Context,
    ) -> Result<Vec<Rounded>> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let width = self.coefficients.len();
        let size = total_size(self.kernel, items);
        let weights =
            match only_memory_fails(kept.weights(self, items, size, Output::Values, context))? {
                Ok(Some(weights)) => weights,
                Ok(None) => return self.by_kernel_values(items, context),
                Err(_) if width > 1 => return self.in_halves(items, context),
                Err(error) => return Err(error),
            };
        let context = &kept.rest_of(context);
        let (mut values, mut missing) = (Vec::with_capacity(items.len() * width), Vec::new());
        let of_chunk =
            |chunk: Range<usize>, context: &Context| weights.values(self, &items[chunk], context);
        let results = map_chunks(self.kernel, items, context, of_chunk)?;
        for (chunk, result) in chunks(self.kernel, items).into_iter().zip(results) {
            let products = match result {
                Err(_) if !self.idf => Products {
                    is_missing: vec![true; chunk.len()],
                    ..Products::zeros(chunk.len(), width)
                },
                other => other?,
            };
            let positions = products.is_missing.iter().positions(|&is| is);
            missing.extend(positions.map(|position| chunk.start + position));
            for (row, &error) in products.values.chunks(width).zip(&products.errors) {
                values.extend(row.iter().map(|&value| Rounded { value, error }));
            }
        }
        if !missing.is_empty() {
            let others = missing.iter().map(|&at| items[at]).collect_vec();
            let of_others = self.by_kernel_values(&others, context)?;
            for (at, row) in missing.into_iter().zip(of_others.chunks(width)) {
                values[at * width..][..width].copy_from_slice(row);
            }
        }
        Ok(values)
    }

    /// For items whose [values](Self::values) came from kernel values and were too rough: their
    /// values from weights, which bound their rounding errors more tightly. The weights stay in
    /// `kept`.
    ///
    /// It is `None` if `kept` had weights already, or if summing them would take longer than kernel
    /// values in exact numbers.
    pub fn closer_values(
        &self,
        items: &[&K::Item],
        kept: &KeptWeights,
        context: &Context,
    ) -> Result<Option<Vec<Rounded>>> {
        if items.is_empty() || kept.serves_values() {
            return Ok(None);
        }
        let size = EXACT_SLOWDOWN * total_size(self.kernel, items);
        let weights = kept.weights(self, items, size, Output::Values, context)?;
        weights
            .map(|_| self.values(items, kept, context))
            .transpose()
    }

    fn by_kernel_values(&self, items: &[&K::Item], context: &Context) -> Result<Vec<Rounded>> {
        if self.idf {
            return Err(too_many_features(Setting::Idf));
        }
        let quiet = context.quiet();
        let gram = Gram::new(self.kernel).normalize(self.normalize);
        let gram = gram.context(&quiet);
        // The matrix and the work on the letters may each take half of the memory.
        let half = context.max_reserved() / 2;
        let entries = BATCH_ENTRIES.min(half / size_of::<f64>());
        let rows = entries.div_ceil(self.support.len() + 1);
        let sizes = items.iter().map(|item| self.kernel.size(item));
        let mut values = Vec::new();
        for batch in bounded_runs(sizes, rows, half / BYTES_PER_LETTER) {
            context.report(PREDICTING, batch.start as u64, Some(items.len() as u64))?;
            let batch = &items[batch];
            let matrix = gram.cross(batch, self.support)?;
            for (row, coefficients) in (0..batch.len()).cartesian_product(self.coefficients) {
                let mut sum = Rounded::default();
                for (value, coefficient) in matrix.row(row).iter().zip(*coefficients) {
                    sum.value += value * coefficient;
                    sum.error += ROUNDING * (value * coefficient).abs();
                }
                values.push(sum);
            }
        }
        Ok(values)
    }

    /// The values of half of the functions at a time, whose weights are not kept.
    fn in_halves(&self, items: &[&K::Item], context: &Context) -> Result<Vec<Rounded>> {
        let of_half = |coefficients| {
            let half = Expansion {
                coefficients,
                ..*self
            };
            half.values(items, &KeptWeights::default(), context)
        };
        let (first, second) = self.coefficients.split_at(self.coefficients.len() / 2);
        let (of_first, of_second) = (of_half(first)?, of_half(second)?);
        let rows = of_first.chunks(first.len());
        let rows = rows.interleave(of_second.chunks(second.len()));
        Ok(rows.flatten().copied().collect())
    }

    /// Whether [`shares`](Self::shares) can be given: every term of the kernel counts factors or
    /// windows of words.
    pub fn has_shares(&self) -> bool {
        terms_of(self.kernel).into_iter().all(|kernel| {
            kernel.as_words(&[]).is_some_and(|read| {
                read.term.stencils(0).is_some() || read.term.as_window_kernel().is_some()
            })
        })
    }

    /// For each word, the value of the function at the same position of `functions`, shared out
    /// among its letters.
    ///
    /// Each time that a word has a feature, the feature's weight goes in equal parts to the letters
    /// that it looks at. So under a kernel on windows, the weight of a pair of windows goes to the
    /// letters at which they agree. The shares of marks go to no letter.
    ///
    /// # Errors
    /// Unless it [has shares](Self::has_shares), or if a limit is reached.
    ///
    /// # Panics
    /// If `functions` is shorter than `words`.
    pub fn shares(
        &self,
        words: &[&K::Item],
        functions: &[usize],
        kept: &KeptWeights,
        context: &Context,
    ) -> Result<Vec<LetterShares>> {
        if !self.has_shares() {
            return Err(Error::new("this kernel gives letters no share of a value"));
        }
        if words.is_empty() {
            return Ok(Vec::new());
        }
        // The result has a share for each letter.
        let result_bytes = reserve(self.kernel, words, size_of::<f64>(), PREDICTING, context)?;
        let context = &with_room(context, context.max_reserved() - result_bytes);
        let size = total_size(self.kernel, words);
        let weights = kept.weights(self, words, size, Output::Shares, context)?;
        let weights = weights.ok_or_else(|| too_many_features(Setting::Explain))?;
        let of_chunk = |chunk: Range<usize>, context: &Context| {
            weights.shares(self, &words[chunk.clone()], &functions[chunk], context)
        };
        let results = map_chunks(self.kernel, words, &kept.rest_of(context), of_chunk)?;
        results.into_iter().flatten_ok().collect()
    }
}

fn too_many_features(needed_by: Setting) -> Error {
    Error::new(message![
        needed_by.on(),
        " needs the kernel's features, and they are too many to list"
    ])
}
