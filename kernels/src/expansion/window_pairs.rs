//! The shares of letters under a kernel on windows, from comparing each window of the input with each
//! window of the support vectors. This needs no table.
//!
//! The weight of a pair goes in equal parts to the letters at which its windows agree. Tables of
//! [masked windows](crate::on_words::window_masks) give the same shares: the masks that a pair
//! agrees under treat those letters alike. If even windows that agree nowhere have a weight, that
//! much of every pair goes to all letters of the window.

use linsep_base::{Context, Result};

use super::digits::Strand;
use super::weighted_words::WeightedWords;
use crate::letter::{in_second_word, is_blank};
use crate::on_words::window_distances::near_pairs;
use crate::on_words::windows::WindowKernel;

/// Adds the shares of one word under one function. If the kernel treats windows with an unknown
/// letter apart, it leaves those to [`unknown_pairs`](super::unknown_pairs).
pub(super) fn add_shares(
    kernel: &dyn WindowKernel,
    support: WeightedWords,
    word: Strand<'_>,
    function: usize,
    shares: &mut [f64],
    context: &Context,
) -> Result<()> {
    let (shape, new_meter) = (kernel.shape(), || context.numeric_meter("a kernel value"));
    let have_windows = |other: &Strand| word.digits.len().min(other.digits.len()) >= shape.length;
    let partners = support.words.all().filter(|(_, other)| have_windows(other));
    let mut partners = partners.peekable();
    if partners.peek().is_none() {
        return Ok(());
    }
    let mut by_distance = Vec::new();
    for distance in 0..=shape.radius {
        let weight = kernel.pair_weight(distance, &mut new_meter())?;
        by_distance.push(weight.to_f64().value());
    }
    let of_any_pair = by_distance.get(shape.length).copied().unwrap_or(0.0);
    let (mut y, mut pairs) = (Vec::new(), Vec::new());
    for (vector, other) in partners {
        let (coefficient, mut meter) = (support.of(vector)[function], new_meter());
        let to_all = coefficient * of_any_pair / shape.length as f64;
        y.clear();
        y.extend(other.digits.iter().copied().map(in_second_word));
        let add_pairs = |start: usize, pairs: &[(usize, usize)]| {
            let (window, shares) = (&word.digits[start..][..shape.length], &mut shares[start..]);
            for &(other_start, distance) in pairs {
                let other = &y[other_start..][..shape.length];
                if shape.skips_unknown && window.iter().chain(other).any(|&digit| is_blank(digit)) {
                    continue;
                }
                let agreeing = (shape.length - distance).max(1) as f64;
                let to_agreeing = coefficient * (by_distance[distance] - of_any_pair) / agreeing;
                for (share, (a, b)) in shares.iter_mut().zip(window.iter().zip(other)) {
                    *share += to_all + f64::from(a == b) * to_agreeing;
                }
            }
            Ok(())
        };
        near_pairs((word.digits, &y), shape, &mut pairs, &mut meter, add_pairs)?;
    }
    Ok(())
}
