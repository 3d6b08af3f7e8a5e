//! A list built from the top, which is sure to end, however many cases it takes.
//!
//! Let K and L be the words of the two languages that no case has met yet, and ↓K the subsequences
//! of the words of K. A case may come next if the words that meet it are all on one side:
//!
//! - "has u", if u is in just one of ↓K and ↓L;
//! - "lacks u", if every word of one side has u and some word of the other does not.
//!
//! The list ends when a side is empty.
//!
//! **Theorem.** If a piecewise testable language separates K from L, then "has" cases alone end the
//! list, however they are chosen.
//!
//! *Proof.* If ↓K = ↓L is not empty, each word of one side lies below a word of the other. That gives
//! an infinite chain w₁ ⊑ w₂ ⊑ … in K and L by turns. For every k, its words from some point on have
//! the same subsequences up to length k, so nothing separates the two. Hence there is always a "has"
//! case. After "has u" no word that is left has u, so no later case contains u. By Higman's lemma
//! such a sequence of words is finite. ∎
//!
//! `search` takes a "lacks" case where `common` finds one. Otherwise it takes a shortest "has" case,
//! and with it all the minimal ones that use no other letter. In a Boolean formula, those are the ways
//! to interleave some of its words. Once that would leave a large automaton, it takes the minimal ones
//! over all letters. `prune` then drops the cases that later ones make needless.

mod common;
mod distance;
mod prune;
mod search;
mod side;
mod step;

use linsep_base::Result;

use self::prune::pruned;
use self::search::GreedySearch;
use super::list::DecisionList;
use crate::{Meter, MinimalDfa};

/// The steps for pruning: about ten milliseconds. A long list is pruned only near its end.
const PRUNING_STEPS: u64 = 5_000_000;

/// A list that accepts all of `first` and none of `second`.
pub(super) fn list(
    first: &MinimalDfa,
    second: &MinimalDfa,
    meter: &mut Meter,
) -> Result<DecisionList> {
    let mut search = GreedySearch::new(first, second);
    let otherwise = search.run(meter)?;
    let pruning = &mut meter.allowing(PRUNING_STEPS.min(meter.left()));
    pruned(first.alphabet(), search.steps, otherwise, pruning)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::decision_list::random::separable_pair;

    #[test]
    fn the_list_is_right_on_all_short_words_with_and_without_pruning() {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let (mut lacks_cases, mut dropped) = (0, 0);
        for _ in 0..200 {
            let [first, second] = separable_pair(rng);
            let [whole, short] = [0, PRUNING_STEPS].map(|steps| {
                let mut search = GreedySearch::new(&first, &second);
                let otherwise = search.run(&mut Meter::default()).unwrap();
                pruned(
                    first.alphabet(),
                    search.steps,
                    otherwise,
                    &mut Meter::new(steps),
                )
                .unwrap()
            });
            for word in first.alphabet().words().take(364) {
                if first.accepts(&word) || second.accepts(&word) {
                    let verdicts = [whole.accepts(&word), short.accepts(&word)];
                    assert_eq!(verdicts, [first.accepts(&word); 2]);
                }
            }
            lacks_cases += whole.cases.iter().filter(|case| !case.has).count();
            dropped += whole.cases.len() - short.cases.len();
        }
        assert!(lacks_cases > 10 && dropped > 10, "{lacks_cases} {dropped}");
    }
}
