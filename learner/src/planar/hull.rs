//! An affine hull that is not empty: how it grows, and how a point is proved to lie in it.

use super::factor::LANES;
use super::gram::Projection;
use super::independent::{IndependentSet, Stop};
use super::modular::Prime;
use super::normals::Normals;
use super::points::Basis;
use super::row::Row;
use super::sparse::Vector;
use super::{TASK, reserve_held, unless_cancelled};
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Context, Meter, Result};
use linsep_kernels::Kernel;
use std::borrow::Borrow;

/// How many items share one budget, and one round of primes.
pub(super) const BATCH: usize = 1024;

/// How far the rank is expected to grow yet, when choosing between features and kernel values.
const EXPECTED_GROWTH: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Hull<K, T> {
    pub basis: Basis<K, T>,
    pub independent: IndependentSet,
}

/// The items of a batch that are no members, in order.
#[derive(Default)]
pub(super) struct Outsiders {
    pub places: Vec<usize>,
    vectors: Vec<Option<Vector>>,
    rows: Vec<Row>,
}

/// What one call carries from batch to batch.
pub(super) struct Work<'a> {
    /// What is left for this batch.
    pub meter: Meter<'a>,
    /// Of the hull as it once was, so what they contain is a member.
    normals: Option<Normals>,
}

impl<'a> Work<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self {
            meter: context.numeric_meter(TASK),
            normals: None,
        }
    }

    /// Renews the budget, less the memory of the Gram matrix.
    fn start_batch(&mut self, gram: &[Row]) -> Result<()> {
        self.meter = self.meter.context().numeric_meter(TASK);
        let held = gram.iter().map(Row::holding_steps).sum();
        self.meter.spend(held)?;
        reserve_held(&self.meter, held)
    }

    /// A budget of its own for trying to do without `projection`.
    fn half_of(&self, projection: &Projection) -> Meter<'a> {
        let budget = self.meter.spent() + self.meter.left();
        self.meter.allowing(projection.steps().min(budget) / 2)
    }

    fn knows_as_member(&mut self, vector: Option<&Vector>) -> Result<bool> {
        match (&self.normals, vector) {
            (Some(normals), Some(vector)) => normals.contains(vector, &mut self.meter),
            _ => Ok(false),
        }
    }
}

impl<K: Kernel, T: Borrow<K::Item> + Sync> Hull<K, T> {
    /// The hull of a sample that is not empty.
    pub fn learn(kernel: K, sample: &[T], prime: Prime, mut work: Work) -> Result<Self, Stop>
    where
        T: Clone,
    {
        let context = work.meter.context();
        let products = |rank: usize| sample.len().min(rank + EXPECTED_GROWTH);
        let mut hull = Self {
            basis: Basis::new(kernel, sample[0].clone(), products(0), context)?,
            independent: IndependentSet::new(prime),
        };
        let mut done = 1;
        for batch in sample[1..].chunks(BATCH) {
            work.start_batch(&hull.independent.gram)?;
            let (mut suspects, mut rows, mut roots) = (Vec::new(), Vec::new(), Vec::new());
            for (start, items) in (0..).step_by(LANES).zip(batch.chunks(LANES)) {
                let (basis, mut points) = (&mut hull.basis, Vec::new());
                basis.foresee(&batch[start..], &mut roots, &work.meter)?;
                for item in items {
                    let point =
                        basis.example(item.clone(), products(basis.points.len()), context)?;
                    if !work.knows_as_member(point.vector.as_ref())? {
                        points.push(point);
                    }
                }

                for suspect in hull.independent.offer(basis, points, &mut work.meter)? {
                    if !suspect.row.repeats(&hull.independent.gram) {
                        suspects.push(suspect.point.vector);
                        rows.push(suspect.row);
                    }
                }
                done += items.len() as u64;
                context.report(TASK, done, Some(sample.len() as u64))?;
            }
            let vectors = suspects.iter().map(Option::as_ref).collect_vec();
            if hull.confirm(&vectors, &rows, &mut work)?.contains(&false) {
                return Err(Stop::Unlucky);
            }
        }
        Ok(hull)
    }

    pub fn outsiders<Q: Borrow<K::Item>>(&self, batch: &[Q], work: &mut Work) -> Result<Outsiders> {
        work.start_batch(&self.independent.gram)?;
        self.basis.foresee(batch, &mut Vec::new(), &work.meter)?;
        let (mut points, mut rows) = (Vec::new(), Vec::new());
        for (place, item) in batch.iter().enumerate() {
            let point = self.basis.query(item.borrow(), work.meter.context())?;
            if work.knows_as_member(point.vector.as_ref())? {
                continue;
            }
            let row = self.basis.row_of(&point, &mut work.meter)?;
            if !row.repeats(&self.independent.gram) {
                rows.push(row);
                points.push((place, point.vector));
            }
        }
        let mut members = self.independent.suspects(&rows, &mut work.meter)?;
        let suspects = members.iter().positions(|&suspect| suspect).collect_vec();
        let (vectors, their_rows): (Vec<_>, Vec<_>) = suspects
            .iter()
            .map(|&i| (points[i].1.as_ref(), rows[i].clone()))
            .unzip();
        for (i, member) in suspects
            .into_iter()
            .zip(self.confirm(&vectors, &their_rows, work)?)
        {
            members[i] = member;
        }
        let mut outsiders = Outsiders::default();
        for ((place, vector), row, member) in itertools::izip!(points, rows, members) {
            if !member {
                outsiders.places.push(place);
                outsiders.vectors.push(vector);
                outsiders.rows.push(row);
            }
        }
        Ok(outsiders)
    }

    /// By the normals if that takes under half the work, and else by the Gram matrix.
    pub fn squared_distances(&self, outsiders: &Outsiders, work: &mut Work) -> Result<Vec<RBig>> {
        let projection = Projection::new(&self.independent.gram, &outsiders.rows);
        if let Some(listing) = &self.basis.listing
            && listing.axes.len() < 2 * self.independent.gram.len()
            && !outsiders.rows.is_empty()
            && let Some(vectors) = outsiders
                .vectors
                .iter()
                .map(Option::as_ref)
                .collect::<Option<Vec<_>>>()
        {
            let mut trial = work.half_of(&projection);
            if work.normals.is_none() {
                work.normals = unless_cancelled(Normals::of(listing, &mut trial))?;
            }
            if let Some(normals) = &work.normals
                && let Some(found) =
                    unless_cancelled(normals.squared_distances(&vectors, &mut trial))?
            {
                return Ok(found);
            }
        }
        projection.distances(&mut work.meter)
    }

    /// Whether each suspect is a member, by the cheapest of three proofs.
    fn confirm(
        &self,
        vectors: &[Option<&Vector>],
        rows: &[Row],
        work: &mut Work,
    ) -> Result<Vec<bool>> {
        let [gram, queries] = self.independent.part_for(rows, &mut work.meter)?;
        let part = Projection::new(&gram, &queries);
        if let Some(listing) = &self.basis.listing
            && !vectors.is_empty()
            && vectors.iter().all(Option::is_some)
            && let Some(normals) = unless_cancelled(Normals::of(listing, &mut work.half_of(&part)))?
        {
            work.normals = Some(normals);
            return (vectors.iter().map(|&vector| work.knows_as_member(vector))).try_collect();
        }
        let members = part.vanishes(&mut work.meter)?;
        if members.contains(&false) && gram.len() < self.independent.gram.len() {
            return Projection::new(&self.independent.gram, rows).vanishes(&mut work.meter);
        }
        Ok(members)
    }
}
