use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use linsep_automata::{Alphabet, Context, Dfa, Formula, Spelling, enumerate};
use linsep_base::{ErrorKind, Limit};
use linsep_learner::Hyperplane;
use linsep_learner::hyperplane::{CensusCounts, census, eta, layered, level, list_of_formula};

use rand::{RngExt, SeedableRng};

use super::{LIMIT, plane, pt};

#[test]
fn eta_gives_the_printed_weights_and_they_fail() {
    let dfa = pt("a | bb");
    let weights = eta(&dfa, &Context::default()).unwrap();
    assert_eq!(
        weights,
        plane(2, &[("ε", -1), ("a", 3), ("b", -3), ("ba", 9), ("bb", 9)])
    );
    assert_eq!(
        weights.first_error(&dfa, LIMIT).unwrap(),
        dfa.alphabet().word("ab")
    );
}

#[test]
fn eta_grows_as_powers_of_the_alphabet_size_plus_one() {
    assert_eq!(
        eta(&pt("abc"), &Context::default()).unwrap(),
        plane(3, &[("ε", -1), ("a", -4), ("ab", -16), ("abc", 64)])
    );
}

#[test]
fn eta_counts_its_paths_before_it_lists_them() {
    // Five paths of six letters in all.
    let steps = 5 * 200 + 6 * 16;
    assert!(eta(&pt("a | bb"), &Context::default().with_budget(steps)).is_ok());
    let error = eta(&pt("a | bb"), &Context::default().with_budget(steps - 1)).unwrap_err();
    assert!(error.is_limit() && error.to_string().contains("has 5 paths"));
    let grid = pt(&format!("{} & {}", "a".repeat(50), "b".repeat(50)));
    assert!(
        eta(&grid, &Context::default())
            .unwrap_err()
            .to_string()
            .contains("over 10^19 paths")
    );
}

#[test]
fn each_layer_outweighs_the_earlier_ones_of_the_other_sign() {
    let layers = layered(&pt("a ^ aa ^ aaa ^ aaaa ^ aaaaa"), &Context::default()).unwrap();
    assert_eq!(layers.minimal_words().len(), 5);
    assert_eq!(
        layers.hyperplane(),
        plane(
            1,
            &[("a", 1), ("aa", -1), ("aaa", 2), ("aaaa", -3), ("aaaaa", 5)]
        )
    );
    assert_eq!(
        layers.formula().to_string(),
        "(a & !aa) | (aaa & !aaaa) | aaaaa"
    );
    let xor = layered(&pt("a ^ b"), &Context::default()).unwrap();
    assert_eq!(xor.formula().to_string(), "(a | b) & !(ab | ba)");
    assert_eq!(
        xor.hyperplane(),
        plane(2, &[("a", 1), ("b", 1), ("ab", -2), ("ba", -2)])
    );
}

#[test]
fn the_formula_of_the_layers_is_the_language() {
    let alphabet = Alphabet::latin(2);
    for dfa in (1..=4).flat_map(|states| enumerate::piecewise_testable(&alphabet, states)) {
        let text = layered(&dfa, &Context::default())
            .unwrap()
            .formula()
            .to_string();
        let formula = Formula::parse_over(&text, Some(&alphabet), Spelling::Graphemes).unwrap();
        assert_eq!(formula.to_dfa(LIMIT).unwrap(), dfa, "{text}");
    }
    assert_eq!(
        layered(&pt("!bd & (a | c | ε)"), &Context::default())
            .unwrap()
            .formula()
            .to_string(),
        "!bd"
    );
}

#[test]
fn constructions_refuse_what_they_cannot_do() {
    let even = Dfa::from_edges(0, &[0], &[(0, "a", 1), (1, "a", 0)]).minimize();
    let error = layered(&even, LIMIT).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Invalid);
    let error = layered(&pt("a ^ b"), &Context::default().with_budget(100)).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Limit(Limit::Steps(100)));
    assert!(census(2, 12, LIMIT).unwrap_err().is_limit());
}

#[test]
fn the_census_finds_the_known_counts() {
    let done = Arc::new(AtomicU64::new(0));
    let heard = done.clone();
    let context =
        Context::new().with_progress(move |now| _ = heard.fetch_max(now.done, Ordering::Relaxed));
    let found = census(2, 4, &context).unwrap();
    assert_eq!(
        found,
        CensusCounts {
            languages: 784,
            eta_wrong: 520,
            layered_wrong: 0,
            levels: [(1, 4), (2, 180), (3, 600)].into()
        }
    );
    assert_eq!(done.load(Ordering::Relaxed), 784);
    for (letters, states, counts) in [(1, 5, (16, 0, 0)), (3, 3, (436, 174, 0))] {
        let found = census(letters, states, &Context::default()).unwrap();
        assert_eq!(
            (found.languages, found.eta_wrong, found.layered_wrong),
            counts
        );
    }
}

#[test]
fn a_hyperplane_bounds_the_level_where_the_search_alone_cannot() {
    let dfa = pt("abcd | efgh | hgfe | dcba | aceg");
    let budget = &Context::default().with_budget(20_000_000);
    assert_eq!(
        linsep_automata::level::find(&dfa, budget)
            .unwrap()
            .unwrap()
            .exact(),
        None
    );
    assert_eq!(level(&dfa, None, budget).unwrap().unwrap().exact(), Some(4));
    // Here the bound is not tight: the weights need words of two letters.
    assert_eq!(
        level(&pt("a ^ b"), None, &Context::default().with_budget(100_000))
            .unwrap()
            .unwrap()
            .exact(),
        Some(1)
    );
}

#[test]
fn layers_are_charged_for_their_products_and_their_words() {
    // Two products of four states over three letters, and one word with four prefixes. The closure
    // takes two rounds over three states, and keeps five rows.
    let least = 2 * 32 * 4 * 3 + 4 * 8 * 3 + 500 + 3 * 50 + 2 * 3 * 3 + 8 * 5 * 3;
    assert!(layered(&pt("abc"), &Context::default().with_budget(least + 100)).is_ok());
    assert!(layered(&pt("abc"), &Context::default().with_budget(least)).is_err());
}

#[test]
fn the_list_from_a_formulas_atoms_is_its_language() {
    let (mut rng, context) = (
        rand_chacha::ChaCha8Rng::seed_from_u64(1),
        &Context::default(),
    );
    for _ in 0..100 {
        let mut text = String::from("a");
        for _ in 0..4 {
            let letters = (0..rng.random_range(1..4)).map(|_| rng.random_range('a'..'d'));
            let word: String = letters.collect();
            let sign = ["&", "|", "^", "& !", "| !"][rng.random_range(0..5)];
            text = format!("({text}) {sign}{word}");
        }
        let formula = Formula::parse(&text).unwrap();
        let list = list_of_formula(&formula, context).unwrap().unwrap();
        assert_eq!(
            Hyperplane::from(&list).to_dfa(context),
            formula.to_dfa(context),
            "{text}"
        );
    }
}
