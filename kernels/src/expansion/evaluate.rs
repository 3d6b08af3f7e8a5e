//! The values of an [`Expansion`], and their shares by letter.

use itertools::Itertools;
use linsep_base::{Context, Error, ErrorKind, Limit, Result, Setting, message};

use super::definition::{Expansion, LetterShares, Rounded};
use super::inputs::terms_of;
use super::kept::KeptWeights;
use super::summed::{CHUNK, in_chunks};
use crate::gram::compute::Gram;
use crate::kernel::Kernel;

const TASK: &str = "predicting";
/// Kernel values are computed in batches of about this many.
const BATCH_ENTRIES: usize = 1 << 23;
/// Ten times the relative error that a Gram matrix allows itself.
const ROUNDING: f64 = 1e-8;
/// Progress is reported after this many items.
const ITEMS_PER_REPORT: usize = 16 * CHUNK;

impl<K: Kernel> Expansion<'_, K> {
    /// The value of each function on each item, item by item.
    ///
    /// An item takes a kernel value with each support vector, until summing the weights would have
    /// paid for the items of all calls with `kept`. From then on it takes the time to list its own
    /// features and, if the kernel is normalised, its kernel value with itself. The two ways differ
    /// only in rounding.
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
        let weights = match kept.weights(self, items, false, context) {
            Ok(Some(weights)) => weights,
            Ok(None) => return self.by_kernel_values(items, context),
            Err(error) if width > 1 && matches!(error.kind, ErrorKind::Limit(Limit::Memory(_))) => {
                return self.in_halves(items, context);
            }
            Err(error) => return Err(error),
        };
        let context = &kept.rest_of(context);
        let (mut values, mut missing) = (Vec::with_capacity(items.len() * width), Vec::new());
        let of_chunk = |chunk: &[_], _| weights.values(self, chunk, context);
        for products in reporting(items, context, of_chunk)? {
            let first = values.len() / width;
            let positions = products.is_missing.iter().positions(|&is| is);
            missing.extend(positions.map(|position| first + position));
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

    fn by_kernel_values(&self, items: &[&K::Item], context: &Context) -> Result<Vec<Rounded>> {
        if self.idf {
            return Err(too_many_features(Setting::Idf));
        }
        let quiet = context.quiet();
        let gram = Gram::new(self.kernel).normalize(self.normalize);
        let gram = gram.context(&quiet);
        let (mut values, mut done) = (Vec::new(), 0);
        for batch in items.chunks(BATCH_ENTRIES.div_ceil(self.support.len() + 1)) {
            context.report(TASK, done, Some(items.len() as u64))?;
            done += batch.len() as u64;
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
    /// letters at which they agree. The share of a mark goes to the letter beside it.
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
        let weights = kept.weights(self, words, true, context)?;
        let weights = weights.ok_or_else(|| too_many_features(Setting::Explain))?;
        let context = &kept.rest_of(context);
        let of_chunk =
            |chunk: &[_], first: usize| weights.shares(self, chunk, &functions[first..], context);
        let chunks = reporting(words, context, of_chunk)?;
        Ok(chunks.into_iter().flatten().collect())
    }
}

/// [`in_chunks`], with progress.
fn reporting<I: Sync, T: Send>(
    items: &[I],
    context: &Context,
    work: impl Fn(&[I], usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let mut results = Vec::new();
    for (number, batch) in items.chunks(ITEMS_PER_REPORT).enumerate() {
        let done = number * ITEMS_PER_REPORT;
        context.report(TASK, done as u64, Some(items.len() as u64))?;
        results.extend(in_chunks(batch, |chunk, first| work(chunk, done + first))?);
    }
    Ok(results)
}

fn too_many_features(needed_by: Setting) -> Error {
    Error::new(message![
        needed_by.on(),
        " needs the kernel's features, and they are too many to list"
    ])
}
