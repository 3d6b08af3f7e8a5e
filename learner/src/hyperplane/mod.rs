//! Hyperplanes of the subsequence kernel: to and from automata, and their file.

mod census;
mod check;
mod dual;
mod eta;
mod file;
mod layered;
mod letters;
mod level;
mod to_dfa;

pub use census::{Census, census};
pub use eta::eta;
pub use layered::{Layers, layered};
pub use level::level;

use dashu_ratio::RBig;
use linsep_automata::{Alphabet, Letter, MinimalDfa, Spelling, Word, is_subsequence, simon};
use linsep_base::{Context, Error, Result};

/// Exact weights on finitely many words. It scores a word by the weights of its subsequences, each
/// counted once, and accepts when the score is strictly positive.
///
/// ```
/// use linsep_automata::Alphabet;
/// use linsep_learner::Hyperplane;
/// let letters = Alphabet::latin(2);
/// let word = |text| letters.word(text).unwrap();
/// let plane = Hyperplane::new(letters.clone(), [(word("ε"), (-1).into()), (word("a"), 2.into())]);
/// assert_eq!(plane.score(&word("baa")), 1.into());
/// assert!(!plane.accepts(&word("b")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hyperplane {
    alphabet: Alphabet,
    spelling: Spelling,
    terms: Vec<(Word, RBig)>,
}

impl Hyperplane {
    /// Adds up the weights of equal words and drops zeros. O(m log m) for m terms.
    ///
    /// # Panics
    /// If a letter is outside the alphabet.
    pub fn new(alphabet: Alphabet, terms: impl IntoIterator<Item = (Word, RBig)>) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        let mut letters = terms.iter().flat_map(|(word, _)| word);
        assert!(
            letters.all(|letter| letter.index() < alphabet.len()),
            "a letter is outside the alphabet"
        );
        terms.sort_unstable_by(|(u, _), (v, _)| (u.len(), u).cmp(&(v.len(), v)));
        terms.dedup_by(|later, kept| {
            let same = later.0 == kept.0;
            if same {
                kept.1 += &later.1;
            }
            same
        });
        terms.retain(|(_, weight)| !weight.is_zero());
        Self {
            spelling: alphabet.spelling(),
            alphabet,
            terms,
        }
    }

    /// Remembers how the words that it was learned from were split into letters.
    pub fn with_spelling(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    /// The same weights over another alphabet, or the name of a used letter that it lacks.
    /// O(log k) for each letter of a term.
    pub fn over(&self, alphabet: &Alphabet) -> Result<Self, &str> {
        let respell = |word: &Word| -> Result<Word, &str> {
            self.alphabet
                .spell(word)
                .into_iter()
                .map(|name| alphabet.letter(name).ok_or(name))
                .collect()
        };
        let terms = self
            .terms
            .iter()
            .map(|(word, weight)| Ok((respell(word)?, weight.clone())));
        Ok(Self {
            alphabet: alphabet.clone(),
            spelling: self.spelling,
            terms: terms.collect::<Result<_, &str>>()?,
        })
    }

    /// The letters.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// How typed words are to be split into letters.
    pub fn spelling(&self) -> Spelling {
        self.spelling
    }

    /// The words with a weight other than zero, in length-lexicographic order.
    pub fn terms(&self) -> &[(Word, RBig)] {
        &self.terms
    }

    fn letters_used(&self) -> impl Iterator<Item = Letter> {
        self.terms.iter().flat_map(|(word, _)| word).copied()
    }

    /// The terms whose words are subsequences of `word`. O(m·|word|).
    pub fn terms_in<'a>(&'a self, word: &[Letter]) -> impl Iterator<Item = &'a (Word, RBig)> {
        let short_enough = self
            .terms
            .iter()
            .take_while(|(part, _)| part.len() <= word.len());
        short_enough.filter(|(part, _)| is_subsequence(part, word))
    }

    /// The sum of [`Hyperplane::terms_in`]. O(m·|word|).
    pub fn score(&self, word: &[Letter]) -> RBig {
        self.terms_in(word)
            .fold(RBig::ZERO, |sum, (_, weight)| sum + weight)
    }

    /// Whether the score is above zero. O(m·|word|).
    pub fn accepts(&self, word: &[Letter]) -> bool {
        self.score(word) > RBig::ZERO
    }
}

/// By Theorem 4.4 no other language has a hyperplane.
fn require_testable(dfa: &MinimalDfa, context: &Context) -> Result<()> {
    match simon::check(dfa, context)? {
        Some(_) => Err(Error::new("the language is not piecewise testable")),
        None => Ok(()),
    }
}
