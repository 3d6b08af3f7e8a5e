//! Scoring words.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use dashu_ratio::RBig;
use linsep_automata::{FeatureSet, Letter};

use super::{Hyperplane, Term};

/// The words that are scored term by term before an index is worth building.
const WORDS_BEFORE_INDEX: usize = 16;
/// Up to this many terms, one pass for each is quicker than one pass for all.
const FEW_TERMS: usize = 6;

/// A hyperplane's [`Index`], once it has one. It is no part of the hyperplane's value.
#[derive(Clone, Debug, Default)]
pub(super) struct LazyIndex(Arc<(AtomicUsize, OnceLock<Index>)>);

impl PartialEq for LazyIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for LazyIndex {}

#[derive(Debug)]
struct Index {
    /// The last, and so the longest, feature of each term.
    features: Option<FeatureSet>,
    /// The weights over a common denominator, if all are then machine integers.
    scaled: Option<(Vec<i64>, u64)>,
}

impl Index {
    fn new(terms: &[(Term, RBig)]) -> Self {
        let longest = terms.iter().filter_map(|(term, _)| term.features().last());
        Self {
            features: (terms.len() > FEW_TERMS).then(|| FeatureSet::new(longest)),
            scaled: scaled(terms),
        }
    }

    #[inline]
    fn find(&self, terms: &[(Term, RBig)], word: &[Letter], mut found: impl FnMut(usize)) {
        let Some(features) = &self.features else {
            return (0..terms.len())
                .filter(|&number| terms[number].0.occurs_in(word))
                .for_each(found);
        };
        features.find(word, |number| {
            let mut others = terms[number].0.features().iter().rev().skip(1);
            if others.all(|feature| feature.occurs_in(word)) {
                found(number);
            }
        });
    }
}

fn scaled(terms: &[(Term, RBig)]) -> Option<(Vec<i64>, u64)> {
    let scale = terms.iter().try_fold(1u64, |scale, (_, weight)| {
        let denominator = u64::try_from(weight.denominator()).ok()?;
        scale.checked_mul(denominator / scale.gcd(denominator))
    })?;
    let scaled = |(_, weight): &(Term, RBig)| {
        i64::try_from(weight.numerator() * (UBig::from(scale) / weight.denominator())).ok()
    };
    Some((terms.iter().map(scaled).collect::<Option<_>>()?, scale))
}

impl Hyperplane {
    /// The terms that `word` has, in order. O(m·|word|) for m subsequences.
    pub fn terms_in<'a>(&'a self, word: &[Letter]) -> impl Iterator<Item = &'a (Term, RBig)> {
        let short_enough = (self.terms.iter()).take_while(|(term, _)| term.length() <= word.len());
        short_enough.filter(|(term, _)| term.occurs_in(word))
    }

    /// The sum of [`Hyperplane::terms_in`]. A letter past the alphabet matches nothing.
    ///
    /// After a few words the terms get an index. A word then costs one pass, and a step for each
    /// prefix of a term that it has.
    pub fn score(&self, word: &[Letter]) -> RBig {
        let (scored, index) = &*self.index.0;
        if index.get().is_none() && scored.fetch_add(1, Ordering::Relaxed) < WORDS_BEFORE_INDEX {
            return self.unindexed_score(word);
        }
        let index = index.get_or_init(|| Index::new(&self.terms));
        let Some((weights, scale)) = &index.scaled else {
            let mut sum = RBig::ZERO;
            index.find(&self.terms, word, |number| sum += &self.terms[number].1);
            return sum;
        };
        let mut sum = 0;
        index.find(&self.terms, word, |number| {
            sum += i128::from(weights[number])
        });
        match *scale {
            1 => sum.into(),
            scale => RBig::from_parts(sum.into(), scale.into()),
        }
    }

    pub(super) fn unindexed_score(&self, word: &[Letter]) -> RBig {
        (self.terms_in(word)).fold(RBig::ZERO, |sum, (_, weight)| sum + weight)
    }

    /// Whether the [score](Hyperplane::score) is above zero.
    pub fn accepts(&self, word: &[Letter]) -> bool {
        self.score(word) > RBig::ZERO
    }
}
