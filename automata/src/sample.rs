//! Random labelled words of a language.

use std::ops::RangeInclusive;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRemAssign};
use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use crate::{Context, Dfa, Error, Letter, State, Word};

const TASK: &str = "counting the words of each length";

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
    /// Each state's successors with the letters that lead there, the most letters first.
    bundles: Vec<Vec<(State, Vec<Letter>)>>,
    /// By length, state and label: the number of words that lead from the state to the label.
    counts: Vec<Vec<[UBig; 2]>>,
}

impl<'a> Sampler<'a> {
    /// Counts the words of every length up to the greatest, ℓ, in O(n·k·ℓ²) bit operations.
    /// A step of the budget is a byte of the table, or eight bytes of arithmetic.
    pub fn new(
        dfa: &'a Dfa,
        lengths: RangeInclusive<usize>,
        context: &Context,
    ) -> Result<Self, Error> {
        let mut meter = context.meter(TASK);
        let bundles: Vec<_> = dfa.states().map(|state| bundle(dfa, state)).collect();
        let at_end = |state| [false, true].map(|label| (dfa.is_accepting(state) == label).into());
        let mut counts: Vec<Vec<[UBig; 2]>> = vec![dfa.states().map(at_end).collect()];
        for length in 0..*lengths.end() {
            let mut longer = Vec::with_capacity(bundles.len());
            for successors in &bundles {
                let count = [0, 1].map(|label| {
                    let ways = |(to, letters): &(State, Vec<Letter>)| {
                        &counts[length][to.index()][label] * letters.len()
                    };
                    successors.iter().map(ways).sum::<UBig>()
                });
                let bytes = size_of_val(&count) + (count[0].bit_len() + count[1].bit_len()) / 8;
                meter.spend((bytes + bytes / 8 * successors.len()) as u64)?;
                longer.push(count);
            }
            counts.push(longer);
        }
        let sampler = Self {
            dfa,
            lengths,
            bundles,
            counts,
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
    /// has, in an order drawn once. Draws are independent, so words can repeat. O(ℓ²) a word.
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
                let edits = (0..=length / 64).filter_map(|_| self.edit(&word, &mut rng));
                if let Some(other) = { edits }.find(|other| self.dfa.accepts(other) != label) {
                    let [accepted, rejected] = if label { [word, other] } else { [other, word] };
                    break [(accepted, true), (rejected, false)];
                }
            }
        })
    }

    fn count(&self, length: usize, label: bool) -> &UBig {
        &self.counts[length][self.dfa.start().index()][usize::from(label)]
    }

    fn has(&self, length: usize, label: bool) -> bool {
        self.lengths.contains(&length) && !self.count(length, label).is_zero()
    }

    /// The label from which an edit at this length is likely to cross, if there is one.
    fn label_to_edit(&self, length: usize) -> Option<bool> {
        let rarer = self.count(length, true) < self.count(length, false);
        if self.has(length, rarer) {
            return Some(rarer);
        }
        let all_opposite = |near: usize| self.has(near, rarer) && !self.has(near, !rarer);
        (all_opposite(length.wrapping_sub(1)) || all_opposite(length + 1)).then_some(!rarer)
    }

    /// The word of this length and label that has a uniform rank among them.
    fn draw(&self, length: usize, label: bool, rng: &mut impl Rng) -> Word {
        let mut rank = below(self.count(length, label), rng);
        let mut state = self.dfa.start();
        let mut word = Word::with_capacity(length);
        for rest in self.counts[..length].iter().rev() {
            for (to, letters) in &self.bundles[state.index()] {
                let ways = &rest[to.index()][usize::from(label)] * letters.len();
                if rank < ways {
                    let choice = rank.div_rem_assign(letters.len());
                    word.push(letters[choice]);
                    state = *to;
                    break;
                }
                rank -= ways;
            }
        }
        word
    }

    /// A random edit of `word`, unless it leaves the wanted lengths.
    fn edit(&self, word: &[Letter], rng: &mut impl Rng) -> Option<Word> {
        let &(removed, added) = [(1, 1), (0, 1), (1, 0)].choose(rng)?;
        let place = rng.random_range(0..=word.len().checked_sub(removed)?);
        let letter = [Letter(
            rng.random_range(0..self.dfa.alphabet().len() as u32),
        )];
        let edited = [&word[..place], &letter[..added], &word[place + removed..]].concat();
        self.lengths.contains(&edited.len()).then_some(edited)
    }
}

fn bundle(dfa: &Dfa, state: State) -> Vec<(State, Vec<Letter>)> {
    let edges = dfa.row(state).iter().copied().zip(dfa.alphabet().letters());
    let bundles = edges.into_group_map().into_iter();
    bundles
        .sorted_by_key(|(to, letters)| (std::cmp::Reverse(letters.len()), *to))
        .collect()
}

fn shuffled(lengths: RangeInclusive<usize>, rng: &mut impl Rng) -> Vec<usize> {
    let mut lengths = lengths.collect_vec();
    lengths.shuffle(rng);
    lengths
}

/// A uniform number below `bound`, from bytes, so that a seed means the same on every platform.
fn below(bound: &UBig, rng: &mut impl Rng) -> UBig {
    let mut bytes = vec![0; bound.bit_len().div_ceil(8)];
    loop {
        rng.fill_bytes(&mut bytes);
        let number = UBig::from_le_bytes(&bytes) >> (bytes.len() * 8 - bound.bit_len());
        if number < *bound {
            return number;
        }
    }
}
