//! For each word of one length, the windows that differ from it in few places (Leslie et al. 2004).
//!
//! A pair of windows adds the number of words that are within m mismatches of both. If all their
//! letters are known, that number depends only on their distance, and is 0 past 2m. An unknown
//! letter is a mismatch with every feature, so the pairs that have one are counted apart, by
//! [`WindowComparison`].

use std::collections::BTreeMap;
use std::sync::RwLock;

use dashu_int::UBig;
use dashu_ratio::RBig;
use linsep_base::{Meter, Result, Setting};
use rustc_hash::FxHashMap;

use crate::definition::{Build, KernelDefinition};
use crate::feature::{ENTRY_BYTES, Features, Pattern};
use crate::letter::{WordPair, is_blank};
use crate::number::wide::Wide;
use crate::on_words::corpus::Corpus;
use crate::on_words::term::WordTerm;
use crate::on_words::window_distances::{WindowShape, binomial};
use crate::on_words::windows::WindowKernel;
use crate::plan::interface::{Plan, Plans};
use crate::plan::job::Job;
use crate::plan::pairwise::pairwise_plan;

pub(crate) const DEFINITION: KernelDefinition = KernelDefinition {
    name: "mismatch",
    settings: &[
        Setting::Length,
        Setting::Mismatches,
        Setting::Alphabet,
        Setting::BothStrands,
    ],
    build: Build::Words(|params, alphabet| {
        let (length, mismatches) = params.window(Setting::Mismatches)?;
        Ok(Box::new(Mismatch {
            length,
            mismatches,
            alphabet: alphabet.to_vec(),
        }))
    }),
};

struct Mismatch {
    length: usize,
    mismatches: usize,
    alphabet: Vec<u32>,
}

impl WindowKernel for Mismatch {
    fn shape(&self) -> WindowShape {
        WindowShape {
            length: self.length,
            radius: self.mismatches.saturating_mul(2).min(self.length),
            skips_unknown: true,
        }
    }

    fn pair_weight(&self, distance: usize, meter: &mut Meter) -> Result<UBig> {
        let allowed = [self.mismatches; 2];
        self.near_both(self.length - distance, distance, allowed, meter)
    }
}

/// How two windows compare, as counts of places. At the other places they have the same letter.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct WindowComparison {
    /// Both letters are known, and differ.
    differing: usize,
    /// The letter is unknown in the first window only, and in the second only.
    unknown_in_one: [usize; 2],
    unknown_in_both: usize,
}

impl WindowComparison {
    fn of(x: &[u32], y: &[u32]) -> Self {
        let mut pair = Self::default();
        for (&a, &b) in x.iter().zip(y) {
            match (is_blank(a), is_blank(b)) {
                (true, true) => pair.unknown_in_both += 1,
                (true, false) => pair.unknown_in_one[0] += 1,
                (false, true) => pair.unknown_in_one[1] += 1,
                (false, false) => pair.differing += usize::from(a != b),
            }
        }
        pair
    }
}

impl Mismatch {
    /// The ways to fill `places` places with letters, if `excluded` letters are ruled out at each.
    fn fillings(&self, places: usize, excluded: usize) -> UBig {
        UBig::from(self.alphabet.len().saturating_sub(excluded)).pow(places)
    }

    /// The words that are within `allowed[0]` mismatches of one word and `allowed[1]` of another,
    /// where those two have the same letter at `agreeing` places and different ones at `differing`.
    ///
    /// Such a word changes some of the agreeing places, and has a third letter at some of the
    /// differing ones; each of these is a mismatch with both. At each remaining differing place it
    /// has the letter of one word, which is a mismatch with the other.
    fn near_both(
        &self,
        agreeing: usize,
        differing: usize,
        allowed: [usize; 2],
        meter: &mut Meter,
    ) -> Result<UBig> {
        let with_both = allowed[0].min(allowed[1]);
        let mut words = UBig::ZERO;
        for changed in 0..=with_both {
            let changes = binomial(agreeing, changed, meter)? * self.fillings(changed, 1);
            for third in 0..=differing.min(with_both - changed) {
                let left = allowed.map(|allowed| allowed - changed - third);
                let rest = differing - third;
                let mut sides = UBig::ZERO;
                for against_first in rest.saturating_sub(left[1])..=left[0].min(rest) {
                    sides += binomial(rest, against_first, meter)?;
                }
                meter.work([self.mismatches + 1, self.mismatches + 1])?;
                let thirds = binomial(differing, third, meter)? * self.fillings(third, 2);
                words += &changes * thirds * sides;
            }
        }
        Ok(words)
    }

    /// The features that two windows share, where some of their letters may be unknown.
    ///
    /// Each unknown letter uses up a mismatch of its own window. Where only one window's letter is
    /// unknown, the feature has the other window's letter, or uses up a mismatch of that window
    /// too.
    fn shared_neighbours(&self, pair: WindowComparison, meter: &mut Meter) -> Result<UBig> {
        let [in_first, in_second] = pair.unknown_in_one;
        let agreeing = self.length - pair.differing - in_first - in_second - pair.unknown_in_both;
        let left = pair
            .unknown_in_one
            .map(|own| self.mismatches - own - pair.unknown_in_both);
        let mut words = UBig::ZERO;
        for against_first in 0..=in_second.min(left[0]) {
            for against_second in 0..=in_first.min(left[1]) {
                let allowed = [left[0] - against_first, left[1] - against_second];
                words += binomial(in_second, against_first, meter)?
                    * binomial(in_first, against_second, meter)?
                    * self.fillings(against_first + against_second, 1)
                    * self.near_both(agreeing, pair.differing, allowed, meter)?;
            }
        }
        Ok(words * self.fillings(pair.unknown_in_both, 0))
    }

    /// Counts, by how they compare, the pairs of windows that have an unknown letter and may share
    /// a feature. Each window with 1 to `mismatches` unknown letters takes O(`length`·|other
    /// word|).
    fn pairs_with_unknown(
        &self,
        (x, y): WordPair<'_>,
        meter: &mut Meter,
    ) -> Result<BTreeMap<WindowComparison, u64>> {
        let mut pairs = BTreeMap::new();
        if self.length > x.len().min(y.len()) {
            return Ok(pairs);
        }
        let (in_x, in_y) = (self.unknown_by_window(x), self.unknown_by_window(y));
        let radius = self.shape().radius;
        let (mut distances, mut at_distance) = (Vec::new(), vec![0; radius + 2]);
        // A pair in which both windows have an unknown letter is counted from the side of x. The
        // weight of a pair is the same in either order.
        let sides = [
            (x, &in_x, y, &in_y, self.mismatches),
            (y, &in_y, x, &in_x, 0),
        ];
        for (word, in_word, other, in_other, most_in_other) in sides {
            for (window, &unknown) in word.windows(self.length).zip(in_word) {
                if !(1..=self.mismatches).contains(&unknown) {
                    continue;
                }
                meter.work([self.length, other.len()])?;
                distances_to_windows(window, other, &mut distances);
                at_distance.fill(0);
                for (start, (&distance, &theirs)) in distances.iter().zip(in_other).enumerate() {
                    let distance = (distance as usize).min(radius + 1);
                    if theirs == 0 {
                        at_distance[distance] += 1;
                    } else if distance <= radius && theirs <= most_in_other {
                        let pair = WindowComparison::of(window, &other[start..]);
                        *pairs.entry(pair).or_default() += 1;
                    }
                }
                // Against a window of known letters, the distance tells all.
                for (differing, &count) in at_distance[unknown..=radius].iter().enumerate() {
                    if count > 0 {
                        let pair = WindowComparison {
                            differing,
                            unknown_in_one: [unknown, 0],
                            unknown_in_both: 0,
                        };
                        *pairs.entry(pair).or_default() += count;
                    }
                }
            }
        }
        Ok(pairs)
    }

    /// The plan for the pairs of windows that have an unknown letter, if there are any.
    fn plan_for_unknown<'a>(&'a self, corpus: &Corpus, job: Job<'a>) -> Option<Box<dyn Plan + 'a>> {
        let affected = (0..job.inputs()).filter(|&input| corpus.has_unknown(input));
        let share = affected.count() as f64 / job.inputs() as f64;
        if share == 0.0 {
            return None;
        }
        let cycles = 0.3 * corpus.cells(job) * share;
        // Few kinds of pair occur, and each weight takes long to work out.
        let weights = RwLock::new(FxHashMap::default());
        let weight = move |pair: WindowComparison| -> Result<Wide> {
            if let Some(&weight) = weights.read().expect("no holder panics").get(&pair) {
                return Ok(weight);
            }
            let weight = Wide::from_exact(&self.shared_neighbours(pair, &mut job.meter())?.into());
            weights
                .write()
                .expect("no holder panics")
                .insert(pair, weight);
            Ok(weight)
        };
        let corpus = corpus.clone();
        Some(pairwise_plan(job, cycles, move |row, column| {
            let mut sum = Wide::ZERO;
            if corpus.has_unknown(row) || corpus.has_unknown(column) {
                let (y, meter) = (corpus.column(column), &mut job.meter());
                for x in corpus.strands(row) {
                    for (pair, count) in self.pairs_with_unknown((x, y), meter)? {
                        sum = sum + weight(pair)? * (count as f64).into();
                    }
                }
            }
            Ok(sum)
        }))
    }

    /// The number of unknown letters in each window of `word`.
    fn unknown_by_window(&self, word: &[u32]) -> Vec<usize> {
        let mut before = vec![0; word.len() + 1];
        for (place, &letter) in word.iter().enumerate() {
            before[place + 1] = before[place] + usize::from(is_blank(letter));
        }
        let ends = before.iter().zip(&before[self.length..]);
        ends.map(|(start, end)| end - start).collect()
    }
}

impl WordTerm for Mismatch {
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        let mut features = Features::new();
        for window in x.windows(self.length) {
            // A word, the first place that may still change, and the changes that are left.
            let mut pending = vec![(window.to_vec(), 0, self.mismatches)];
            while let Some((word, next, left)) = pending.pop() {
                let places = if left == 0 { 0..0 } else { next..self.length };
                let children = places.len() * self.alphabet.len();
                meter.work([64, self.length, 1 + children])?;
                // The stack is not kept, so its memory is only checked, on a copy of the meter.
                meter
                    .clone()
                    .hold([pending.len() + children, ENTRY_BYTES + size_of_val(window)])?;
                for place in places {
                    for &letter in self
                        .alphabet
                        .iter()
                        .filter(|&&letter| letter != window[place])
                    {
                        let mut changed = word.clone();
                        changed[place] = letter;
                        pending.push((changed, place + 1, left - 1));
                    }
                }
                let count = features.entry(Pattern::Word(word).into()).or_default();
                if count.is_zero() {
                    meter.hold([ENTRY_BYTES + size_of_val(window)])?;
                }
                *count += RBig::ONE;
            }
        }
        Ok(features)
    }

    fn value(&self, words: WordPair<'_>, meter: &mut Meter) -> Result<RBig> {
        let mut value = self.exact(words, meter)?;
        for (pair, count) in self.pairs_with_unknown(words, meter)? {
            value += RBig::from(self.shared_neighbours(pair, meter)? * count);
        }
        Ok(value)
    }

    fn as_window_kernel(&self) -> Option<&dyn WindowKernel> {
        Some(self)
    }

    fn fast_plans<'a>(&'a self, corpus: Corpus, job: Job<'a>) -> Result<Option<Plans<'a>>> {
        let with_unknown = self.plan_for_unknown(&corpus, job);
        let mut plans = vec![self.plan(corpus, job)?];
        plans.extend(with_unknown);
        Ok(Some(plans))
    }
}

/// Sets `distances` to the number of places where `window` differs from each window of `word`.
fn distances_to_windows(window: &[u32], word: &[u32], distances: &mut Vec<u32>) {
    distances.clear();
    distances.resize(word.windows(window.len()).len(), 0);
    for (place, &letter) in window.iter().enumerate() {
        for (distance, &other) in distances.iter_mut().zip(&word[place..]) {
            *distance += u32::from(other != letter);
        }
    }
}
