//! Boolean formulas over subsequences: the piecewise testable languages, written out.

mod lexer;
mod parser;

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;

use crate::{Alphabet, Context, Dfa, Error, Letter, MinimalDfa, Spelling, UpwardClosure, Word};
use linsep_base::quoted;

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
#[derive(Clone, Debug)]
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
/// string, with JSON's escapes.
///
/// ```
/// use linsep_automata::{Formula, Context};
/// let formula = Formula::parse("ab & !(ba | c)")?;
/// let dfa = formula.to_dfa(&Context::default()).unwrap();
/// assert!(dfa.accepts(&formula.alphabet().word("aabb").unwrap()));
/// # Ok::<(), linsep_automata::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    text: String,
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
        let spelt = parser::postfix(lexer::tokens(text, spelling)?, text.len())?;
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
        Ok(Self {
            text: text.into(),
            alphabet,
            steps,
        })
    }

    /// A word as [`Formula::parse`] reads it, with quotes where they are needed. O(|word|).
    ///
    /// ```
    /// use linsep_automata::{Alphabet, Formula, Letter};
    /// assert_eq!(Formula::atom(&Alphabet::new(["&", "a"]), &[Letter(1), Letter(0)]), r#"a"&""#);
    /// ```
    pub fn atom(alphabet: &Alphabet, word: &[Letter]) -> String {
        let in_tokens = alphabet.spelling() == Spelling::Tokens;
        let mut names = word.iter().map(|&letter| match alphabet.name(letter) {
            name if in_tokens || name == "ε" || name.contains(lexer::needs_quotes) => {
                Cow::Owned(quoted(name))
            }
            name => Cow::Borrowed(name),
        });
        if word.is_empty() {
            "ε".into()
        } else {
            names.join(if in_tokens { " " } else { "" })
        }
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

    /// The minimal automaton, by a product and a minimisation for each connective; words joined by
    /// `|` are taken together. It may be exponential in the number of atoms.
    pub fn to_dfa(&self, context: &Context) -> Result<MinimalDfa, Error> {
        // Limiting the tables of all steps together bounds their time.
        let mut cells = 0;
        let mut build = |operand| {
            let dfa = match operand {
                Operand::AnyOf(words) => {
                    UpwardClosure::of_words(&self.alphabet, words, context)?.to_dfa()?
                }
                Operand::Built(dfa) => dfa,
            };
            cells += dfa.cell_count();
            context
                .admit(0, cells, "the formula's automaton")
                .map(|()| dfa)
        };
        let mut stack = Vec::new();
        for step in &self.steps {
            let operand = match step {
                Step::Has(word) => Operand::AnyOf(vec![word]),
                Step::Not => Operand::Built(build(stack.pop().expect(WELL_FORMED))?.complement()),
                Step::Join(connective) => match stack.pop().zip(stack.pop()).expect(WELL_FORMED) {
                    (Operand::AnyOf(right), Operand::AnyOf(mut left))
                        if *connective == Connective::Or =>
                    {
                        left.extend(right);
                        Operand::AnyOf(left)
                    }
                    (right, left) => {
                        let product = build(left)?.product(
                            &build(right)?,
                            |x, y| connective.apply(x, y),
                            context,
                        )?;
                        Operand::Built(product.minimize().into())
                    }
                },
            };
            stack.push(operand);
        }
        Ok(build(stack.pop().expect(WELL_FORMED))?.minimize())
    }
}

/// A subformula on its way to an automaton.
enum Operand<'a> {
    AnyOf(Vec<&'a Word>),
    Built(Dfa),
}

impl fmt::Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
