//! Dropping the cases that later ones make needless.
//!
//! Go through the list from its end, with the automaton of the cases that are kept. A case is needed
//! only for those of its words to which the later cases would give the wrong verdict.

use linsep_base::{Result, catch_limit};

use super::step::{Step, combine, is_empty};
use crate::decision_list::list::{Case, DecisionList};
use crate::{Alphabet, Dfa, Meter, UpwardClosure};

/// The list of `steps`, pruned from its end for as long as `meter` lasts.
pub(super) fn pruned(
    alphabet: &Alphabet,
    mut steps: Vec<Step>,
    otherwise: bool,
    meter: &mut Meter,
) -> Result<DecisionList> {
    catch_limit(drop_needless(alphabet, &mut steps, otherwise, meter))?.ok();
    let cases = steps.into_iter().flat_map(|step| {
        let Step { has, accepts, .. } = step;
        (step.words.into_iter()).map(move |word| Case { word, has, accepts })
    });
    Ok(DecisionList {
        alphabet: alphabet.clone(),
        cases: cases.collect(),
        otherwise,
    })
}

fn drop_needless(
    alphabet: &Alphabet,
    steps: &mut [Step],
    otherwise: bool,
    meter: &mut Meter,
) -> Result<()> {
    let mut later = Dfa::constant(alphabet, otherwise).minimize();
    for (place, step) in steps.iter_mut().enumerate().rev() {
        let accepts = step.accepts;
        let is_wrong = |is_left, verdict| is_left && verdict != accepts;
        let wrong = combine([&step.before, &later], is_wrong, meter)?;
        if is_empty(&wrong) {
            step.words.clear();
            continue;
        }
        if step.words.len() > 1 {
            let in_no_wrong_word = UpwardClosure::not_below(&wrong, meter)?.to_dfa()?;
            step.words.retain(|word| !in_no_wrong_word.accepts(word));
        }
        if place > 0 {
            let first_met = |is_met, verdict| if is_met { accepts } else { verdict };
            later = combine([&step.condition(meter)?, &later], first_met, meter)?;
        }
    }
    Ok(())
}
