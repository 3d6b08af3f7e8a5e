//! Whatever is written reads back as the same language over the same alphabet.

use linsep_automata::format::{Format, to_json_value, write, write_dot_drawing};
use linsep_automata::{Alphabet, Dfa, State};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::minimal;

#[rustfmt::skip]
const LETTERS: &[&str] = &[
    "a", "b", "0", "1", "NP", "ε", "λ", "eps", "<eps>", "@0@", "a, b", ",", " ", " a ", "\t", "\n", "\r",
    "\u{a0}", "<script>", "<", "\"", "\\", "\\n", "\\\"", "a\\", "\\N", "$", "%", "=1+1", "&", "&amp;", "&#44;",
    "#", "//", "--", "* * *", "a/b", "0.5", "Infinity", "[", "[0-9]", "start", "é", "\u{301}", "👩‍🔬", "\u{1}",
    "\0", "@_SPACE_@", "@_IDENTITY_SYMBOL_@", "fin: 1:2", "( / push(X)", "weights",
];

fn random_dfa(rng: &mut ChaCha8Rng, letters: &[&str]) -> Dfa {
    let alphabet = Alphabet::new(letters);
    let states = rng.random_range(1..5);
    let mut state = || State::at(rng.random_range(0..states));
    let (start, table) = (
        state(),
        (0..states as usize * alphabet.len())
            .map(|_| state())
            .collect(),
    );
    Dfa::new(
        alphabet,
        start,
        (0..states).map(|_| rng.random()).collect(),
        table,
    )
}

/// Over each letter alone, then over up to three of them, or none.
fn automata() -> Vec<Dfa> {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut all = Vec::new();
    for letter in LETTERS {
        all.push(Dfa::constant(&Alphabet::new([letter]), false));
        all.push(random_dfa(&mut rng, &[letter]));
    }
    for round in 0..600 {
        let letters: Vec<_> = (0..round % 4)
            .map(|_| *LETTERS.choose(&mut rng).unwrap())
            .collect();
        all.push(random_dfa(&mut rng, &letters));
    }
    all
}

#[test]
fn every_format_reads_back_or_refuses() {
    for (format, most_refused) in [
        (Format::Json, 0),
        (Format::Dot, 1),
        (Format::Att, 6),
        (Format::Jflap, 33),
    ] {
        let mut refused = std::collections::BTreeSet::new();
        for dfa in automata() {
            let mut text = Vec::new();
            match write(&dfa, format, &mut text) {
                Ok(notes) => {
                    let flags = notes.first().map_or("", |_| "--epsilon none");
                    let text = String::from_utf8(text).unwrap();
                    assert_eq!(minimal(&text, flags), dfa.minimize(), "{text}");
                }
                Err(error) if text.is_empty() => {
                    refused.insert(error.to_string());
                }
                Err(error) => panic!("{error}"),
            }
        }
        assert_eq!(refused.len(), most_refused, "{format}: {refused:?}");
    }
}

#[test]
fn a_drawing_reads_back_whatever_its_captions_say() {
    let wide = Dfa::constant(&Alphabet::latin(300), true);
    for dfa in automata()
        .into_iter()
        .chain([wide])
        .filter(|dfa| dfa.alphabet().letter("\0").is_none())
    {
        let caption = || vec![("label", format!("{}\\", dfa.alphabet().names().concat()))];
        let colour =
            |_, letter: linsep_automata::Letter| vec![("color", (letter.0 % 2).to_string())];
        let mut text = Vec::new();
        write_dot_drawing(&dfa, caption(), |_| caption(), colour, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        assert_eq!(minimal(&text, ""), dfa.minimize(), "{text}");
    }
}

#[test]
fn the_json_value_reads_back() {
    for dfa in automata() {
        assert_eq!(
            minimal(&to_json_value(&dfa).to_string(), ""),
            dfa.minimize()
        );
    }
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    let large = Dfa::shuffle_ideal(
        &Alphabet::latin(1),
        &vec![linsep_automata::Letter(0); 500_000],
    );
    for (format, cause) in [(Format::Jflap, "at most"), (Format::Mata, "only read")] {
        let error = write(&large, format, &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains(cause));
    }
    let bracket = Dfa::constant(&Alphabet::new(["["]), true);
    assert!(write(&bracket, Format::Jflap, &mut Vec::new()).is_err());
}

#[test]
fn a_failure_of_the_output_is_reported() {
    let dfa = Dfa::constant(&Alphabet::latin(2), true);
    for format in [Format::Json, Format::Att, Format::Dot, Format::Jflap] {
        let error = write(&dfa, format, &mut &mut [0; 4][..]).unwrap_err();
        assert!(matches!(error.kind, linsep_base::ErrorKind::Io(_)));
    }
}
