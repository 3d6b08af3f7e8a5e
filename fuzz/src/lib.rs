//! What the fuzz targets check, beyond the absence of panics and hangs.

use linsep_automata::format::{self, Commas, Epsilon, Format, ReadOptions};
use linsep_automata::{Alphabet, Context, Error};

/// Small, so that time goes into parsing.
pub fn limit() -> Context {
    Context::new().with_max_states(200).with_budget(1_000_000)
}

/// The value, or `None` after checking that the error points into `text`.
pub fn parsed<T>(text: &str, result: Result<T, Error>) -> Option<T> {
    let check = |error: Error| assert!(text.get(error.span.clone().unwrap_or_default()).is_some());
    result.map_err(check).ok()
}

/// Reads `text` under options that its length picks. What is read must survive each writer.
pub fn automaton(text: &str, format: Format) {
    let choice = text.len();
    let options = ReadOptions {
        format: [Some(format), None][choice % 2],
        epsilon: [None, Some(Epsilon::NoLabel), "0".parse().ok()][choice % 3].clone(),
        commas: [
            None,
            None,
            None,
            Some(Commas::Choice),
            Some(Commas::Literal),
        ][choice % 5],
        alphabet: choice.is_multiple_of(7).then(|| Alphabet::latin(3)),
        wildcard: choice
            .is_multiple_of(4)
            .then(|| Alphabet::latin(choice % 3)),
    };
    let automaton = parsed(text, format::read(text, &options));
    let small = automaton.filter(|automaton| automaton.nfa.alphabet.len() < 50);
    let Some(Ok(dfa)) = small.map(|automaton| automaton.nfa.determinize(&limit())) else {
        return;
    };
    assert_eq!(dfa.alphabet().letter(""), None);
    let dfa = dfa.minimize();
    for format in [Format::Json, Format::Att, Format::Dot, Format::Jflap] {
        let mut bytes = Vec::new();
        let Ok(notes) = format::write(&dfa, format, &mut bytes) else {
            continue;
        };
        let options = ReadOptions {
            epsilon: notes.first().map(|_| Epsilon::NoLabel),
            ..ReadOptions::default()
        };
        let again = format::read(str::from_utf8(&bytes).unwrap(), &options).unwrap();
        assert_eq!(again.nfa.determinize(&limit()).unwrap().minimize(), dfa);
    }
}
