//! The evidence that a language is not in a class.

use std::sync::Arc;

use super::graph::{Graph, Pair};
use super::law::{Substitution, VARIABLES};
use super::{Class, Law};
use crate::{Dfa, Error, Letter, Meter, State, Word};

/// What a test finds: `None` for a member.
pub(super) type Outcome = Result<Option<Breach>, Error>;

/// Words for the variables of a class's laws, and a state at which they break one.
pub(super) struct Breach {
    at: u32,
    words: Substitution,
    has_suffix: bool,
}

impl Breach {
    /// The prefix u will lead to `state`. The suffix v is searched for, unless it is given.
    pub(super) fn at(state: u32, words: impl IntoIterator<Item = (u8, Word)>) -> Self {
        let mut breach = Self {
            at: state,
            words: Substitution::default(),
            has_suffix: false,
        };
        for (variable, word) in words {
            breach.has_suffix |= variable == b'v';
            breach.words.set(variable, word);
        }
        breach
    }

    /// The checked witness for the first law of `class` that is broken.
    pub(super) fn witness(
        mut self,
        class: Class,
        graph: &Graph,
        meter: &mut Meter,
    ) -> Result<Witness, Error> {
        self.words.set(b'u', graph.path(graph.start(), self.at));
        if !self.has_suffix {
            for law in class.laws() {
                let mut ends = Pair::default();
                for (end, pattern) in ends.iter_mut().zip(law.patterns) {
                    *end = self
                        .words
                        .run(graph.dfa, graph.dfa.start(), pattern.as_bytes(), meter)?
                        .0;
                }
                if ends[0] != ends[1] {
                    self.words.set(b'v', graph.telling_apart(ends));
                    break;
                }
            }
        }
        Witness::checked(class, self.words, graph.dfa, meter)
    }
}

/// A law, and words for its variables that break it.
///
/// ```
/// use linsep_automata::classes::{self, Class, Verdict};
/// use linsep_automata::{Context, Dfa, Letter};
/// let even = Dfa::from_edges(0, &[0], &[(0, "a", 1), (1, "a", 0)]).minimize();
/// let found = classes::classify(&even, &[Class::named("SF").unwrap()], &Context::default())?;
/// let (_, Verdict::NonMember(witness)) = &found.verdicts[0] else { panic!("it counts") };
/// assert_eq!(witness.word('e'), Some(&[Letter(0)][..]));
/// assert!(witness.holds_for(&even));
/// # Ok::<(), linsep_automata::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// The class whose law it is: the one that was asked about, or one that includes it.
    pub class: Class,
    /// The law that is broken.
    pub law: &'static Law,
    words: Arc<Substitution>,
    /// Bit i tells whether the words of the law's pattern i are accepted.
    verdicts: u8,
}

impl Witness {
    fn checked(
        class: Class,
        words: Substitution,
        dfa: &Dfa,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        for &law in class.laws() {
            if let Some(verdicts) = breaking_verdicts(law, &words, dfa, meter)? {
                return Ok(Self {
                    class,
                    law,
                    words: Arc::new(words),
                    verdicts,
                });
            }
        }
        Err(Error::new(format!(
            "the witness against {class} failed its own check, which is a fault in linsep"
        )))
    }

    /// The same words as a witness against `class`, with a neutral letter for e.
    pub(super) fn around(
        &self,
        neutral: Letter,
        class: Class,
        dfa: &Dfa,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut words = Substitution::clone(&self.words);
        words.set(b'e', vec![neutral]);
        Self::checked(class, words, dfa, meter)
    }

    /// The word for a variable, if the law has it. O(1).
    pub fn word(&self, variable: char) -> Option<&[Letter]> {
        self.words()
            .find(|&(known, _)| known == variable)
            .map(|(_, word)| word)
    }

    /// The law's variables with their words, from the prefix u to the suffix v. O(1).
    pub fn words(&self) -> impl Iterator<Item = (char, &[Letter])> {
        let used = VARIABLES
            .into_iter()
            .filter(|&variable| self.law.uses(variable));
        used.map(|variable| (variable.into(), &self.words.get(variable)[..]))
    }

    /// The law's patterns, each with whether its words are accepted. O(1).
    pub fn verdicts(&self) -> impl Iterator<Item = (&'static str, bool)> {
        (self.law.patterns.iter().zip(0..))
            .map(|(&pattern, bit)| (pattern, self.verdicts >> bit & 1 == 1))
    }

    /// Checks the witness by running words on any automaton of the language. An ω-power is
    /// repeated until it cycles, so each costs up to n runs. For a tier-based class the automaton
    /// must be minimal, since e and f are also checked to have a letter that moves some state.
    pub fn holds_for(&self, dfa: &Dfa) -> bool {
        let moves = |&letter: &Letter| {
            dfa.states()
                .any(|state: State| dfa.next(state, letter) != state)
        };
        let on_tier = |variable| {
            self.word(variable)
                .is_none_or(|word| word.iter().any(moves))
        };
        self.class.laws().contains(&self.law)
            && (!self.class.is_tier_based() || (on_tier('e') && on_tier('f')))
            && breaking_verdicts(self.law, &self.words, dfa, &mut Meter::new(u64::MAX))
                == Ok(Some(self.verdicts))
    }
}

/// The verdicts on the patterns, if they break the law.
fn breaking_verdicts(
    law: &Law,
    words: &Substitution,
    dfa: &Dfa,
    meter: &mut Meter,
) -> Result<Option<u8>, Error> {
    if b"ef"
        .iter()
        .any(|&variable| words.get(variable).is_empty() && law.uses(variable))
    {
        return Ok(None);
    }
    if law.keeps_y_within_e {
        let mut in_e = vec![false; dfa.alphabet().len()];
        words
            .get(b'e')
            .iter()
            .for_each(|letter| in_e[letter.index()] = true);
        if !words.get(b'y').iter().all(|letter| in_e[letter.index()]) {
            return Ok(None);
        }
    }
    let mut verdicts = 0;
    for (bit, pattern) in law.patterns.iter().enumerate() {
        let end = words.run(dfa, dfa.start(), pattern.as_bytes(), meter)?;
        verdicts |= u8::from(dfa.is_accepting(end)) << bit;
    }
    let is_broken = match law.broken_by {
        [] => matches!(verdicts, 0b01 | 0b10),
        wanted => {
            (wanted.iter().zip(0..)).all(|(&verdict, bit)| (verdicts >> bit & 1 == 1) == verdict)
        }
    };
    Ok(is_broken.then_some(verdicts))
}
