#![no_main]

use linsep::Tree;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(tree) = linsep_fuzz::parsed(text, text.parse::<Tree>()) {
        assert_eq!(tree.to_string().parse::<Tree>().unwrap(), tree);
    }
});
