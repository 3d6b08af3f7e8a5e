//! The classes on automata that are too large for their semigroups, and under limits.

use std::collections::HashSet;

use itertools::Itertools;
use linsep_automata::classes::{
    Class, Classification, Parameters, ParametersOf, Verdict, classify, classify_with,
};
use linsep_automata::{Alphabet, Context, Dfa, Foreign, Letter, MinimalDfa};

fn machine<K: Clone + Eq + std::hash::Hash>(
    letters: usize,
    start: K,
    next: impl Fn(&K, usize) -> K,
    accepts: impl Fn(&K) -> bool,
) -> MinimalDfa {
    let next = |key: &K, letter: Letter| next(key, letter.index());
    let explored = Dfa::explore(
        &Alphabet::latin(letters),
        start,
        next,
        accepts,
        &Context::default(),
        "a test",
    );
    explored.unwrap().0.minimize()
}

/// The words with ab and cc each at least `threshold` times.
fn counts(threshold: usize) -> MinimalDfa {
    let next = |&(last, counts): &(usize, [usize; 2]), letter| {
        let seen = [(0, 1), (2, 2)].map(|factor| usize::from(factor == (last, letter)));
        (
            letter,
            [0, 1].map(|which| threshold.min(counts[which] + seen[which])),
        )
    };
    machine(3, (1, [0; 2]), next, |(_, counts)| {
        *counts == [threshold; 2]
    })
}

fn all(dfa: &MinimalDfa, context: &Context) -> Classification {
    classify(dfa, &Class::all().collect_vec(), context).unwrap()
}

fn members(dfa: &MinimalDfa) -> String {
    let found = all(dfa, &Context::default());
    assert_eq!(found.limit, None);
    let members = found
        .verdicts
        .iter()
        .filter(|(_, verdict)| verdict.is_member().unwrap());
    members.map(|(class, _)| class).join(" ")
}

/// Asserts that every class is decided: "yes" for each of `inside` and the classes above it, and
/// "no" for each of `outside` and the classes below it.
fn assert_lies(dfa: &MinimalDfa, inside: &str, outside: &str) {
    let classes = |names: &str| -> Vec<Class> {
        names.split(' ').map(|name| name.parse().unwrap()).collect()
    };
    let (inside, outside) = (classes(inside), classes(outside));
    for (class, verdict) in all(dfa, &Context::default()).verdicts {
        let is_member = verdict.is_member().unwrap();
        let must_hold = inside.iter().any(|low| low.is_within(class));
        let must_miss = outside.iter().any(|&high| class.is_within(high));
        assert!(if is_member { !must_miss } else { !must_hold }, "{class}");
    }
}

fn parameters(dfa: &MinimalDfa, name: &str) -> Parameters {
    let mut found = classify(dfa, &[name.parse().unwrap()], &Context::default()).unwrap();
    match found.verdicts.remove(0).1 {
        Verdict::Member(parameters) => parameters,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_higher_threshold_changes_no_class() {
    assert_eq!(members(&counts(9)), members(&counts(2)));
    assert_lies(&counts(9), "coSPL LTT", "DA Com Group SPL LT");
}

#[test]
fn a_neutral_letter_leaves_the_tier_versions() {
    let wider = counts(9).over(&Alphabet::latin(4), Foreign::Skips, &Context::default());
    let wider = wider.unwrap().minimize();
    assert_lies(&wider, "TcoSPL TLTT", "LDA LCom Group TLBand TSPL");
}

#[test]
fn any_limit_gives_the_right_verdict_or_none() {
    let dfa = counts(3);
    let exact = all(&dfa, &Context::default());
    let budgets = (0..22).map(|power| Context::default().with_budget(1 << power));
    let memories = (12..22).map(|power| Context::default().with_max_memory(1 << power));
    let mut open = Vec::new();
    for context in budgets.chain(memories) {
        let found = all(&dfa, &context);
        for ((class, verdict), (_, truth)) in found.verdicts.iter().zip(&exact.verdicts) {
            assert!(
                [None, truth.is_member()].contains(&verdict.is_member()),
                "{class} {context:?}"
            );
        }
        open.push(
            found
                .verdicts
                .iter()
                .filter(|(_, verdict)| *verdict == Verdict::Undecided)
                .count(),
        );
        assert_eq!(found.limit.is_some(), open.last() != Some(&0));
    }
    assert!(
        open[0] > 40 && open[21] == 0 && open[22] > 0 && open[31] == 0,
        "{open:?}"
    );
}

#[test]
fn cancelling_is_an_error_and_not_a_verdict() {
    let polls = std::sync::atomic::AtomicUsize::new(0);
    let later = Context::default()
        .with_cancel(move || polls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 5);
    let error = classify(&counts(3), &Class::all().collect_vec(), &later).unwrap_err();
    assert!(!error.is_limit());
}

#[test]
fn linear_tests_settle_a_long_cycle_and_a_long_word() {
    let cycle = machine(1, 0, |&count, _| (count + 1) % 50_000, |&count| count == 0);
    assert_lies(&cycle, "Com Group", "SF");
    let word = machine(
        1,
        0,
        |&count, _| 50_000.min(count + 1),
        |&count| count == 49_999,
    );
    assert_eq!(
        [parameters(&word, "D").k, parameters(&word, "K").k],
        [Some(50_000); 2]
    );
}

#[test]
fn k_is_found_where_the_forbidden_words_are_too_many() {
    // At most 30, where a counts once and b twice: the minimal excesses grow as Fibonacci's numbers.
    let light = machine(
        2,
        0,
        |&sum, letter| 31.min(sum + 1 + letter),
        |&sum| sum <= 30,
    );
    let unlisted = |k| Parameters {
        k: Some(k),
        is_incomplete: true,
        ..Parameters::default()
    };
    assert_eq!(parameters(&light, "SP"), unlisted(31));
    assert_eq!(parameters(&light, "SL"), unlisted(31));
}

/// The finite language of `count` scattered words of six letters over eight.
fn dictionary(count: usize) -> MinimalDfa {
    let word = |number: usize| (0..6).map(move |place| (number * number * 7919) >> (3 * place) & 7);
    let words = (1..=count).map(|number| word(number).collect_vec());
    let prefixes: HashSet<_> = words
        .flat_map(|word| (0..=6).map(move |length| word[..length].to_vec()))
        .collect();
    let next = |read: &Option<Vec<usize>>, letter| {
        Some([&read.as_ref()?[..], &[letter]].concat()).filter(|it| prefixes.contains(it))
    };
    machine(8, Some(Vec::new()), next, |read| {
        read.as_ref().is_some_and(|word| word.len() == 6)
    })
}

#[test]
fn the_k_of_a_dictionary_needs_no_table_of_pairs() {
    let dfa = dictionary(1500);
    let pairs = dfa.state_count().pow(2);
    // The budget has no room for the lists, nor the memory for the pairs.
    let tight = Context::default()
        .with_budget(8_000_000)
        .with_max_memory(4 * pairs);
    for name in ["SL", "coSL"] {
        let found = classify(&dfa, &[name.parse().unwrap()], &tight).unwrap();
        let Verdict::Member(without_list) = &found.verdicts[0].1 else {
            panic!("a finite language is {name}")
        };
        let listed = parameters(&dfa, name);
        assert!(without_list.forbidden.is_none() && listed.forbidden.is_some());
        assert_eq!(without_list.k, listed.k);
    }
}

#[test]
fn only_the_parameters_that_are_asked_for_are_found() {
    let (dfa, context) = (dictionary(5), &Context::default());
    let classes = ["D", "SL", "SP"].map(|name| name.parse().unwrap());
    let have_k = |parameters| {
        let found = classify_with(&dfa, &classes, parameters, context).unwrap();
        let has_k = |verdict: &Verdict| matches!(verdict, Verdict::Member(it) if it.k.is_some());
        let verdicts = found.verdicts.iter().filter(|(_, verdict)| has_k(verdict));
        verdicts.map(|(class, _)| class).join(" ")
    };
    assert_eq!(have_k(ParametersOf::All), "D SL");
    assert_eq!(have_k(ParametersOf::Smallest), "D");
    assert_eq!(have_k(ParametersOf::None), "");
}

#[test]
fn a_long_list_of_factors_is_strictly_local_though_its_pairs_pass_the_budget() {
    // A state is the last eleven letters and the parity of the b's, or `None` after a forbidden factor.
    let language = |needs_even: bool| {
        let next = |state: &Option<(u32, bool)>, letter: usize| {
            let (last, is_odd) = (*state)?;
            let factor = last << 1 | letter as u32;
            let is_forbidden = factor.wrapping_mul(0x9E37_79B9) >> 24 < 30 && factor != 0;
            (!is_forbidden).then_some((factor % (1 << 11), is_odd != (needs_even && letter == 1)))
        };
        machine(2, Some((0, false)), next, |state| {
            matches!(state, Some((_, false)))
        })
    };
    let is_member = |dfa: &MinimalDfa| {
        let budget = 2 * (dfa.state_count() as u64).pow(2) - 1;
        let context = Context::default().with_budget(budget);
        let found = classify(dfa, &[Class::named("SL").unwrap()], &context).unwrap();
        found.verdicts[0].1.is_member()
    };
    assert_eq!(is_member(&language(false)), Some(true));
    assert_ne!(is_member(&language(true)), Some(true));
}
