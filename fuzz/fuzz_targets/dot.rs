#![no_main]

use linsep_automata::format::Format;

libfuzzer_sys::fuzz_target!(|text: &str| linsep_fuzz::automaton(text, Format::Dot));
