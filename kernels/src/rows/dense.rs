//! Feature vectors with every coordinate stored.
//!
//! Each is held as its length, and its direction in single precision. So values of any size fit,
//! and a pass over all vectors reads half as much memory.

use fearless_simd::{Level, dispatch};

use super::interface::FeatureRows;

/// A product is summed in so many lanes at once, whatever the processor's registers hold. So its
/// rounding is the same on every machine.
const LANES: usize = 16;

pub(crate) struct DenseRows {
    /// A multiple of [`LANES`].
    width: usize,
    norms: Vec<f64>,
    directions: Vec<f32>,
    simd: Level,
}

impl DenseRows {
    /// With room for `count` vectors of `width` coordinates.
    pub fn with_capacity(count: usize, width: usize, simd: Level) -> Self {
        let width = width.next_multiple_of(LANES);
        Self {
            width,
            norms: Vec::with_capacity(count),
            directions: Vec::with_capacity(count * width),
            simd,
        }
    }

    /// Adds the vector `scale`·`coordinates`.
    pub fn push(&mut self, coordinates: &[f64], scale: f64) {
        let norm = coordinates.iter().map(|x| x * x).sum::<f64>().sqrt();
        let inverse = if norm > 0.0 { norm.recip() } else { 0.0 };
        let direction = coordinates.iter().map(|x| (x * inverse) as f32);
        // Subnormal numbers are slow.
        let direction = direction.map(|x| if x.is_normal() { x } else { 0.0 });
        self.directions.extend(direction);
        self.norms.push(norm * scale);
        self.directions.resize(self.norms.len() * self.width, 0.0);
    }

    fn direction(&self, row: usize) -> &[f32] {
        &self.directions[row * self.width..][..self.width]
    }
}

impl FeatureRows for DenseRows {
    fn width(&self) -> usize {
        self.width
    }

    fn dot(&self, w: &[f64], row: usize) -> f64 {
        let (w, direction) = (w.as_chunks::<LANES>().0, self.direction(row));
        let sums = dispatch!(self.simd, _ => {
            let mut sums = [0.0; LANES];
            for (w, x) in w.iter().zip(direction.as_chunks::<LANES>().0) {
                for lane in 0..LANES {
                    sums[lane] += w[lane] * f64::from(x[lane]);
                }
            }
            sums
        });
        sums.iter().sum::<f64>() * self.norms[row]
    }

    fn add(&self, w: &mut [f64], row: usize, step: f64) {
        let (factor, direction) = (step * self.norms[row], self.direction(row));
        dispatch!(self.simd, _ => {
            for (weight, &x) in w.iter_mut().zip(direction) {
                *weight += factor * f64::from(x);
            }
        });
    }

    fn steps(&self) -> usize {
        self.width
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.directions[..])
    }

    fn precision(&self) -> f64 {
        f32::EPSILON.into()
    }
}
