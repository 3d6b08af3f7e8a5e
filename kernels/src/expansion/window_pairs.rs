//! The shares of letters under a kernel on windows, from comparing each window of the input with each
//! window of the support vectors. This needs no table.
//!
//! The weight of a pair goes in equal parts to the letters at which its windows agree. Tables of
//! [masked windows](crate::on_words::window_masks) give the same shares: the masks that a pair
//! agrees under treat those letters alike. If even windows that agree nowhere have a weight, that
//! much of every pair goes to all letters of the window.

use linsep_base::{Context, Result};

use super::digits::{DigitWords, Strand};
use crate::letter::{in_second_word, is_blank};
use crate::on_words::term::WordTerm;
use crate::on_words::window_distances::near_pairs;

pub(super) struct WindowPairs {
    pub support: DigitWords,
    /// For each support vector, a coefficient for each function.
    pub coefficients: Vec<f64>,
    /// Whether only the pairs with an unknown letter count, since tables have the others.
    pub only_unknown: bool,
}

impl WindowPairs {
    /// Adds the shares of one word, under one function out of `width`.
    pub fn add_shares(
        &self,
        term: &dyn WordTerm,
        word: Strand<'_>,
        (function, width): (usize, usize),
        shares: &mut [f64],
        context: &Context,
    ) -> Result<()> {
        let kernel = term.as_window_kernel().expect("chosen for such a kernel");
        let (shape, new_meter) = (kernel.shape(), || context.numeric_meter("a kernel value"));
        let counts = |other: &Strand| {
            let has_windows = word.digits.len().min(other.digits.len()) >= shape.length;
            has_windows && (!self.only_unknown || word.has_unknown() || other.has_unknown())
        };
        let mut partners = self.support.all().filter(|(_, other)| counts(other));
        let Some(first) = partners.next() else {
            return Ok(());
        };
        let mut by_distance = Vec::new();
        for distance in 0..=shape.radius {
            let weight = kernel.pair_weight(distance, &mut new_meter())?;
            by_distance.push(weight.to_f64().value());
        }
        let of_any_pair = by_distance.get(shape.length).copied().unwrap_or(0.0);
        let (mut y, mut pairs) = (Vec::new(), Vec::new());
        for (vector, other) in std::iter::once(first).chain(partners) {
            let (coefficient, mut meter) =
                (self.coefficients[vector * width + function], new_meter());
            y.clear();
            y.extend(other.digits.iter().copied().map(in_second_word));
            let add_pairs = |start: usize, pairs: &[(usize, usize)]| {
                let (window, shares) =
                    (&word.digits[start..][..shape.length], &mut shares[start..]);
                for &(other_start, distance) in pairs {
                    let other = &y[other_start..][..shape.length];
                    let has_unknown = || window.iter().chain(other).any(|&digit| is_blank(digit));
                    let (weight, common) = if shape.skips_unknown && has_unknown() {
                        let weight = term.value((window, other), &mut new_meter())?;
                        let weight = weight.to_f64().value();
                        (
                            weight,
                            if distance == shape.length {
                                weight
                            } else {
                                0.0
                            },
                        )
                    } else if self.only_unknown {
                        continue;
                    } else {
                        (by_distance[distance], of_any_pair)
                    };
                    let to_all = coefficient * common / shape.length as f64;
                    let agreeing = (shape.length - distance).max(1) as f64;
                    let to_agreeing = coefficient * (weight - common) / agreeing;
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
}
