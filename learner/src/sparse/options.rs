//! The choices of the sparse learner.

use linsep_automata::{Error, Letter};

/// What a rule may ask of a word.
///
/// ```
/// use linsep_learner::sparse::Features;
/// assert_eq!("Factors".parse::<Features>()?, Features::Factors);
/// # Ok::<(), linsep_automata::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = no_such_features)]
pub enum Features {
    /// Only subsequences, so that the rule is piecewise testable.
    Subsequences,
    /// Any [`Feature`](linsep_automata::Feature). As [pieces to forbid](crate::forbidden::Pieces),
    /// plain factors.
    Factors,
}

fn no_such_features(_: &str) -> Error {
    Error::new("the features are subsequences or factors")
}

/// The choices of [`learn`](super::learn), which has an example.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The seed of its random choices.
    pub seed: u64,
    /// The positions of the examples that [`Learned::trial`](super::Learned::trial) is found
    /// without.
    pub held_out: &'a [usize],
    /// If this is `None`, factors are used only where they do clearly better than subsequences.
    pub features: Option<Features>,
    /// Whether the scores must be log odds, as those of a list of motifs are, even if a rule fits.
    pub graded: bool,
    /// Letters that no feature may have, such as N in DNA. They keep their place in a word, so they
    /// may stand in a gap but break a factor.
    pub unknown: &'a [Letter],
    /// The letters that the rule sees; all others are deleted first. If this and `features` are both
    /// `None`, a tier is searched for, and taken if the rule is then shorter or better.
    pub tier: Option<&'a [Letter]>,
    /// If the scores are `graded`, the search may start from about so many of the negative examples,
    /// and take in others as it gets them wrong. That saves time where positive ones are rare.
    /// Terms are then as cheap as on a sample of that size.
    pub most_negatives: Option<usize>,
}
