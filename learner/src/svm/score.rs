//! The scores of a trained machine.

use std::borrow::Borrow;

use itertools::Itertools;
use linsep_base::{Context, Result};
use linsep_kernels::{Gram, Kernel};

use super::exact::Exact;
use super::space::{Explicit, Space};
use super::{Settings, Svm};

/// Scores are computed in batches of about this many kernel values.
const BATCH_ENTRIES: usize = 1 << 23;
/// Ten times the relative error that a Gram matrix allows itself.
const ROUNDING: f64 = 1e-8;

/// The class that the scores of one item stand for: of two, 1 if the only score is above zero; of
/// more, the first with the greatest. Linear.
///
/// ```
/// use linsep_learner::svm::best_class;
/// assert_eq!([best_class(&[0.0]), best_class(&[0.1]), best_class(&[-2.0, -3.0, -1.0])], [0, 1, 2]);
/// ```
pub fn best_class<S: PartialOrd + Default>(scores: &[S]) -> usize {
    match scores {
        [only] => usize::from(*only > S::default()),
        _ => (0..scores.len()).fold(
            0,
            |best, at| if scores[at] > scores[best] { at } else { best },
        ),
    }
}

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
    /// trained with. An item takes a kernel value with each support vector, unless the
    /// features are few enough for linear time. Where rounding could
    /// decide between two classes, the score is computed again exactly.
    pub fn scores<K: Kernel>(
        &self,
        kernel: &K,
        items: &[impl Borrow<K::Item>],
        context: &Context,
    ) -> Result<Vec<f64>>
    where
        T: Borrow<K::Item>,
    {
        let support = self.support.iter().map(T::borrow).collect_vec();
        let items = items.iter().map(Borrow::borrow).collect_vec();
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let (both, Settings { normalize, idf, .. }) =
            ([&support[..], &items].concat(), self.settings);
        // Few items do not repay listing the features of the support.
        let partners = if idf {
            support.len()
        } else {
            support.len().min(items.len())
        };
        let mut sums = match Explicit::new(kernel, &both, partners, (normalize, idf), context)? {
            Some(space) => self.feature_sums(&space),
            None => self.kernel_sums(kernel, &support, &items, context)?,
        };
        for (sum, function) in sums.iter_mut().zip(self.functions.iter().cycle()) {
            sum.value += function.bias;
        }
        if let ([function], false) = (&self.functions[..], idf) {
            let is_doubtful = |sum: &Sum| sum.value.abs() <= ROUNDING * sum.size + 1e-280;
            let doubtful = sums.iter().positions(is_doubtful).collect_vec();
            if !doubtful.is_empty() {
                let exact = Exact::new(kernel, &support, function, self.settings, context)?;
                let queries = doubtful.iter().map(|&at| items[at]).collect_vec();
                for (at, score) in doubtful.into_iter().zip(exact.scores(&queries)?) {
                    sums[at].value = score;
                }
            }
        }
        Ok(sums.into_iter().map(|sum| sum.value).collect())
    }

    /// `space` has the support and then the items.
    fn feature_sums(&self, space: &Explicit) -> Vec<Sum> {
        let (first, width) = (self.support.len(), self.functions.len());
        let mut sums = vec![Sum::default(); (space.len() - first) * width];
        for (place, function) in self.functions.iter().enumerate() {
            let (mut weights, mut reach) = (vec![0.0; space.width()], 0.0);
            for (point, &coefficient) in function.coefficients.iter().enumerate() {
                space.add(&mut weights, point, coefficient);
                reach += coefficient.abs() * space.square(point).sqrt();
            }
            for (point, sums) in (first..).zip(sums.chunks_mut(width)) {
                sums[place] = Sum {
                    value: space.dot(&weights, point),
                    size: reach * space.square(point).sqrt() * space.precision() / ROUNDING,
                };
            }
        }
        sums
    }

    fn kernel_sums<K: Kernel>(
        &self,
        kernel: &K,
        support: &[&K::Item],
        items: &[&K::Item],
        context: &Context,
    ) -> Result<Vec<Sum>> {
        let quiet = context.quiet();
        let gram = Gram::new(kernel).normalize(self.settings.normalize);
        let gram = gram.context(&quiet);
        let (mut sums, mut done) = (Vec::new(), 0);
        for batch in items.chunks(BATCH_ENTRIES.div_ceil(support.len() + 1)) {
            context.report("predicting", done, Some(items.len() as u64))?;
            done += batch.len() as u64;
            let matrix = gram.cross(batch, support)?;
            for (row, function) in (0..batch.len()).cartesian_product(&self.functions) {
                let terms = matrix.row(row).iter().zip(&function.coefficients);
                sums.push(Sum::of(terms.map(|(value, factor)| value * factor)));
            }
        }
        Ok(sums)
    }
}

/// A sum, with that of the sizes of its terms, which bounds its rounding.
#[derive(Clone, Copy, Default)]
struct Sum {
    value: f64,
    size: f64,
}

impl Sum {
    fn of(terms: impl Iterator<Item = f64>) -> Self {
        terms.fold(Self::default(), |sum, term| Self {
            value: sum.value + term,
            size: sum.size + term.abs(),
        })
    }
}
