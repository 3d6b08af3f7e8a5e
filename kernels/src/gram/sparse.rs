//! Gram matrices of kernels that count a few things in each input.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Dense, Job, PartialMatrix, Plan, Slices};
use crate::Error;
use crate::number::Wide;

/// The cycles that one product takes through the index.
const INDEX_CYCLES: f64 = 2.0;

/// For each input, its features in order with their counts.
struct Vectors {
    counts: Vec<Vec<(usize, f64)>>,
    features: usize,
    slice_width: usize,
}

/// The plan for the kernel whose features count the keys of each input.
pub(crate) fn counts_plan<'a, K: Hash + Eq>(
    inputs: impl Iterator<Item = impl ExactSizeIterator<Item = K>>,
    job: Job<'a>,
) -> Result<Box<dyn Plan + 'a>, Error> {
    let (mut numbers, mut held) = (FxHashMap::default(), 0);
    let counts = inputs.map(|keys| {
        let most = held + 96 * (numbers.len() + keys.len());
        job.context.reserve(most, "counting features")?;
        let features = keys.map(|key| {
            let next = numbers.len();
            *numbers.entry(key).or_insert(next)
        });
        let counts = features.sorted_unstable().dedup_with_count();
        let counts = counts.map(|(count, feature)| (feature, count as f64));
        let counts = counts.collect_vec();
        held += 3 * size_of_val(&counts[..]);
        Ok(counts)
    });
    let vectors = Vectors {
        counts: counts.collect::<Result<_, Error>>()?,
        features: numbers.len(),
        slice_width: job.slice_width(),
    };
    let mut starts = vec![0; vectors.features + 1];
    for &(feature, _) in vectors.counts[job.columns()].iter().flatten() {
        starts[feature] += 1;
    }
    let products = vectors.counts[job.rows()].iter().flatten();
    let products: f64 = products.map(|&(feature, _)| starts[feature] as f64).sum();
    let share = if job.is_square() { 0.5 } else { 1.0 };
    let dense_cycles = job.product_cycles::<f64>(vectors.features as f64);
    if job.prefers_dense(dense_cycles, products * share * INDEX_CYCLES) {
        return Ok(Box::new(Dense {
            job,
            slices: vectors,
        }));
    }
    for feature in 0..vectors.features {
        starts[feature + 1] += starts[feature];
    }
    let mut columns = vec![(0, 0.0); starts[vectors.features]];
    for column in job.columns().rev() {
        for &(feature, count) in &vectors.counts[column] {
            starts[feature] -= 1;
            columns[starts[feature]] = (column, count);
        }
    }
    Ok(Box::new(Indexed {
        vectors,
        starts,
        columns,
    }))
}

impl Slices for Vectors {
    type Coordinate = f64;

    fn count(&self) -> usize {
        self.features.div_ceil(self.slice_width)
    }

    fn width(&self, slice: usize) -> usize {
        self.slice_width
            .min(self.features - slice * self.slice_width)
    }

    fn write(&self, input: usize, slice: usize, out: &mut [f64]) {
        let (counts, first) = (&self.counts[input], slice * self.slice_width);
        let place = |bound| counts.partition_point(|&(feature, _)| feature < bound);
        for &(feature, count) in &counts[place(first)..place(first + self.slice_width)] {
            out[feature - first] = count;
        }
    }
}

/// The plan that looks up, for each feature of a row, the columns that have it too.
struct Indexed {
    vectors: Vectors,
    /// Where each feature's part of `columns` starts.
    starts: Vec<usize>,
    columns: Vec<(usize, f64)>,
}

impl Plan for Indexed {
    fn diagonal(&self) -> Result<Vec<Wide>, Error> {
        let squares = self.vectors.counts.iter().map(|counts| {
            let square: f64 = counts.iter().map(|(_, count)| count * count).sum();
            square.into()
        });
        Ok(squares.collect())
    }

    fn fill(&self, partial: &mut PartialMatrix<'_>) -> Result<(), Error> {
        partial.sweep(8, |band| {
            for row in band.rows() {
                let mut sums = vec![0.0; band.columns(row).end];
                for &(feature, count) in &self.vectors.counts[row] {
                    let columns = &self.columns[self.starts[feature]..self.starts[feature + 1]];
                    for &(column, other) in columns {
                        let Some(sum) = sums.get_mut(column) else {
                            break;
                        };
                        *sum += count * other;
                    }
                }
                band.add_run(row, 0, &sums, 1.0);
            }
            Ok(())
        })
    }
}
