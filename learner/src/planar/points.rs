//! Inner products in feature space, with the first example as the origin.
//!
//! They come from explicit features while listing those is cheaper, and else from kernel values.
//! Both give the same numbers, so the choice changes no result.

use super::listing::Listing;
use super::row::Row;
use super::sieve::Space;
use super::sparse::Vector;
use super::{PlanarError, STEPS_FOR_THREADS};
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Context, Meter};
use linsep_kernels::{Error, Features, Kernel};
use rayon::prelude::*;
use std::borrow::Borrow;
use std::sync::OnceLock;

/// The budget for one kernel value or one list of features.
pub(super) type Allowance<'a> = &'a Context;

fn meter_of(allowance: Allowance<'_>) -> Meter<'_> {
    allowance.numeric_meter("a kernel value")
}

pub(super) fn most_steps(allowance: Allowance) -> u64 {
    meter_of(allowance).left()
}

/// A kernel does not say what it has spent, so its cost is found by trying allowances that start
/// here and grow by this factor.
const FIRST_ALLOWANCE: u64 = 2_500;
const GROWTH: u64 = 4;

/// Most steps of a list of features pay for its memory, so they are this much quicker.
const LISTING_DISCOUNT: u64 = 4;

/// A batch keeps the features of all its items, so longer lists than these are left to the kernel.
const MAX_FEATURES: usize = 8_192;

/// A listing within this many steps is always taken: small kernel values cost more than they charge.
const SHORT_LISTING: u64 = 10_000_000;

/// A listing that takes more steps is tried only if one kernel value takes as many.
const LONG_LISTING: u64 = 1_000_000_000;

/// A word or a tree, with what is known of it.
#[derive(Clone, Debug)]
pub(super) struct Point<T> {
    pub item: T,
    /// From the origin, if its features were listed.
    pub vector: Option<Vector>,
    values: OnceLock<Values>,
}

#[derive(Clone, Debug)]
struct Values {
    /// K(x, x).
    own: RBig,
    /// K(x, b₀).
    with_origin: RBig,
    /// Roughly what K(x, x) took.
    steps: u64,
}

impl<T> Point<T> {
    fn new(item: T, vector: Option<Vector>) -> Self {
        let values = OnceLock::new();
        Self {
            item,
            vector,
            values,
        }
    }
}

/// A basis that is not empty, under a kernel.
#[derive(Clone, Debug)]
pub(super) struct Basis<K, T> {
    pub kernel: K,
    /// The origin comes first.
    pub points: Vec<Point<T>>,
    pub listing: Option<Listing>,
}

/// A basis with the allowance for one kernel value.
pub(super) struct Metered<'a, B> {
    pub basis: B,
    pub allowance: Allowance<'a>,
}

impl<K: Kernel, T: Borrow<K::Item> + Sync> Basis<K, T> {
    /// The basis of one item. Each later item is expected to meet `products` others.
    pub fn new(kernel: K, origin: T, products: usize, allowance: Allowance) -> Self {
        let features = cheap_features(&kernel, origin.borrow(), products, allowance);
        Self {
            kernel,
            points: vec![Point::new(origin, None)],
            listing: features.map(Listing::new),
        }
    }

    /// A point that may join the basis.
    pub fn example(&mut self, item: T, products: usize, allowance: Allowance) -> Point<T> {
        let vector = self.listing.as_mut().and_then(|listing| {
            let features = cheap_features(&self.kernel, item.borrow(), products, allowance)?;
            Some(listing.example(features))
        });
        Point::new(item, vector)
    }

    /// A point to be measured.
    pub fn query<'a>(&self, item: &'a K::Item, allowance: Allowance) -> Point<&'a K::Item> {
        let vector = self.listing.as_ref().and_then(|listing| {
            let features = cheap_features(&self.kernel, item, self.points.len(), allowance)?;
            Some(listing.query(features))
        });
        Point::new(item, vector)
    }

    /// The products of `point` with the basis and with itself.
    pub fn row<Q: Borrow<K::Item> + Sync>(
        &self,
        point: &Point<Q>,
        allowance: Allowance,
        meter: &mut Meter,
    ) -> Result<Row, PlanarError> {
        let row = match (&self.listing, &point.vector) {
            (Some(listing), Some(vector)) => listing.differences.row(vector, meter)?,
            _ => {
                let products = self.products(point, &self.points[1..], allowance, meter)?;
                let origin = self.values(&self.points[0], allowance)?;
                let values = self.values(point, allowance)?;
                let own = &values.own + &origin.own - &values.with_origin * RBig::from(2);
                Row::of_fractions(&products, &own)
            }
        };
        let listed = point.vector.as_ref().map_or(0, Vector::holding_steps);
        meter.spend(row.holding_steps() + listed)?;
        Ok(row)
    }

    /// K(x, y) − K(x, b₀) − K(b₀, y) + K(b₀, b₀) for each y of `others`.
    fn products<Q: Borrow<K::Item> + Sync>(
        &self,
        x: &Point<Q>,
        others: &[Point<T>],
        allowance: Allowance,
        meter: &mut Meter,
    ) -> Result<Vec<RBig>, PlanarError> {
        let values = self.values(x, allowance)?;
        let shift = &self.values(&self.points[0], allowance)?.own - &values.with_origin;
        let theirs: Vec<_> = (others.iter().map(|y| self.values(y, allowance))).try_collect()?;
        let pair_steps = |y: &&Values| y.steps.isqrt() * values.steps.isqrt();
        let steps = theirs.iter().map(pair_steps).fold(0, u64::saturating_add);
        meter.spend(steps)?;
        let product = |(y, of_y): (&Point<T>, &Values)| {
            let value =
                (self.kernel).value(x.item.borrow(), y.item.borrow(), &mut meter_of(allowance))?;
            Ok(value - &of_y.with_origin + &shift)
        };
        let products: Vec<_> = if steps < STEPS_FOR_THREADS {
            others.iter().zip(theirs).map(product).collect()
        } else {
            others.par_iter().zip(theirs).map(product).collect()
        };
        products.into_iter().collect()
    }

    fn values<'a, Q: Borrow<K::Item>>(
        &self,
        point: &'a Point<Q>,
        allowance: Allowance,
    ) -> Result<&'a Values, Error> {
        if let Some(values) = point.values.get() {
            return Ok(values);
        }
        let x = point.item.borrow();
        let mut meter = meter_of(allowance);
        let own = self.kernel.value(x, x, &mut meter)?;
        let steps = meter.spent().max(FIRST_ALLOWANCE / 2);
        let values = Values {
            own,
            with_origin: (self.kernel).value(
                x,
                self.points[0].item.borrow(),
                &mut meter_of(allowance),
            )?,
            steps,
        };
        Ok(point.values.get_or_init(|| values))
    }
}

impl<K: Kernel, T: Borrow<K::Item> + Sync> Space for Metered<'_, &mut Basis<K, T>> {
    type Point = Point<T>;

    fn row(&self, point: &Point<T>, meter: &mut Meter) -> Result<Row, PlanarError> {
        self.basis.row(point, self.allowance, meter)
    }

    fn with_last(&self, point: &Point<T>, meter: &mut Meter) -> Result<RBig, PlanarError> {
        if let (Some(listing), Some(vector)) = (&self.basis.listing, &point.vector) {
            return listing.differences.with_last(vector, meter);
        }
        let last = &self.basis.points[self.basis.points.len() - 1..];
        let mut products = self.basis.products(point, last, self.allowance, meter)?;
        Ok(products.remove(0))
    }

    fn admit(&mut self, mut point: Point<T>) {
        match (&mut self.basis.listing, point.vector.take()) {
            (Some(listing), Some(vector)) if !listing.is_too_large() => listing.admit(vector),
            (listing, _) => *listing = None,
        }
        self.basis.points.push(point);
    }
}

/// Growing allowances, of which the last is `most`.
fn growing(most: u64) -> impl Iterator<Item = u64> {
    let steps = itertools::iterate(FIRST_ALLOWANCE, |steps| steps.saturating_mul(GROWTH));
    let below = steps.take_while(move |&steps| steps < most);
    below.chain([most])
}

/// The features of `x`, if they are orthonormal and cost less than `products` kernel values.
fn cheap_features<K: Kernel>(
    kernel: &K,
    x: &K::Item,
    products: usize,
    allowance: Allowance,
) -> Option<Features> {
    let (meter, most) = (meter_of(allowance), most_steps(allowance));
    let mut failed_with = 0;
    for trial in growing(most) {
        let worth = trial.saturating_mul(LISTING_DISCOUNT * (products as u64 + 2));
        let steps = (worth.clamp(SHORT_LISTING, LONG_LISTING.max(trial))).min(most);
        if steps > failed_with
            && let Ok(features) = kernel.features(x, &mut meter.allowing(steps))
        {
            let orthonormal = features.keys().all(|f| kernel.weight(f).is_one());
            return (orthonormal && features.len() <= MAX_FEATURES).then_some(features);
        }
        failed_with = steps;
        if steps == most || kernel.value(x, x, &mut meter.allowing(trial)).is_ok() {
            break;
        }
    }
    None
}
