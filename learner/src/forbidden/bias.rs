//! Where to draw the line between the words that break a lexicon's constraints and the others.
//!
//! A word's *penalty* is minus the sum of its weights, and it is accepted if that is below the bias.
//! The bias is the one that best tells the lexicon from random words of its model of letters. It
//! makes this greatest:
//!
//! ```text
//! COST · the share of the lexicon that is accepted − the share of the random words that are accepted
//! ```
//!
//! With COST = 1 that is Youden's index. A higher cost rejects only the penalties that are clearly
//! rarer in the lexicon than by chance. A penalty p says that a word is eᵖ times rarer, so the bias
//! is also at least ln COST.
//!
//! The weights were fitted to the lexicon, so even one without constraints scores a little better than
//! random words do. For n words, a bias that rejects any of them therefore pays 1/√n, which is about
//! the sampling error of a share.
//!
//! The weights are only estimates, so the line must not run between penalties that are nearly equal.
//! A word of the lexicon therefore counts as accepted only if it is below the bias by a margin.

use itertools::Itertools;

const COST: f64 = 1.5;

/// Penalties and the bias are whole numbers, in units of one over this.
pub const SCALE: u64 = 1_000;
/// A penalty of 0.1 says that a word is about a tenth rarer.
const MARGIN: u64 = SCALE / 10;

/// `lexicon` has the penalties of its words, each with the number of its copies.
pub fn best_bias(lexicon: &[(u64, usize)], random: &[u64]) -> u64 {
    let with_margin = |&(penalty, copies): &(u64, usize)| (penalty + MARGIN, copies);
    let lexicon = lexicon.iter().map(with_margin).collect_vec();
    let total: usize = lexicon.iter().map(|&(_, copies)| copies).sum();
    // What is gained by accepting each penalty.
    let gains =
        (lexicon.iter()).map(|&(penalty, copies)| (penalty, COST * copies as f64 / total as f64));
    let losses = random
        .iter()
        .map(|&penalty| (penalty, -1.0 / random.len() as f64));
    let changes = gains
        .chain(losses)
        .sorted_by_key(|&(penalty, _)| penalty)
        .collect_vec();

    let greatest = lexicon.iter().map(|&(penalty, _)| penalty).max();
    let mut price = (total as f64).sqrt().recip();
    let (mut gain, mut best_gain, mut bias) = (0.0, f64::NEG_INFINITY, 1);
    for (at, &(penalty, change)) in changes.iter().enumerate() {
        gain += change;
        let next = changes.get(at + 1).map_or(penalty + 1, |&(next, _)| next);
        if Some(penalty) == greatest {
            price = 0.0;
        }
        if next > penalty && gain - price >= best_gain {
            // Halfway between the last penalty that is accepted and the first that is not.
            (best_gain, bias) = (gain - price, (penalty + next).div_ceil(2));
        }
    }
    bias.max((SCALE as f64 * COST.ln()) as u64)
}
