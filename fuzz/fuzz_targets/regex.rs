#![no_main]

use linsep_automata::{Alphabet, Regex};
use linsep_fuzz::{limit, parsed};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let alphabet = text.len().is_multiple_of(2).then(|| Alphabet::latin(3));
    for parse in [Regex::parse, Regex::parse_textbook] {
        if let Some(regex) = parsed(text, parse(text, alphabet.as_ref())) {
            let _ = regex.to_dfa(&limit());
        }
    }
});
