//! The interface of all kernels, and their sums.

use std::fmt;
use std::sync::Arc;

use dashu_ratio::RBig;
use itertools::Itertools;

use crate::gram::{Job, Plans, exact_plan};
use crate::{Error, Feature, Features, Meter, Tree};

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
    /// What the kernel compares: `[u32]` for words, [`Tree`] for trees.
    type Item: ?Sized + Sync;

    /// The non-zero features of `x`. There may be exponentially many.
    ///
    /// # Errors
    /// If listing them takes more than `meter` allows.
    fn features(&self, x: &Self::Item, meter: &mut Meter) -> Result<Features, Error>;

    /// The exact value K(x, y). By default it is summed over the features; the built-in
    /// kernels use recurrences instead.
    ///
    /// # Errors
    /// If it takes more than `meter` allows.
    fn value(&self, x: &Self::Item, y: &Self::Item, meter: &mut Meter) -> Result<RBig, Error> {
        let (x, y) = (self.features(x, meter)?, self.features(y, meter)?);
        let terms = x
            .iter()
            .filter_map(|(feature, value)| Some(y.get(feature)? * value * self.weight(feature)));
        Ok(terms.fold(RBig::ZERO, |sum, term| sum + term))
    }

    /// The positive weight of a feature in the inner product. It lets features stay whole counts,
    /// as under `subtree-count`, where a pattern of k productions weighs λᵏ.
    fn weight(&self, _feature: &Feature) -> RBig {
        RBig::ONE
    }

    /// Orders the inputs of a Gram matrix, so that neighbours cost about the same.
    #[doc(hidden)]
    fn size(&self, _x: &Self::Item) -> usize {
        0
    }

    /// How to fill a Gram matrix. Only this crate can name the types.
    #[doc(hidden)]
    fn plans<'a>(&'a self, items: &'a [&'a Self::Item], job: Job<'a>) -> Result<Plans<'a>, Error> {
        Ok(vec![exact_plan(
            job,
            |i| self.size(items[i]),
            move |i, j, meter| self.value(items[i], items[j], meter),
        )])
    }
}

/// A built-in kernel on words, or a sum of them.
pub type WordKernel = Sum<[u32]>;

/// A built-in kernel on trees, or a sum of them.
pub type TreeKernel = Sum<Tree>;

/// A sum of kernels on `I`. Its feature space is theirs side by side.
///
/// ```
/// use linsep_kernels::{Meter, Kernel, KernelSpec, Params, Sum};
///
/// let parikh = KernelSpec::new("parikh", Params::default())?.on_words()?;
/// let twice = Sum::of(parikh.clone()).plus(parikh);
/// assert_eq!(twice.value(&[7, 7], &[7], &mut Meter::default())?, 4.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sum<I: ?Sized> {
    terms: Vec<Arc<dyn Kernel<Item = I>>>,
}

impl<I: ?Sized + Sync> Sum<I> {
    /// The sum whose one term is `kernel`.
    pub fn of(kernel: impl Kernel<Item = I> + 'static) -> Self {
        Self::default().plus(kernel)
    }

    /// This sum with one more term.
    #[must_use]
    pub fn plus(mut self, kernel: impl Kernel<Item = I> + 'static) -> Self {
        self.terms.push(Arc::new(kernel));
        self
    }
}

impl<I: ?Sized + Sync> Kernel for Sum<I> {
    type Item = I;

    fn features(&self, x: &I, meter: &mut Meter) -> Result<Features, Error> {
        if let [only] = &self.terms[..] {
            return only.features(x, meter);
        }
        let mut all = Features::new();
        for (index, kernel) in self.terms.iter().enumerate() {
            for (mut feature, value) in kernel.features(x, meter)? {
                // Interleaving keeps the terms of nested sums apart.
                feature.term = feature.term * self.terms.len() + index;
                all.insert(feature, value);
            }
        }
        Ok(all)
    }

    fn value(&self, x: &I, y: &I, meter: &mut Meter) -> Result<RBig, Error> {
        let mut values = self.terms.iter().map(|term| term.value(x, y, meter));
        values.try_fold(RBig::ZERO, |sum, value| Ok(sum + value?))
    }

    fn weight(&self, feature: &Feature) -> RBig {
        match &self.terms[..] {
            [] => RBig::ONE,
            [only] => only.weight(feature),
            terms => terms[feature.term % terms.len()].weight(&Feature {
                term: feature.term / terms.len(),
                pattern: feature.pattern.clone(),
            }),
        }
    }

    fn size(&self, x: &I) -> usize {
        let sizes = self.terms.iter().map(|term| term.size(x));
        sizes.max().unwrap_or(0)
    }

    fn plans<'a>(&'a self, items: &'a [&'a I], job: Job<'a>) -> Result<Plans<'a>, Error> {
        let terms = self.terms.iter().map(|term| term.plans(items, job));
        let plans: Plans<'a> = terms.flatten_ok().try_collect()?;
        if plans.len() > 1 && plans.iter().any(|plan| plan.is_signed()) {
            // Terms that cancel have to be added before they are rounded.
            return Ok(vec![exact_plan(
                job,
                |i| self.size(items[i]),
                move |i, j, meter| self.value(items[i], items[j], meter),
            )]);
        }
        Ok(plans)
    }
}

impl<I: ?Sized> FromIterator<Box<dyn Kernel<Item = I>>> for Sum<I> {
    fn from_iter<T: IntoIterator<Item = Box<dyn Kernel<Item = I>>>>(terms: T) -> Self {
        let terms = terms.into_iter().map(Arc::from).collect();
        Self { terms }
    }
}

impl<I: ?Sized> Default for Sum<I> {
    /// The kernel that is 0 everywhere.
    fn default() -> Self {
        Self { terms: Vec::new() }
    }
}

impl<I: ?Sized> Clone for Sum<I> {
    fn clone(&self) -> Self {
        let terms = self.terms.clone();
        Self { terms }
    }
}

impl<I: ?Sized> fmt::Debug for Sum<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sum of {} kernels", self.terms.len())
    }
}
