//! The paths and the η weights of Theorem 4.3, word for word.

use dashu_int::IBig;
use itertools::Itertools;
use linsep_automata::{Dfa, Word};

/// The words along which no state occurs twice, shortest first. There are up to kⁿ.
pub fn paths(dfa: &Dfa) -> Vec<Word> {
    let repeats_no_state = |word: &Word| {
        (0..=word.len())
            .map(|end| dfa.run(dfa.start(), &word[..end]))
            .all_unique()
    };
    let longer = |paths: &Vec<Word>| {
        let words = paths
            .iter()
            .cartesian_product(dfa.alphabet().letters().collect_vec());
        let words = words.map(|(path, letter)| [path, &[letter][..]].concat());
        Some(words.filter(repeats_no_state).collect_vec()).filter(|paths| !paths.is_empty())
    };
    std::iter::successors(Some(vec![Word::new()]), longer)
        .flatten()
        .collect()
}

/// Equation (10): η(k) over an alphabet of `letters`. O(k²).
///
/// ```
/// let values = [0, 1, 2, 3].map(|k| linsep_verify::truth::eta::eta(2, k));
/// assert_eq!(values, [1, 3, 9, 27].map(Into::into));
/// ```
pub fn eta(letters: usize, k: usize) -> IBig {
    let mut values = vec![IBig::ONE];
    for _ in 0..k {
        values.push(letters * values.iter().sum::<IBig>() + 1);
    }
    values.swap_remove(k)
}

/// Equation (11): each path with its weight.
pub fn weights(dfa: &Dfa) -> Vec<(Word, IBig)> {
    let weighed = |path: Word| {
        let sign = if dfa.accepts(&path) { 1 } else { -1 };
        let weight = sign * eta(dfa.alphabet().len(), path.len());
        (path, weight)
    };
    paths(dfa).into_iter().map(weighed).collect()
}
