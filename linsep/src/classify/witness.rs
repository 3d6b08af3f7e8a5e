//! A witness's words, for a person.

use itertools::Itertools;
use linsep_automata::classes::Witness;
use linsep_automata::{Alphabet, Letter};

use crate::show;

/// The law with its class, and the words for its variables that are not empty.
pub(super) fn substitution(alphabet: &Alphabet, witness: &Witness) -> String {
    let law = witness
        .law
        .text()
        .map_or_else(|| witness.law.patterns().join(", "), String::from);
    let words = witness.words().filter(|(_, word)| !word.is_empty());
    let words =
        words.map(|(variable, word)| format!("{variable} = {}", show::word(alphabet, word)));
    format!("{}: {law}  at {}", witness.class, words.format(", "))
}

/// A law's pattern with the witness's words for its variables.
pub(super) fn family(alphabet: &Alphabet, witness: &Witness, pattern: &str) -> String {
    let word = |variable: char| {
        witness
            .word(variable.to_ascii_lowercase())
            .expect("the law has it")
    };
    let power = |word: &[Letter]| match word {
        [_] => format!("{}^ω", show::word(alphabet, word)),
        _ => format!("({})^ω", show::word(alphabet, word)),
    };
    let product = |symbols: &str| {
        let runs = symbols
            .as_bytes()
            .chunk_by(|x, y| x.is_ascii_lowercase() && y.is_ascii_lowercase());
        let factors = runs.filter_map(|run| match *run {
            [symbol @ (b'E' | b'F')] => Some(power(word(symbol.into()))),
            _ => {
                let joined = run
                    .iter()
                    .flat_map(|&symbol| word(symbol.into()))
                    .copied()
                    .collect_vec();
                (!joined.is_empty()).then(|| show::word(alphabet, &joined))
            }
        });
        // An ω-power twice over is the same as once.
        factors
            .dedup_by(|x, y| x == y && x.ends_with("^ω"))
            .collect_vec()
            .join("·")
    };
    // Brackets do not nest, so every second part lies within a pair.
    let parts = pattern
        .split(['(', ')'])
        .map(product)
        .zip([false, true].into_iter().cycle());
    let parts = parts.filter(|(part, _)| !part.is_empty());
    let text = parts
        .map(|(part, is_power)| {
            if is_power {
                format!("({part})^ω")
            } else {
                part
            }
        })
        .join("·");
    if text.is_empty() { "ε".into() } else { text }
}
