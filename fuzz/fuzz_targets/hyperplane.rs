#![no_main]

use linsep_learner::Hyperplane;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(plane) = linsep_fuzz::parsed(text, Hyperplane::from_json(text)) {
        let written = plane.to_json();
        assert_eq!(Hyperplane::from_json(&written).unwrap().to_json(), written);
    }
});
