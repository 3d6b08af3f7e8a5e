//! Long words that are a subsequence of every word of a language.
//!
//! Match u in a word greedily, each letter at its first chance. The *frontier* of u is the set of
//! states that the language's words are in when u is just matched. Every word has u·a iff it has u,
//! and no state of the frontier accepts a word without an a.
//!
//! A longest common subsequence is hard to find, so this is a beam search. Of each length it keeps
//! the words whose frontiers are farthest from acceptance.

use std::cmp::Reverse;

use itertools::Itertools;
use linsep_base::Result;

use super::distance::{Distances, NEVER};
use crate::reached::ReachedStates;
use crate::{Letter, Meter, MinimalDfa, State, Word};

/// The words of one length that are kept.
const BEAM_WIDTH: usize = 16;
const STEPS_PER_TRANSITION: usize = 4;

/// Common subsequences of the words of `dfa` to which no letter can be appended, longest first.
/// ε is left out.
pub(super) fn subsequences(dfa: &MinimalDfa, meter: &mut Meter) -> Result<Vec<Word>> {
    let distances = Distances::new(dfa, meter)?;
    // The letters that every word has, each with the distances by words that lack it.
    let mut letters = Vec::new();
    for letter in dfa
        .shortest_accepted()
        .into_iter()
        .flatten()
        .sorted()
        .dedup()
    {
        let without = distances.avoiding(Some(letter), meter)?;
        if without[dfa.start().index()] == NEVER {
            letters.push((letter, without));
        }
    }
    let distance = distances.avoiding(None, meter)?;
    let mut reached = ReachedStates::new(dfa.state_count());
    let (mut beam, mut found) = (vec![(vec![dfa.start()], Word::new())], Vec::new());
    while !beam.is_empty() {
        let mut longer = Vec::new();
        for (frontier, word) in beam {
            let count = longer.len();
            for (letter, without) in &letters {
                if frontier.iter().all(|state| without[state.index()] == NEVER) {
                    meter.work([word.len()])?;
                    let next = advance(dfa, &frontier, *letter, &mut reached, meter)?;
                    longer.push((next, [&word[..], &[*letter]].concat()));
                }
            }
            if longer.len() == count && !word.is_empty() {
                found.push(word);
            }
        }
        longer.sort();
        longer.dedup_by(|x, y| x.0 == y.0);
        longer.sort_by_cached_key(|(frontier, _)| {
            Reverse(frontier.iter().map(|state| distance[state.index()]).min())
        });
        longer.truncate(BEAM_WIDTH);
        beam = longer;
    }
    found.sort_by_key(|word| Reverse(word.len()));
    Ok(found)
}

/// Whether `word` is a subsequence of every word of `dfa`.
pub(super) fn is_in_every_word(
    word: &[Letter],
    dfa: &MinimalDfa,
    meter: &mut Meter,
) -> Result<bool> {
    let (mut frontier, mut reached) = (vec![dfa.start()], ReachedStates::new(dfa.state_count()));
    for &letter in word {
        frontier = advance(dfa, &frontier, letter, &mut reached, meter)?;
        if reached
            .members()
            .iter()
            .any(|&state| dfa.is_accepting(state))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The states just after the first `letter` from `frontier` on, in order. `reached` is left with
/// the states before it.
fn advance(
    dfa: &MinimalDfa,
    frontier: &[State],
    letter: Letter,
    reached: &mut ReachedStates,
    meter: &mut Meter,
) -> Result<Vec<State>> {
    reached.clear();
    reached.flood(frontier.iter().copied(), |state, reached| {
        let others = dfa.exits(state).filter(|&(read, _)| read != letter);
        reached.extend(others.map(|(_, to)| to));
        meter.work([dfa.alphabet().len(), STEPS_PER_TRANSITION])
    })?;
    let next = reached
        .members()
        .iter()
        .map(|&state| dfa.next(state, letter));
    Ok(next.sorted_unstable().dedup().collect())
}
