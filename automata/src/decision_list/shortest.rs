//! The shortest list that the two constructions find, and how long they look for it.

use linsep_base::{Result, catch_limit};

use super::greedy;
use super::list::DecisionList;
use super::local::LocalSearch;
use crate::{Meter, MinimalDfa};

/// The first try of the greedy list gets this many steps for each transition of the two automata,
/// counting at least `FEWEST_TRANSITIONS`. That is a few milliseconds.
const STEPS_PER_TRANSITION: u64 = 1_000;
const FEWEST_TRANSITIONS: usize = 2_000;
/// The local search scans flat arrays, so this many of its steps take as long as one step on
/// automata, and are charged as one.
const SEARCH_STEPS_PER_STEP: u64 = 4;
/// With a list of n weights at hand, the local search looks for a shorter one for n² times this many
/// of its steps, and at most for `MOST_PATIENCE`.
const PATIENCE: u64 = 80_000;
const MOST_PATIENCE: u64 = 500_000_000;
/// The greedy list is sure of one part in so many of the budget, and gets at most that at first.
const GREEDY_SHARE: u64 = 6;
/// Beside a list from the local search, its second try gets one part in so many of the steps spent.
const SECOND_TRY: u64 = 4;

/// A short decision list that accepts all of `first` and none of `second`. It need not be the
/// shortest of all, and is the same on every run.
///
/// The cases may be exponentially many. Ask [`separation::witness`](crate::separation::witness)
/// first: if the languages are inseparable, this fails, but perhaps only when the budget runs out.
///
/// ```
/// use linsep_automata::{Context, Formula, decision_list};
/// let context = &Context::default();
/// let dfa = Formula::parse("(a | !b) & cd")?.to_dfa(context)?;
/// let list = decision_list::between(&dfa, &dfa.complement().minimize(), &mut context.meter("the list"))?;
/// assert_eq!(list.formula().to_string(), "cd & (!b | a)");
/// # Ok::<(), linsep_automata::Error>(())
/// ```
pub fn between(first: &MinimalDfa, second: &MinimalDfa, meter: &mut Meter) -> Result<DecisionList> {
    first.require_same_alphabet(second)?;
    // Where every word has its verdict, there is little choice of cases to search.
    if **second == first.complement() {
        return greedy::list(first, second, meter);
    }
    let transitions = (first.cell_count() + second.cell_count()).max(FEWEST_TRANSITIONS);
    let first_try = (meter.left() / GREEDY_SHARE).min(transitions as u64 * STEPS_PER_TRANSITION);
    let mut best = greedy_within(first_try, first, second, meter)?;
    let has_greedy = best.is_some();
    let steps = meter.left() - meter.left() / GREEDY_SHARE;
    let search_meter = &mut meter.allowing(steps.saturating_mul(SEARCH_STEPS_PER_STEP));
    catch_limit(improve(&mut best, first, second, search_meter))?.ok();
    meter.spend(steps.min(search_meter.spent() / SEARCH_STEPS_PER_STEP))?;
    let Some(best) = best else {
        return greedy::list(first, second, meter);
    };
    // Only the greedy list has "lacks" cases, so it may still be the shorter.
    let second_try = meter.spent() / SECOND_TRY;
    if has_greedy || second_try <= first_try {
        return Ok(best);
    }
    let other = greedy_within(second_try, first, second, meter)?;
    Ok(other
        .filter(|other| other.size() < best.size())
        .unwrap_or(best))
}

/// The greedy list, if it takes at most `steps` of the meter's steps.
fn greedy_within(
    steps: u64,
    first: &MinimalDfa,
    second: &MinimalDfa,
    meter: &mut Meter,
) -> Result<Option<DecisionList>> {
    let steps = steps.min(meter.left());
    let share = &mut meter.allowing(steps);
    let list = catch_limit(greedy::list(first, second, share))?.ok();
    meter.spend(share.spent().min(steps)).map(|()| list)
}

/// Puts each shorter list that the local search finds in `best`.
fn improve(
    best: &mut Option<DecisionList>,
    first: &MinimalDfa,
    second: &MinimalDfa,
    meter: &mut Meter,
) -> Result<()> {
    let mut search = LocalSearch::new(first, second, meter)?;
    let mut found_at = meter.spent();
    loop {
        if let Some((weights, _)) = best.as_ref().map(DecisionList::size) {
            let patience = (weights as u64).pow(2).saturating_mul(PATIENCE);
            if weights <= 1 || meter.spent() - found_at > patience.min(MOST_PATIENCE) {
                return Ok(());
            }
        }
        if let Some(list) = search.advance(meter)?
            && best.as_ref().is_none_or(|best| list.size() < best.size())
        {
            (*best, found_at) = (Some(list), meter.spent());
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::decision_list::random::separable_pair;

    #[test]
    fn the_list_is_never_longer_than_the_greedy_one_and_often_shorter() {
        let (rng, mut shorter) = (&mut ChaCha8Rng::seed_from_u64(3), 0);
        for _ in 0..60 {
            let [first, second] = &separable_pair(rng);
            let [best, greedy] = [between, greedy::list]
                .map(|list| list(first, second, &mut Meter::default()).unwrap().size());
            assert!(best <= greedy, "{best:?} {greedy:?}");
            shorter += usize::from(best.0 < greedy.0);
        }
        assert!(shorter > 5, "{shorter}");
    }
}
