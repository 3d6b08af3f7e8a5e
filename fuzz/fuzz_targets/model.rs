#![no_main]

use linsep::{Dataset, Domain, Model};
use linsep_fuzz::{limit, parsed};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(model) = parsed(text, Model::from_json(text)) else {
        return;
    };
    let dataset = match model.domain() {
        Domain::Words => Dataset::from_strings(["", "a", "abba"], model.spelling()),
        Domain::Trees => Dataset::from_trees(vec!["(S,a,(S,b))".parse().unwrap()]),
    };
    let _ = model.score(&dataset, &limit());
    if model
        .language(&limit())
        .is_ok_and(|language| language.as_automaton().is_some())
    {
        return;
    }
    if let Ok(written) = model.to_json() {
        assert_eq!(
            Model::from_json(&written).unwrap().to_json().unwrap(),
            written
        );
    }
});
