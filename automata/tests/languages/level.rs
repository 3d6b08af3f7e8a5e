use itertools::Itertools;
use linsep_automata::level::{self, Level};
use linsep_automata::{Alphabet, Context, Dfa, Letter, enumerate, is_subsequence};

use crate::arbitrary::{pt, re};

fn assert_witnessed(dfa: &Dfa, level: &Level) {
    let [accepted, rejected] = level.witness.as_ref().unwrap();
    assert!(dfa.accepts(accepted) && !dfa.accepts(rejected));
    let mut parts = dfa
        .alphabet()
        .words()
        .take_while(|part| part.len() < level.at_least);
    assert!(parts.all(|part| is_subsequence(&part, accepted) == is_subsequence(&part, rejected)));
}

#[test]
fn small_languages_have_the_known_levels() {
    for (letters, states, expected) in [
        (2, 3, &[(1, 4), (2, 52)][..]),
        (2, 4, &[(1, 4), (2, 180), (3, 600)]),
        (3, 3, &[(1, 24), (2, 412)]),
    ] {
        let levels = enumerate::piecewise_testable(&Alphabet::latin(letters), states).map(|dfa| {
            let level = level::find(&dfa, &Context::default()).unwrap();
            assert_witnessed(&dfa, &level);
            level.exact().unwrap()
        });
        assert_eq!(levels.counts().into_iter().sorted().collect_vec(), expected);
    }
}

#[test]
fn a_trivial_language_has_level_zero_and_a_cyclic_one_has_none() {
    assert_eq!(
        level::find(&re("a*"), &Context::default().with_budget(0)),
        Some(Level {
            at_least: 0,
            at_most: 0,
            witness: None
        })
    );
    assert_eq!(level::find(&re("(aa)*"), &Context::default()), None);
    assert_eq!(level::find(&re("a[ab]*"), &Context::default()), None);
}

#[test]
fn any_budget_gives_true_bounds() {
    let dfa = pt("abcab ^ (cbba & !acca)");
    let exact = level::find(&dfa, &Context::default())
        .unwrap()
        .exact()
        .unwrap();
    let bounds = (0..24)
        .map(|power| level::find(&dfa, &Context::default().with_budget(1 << power)).unwrap())
        .collect_vec();
    assert_eq!(bounds[0].exact(), None);
    for level in bounds {
        assert!((level.at_least..=level.at_most).contains(&exact));
        assert_witnessed(&dfa, &level);
    }
}

#[test]
fn a_long_chain_is_settled_by_one_witness() {
    let dfa = Dfa::shuffle_ideal(&Alphabet::latin(2), &[Letter(0); 20_000]).minimize();
    assert_eq!(
        level::find(&dfa, &Context::default().with_budget(20_000_000))
            .unwrap()
            .exact(),
        Some(20_000)
    );
}
