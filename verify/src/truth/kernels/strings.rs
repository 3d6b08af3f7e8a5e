//! The features of words, over any type of letter.
//!
//! An occurrence is an increasing list of positions. Its span runs from the first to the last.
//!
//! ```
//! use linsep_verify::truth::kernels::{dot, strings};
//! let value = |x, y| dot(&strings::gapped_factor(x), &strings::gapped_factor(y));
//! assert_eq!(value(b"abc", b"acbc"), 10.into());
//! assert_eq!(strings::spectrum(b"ababa", 2)[&b"ab".to_vec()], 2.into());
//! assert_eq!(strings::gap_weighted(b"abb", 2, &2.into())[&b"ab".to_vec()], (4 + 8).into());
//! assert_eq!(strings::subsequence_count(b"aa", &1.into()).len(), 2);
//! assert_eq!(strings::marked(b"ab").len(), 4);
//! ```

use super::point::{Features, counts, indicators, power, tally};
use dashu_ratio::RBig;
use itertools::Itertools;

/// A letter of a marked word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Marked<T> {
    /// Stands before the word.
    Start,
    /// A letter of the word itself.
    Letter(T),
    /// Stands after the word.
    End,
}

/// The word between its two markers. O(n).
pub fn marked<T: Copy>(word: &[T]) -> Vec<Marked<T>> {
    let letters = word.iter().copied().map(Marked::Letter);
    itertools::chain!([Marked::Start], letters, [Marked::End]).collect()
}

/// How often each letter occurs. O(n log n).
pub fn parikh<T: Ord + Copy>(word: &[T]) -> Features<Vec<T>> {
    counts(word.iter().map(|&letter| vec![letter]))
}

/// How often each factor of `length` letters occurs. O(n·length·log n).
///
/// # Panics
/// If `length` is 0.
pub fn spectrum<T: Ord + Copy>(word: &[T], length: usize) -> Features<Vec<T>> {
    counts(word.windows(length).map(<[T]>::to_vec))
}

/// How often each window of `length` letters occurs once any `gaps` of its places are masked, which
/// makes them `None`. O(n·2^length).
///
/// ```
/// use linsep_verify::truth::kernels::strings::gapped_kmer;
/// assert_eq!(gapped_kmer(b"abcb", 2, 1)[&vec![None, Some(b'b')]], 2.into());
/// ```
pub fn gapped_kmer<T: Ord + Copy>(
    word: &[T],
    length: usize,
    gaps: usize,
) -> Features<Vec<Option<T>>> {
    let masks = (0..length).combinations(gaps);
    counts(
        word.windows(length)
            .cartesian_product(masks)
            .map(|(window, mask)| {
                (0..length)
                    .map(|place| (!mask.contains(&place)).then_some(window[place]))
                    .collect()
            }),
    )
}

/// How often each two factors of `length` letters occur with each number of letters between them,
/// up to `gaps`. Those letters are `None`. O(n³).
///
/// ```
/// use linsep_verify::truth::kernels::strings::gappy_pair;
/// assert_eq!(gappy_pair(b"abcaac", 1, 1)[&vec![Some(b'a'), None, Some(b'c')]], 2.into());
/// ```
pub fn gappy_pair<T: Ord + Copy>(
    word: &[T],
    length: usize,
    gaps: usize,
) -> Features<Vec<Option<T>>> {
    let factors = word.windows(length).enumerate();
    counts(
        factors
            .array_combinations()
            .filter_map(|[(i, first), (j, second)]| {
                let gap = (j - i).checked_sub(length).filter(|&gap| gap <= gaps)?;
                let [first, second] =
                    [first, second].map(|factor| factor.iter().copied().map(Some));
                Some(first.chain(vec![None; gap]).chain(second).collect())
            }),
    )
}

/// For each word of `length` letters of `alphabet`, the windows that differ from it in at most
/// `mismatches` places. O(n·|alphabet|^length).
///
/// ```
/// use linsep_verify::truth::kernels::strings::mismatch;
/// assert_eq!(mismatch(b"aab", b"abc", 2, 1)[&b"ac".to_vec()], 2.into());
/// ```
pub fn mismatch<T: Ord + Copy>(
    word: &[T],
    alphabet: &[T],
    length: usize,
    mismatches: usize,
) -> Features<Vec<T>> {
    let all = (0..length)
        .map(|_| alphabet.iter().copied())
        .multi_cartesian_product();
    let pairs = all.cartesian_product(word.windows(length));
    counts(pairs.filter_map(|(feature, window)| {
        let differences = feature.iter().zip(window).filter(|(a, b)| a != b).count();
        (differences <= mismatches).then_some(feature)
    }))
}

/// 1 for each factor of 1 to `max_length` letters, with the number of letters before it. O(n·max_length²).
///
/// ```
/// use linsep_verify::truth::kernels::{dot, strings::placed_factors};
/// assert_eq!(dot(&placed_factors(b"abc", 2), &placed_factors(b"cbca", 2)), 3.into());
/// ```
pub fn placed_factors<T: Ord + Copy>(word: &[T], max_length: usize) -> Features<(usize, Vec<T>)> {
    indicators(
        (1..=max_length).flat_map(|length| word.windows(length).map(<[T]>::to_vec).enumerate()),
    )
}

/// For each word of `length` letters, the sum of λ^span over its occurrences. O(n^length).
///
/// # Panics
/// If `length` is 0.
pub fn gap_weighted<T: Ord + Copy>(word: &[T], length: usize, lambda: &RBig) -> Features<Vec<T>> {
    tally((0..word.len()).combinations(length).map(|positions| {
        let span = positions[length - 1] - positions[0] + 1;
        (letters_at(word, &positions), power(lambda, span))
    }))
}

/// [`gap_weighted`] for all lengths from 1 to `max_length` together. O(n^max_length).
pub fn gap_weighted_up_to<T: Ord + Copy>(
    word: &[T],
    max_length: usize,
    lambda: &RBig,
) -> Features<Vec<T>> {
    (1..=max_length)
        .flat_map(|length| gap_weighted(word, length, lambda))
        .collect()
}

/// [`gap_weighted`] for every word but the empty one. O(2ⁿ).
pub fn subsequence_count<T: Ord + Copy>(word: &[T], lambda: &RBig) -> Features<Vec<T>> {
    gap_weighted_up_to(word, word.len(), lambda)
}

/// 1 for each subsequence of at most `max_length` letters, the empty one included. O(2ⁿ).
pub fn subsequence<T: Ord + Copy>(word: &[T], max_length: Option<usize>) -> Features<Vec<T>> {
    let lengths = 0..=max_length.unwrap_or(word.len());
    indicators(lengths.flat_map(|length| word.iter().copied().combinations(length)))
}

/// 1 for each list u₁ … uₖ of non-empty words with `word` in A\*u₁A\*…uₖA\*. O(3ⁿ).
pub fn gapped_factor<T: Ord + Copy>(word: &[T]) -> Features<Vec<Vec<T>>> {
    indicators(factor_lists(word))
}

/// Every way to pick disjoint factors from left to right, repeats included.
fn factor_lists<T: Copy>(word: &[T]) -> Vec<Vec<Vec<T>>> {
    let mut lists = vec![Vec::new()];
    for end in 1..=word.len() {
        for start in 0..end {
            for mut list in factor_lists(&word[..start]) {
                list.push(word[start..end].to_vec());
                lists.push(list);
            }
        }
    }
    lists
}

fn letters_at<T: Copy>(word: &[T], positions: &[usize]) -> Vec<T> {
    positions.iter().map(|&position| word[position]).collect()
}
