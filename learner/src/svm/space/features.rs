//! The examples' points φᵢ as sparse vectors of explicit features, for the SVM's solver.
//!
//! The solver's vector w = Σ cᵢφᵢ is held as one weight for each feature. Reading ⟨w, φᵢ⟩ and
//! adding t·φᵢ to w both take one pass over the features of φᵢ. So a sweep over all examples takes
//! linear time, where a Gram matrix would take quadratic time.

use linsep_base::{Context, Error, Result, Setting, message};
use linsep_kernels::{Gram, Kernel, Vectors, rarity};

use super::points::{FeatureScaling, FeatureSpace};

/// A product with a feature is a scattered read. It takes as long as this many in a row of a
/// matrix.
const STEPS_PER_FEATURE: usize = 4;
/// A feature of an item, with its share of the dictionary while they are listed.
const BYTES_PER_FEATURE: usize = 48;

pub struct ExplicitFeatures {
    /// Each sorted by feature.
    vectors: Vectors,
    squared_norms: Vec<f64>,
}

impl ExplicitFeatures {
    /// The features of `items`, or `None` if a product with one would take more than `most_steps`
    /// on average.
    ///
    /// Under `idf` they are listed whatever they cost. It is then an error if they cannot be listed.
    pub fn new<K: Kernel>(
        kernel: &K,
        items: &[&K::Item],
        most_steps: usize,
        scaling: FeatureScaling,
        context: &Context,
    ) -> Result<Option<Self>> {
        // The listing stops at a limit on memory, so that limit is what bounds the number of
        // features.
        let most_features = items.len().saturating_mul(most_steps / STEPS_PER_FEATURE);
        let most_bytes = match scaling.idf {
            true => usize::MAX,
            false => most_features.saturating_mul(BYTES_PER_FEATURE),
        };
        let context = (context.clone()).with_max_memory(most_bytes.min(context.max_reserved()));
        let mut vectors = match Gram::new(kernel).context(&context).vectors(items)? {
            Some(vectors) => vectors,
            None if scaling.idf => return Err(no_features_for_idf()),
            None => return Ok(None),
        };
        if scaling.idf {
            weigh_by_rarity(&mut vectors);
        }
        let mut squared_norms = Vec::with_capacity(items.len());
        let mut entries = Vec::new();
        for ends in vectors.starts.windows(2) {
            let values = &mut vectors.values[ends[0]..ends[1]];
            let features = &mut vectors.features[ends[0]..ends[1]];
            entries.extend(features.iter().copied().zip(values.iter().copied()));
            entries.sort_unstable_by_key(|&(feature, _)| feature);
            for (place, entry) in entries.drain(..).enumerate() {
                (features[place], values[place]) = entry;
            }
            let mut square: f64 = values.iter().map(|value| value * value).sum();
            if scaling.normalize && square != 0.0 {
                values.iter_mut().for_each(|value| *value /= square.sqrt());
                square = 1.0;
            }
            squared_norms.push(square);
        }
        Ok(Some(Self {
            vectors,
            squared_norms,
        }))
    }
}

fn no_features_for_idf() -> Error {
    let cause = message![Setting::Idf, " needs a kernel whose features can be listed"];
    let (spectrum, memory) = (Setting::Kernel.is("spectrum"), Setting::MaxMemory);
    Error::new(cause).with_help(message!["use ", spectrum, ", or raise ", memory])
}

/// Multiplies each feature by its [`rarity`] among the items.
fn weigh_by_rarity(vectors: &mut Vectors) {
    let n = vectors.len();
    let mut counts = vec![0.0; vectors.dimension];
    for &feature in &vectors.features {
        counts[feature as usize] += 1.0;
    }
    let weights: Vec<f64> = counts.into_iter().map(|d| rarity(n, d)).collect();
    for (value, &feature) in vectors.values.iter_mut().zip(&vectors.features) {
        *value *= weights[feature as usize];
    }
}

impl FeatureSpace for ExplicitFeatures {
    fn len(&self) -> usize {
        self.squared_norms.len()
    }

    fn width(&self) -> usize {
        self.vectors.dimension
    }

    fn squared_norm(&self, point: usize) -> f64 {
        self.squared_norms[point]
    }

    /// Merges the two sorted lists, without a branch on which one is ahead.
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

    fn dot(&self, w: &[f64], point: usize) -> f64 {
        let (features, values) = self.vectors.row(point);
        let terms = features.iter().zip(values);
        terms
            .map(|(&feature, value)| w[feature as usize] * value)
            .sum()
    }

    fn add(&self, w: &mut [f64], point: usize, step: f64) {
        let (features, values) = self.vectors.row(point);
        for (&feature, value) in features.iter().zip(values) {
            w[feature as usize] += step * value;
        }
    }

    fn dot_steps(&self) -> u64 {
        (STEPS_PER_FEATURE * self.vectors.features.len() / self.len()) as u64
    }

    fn add_steps(&self) -> u64 {
        self.dot_steps()
    }

    fn precision(&self) -> f64 {
        1e-12
    }
}
