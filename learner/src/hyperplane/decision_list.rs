//! A list of tests, each of which overrules those before it, is a hyperplane.

use dashu_int::IBig;
use linsep_automata::Alphabet;

use super::{Hyperplane, Term};

pub(super) enum Test {
    HasAny(Vec<Term>),
    Lacks(Term),
}

/// Weights that give a word the verdict of the last test that it meets, and reject it if it meets
/// none. Each test outweighs all earlier ones of the other sign.
pub(super) fn weigh(alphabet: &Alphabet, tests: impl Iterator<Item = (Test, bool)>) -> Hyperplane {
    let (mut positive, mut negative) = (IBig::ZERO, IBig::ZERO);
    let mut terms = Vec::new();
    for (test, verdict) in tests {
        let (weight, total) = match verdict {
            true => (1 - &negative, &mut positive),
            false => (-&positive, &mut negative),
        };
        match test {
            Test::HasAny(any) => {
                *total += &weight * any.len();
                terms.extend(any.into_iter().map(|term| (term, weight.clone().into())));
            }
            Test::Lacks(term) => {
                *total += &weight;
                terms.extend([(term, (-&weight).into()), (Term::all([]), weight.into())]);
            }
        }
    }
    Hyperplane::new(alphabet.clone(), terms)
}
