//! Exact distances from the span of a basis, by as many primes as a proven bound calls for.
//!
//! Let G be the r × r Gram matrix, D a common denominator of its entries, and q that of a query's
//! row, whose own product is c. Then N = Dʳ·det G and T = N·q²·d² are integers, for det G·d² is the
//! determinant of G bordered by the row. A Gram determinant is at most the product of its diagonal
//! (Hadamard), and d² ≤ c, so both are known once the product of the primes passes that bound.

use super::factor::{Factor, LANES};
use super::modular::{BITS_PER_PRIME, Lift, Prime, primes};
use super::row::{Row, common_multiple};
use super::{STEPS_FOR_THREADS, not_an_inner_product, out_of_primes};
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;
use linsep_base::{Meter, Result};
use rayon::prelude::*;

/// Some vectors to be measured against a basis. Each may know only a first part of the basis.
pub(super) struct Projection<'a> {
    gram: &'a [Row],
    queries: &'a [Row],
    /// D.
    scale: UBig,
    /// How many primes it takes.
    prime_count: usize,
}

impl<'a> Projection<'a> {
    /// `gram` is the lower triangle, and none of its leading minors is zero.
    pub fn new(gram: &'a [Row], queries: &'a [Row]) -> Self {
        let scale = common_multiple(gram.iter().map(|row| &row.denominator));
        let diagonal = gram.iter().map(|row| &scale / &row.denominator * &row.own);
        let hadamard = diagonal.product::<dashu_int::IBig>();
        let query_bits = |row: &Row| row.own.bit_len() + row.denominator.bit_len();
        let bits = hadamard.bit_len() + queries.iter().map(query_bits).max().unwrap_or(0);
        Self {
            gram,
            queries,
            scale,
            // One to spare, so that a negative number does not pass for a positive one.
            prime_count: bits.div_ceil(BITS_PER_PRIME) + 1,
        }
    }

    /// The steps of [`Projection::vanishes`].
    pub fn steps(&self) -> u64 {
        let each = Factor::steps(self.gram) + Factor::steps(self.queries);
        each.saturating_mul(self.prime_count as u64)
    }

    /// Whether each distance is zero.
    pub fn vanishes(&self, meter: &mut Meter) -> Result<Vec<bool>> {
        let mut zero = vec![true; self.queries.len()];
        self.for_each_prime(meter, |_, _, distances| {
            (zero.iter_mut().zip(distances)).for_each(|(zero, &residue)| *zero &= residue == 0);
        })?;
        Ok(zero)
    }

    /// The squared distances of vectors that know the whole basis.
    pub fn distances(&self, meter: &mut Meter) -> Result<Vec<RBig>> {
        let lifting = (self.prime_count as u64).saturating_pow(2) / 2;
        meter.spend(lifting.saturating_mul(self.queries.len() as u64))?;
        let squares: Vec<_> = (self.queries.iter().map(|row| row.denominator.sqr())).collect();
        let mut lift = Lift::new(1 + self.queries.len());
        self.for_each_prime(meter, |prime, determinant, distances| {
            let scale = prime.pow(prime.of_natural(&self.scale), self.gram.len());
            let n = prime.mul(determinant, scale);
            let t = (distances.iter().zip(&squares))
                .map(|(&d, square)| prime.mul(prime.mul(n, d), prime.of_natural(square)));
            lift.add(prime, itertools::chain([n], t));
        })?;
        let n = lift.values.remove(0);
        let distance = |(t, square, row): (UBig, UBig, &Row)| {
            let distance = RBig::from_parts(t.into(), &n * square);
            let own = RBig::from_parts(row.own.clone(), row.denominator.clone());
            (distance <= own)
                .then_some(distance)
                .ok_or_else(not_an_inner_product)
        };
        itertools::izip!(lift.values, squares, self.queries)
            .map(distance)
            .collect()
    }

    /// Calls `visit` with each prime, det G and the squared distances.
    fn for_each_prime(
        &self,
        meter: &mut Meter,
        mut visit: impl FnMut(Prime, u32, &[u32]),
    ) -> Result<()> {
        if self.queries.is_empty() {
            return Ok(());
        }
        let steps = self.steps();
        meter.spend(steps)?;
        let (mut primes, mut missing) = (primes(), self.prime_count);
        while missing > 0 {
            let batch: Vec<_> = primes.by_ref().take(missing.min(64)).collect();
            if batch.is_empty() {
                return Err(out_of_primes());
            }
            let context = meter.context();
            let solve = |&prime| context.check().map(|()| Some((prime, self.modulo(prime)?)));
            let solved: Result<Vec<_>> = if steps < STEPS_FOR_THREADS {
                batch.iter().map(solve).collect()
            } else {
                batch.par_iter().map(solve).collect()
            };
            for (prime, (determinant, distances)) in solved?.into_iter().flatten() {
                missing -= 1;
                visit(prime, determinant, &distances);
            }
        }
        Ok(())
    }

    fn modulo(&self, prime: Prime) -> Option<(u32, Vec<u32>)> {
        let factor = Factor::of(self.gram, prime)?;
        let mut distances = Vec::with_capacity(self.queries.len());
        for rows in self.queries.chunks(LANES) {
            distances.extend(&factor.project(rows)?.distances[..rows.len()]);
        }
        Some((factor.determinant, distances))
    }
}
