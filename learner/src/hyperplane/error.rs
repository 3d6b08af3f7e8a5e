//! Why a language got no hyperplane.

use linsep_automata::simon::{self, Witness};
use linsep_automata::{Error, MinimalDfa, State};

/// Why a construction gave no hyperplane.
///
/// ```
/// use linsep_automata::{Context, Dfa};
/// use linsep_learner::hyperplane::{ConstructionError, eta};
/// let even = Dfa::from_edges(0, &[0], &[(0, "a", 1), (1, "a", 0)]).minimize();
/// assert!(matches!(eta(&even, &Context::default()), Err(ConstructionError::NotTestable(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConstructionError {
    /// By Theorem 4.4 there is none.
    #[error("the language is not piecewise testable")]
    NotTestable(Box<Witness>),
    /// The η construction has a weight for each path, and they were counted first.
    #[error("the automaton has too many paths: {limit}")]
    TooManyPaths {
        /// The number of paths, which saturates.
        paths: u64,
        /// The limit that they pass.
        limit: Error,
    },
    /// The work passed a limit.
    #[error(transparent)]
    Limit(#[from] Error),
}

impl From<ConstructionError> for Error {
    fn from(error: ConstructionError) -> Self {
        match error {
            ConstructionError::Limit(limit) => limit,
            ConstructionError::TooManyPaths { paths, limit } => {
                let paths = if paths == u64::MAX {
                    "over 10^19".into()
                } else {
                    paths.to_string()
                };
                limit.during(format!(
                    "the automaton has {paths} paths, each with a weight"
                ))
            }
            other => Self::new(other.to_string()),
        }
    }
}

/// The states, sinks first, of an automaton that must be piecewise testable.
pub(super) fn testable_order(dfa: &MinimalDfa) -> Result<Vec<State>, ConstructionError> {
    match simon::witness(dfa) {
        Some(witness) => Err(ConstructionError::NotTestable(witness.into())),
        None => Ok(dfa.sinks_first().expect("Simon's test found no cycle")),
    }
}
