//! The reduced basis of a null space: each column that depends on earlier ones, in terms of them.
//!
//! The weights are guessed from a few primes and then verified in integers, so the work follows
//! the size of the answer and not a bound on it.

use super::factor::{Factor, LANES};
use super::independent::{IndependentSet, Stop, with_lucky_prime};
use super::modular::{Lift, Prime, primes, small_fractions};
use super::row::Row;
use super::sparse::{Index, Vector};
use super::{out_of_primes, reserve_held};
use dashu_int::IBig;
use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use itertools::Itertools;
use linsep_base::{Meter, Result};

/// The steps charged for holding one weight, so that a budget bounds the memory too.
const STEPS_PER_WEIGHT: u64 = 512;

/// What [`null_space`] charges before it starts.
pub(super) fn least_steps(rank: usize, axes: usize) -> u64 {
    let weights = axes.saturating_sub(rank) as u64 * (rank as u64 + 1);
    weights.saturating_mul(STEPS_PER_WEIGHT)
}

/// The reduced basis of the vectors over `axes` that are orthogonal to all of `rows`, in coprime
/// integers. Each is positive on the last of `axes` that it uses, and no other uses that one.
pub(super) fn null_space(rows: &Index, axes: &[usize], meter: &mut Meter) -> Result<Vec<Vector>> {
    let steps = least_steps(rows.vectors.len(), axes.len());
    meter.spend(steps)?;
    reserve_held(meter, steps)?;
    with_lucky_prime(|prime| {
        let mut columns = Columns::sift(rows, axes, prime, meter)?;
        let mut found = vec![None; columns.free.len()];
        for (count, prime) in (1usize..).zip(primes()) {
            columns.lift(prime, meter)?;
            // Guessing costs more than a prime does, so it is tried only now and then.
            if count.is_power_of_two() {
                columns.guess(rows, &mut found, meter)?;
            }
            if columns.free.is_empty() {
                return Ok(found.into_iter().flatten().collect());
            }
        }
        Err(out_of_primes().into())
    })
}

/// The columns of a matrix, split into a basis and the rest.
struct Columns {
    /// The axes of the basis.
    pivots: Vec<usize>,
    gram: Vec<Row>,
    /// The dependent columns whose weights are still unknown.
    free: Vec<FreeColumn>,
}

struct FreeColumn {
    /// Its place among the dependent columns.
    place: usize,
    axis: usize,
    row: Row,
    weights: Lift,
}

impl Columns {
    fn sift(rows: &Index, axes: &[usize], prime: Prime, meter: &mut Meter) -> Result<Self, Stop> {
        let (mut independent, mut basis) = (IndependentSet::new(prime), Index::default());
        let (mut pivots, mut free) = (Vec::new(), Vec::new());
        for axes in axes.chunks(LANES) {
            // Leaving out the denominators scales the rows, which keeps their null space.
            let columns = axes.iter().map(|&axis| rows.column(axis)).collect();
            let mut aside = independent
                .offer(&mut basis, columns, meter)?
                .into_iter()
                .peekable();
            for (lane, &axis) in axes.iter().enumerate() {
                match aside.next_if(|suspect| suspect.lane == lane) {
                    None => pivots.push(axis),
                    Some(suspect) => free.push(FreeColumn {
                        place: free.len(),
                        axis,
                        weights: Lift::new(suspect.row.len()),
                        row: suspect.row,
                    }),
                }
            }
        }
        let gram = independent.gram;
        Ok(Self { pivots, gram, free })
    }

    /// Finds the weights modulo one more prime.
    fn lift(&mut self, prime: Prime, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(Factor::steps(&self.gram))?;
        let Some(factor) = Factor::of(&self.gram, prime) else {
            return Ok(());
        };
        for columns in self.free.chunks_mut(LANES) {
            let rows = columns
                .iter()
                .map(|column| column.row.clone())
                .collect_vec();
            let words = columns[0].weights.modulus.bit_len() as u64 / 64;
            let lifting = rows.iter().map(Row::steps).sum::<u64>() * (16 + 4 * words);
            meter.spend(2 * Factor::steps(&rows) + lifting)?;
            let block = factor.project(&rows).ok_or(Stop::Unlucky)?;
            if block.distances != [0; LANES] {
                return Err(Stop::Unlucky);
            }
            let weights = factor.weights(block);
            for (lane, column) in columns.iter_mut().enumerate() {
                let residues = weights.iter().map(|lanes| lanes[lane]);
                column.weights.add(prime, residues);
            }
        }
        Ok(())
    }

    /// Moves the columns whose weights can be guessed and verified to `found`.
    fn guess(
        &mut self,
        rows: &Index,
        found: &mut [Option<Vector>],
        meter: &mut Meter,
    ) -> Result<()> {
        for column in &self.free {
            let Lift { values, modulus } = &column.weights;
            let words = 1 + modulus.bit_len() as u64 / 64;
            meter.spend(words * words * (256 + 2 * values.len() as u64))?;
            let Some((numerators, denominator)) = small_fractions(values, modulus) else {
                continue;
            };
            let terms = (self.pivots.iter().copied()).zip(numerators.into_iter().map(|n| -n));
            let vector = coprime(terms.chain([(column.axis, denominator.into())]));
            if rows.products(&vector, meter)?.iter().all(IBig::is_zero) {
                found[column.place] = Some(vector);
            }
        }
        self.free.retain(|column| found[column.place].is_none());
        Ok(())
    }
}

/// The vector divided by the greatest common divisor of its coordinates.
fn coprime(terms: impl Iterator<Item = (usize, IBig)>) -> Vector {
    let mut terms = terms.filter(|(_, value)| !value.is_zero()).collect_vec();
    let sizes = terms.iter().map(|(_, value)| value.unsigned_abs());
    if let Some(divisor) = sizes.reduce(|a, b| a.gcd(b)) {
        terms.iter_mut().for_each(|(_, value)| *value /= &divisor);
    }
    terms.sort_unstable_by_key(|&(axis, _)| axis);
    Vector::of_integers(terms)
}
