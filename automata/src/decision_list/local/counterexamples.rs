//! The words of a language that a list of "has" cases misjudges. The search is exact.
//!
//! Let the list end in "has ε". A word is misjudged iff it meets a wrong case and no right case
//! before that. The search follows the words through the language's automaton. A *node* is a state,
//! and the set of the [`Prefixes`] of cases that a word has on reaching it. Four rules keep the nodes
//! few:
//!
//! 1. A prefix is dropped if no path from the state has its rest.
//! 2. An overruled prefix can no longer change the verdict. It is dropped if it is wrong, and added
//!    if it is right, so that more nodes are alike.
//! 3. A wrong prefix is dropped if it has been followed from the same state with a subset of the right
//!    prefixes. Any letters that lead this word to an error by that prefix lead the other word to one.
//! 4. The prefixes after the last wrong one are dropped, and so is a node with no wrong one.
//!
//! For the sake of rule 3, components are taken in topological order, and within a component the
//! nodes with fewer right prefixes come first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::izip;
use linsep_base::Result;

use super::language::Language;
use super::prefixes::Prefixes;
use crate::decision_list::list::Case;
use crate::{Letter, Meter, State, Word};

const STEPS_PER_NODE: usize = 80;
const STEPS_PER_BLOCK: usize = 8;
const STEPS_PER_COMPARISON: usize = 2;

/// Some words of `language` to which `cases` give the wrong verdict, and none only if there is none.
/// Of those that a case misjudges, they are the first, second, fourth, … to be found. The last case is
/// "has ε".
pub(super) fn misjudged(
    language: &Language,
    cases: &[Case],
    meter: &mut Meter,
) -> Result<Vec<Word>> {
    let dfa = language.dfa;
    let prefixes = &Prefixes::new(cases, language.verdict, dfa.alphabet().len(), meter)?;
    let width = prefixes.width;
    let mut nodes = Nodes {
        language,
        prefixes,
        completable: completable(language, prefixes, meter)?,
        sets: Vec::new(),
        parents: Vec::new(),
        queue: BinaryHeap::new(),
        overruled: vec![0; width],
    };
    let (mut set, mut next) = (vec![0; width], prefixes.empty());
    nodes.push(dfa.start(), &mut next, &set, None);
    // For each state, the sets that have been followed from it, end to end.
    let mut followed = vec![Vec::new(); dfa.state_count()];
    let (mut words, mut counts) = (Vec::new(), vec![0u32; cases.len()]);
    while let Some(queued) = nodes.queue.pop() {
        let (Reverse(node), state) = (queued.number, queued.state);
        set.copy_from_slice(&nodes.sets[node * width..][..width]);
        let followed = &mut followed[state.index()];
        drop_followed(&mut set, followed, prefixes, meter)?;
        if !prefixes.cut_after_last_wrong(&mut set) {
            continue;
        }
        followed.extend_from_slice(&set);
        // By rules 2 and 4, a node has no whole right case.
        if let Some(case) = prefixes
            .first_whole(&set)
            .filter(|_| dfa.is_accepting(state))
        {
            counts[case] += 1;
            if counts[case].is_power_of_two() {
                words.push(nodes.word(node));
            }
        }
        let transitions = language.transitions(state);
        meter.work([transitions.len(), STEPS_PER_NODE + STEPS_PER_BLOCK * width])?;
        let bytes = nodes.parents.len() * (STEPS_PER_NODE + 2 * size_of_val(&set[..]));
        meter.context().reserve(bytes, "the decision list")?;
        for &(letter, to) in transitions {
            prefixes.advance(&set, letter, &mut next);
            nodes.push(to, &mut next, &set, Some((node, letter)));
        }
    }
    Ok(words)
}

/// A node that is still to be followed. The greatest comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuedNode {
    component: u32,
    right_count: Reverse<u32>,
    number: Reverse<usize>,
    state: State,
}

/// The nodes that have been reached, by number.
struct Nodes<'a> {
    language: &'a Language<'a>,
    prefixes: &'a Prefixes,
    completable: Vec<u64>,
    sets: Vec<u64>,
    /// The node before each node, and the letter between them.
    parents: Vec<Option<(usize, Letter)>>,
    queue: BinaryHeap<QueuedNode>,
    /// Room for a set.
    overruled: Vec<u64>,
}

impl Nodes<'_> {
    /// Applies rules 1 and 2 to `set`, which grew from the set `before`, and queues the node.
    fn push(
        &mut self,
        state: State,
        set: &mut [u64],
        before: &[u64],
        parent: Option<(usize, Letter)>,
    ) {
        let prefixes = self.prefixes;
        prefixes.overruled_by(set, before, &mut self.overruled);
        let completable = &self.completable[state.index() * prefixes.width..];
        let (mut right_count, mut any_wrong) = (0, 0);
        for (block, overruled, right, completable) in
            izip!(&mut *set, &self.overruled, &prefixes.right, completable)
        {
            *block = (*block & !overruled | overruled & right) & completable;
            right_count += (*block & right).count_ones();
            any_wrong |= *block & !right;
        }
        if any_wrong != 0 {
            self.queue.push(QueuedNode {
                component: self.language.component_of[state.index()],
                right_count: Reverse(right_count),
                number: Reverse(self.parents.len()),
                state,
            });
            self.parents.push(parent);
            self.sets.extend_from_slice(set);
        }
    }

    /// The word that led to `node`.
    fn word(&self, node: usize) -> Word {
        let steps = std::iter::successors(self.parents[node], |&(node, _)| self.parents[node]);
        let mut word: Word = steps.map(|(_, letter)| letter).collect();
        word.reverse();
        word
    }
}

/// Rule 3, for the sets that have been `followed` from the same state.
fn drop_followed(
    set: &mut [u64],
    followed: &[u64],
    prefixes: &Prefixes,
    meter: &mut Meter,
) -> Result<()> {
    let right = &prefixes.right;
    // Most sets are ruled out by one block, which is tried first: the one that did so last.
    let mut telling = 0;
    let mut steps = 0;
    for other in followed.chunks_exact(prefixes.width) {
        steps += STEPS_PER_COMPARISON;
        let has_more = |block: usize| other[block] & right[block] & !set[block] != 0;
        if has_more(telling) {
            continue;
        }
        steps += STEPS_PER_BLOCK + 2 * prefixes.width;
        if let Some(block) = (0..prefixes.width).find(|&block| has_more(block)) {
            telling = block;
            continue;
        }
        let mut any_wrong = 0;
        for (block, other, right) in izip!(&mut *set, other, right) {
            *block &= right | !other;
            any_wrong |= *block & !right;
        }
        if any_wrong == 0 {
            break;
        }
    }
    meter.work([steps])
}

/// For each state, the set of the prefixes whose rest is a subsequence of some path from it.
fn completable(language: &Language, prefixes: &Prefixes, meter: &mut Meter) -> Result<Vec<u64>> {
    let (width, state_count) = (prefixes.width, language.dfa.state_count());
    meter.work([state_count, width, STEPS_PER_BLOCK])?;
    let mut sets = prefixes.whole.repeat(state_count);
    let mut after = vec![0; width];
    for number in 0..language.components.len() {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &state in language.components.get(number) {
                for &(letter, to) in language.transitions(state) {
                    meter.work([width + 2, STEPS_PER_BLOCK / 2])?;
                    after.copy_from_slice(&sets[to.index() * width..][..width]);
                    let before = &mut sets[state.index() * width..][..width];
                    has_grown |= prefixes.retreat(&after, letter, before);
                }
            }
        }
    }
    Ok(sets)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::decision_list::random::sparse_dfa;
    use crate::{Context, Dfa, is_subsequence};

    /// Each wrong case that is the first for some word must be caught. The longer lists fill several
    /// blocks of bits.
    #[test]
    fn a_wrong_case_is_found_where_products_find_one() {
        let (rng, context) = (&mut ChaCha8Rng::seed_from_u64(1), &Context::default());
        let mut outcomes = [0, 0];
        for round in 0..400 {
            let dfa = sparse_dfa(rng, 8);
            let (mut cases, mut left) = (Vec::new(), Dfa::clone(&dfa));
            // At most one wrong case is let through to a word, so that it is the only chance.
            let (count, mut has_error) = (round % 40, false);
            for number in 0..=count {
                let length = if number == count {
                    0
                } else {
                    rng.random_range(2..8)
                };
                let word = (0..length)
                    .map(|_| Letter(rng.random_range(0..3)))
                    .collect_vec();
                let ideal = Dfa::shuffle_ideal(dfa.alphabet(), &word);
                let rest = left.product(&ideal, |x, y| x && !y, context).unwrap();
                let is_met = rest.distinguishing_word(&left).is_some();
                let is_wrong = !is_met || !has_error && rng.random_range(0..=count) == 0;
                has_error |= is_met && is_wrong;
                cases.push(Case::has(word, !is_wrong));
                left = rest.minimize().into();
            }
            let meter = &mut Meter::default();
            let language = Language::new(&dfa, true, meter).unwrap();
            let words = misjudged(&language, &cases, meter).unwrap();
            assert_eq!(!words.is_empty(), has_error, "{cases:?}");
            for word in &words {
                let met = cases.iter().find(|case| is_subsequence(&case.word, word));
                assert!(dfa.accepts(word) && !met.unwrap().accepts, "{word:?}");
            }
            outcomes[usize::from(has_error)] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
    }
}
