//! A decision list, and its formula.

use crate::{Alphabet, Formula, Letter, Word, is_subsequence};

/// One case of a [`DecisionList`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// A subsequence.
    pub word: Word,
    /// Whether the case is met by the words that have it, or by those that lack it.
    pub has: bool,
    /// The verdict.
    pub accepts: bool,
}

impl Case {
    pub(super) fn has(word: Word, accepts: bool) -> Self {
        let has = true;
        Self { word, has, accepts }
    }
}

/// Cases, of which the first that a word meets gives the verdict.
///
/// ```
/// use linsep_automata::Alphabet;
/// use linsep_automata::decision_list::{Case, DecisionList};
/// let alphabet = Alphabet::latin(3);
/// let case = |text, has, accepts| Case { word: alphabet.word(text).unwrap(), has, accepts };
/// let cases = vec![case("ab", false, false), case("c", true, true), case("ba", true, false)];
/// let list = DecisionList { alphabet: alphabet.clone(), cases, otherwise: true };
/// assert_eq!(list.formula().to_string(), "ab & (c | !ba)");
/// assert!(list.accepts(&alphabet.word("abac").unwrap()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecisionList {
    /// The letters.
    pub alphabet: Alphabet,
    /// The cases, in order.
    pub cases: Vec<Case>,
    /// The verdict of the words that meet no case.
    pub otherwise: bool,
}

impl DecisionList {
    /// The list of `cases` up to the first "has ε", which gives the verdict of all other words. Without
    /// one, they are rejected.
    pub(super) fn of_cases(alphabet: &Alphabet, cases: &[Case]) -> Self {
        let is_always_met = |case: &Case| case.has && case.word.is_empty();
        let count = cases.iter().position(is_always_met).unwrap_or(cases.len());
        Self {
            alphabet: alphabet.clone(),
            cases: cases[..count].to_vec(),
            otherwise: cases.get(count).is_some_and(|case| case.accepts),
        }
    }

    /// The verdict. O(|word|) for each case.
    pub fn accepts(&self, word: &[Letter]) -> bool {
        let is_met = |case: &&Case| is_subsequence(&case.word, word) == case.has;
        (self.cases.iter().find(is_met)).map_or(self.otherwise, |case| case.accepts)
    }

    /// The list as a formula, with its words in the same order. A case that accepts is
    /// `case | rest`, and one that rejects is `!case & rest`. Each change of verdict opens a
    /// bracket, and costs the size of the rest.
    pub fn formula(&self) -> Formula {
        let alphabet = &self.alphabet;
        let literal = |case: &Case| {
            let atom = Formula::atom(alphabet, case.word.clone());
            if case.has == case.accepts {
                atom
            } else {
                !atom
            }
        };
        let runs = self.cases.chunk_by(|x, y| x.accepts == y.accepts);
        runs.rev()
            .fold(Formula::constant(alphabet, self.otherwise), |rest, run| {
                let parts = run.iter().map(literal).chain([rest]);
                match run[0].accepts {
                    true => Formula::any(alphabet, parts),
                    false => Formula::all(alphabet, parts),
                }
            })
    }

    /// The number of weights, with one for ε if the list needs it, and the letters in all their words.
    pub(super) fn size(&self) -> (usize, usize) {
        let letters = self.cases.iter().map(|case| case.word.len()).sum();
        let weighs_empty_word = self.otherwise || self.cases.iter().any(|case| !case.has);
        (self.cases.len() + usize::from(weighs_empty_word), letters)
    }
}
