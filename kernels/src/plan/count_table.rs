//! The counts of features that are so few that an input has a good share of them, as long words do.

use linsep_base::Result;
use rayon::prelude::*;

use super::dense::FeatureSlices;
use super::job::Job;

/// A count for each input and feature.
pub(crate) struct CountTable {
    /// A row for each input.
    counts: Vec<u32>,
    dimension: usize,
    weight: f64,
    slice_width: usize,
}

impl CountTable {
    /// Whether a table is worth its cells, given the occurrences that are to be counted.
    pub fn fits(dimension: f64, occurrences: f64, job: Job<'_>) -> bool {
        const CELLS_PER_OCCURRENCE: f64 = 4.0;
        let is_allowed = job.tuning.dense != Some(false);
        is_allowed && dimension * job.inputs as f64 <= CELLS_PER_OCCURRENCE * occurrences
    }

    /// Counts `features(input)`, which are below `dimension` and each weigh `weight`.
    pub fn count<'f>(
        features: impl Fn(usize) -> &'f [u32] + Sync,
        dimension: usize,
        weight: f64,
        job: Job<'_>,
    ) -> Result<Self> {
        let dimension = dimension.max(1);
        let mut counts = vec![0; dimension * job.inputs];
        let rows = counts.par_chunks_mut(dimension).enumerate();
        rows.try_for_each(|(input, row)| {
            features(input).chunks(1 << 20).try_for_each(|features| {
                for &feature in features {
                    row[feature as usize] += 1;
                }
                job.context.check()
            })
        })?;
        Ok(Self {
            counts,
            dimension,
            weight,
            slice_width: job.slice_width(),
        })
    }

    /// The inner product of an input with itself.
    pub fn square(&self, input: usize) -> f64 {
        // The counts add up to less than 2³², so their squares add up to less than 2⁶⁴.
        let squares = self.row(input).iter().map(|&count| u64::from(count).pow(2));
        self.weight * squares.sum::<u64>() as f64
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.counts[..])
    }

    fn row(&self, input: usize) -> &[u32] {
        &self.counts[input * self.dimension..][..self.dimension]
    }
}

impl FeatureSlices for CountTable {
    type Coordinate = f64;

    fn unit(&self) -> f64 {
        self.weight
    }

    fn count(&self) -> usize {
        self.dimension.div_ceil(self.slice_width)
    }

    fn width(&self, slice: usize) -> usize {
        (self.dimension - slice * self.slice_width).min(self.slice_width)
    }

    fn write(&self, input: usize, slice: usize, out: &mut [f64]) {
        let counts = &self.row(input)[slice * self.slice_width..][..self.width(slice)];
        for (cell, &count) in out.iter_mut().zip(counts) {
            *cell = count.into();
        }
    }
}
