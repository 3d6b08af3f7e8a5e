#![no_main]

use linsep_automata::{Formula, Spelling};
use linsep_fuzz::{limit, parsed};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for spelling in [Spelling::Graphemes, Spelling::Tokens] {
        if let Some(formula) = parsed(text, Formula::parse_over(text, None, spelling)) {
            let _ = formula.to_dfa(&limit());
        }
    }
});
