//! The examples that a machine is trained on: their classes, folds and subsets.

use itertools::Itertools;
use linsep_base::{Error, Result};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Options;

pub const FOLDS: usize = 4;

pub struct Sample<'a, I: ?Sized> {
    pub items: Vec<&'a I>,
    pub classes: Vec<usize>,
    /// The fold of each example; `None` if it is held out.
    pub folds: Vec<Option<u8>>,
    /// The number of classes.
    count: usize,
    /// The examples that are not held out. Every prefix has its share of each class and fold.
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
        let turn = |&example: &usize| ranks[example] as f64 / sizes[classes[example]] as f64;
        order.sort_by(|a, b| turn(a).total_cmp(&turn(b)));
        Ok(Self {
            items,
            classes: classes.to_vec(),
            folds,
            count,
            order,
        })
    }

    /// The number of examples that are not held out.
    pub fn kept(&self) -> usize {
        self.order.len()
    }

    /// A sample of `size` of those.
    pub fn prefix(&self, size: usize) -> Self {
        let chosen = || self.order[..size].iter();
        Self {
            items: chosen().map(|&example| self.items[example]).collect(),
            classes: chosen().map(|&example| self.classes[example]).collect(),
            folds: chosen().map(|&example| self.folds[example]).collect(),
            count: self.count,
            order: (0..size).collect(),
        }
    }

    /// The class that each function parts from the rest.
    pub fn targets(&self) -> std::ops::Range<usize> {
        usize::from(self.count == 2)..self.count
    }

    /// The solver's weights for parting `target` from the rest, on the folds that `takes` admits.
    pub fn weights(&self, target: usize, takes: impl Fn(Option<u8>) -> bool) -> Vec<f64> {
        let weight = |(&class, &fold)| match takes(fold) {
            true if class == target => 1.0,
            true => -1.0,
            false => 0.0,
        };
        self.classes.iter().zip(&self.folds).map(weight).collect()
    }
}
