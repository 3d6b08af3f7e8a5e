//! Laws, and their values on an automaton.

use crate::{Dfa, Error, Meter, State, Word};

/// The variables of laws, in the order in which they are listed.
pub(super) const VARIABLES: [u8; 8] = *b"uefxyztv";

/// A word for each variable, at first the empty one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Substitution([Word; VARIABLES.len()]);

impl Substitution {
    fn place(variable: u8) -> usize {
        VARIABLES
            .iter()
            .position(|&known| known == variable)
            .expect("it is a variable")
    }

    pub(super) fn get(&self, variable: u8) -> &Word {
        &self.0[Self::place(variable)]
    }

    pub(super) fn set(&mut self, variable: u8, word: Word) {
        self.0[Self::place(variable)] = word;
    }

    /// The state that `pattern` leads to. The recursion follows the law's brackets.
    pub(super) fn run(
        &self,
        dfa: &Dfa,
        mut state: State,
        mut pattern: &[u8],
        meter: &mut Meter,
    ) -> Result<State, Error> {
        while let [symbol, rest @ ..] = pattern {
            pattern = rest;
            state = match symbol {
                b'(' => {
                    let end = rest
                        .iter()
                        .position(|&symbol| symbol == b')')
                        .expect("brackets match");
                    pattern = &rest[end + 1..];
                    self.run_idempotent(dfa, state, &rest[..end], meter)?
                }
                b'E' => self.run_idempotent(dfa, state, b"e", meter)?,
                b'F' => self.run_idempotent(dfa, state, b"f", meter)?,
                &variable => {
                    meter.work([self.get(variable).len() + 4])?;
                    dfa.run(state, self.get(variable))
                }
            };
        }
        Ok(state)
    }

    /// Repeats `pattern` until it cycles, by Brent's method, and on to a multiple of the period.
    fn run_idempotent(
        &self,
        dfa: &Dfa,
        mut state: State,
        pattern: &[u8],
        meter: &mut Meter,
    ) -> Result<State, Error> {
        let (mut marked, mut marked_at, mut repeats) = (state, 0, 0usize);
        loop {
            state = self.run(dfa, state, pattern, meter)?;
            repeats += 1;
            if state == marked {
                break;
            }
            if repeats.is_power_of_two() {
                (marked, marked_at) = (state, repeats);
            }
        }
        for _ in repeats..repeats.next_multiple_of(repeats - marked_at) {
            state = self.run(dfa, state, pattern, meter)?;
        }
        Ok(state)
    }
}

/// Something that holds for all words in every language of a class.
///
/// In its patterns a small letter is a word, `E` and `F` are e^ω and f^ω for non-empty words e and
/// f, and brackets are an ω-power too. w^ω is w repeated so often that twice as often is the same.
///
/// ```
/// let law = linsep_automata::classes::Class::named("SF").unwrap().laws()[0];
/// assert_eq!((law.text(), law.patterns()), (Some("Ee=E"), &["uEev", "uEv"][..]));
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Law {
    pub(super) text: Option<&'static str>,
    pub(super) patterns: &'static [&'static str],
    /// The verdicts on the patterns that break it; if there are none, any two different ones do.
    pub(super) broken_by: &'static [bool],
    /// A bit for each letter in the patterns, whatever its case.
    pub(super) variables: u32,
    /// Whether it speaks only of words y over the letters of e.
    pub(super) keeps_y_within_e: bool,
    pub(super) failure: &'static str,
}

impl Law {
    /// The equation, or with `<` the implication from left to right. `None` for the conditions of
    /// finite and strictly local languages, which are neither. O(1).
    pub fn text(&self) -> Option<&'static str> {
        self.text
    }

    /// The families of words whose verdicts it compares, with their context. O(1).
    pub fn patterns(&self) -> &'static [&'static str] {
        self.patterns
    }

    /// What a language that breaks it does, in a few words. O(1).
    pub fn failure(&self) -> &'static str {
        self.failure
    }

    pub(super) fn uses(&self, variable: u8) -> bool {
        self.variables >> (variable % 32) & 1 == 1
    }

    /// A condition that `patterns` break by having the verdicts `broken_by`.
    pub(super) const fn condition(
        patterns: &'static [&'static str],
        broken_by: &'static [bool],
        failure: &'static str,
    ) -> Self {
        let (mut variables, mut pattern) = (0, 0);
        while pattern < patterns.len() {
            let mut symbols = patterns[pattern].as_bytes();
            while let [symbol, rest @ ..] = symbols {
                variables |= (symbol.is_ascii_alphabetic() as u32) << (*symbol % 32);
                symbols = rest;
            }
            pattern += 1;
        }
        Self {
            text: None,
            patterns,
            broken_by,
            variables,
            keeps_y_within_e: false,
            failure,
        }
    }
}

/// `law!("xy" = "yx", failure)` is an equation, and `law!("x" < "", failure)` an implication.
macro_rules! law {
    ($left:literal = $right:literal, $failure:literal) => {
        law!($left, "=", $right, &[], $failure)
    };
    ($left:literal < $right:literal, $failure:literal) => {
        law!($left, "<", $right, &[true, false], $failure)
    };
    ($left:literal, $sign:literal, $right:literal, $broken_by:expr, $failure:literal) => {
        $crate::classes::Law {
            text: Some(concat!($left, $sign, $right)),
            ..$crate::classes::Law::condition(
                &[concat!("u", $left, "v"), concat!("u", $right, "v")],
                $broken_by,
                $failure,
            )
        }
    };
}
pub(super) use law;
