//! Weights from a formula's own atoms, with no automaton of its language.

use itertools::Itertools;
use linsep_automata::decision_list::{Case, DecisionList};
use linsep_automata::{Alphabet, Dfa, Feature, Formula, UpwardClosure, Word};
use linsep_base::{Context, Meter, Result};

use super::atom_list::{AtomCase, AtomList, members};
use super::letters::SubAlphabet;
use super::weigh::{Condition, weigh};
use super::{Hyperplane, Term};

const TASK: &str = "weighing the formula's words";

/// Writes a formula as a decision list, whose cases are that some atoms all occur or that one does
/// not, and gives each case a weight on the product of its atoms. `None` if the formula has no
/// [truth table](Formula::truth_table). Each case costs O(n·2ⁿ) for n atoms.
///
/// ```
/// use linsep_automata::{Context, Formula};
/// let (formula, context) = (Formula::parse("ab & cd & (ef ^ gh)")?, &Context::default());
/// let plane = linsep_learner::hyperplane::products(&formula, context)?.unwrap();
/// assert_eq!(plane.terms().len(), 6);
/// assert_eq!(plane.to_dfa(context)?, formula.to_dfa(context)?);
/// # Ok::<(), linsep_base::Error>(())
/// ```
pub fn products(formula: &Formula, context: &Context) -> Result<Option<Hyperplane>> {
    let Some(AtomList { atoms, cases }) = AtomList::of(formula, &mut context.meter(TASK))? else {
        return Ok(None);
    };
    let product = |set| Term::all(members(&atoms, set).cloned());
    let conditions = cases.into_iter().rev().map(|(case, verdict)| match case {
        AtomCase::HasAll(set) => (Condition::HasAny(vec![product(set)]), verdict),
        AtomCase::Lacks(atom) => (Condition::Lacks(product(atom)), verdict),
    });
    Ok(Some(weigh(formula.alphabet(), conditions)))
}

/// The list of [`products`], in which "has all these atoms" gives way to a case for each minimal
/// word that has them all. Those may be exponentially many. `None` if the formula has no truth
/// table, or an atom that is no subsequence.
///
/// ```
/// use linsep_automata::{Context, Formula};
/// let (formula, context) = (Formula::parse("a ^ b")?, &Context::default());
/// let list = linsep_learner::hyperplane::list_of_formula(&formula, context)?.unwrap();
/// assert_eq!(list.formula().to_dfa(context)?, formula.to_dfa(context)?);
/// # Ok::<(), linsep_base::Error>(())
/// ```
pub fn list_of_formula(formula: &Formula, context: &Context) -> Result<Option<DecisionList>> {
    let meter = &mut context.meter(TASK);
    let Some(AtomList { atoms, cases }) = AtomList::of(formula, meter)? else {
        return Ok(None);
    };
    if atoms.iter().any(|atom| atom.as_subsequence().is_none()) {
        return Ok(None);
    }
    let mut list = DecisionList {
        alphabet: formula.alphabet().clone(),
        cases: Vec::new(),
        otherwise: false,
    };
    let mut earlier: Vec<AtomCase> = Vec::new();
    for (case, accepts) in cases {
        let (words, has) = match case {
            AtomCase::HasAll(0) => {
                list.otherwise = accepts;
                break;
            }
            AtomCase::Lacks(atom) => {
                let word = members(&atoms, atom).flat_map(Feature::letters).copied();
                (vec![word.collect()], false)
            }
            AtomCase::HasAll(set) => {
                let mut words = interleavings(members(&atoms, set), &list.alphabet, meter)?;
                meter.work([words.len(), earlier.len()])?;
                // If a word meets an earlier "has" case, so does every word that contains it.
                words.retain(|word| {
                    let present = atoms.iter().positions(|atom| atom.occurs_in(word));
                    let present = present.map(|atom| 1 << atom).sum();
                    !earlier.iter().any(|case| case.covers(present))
                });
                earlier.push(case);
                (words, true)
            }
        };
        (list.cases).extend(words.into_iter().map(|word| Case { word, has, accepts }));
    }
    Ok(Some(list))
}

/// The minimal words that have all of `atoms`, which are subsequences.
fn interleavings<'a>(
    atoms: impl Iterator<Item = &'a Feature> + Clone,
    alphabet: &Alphabet,
    meter: &mut Meter,
) -> Result<Vec<Word>> {
    let letters = SubAlphabet::new(alphabet, atoms.clone().flat_map(Feature::letters).copied());
    let mut having_all = Dfa::constant(&letters.alphabet, true);
    for atom in atoms {
        let word = atom.letters().iter().map(|&letter| letters.narrow(letter));
        let having = Dfa::shuffle_ideal(&letters.alphabet, &word.collect_vec());
        having_all = having_all.product(&having, |x, y| x && y, meter.context())?;
    }
    let words = UpwardClosure::of_dfa_within(&having_all, meter)?.minimal_words(meter)?;
    Ok(words.iter().map(|word| letters.widen(word)).collect())
}
