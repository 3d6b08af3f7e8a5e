//! A score in parts.

use dashu_ratio::RBig;
use serde::{Serialize, Serializer};

use super::score::Score;
use crate::{Alphabet, Spelling, Word};

/// Why a word got its score. It [explains](crate::Explain) itself in plain text that shows where in
/// the word the parts lie. [`Model::explain`](crate::Model::explain) has an example.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The class that a positive part speaks for: TRUE, or with class names the predicted class.
    pub speaks_for: String,
    /// The score of that class.
    pub score: Score,
    /// They add up to the score, exactly for a rule and within rounding for an SVM.
    #[serde(flatten)]
    pub parts: ScoreParts,
    #[serde(skip)]
    pub(crate) has_class_names: bool,
    #[serde(skip)]
    pub(crate) word: Word,
    #[serde(skip)]
    pub(crate) alphabet: Alphabet,
    #[serde(skip)]
    pub(crate) spelling: Spelling,
}

/// The parts of a score.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum ScoreParts {
    /// For a rule or any other hyperplane.
    Terms {
        /// The terms that the word has, the heaviest first. Every word has the term ε.
        terms: Vec<MetTerm>,
    },
    /// For an SVM.
    Letters {
        /// The [share](crate::kernels::Expansion::shares) of each letter of the word.
        by_letter: Vec<f64>,
        /// The rest of the score: the SVM's bias, plus the share of any marks at the ends of the word.
        bias: f64,
    },
}

/// A term of a rule that a word has.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MetTerm {
    /// The term, as a formula.
    pub feature: String,
    /// It serialises as exact text.
    #[serde(serialize_with = "as_text")]
    pub weight: RBig,
    /// The positions in the word, from 0, of the letters of its leftmost occurrence.
    pub places: Vec<usize>,
}

fn as_text<S: Serializer>(number: &RBig, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

impl ScoreParts {
    /// Turns the parts of a score into those of minus that score.
    pub(crate) fn negate(&mut self) {
        match self {
            Self::Terms { terms } => {
                (terms.iter_mut()).for_each(|term| term.weight = -&term.weight)
            }
            Self::Letters { by_letter, bias } => {
                (by_letter.iter_mut().chain([bias])).for_each(|part| *part = 0.0 - *part);
            }
        }
    }
}
