//! The scores f(x) = Σ cᵢ·K(xᵢ, x) + b of a trained machine.
//!
//! An [`Expansion`] sums them in floating point, from weights on features or from kernel values. Each
//! sum comes with a bound on its rounding error. For two classes the sign of the score is the
//! verdict, so a score within that bound of zero is computed again in exact numbers. Under `idf` the
//! features are irrational, and the rounded score stands.

use std::borrow::Borrow;

use itertools::Itertools;
use linsep_base::{Context, Result};
use linsep_kernels::{Expansion, KeptWeights, Kernel, Rounded};

use super::exact::ExactFunction;
use super::machine::{Svm, best_class};

/// A smaller score may have lost terms to underflow.
const UNDERFLOW: f64 = 1e-280;

impl<T> Svm<T> {
    /// The class of each item, for the price of its [`scores`](Self::scores).
    pub fn classes<K: Kernel>(
        &self,
        kernel: &K,
        items: &[impl Borrow<K::Item>],
        context: &Context,
    ) -> Result<Vec<usize>>
    where
        T: Borrow<K::Item>,
    {
        let scores = self.scores(kernel, items, context)?;
        Ok(scores
            .chunks(self.functions.len())
            .map(best_class)
            .collect())
    }

    /// The value of each function on each item, item by item, under the kernel that the machine was
    /// trained with. It takes the time of [`Expansion::values`]. Where rounding could decide between
    /// two classes, the score is computed again exactly.
    pub fn scores<K: Kernel>(
        &self,
        kernel: &K,
        items: &[impl Borrow<K::Item>],
        context: &Context,
    ) -> Result<Vec<f64>>
    where
        T: Borrow<K::Item>,
    {
        self.scores_keeping(kernel, items, &KeptWeights::default(), context)
    }

    /// As [`scores`](Self::scores), but weights that it sums stay in `kept` for later calls on the
    /// same machine.
    pub fn scores_keeping<K: Kernel>(
        &self,
        kernel: &K,
        items: &[impl Borrow<K::Item>],
        kept: &KeptWeights,
        context: &Context,
    ) -> Result<Vec<f64>>
    where
        T: Borrow<K::Item>,
    {
        let items = items.iter().map(Borrow::borrow).collect_vec();
        self.with_expansion(kernel, |expansion| {
            let sums = expansion.values(&items, kept, context)?;
            let biases = self.functions.iter().map(|one| one.bias).cycle();
            let scores = sums.iter().zip(biases).map(|(sum, bias)| sum.value + bias);
            let mut scores = scores.collect_vec();
            let ([function], false) = (&self.functions[..], self.settings.idf) else {
                return Ok(scores);
            };
            let is_uncertain =
                |sum: &Rounded| (sum.value + function.bias).abs() <= sum.error + UNDERFLOW;
            let items_at =
                |positions: &[usize]| positions.iter().map(|&at| items[at]).collect_vec();
            let mut uncertain = sums.iter().positions(is_uncertain).collect_vec();
            if let Some(closer) = expansion.closer_values(&items_at(&uncertain), kept, context)? {
                for (at, sum) in std::mem::take(&mut uncertain).into_iter().zip(closer) {
                    scores[at] = sum.value + function.bias;
                    uncertain.extend(is_uncertain(&sum).then_some(at));
                }
            }
            if uncertain.is_empty() {
                return Ok(scores);
            }
            let support = expansion.support;
            let exact = ExactFunction::new(kernel, support, function, self.settings, context)?;
            for (&at, score) in uncertain.iter().zip(exact.scores(&items_at(&uncertain))?) {
                scores[at] = score;
            }
            Ok(scores)
        })
    }

    /// Calls `work` with its functions, less their biases. [`Expansion::shares`] then tells what each
    /// letter of a word adds to a score.
    pub fn with_expansion<K: Kernel, R>(
        &self,
        kernel: &K,
        work: impl FnOnce(&Expansion<K>) -> R,
    ) -> R
    where
        T: Borrow<K::Item>,
    {
        let coefficients = self.functions.iter().map(|one| &one.coefficients[..]);
        work(&Expansion {
            kernel,
            support: &self.support.iter().map(T::borrow).collect_vec(),
            coefficients: &coefficients.collect_vec(),
            normalize: self.settings.normalize,
            idf: self.settings.idf,
        })
    }
}
