#![no_main]

use linsep_automata::Spelling;
use linsep_automata::sample::{Sample, SampleOptions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let formats = [
        "plain",
        "csv",
        "tsv",
        "abbadingo",
        "stamina",
        "pautomac",
        "fasta",
    ];
    let named = formats[text.len() % formats.len()].parse().ok();
    let spelling = [Spelling::Graphemes, Spelling::Tokens][text.len() % 2];
    for format in [None, named] {
        let read = Sample::read(text, &SampleOptions { format, spelling });
        let Some(sample) = linsep_fuzz::parsed(text, read) else {
            continue;
        };
        for (index, word) in sample.words.iter().enumerate() {
            let letters = sample.spelling.split(sample.typed(index));
            let letters = letters
                .iter()
                .map(|name| sample.alphabet.letter(name).unwrap());
            assert!(letters.eq(word.iter().copied()));
        }
    }
});
