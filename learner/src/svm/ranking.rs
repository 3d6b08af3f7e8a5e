//! The results of one round of the race among kernels, and what follows from them.
//!
//! Kernels are ranked by their mean loss on held-out folds. Two kinds of kernel are *favourites*,
//! which win a tie and stay in the race unless they are clearly behind:
//!
//! 1. A kernel whose machines are regular *languages*, since its model can be read and checked
//!    exactly. It also wins if it makes no error.
//! 2. A kernel that is *usual* for such data, since experience on other data sets speaks for it.
//!    Only errors count against it, and of two classes only those that no other bias would mend.
//!    A kernel with long features may rank the examples best and yet have a poor bias, when most
//!    examples have near copies and a few have none. The usual kernels have many features, and
//!    gain most from more examples. So one may be a standard error further behind for each doubling
//!    from the round to the whole sample.

use itertools::Itertools;

use super::estimate::TimeEstimate;
use super::validate::Validation;

/// A kernel that is more standard errors behind the leader than this is out.
pub const CLEARLY_BEHIND: f64 = 3.0;
/// A language ties if it is within so many.
const LANGUAGE_TIE: f64 = 1.0;
/// A usual kernel ties within `USUAL_TIE` + log₂(all examples / those of the round).
const USUAL_TIE: f64 = 2.0;

/// A candidate that is still in the race.
#[derive(Clone, Copy)]
pub struct Contender {
    pub candidate: usize,
    pub is_language: bool,
    pub is_usual: bool,
    pub time: TimeEstimate,
    /// The standard errors by which it must lead the quick kernels. It is 0 for those.
    pub handicap: f64,
}

pub type Entry = (Contender, Validation);

pub struct Ranking {
    /// It is never empty, and has the best first.
    entries: Vec<Entry>,
    /// From the examples of the round to all of them.
    doublings: f64,
}

impl Ranking {
    /// `None` if there is no entry. Earlier candidates win exact ties. The whole sample has `all`
    /// examples.
    pub fn new(mut entries: Vec<Entry>, all: usize) -> Option<Self> {
        entries.sort_by_key(|(contender, _)| contender.candidate);
        entries.sort_by(|(_, a), (_, b)| a.mean_loss.total_cmp(&b.mean_loss));
        let size = entries.first()?.1.losses.len();
        let doublings = (all as f64 / size as f64).log2();
        Some(Self { entries, doublings })
    }

    pub fn leader(&self) -> &Entry {
        &self.entries[0]
    }

    /// The entry that wins if the race ends here.
    pub fn winner(&self) -> &Entry {
        (self.language_within(LANGUAGE_TIE))
            .or_else(|| self.usual_within(USUAL_TIE))
            .unwrap_or(self.leader())
    }

    /// Those that go on: the better half and the favourites, unless they are clearly behind. The
    /// last is the first to be dropped for lack of time.
    pub fn survivors(&self) -> Vec<Contender> {
        let (leader, best) = self.leader();
        let favourites = [
            self.language_within(CLEARLY_BEHIND),
            self.usual_within(CLEARLY_BEHIND),
        ];
        let better_half = self
            .entries
            .iter()
            .take(self.entries.len().div_ceil(2).max(2));
        let close = better_half.filter(|(_, result)| result.behind(best) <= CLEARLY_BEHIND);
        let others = favourites.into_iter().flatten().chain(close);
        let all = std::iter::once(*leader).chain(others.map(|(contender, _)| *contender));
        all.unique_by(|contender| contender.candidate).collect()
    }

    /// The best language that made no error. If there is none, the best language, provided that it
    /// is within so many standard errors of the leader.
    pub fn language_within(&self, standard_errors: f64) -> Option<&Entry> {
        let is_flawless = |(one, result): &&Entry| one.is_language && result.errors == 0;
        let is_close = |(_, result): &&Entry| result.behind(&self.leader().1) <= standard_errors;
        let best = self.entries.iter().find(|(one, _)| one.is_language);
        self.entries
            .iter()
            .find(is_flawless)
            .or(best.filter(is_close))
    }

    fn usual_within(&self, standard_errors: f64) -> Option<&Entry> {
        let best = self.entries.iter().find(|(one, _)| one.is_usual)?;
        let behind = best.1.behind_in_errors(&self.leader().1);
        (behind <= standard_errors + self.doublings).then_some(best)
    }
}
