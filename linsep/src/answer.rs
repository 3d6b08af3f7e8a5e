//! Which results count as a "yes".

use crate::{Census, Equivalence, Evaluation, Explanation, HyperplaneAnswer, Inclusion, Learned};
use crate::{Separation, Testability};

/// A result that answers a question with yes or no. The command's exit status and the truth of a
/// result in Python both come from it.
///
/// ```
/// use linsep::{Answer, Context, Language};
///
/// let even: Language = "re:(aa)*".parse()?;
/// assert_eq!(even.check_pt(&Context::default())?.is_yes(), Some(false));
/// # Ok::<(), linsep::Error>(())
/// ```
pub trait Answer {
    /// Whether the answer is yes. It is `None` if a limit left the question undecided.
    fn is_yes(&self) -> Option<bool>;
}

/// Yes if the language is piecewise testable.
impl Answer for Testability {
    fn is_yes(&self) -> Option<bool> {
        Some(self.is_piecewise_testable())
    }
}

/// Yes if there are weights, and they accept exactly the language.
impl Answer for HyperplaneAnswer {
    fn is_yes(&self) -> Option<bool> {
        Some(self.is_correct())
    }
}

/// Yes if a hyperplane separates the languages.
impl Answer for Separation {
    fn is_yes(&self) -> Option<bool> {
        Some(self.is_separable())
    }
}

/// Yes if the languages are equal.
impl Answer for Equivalence {
    fn is_yes(&self) -> Option<bool> {
        Some(self.is_equivalent())
    }
}

/// Yes if the second language has every word of the first.
impl Answer for Inclusion {
    fn is_yes(&self) -> Option<bool> {
        Some(self.is_subset())
    }
}

/// Yes if the layered weights are right for every language.
impl Answer for Census {
    fn is_yes(&self) -> Option<bool> {
        Some(self.counts.layered_wrong == 0)
    }
}

/// Yes if the model fits the examples.
impl Answer for Learned {
    fn is_yes(&self) -> Option<bool> {
        Some(self.fits)
    }
}

/// Always yes, since an evaluation measures and asks nothing.
impl Answer for Evaluation {
    fn is_yes(&self) -> Option<bool> {
        Some(true)
    }
}

/// Always yes, since an explanation asks nothing.
impl Answer for Explanation {
    fn is_yes(&self) -> Option<bool> {
        Some(true)
    }
}
