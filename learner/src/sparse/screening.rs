//! Which examples the search sees, when nearly all are negative.
//!
//! With a rule for each of a thousand classes, searches on all examples would take quadratic time.
//! So a search starts from the positive examples and a few negative ones. Negative examples that its
//! rule accepts are added, and it resumes: this is known as *hard negative mining*. At last the
//! weights are fitted to all examples, so that the scores are log odds among those.
//!
//! The unseen examples make the rule more specific, as a background of random words would. So no
//! background is drawn.

use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Error, Letter};

use super::constants::MINING_ROUNDS;
use super::final_rule::FinalRule;
use super::options::Options;
use super::tier::TierChoice;
use crate::Hyperplane;

pub struct Screening<'a, W> {
    examples: &'a [(W, bool)],
    /// At first the search sees one in so many of the negative examples.
    stride: usize,
    /// The most negative examples that it takes in at a time.
    batch: usize,
    /// The positions that it has seen, in the order in which it got them.
    seen: Vec<usize>,
    /// The other positions of the last call.
    unseen: Vec<usize>,
}

impl<'a, W: AsRef<[Letter]>> Screening<'a, W> {
    /// The search sees all examples, unless the options allow half of the negative ones at most.
    pub fn new(examples: &'a [(W, bool)], options: &Options) -> Self {
        let negatives = examples.iter().filter(|(_, label)| !label).count();
        let most_negatives = options.most_negatives.filter(|_| options.graded);
        let batch = most_negatives.unwrap_or(negatives).max(1);
        Self {
            examples,
            stride: (negatives / batch).max(1),
            batch,
            seen: Vec::new(),
            unseen: Vec::new(),
        }
    }

    /// About how many negative examples the search starts from, unless that is all.
    pub fn most_negatives(&self) -> Option<usize> {
        (self.stride > 1).then_some(self.batch)
    }

    /// The best rule for the examples at `positions`, which are in random order and start with those
    /// of the last call.
    pub fn fit(
        &mut self,
        learner: &mut TierChoice,
        positions: &[usize],
        alphabet: &Alphabet,
        context: &Context,
    ) -> Result<(FinalRule, Hyperplane), Error> {
        let earlier = self.seen.len() + self.unseen.len();
        for (place, &position) in positions.iter().enumerate().skip(earlier) {
            match self.examples[position].1 || place % self.stride == 0 {
                true => self.seen.push(position),
                false => self.unseen.push(position),
            }
        }
        let mut rule = learner.fit(&self.at(&self.seen))?;
        for _ in 0..MINING_ROUNDS {
            if self.unseen.is_empty() || !self.take_in(&rule.hyperplane(alphabet, context)?) {
                break;
            }
            rule = learner.fit(&self.at(&self.seen))?;
        }
        if !self.unseen.is_empty() {
            rule = learner.chosen().log_odds_on(&self.at(positions))?;
        }
        let hyperplane = rule.hyperplane(alphabet, context)?;
        Ok((rule, hyperplane))
    }

    /// Moves some of the unseen examples that `plane` accepts to the seen ones, and tells whether
    /// there were any.
    fn take_in(&mut self, plane: &Hyperplane) -> bool {
        let (examples, before) = (self.examples, self.seen.len());
        let is_accepted = |position: &mut usize| plane.accepts(examples[*position].0.as_ref());
        let accepted = self.unseen.extract_if(.., is_accepted);
        self.seen.extend(accepted.take(self.batch));
        self.seen.len() > before
    }

    fn at(&self, positions: &[usize]) -> Vec<(&'a [Letter], bool)> {
        let chosen = positions.iter().map(|&position| &self.examples[position]);
        (chosen.map(|(word, label)| (word.as_ref(), *label))).collect_vec()
    }
}
