//! Picks a basis greedily, by one prime.
//!
//! A distance that is not zero modulo the prime is not zero, so what joins the basis is independent
//! for certain. What is set aside is only a suspect until more primes have proved it.

use super::factor::{Factor, LANES};
use super::modular::{Prime, primes};
use super::row::Row;
use super::{not_an_inner_product, out_of_primes};
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Error, Meter, Result};

/// Where inner products come from. It holds the basis.
pub(super) trait Space {
    type Point;

    /// The products of `point` with the whole basis and with itself.
    fn row(&self, point: &Self::Point, meter: &mut Meter) -> Result<Row>;

    /// The product of `point` with the vector that joined the basis last.
    fn with_last(&self, point: &Self::Point, meter: &mut Meter) -> Result<RBig>;

    fn admit(&mut self, point: Self::Point);
}

/// Why work with one prime ended early.
pub(super) enum Stop {
    /// The prime divides a denominator, or a distance that is not zero.
    Unlucky,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of `work` with the first prime that is not unlucky.
pub(super) fn with_lucky_prime<T>(mut work: impl FnMut(Prime) -> Result<T, Stop>) -> Result<T> {
    for prime in primes() {
        match work(prime) {
            Ok(result) => return Ok(result),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Unlucky) => {}
        }
    }
    Err(out_of_primes())
}

/// A point whose distance is zero modulo the prime.
pub(super) struct Suspect<P> {
    /// Its place among the points offered.
    pub lane: usize,
    pub point: P,
    pub row: Row,
}

/// The Gram matrix of an independent set, exactly and factorised modulo one prime.
#[derive(Clone, Debug)]
pub(super) struct IndependentSet {
    pub gram: Vec<Row>,
    factor: Factor,
}

impl IndependentSet {
    pub fn new(prime: Prime) -> Self {
        Self {
            gram: Vec::new(),
            factor: Factor::new(prime),
        }
    }

    /// Admits those of at most [`LANES`] points that are independent, and returns the others.
    pub fn offer<S: Space>(
        &mut self,
        space: &mut S,
        points: Vec<S::Point>,
        meter: &mut Meter,
    ) -> Result<Vec<Suspect<S::Point>>, Stop> {
        let rows = points.iter().map(|point| space.row(point, meter));
        let rows: Vec<Row> = rows.try_collect()?;
        meter.spend(Factor::steps(&rows))?;
        let mut block = self.factor.project(&rows).ok_or(Stop::Unlucky)?;
        let mut later_products = vec![Vec::new(); rows.len()];
        let (mut waiting, mut suspects) = (points.into_iter(), Vec::new());
        for (lane, row) in rows.into_iter().enumerate() {
            let point = waiting.next().expect("a point for each row");
            let row = row.extended(&later_products[lane]);
            if row.own < 0.into() {
                return Err(not_an_inner_product().into());
            }
            if self.factor.admit(&block, lane).is_none() {
                suspects.push(Suspect { lane, point, row });
                continue;
            }
            self.gram.push(row);
            space.admit(point);
            for (lane, point) in (lane + 1..).zip(waiting.as_slice()) {
                let product = space.with_last(point, meter)?;
                let residue = self.factor.prime.of_fraction(&product);
                block.extend(lane, residue.ok_or(Stop::Unlucky)?);
                later_products[lane].push(product);
            }
            self.factor.advance(&mut block);
        }
        Ok(suspects)
    }

    /// For each row, false if the vector is outside the span for certain, and true for a suspect.
    pub fn suspects(&self, rows: &[Row], meter: &mut Meter) -> Result<Vec<bool>> {
        meter.spend(Factor::steps(rows))?;
        let block = |rows: &[Row]| {
            let projected = self.factor.project(rows);
            let distances = projected.map_or([0; LANES], |block| block.distances);
            distances.into_iter().take(rows.len()).map(|d| d == 0)
        };
        Ok(rows.chunks(LANES).flat_map(block).collect())
    }

    /// The matrix and the suspects' rows, cut down to the part of the basis that the suspects need.
    ///
    /// Most suspects need few vectors of the basis. Those few make a small matrix with a small
    /// bound, and a distance of zero from their span is a proof.
    pub fn part_for(&self, rows: &[Row], meter: &mut Meter) -> Result<[Vec<Row>; 2]> {
        let needed = self.needed(rows, meter)?;
        let gram = needed.iter().map(|&i| self.gram[i].restricted(&needed));
        let queries = rows.iter().map(|row| row.restricted(&needed));
        Ok([gram.collect(), queries.collect()])
    }

    /// The vectors of the basis that have weight in some projection, modulo the prime.
    fn needed(&self, rows: &[Row], meter: &mut Meter) -> Result<Vec<usize>> {
        let mut needed = vec![false; self.gram.len()];
        for rows in rows.chunks(LANES) {
            if !needed.contains(&false) {
                break;
            }
            meter.spend(2 * Factor::steps(rows))?;
            let block = self.factor.project(rows);
            let weights = block.map(|block| self.factor.weights(block));
            for (needed, lanes) in needed.iter_mut().zip(weights.unwrap_or_default()) {
                *needed |= lanes != [0; LANES];
            }
        }
        Ok(needed.into_iter().positions(|needed| needed).collect())
    }
}
