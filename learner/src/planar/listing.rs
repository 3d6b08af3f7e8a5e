//! The basis by its explicit features, as differences from the first example.

use super::independent::Space;
use super::sparse::{Index, Vector};
use itertools::Itertools;
use linsep_kernels::{Feature, Features};
use rustc_hash::FxHashMap;

/// Past either size the index would take hundreds of megabytes, and kernel values take over.
const MAX_AXES: usize = 500_000;
const MAX_TERMS: usize = 4_000_000;

#[derive(Clone, Debug)]
pub(super) struct Listing {
    /// The features seen so far, numbered in that order.
    pub axes: FxHashMap<Feature, usize>,
    pub origin: Vector,
    pub differences: Index,
    terms: usize,
}

impl Listing {
    pub fn new(origin: Features) -> Self {
        let mut listing = Self {
            axes: FxHashMap::default(),
            origin: Vector::of_integers(Vec::new()),
            differences: Index::default(),
            terms: 0,
        };
        listing.origin = listing.example(origin);
        listing
    }

    /// The vector from the origin to a point that may join the basis.
    pub fn example(&mut self, features: Features) -> Vector {
        let terms = features.into_iter().map(|(feature, value)| {
            let next = self.axes.len();
            (*self.axes.entry(feature).or_insert(next), value)
        });
        Vector::of_fractions(&terms.collect_vec()).minus(&self.origin)
    }

    /// The vector from the origin to a point. Its new features get axes that hold for it alone.
    pub fn query(&self, features: Features) -> Vector {
        let terms = (features.into_iter().zip(self.axes.len()..))
            .map(|((feature, value), new)| (*self.axes.get(&feature).unwrap_or(&new), value));
        Vector::of_fractions(&terms.collect_vec()).minus(&self.origin)
    }

    pub fn admit(&mut self, difference: Vector) {
        self.terms += difference.terms.len();
        self.differences.admit(difference);
    }

    /// About what it takes, with short features and small values.
    pub fn bytes(&self) -> usize {
        160 * self.axes.len() + 64 * (self.terms + self.origin.terms.len())
    }

    pub fn is_too_large(&self) -> bool {
        self.axes.len() > MAX_AXES || self.terms > MAX_TERMS
    }
}
