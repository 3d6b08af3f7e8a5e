//! Whether two languages are equal.

use linsep_automata::{Alphabet, Foreign, Letter, Word};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::Language;
use crate::{Context, Explain, Message, Result, message, show};

/// The answer of [`Language::equiv`].
#[derive(Clone, Debug)]
pub struct Equivalence {
    languages: [Language; 2],
    alphabet: Alphabet,
    outcome: Outcome,
}

#[derive(Clone, Debug)]
enum Outcome {
    /// With the lines that describe the language.
    Equal(String),
    /// With a shortest counterexample, and whether the first language has it.
    Different(Word, bool),
}

impl Language {
    /// Compares two languages over [all their letters](Self::over_joint_alphabet). Nearly linear in
    /// the two automata.
    ///
    /// ```
    /// use linsep::Language;
    /// let (sorted, short): (Language, Language) = ("re:a*b*".parse()?, "pt:!ba & !aaa".parse()?);
    /// let answer = sorted.equiv(&short, &Default::default())?;
    /// assert_eq!(answer.counterexample(), Some(vec!["a"; 3]));
    /// # Ok::<(), linsep::Error>(())
    /// ```
    pub fn equiv(&self, other: &Self, context: &Context) -> Result<Equivalence> {
        let mut dfas = Self::over_joint_alphabet(&[self, other], context)?;
        let alphabet = dfas[0].alphabet().clone();
        let outcome = match dfas[0].distinguishing_word(&dfas[1]) {
            Some(word) => {
                let in_first = dfas[0].accepts(&word);
                Outcome::Different(word, in_first)
            }
            None => {
                dfas.truncate(1);
                Outcome::Equal(match &dfas[0] {
                    std::borrow::Cow::Borrowed(minimal) => show::language(minimal),
                    widened => show::language(&widened.minimize()),
                })
            }
        };
        Ok(Equivalence {
            languages: [self.clone(), other.clone()],
            alphabet,
            outcome,
        })
    }

    /// A line that gives its verdict on `word`, with the reason if a foreign letter is one.
    fn verdict_line(&self, alphabet: &Alphabet, word: &[Letter], accepted: bool) -> String {
        let is_foreign =
            |letter: &&Letter| self.alphabet().letter(alphabet.name(**letter)).is_none();
        let foreign = word.iter().find(is_foreign).filter(|_| !self.is_open());
        let remark = foreign.map(|&letter| {
            let letter = alphabet.show(&[letter]);
            match self.foreign() {
                Foreign::Rejects => format!(" ({letter} is not in its alphabet)"),
                Foreign::Skips if self.has_factors() => {
                    format!(" ({letter} is not in its alphabet, and matches nothing)")
                }
                Foreign::Skips => format!(" (passing over {letter}, which is not in its alphabet)"),
            }
        });
        let verdict = if accepted { "accepted" } else { "rejected" };
        format!(
            "  {verdict} by {}{}",
            self.name(),
            remark.unwrap_or_default()
        )
    }
}

impl Equivalence {
    /// The verdict. O(1).
    pub fn is_equivalent(&self) -> bool {
        matches!(self.outcome, Outcome::Equal(_))
    }

    /// The letters of a shortest word that just one language has. O(|word|).
    pub fn counterexample(&self) -> Option<Vec<&str>> {
        match &self.outcome {
            Outcome::Equal(_) => None,
            Outcome::Different(word, _) => Some(self.alphabet.spell(word)),
        }
    }
}

impl Serialize for Equivalence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({"equivalent": self.is_equivalent(), "counterexample": self.counterexample()})
            .serialize(serializer)
    }
}

impl Explain for Equivalence {
    fn explain(&self) -> Message {
        let (alphabet, [first, second]) = (&self.alphabet, &self.languages);
        let (word, in_first) = match &self.outcome {
            Outcome::Equal(description) => return message!["equivalent\n", description],
            Outcome::Different(word, in_first) => (word, *in_first),
        };
        let mut text = message![
            "different: a shortest counterexample is ",
            show::word(alphabet, word)
        ];
        text.line(first.verdict_line(alphabet, word, in_first));
        text.line(second.verdict_line(alphabet, word, !in_first));
        text.line(format!("  alphabet {}", show::alphabet(alphabet)));
        text
    }
}
