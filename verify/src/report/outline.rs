//! The order of the report: what matters most comes first.

use itertools::Itertools;

use crate::claims::{Claim, Grade, Outcome, Verdict};

pub const TITLE: &str = "Two papers on separable languages, checked by machine";

/// What is on record, in a few sentences.
pub const LEAD: [&str; 2] = [
    "The main theorem of Kontorovich's 2004 report is true: a language is piecewise testable iff it is linearly separable over subsequences. The weights that its proof prints are wrong, for most small languages, and weights by layers repair it. Theorem 2.2 is false for general covers, though true for subsequences.",
    "The report's closing conjecture is true under one more condition. The other faults, in the report and in the paper on tree planar languages, are in side remarks or are misprints. The errata concern the 2004 report alone, not its published successors.",
];

pub const RULE: &str = "A claim counts as false only if it is so on every reasonable reading of the paper's own words. Cases that hold are evidence, not proof. Where no run can settle a claim, its verdict rests on the argument given, and the run confirms the steps.";

/// A part of the report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Section {
    Main,
    Remarks,
    Misprints,
    Unclear,
    Sound,
    Ours,
}

impl Section {
    fn of(claim: &Claim) -> Self {
        match claim.grade {
            _ if claim.is_ours => Self::Ours,
            Some(Grade::Proof | Grade::Theorem | Grade::Conjecture) => Self::Main,
            Some(Grade::Remark) => Self::Remarks,
            Some(Grade::Misprint) => Self::Misprints,
            None if claim.verdict() == Verdict::Holds => Self::Sound,
            None => Self::Unclear,
        }
    }

    /// Its heading and its first paragraph.
    pub fn opening(self) -> [&'static str; 2] {
        match self {
            Self::Main => [
                "Main findings",
                "The entries named eta are one finding: the proof of Theorem 4.3 fails, and the theorem stands.",
            ],
            Self::Remarks => ["Side remarks", "No theorem of either paper rests on these."],
            Self::Misprints => [
                "Misprints",
                "Our copies are text extracted from PDF, so Eq. (8), Eq. (16) and the weight 12 of Remark 4.5 may be faults of the extraction.",
            ],
            Self::Unclear => [
                "Unclear",
                "These depend on the reading, or on a source that we have not read. They are not errata.",
            ],
            Self::Sound => [
                "Claims that hold",
                "No counterexample was found to any of these.",
            ],
            Self::Ours => [
                "Our own results",
                "Neither paper claims these, and they are in neither paper's totals.",
            ],
        }
    }
}

/// The sections that have a claim, each with its outcomes.
pub fn sections(outcomes: &[Outcome]) -> impl Iterator<Item = (Section, Vec<&Outcome>)> {
    let graded = outcomes.iter().sorted_by_key(|own| own.claim.grade);
    let sections = graded.into_group_map_by(|own| Section::of(&own.claim));
    sections.into_iter().sorted_by_key(|(section, _)| *section)
}

pub const MISPRINT_HEADINGS: [&str; 5] =
    ["Claim", "Place", "As printed", "Why it fails", "Correction"];

/// The cells of a misprint's row, after its id.
pub fn misprint_cells(Outcome { claim, trials, .. }: &Outcome) -> [String; 4] {
    let failure = match trials[0].counterexample() {
        Some(example) if trials.iter().all(|trial| trial.as_recorded()) => example.summary.clone(),
        _ => trials
            .iter()
            .map(|trial| super::entry::result(claim, trial))
            .join(" "),
    };
    [
        super::wording::place(claim),
        std::iter::once(claim.statement)
            .chain(claim.reading)
            .join(" Read as: "),
        failure,
        claim.repair.unwrap_or_default().into(),
    ]
}
