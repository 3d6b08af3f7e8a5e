//! Lists of forbidden factors and subsequences.

use itertools::Itertools;

use super::subject::Subject;
use crate::groups::Groups;
use crate::{Error, Letter, Meter, Word};

/// A list may take this part of the budget, since it is never needed for a verdict.
pub(super) const SHARE_OF_BUDGET: u64 = 4;

/// A forbidden factor or subsequence.
///
/// ```
/// use linsep_automata::classes::{self, Verdict};
/// use linsep_automata::{Context, Dfa, Letter};
/// let some_a = Dfa::from_edges(0, &[1], &[(0, "a", 1), (1, "a", 1)]).minimize();
/// let found = classes::classify(&some_a, &["SL".parse()?], &Context::default())?;
/// let (_, Verdict::Member(parameters)) = &found.verdicts[0] else { panic!("it is local") };
/// let only = &parameters.forbidden.as_ref().unwrap()[0];
/// assert!(only.at_start && only.word.is_empty() && only.at_end);
/// # Ok::<(), linsep_automata::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forbidden {
    /// Whether it starts with the marker ⋊, so that it is forbidden only as a prefix.
    pub at_start: bool,
    /// Its letters.
    pub word: Word,
    /// Whether it ends with the marker ⋉, so that it is forbidden only as a suffix.
    pub at_end: bool,
}

impl Forbidden {
    /// A list that is longer than this is left out.
    pub const MOST: usize = 100_000;

    /// The number of letters and markers. O(1).
    pub fn width(&self) -> usize {
        self.word.len() + usize::from(self.at_start) + usize::from(self.at_end)
    }
}

/// Collects words of arcs, each of which stands for all the letters that act alike.
pub(super) struct Listing {
    alike: Groups<Letter>,
    found: Vec<(bool, Vec<usize>, bool)>,
    words: usize,
}

impl Listing {
    pub(super) fn new(subject: &Subject) -> Self {
        let mut arcs = vec![None; subject.representatives.len()];
        for (arc, letter) in subject.graph.letters.iter().enumerate() {
            arcs[letter.index()] = Some(arc);
        }
        let letters = subject
            .graph
            .dfa
            .alphabet()
            .letters()
            .zip(subject.representatives);
        let alike = letters.filter_map(|(letter, first)| Some((arcs[first.index()]?, letter)));
        Self {
            alike: Groups::collect(subject.graph.arc_count(), alike),
            found: Vec::new(),
            words: 0,
        }
    }

    pub(super) fn push(
        &mut self,
        at_start: bool,
        arcs: Vec<usize>,
        at_end: bool,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let words = arcs
            .iter()
            .map(|&arc| self.alike.get(arc).len())
            .fold(1, usize::saturating_mul);
        self.words = self.words.saturating_add(words);
        if self.words > Forbidden::MOST {
            return Err(meter.exhausted());
        }
        meter.hold([words, arcs.len()])?;
        self.found.push((at_start, arcs, at_end));
        Ok(())
    }

    pub(super) fn finish(self) -> Vec<Forbidden> {
        let mut list = Vec::with_capacity(self.words);
        for (at_start, arcs, at_end) in self.found {
            let words = arcs
                .iter()
                .map(|&arc| self.alike.get(arc).iter().copied())
                .multi_cartesian_product();
            list.extend(words.map(|word| Forbidden {
                at_start,
                word,
                at_end,
            }));
        }
        let rank = |item: &Forbidden| (item.width(), !item.at_start, item.at_end);
        list.sort_unstable_by(|x, y| rank(x).cmp(&rank(y)).then_with(|| x.word.cmp(&y.word)));
        list
    }
}
