//! Running a claim's checks, and comparing what they find with the record.

use std::panic::{AssertUnwindSafe, catch_unwind};

use linsep::Context;

use super::{
    CensusRow, Check, Checked, Claim, Counterexample, Coverage, Failure, Run, Settings, Verdict,
};

/// What one check did and found.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The ranges that it went through.
    pub coverage: Vec<Coverage>,
    /// What it measured on the way.
    pub notes: Vec<String>,
    /// The census, if it took one.
    pub census: Vec<CensusRow>,
    /// Whether the statement held on all of them.
    pub result: Checked,
}

impl Trial {
    fn of(check: Check, mut run: Run) -> Self {
        // One broken check must not hide the outcomes of the others.
        let mut result = catch_unwind(AssertUnwindSafe(|| check(&mut run)))
            .unwrap_or_else(|_| Err(Failure::Error("the check panicked".into())));
        if run.coverage.is_empty() && !matches!(result, Err(Failure::Error(_))) {
            result = Err(Failure::Error("the check recorded no case".into()));
        }
        Self {
            coverage: run.coverage,
            notes: run.notes,
            census: run.census,
            result,
        }
    }

    /// The number of cases tried.
    pub fn cases(&self) -> u64 {
        self.coverage.iter().map(|range| range.cases).sum()
    }

    /// The counterexample, if one was found.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        match &self.result {
            Err(Failure::Counterexample(counterexample)) => Some(counterexample),
            _ => None,
        }
    }
}

/// What the checks of a claim found.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The claim.
    pub claim: Claim,
    /// The trial of the statement as printed.
    pub printed: Trial,
    /// The trial of the repair, if there is one.
    pub repaired: Option<Trial>,
}

impl Claim {
    /// Runs the checks. The outcome depends on `settings` alone, and so does the cost.
    pub fn check(&self, settings: Settings) -> Outcome {
        self.check_within(settings, &Context::default())
    }

    pub(super) fn check_within(&self, settings: Settings, context: &Context) -> Outcome {
        let trial = |check| Trial::of(check, Run::new(settings, self.id).within(context));
        Outcome {
            claim: *self,
            printed: trial(self.printed),
            repaired: self.repaired.map(trial),
        }
    }
}

impl Outcome {
    /// Whether the printed form held or failed as recorded, and its repair held.
    pub fn as_recorded(&self) -> bool {
        let printed_agrees = match self.claim.verdict() {
            Verdict::Holds | Verdict::Open => self.printed.result.is_ok(),
            Verdict::Repaired | Verdict::Refuted => self.printed.counterexample().is_some(),
        };
        printed_agrees && self.repaired.iter().all(|trial| trial.result.is_ok())
    }

    /// The trial of the printed form, then that of the repair.
    pub fn trials(&self) -> impl Iterator<Item = &Trial> {
        std::iter::once(&self.printed).chain(&self.repaired)
    }

    /// The number of cases tried by both checks.
    pub fn cases(&self) -> u64 {
        self.trials().map(Trial::cases).sum()
    }

    /// The counterexample to the printed form.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.printed.counterexample()
    }
}
