//! Platt scaling for any number of classes.
//!
//! An example has a score s꜀ for each class c. It is given the probabilities
//!
//! ```text
//! p꜀ = exp(a·s꜀ + b꜀) / Σₖ exp(a·sₖ + bₖ)
//! ```
//!
//! The slope a and the offsets b꜀ minimise the cross-entropy −Σ weight·Σ꜀ t꜀·ln p꜀ over the
//! examples, which is convex in them. As in Platt's method the targets t are smoothed, or a would
//! grow without bound when all examples are right: an example whose class has n members has
//! 1 − 1/(n + 2) on that class, and the rest evenly on the others.

use itertools::{Itertools, izip};

const MOST_ITERATIONS: usize = 30;
/// The fit ends at a step that changes the mean loss by less than this.
const TOLERANCE: f64 = 1e-6;
/// Added to each second derivative, so that none is zero.
const LEAST_CURVATURE: f64 = 1e-12;

/// Examples with the scores that they got when they were left out of training.
pub struct HeldOutScores<'a> {
    /// For each example, a score for each class.
    pub scores: &'a [f64],
    /// The true class of each example.
    pub classes: &'a [usize],
    /// The weight of each example.
    pub weights: &'a [f64],
    /// For each class, whether its b꜀ may differ from 0.
    pub has_offset: &'a [bool],
}

/// a and the b꜀, or a step in them.
pub struct PlattParameters {
    pub slope: f64,
    pub offsets: Vec<f64>,
}

/// Writes the p꜀ of one example to `out`. None is zero, so each has a logarithm.
pub fn softmax(slope: f64, offsets: &[f64], scores: &[f64], out: &mut [f64]) {
    let finite = |number: f64| number.clamp(f64::MIN, f64::MAX);
    for (exponent, &score, offset) in izip!(&mut *out, scores, offsets) {
        *exponent = finite(slope * finite(score) + offset);
    }
    let greatest = out.iter().copied().fold(f64::MIN, f64::max);
    for exponent in &mut *out {
        *exponent = (*exponent - greatest).max(-100.0).exp();
    }
    let total: f64 = out.iter().sum();
    out.iter_mut().for_each(|p| *p /= total);
}

impl PlattParameters {
    /// The parameters after `share` of `step`. The slope falls to a tenth at most, and so stays
    /// positive.
    fn moved(&self, step: &Self, share: f64) -> Self {
        let offsets = self.offsets.iter().zip(&step.offsets);
        Self {
            slope: (self.slope + share * step.slope).max(self.slope / 10.0),
            offsets: offsets.map(|(old, step)| old + share * step).collect(),
        }
    }
}

/// The derivatives of the loss by one b꜀.
#[derive(Clone, Copy)]
struct OffsetDerivatives {
    /// Σ weight·(p꜀ − t꜀).
    gradient: f64,
    /// Σ weight·p꜀·(1 − p꜀).
    curvature: f64,
    /// The mixed derivative with a: Σ weight·p꜀·(s꜀ − s̄), where s̄ = Σₖ pₖ·sₖ.
    mixed: f64,
}

impl HeldOutScores<'_> {
    /// The scores, the class and the weight of each.
    pub fn examples(&self) -> impl Iterator<Item = (&[f64], usize, f64)> {
        let scores = self.scores.chunks(self.has_offset.len());
        izip!(
            scores,
            self.classes.iter().copied(),
            self.weights.iter().copied()
        )
    }

    /// Newton's method. A step that raises the loss is tried again at a quarter of its length.
    /// It returns the loss too. For the smoothing, each example counts as `members` of its class.
    pub fn fit(&self, members: f64) -> (PlattParameters, f64) {
        let mut sizes = vec![0.0_f64; self.has_offset.len()];
        self.classes
            .iter()
            .for_each(|&class| sizes[class] += members);
        let smoothing = sizes.iter().map(|size| (size + 2.0).recip()).collect_vec();
        let mut current = PlattParameters {
            slope: 1.0,
            offsets: vec![0.0; sizes.len()],
        };
        let (mut loss, mut step) = self.loss_and_step(&current, &smoothing);
        let mut share = 1.0;
        for _ in 0..MOST_ITERATIONS {
            let next = current.moved(&step, share);
            let (next_loss, next_step) = self.loss_and_step(&next, &smoothing);
            let gain = (loss - next_loss) / self.classes.len() as f64;
            if gain >= 0.0 {
                (current, loss, step, share) = (next, next_loss, next_step, 1.0);
            } else {
                share /= 4.0;
            }
            if gain.abs() < TOLERANCE {
                break;
            }
        }
        (current, loss)
    }

    /// The loss at `at`, and Newton's step from there. `smoothing` has 1/(n + 2) for each class.
    ///
    /// The mixed derivatives between two offsets are left out. Each offset can then be eliminated
    /// by itself, which leaves one equation for the step in a.
    fn loss_and_step(&self, at: &PlattParameters, smoothing: &[f64]) -> (f64, PlattParameters) {
        let count = self.has_offset.len();
        let mut loss = 0.0;
        // By a: Σ weight·Σ꜀ (p꜀ − t꜀)·s꜀, and Σ weight·Σ꜀ p꜀·(s꜀ − s̄)².
        let (mut gradient, mut curvature) = (0.0, LEAST_CURVATURE);
        let zero = OffsetDerivatives {
            gradient: 0.0,
            curvature: LEAST_CURVATURE,
            mixed: 0.0,
        };
        let mut by_offset = vec![zero; count];
        let mut probabilities = vec![0.0_f64; count];
        for (scores, true_class, weight) in self.examples() {
            softmax(at.slope, &at.offsets, scores, &mut probabilities);
            let smoothing = smoothing[true_class];
            let mean: f64 = izip!(&probabilities, scores).map(|(p, s)| p * s).sum();
            for (class, p, score, own) in izip!(0..count, &probabilities, scores, &mut by_offset) {
                let target = match class == true_class {
                    true => 1.0 - smoothing,
                    false => smoothing / (count - 1) as f64,
                };
                loss -= weight * target * p.ln();
                gradient += weight * (p - target) * score;
                curvature += weight * p * (score - mean).powi(2);
                own.gradient += weight * (p - target);
                own.curvature += weight * p * (1.0 - p);
                own.mixed += weight * p * (score - mean);
            }
        }
        // With derivatives left out, elimination could make the curvature negative.
        let least_curvature = 1e-4 * curvature;
        for (own, _) in izip!(&by_offset, self.has_offset).filter(|(_, has)| **has) {
            gradient -= own.mixed * own.gradient / own.curvature;
            curvature -= own.mixed * own.mixed / own.curvature;
        }
        let slope = -gradient / curvature.max(least_curvature);
        let offset = |(own, &has_offset): (&OffsetDerivatives, &bool)| match has_offset {
            true => -(own.gradient + own.mixed * slope) / own.curvature,
            false => 0.0,
        };
        let offsets = izip!(&by_offset, self.has_offset).map(offset).collect();
        (loss, PlattParameters { slope, offsets })
    }
}
