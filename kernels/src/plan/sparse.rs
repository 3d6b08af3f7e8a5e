//! Gram matrices of kernels whose features are counts, of which each input has few.
//!
//! With c(x, f) the count of the feature f in x, an entry is Σ_f c(x, f)·c(y, f). If there are few
//! features in all, the vectors are multiplied densely. Otherwise an index lists for each feature
//! the columns that have it, and a row visits only the lists of its own features.

use std::sync::Mutex;

use linsep_base::{Context, Result};

use super::count_table::CountTable;
use super::dense::{DensePlan, FeatureSlices};
use super::interface::Plan;
use super::job::Job;
use super::partial::PartialMatrix;
use super::vectors::Vectors;
use crate::number::wide::Wide;

/// The cycles that one product takes through the index.
const INDEX_CYCLES: f64 = 2.0;

/// Every occurrence of some features, input by input.
#[derive(Clone)]
pub(crate) struct FeatureOccurrences {
    /// Where each input's part of `features` starts, and where the last ends.
    pub starts: Vec<usize>,
    pub features: Vec<u32>,
    /// Every feature is below this.
    pub dimension: usize,
    /// What each of these features weighs in the inner product.
    pub weight: f64,
}

impl FeatureOccurrences {
    /// The memory for the count of one feature in one input, by the time it is indexed.
    pub const COUNT_BYTES: usize = 32;

    fn of(&self, input: usize) -> &[u32] {
        &self.features[self.starts[input]..self.starts[input + 1]]
    }

    fn counts(&self, context: &Context) -> Result<Vectors> {
        let mut counts = Vectors::empty(self.dimension);
        // For each feature, one more than the position of its latest count in `counts.values`.
        let mut last = vec![0u32; self.dimension];
        for input in 0..self.starts.len() - 1 {
            for features in self.of(input).chunks(1 << 20) {
                for &feature in features {
                    let last = &mut last[feature as usize];
                    if *last as usize > counts.starts[input] {
                        counts.values[*last as usize - 1] += 1.0;
                    } else {
                        counts.push(feature, 1.0);
                        *last = counts.nonzeros() as u32;
                    }
                }
                context.check()?;
            }
            counts.end_row();
        }
        Ok(counts)
    }
}

/// What is known of some [`FeatureOccurrences`] before they are listed.
#[derive(Clone, Copy)]
pub(crate) struct CountForecast {
    /// How many there are, over all inputs.
    pub occurrences: f64,
    /// How many different features there may be.
    pub dimension: f64,
    /// The pairs of occurrences of one feature, over all entries.
    pub products: f64,
}

impl CountForecast {
    pub fn cycles(self, job: Job<'_>) -> f64 {
        if CountTable::fits(self.dimension, self.occurrences, job) {
            let cells = self.dimension * job.inputs as f64;
            return 8.0 * self.occurrences
                + 3.0 * cells
                + job.product_cycles::<f64>(self.dimension);
        }
        let index = 3.0 * job.entries(job.rows()) as f64 + INDEX_CYCLES * self.products;
        // Listing is slower when the features have to be hashed.
        let listing = if self.dimension > 4.0 * self.occurrences {
            200.0
        } else {
            80.0
        };
        listing * self.occurrences + index.min(job.product_cycles::<f64>(self.dimension))
    }

    /// A bound on the counts that are not zero.
    pub fn nonzeros(self, job: Job<'_>) -> f64 {
        self.occurrences.min(self.dimension * job.inputs as f64)
    }
}

/// The plan for features that come in parts, each listed only when it is needed.
pub(crate) struct CountedPlan<'a, F> {
    job: Job<'a>,
    forecasts: Vec<CountForecast>,
    list: F,
    /// The counts of the first parts, which `diagonal` keeps for `fill` while they are small.
    kept: Mutex<Vec<Counts>>,
}

/// The counts of one part of the features.
enum Counts {
    Table(CountTable),
    Lists(FeatureCounts),
}

impl Counts {
    fn square(&self, input: usize) -> f64 {
        match self {
            Self::Table(table) => table.square(input),
            Self::Lists(lists) => lists.weight * lists.vectors.square(input),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Table(table) => table.bytes(),
            Self::Lists(lists) => 12 * (lists.vectors.nonzeros() + lists.vectors.len()),
        }
    }

    fn multiply(self, job: Job<'_>, partial: &mut PartialMatrix<'_>) -> Result<()> {
        match self {
            Self::Table(table) => multiply_densely(table, job, partial),
            Self::Lists(lists) => lists.multiply(job, partial),
        }
    }
}

fn multiply_densely(
    slices: impl FeatureSlices,
    job: Job<'_>,
    partial: &mut PartialMatrix<'_>,
) -> Result<()> {
    partial.expect_more_sweeps(slices.count() - 1);
    DensePlan { job, slices }.fill(partial)
}

struct FeatureCounts {
    vectors: Vectors,
    weight: f64,
    slice_width: usize,
}

impl<'a, F: Fn(usize) -> Result<FeatureOccurrences> + Sync + 'a> CountedPlan<'a, F> {
    pub fn plan(job: Job<'a>, forecasts: Vec<CountForecast>, list: F) -> Box<dyn Plan + 'a> {
        let kept = Mutex::default();
        Box::new(Self {
            job,
            forecasts,
            list,
            kept,
        })
    }

    fn counts(&self, part: usize) -> Result<Counts> {
        let (listed, job) = ((self.list)(part)?, self.job);
        let FeatureOccurrences {
            dimension, weight, ..
        } = listed;
        if CountTable::fits(dimension as f64, listed.features.len() as f64, job) {
            let table = CountTable::count(|input| listed.of(input), dimension, weight, job)?;
            return Ok(Counts::Table(table));
        }
        Ok(Counts::Lists(FeatureCounts {
            vectors: listed.counts(job.context)?,
            weight,
            slice_width: job.slice_width(),
        }))
    }
}

impl<'a, F: Fn(usize) -> Result<FeatureOccurrences> + Sync + 'a> Plan for CountedPlan<'a, F> {
    fn diagonal(&self) -> Result<Vec<Wide>> {
        const KEPT_BYTES: usize = 48 << 20;
        let (mut squares, mut kept, mut bytes) = (vec![0.0; self.job.inputs], Vec::new(), 0);
        let most_kept = KEPT_BYTES.min(self.job.context.max_reserved() / 2);
        for part in 0..self.forecasts.len() {
            let counts = self.counts(part)?;
            for (input, square) in squares.iter_mut().enumerate() {
                *square += counts.square(input);
            }
            bytes += counts.bytes();
            if bytes <= most_kept || self.forecasts.len() == 1 {
                kept.push(counts);
            }
        }
        *self.kept.lock().expect("no holder panics") = kept;
        Ok(squares.into_iter().map(Wide::from).collect())
    }

    fn fill(&self, partial: &mut PartialMatrix<'_>) -> Result<()> {
        let mut kept =
            std::mem::take(&mut *self.kept.lock().expect("no holder panics")).into_iter();
        (0..self.forecasts.len()).try_for_each(|part| {
            let counts = kept.next().map_or_else(|| self.counts(part), Ok)?;
            counts.multiply(self.job, partial)
        })
    }

    fn cycles(&self) -> f64 {
        self.forecasts
            .iter()
            .map(|part| part.cycles(self.job))
            .sum()
    }

    fn vectors(&self, most: usize) -> Result<Option<Vec<Vectors>>> {
        let nonzeros = self.forecasts.iter().map(|part| part.nonzeros(self.job));
        if nonzeros.sum::<f64>() > most as f64 {
            return Ok(None);
        }
        let parts = (0..self.forecasts.len()).map(|part| {
            let listed = (self.list)(part)?;
            let (mut vectors, scale) = (listed.counts(self.job.context)?, listed.weight.sqrt());
            vectors.values.iter_mut().for_each(|value| *value *= scale);
            Ok(vectors)
        });
        parts.collect::<Result<_>>().map(Some)
    }

    fn sweeps(&self) -> usize {
        self.forecasts.len()
    }
}

impl FeatureCounts {
    /// Multiplies the vectors densely, or looks up for each feature of a row the columns that have
    /// it.
    fn multiply(self, job: Job<'_>, partial: &mut PartialMatrix<'_>) -> Result<()> {
        let vectors = &self.vectors;
        let features = |inputs: std::ops::Range<usize>| {
            &vectors.features[vectors.starts[inputs.start]..vectors.starts[inputs.end]]
        };
        let mut starts = vec![0u32; vectors.dimension + 1];
        for &feature in features(job.columns()) {
            starts[feature as usize] += 1;
        }
        let products = features(job.rows())
            .iter()
            .map(|&feature| u64::from(starts[feature as usize]));
        let share = if job.is_square() { 0.5 } else { 1.0 };
        let index_cycles = products.sum::<u64>() as f64 * share * INDEX_CYCLES;
        if job.prefers_dense(
            job.product_cycles::<f64>(vectors.dimension as f64),
            index_cycles,
        ) {
            return multiply_densely(self, job, partial);
        }
        for feature in 0..vectors.dimension {
            starts[feature + 1] += starts[feature];
        }
        let mut columns = vec![(0u32, 0u32); starts[vectors.dimension] as usize];
        for column in job.columns().rev() {
            job.context.check()?;
            for (feature, count) in vectors.entries(column) {
                starts[feature] -= 1;
                columns[starts[feature] as usize] = (column as u32, count as u32);
            }
        }
        partial.sweep(8, 0, |band| {
            for row in band.rows() {
                let mut sums = vec![0.0; band.columns(row).end];
                for (feature, count) in vectors.entries(row) {
                    for &(column, other) in
                        &columns[starts[feature] as usize..starts[feature + 1] as usize]
                    {
                        let Some(sum) = sums.get_mut(column as usize) else {
                            break;
                        };
                        *sum += count * f64::from(other);
                    }
                }
                band.add_run(row, 0, &sums, self.weight);
            }
            Ok(())
        })
    }
}

impl FeatureSlices for FeatureCounts {
    type Coordinate = f64;

    fn unit(&self) -> f64 {
        self.weight
    }

    fn count(&self) -> usize {
        self.vectors.dimension.div_ceil(self.slice_width).max(1)
    }

    fn width(&self, slice: usize) -> usize {
        (self.vectors.dimension - slice * self.slice_width).min(self.slice_width)
    }

    fn write(&self, input: usize, slice: usize, out: &mut [f64]) {
        let (first, out) = (slice * self.slice_width, &mut out[..self.width(slice)]);
        for (feature, count) in self.vectors.entries(input) {
            if let Some(cell) = out.get_mut(feature.wrapping_sub(first)) {
                *cell = count;
            }
        }
    }
}
