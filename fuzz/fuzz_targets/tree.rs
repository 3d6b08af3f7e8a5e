#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = linsep_kernels::parse_trees(text) {
        assert!(!error.to_string().is_empty());
    }
});
