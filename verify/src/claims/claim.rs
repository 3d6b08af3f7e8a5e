//! A claim as a value.

use super::{Checked, Run};

/// Tries a statement on cases, and stops at the first counterexample.
pub type Check = fn(&mut Run) -> Checked;

/// A statement of a paper, what is recorded about it, and the checks that confirm the record.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    /// Its name on the command line.
    pub id: &'static str,
    /// Where the paper makes it.
    pub place: &'static str,
    /// What the paper says, in our words.
    pub statement: &'static str,
    /// What the verdict rests on, if no run can settle the claim.
    pub argument: Option<&'static str>,
    /// The nearby statement that is true.
    pub repair: Option<&'static str>,
    pub(super) verdict: Verdict,
    pub(super) printed: Check,
    pub(super) repaired: Option<Check>,
}

/// Starts a claim.
pub const fn claim(id: &'static str, place: &'static str) -> Claim {
    Claim {
        id,
        place,
        statement: "",
        argument: None,
        repair: None,
        verdict: Verdict::Open,
        printed: |_| Ok(()),
        repaired: None,
    }
}

impl Claim {
    /// Sets the statement.
    pub const fn says(self, statement: &'static str) -> Self {
        Self { statement, ..self }
    }

    /// Sets the argument.
    pub const fn argued(self, argument: &'static str) -> Self {
        Self {
            argument: Some(argument),
            ..self
        }
    }

    /// True as printed: the check must hold.
    pub const fn holds(self, check: Check) -> Self {
        Self {
            verdict: Verdict::Holds,
            ..self.open(check)
        }
    }

    /// Neither proved nor refuted: the check must hold.
    pub const fn open(self, printed: Check) -> Self {
        Self { printed, ..self }
    }

    /// False as printed: the check must find a counterexample.
    pub const fn fails(self, check: Check) -> Self {
        Self {
            verdict: Verdict::Refuted,
            ..self.open(check)
        }
    }

    /// Sets the repair.
    pub const fn repair(self, repair: &'static str) -> Self {
        Self {
            repair: Some(repair),
            ..self
        }
    }

    /// Sets the check of the repair, which must hold.
    pub const fn repaired(self, check: Check) -> Self {
        Self {
            verdict: Verdict::Repaired,
            repaired: Some(check),
            ..self
        }
    }

    /// The recorded verdict.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// `checked` or `argued`.
    pub fn basis(&self) -> &'static str {
        self.argument.map_or("checked", |_| "argued")
    }
}

/// What is recorded of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// True as printed.
    Holds,
    /// False as printed, but a nearby statement is true.
    Repaired,
    /// False, with no such substitute.
    Refuted,
    /// Neither proved nor refuted.
    Open,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 4] = [Self::Holds, Self::Repaired, Self::Refuted, Self::Open];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Repaired => "repaired",
            Self::Refuted => "refuted",
            Self::Open => "open",
        }
    }
}
