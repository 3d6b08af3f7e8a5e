//! The pairs of windows in which one has an unknown letter, such as N, under a kernel like `mismatch`
//! whose tables leave those pairs out.
//!
//! The distinct windows of the support vectors are sorted, so that they can be searched like a trie.
//! A search leaves a branch once it differs from the input's window at more places than the kernel's
//! radius.

use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use linsep_base::{Context, Meter, Result};
use rustc_hash::FxHashMap;

use super::digits::{DigitWords, Strand};
use super::inputs::PREDICTING;
use super::products::{PRECISION, Products};
use super::weighted_words::WeightedWords;
use crate::letter::{BLANK_X, in_second_word};
use crate::on_words::term::WordTerm;
use crate::on_words::window_distances::WindowShape;

/// One place where a window occurs in the support vectors.
#[derive(Clone, Copy)]
struct Occurrence {
    /// Its start in [`DigitWords::digits`].
    start: usize,
    word: usize,
}

/// Some windows of the support vectors, in lexicographic order.
struct SortedWindows {
    occurrences: Vec<Occurrence>,
    /// For each distinct window, its start and its part of `occurrences`.
    distinct: Vec<(usize, Range<usize>)>,
}

impl SortedWindows {
    fn new(words: &DigitWords, length: usize, is_wanted: impl Fn(&[u32]) -> bool) -> Self {
        let (mut occurrences, mut first) = (Vec::new(), 0);
        for (word, strand) in words.all() {
            let places = strand.digits.windows(length).positions(&is_wanted);
            occurrences.extend(places.map(|place| Occurrence {
                start: first + place,
                word,
            }));
            first += strand.digits.len();
        }
        let window = |one: &Occurrence| &words.digits()[one.start..][..length];
        occurrences.sort_unstable_by(|a, b| window(a).cmp(window(b)));
        let (mut distinct, mut done) = (Vec::new(), 0);
        for equal in occurrences.chunk_by(|a, b| window(a) == window(b)) {
            distinct.push((equal[0].start, done..done + equal.len()));
            done += equal.len();
        }
        Self {
            occurrences,
            distinct,
        }
    }

    /// Calls `visit` with each distinct window within the radius of `window`, and its occurrences.
    fn for_each_near(
        &self,
        digits: &[u32],
        window: &[u32],
        radius: usize,
        meter: &mut Meter,
        mut visit: impl FnMut(&[u32], &[Occurrence]) -> Result<()>,
    ) -> Result<()> {
        // Windows with a common prefix, its length, and the places at which it differs.
        let mut pending = vec![(&self.distinct[..], 0, 0)];
        while let Some((mut branch, depth, distance)) = pending.pop() {
            let Some((start, occurrences)) = branch.first() else {
                continue;
            };
            meter.spend(16)?;
            let Some(&wanted) = window.get(depth) else {
                let other = &digits[*start..][..window.len()];
                visit(other, &self.occurrences[occurrences.clone()])?;
                continue;
            };
            let letter_of = |(start, _): &(usize, _)| digits[start + depth];
            if distance == radius {
                if wanted != BLANK_X {
                    let rest = &branch[branch.partition_point(|one| letter_of(one) < wanted)..];
                    let count = rest.partition_point(|one| letter_of(one) == wanted);
                    pending.push((&rest[..count], depth + 1, distance));
                }
                continue;
            }
            while let Some(letter) = branch.first().map(letter_of) {
                let count = branch.partition_point(|one| letter_of(one) == letter);
                let differs = !agree(wanted, letter);
                pending.push((&branch[..count], depth + 1, distance + usize::from(differs)));
                branch = &branch[count..];
            }
        }
        Ok(())
    }
}

fn agree(a: u32, b: u32) -> bool {
    a == b && a != BLANK_X
}

/// The windows of the support vectors. Each list is sorted when an input first needs it.
pub(super) struct UnknownPairs {
    shape: WindowShape,
    all: OnceLock<SortedWindows>,
    with_unknown: OnceLock<SortedWindows>,
}

impl UnknownPairs {
    pub fn new(shape: WindowShape) -> Self {
        Self {
            shape,
            all: OnceLock::new(),
            with_unknown: OnceLock::new(),
        }
    }

    /// The memory that it takes if every window of `support` is distinct.
    pub fn bytes(support: &DigitWords) -> usize {
        let per_window = size_of::<Occurrence>() + size_of::<(usize, Range<usize>)>();
        support.total_length() * per_window * (1 + usize::from(support.has_unknown()))
    }

    /// A search for the inputs of one chunk.
    pub fn search<'a>(
        &'a self,
        term: &'a dyn WordTerm,
        support: WeightedWords<'a>,
        context: &'a Context,
    ) -> PairSearch<'a> {
        PairSearch {
            pairs: self,
            term,
            support,
            support_has_unknown: support.words.has_unknown(),
            weights: FxHashMap::default(),
            context,
        }
    }
}

pub(super) struct PairSearch<'a> {
    pairs: &'a UnknownPairs,
    term: &'a dyn WordTerm,
    support: WeightedWords<'a>,
    support_has_unknown: bool,
    /// The weight of a pair depends only on four counts of places: where the letters agree, and where
    /// the first, the second or both are unknown. Few such counts occur, and each weight is costly.
    weights: FxHashMap<[usize; 4], f64>,
    context: &'a Context,
}

impl PairSearch<'_> {
    /// For each support window that forms such a pair with `window`, calls `visit` with that window,
    /// the weight of the pair, and the window's occurrences.
    fn for_each_partner(
        &mut self,
        window: &[u32],
        mut visit: impl FnMut(&[u32], f64, &[Occurrence]),
    ) -> Result<()> {
        let (pairs, words, length) = (self.pairs, self.support.words, window.len());
        let has_unknown = |window: &[u32]| window.contains(&BLANK_X);
        let partners = match has_unknown(window) {
            true => (pairs.all).get_or_init(|| SortedWindows::new(words, length, |_| true)),
            false if !self.support_has_unknown => return Ok(()),
            false => {
                (pairs.with_unknown).get_or_init(|| SortedWindows::new(words, length, has_unknown))
            }
        };
        let meter = &mut self.context.numeric_meter(PREDICTING);
        let weigh = |other: &[u32], occurrences: &[Occurrence]| {
            visit(other, self.weight(window, other)?, occurrences);
            Ok(())
        };
        partners.for_each_near(words.digits(), window, pairs.shape.radius, meter, weigh)
    }

    fn weight(&mut self, window: &[u32], other: &[u32]) -> Result<f64> {
        let mut counts = [0; 4];
        for (&a, &b) in window.iter().zip(other) {
            match (a == BLANK_X, b == BLANK_X) {
                (false, false) => counts[0] += usize::from(a == b),
                (true, false) => counts[1] += 1,
                (false, true) => counts[2] += 1,
                (true, true) => counts[3] += 1,
            }
        }
        if let Some(&weight) = self.weights.get(&counts) {
            return Ok(weight);
        }
        let other = other.iter().copied().map(in_second_word).collect_vec();
        let meter = &mut self.context.numeric_meter(PREDICTING);
        let weight = self.term.value((window, &other), meter)?.to_f64().value();
        self.weights.insert(counts, weight);
        Ok(weight)
    }

    /// Adds to the values of `input` the weights of its windows that have an unknown letter.
    pub fn add_products(
        &mut self,
        input: usize,
        word: Strand<'_>,
        products: &mut Products,
    ) -> Result<()> {
        let support = self.support;
        let values = &mut products.values[input * support.width..][..support.width];
        let windows = word.digits.windows(self.pairs.shape.length);
        let (mut magnitude, mut terms) = (0.0, 0);
        for window in windows.filter(|window| window.contains(&BLANK_X)) {
            self.for_each_partner(window, |_, weight, occurrences| {
                for (function, value) in values.iter_mut().enumerate() {
                    for one in occurrences {
                        let term = weight * support.of(one.word)[function];
                        *value += term;
                        magnitude += term.abs();
                    }
                }
                terms += occurrences.len();
            })?;
        }
        products.errors[input] += magnitude * (PRECISION + terms as f64 * f64::EPSILON);
        Ok(())
    }

    /// Adds the shares of one word under one function, by the rule of
    /// [`window_pairs`](super::window_pairs).
    pub fn add_shares(
        &mut self,
        word: Strand<'_>,
        function: usize,
        shares: &mut [f64],
    ) -> Result<()> {
        let support = self.support;
        if !word.has_unknown() && !self.support_has_unknown {
            return Ok(());
        }
        for (start, window) in word.digits.windows(self.pairs.shape.length).enumerate() {
            let shares = &mut shares[start..][..window.len()];
            self.for_each_partner(window, |other, weight, occurrences| {
                let coefficients = occurrences.iter().map(|one| support.of(one.word)[function]);
                let total = weight * coefficients.sum::<f64>();
                let agreeing = window.iter().zip(other).positions(|(&a, &b)| agree(a, b));
                match agreeing.clone().count() {
                    0 => {
                        (shares.iter_mut()).for_each(|share| *share += total / window.len() as f64)
                    }
                    count => agreeing.for_each(|place| shares[place] += total / count as f64),
                }
            })?;
        }
        Ok(())
    }
}
