//! Explicit sparse features. A sum is a weight for each feature.

use linsep_base::{Context, Error, Result, Setting, message};
use linsep_kernels::{Gram, Kernel, Vectors};

use super::Space;

/// A product with a feature takes as long as this many with a cosine.
const STEPS_PER_FEATURE: usize = 4;
/// A feature of an item, with its share of the dictionary while they are listed.
const BYTES_PER_FEATURE: usize = 48;

pub struct Explicit {
    /// Each sorted by feature.
    vectors: Vectors,
    squares: Vec<f64>,
}

impl Explicit {
    /// The features of `items`, if an item has so few that they beat a kernel value for each of
    /// the first `sample` items. Those are also the ones whose frequencies count.
    pub fn new<K: Kernel>(
        kernel: &K,
        items: &[&K::Item],
        sample: usize,
        (normalize, idf): (bool, bool),
        context: &Context,
    ) -> Result<Option<Self>> {
        let worthwhile = items.len().saturating_mul(sample / (2 * STEPS_PER_FEATURE));
        let most = if idf {
            usize::MAX
        } else {
            worthwhile.saturating_mul(BYTES_PER_FEATURE)
        };
        let context = context
            .clone()
            .with_max_memory(most.min(context.max_reserved()));
        let Some(mut vectors) = Gram::new(kernel).context(&context).vectors(items)? else {
            let help = message![
                "use ",
                Setting::Kernel.is("spectrum"),
                ", or raise ",
                Setting::MaxMemory
            ];
            let cause = message![Setting::Idf, " needs a kernel whose features can be listed"];
            return if idf {
                Err(Error::new(cause).with_help(help))
            } else {
                Ok(None)
            };
        };
        if idf {
            weigh_by_rarity(&mut vectors, sample);
        }
        let mut row = Vec::new();
        let square = |ends: &[usize]| {
            let values = &mut vectors.values[ends[0]..ends[1]];
            let features = &mut vectors.features[ends[0]..ends[1]];
            row.extend(features.iter().copied().zip(values.iter().copied()));
            row.sort_unstable_by_key(|&(feature, _)| feature);
            for (place, entry) in row.drain(..).enumerate() {
                (features[place], values[place]) = entry;
            }
            let square: f64 = values.iter().map(|value| value * value).sum();
            if !normalize || square == 0.0 {
                return square;
            }
            values.iter_mut().for_each(|value| *value /= square.sqrt());
            1.0
        };
        let squares = vectors.starts.windows(2).map(square).collect();
        Ok(Some(Self { vectors, squares }))
    }
}

/// Multiplies a feature that d of the first n items have by 1 + ln((1 + n) / (1 + d)).
fn weigh_by_rarity(vectors: &mut Vectors, sample: usize) {
    let mut weights = vec![1.0; vectors.dimension];
    for &feature in &vectors.features[..vectors.starts[sample]] {
        weights[feature as usize] += 1.0;
    }
    (weights.iter_mut()).for_each(|weight| *weight = 1.0 + ((1 + sample) as f64 / *weight).ln());
    for (value, &feature) in vectors.values.iter_mut().zip(&vectors.features) {
        *value *= weights[feature as usize];
    }
}

impl Space for Explicit {
    fn len(&self) -> usize {
        self.squares.len()
    }

    fn width(&self) -> usize {
        self.vectors.dimension
    }

    fn square(&self, point: usize) -> f64 {
        self.squares[point]
    }

    fn product(&self, first: usize, second: usize) -> f64 {
        let [(left, left_values), (right, right_values)] =
            [first, second].map(|point| self.vectors.row(point));
        let (mut i, mut j, mut sum) = (0, 0, 0.0);
        while i < left.len() && j < right.len() {
            let (a, b) = (left[i], right[j]);
            sum += f64::from(a == b) * left_values[i] * right_values[j];
            (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
        }
        sum
    }

    fn dot(&self, sum: &[f64], point: usize) -> f64 {
        let (features, values) = self.vectors.row(point);
        let terms = features.iter().zip(values);
        terms
            .map(|(&feature, value)| sum[feature as usize] * value)
            .sum()
    }

    fn add(&self, sum: &mut [f64], point: usize, step: f64) {
        let (features, values) = self.vectors.row(point);
        for (&feature, value) in features.iter().zip(values) {
            sum[feature as usize] += step * value;
        }
    }

    fn steps(&self) -> [u64; 2] {
        [(STEPS_PER_FEATURE * self.vectors.features.len() / self.len()) as u64; 2]
    }

    fn precision(&self) -> f64 {
        1e-12
    }
}
