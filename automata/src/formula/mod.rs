//! Boolean formulas over subsequences: the piecewise testable languages, written out.

mod lexer;
mod parser;
mod print;
mod to_dfa;

use std::ops::Not;

use itertools::Itertools;

use crate::{Alphabet, Error, Letter, Spelling, Word};

const WELL_FORMED: &str = "the parser gives every connective its operands";

/// Binary connectives, from the one that binds least to the one that binds most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Connective {
    Or,
    Xor,
    And,
}

impl Connective {
    fn apply(self, left: bool, right: bool) -> bool {
        match self {
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::And => left & right,
        }
    }
}

/// One step of a formula in postfix order, which needs no recursion.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Step<W> {
    Has(W),
    Not,
    Join(Connective),
}

impl<W> Step<W> {
    fn word(&self) -> Option<&W> {
        if let Self::Has(word) = self {
            Some(word)
        } else {
            None
        }
    }
}

/// A Boolean formula whose atoms are words, each true where it occurs as a subsequence.
///
/// `!` binds tightest, then `&`, `^` and `|`. `ε` is always true. A letter in double quotes may be any
/// string, with JSON's escapes. A sign is a letter only if quoted, escaped or in the given alphabet.
///
/// ```
/// use linsep_automata::{Formula, Context};
/// let formula = Formula::parse("ab & !(ba | c)")?;
/// let dfa = formula.to_dfa(&Context::default()).unwrap();
/// assert!(dfa.accepts(&formula.alphabet().word("aabb").unwrap()));
/// # Ok::<(), linsep_automata::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    alphabet: Alphabet,
    steps: Vec<Step<Word>>,
}

impl Formula {
    /// Parses a formula over the graphemes that appear in it. O(|text| log k).
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_over(text, None, Spelling::Graphemes)
    }

    /// Parses a formula over `alphabet`, if given, with unquoted letters split by `spelling`.
    pub fn parse_over(
        text: &str,
        alphabet: Option<&Alphabet>,
        spelling: Spelling,
    ) -> Result<Self, Error> {
        let spelt = parser::postfix(lexer::tokens(text, alphabet, spelling)?, text.len())?;
        let alphabet = alphabet.cloned().unwrap_or_else(|| {
            let words = spelt.iter().filter_map(Step::word);
            Alphabet::new(words.flatten().map(|letter| &letter.name))
        });
        let number = |step: Step<Vec<lexer::Typed>>| {
            Ok(match step {
                Step::Has(word) => Step::Has(
                    word.into_iter()
                        .map(|letter| alphabet.require(&letter.name, letter.span))
                        .try_collect()?,
                ),
                Step::Not => Step::Not,
                Step::Join(connective) => Step::Join(connective),
            })
        };
        let steps = spelt
            .into_iter()
            .map(number)
            .collect::<Result<_, Error>>()?;
        Ok(Self { alphabet, steps })
    }

    /// That `word` occurs. O(1).
    ///
    /// ```
    /// use linsep_automata::{Alphabet, Formula};
    /// let letters = Alphabet::new(["&", "a"]);
    /// let has = |text| Formula::atom(&letters, letters.word(text).unwrap());
    /// let formula = Formula::all(&letters, [has("ε"), has("a&"), !has("aa")]);
    /// assert_eq!(formula.to_string(), r#"a"&" & !aa"#);
    /// ```
    pub fn atom(alphabet: &Alphabet, word: Word) -> Self {
        Self {
            alphabet: alphabet.clone(),
            steps: vec![Step::Has(word)],
        }
    }

    /// `ε` or `!ε`. O(1).
    pub fn constant(alphabet: &Alphabet, value: bool) -> Self {
        let always = Self::atom(alphabet, Word::new());
        if value { always } else { !always }
    }

    /// The conjunction of formulas over `alphabet`, less any constants. Linear in their size.
    pub fn all(alphabet: &Alphabet, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(Connective::And, Self::constant(alphabet, true), parts)
    }

    /// The disjunction of formulas over `alphabet`, less any constants. Linear in their size.
    pub fn any(alphabet: &Alphabet, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(Connective::Or, Self::constant(alphabet, false), parts)
    }

    fn join(connective: Connective, neutral: Self, parts: impl IntoIterator<Item = Self>) -> Self {
        let absorbing = !neutral.clone();
        let parts = parts.into_iter().filter(|part| part.steps != neutral.steps);
        let joined = parts.reduce(|mut whole, part| {
            if whole.steps == absorbing.steps || part.steps == absorbing.steps {
                return absorbing.clone();
            }
            whole.steps.extend(part.steps);
            whole.steps.push(Step::Join(connective));
            whole
        });
        joined.unwrap_or(neutral)
    }

    /// The letters.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The atoms, as they are written. O(their number).
    pub fn words(&self) -> impl Iterator<Item = &[Letter]> {
        self.steps
            .iter()
            .filter_map(|step| step.word().map(Vec::as_slice))
    }

    /// Whether `word` satisfies the formula. O(atoms·|word|).
    pub fn accepts(&self, word: &[Letter]) -> bool {
        let mut stack = Vec::new();
        for step in &self.steps {
            let mut pop = || -> bool { stack.pop().expect(WELL_FORMED) };
            let value = match step {
                Step::Has(part) => crate::is_subsequence(part, word),
                Step::Not => !pop(),
                Step::Join(connective) => connective.apply(pop(), pop()),
            };
            stack.push(value);
        }
        stack == [true]
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(mut self) -> Self {
        if self.steps.pop_if(|step| *step == Step::Not).is_none() {
            self.steps.push(Step::Not);
        }
        self
    }
}
