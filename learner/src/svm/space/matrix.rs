//! The whole Gram matrix.
//!
//! It holds cosines in single precision, as LIBSVM's cache does its values, and the lengths |φᵢ|
//! apart, so that raw values of any size fit. A sum is kept as its products with each φᵢ/|φᵢ|.

use fearless_simd::{Level, dispatch};
use linsep_base::{Context, Result};
use linsep_kernels::{Gram, Kernel};

use super::Space;

const TASK: &str = "the Gram matrix";
/// The rows that are computed at a time, in double precision.
pub const BLOCK: usize = 1024;
/// The side of the squares that are mirrored at a time, to stay in the cache.
const TILE: usize = 32;

pub struct Whole {
    lengths: Vec<f64>,
    cosines: Vec<f32>,
}

impl Whole {
    pub fn new<K: Kernel>(
        kernel: &K,
        items: &[&K::Item],
        normalize: bool,
        context: &Context,
    ) -> Result<Self> {
        let size = items.len();
        let quiet = context.quiet();
        let gram = Gram::new(kernel).normalize(normalize);
        let gram = gram.context(if size > BLOCK { &quiet } else { context });
        let (mut lengths, mut inverses) = (Vec::new(), Vec::new());
        let mut cosines = vec![0.0; size * size];
        for (block, rows) in items.chunks(BLOCK).zip(cosines.chunks_mut(BLOCK * size)) {
            let done = lengths.len();
            context.report(TASK, (done * done) as u64, Some((size * size) as u64))?;
            let (earlier, own) = (gram.cross(block, &items[..done])?, gram.square(block)?);
            lengths.extend((0..block.len()).map(|row| own[(row, row)].sqrt()));
            inverses.extend(lengths[done..].iter().map(|&length| inverse(length)));
            for (row, out) in rows.chunks_mut(size).enumerate() {
                let scale = inverses[done + row];
                to_cosines(earlier.row(row), scale, &inverses, out);
                to_cosines(own.row(row), scale, &inverses[done..], &mut out[done..]);
            }
        }
        for top in (BLOCK..size).step_by(TILE) {
            for column in 0..top / BLOCK * BLOCK {
                for row in top..size.min(top + TILE) {
                    cosines[column * size + row] = cosines[row * size + column];
                }
            }
        }
        Ok(Self { lengths, cosines })
    }
}

impl Space for Whole {
    fn len(&self) -> usize {
        self.lengths.len()
    }

    fn width(&self) -> usize {
        self.len()
    }

    fn square(&self, point: usize) -> f64 {
        self.lengths[point].powi(2)
    }

    fn product(&self, first: usize, second: usize) -> f64 {
        f64::from(self.cosines[first * self.len() + second])
            * self.lengths[first]
            * self.lengths[second]
    }

    fn dot(&self, sum: &[f64], point: usize) -> f64 {
        sum[point] * self.lengths[point]
    }

    fn add(&self, sum: &mut [f64], point: usize, step: f64) {
        let row = &self.cosines[point * self.len()..][..self.len()];
        add_row(sum, row, step * self.lengths[point]);
    }

    fn steps(&self) -> [u64; 2] {
        [0, self.len() as u64]
    }
}

/// Zero for an input without features.
pub fn inverse(length: f64) -> f64 {
    if length > 0.0 { length.recip() } else { 0.0 }
}

pub fn to_cosines(values: &[f64], scale: f64, inverses: &[f64], out: &mut [f32]) {
    for ((out, value), inverse) in out.iter_mut().zip(values).zip(inverses) {
        let cosine = value * scale * inverse;
        // Subnormal numbers are slow.
        *out = if cosine.abs() < 1e-37 {
            0.0
        } else {
            cosine as f32
        };
    }
}

pub fn add_row(sum: &mut [f64], row: &[f32], factor: f64) {
    dispatch!(Level::new(), _simd => {
        for (sum, &cosine) in sum.iter_mut().zip(row) {
            *sum += factor * f64::from(cosine);
        }
    });
}
