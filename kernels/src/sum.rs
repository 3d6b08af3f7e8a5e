//! Sums of kernels.

use std::fmt;
use std::sync::Arc;

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Meter, Result};

use crate::feature::{Feature, Features};
use crate::kernel::{Kernel, exact_plans};
use crate::plan::interface::Plans;
use crate::plan::job::Job;
use crate::rows::interface::FeatureRows;
use crate::tree::flat::Tree;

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

    fn features(&self, x: &I, meter: &mut Meter) -> Result<Features> {
        if let [only] = &self.terms[..] {
            return only.features(x, meter);
        }
        let mut all = Features::new();
        for (index, kernel) in self.terms.iter().enumerate() {
            for (mut feature, value) in kernel.features(x, meter)? {
                // Term t of a nested sum that is our term i of n becomes t·n + i, so all stay
                // apart.
                feature.term = feature.term * self.terms.len() + index;
                all.insert(feature, value);
            }
        }
        Ok(all)
    }

    fn value(&self, x: &I, y: &I, meter: &mut Meter) -> Result<RBig> {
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

    fn terms(&self) -> Option<Vec<&dyn Kernel<Item = I>>> {
        Some(self.terms.iter().map(|term| &**term as _).collect())
    }

    fn size(&self, x: &I) -> usize {
        let sizes = self.terms.iter().map(|term| term.size(x));
        sizes.max().unwrap_or(0)
    }

    fn plans<'a>(&'a self, items: &'a [&'a I], job: Job<'a>) -> Result<Plans<'a>> {
        let terms = self.terms.iter().map(|term| term.plans(items, job));
        let plans: Plans<'a> = terms.flatten_ok().try_collect()?;
        if plans.len() > 1 && plans.iter().any(|plan| plan.is_signed()) {
            // Terms that cancel have to be added before they are rounded.
            return Ok(exact_plans(self, items, job));
        }
        Ok(plans)
    }

    fn rows(
        &self,
        items: &[&I],
        most_steps: usize,
        job: Job<'_>,
    ) -> Result<Option<Box<dyn FeatureRows>>> {
        match &self.terms[..] {
            [only] => only.rows(items, most_steps, job),
            _ => Ok(None),
        }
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
