//! Choosing the lengths and labels of a sample, and the method that draws each word.

use std::ops::RangeInclusive;

use itertools::Itertools;
use linsep_base::catch_limit;
use rand::Rng;
use rand::seq::SliceRandom;

use super::edit::edit_across;
use super::exact::ExactCounts;
use super::rejection::{self, CommonLengths};
use super::rounded::RoundedCounts;
use super::successors::{Successor, TASK, successors_of_states};
use crate::{Context, Dfa, Error, Word};

/// Past this length the counts are too long to be quick. Changing it changes what a seed gives.
const LONGEST_COUNTED_EXACTLY: usize = 1_000;

/// The words of each length and label that is not drawn by rejection.
#[derive(Clone, Debug)]
enum Counts {
    Exact(ExactCounts),
    Rounded(RoundedCounts),
}

/// Draws words that are exactly uniform among those of one length and label.
///
/// ```
/// use linsep_automata::{Context, Dfa, sample::Sampler};
/// use rand::SeedableRng;
///
/// let ends_in_b = Dfa::from_edges(0, &[1], &[(0, "a", 0), (0, "b", 1), (1, "a", 0), (1, "b", 1)]);
/// let sampler = Sampler::new(&ends_in_b, 5..=9, &Context::default())?;
/// let rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
/// assert!(sampler.balanced(rng).take(10).all(|(word, label)| ends_in_b.accepts(&word) == label));
/// # Ok::<(), linsep_automata::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sampler<'a> {
    dfa: &'a Dfa,
    lengths: RangeInclusive<usize>,
    successors: Vec<Vec<Successor>>,
    counts: Counts,
    common: CommonLengths,
}

impl<'a> Sampler<'a> {
    /// Counts the words of every length up to the greatest, ℓ, in O(n·k·ℓ²) bit operations. If ℓ is
    /// above 1,000 or that would pass the budget, it takes one of the [other methods](super), in
    /// O(n·k·ℓ) at most. So a seed gives the same words only under budgets that choose the same method.
    pub fn new(
        dfa: &'a Dfa,
        lengths: RangeInclusive<usize>,
        context: &Context,
    ) -> Result<Self, Error> {
        let successors = successors_of_states(dfa);
        let exact = match *lengths.end() {
            greatest @ ..=LONGEST_COUNTED_EXACTLY => {
                let meter = &mut context.meter(TASK);
                catch_limit(ExactCounts::up_to(greatest, dfa, &successors, meter))?.ok()
            }
            _ => None,
        };
        let (counts, common) = match exact {
            Some(exact) => (Counts::Exact(exact), CommonLengths::default()),
            None => {
                let meter = &mut context.meter(TASK);
                let common = CommonLengths::among(lengths.clone(), dfa, meter)?;
                let all_are_common = common.first() == *lengths.start();
                let counted = if all_are_common {
                    0
                } else {
                    common.first() - 1
                };
                let rounded = RoundedCounts::up_to(counted, dfa, &successors, meter)?;
                (Counts::Rounded(rounded), common)
            }
        };
        let sampler = Self {
            dfa,
            lengths,
            successors,
            counts,
            common,
        };
        let unused = |&label: &bool| sampler.lengths_with(label).is_empty();
        match [true, false].into_iter().find(unused) {
            None => Ok(sampler),
            Some(label) => Err(Error::new(format!(
                "the language {} no word of length {} to {}, so no sample can be balanced",
                if label { "accepts" } else { "rejects" },
                sampler.lengths.start(),
                sampler.lengths.end(),
            ))),
        }
    }

    /// The wanted lengths at which some word has this label. O(ℓ).
    pub fn lengths_with(&self, label: bool) -> Vec<usize> {
        let lengths = self.lengths.clone();
        lengths.filter(|&length| self.has(length, label)).collect()
    }

    /// Accepted and rejected words in turn, without end. Each label goes round the lengths that it
    /// has, in an order drawn once. Draws are independent, so words can repeat.
    pub fn balanced(&self, mut rng: impl Rng) -> impl Iterator<Item = (Word, bool)> {
        // One order for both labels keeps each length balanced in a sample that ends mid-round.
        let order = shuffled(self.lengths.clone(), &mut rng);
        let [accepted, rejected] = [true, false].map(|label| {
            let lengths = order.iter().filter(|&&length| self.has(length, label));
            let turns = lengths.map(|&length| (length, label)).collect_vec();
            turns.into_iter().cycle()
        });
        let turns = accepted.interleave(rejected);
        turns.map(move |(length, label)| (self.draw(length, label, &mut rng), label))
    }

    /// Pairs of an accepted and a rejected word that are one insertion, deletion or substitution
    /// apart, without end. Both words have wanted lengths.
    ///
    /// A word of the rarer label and an edit are drawn until the edit changes the label, which
    /// takes O(ℓ) tries on average whatever the language.
    pub fn adversarial(&self, mut rng: impl Rng) -> impl Iterator<Item = (Word, bool)> {
        let order = shuffled(self.lengths.clone(), &mut rng).into_iter();
        let anchors = order.filter_map(|length| Some((length, self.label_to_edit(length)?)));
        let anchors = anchors.collect_vec().into_iter().cycle();
        anchors.flat_map(move |(length, label)| {
            loop {
                let word = self.draw(length, label, &mut rng);
                // An edit costs far less than a long word does.
                let tries = match self.counts {
                    Counts::Exact(_) => length / 64 + 1,
                    Counts::Rounded(_) => length + 1,
                };
                if let Some(other) = edit_across(self.dfa, &word, &self.lengths, tries, &mut rng) {
                    let [accepted, rejected] = if label { [word, other] } else { [other, word] };
                    break [(accepted, true), (rejected, false)];
                }
            }
        })
    }

    fn has(&self, length: usize, label: bool) -> bool {
        let start = self.dfa.start();
        match &self.counts {
            _ if !self.lengths.contains(&length) => false,
            _ if self.is_common(length) => true,
            Counts::Exact(counts) => !counts.get(start, length, label).is_zero(),
            Counts::Rounded(counts) => !counts.get(start, length, label).is_zero(),
        }
    }

    fn is_common(&self, length: usize) -> bool {
        self.common.rarer_label(length).is_some()
    }

    /// The label that has fewer words of this length, or not many more.
    fn rarer_label(&self, length: usize) -> bool {
        let start = self.dfa.start();
        let by_counts = || match &self.counts {
            Counts::Exact(it) => it.get(start, length, true) < it.get(start, length, false),
            Counts::Rounded(it) => {
                (it.get(start, length, true)).is_less_than(it.get(start, length, false))
            }
        };
        self.common.rarer_label(length).unwrap_or_else(by_counts)
    }

    /// The label from which an edit at this length is likely to cross, if there is one.
    fn label_to_edit(&self, length: usize) -> Option<bool> {
        let rarer = self.rarer_label(length);
        if self.has(length, rarer) {
            return Some(rarer);
        }
        let all_opposite = |near: usize| self.has(near, rarer) && !self.has(near, !rarer);
        (all_opposite(length.wrapping_sub(1)) || all_opposite(length + 1)).then_some(!rarer)
    }

    /// A uniform word of this length and label.
    fn draw(&self, length: usize, label: bool, rng: &mut impl Rng) -> Word {
        let graph = (self.dfa.start(), &self.successors[..]);
        loop {
            let drawn = match &self.counts {
                _ if self.is_common(length) => rejection::try_draw(self.dfa, length, label, rng),
                Counts::Exact(counts) => Some(counts.draw(graph, length, label, rng)),
                Counts::Rounded(counts) => counts.try_draw(graph, length, label, rng),
            };
            if let Some(word) = drawn {
                return word;
            }
        }
    }
}

fn shuffled(lengths: RangeInclusive<usize>, rng: &mut impl Rng) -> Vec<usize> {
    let mut lengths = lengths.collect_vec();
    lengths.shuffle(rng);
    lengths
}
