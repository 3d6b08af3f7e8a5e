//! The examples that a machine is trained on: their classes, weights, folds and subsets.

use itertools::Itertools;
use linsep_base::{Error, Result};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Options;

pub const FOLDS: usize = 4;
/// A class is rare if it has less than one part in this many of an even share.
const RARITY: usize = 3;

pub struct Sample<'a, I: ?Sized> {
    pub items: Vec<&'a I>,
    pub classes: Vec<usize>,
    /// The fold of each example; `None` if it is held out.
    pub folds: Vec<Option<u8>>,
    /// For each class, what one of its examples counts for.
    pub weights: Vec<f64>,
    /// For each class, whether its bias is to be raised.
    pub favoured: Vec<bool>,
    pub is_balanced: bool,
    /// For each class, its part of all weight.
    shares: Vec<f64>,
    /// The examples that are not held out. Every prefix has each class by its share, while it lasts.
    order: Vec<usize>,
}

impl<'a, I: ?Sized> Sample<'a, I> {
    pub fn new(items: Vec<&'a I>, classes: &[usize], options: &Options) -> Result<Self> {
        let size = items.len();
        let is_position = |&position: &usize| position < size;
        if classes.len() != size || !classes.iter().chain(&options.held_out).all(is_position) {
            return Err(Error::new(
                "each example needs a class, and classes and positions are numbered from 0",
            ));
        }
        let mut folds = vec![Some(0); size];
        (options.held_out.iter()).for_each(|&example| folds[example] = None);
        let mut order = (0..size).filter(|&at| folds[at].is_some()).collect_vec();
        if order.iter().map(|&example| classes[example]).all_equal() {
            return Err(Error::new("an SVM needs examples of two classes or more"));
        }
        order.shuffle(&mut ChaCha8Rng::seed_from_u64(options.seed));
        let count = classes.iter().max().map_or(0, |last| last + 1);
        let (mut sizes, mut ranks) = (vec![0; count], vec![0; size]);
        for &example in &order {
            let class = classes[example];
            ranks[example] = sizes[class];
            folds[example] = Some(((sizes[class] + class) % FOLDS) as u8);
            sizes[class] += 1;
        }
        let kept = order.len();
        let has_rare = sizes.iter().any(|size| RARITY * count * size < kept);
        let is_balanced = (options.balance).unwrap_or(has_rare && options.cost.is_none());
        let share = |&size: &usize| match is_balanced {
            true => (size as f64 / kept as f64).midpoint(1.0 / count as f64),
            false => size as f64 / kept as f64,
        };
        let shares = sizes.iter().map(share).collect_vec();
        let turn = |&example: &usize| ranks[example] as f64 / shares[classes[example]];
        order.sort_by(|a, b| turn(a).total_cmp(&turn(b)));
        // With fewer examples than folds, cross-validation says nothing of a class.
        let is_favoured = |&size: &usize| is_balanced && size >= FOLDS && count * size < kept;
        let sample = Self {
            items,
            classes: classes.to_vec(),
            folds,
            weights: vec![1.0; count],
            favoured: sizes.iter().map(is_favoured).collect(),
            is_balanced,
            shares,
            order,
        };
        Ok(sample.weighed())
    }

    fn weighed(mut self) -> Self {
        if self.is_balanced {
            let sizes = self.order.iter().counts_by(|&at| self.classes[at]);
            for (class, size) in sizes {
                self.weights[class] = self.shares[class] * self.kept() as f64 / size as f64;
            }
        }
        self
    }

    /// The number of examples that are not held out.
    pub fn kept(&self) -> usize {
        self.order.len()
    }

    /// A sample of up to `size` of those.
    pub fn prefix(&self, size: usize) -> Self {
        let chosen = || self.order.iter().take(size);
        let sample = Self {
            items: chosen().map(|&example| self.items[example]).collect(),
            classes: chosen().map(|&example| self.classes[example]).collect(),
            folds: chosen().map(|&example| self.folds[example]).collect(),
            weights: self.weights.clone(),
            favoured: self.favoured.clone(),
            is_balanced: self.is_balanced,
            shares: self.shares.clone(),
            order: (0..chosen().len()).collect(),
        };
        sample.weighed()
    }

    /// The class that each function parts from the rest.
    pub fn targets(&self) -> std::ops::Range<usize> {
        usize::from(self.weights.len() == 2)..self.weights.len()
    }

    /// The solver's weights for parting `target` from the rest, on the folds that `takes` admits.
    pub fn signed_weights(&self, target: usize, takes: impl Fn(Option<u8>) -> bool) -> Vec<f64> {
        let weight = |(&class, &fold): (&usize, _)| match takes(fold) {
            true if class == target => self.weights[class],
            true => -self.weights[class],
            false => 0.0,
        };
        self.classes.iter().zip(&self.folds).map(weight).collect()
    }
}
