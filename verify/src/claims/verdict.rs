//! What is recorded of a claim.

/// The judgement of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// True as printed.
    Holds,
    /// False on every reasonable reading, but a nearby statement is true.
    Repaired,
    /// False on every reasonable reading, with no such substitute.
    Refuted,
    /// It depends on the reading, or on a source that we have not read.
    Unclear,
    /// Neither proved nor refuted.
    Open,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 5] = [
        Self::Holds,
        Self::Repaired,
        Self::Refuted,
        Self::Unclear,
        Self::Open,
    ];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["holds", "repaired", "refuted", "unclear", "open"][self as usize]
    }
}

/// What kind of statement a false claim is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// A step in the proof of a theorem that is true.
    Proof,
    /// A theorem.
    Theorem,
    /// A conjecture, which is now settled.
    Conjecture,
    /// A side remark.
    Remark,
    /// A slip whose correction is plain.
    Misprint,
}

impl Grade {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["proof", "theorem", "conjecture", "remark", "misprint"][self as usize]
    }
}
