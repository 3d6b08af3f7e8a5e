//! Where in a word a feature occurs.

use itertools::Itertools;

use super::any::Feature;
use super::kind::{Anchors, FeatureParts};
use crate::Letter;

impl Feature {
    /// The positions in `word` of the letters of its leftmost occurrence, in order, if it occurs.
    /// It takes the time of [`Feature::occurs_in`].
    ///
    /// ```
    /// use linsep_automata::{Alphabet, Feature};
    /// let word = |text| Alphabet::latin(2).word(text).unwrap();
    /// assert_eq!(Feature::from(word("ab")).places_in(&word("baab")), Some(vec![1, 3]));
    /// ```
    pub fn places_in(&self, word: &[Letter]) -> Option<Vec<usize>> {
        let is_seen = |letter: &Letter| self.tier().is_none_or(|tier| tier.contains(letter));
        let seen = word.iter().positions(is_seen).collect_vec();
        let word = seen.iter().map(|&place| word[place]).collect_vec();
        let places = match self.parts().without_tier() {
            FeatureParts::Repeated { factor, times } => repeats(factor, times as usize, &word)?,
            parts => {
                let (anchors, factors) = parts.into_factors()?;
                in_order(&factors, anchors, &word)?
            }
        };
        Some(places.into_iter().map(|place| seen[place]).collect())
    }
}

fn starts<'a>(factor: &'a [Letter], word: &'a [Letter]) -> impl Iterator<Item = usize> + 'a {
    (word.windows(factor.len())).positions(move |window| window == factor)
}

fn repeats(factor: &[Letter], times: usize, word: &[Letter]) -> Option<Vec<usize>> {
    let starts = starts(factor, word).take(times).collect_vec();
    let places = starts.iter().flat_map(|&start| start..start + factor.len());
    (starts.len() == times).then(|| places.sorted().dedup().collect())
}

fn in_order(factors: &[&[Letter]], anchors: Anchors, word: &[Letter]) -> Option<Vec<usize>> {
    let (mut places, mut done) = (Vec::new(), 0);
    for (number, factor) in factors.iter().enumerate() {
        let start = match anchors.end && number + 1 == factors.len() {
            true => (word[done..].ends_with(factor)).then(|| word.len() - factor.len())?,
            false => done + starts(factor, &word[done..]).next()?,
        };
        if anchors.start && number == 0 && start > 0 {
            return None;
        }
        done = start + factor.len();
        places.extend(start..done);
    }
    (!(anchors.start && anchors.end) || done == word.len()).then_some(places)
}
