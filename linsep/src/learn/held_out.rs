//! Testing a learner on examples that it has not seen.

use std::hash::Hash;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::examples::Examples;
use crate::prediction::{Evaluation, Evaluator, Predictions};
use crate::{Calibration, CalibrationInput, Items, Result, show};

/// One example in this many is held out.
const PARTS: usize = 5;

/// The examples that a learner must leave alone until it has made all its choices.
pub struct HeldOut {
    /// Their numbers among the [`Examples`], in ascending order.
    pub examples: Vec<usize>,
}

/// How a model did on the held-out examples.
pub struct HeldOutTest {
    pub evaluation: Evaluation,
    /// Whether it is more accurate than always giving the commonest label.
    pub beats_baseline: bool,
}

impl HeldOut {
    /// Draws a fifth of each class at random.
    ///
    /// Copies of an example stay together, so that none is tested on what was learned from it. A
    /// group of copies that would take more than its class has to spare is kept. If the fifth would
    /// have fewer than two classes it could tell nothing, and so nothing is held out.
    pub fn draw(examples: &Examples) -> Self {
        if examples.has_one_class() {
            return Self {
                examples: Vec::new(),
            };
        }
        let positions = examples.positions.iter();
        let mut random = ChaCha8Rng::seed_from_u64(examples.seed);
        // The learners shuffle with stream 0 of the same seed.
        random.set_stream(1);
        let shuffled = match examples.dataset.items() {
            Items::Words(words) => shuffled_groups(positions.map(|&at| words.get(at)), random),
            Items::Trees(trees) => shuffled_groups(positions.map(|&at| &trees[at]), random),
        };

        let mut spare = quotas(&examples.class_sizes());
        let mut held = Vec::new();
        for group in shuffled.chunk_by(|a, b| a.0 == b.0) {
            let copies = group.iter().map(|&(_, example)| example);
            // Copies may have different labels.
            let classes = copies.clone().map(|example| examples.classes[example]);
            let mut needed = classes.clone().sorted_unstable().dedup_with_count();
            if needed.all(|(count, class)| count <= spare[class]) {
                classes.for_each(|class| spare[class] -= 1);
                held.extend(copies);
            }
        }
        if held.iter().map(|&at| examples.classes[at]).all_equal() {
            held.clear();
        }
        held.sort_unstable();
        Self { examples: held }
    }

    /// The positions in the data set of the examples that are held out.
    pub fn positions(&self, examples: &Examples) -> impl Iterator<Item = usize> {
        self.examples.iter().map(|&at| examples.positions[at])
    }

    /// The positions in the data set of the examples that are not held out.
    pub fn others(&self, examples: &Examples) -> impl Iterator<Item = usize> {
        let others = (0..examples.len()).filter(|at| self.examples.binary_search(at).is_err());
        others.map(|at| examples.positions[at])
    }

    /// Tests a method that learns from positive examples alone. `predict` gets the positions in the
    /// data set of those to learn from and of the held-out examples, and judges the latter.
    pub fn test_from_positives(
        &self,
        examples: &Examples,
        predict: impl FnOnce(&[usize], &[usize]) -> Result<Predictions>,
    ) -> Result<Option<HeldOutTest>> {
        if self.examples.is_empty() {
            return Ok(None);
        }
        let is_positive =
            |&position: &usize| examples.dataset.labels().truth(position) == Some(true);
        let kept = self.others(examples).filter(is_positive).collect_vec();
        let predictions = predict(&kept, &self.positions(examples).collect_vec())?;
        self.test(examples, &predictions)
    }

    /// Fits probabilities to `predictions`, one for each held-out example. `None` if nothing is held
    /// out.
    pub fn calibrate(
        &self,
        examples: &Examples,
        predictions: &Predictions,
        input: CalibrationInput,
    ) -> Option<Calibration> {
        let classes = self.examples.iter().map(|&at| examples.classes[at]);
        let (classes, count) = (classes.collect_vec(), examples.names().len());
        (!classes.is_empty()).then(|| match input {
            CalibrationInput::Score if !examples.weights.is_empty() => {
                let weights = self.examples.iter().map(|&at| examples.weights[at]);
                let scores = predictions.decisions();
                Calibration::of_weighted_scores(&scores, &classes, &weights.collect_vec(), count)
            }
            CalibrationInput::Score => {
                Calibration::of_scores(&predictions.decisions(), &classes, count)
            }
            CalibrationInput::Verdict => Calibration::of_verdicts(&predictions.classes, &classes),
        })
    }

    /// Compares `predictions`, one for each held-out example, with the labels. `None` if nothing is
    /// held out.
    pub fn test(
        &self,
        examples: &Examples,
        predictions: &Predictions,
    ) -> Result<Option<HeldOutTest>> {
        if self.examples.is_empty() {
            return Ok(None);
        }
        let names = examples.names();
        let labels = self.examples.iter().map(|&at| examples.classes[at]);
        let mut evaluator = Evaluator::new(names.iter().map(String::as_str).collect(), true);
        evaluator.add(
            examples.dataset.domain(),
            labels.clone().map(|class| Some(names[class].as_str())),
            predictions,
        );
        let evaluation = evaluator.finish()?;

        // Rounding may give the commonest label a greater share here than among all examples.
        let (commonest, baseline) = examples.baseline();
        let right_by_baseline = labels.filter(|&class| class == commonest).count();
        let beats_baseline = evaluation.accuracy > baseline && evaluation.right > right_by_baseline;
        Ok(Some(HeldOutTest {
            evaluation,
            beats_baseline,
        }))
    }
}

impl HeldOutTest {
    /// The figures, a sentence on each line.
    pub fn lines(&self, examples: &Examples) -> Vec<String> {
        let evaluation = &self.evaluation;
        let (commonest, baseline) = examples.baseline();
        let label = show::clipped(&examples.names()[commonest]);
        let figure = |share| show::share(share, 3);
        let auc = evaluation.auc.map(|auc| format!(", AUC {}", figure(auc)));
        let mut lines = vec![
            format!(
                "Accuracy {} on {} held out from the search, drawn at random.",
                figure(evaluation.accuracy),
                show::count(evaluation.examples, "example")
            ),
            format!(
                "Baseline {} (always {label}), balanced accuracy {}{}.",
                figure(baseline),
                figure(evaluation.balanced_accuracy),
                auc.unwrap_or_default()
            ),
        ];
        if !self.beats_baseline {
            lines.push(format!(
                "On those examples it is right no more often than always saying {label}."
            ));
        }
        lines
    }
}

/// The position of each item after a random key, sorted. Equal items share their key, so they are
/// adjacent, and the groups are in random order.
fn shuffled_groups(
    items: impl Iterator<Item: Hash + Eq>,
    mut random: ChaCha8Rng,
) -> Vec<(u64, usize)> {
    let mut keys = FxHashMap::default();
    let key = |item| *keys.entry(item).or_insert_with(|| random.random());
    items.map(key).zip(0..).sorted_unstable().collect()
}

/// A fifth of each class. What rounding leaves over is carried to the next class, so that many
/// small classes are tested too. Every class keeps an example to learn from.
fn quotas(class_sizes: &[usize]) -> Vec<usize> {
    let mut carried = 0;
    let quota = |&size: &usize| {
        let total = size + carried;
        carried = total % PARTS;
        (total / PARTS).min(size.saturating_sub(1))
    };
    class_sizes.iter().map(quota).collect()
}
