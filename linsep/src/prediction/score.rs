//! The number behind a verdict.

use std::fmt::{self, Display};

use dashu_ratio::RBig;
use serde::{Serialize, Serializer};

/// What a verdict rests on. It serialises as a number if it is a float, and else as exact text.
#[derive(Clone, Debug, PartialEq)]
pub enum Score {
    /// An SVM's score. It accepts above zero.
    Float(f64),
    /// A hyperplane's score. It accepts above zero.
    Exact(RBig),
    /// The squared distance from a planar language. It accepts at zero.
    SquaredDistance(RBig),
}

impl Score {
    /// Of two classes, the score of the first, given that of the second.
    pub(crate) fn opposite(&self) -> Self {
        match self {
            Self::Float(score) => Self::Float(0.0 - score),
            Self::Exact(score) | Self::SquaredDistance(score) => Self::Exact(-score),
        }
    }

    /// The nearest float, negated for a distance so that greater always means more accepted.
    pub fn decision(&self) -> f64 {
        match self {
            Self::Float(score) => *score,
            Self::Exact(score) => score.to_f64().value(),
            Self::SquaredDistance(distance) => -distance.to_f64().value(),
        }
    }
}

impl Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Float(score) => serde_json::Value::from(*score).fmt(formatter),
            Self::Exact(number) | Self::SquaredDistance(number) => number.fmt(formatter),
        }
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Float(score) => serializer.serialize_f64(*score),
            exact => serializer.collect_str(exact),
        }
    }
}
