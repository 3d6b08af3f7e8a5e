//! The examples that a machine is trained on: their classes, weights, folds and subsets.
//!
//! The examples that are not held out are shuffled, and each class is dealt out to the folds in
//! turn, so the folds are stratified. Each class has a *share* of all weight. With n examples in k
//! classes, a class of m examples has the share m/n, or (m/n + 1/k)/2 if the sample is *balanced*.
//! One of its examples weighs share·n/m, which multiplies the cost C of its errors. So the mean
//! weight is 1. The user's own weights multiply these, after they are divided by their median.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::{Itertools, izip};
use linsep_base::{Error, Result};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::options::Options;

pub const FOLDS: usize = 4;
/// A class is rare if it has less than one part in this many of an even share.
const RARITY: usize = 3;
/// Cross-validation needs about so many examples of a class to tell kernels apart.
pub const EXAMPLES_PER_CLASS: usize = 2 * FOLDS;

/// The part of the sample that an example belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Membership {
    /// A fold of the cross-validation, below [`FOLDS`].
    Fold(u8),
    /// It takes no part in any choice.
    HeldOut,
}

pub struct WeightedSample<'a, I: ?Sized> {
    pub items: Vec<&'a I>,
    pub classes: Vec<usize>,
    pub memberships: Vec<Membership>,
    /// For each example, the user's weight over `unit_weight`.
    pub weights: Vec<f64>,
    /// The median of the user's weights. A cost is multiplied by it before a solver gets it.
    pub unit_weight: f64,
    /// For each class, the weight of one of its examples.
    pub class_weights: Vec<f64>,
    /// For each class, whether its score may be raised so that it is found more often.
    pub is_favoured: Vec<bool>,
    pub is_balanced: bool,
    shares: Vec<f64>,
    /// The examples that are not held out. Each prefix has the classes in proportion to their
    /// shares, until a class runs out.
    order: Vec<usize>,
    /// The classes from large to small, each with the number of its examples in `order`.
    classes_by_size: Vec<(usize, usize)>,
}

impl<'a, I: ?Sized> WeightedSample<'a, I> {
    pub fn new(items: Vec<&'a I>, classes: &[usize], options: &Options) -> Result<Self> {
        let size = items.len();
        let is_position = |&position: &usize| position < size;
        if classes.len() != size || !classes.iter().chain(&options.held_out).all(is_position) {
            return Err(Error::new(
                "each example needs a class, and classes and positions are numbered from 0",
            ));
        }
        let (weights, unit_weight) = relative_weights(&options.weights, size)?;
        let mut memberships = vec![Membership::Fold(0); size];
        for &example in &options.held_out {
            memberships[example] = Membership::HeldOut;
        }
        let training = memberships
            .iter()
            .positions(|&one| one != Membership::HeldOut);
        let mut order = training.collect_vec();
        if order.iter().map(|&example| classes[example]).all_equal() {
            return Err(Error::new("an SVM needs examples of two classes or more"));
        }
        order.shuffle(&mut ChaCha8Rng::seed_from_u64(options.seed));

        let class_count = classes.iter().max().map_or(0, |last| last + 1);
        let (mut class_sizes, mut rank_in_class) = (vec![0; class_count], vec![0; size]);
        for &example in &order {
            let class = classes[example];
            rank_in_class[example] = class_sizes[class];
            // Classes start at different folds, so that small ones do not all land in the first.
            memberships[example] = Membership::Fold(((class_sizes[class] + class) % FOLDS) as u8);
            class_sizes[class] += 1;
        }

        let n = order.len();
        let mut class_totals = vec![0.0; class_count];
        order
            .iter()
            .for_each(|&at| class_totals[classes[at]] += weights[at]);
        let total: f64 = class_totals.iter().sum();
        // A class that the user's weights have raised already is not raised twice.
        let has_rare_class = izip!(&class_sizes, &class_totals).any(|(m, own)| {
            RARITY * class_count * m < n && (RARITY * class_count) as f64 * own < total
        });
        let is_balanced = (options.balance).unwrap_or(has_rare_class && options.cost.is_none());
        let share = |&m: &usize| match is_balanced {
            true => (m as f64 / n as f64).midpoint(1.0 / class_count as f64),
            false => m as f64 / n as f64,
        };
        let shares = class_sizes.iter().map(share).collect_vec();
        let due_at = |&example: &usize| rank_in_class[example] as f64 / shares[classes[example]];
        order.sort_by(|a, b| due_at(a).total_cmp(&due_at(b)));
        // With fewer examples than folds, cross-validation says nothing of a class.
        let is_favoured = |&m: &usize| is_balanced && m >= FOLDS && class_count * m < n;
        let in_random_order = order.iter().map(|&example| classes[example]).unique();
        let classes_by_size = (in_random_order.map(|class| (class, class_sizes[class])))
            .sorted_by_key(|&(_, m)| Reverse(m))
            .collect();
        let sample = Self {
            items,
            weights,
            unit_weight,
            classes_by_size,
            classes: classes.to_vec(),
            memberships,
            class_weights: vec![1.0; class_count],
            is_favoured: class_sizes.iter().map(is_favoured).collect(),
            is_balanced,
            shares,
            order,
        };
        Ok(sample.weighed())
    }

    /// Sets the weights that give each class its share.
    fn weighed(mut self) -> Self {
        if self.is_balanced {
            let n = self.training_size() as f64;
            for (class, m) in self.order.iter().counts_by(|&at| self.classes[at]) {
                self.class_weights[class] = self.shares[class] * n / m as f64;
            }
        }
        self
    }

    /// The number of examples that are not held out.
    pub fn training_size(&self) -> usize {
        self.order.len()
    }

    /// The examples of each fold.
    pub fn folds(&self) -> [Vec<usize>; FOLDS] {
        std::array::from_fn(|fold| {
            let wanted = Membership::Fold(fold as u8);
            (self.memberships.iter().positions(|&one| one == wanted)).collect()
        })
    }

    /// A sample of up to `size` examples that are not held out. The classes keep their shares.
    pub fn prefix(&self, size: usize) -> Self {
        self.part(size, &(0..self.shares.len()).collect_vec())
    }

    /// The position of the example that has this place in each [prefix](Self::prefix).
    pub fn example_at(&self, place: usize) -> usize {
        self.order[place]
    }

    /// A sample of up to `size` examples on which to compare kernels. With many classes, a prefix
    /// would have one example of each, and no kernel could learn anything. So it has only as many
    /// of the largest classes as can bring [`EXAMPLES_PER_CLASS`] examples each.
    pub fn for_round(&self, size: usize) -> Self {
        self.part(size, &self.classes_of_round(size))
    }

    /// The number of functions that a machine has on [`for_round`](Self::for_round).
    pub fn functions_of_round(&self, size: usize) -> usize {
        targets(self.classes_of_round(size).len()).len()
    }

    fn classes_of_round(&self, size: usize) -> Vec<usize> {
        let mut examples = 0;
        let is_enough = |&(_, m): &(usize, usize)| {
            examples += m.min(EXAMPLES_PER_CLASS);
            examples >= size
        };
        let all = self.classes_by_size.iter();
        match all.clone().position(is_enough) {
            Some(last) if 0 < last && last + 1 < all.len() => {
                all.take(last + 1).map(|&(class, _)| class).collect()
            }
            _ => (0..self.shares.len()).collect(),
        }
    }

    /// The first `size` examples of some classes, which are numbered anew.
    fn part(&self, size: usize, classes: &[usize]) -> Self {
        let mut numbers = vec![None; self.shares.len()];
        for (number, &class) in classes.iter().enumerate() {
            numbers[class] = Some(number);
        }
        let numbered = |&example: &usize| Some((example, numbers[self.classes[example]]?));
        let (chosen, numbers): (Vec<_>, Vec<_>) =
            self.order.iter().filter_map(numbered).take(size).unzip();
        let total_share: f64 = pick(&self.shares, classes).iter().sum();
        let shares = classes.iter().map(|&at| self.shares[at] / total_share);
        let sample = Self {
            items: pick(&self.items, &chosen),
            classes: numbers,
            memberships: pick(&self.memberships, &chosen),
            weights: pick(&self.weights, &chosen),
            unit_weight: self.unit_weight,
            class_weights: pick(&self.class_weights, classes),
            is_favoured: pick(&self.is_favoured, classes),
            is_balanced: self.is_balanced,
            shares: shares.collect(),
            order: (0..chosen.len()).collect(),
            classes_by_size: Vec::new(),
        };
        sample.weighed()
    }

    /// The classes that get a function to part them from the rest: all, or of two only class 1.
    pub fn targets(&self) -> Range<usize> {
        targets(self.class_weights.len())
    }

    /// Each example's weight: positive in the class `target`, negative in the others, and zero
    /// unless `is_used` admits it.
    pub fn signed_weights(&self, target: usize, is_used: impl Fn(Membership) -> bool) -> Vec<f64> {
        let weight = |(&class, &membership, own): (&usize, _, &f64)| match is_used(membership) {
            true if class == target => own * self.class_weights[class],
            true => -own * self.class_weights[class],
            false => 0.0,
        };
        let examples = izip!(&self.classes, &self.memberships, &self.weights);
        examples.map(weight).collect()
    }
}

fn targets(class_count: usize) -> Range<usize> {
    usize::from(class_count == 2)..class_count
}

fn pick<T: Copy>(all: &[T], positions: &[usize]) -> Vec<T> {
    positions.iter().map(|&position| all[position]).collect()
}

/// The weights of `size` examples over their median, and that median.
fn relative_weights(given: &[f64], size: usize) -> Result<(Vec<f64>, f64)> {
    if given.is_empty() {
        return Ok((vec![1.0; size], 1.0));
    }
    if given.len() != size
        || !given
            .iter()
            .all(|weight| weight.is_finite() && *weight > 0.0)
    {
        return Err(Error::new("each example needs a positive, finite weight"));
    }
    let median = given
        .iter()
        .copied()
        .sorted_by(f64::total_cmp)
        .nth(size / 2);
    let median = median.expect("there is a weight");
    // A weight of 0 would mean that the example is left out.
    let relative = |weight: &f64| (weight / median).max(f64::MIN_POSITIVE);
    let weights = given.iter().map(relative).collect_vec();
    match weights.iter().sum::<f64>().is_finite() {
        true => Ok((weights, median)),
        false => Err(Error::out_of_range()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_has_whole_classes_if_they_are_small_and_many() {
        let class_sizes = |class_count: usize| {
            let classes = (0..2000).map(|at| at % class_count).collect_vec();
            let sample = WeightedSample::new(vec![&(); 2000], &classes, &Options::default());
            let round = sample.unwrap().for_round(240);
            round.classes.iter().counts().into_values().collect_vec()
        };
        assert_eq!(class_sizes(500), [4; 60]);
        assert_eq!(class_sizes(100), [8; 30]);
        assert_eq!(class_sizes(10), [24; 10]);
    }
}
