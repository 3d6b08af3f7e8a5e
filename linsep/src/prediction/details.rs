//! What a prediction is to have beside its class.

/// What to work out beside the class of each item. `true` stands for the scores alone, and `false`
/// for nothing.
///
/// ```
/// use linsep::Details;
/// assert_eq!(Details::from(true), Details { scores: true, ..Details::default() });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The [scores](crate::Model::score).
    pub scores: bool,
    /// The [probabilities](crate::Model::probabilities).
    pub probabilities: bool,
    /// The [explanations](crate::Model::explain).
    pub explanations: bool,
}

impl From<bool> for Details {
    fn from(scores: bool) -> Self {
        Self {
            scores,
            ..Self::default()
        }
    }
}
