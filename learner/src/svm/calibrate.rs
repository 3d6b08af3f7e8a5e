//! Turns scores into chances, as Platt does: class c gets a share proportional to exp(a·s꜀ + b꜀).
//!
//! The log loss of those chances tells kernels apart with fewer examples than their errors do,
//! and b꜀/a is what the score of a rare class has to be raised by for that class to be found.

use itertools::{Itertools, izip};

use super::best_class;

const MOST_STEPS: usize = 30;
const ENOUGH_GAIN: f64 = 1e-6;

/// Examples with the scores that they got when they were left out.
pub struct Scored<'a> {
    /// For each example, a score for each class.
    pub scores: &'a [f64],
    pub classes: &'a [usize],
    /// For each class, what one of its examples counts for.
    pub weights: &'a [f64],
    /// For each class, whether its b꜀ may be other than 0.
    pub may_rise: &'a [bool],
}

pub struct Calibrated {
    /// For each class, what is added to its score.
    pub offsets: Vec<f64>,
    /// For each example, its log loss plus 1 if it is wrong, times its weight.
    pub losses: Vec<f64>,
    /// The number of those that are wrong.
    pub errors: usize,
}

#[derive(Clone)]
struct Curve {
    slope: f64,
    offsets: Vec<f64>,
}

/// The loss at a curve, and Newton's step from there. The step takes the b꜀ to be independent.
struct Newton {
    loss: f64,
    step: Curve,
}

impl Curve {
    fn chances(&self, scores: &[f64], chances: &mut [f64]) {
        for (chance, score, offset) in izip!(&mut *chances, scores, &self.offsets) {
            *chance = self.slope * score + offset;
        }
        let most = chances.iter().copied().fold(f64::MIN, f64::max);
        (chances.iter_mut()).for_each(|chance| *chance = (*chance - most).max(-100.0).exp());
        let total: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
    }

    fn moved(&self, step: &Self, share: f64) -> Self {
        let offsets = self.offsets.iter().zip(&step.offsets);
        Self {
            slope: (self.slope + share * step.slope).max(self.slope / 10.0),
            offsets: offsets
                .map(|(offset, step)| offset + share * step)
                .collect(),
        }
    }
}

impl Scored<'_> {
    fn examples(&self) -> impl Iterator<Item = (&[f64], usize)> {
        (self.scores.chunks(self.weights.len())).zip(self.classes.iter().copied())
    }

    pub fn calibrate(&self) -> Calibrated {
        let count = self.weights.len();
        let mut doubts = vec![2.0_f64; count];
        self.classes.iter().for_each(|&class| doubts[class] += 1.0);
        // Each label is doubted a little, or the slope would grow without end when all are right.
        doubts.iter_mut().for_each(|size| *size = size.recip());
        let mut curve = Curve {
            slope: 1.0,
            offsets: vec![0.0; count],
        };
        let (mut now, mut share) = (self.newton(&curve, &doubts), 1.0);
        for _ in 0..MOST_STEPS {
            let next = curve.moved(&now.step, share);
            let then = self.newton(&next, &doubts);
            let gain = (now.loss - then.loss) / self.classes.len() as f64;
            if gain >= 0.0 {
                (curve, now, share) = (next, then, 1.0);
            } else {
                share /= 4.0;
            }
            if gain.abs() < ENOUGH_GAIN {
                break;
            }
        }
        curve
            .offsets
            .iter_mut()
            .for_each(|offset| *offset = offset.max(0.0));
        let (mut chances, mut errors) = (vec![0.0_f64; count], 0);
        let loss = |(scores, class): (_, usize)| {
            curve.chances(scores, &mut chances);
            let is_wrong = best_class(&chances) != class;
            errors += usize::from(is_wrong);
            self.weights[class] * (f64::from(is_wrong) - chances[class].ln())
        };
        Calibrated {
            losses: self.examples().map(loss).collect(),
            errors,
            offsets: curve
                .offsets
                .iter()
                .map(|offset| offset / curve.slope)
                .collect(),
        }
    }

    fn newton(&self, curve: &Curve, doubts: &[f64]) -> Newton {
        let count = self.weights.len();
        let (mut loss, mut by_slope, mut bend) = (0.0, 0.0, 1e-12);
        // For each b꜀: the derivative, the second derivative, and the mixed one with a.
        let mut by_offset = vec![[0.0, 1e-12, 0.0]; count];
        let mut chances = vec![0.0_f64; count];
        for (scores, class) in self.examples() {
            curve.chances(scores, &mut chances);
            let (weight, doubt) = (self.weights[class], doubts[class]);
            let mean: f64 = izip!(&chances, scores)
                .map(|(chance, score)| chance * score)
                .sum();
            for (other, chance, score, sums) in izip!(0..count, &chances, scores, &mut by_offset) {
                let target = if other == class {
                    1.0 - doubt
                } else {
                    doubt / (count - 1) as f64
                };
                loss -= weight * target * chance.ln();
                by_slope += weight * (chance - target) * score;
                bend += weight * chance * (score - mean).powi(2);
                sums[0] += weight * (chance - target);
                sums[1] += weight * chance * (1.0 - chance);
                sums[2] += weight * chance * (score - mean);
            }
        }
        let least_bend = 1e-4 * bend;
        for ([first, second, mixed], _) in izip!(&by_offset, self.may_rise).filter(|(_, may)| **may)
        {
            by_slope -= mixed * first / second;
            bend -= mixed * mixed / second;
        }
        let slope = -by_slope / bend.max(least_bend);
        let offset = |([first, second, mixed], &may): (&[f64; 3], &bool)| match may {
            true => -(first + mixed * slope) / second,
            false => 0.0,
        };
        let offsets = izip!(&by_offset, self.may_rise).map(offset).collect_vec();
        Newton {
            loss,
            step: Curve { slope, offsets },
        }
    }
}
