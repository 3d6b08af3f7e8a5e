//! Seeded random automata, and shorthands.

use linsep_automata::{Alphabet, Context, Dfa, Formula, MinimalDfa, Regex, State};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

pub static LIMIT: &Context = {
    static DEFAULT: Context = Context::new();
    &DEFAULT
};

pub fn check(law: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(12, 1))
        .tests(1000)
        .quickcheck(law);
}

pub fn re(pattern: &str) -> MinimalDfa {
    Regex::parse(pattern, None)
        .unwrap()
        .to_dfa(LIMIT)
        .unwrap()
        .minimize()
}

pub fn pt(formula: &str) -> MinimalDfa {
    Formula::parse(formula).unwrap().to_dfa(LIMIT).unwrap()
}

/// An automaton over {a, b, c}, with many loops and, if `ACYCLIC`, no other cycle.
#[derive(Clone, Debug)]
pub struct Random<const ACYCLIC: bool>(pub Dfa);

pub type Any = Random<false>;
pub type Acyclic = Random<true>;

impl<const ACYCLIC: bool> Arbitrary for Random<ACYCLIC> {
    fn arbitrary(source: &mut Gen) -> Self {
        let size = source.size() as u32;
        let mut below = |bound: u32| *source.choose(&Vec::from_iter(0..bound)).unwrap();
        let states = 1 + below(size);
        let mut table = Vec::new();
        for state in (0..states).flat_map(|state| [state; 3]) {
            let least = if ACYCLIC { state } else { 0 };
            table.push(State::at(if below(3) == 0 {
                state
            } else {
                least + below(states - least)
            }));
        }
        let accepting = (0..states).map(|_| below(3) == 0).collect();
        Self(Dfa::new(Alphabet::latin(3), State::at(0), accepting, table))
    }
}
