//! Gram matrices as products of dense feature vectors.
//!
//! The features come a slice at a time, so memory does not grow with their number. The product
//! is written here because it serves sets of bits too, which no matrix library multiplies.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use linsep_base::Result;
use rayon::prelude::*;

use super::interface::Plan;
use super::job::Job;
use super::partial::{Band, PartialMatrix};
use super::tile::Tile;
use super::vectors::Vectors;
use crate::number::wide::Wide;
use crate::rows::dense::DenseRows;
use crate::rows::interface::FeatureRows;

/// Vectors are padded to a multiple of this many coordinates: one cache line, or one register.
const LINE: usize = 8;
/// A block of entries is summed in registers at once. Its twelve sums leave four of AVX2's sixteen
/// registers for the operands.
const BLOCK_ROWS: usize = 4;
const BLOCK_COLUMNS: usize = 3;
const BAND_ROWS: usize = 32;
/// The columns whose sums are collected before they are added to the matrix.
const RUN_COLUMNS: usize = 16 * BLOCK_COLUMNS;

/// What a feature vector is made of: `f64`, or `u64` for 64 features that are 0 or 1.
pub(crate) trait Coordinate: Copy + Default + Send + Sync {
    type Register<S: Simd>: SimdBase<S, Element = Self>;

    /// The cycles that a product of two coordinates takes.
    const CYCLES: f64;

    /// The features that it holds.
    const FEATURES: usize;

    /// Adds the product of `x` and `y` to `sum`, lane by lane.
    fn accumulate<S: Simd>(sum: &mut Self::Register<S>, x: Self::Register<S>, y: Self::Register<S>);

    fn to_f64(self) -> f64;

    /// The features of a coordinate that are not zero, by their place in it.
    fn nonzeros(self) -> impl Iterator<Item = (usize, f64)>;
}

impl Coordinate for f64 {
    type Register<S: Simd> = S::f64s;

    const CYCLES: f64 = 0.08;
    const FEATURES: usize = 1;

    fn nonzeros(self) -> impl Iterator<Item = (usize, f64)> {
        (self != 0.0).then_some((0, self)).into_iter()
    }

    #[inline(always)]
    fn accumulate<S: Simd>(sum: &mut S::f64s, x: S::f64s, y: S::f64s) {
        *sum = x.mul_add(y, *sum);
    }

    #[inline(always)]
    fn to_f64(self) -> f64 {
        self
    }
}

impl Coordinate for u64 {
    type Register<S: Simd> = S::u64s;

    const CYCLES: f64 = 0.11;
    const FEATURES: usize = 64;

    fn nonzeros(self) -> impl Iterator<Item = (usize, f64)> {
        let rests = std::iter::successors(Some(self), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(|rest| (rest.trailing_zeros() as usize, 1.0))
    }

    #[inline(always)]
    fn accumulate<S: Simd>(sum: &mut S::u64s, x: S::u64s, y: S::u64s) {
        *sum += (x & y).count_ones();
    }

    #[inline(always)]
    fn to_f64(self) -> f64 {
        self as f64
    }
}

/// The feature vectors of a job's inputs, cut into slices.
pub(crate) trait FeatureSlices: Sync {
    type Coordinate: Coordinate;

    /// What a product of two vectors must be multiplied by.
    fn unit(&self) -> f64 {
        1.0
    }

    /// The number of slices.
    fn count(&self) -> usize;

    /// The number of coordinates in a slice.
    fn width(&self, slice: usize) -> usize;

    /// Writes one slice of one input to `out`, which holds zeros.
    fn write(&self, input: usize, slice: usize, out: &mut [Self::Coordinate]);
}

/// The plan that multiplies feature vectors.
pub(crate) struct DensePlan<'a, F> {
    pub job: Job<'a>,
    pub slices: F,
}

impl Job<'_> {
    /// The widest slice for which all vectors together are small beside the matrix.
    pub(crate) fn slice_width(self) -> usize {
        let room = (self.rows().len() * self.columns / 8).max(1 << 20);
        (room / self.inputs).clamp(LINE, 1024)
    }

    /// The estimated cycles of multiplying vectors of `width` coordinates.
    pub(crate) fn product_cycles<C: Coordinate>(self, width: f64) -> f64 {
        let sweeps = (width / self.slice_width() as f64).ceil();
        self.entries(self.rows()) as f64 * (width * C::CYCLES + sweeps * 8.0)
    }
}

impl<F: FeatureSlices> DensePlan<'_, F> {
    /// The coordinates of a slice, with its padding.
    fn stride(&self, slice: usize) -> usize {
        self.slices.width(slice).max(1).next_multiple_of(LINE)
    }

    /// The features of one input that are not zero, with their numbers. They are not yet scaled by
    /// the unit.
    fn nonzeros(
        &self,
        input: usize,
        buffer: &mut Vec<F::Coordinate>,
    ) -> impl Iterator<Item = (usize, f64)> {
        buffer.clear();
        for slice in 0..self.slices.count() {
            let start = buffer.len();
            buffer.resize(start + self.stride(slice), F::Coordinate::default());
            self.slices.write(input, slice, &mut buffer[start..]);
            buffer.truncate(start + self.slices.width(slice));
        }
        let firsts = (0..).step_by(F::Coordinate::FEATURES);
        buffer.iter().zip(firsts).flat_map(|(coordinate, first)| {
            let nonzeros = coordinate.nonzeros();
            nonzeros.map(move |(place, value)| (first + place, value))
        })
    }

    /// The coordinates of all slices, without their padding.
    fn width(&self) -> usize {
        let slices = 0..self.slices.count();
        slices.map(|slice| self.slices.width(slice)).sum()
    }
}

impl<F: FeatureSlices> Plan for DensePlan<'_, F> {
    fn diagonal(&self) -> Result<Vec<Wide>> {
        let inputs = (0..self.job.inputs).into_par_iter();
        let squares = inputs.map_init(Vec::new, |vector, input| {
            let mut sum = 0.0;
            for slice in 0..self.slices.count() {
                self.job.context.check()?;
                vector.clear();
                vector.resize(self.stride(slice), F::Coordinate::default());
                self.slices.write(input, slice, vector);
                let level = self.job.tuning.simd;
                let [[square]] = dispatch!(level, simd => products(simd, [vector], [vector]));
                sum += square;
            }
            Ok(Wide::from(sum) * self.slices.unit().into())
        });
        squares.collect()
    }

    fn fill(&self, partial: &mut PartialMatrix<'_>) -> Result<()> {
        let mut buffer = Vec::new();
        for slice in 0..self.slices.count() {
            let (stride, inputs) = (self.stride(slice), self.job.inputs);
            buffer.resize(inputs * stride + LINE, F::Coordinate::default());
            // A load across two cache lines costs double.
            let skip = buffer.as_ptr().align_offset(64).min(LINE);
            let vectors = &mut buffer[skip..][..inputs * stride];
            let each = vectors.par_chunks_mut(stride).enumerate();
            each.try_for_each(|(input, vector)| {
                vector.fill(F::Coordinate::default());
                self.slices.write(input, slice, vector);
                self.job.context.check()
            })?;
            let vectors: Vec<_> = vectors.chunks(stride).collect();
            let (level, unit) = (self.job.tuning.simd, self.slices.unit());
            partial.sweep(BAND_ROWS, 0, |band| {
                dispatch!(level, simd => multiply(simd, &vectors, unit, band));
                Ok(())
            })?;
        }
        Ok(())
    }

    fn cycles(&self) -> f64 {
        let width: usize = (0..self.slices.count())
            .map(|slice| self.stride(slice))
            .sum();
        self.job.product_cycles::<F::Coordinate>(width as f64)
            + 20.0 * (width * self.job.inputs) as f64
    }

    fn vectors(&self, most: usize) -> Result<Option<Vec<Vectors>>> {
        let (width, per) = (self.width(), F::Coordinate::FEATURES);
        // Listing them reads every coordinate, so give up if there are far more than `most`.
        if width * self.job.inputs > 8 * most || width * per > most {
            return Ok(None);
        }
        let (mut vectors, mut buffer) = (Vectors::empty(width * per), Vec::new());
        let scale = self.slices.unit().sqrt();
        for input in 0..self.job.inputs {
            self.job.context.check()?;
            for (feature, value) in self.nonzeros(input, &mut buffer) {
                vectors.push(feature as u32, value * scale);
            }
            vectors.end_row();
            // The inputs come from short to long, so the rest have about as many or more.
            if vectors.nonzeros() / (input + 1) * self.job.inputs > most {
                return Ok(None);
            }
        }
        Ok(Some(vec![vectors]))
    }

    fn rows(&self, most: usize) -> Result<Option<Box<dyn FeatureRows>>> {
        let (inputs, width) = (self.job.inputs, self.width() * F::Coordinate::FEATURES);
        if width > most {
            return Ok(None);
        }
        let context = self.job.context;
        context.reserve(inputs * width * size_of::<f32>(), "listing features")?;
        let mut rows = DenseRows::with_capacity(inputs, width, self.job.tuning.simd);
        let (mut vector, mut buffer) = (vec![0.0; width], Vec::new());
        for input in 0..inputs {
            context.check()?;
            vector.fill(0.0);
            (self.nonzeros(input, &mut buffer)).for_each(|(at, value)| vector[at] = value);
            rows.push(&vector, self.slices.unit().sqrt());
        }
        Ok(Some(Box::new(rows)))
    }

    fn sweeps(&self) -> usize {
        self.slices.count()
    }
}

#[inline(always)]
fn multiply<S: Simd, C: Coordinate>(simd: S, vectors: &[&[C]], unit: f64, band: &mut Band<'_, '_>) {
    let Tile { rows, columns } = band.tile();
    // Blocks at the edge repeat the last vector, and their extra sums are dropped.
    let vector = |input: usize| vectors[input.min(vectors.len() - 1)];
    let mut runs = [[0.0; RUN_COLUMNS]; BAND_ROWS];
    for first in columns.clone().step_by(RUN_COLUMNS) {
        for j in (0..RUN_COLUMNS.min(columns.end - first)).step_by(BLOCK_COLUMNS) {
            let right: [_; BLOCK_COLUMNS] = std::array::from_fn(|k| vector(first + j + k));
            for i in (0..rows.len()).step_by(BLOCK_ROWS) {
                let left: [_; BLOCK_ROWS] = std::array::from_fn(|k| vector(rows.start + i + k));
                for (run, sums) in runs[i..].iter_mut().zip(products(simd, left, right)) {
                    run[j..j + BLOCK_COLUMNS].copy_from_slice(&sums);
                }
            }
        }
        for (row, run) in rows.clone().zip(&runs) {
            band.add_run(row, first, run, unit);
        }
    }
}

/// The product of each of `left` with each of `right`.
#[inline(always)]
fn products<S: Simd, C: Coordinate, const R: usize, const K: usize>(
    simd: S,
    left: [&[C]; R],
    right: [&[C]; K],
) -> [[f64; K]; R] {
    let (lanes, width) = (C::Register::<S>::LEN, left[0].len());
    assert!(
        left.iter()
            .chain(&right)
            .all(|vector| vector.len() == width)
    );
    let zero = C::Register::<S>::splat(simd, C::default());
    let mut sums = [[zero; K]; R];
    for step in 0..width / lanes {
        let at = step * lanes..(step + 1) * lanes;
        let mut ys = [zero; K];
        for j in 0..K {
            ys[j] = SimdBase::from_slice(simd, &right[j][at.clone()]);
        }
        for i in 0..R {
            let x = SimdBase::from_slice(simd, &left[i][at.clone()]);
            for j in 0..K {
                C::accumulate::<S>(&mut sums[i][j], x, ys[j]);
            }
        }
    }
    let mut products = [[0.0; K]; R];
    for i in 0..R {
        for j in 0..K {
            products[i][j] = sums[i][j].reduce_sum().to_f64();
        }
    }
    products
}
