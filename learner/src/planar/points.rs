//! Inner products in feature space, with the first example as the origin.
//!
//! They come from explicit features while listing those is cheaper, and else from kernel values.
//! Both give the same numbers, so the choice changes no result.

use super::independent::Space;
use super::listing::Listing;
use super::row::Row;
use super::sparse::Vector;
use super::{STEPS_FOR_THREADS, unless_cancelled};
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Context, Meter, Result};
use linsep_kernels::{Features, Kernel};
use rayon::prelude::*;
use std::borrow::Borrow;
use std::sync::OnceLock;

/// Small kernel values cost more than they charge, and count as this many steps.
const LEAST_STEPS: u64 = 1_250;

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

impl<K: Kernel, T: Borrow<K::Item> + Sync> Basis<K, T> {
    /// The basis of one item. Each later item is expected to meet `products` others.
    pub fn new(kernel: K, origin: T, products: usize, context: &Context) -> Result<Self> {
        let features = cheap_features(&kernel, origin.borrow(), products, context)?;
        Ok(Self {
            kernel,
            points: vec![Point::new(origin, None)],
            listing: features.map(Listing::new),
        })
    }

    /// A point that may join the basis.
    pub fn example(&mut self, item: T, products: usize, context: &Context) -> Result<Point<T>> {
        let features = self.features(item.borrow(), products, context)?;
        let listed = self.listing.as_mut().zip(features);
        Ok(Point::new(
            item,
            listed.map(|(listing, features)| listing.example(features)),
        ))
    }

    /// A point to be measured.
    pub fn query<'a>(&self, item: &'a K::Item, context: &Context) -> Result<Point<&'a K::Item>> {
        let features = self.features(item, self.points.len(), context)?;
        let listed = self.listing.as_ref().zip(features);
        Ok(Point::new(
            item,
            listed.map(|(listing, features)| listing.query(features)),
        ))
    }

    fn features(
        &self,
        x: &K::Item,
        products: usize,
        context: &Context,
    ) -> Result<Option<Features>> {
        match self.listing {
            Some(_) => cheap_features(&self.kernel, x, products, context),
            None => Ok(None),
        }
    }

    /// Gives up at once if the kernel values of `items` with the basis as it is would not fit.
    /// `roots` keeps, from call to call, the square root of what each is known to charge.
    pub fn foresee<Q: Borrow<K::Item>>(
        &self,
        items: &[Q],
        roots: &mut Vec<u64>,
        meter: &Meter,
    ) -> Result<()> {
        if self.listing.is_some() {
            return Ok(());
        }
        if roots.is_empty() {
            let root = |x: &Q| {
                steps_of_value(&self.kernel, x.borrow(), 0, meter.context()).map(u64::isqrt)
            };
            *roots = items.iter().map(root).try_collect()?;
        }
        let known = self.points[1..]
            .iter()
            .filter_map(|point| point.values.get());
        let of_basis: u64 = known.map(|values| values.steps.isqrt()).sum();
        let of_items: u64 = roots.iter().rev().take(items.len()).sum();
        meter.clone().spend(of_basis.saturating_mul(of_items))
    }

    /// The products of `point` with the basis and with itself.
    pub fn row_of<Q: Borrow<K::Item> + Sync>(
        &self,
        point: &Point<Q>,
        meter: &mut Meter,
    ) -> Result<Row> {
        let context = meter.context();
        let row = match (&self.listing, &point.vector) {
            (Some(listing), Some(vector)) => listing.differences.row(vector, meter)?,
            _ => {
                let products = self.products(point, &self.points[1..], meter)?;
                let origin = self.values(&self.points[0], context)?;
                let values = self.values(point, context)?;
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
        meter: &mut Meter,
    ) -> Result<Vec<RBig>> {
        let context = meter.context();
        let values = self.values(x, context)?;
        let shift = &self.values(&self.points[0], context)?.own - &values.with_origin;
        let theirs: Vec<_> = (others.iter().map(|y| self.values(y, context))).try_collect()?;
        let pair_steps = |y: &&Values| y.steps.isqrt() * values.steps.isqrt();
        let steps = theirs.iter().map(pair_steps).fold(0, u64::saturating_add);
        meter.spend(steps)?;
        let product = |(y, of_y): (&Point<T>, &Values)| {
            let value =
                (self.kernel).value(x.item.borrow(), y.item.borrow(), &mut meter_of(context))?;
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
        context: &Context,
    ) -> Result<&'a Values> {
        if let Some(values) = point.values.get() {
            return Ok(values);
        }
        let x = point.item.borrow();
        let mut meter = meter_of(context);
        let own = self.kernel.value(x, x, &mut meter)?;
        let steps = meter.spent().max(LEAST_STEPS);
        let values = Values {
            own,
            with_origin: (self.kernel).value(
                x,
                self.points[0].item.borrow(),
                &mut meter_of(context),
            )?,
            steps,
        };
        Ok(point.values.get_or_init(|| values))
    }
}

impl<K: Kernel, T: Borrow<K::Item> + Sync> Space for Basis<K, T> {
    type Point = Point<T>;

    fn row(&self, point: &Point<T>, meter: &mut Meter) -> Result<Row> {
        self.row_of(point, meter)
    }

    fn with_last(&self, point: &Point<T>, meter: &mut Meter) -> Result<RBig> {
        if let (Some(listing), Some(vector)) = (&self.listing, &point.vector) {
            return listing.differences.with_last(vector, meter);
        }
        let last = &self.points[self.points.len() - 1..];
        let mut products = self.products(point, last, meter)?;
        Ok(products.remove(0))
    }

    fn admit(&mut self, mut point: Point<T>) {
        match (&mut self.listing, point.vector.take()) {
            (Some(listing), Some(vector)) if !listing.is_too_large() => listing.admit(vector),
            (listing, _) => *listing = None,
        }
        self.points.push(point);
    }
}

/// The budget of one kernel value or one list of features.
fn meter_of(context: &Context) -> Meter<'_> {
    context.numeric_meter("a kernel value")
}

/// What K(x, x) charges, or at least what it has asked for on passing `most` steps.
fn steps_of_value<K: Kernel>(kernel: &K, x: &K::Item, most: u64, context: &Context) -> Result<u64> {
    let mut meter = meter_of(context).allowing(most);
    unless_cancelled(kernel.value(x, x, &mut meter))?;
    Ok(meter.spent().max(LEAST_STEPS))
}

/// The features of `x`, if they are orthonormal and cost less than `products` kernel values.
fn cheap_features<K: Kernel>(
    kernel: &K,
    x: &K::Item,
    products: usize,
    context: &Context,
) -> Result<Option<Features>> {
    let meter = meter_of(context);
    let list = |steps: u64| {
        unless_cancelled(kernel.features(x, &mut meter.allowing(steps.min(meter.left()))))
    };
    let mut features = list(SHORT_LISTING)?;
    if features.is_none() {
        let values = LISTING_DISCOUNT * (products as u64 + 2);
        let steps = steps_of_value(kernel, x, LONG_LISTING / values, context)?;
        let worth = steps.saturating_mul(values).min(LONG_LISTING.max(steps));
        if worth > SHORT_LISTING {
            features = list(worth)?;
        }
    }
    let is_orthonormal = |features: &Features| features.keys().all(|f| kernel.weight(f).is_one());
    Ok(features.filter(|features| features.len() <= MAX_FEATURES && is_orthonormal(features)))
}
