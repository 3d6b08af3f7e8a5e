//! The steps of the proof of Theorem 4.3.

use itertools::Itertools;
use linsep_automata::{Dfa, Letter, MinimalDfa, Word, is_subsequence};
use linsep_learner::hyperplane::eta;

use super::cases::{command_on, ensure_of, on_testable_languages, show};
use crate::claims::{Checked, Claim, Counterexample, Failure, Run, claim, ensure, limits};
use crate::truth::reach::{features, words_up_to};

pub(super) const CLAIMS: &[Claim] = &[
    claim("eta-paths-finite", "Theorem 4.3, proof")
        .says("In the minimal automaton of a piecewise testable language, a word that never stays in a state repeats no state, so the paths are finitely many.")
        .holds(|run| {
            on_testable_languages(run, |dfa| {
                let plane = eta(dfa, limits())?;
                let paths = paths(dfa);
                let is_short = paths.iter().all(|path| path.len() < dfa.state_count());
                ensure_of(
                    dfa,
                    is_short && paths.iter().eq(plane.terms().iter().map(|term| &term.0)),
                    "The paths are not those that η weighs.",
                )
            })
        }),
    claim("eta-observation-1", "Theorem 4.3, step (1)")
        .says("If the longest path that is a subsequence of u has length n, then at most |A|ᵏ paths of length n − k are subsequences of u.")
        .fails(|run| count_paths_in_words(run, |longest, length| longest - length))
        .repair("The bound is |A|ⁿ⁻ᵏ, the number of words of that length. It is too weak for the proof.")
        .repaired(|run| count_paths_in_words(run, |_, length| length)),
    claim("eta-observation-2", "Theorem 4.3, step (2)")
        .says("Exactly one longest path is a subsequence of u, and it is in the language iff u is.")
        .fails(|run| on_words(run, longest_path_decides))
        .repair("The path that u itself takes, without its self-loops, is a subsequence of u and on the same side. But it need not be the only longest one, or a longest one at all.")
        .repaired(|run| on_words(run, own_path_decides)),
    claim("eta-observation-3", "Theorem 4.3, step (3)")
        .says("The weight of a path is larger in size than those of all shorter paths together.")
        .fails(|run| on_testable_languages(run, |dfa| outweighs(dfa, |_| 1)))
        .repair("That is so with η(k) = 1 + Σ |A|ⁱ·η(i) over i < k. The proof still fails at step (2).")
        .repaired(|run| on_testable_languages(run, |dfa| outweighs(dfa, |length| length))),
    claim("eta-path-support", "Eq. (11)")
        .says("A piecewise testable language has a separating hyperplane with weights on the paths of its minimal automaton alone.")
        .fails(|run| on_testable_languages(run, paths_tell_sides_apart)),
];

/// The words that never stay in a state, up to as many letters as there are states.
fn paths(dfa: &Dfa) -> Vec<Word> {
    let longer = |paths: &Vec<Word>| {
        let extend = |path: &Word| {
            dfa.exits(dfa.run(dfa.start(), path))
                .map(|(letter, _)| [path, &[letter][..]].concat())
                .collect_vec()
        };
        Some(paths.iter().flat_map(extend).collect())
    };
    std::iter::successors(Some(vec![Word::new()]), longer)
        .take(dfa.state_count() + 1)
        .flatten()
        .collect()
}

/// Tries each language with each short word and the paths among that word's subsequences.
fn on_words(run: &mut Run, property: impl Fn(&Dfa, &[Letter], &[&Word]) -> Checked) -> Checked {
    let length = run.pick(2, 3, 4);
    run.note(format!(
        "Each language is tried with every word up to length {length}."
    ));
    on_testable_languages(run, |dfa| {
        let paths = paths(dfa);
        let result = words_up_to(dfa.alphabet(), length)
            .iter()
            .try_for_each(|word| {
                let inside = paths.iter().filter(|path| is_subsequence(path, word));
                property(dfa, word, &inside.collect_vec())
            });
        match result {
            Err(Failure::Counterexample(example)) => with_paths(example, dfa),
            other => other,
        }
    })
}

/// Fails with `example` and the command that lists the paths with their weights.
fn with_paths(example: Counterexample, dfa: &MinimalDfa) -> Checked {
    Err(example
        .command(command_on("hyperplane", dfa, &["--method", "eta"])?)
        .into())
}

fn at_word(summary: String, dfa: &Dfa, word: &[Letter]) -> Counterexample {
    Counterexample::new(summary)
        .dfa("dfa", dfa)
        .word("word", dfa.alphabet(), word)
}

fn listed(paths: &[&Word]) -> String {
    paths.iter().map(|path| show(path)).join(", ")
}

fn count_paths_in_words(run: &mut Run, exponent: fn(usize, usize) -> usize) -> Checked {
    on_words(run, |dfa, word, paths| {
        let longest = paths.last().map_or(0, |path| path.len());
        paths.chunk_by(|left, right| left.len() == right.len()).try_for_each(|alike| {
            let bound = dfa.alphabet().len().pow(exponent(longest, alike[0].len()) as u32);
            ensure(alike.len() <= bound, || {
                at_word(format!("For u = {}, n is {longest}, and the paths {} are subsequences where the bound allows {bound}.", show(word), listed(alike)), dfa, word)
            })
        })
    })
}

fn longest_path_decides(dfa: &Dfa, word: &[Letter], paths: &[&Word]) -> Checked {
    let longest = paths.iter().copied().max_set_by_key(|path| path.len());
    let decides = matches!(longest[..], [only] if dfa.accepts(only) == dfa.accepts(word));
    ensure(decides, || {
        let sided = |word: &[Letter]| {
            format!(
                "{} ({})",
                show(word),
                if dfa.accepts(word) {
                    "accepted"
                } else {
                    "rejected"
                }
            )
        };
        let longest = longest.iter().map(|path| sided(path)).join(" and ");
        at_word(
            format!("The longest paths in u = {} are {longest}.", sided(word)),
            dfa,
            word,
        )
    })
}

fn own_path_decides(dfa: &Dfa, word: &[Letter], paths: &[&Word]) -> Checked {
    let mut state = dfa.start();
    let moves = |letter: &Letter| {
        let next = dfa.next(state, *letter);
        std::mem::replace(&mut state, next) != next
    };
    let own: Word = word.iter().copied().filter(moves).collect();
    ensure(
        paths.contains(&&own) && dfa.accepts(&own) == dfa.accepts(word),
        || {
            at_word(
                "The word's own path is on the other side.".into(),
                dfa,
                word,
            )
        },
    )
}

/// Step (3) for η(k) = 1 + Σ |A|^exponent(i)·η(i), which is equation (10) if the exponent is 1.
fn outweighs(dfa: &MinimalDfa, exponent: fn(u32) -> u32) -> Checked {
    let (letters, paths) = (dfa.alphabet().len(), paths(dfa));
    let (mut eta, mut shorter) = (dashu_int::UBig::ONE, dashu_int::UBig::ZERO);
    for (length, alike) in (0..).zip(paths.chunk_by(|left, right| left.len() == right.len())) {
        if eta <= shorter {
            let summary = format!(
                "The path {} has a weight of size {eta}, and the sizes of the shorter paths' weights add up to {shorter}.",
                show(&alike[0])
            );
            return with_paths(at_word(summary, dfa, &alike[0]), dfa);
        }
        shorter += &eta * alike.len();
        eta *= 1 + letters.pow(exponent(length));
    }
    Ok(())
}

fn paths_tell_sides_apart(dfa: &MinimalDfa) -> Checked {
    let (letters, paths) = (dfa.alphabet(), paths(dfa));
    let ideals = paths
        .iter()
        .map(|path| Dfa::shuffle_ideal(letters, path))
        .collect_vec();
    let product = features(letters, std::iter::once(&**dfa).chain(&ideals));
    let states = product.values.iter().zip(&product.words);
    let mut pairs = states.clone().cartesian_product(states);
    let Some(((_, accepted), (_, rejected))) =
        pairs.find(|((x, _), (y, _))| x[0] && !y[0] && x[1..] == y[1..])
    else {
        return Ok(());
    };
    let summary = format!(
        "The paths are {}. The same ones are subsequences of {}, which is accepted, and of {}, which is not, so no weights on them can work.",
        listed(&paths.iter().collect_vec()),
        show(accepted),
        show(rejected),
    );
    let example = Counterexample::new(summary)
        .dfa("dfa", dfa)
        .word("accepted", letters, accepted)
        .word("rejected", letters, rejected);
    with_paths(example, dfa)
}
