//! The forbidden learner's options, and what its models make of new letters.

use linsep::{
    Alphabet, Explain, Features, ForbiddenOptions, Found, Language, Learned, Learner, Model,
};

use super::{CONTEXT, is_language, words};

fn fit(options: ForbiddenOptions, texts: &[&str]) -> Learned {
    Learner::new(options).fit(&words(texts), CONTEXT).unwrap()
}

fn factors_on(tier: Option<&[&str]>) -> ForbiddenOptions {
    ForbiddenOptions {
        features: Features::Factors,
        tier: tier.map(Alphabet::new),
        ..Default::default()
    }
}

/// The verdicts of the model once it has been saved and opened.
fn stored_verdicts(learned: &Learned, texts: &[&str]) -> Vec<usize> {
    let model = Model::from_json(&learned.model.to_json().unwrap()).unwrap();
    let classes = model.predict(&words(texts), CONTEXT).unwrap().classes;
    assert_eq!(
        model.score(&words(texts), CONTEXT).unwrap().classes,
        classes
    );
    classes
}

#[test]
fn factors_include_the_ends_of_the_word() {
    let learned = fit(factors_on(None), &["ab", "abab"]);
    assert!(is_language(
        &learned.model.language(CONTEXT).unwrap(),
        "re:(ab)+"
    ));
    let Found::Forbidden { forbidden, .. } = learned.found else {
        unreachable!()
    };
    let forbidden = Vec::from_iter(forbidden.iter().map(|piece| piece.concat()));
    assert_eq!(forbidden, ["⋊⋉", "a⋉", "⋊b", "aa", "bb"]);
}

#[test]
fn a_tier_passes_over_all_other_letters() {
    let learned = fit(factors_on(Some(&["l", "r"])), &["lar", "rala", "a"]);
    assert_eq!(
        stored_verdicts(&learned, &["lorol", "lol", "rar"]),
        [1, 0, 0]
    );

    let slip = Learner::new(factors_on(Some(&["l", "x"]))).fit(&words(["lar"]), CONTEXT);
    assert!(slip.unwrap_err().to_string().contains("`tier` has \"x\""));
}

#[test]
fn a_letter_that_no_example_had_is_forbidden() {
    let exceptions = ForbiddenOptions {
        exceptions: true,
        ..Default::default()
    };
    for options in [ForbiddenOptions::default(), factors_on(None), exceptions] {
        let learned = fit(options, &["ab", "abab"]);
        assert_eq!(stored_verdicts(&learned, &["ab", "abz", "azb"]), [1, 0, 0]);

        let language = learned.model.language(CONTEXT).unwrap();
        let without_z: Language = "pt:!z".parse().unwrap();
        assert!(language.subset(&without_z, CONTEXT).unwrap().is_subset());
        let plane = language.as_hyperplane().unwrap();
        let wider = Alphabet::new(["a", "b", "z"]);
        let accepts = |text| {
            plane
                .over(&wider)
                .unwrap()
                .accepts(&wider.word(text).unwrap())
        };
        assert!(accepts("ab") && !accepts("abz"));
    }
}

#[test]
fn one_exception_hides_a_constraint_until_exceptions_are_allowed() {
    let mut lexicon = ["sasas", "zazaz"].repeat(40);
    lexicon.extend(["sasaz", "zazas"]);
    let text = fit(ForbiddenOptions::default(), &lexicon)
        .explain()
        .to_string();
    assert!(
        text.contains("0 forbidden") && text.contains("`exceptions"),
        "{text}"
    );

    let learned = fit(
        ForbiddenOptions {
            exceptions: true,
            ..Default::default()
        },
        &lexicon,
    );
    assert_eq!(stored_verdicts(&learned, &["sas", "sazaz"]), [1, 0]);
    assert_eq!(learned.errors, 2);
    let Found::Forbidden {
        exception_lines, ..
    } = learned.found
    else {
        unreachable!()
    };
    assert_eq!(exception_lines, [81, 82]);
}
