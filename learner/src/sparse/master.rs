//! The master problem: the best weights for the terms at hand.
//!
//! A word with score s is accepted with probability η + (1 − 2η)·σ(s), where η is the share of
//! wrong labels. Unlike a hinge, this loss is bounded, so a wrong label cannot buy a term.

use super::constants::{LEAST_WRONG_LABELS, MAX_NOISE, RIDGE};
use super::data::{Data, Tally};
use super::rule::{Group, Rule};

/// Newton's method stops after so many steps, or at one that saves fewer nats than this.
const MAX_ITERATIONS: usize = 30;
const TOLERANCE: f64 = 0.03;
/// No step moves a weight further: the quadratic model holds only nearby.
const MAX_STEP: f64 = 5.0;

pub(super) fn sigmoid(score: f64) -> f64 {
    1.0 / (1.0 + (-score).exp())
}

/// The loss of each kind of row at one score, in nats.
pub(super) fn losses(data: &Data, noise: f64, score: f64) -> Tally {
    let clean = sigmoid(score);
    let accepted = noise + (1.0 - 2.0 * noise) * clean;
    let background = data.background_cost;
    [
        data.surcharge * clean - (1.0 - accepted).ln(),
        data.surcharge * (1.0 - clean) - accepted.ln(),
        background * (1.0 - clean),
        background * clean,
    ]
}

/// The duals: how much each kind of row at one score wants a higher one.
pub(super) fn duals(data: &Data, noise: f64, score: f64) -> Tally {
    let accepted = noise + (1.0 - 2.0 * noise) * sigmoid(score);
    let background = data.background_cost * accepted * (1.0 - accepted);
    [-accepted, 1.0 - accepted, background, -background]
}

/// The loss near some weights, to second order.
struct Local {
    loss: f64,
    descent: Vec<f64>,
    /// The lower triangle of a square matrix.
    curvature: Vec<f64>,
    /// The share of the labels that is expected to be wrong.
    noise: f64,
}

impl Local {
    fn new(data: &Data, groups: &[Group], weights: &[f64], noise: f64) -> Self {
        let size = weights.len();
        data.spend(groups.len() * (60 + size * size / 4));
        let (mut loss, mut descent, mut curvature) = (0.0, vec![0.0; size], vec![0.0; size * size]);
        for (term, weight) in weights.iter().enumerate() {
            // A conjunction's bias grows with its length, and a disjunction's does not.
            let ridge = RIDGE * data.penalty * if term == 0 { 0.01 } else { 1.0 };
            loss += ridge * weight * weight / 2.0;
            descent[term] = -ridge * weight;
            curvature[term * size + term] = ridge;
        }
        let mut wrong = 0.0;
        let mut terms = Vec::with_capacity(size);
        for group in groups {
            terms.clear();
            terms.extend(group.terms());
            let [rejected, accepted, low, high] = group.tally;
            let clean = sigmoid(terms.iter().map(|&term| weights[term]).sum());
            let yes = noise + (1.0 - 2.0 * noise) * clean;
            let slope = clean * (1.0 - clean);
            let rise = (1.0 - 2.0 * noise) * slope;
            let if_low = data.background_cost * low + data.surcharge * accepted;
            let if_high = data.background_cost * high + data.surcharge * rejected;
            loss += if_low + (if_high - if_low) * clean;
            for (count, chance) in [(rejected, 1.0 - yes), (accepted, yes)] {
                if count > 0.0 {
                    loss -= count * chance.ln();
                }
            }
            wrong += noise * (accepted * (1.0 - clean) / yes + rejected * clean / (1.0 - yes));
            let pull =
                rise * (accepted / yes - rejected / (1.0 - yes)) - (if_high - if_low) * slope;
            // Far from zero Fisher's information fades faster than the true curvature, the pull.
            let information = (accepted + rejected) * rise * rise / (yes * (1.0 - yes));
            let bend = information.max(pull.abs());
            for (done, &term) in terms.iter().enumerate() {
                descent[term] += pull;
                let row = &mut curvature[term * size..];
                terms[..=done].iter().for_each(|&other| row[other] += bend);
            }
        }
        Self {
            loss,
            descent,
            curvature,
            noise: wrong / data.words,
        }
    }

    /// Newton's step, by Gaussian elimination: the matrix is tiny and positive definite.
    fn step(&self) -> Vec<f64> {
        let size = self.descent.len();
        let (mut matrix, mut step) = (self.curvature.clone(), self.descent.clone());
        for pivot in (0..size).rev() {
            let (above, rest) = matrix.split_at_mut(pivot * size);
            for (other, row) in above.chunks_mut(size).enumerate() {
                let factor = rest[other] / rest[pivot];
                (row.iter_mut().zip(&rest[..=other])).for_each(|(cell, by)| *cell -= factor * by);
                step[other] -= factor * step[pivot];
            }
        }
        for (term, row) in matrix.chunks(size).enumerate() {
            let known: f64 = row.iter().zip(&step[..term]).map(|(a, b)| a * b).sum();
            step[term] = (step[term] - known) / row[term];
        }
        step
    }
}

impl Rule {
    /// The rule with weights, noise and cost fitted to `data`, starting from those that it has.
    /// After one pass over the rows, the time depends only on the number of groups.
    pub fn fitted(self, data: &Data) -> Self {
        let (groups, _) = self.groups(data);
        self.fitted_to(&groups, data)
    }

    pub fn fitted_to(mut self, groups: &[Group], data: &Data) -> Self {
        let least_noise = (LEAST_WRONG_LABELS * data.penalty / data.words).min(MAX_NOISE);
        let mut weights = self.weights();
        let mut noise = self.noise.max(least_noise);
        let mut local = Local::new(data, groups, &weights, noise);
        for _ in 0..MAX_ITERATIONS {
            let step = local.step();
            let longest = step.iter().fold(0.0f64, |most, part| most.max(part.abs()));
            let new_noise = local.noise.clamp(least_noise, MAX_NOISE);
            let better = [1.0, 0.25, 0.0].into_iter().find_map(|share: f64| {
                let share = share * (MAX_STEP / longest).min(1.0);
                let moved = weights
                    .iter()
                    .zip(&step)
                    .map(|(weight, by)| weight + share * by);
                let moved: Vec<f64> = moved.collect();
                let there = Local::new(data, groups, &moved, new_noise);
                (there.loss < local.loss).then_some((moved, there))
            });
            let Some((moved, there)) = better else { break };
            let settled = local.loss - there.loss < TOLERANCE * data.penalty;
            (weights, local, noise) = (moved, there, new_noise);
            if settled {
                break;
            }
        }
        self.set_weights(&weights);
        self.noise = noise;
        self.cost = local.loss + self.code_length(data);
        self
    }
}
