//! The interface of all kernels.

use dashu_ratio::RBig;
use linsep_base::{Meter, Result};

use crate::feature::{Feature, Features, inner_product};
use crate::on_words::term::TermWords;
use crate::plan::interface::Plans;
use crate::plan::job::Job;
use crate::plan::pairwise::exact_plan;
use crate::rows::interface::FeatureRows;

/// A kernel: K(x, y) = Σ weight(f)·φ_f(x)·φ_f(y) over its features f.
///
/// # Example
/// A kernel of one's own works wherever the built-in ones do.
/// ```
/// use dashu_ratio::RBig;
/// use linsep_kernels::{Meter, Features, Gram, Kernel, Error, Pattern};
///
/// struct FirstLetter;
///
/// impl Kernel for FirstLetter {
///     type Item = [u32];
///
///     fn features(&self, x: &[u32], _: &mut Meter) -> Result<Features, Error> {
///         let first = x.first().map(|&a| (Pattern::Word(vec![a]).into(), RBig::ONE));
///         Ok(first.into_iter().collect())
///     }
/// }
///
/// let matrix = Gram::new(&FirstLetter).square(&[vec![0, 1], vec![0], vec![1]])?;
/// assert_eq!(matrix.row(0), [1.0, 1.0, 0.0]);
/// # Ok::<(), Error>(())
/// ```
pub trait Kernel: Send + Sync {
    /// What the kernel compares: `[u32]` for words, [`Tree`](crate::Tree) for trees.
    type Item: ?Sized + Sync;

    /// The non-zero features of `x`. There may be exponentially many.
    ///
    /// # Errors
    /// If listing them takes more than `meter` allows.
    fn features(&self, x: &Self::Item, meter: &mut Meter) -> Result<Features>;

    /// The exact value K(x, y). By default it is summed over the features; the built-in
    /// kernels use recurrences instead.
    ///
    /// # Errors
    /// If it takes more than `meter` allows.
    fn value(&self, x: &Self::Item, y: &Self::Item, meter: &mut Meter) -> Result<RBig> {
        let (x, y) = (self.features(x, meter)?, self.features(y, meter)?);
        Ok(inner_product(&x, &y, |feature| self.weight(feature)))
    }

    /// The positive weight of a feature in the inner product. It lets features stay whole counts,
    /// as under `subtree-count`, where a pattern of k productions weighs λᵏ.
    fn weight(&self, _feature: &Feature) -> RBig {
        RBig::ONE
    }

    /// Its terms, if it is a sum.
    #[doc(hidden)]
    fn terms(&self) -> Option<Vec<&dyn Kernel<Item = Self::Item>>> {
        None
    }

    /// If it is a built-in kernel on words, `items` as it reads them.
    #[doc(hidden)]
    fn as_words<'a>(&'a self, _items: &[&'a Self::Item]) -> Option<TermWords<'a>> {
        None
    }

    /// If its features are the counts of labels, this calls `visit` with each label of `x`, and
    /// returns what such a feature weighs.
    #[doc(hidden)]
    fn labels(&self, _x: &Self::Item, _visit: &mut dyn FnMut(&str)) -> Option<f64> {
        None
    }

    /// Orders the inputs of a Gram matrix, so that neighbours cost about the same.
    #[doc(hidden)]
    fn size(&self, _x: &Self::Item) -> usize {
        0
    }

    /// The ways to fill a Gram matrix, whose results add up. By default exact values are rounded.
    /// Only this crate can name the types.
    #[doc(hidden)]
    fn plans<'a>(&'a self, items: &'a [&'a Self::Item], job: Job<'a>) -> Result<Plans<'a>> {
        Ok(exact_plans(self, items, job))
    }

    /// For [`Gram::rows`](crate::Gram::rows).
    #[doc(hidden)]
    fn rows(
        &self,
        _items: &[&Self::Item],
        _most_steps: usize,
        _job: Job<'_>,
    ) -> Result<Option<Box<dyn FeatureRows>>> {
        Ok(None)
    }
}

/// Fills a Gram matrix by rounding the kernel's exact values, one pair of inputs at a time.
pub(crate) fn exact_plans<'a, K: Kernel + ?Sized>(
    kernel: &'a K,
    items: &'a [&'a K::Item],
    job: Job<'a>,
) -> Plans<'a> {
    let size = |input: usize| kernel.size(items[input]);
    let value =
        move |i: usize, j: usize, meter: &mut Meter| kernel.value(items[i], items[j], meter);
    vec![exact_plan(job, size, value)]
}
