//! A feature in the form that edits work on.

use linsep_automata::{Anchors, Feature, Letter, Word};

/// The letters of a [`Feature`], and the n + 1 joints around them. Each is a gap or is tight.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    pub letters: Word,
    /// Bit i is set if nothing may stand just before letter i. So the first and the last are anchors.
    pub tight: u64,
    /// The places at which it must occur. Only a plain factor has more than one.
    pub times: u32,
}

impl Pattern {
    pub fn subsequence(letters: Word) -> Self {
        Self {
            letters,
            tight: 0,
            times: 1,
        }
    }

    /// One factor. A repeated letter becomes the subsequence that it is.
    pub fn factor(letters: &[Letter], anchors: Anchors, times: u32) -> Self {
        if let (&[letter], 2..) = (letters, times) {
            return Self::subsequence(vec![letter; times as usize]);
        }
        let ends = u64::from(anchors.start) | u64::from(anchors.end) << letters.len();
        Self {
            letters: letters.to_vec(),
            tight: inner(letters.len()) | ends,
            times,
        }
    }

    pub fn is_tight(&self, joint: usize) -> bool {
        self.tight >> joint & 1 == 1
    }

    pub fn is_subsequence(&self) -> bool {
        self.tight == 0
    }

    pub fn anchors(&self) -> Anchors {
        Anchors {
            start: self.is_tight(0),
            end: self.is_tight(self.letters.len()),
        }
    }

    /// How many of the joints between its letters are tight, and how many are gaps.
    pub fn inner_joints(&self) -> (u32, u32) {
        let inner = inner(self.letters.len());
        (
            (self.tight & inner).count_ones(),
            (!self.tight & inner).count_ones(),
        )
    }

    /// The pattern with `removed` letters from `place` on, and the joints around them, replaced by
    /// `joints` with a blank letter between each two.
    pub fn spliced(&self, place: usize, removed: usize, joints: &[bool]) -> Self {
        let blanks = &[Letter(0)][..joints.len() - 1];
        let letters = [
            &self.letters[..place],
            blanks,
            &self.letters[place + removed..],
        ]
        .concat();
        let later = self.tight >> (place + removed + 1);
        let rest = (joints.iter().rev()).fold(later, |bits, &tight| bits << 1 | u64::from(tight));
        Self {
            letters,
            tight: rest << place | self.tight & ((1 << place) - 1),
            times: 1,
        }
    }

    pub fn feature(&self) -> Feature {
        if self.times > 1 {
            return Feature::repeated(self.letters.clone(), self.times);
        }
        let mut joints = 1..;
        let is_joined = |_: &Letter, _: &Letter| joints.next().is_some_and(|at| self.is_tight(at));
        Feature::new(self.anchors(), self.letters.chunk_by(is_joined))
    }

    /// Whether every word that has this pattern surely has `other`: so it is if the word does in
    /// which each gap holds a letter that matches nothing.
    pub fn implies(&self, other: &Self) -> bool {
        let mut word = Word::new();
        for joint in 0..=self.letters.len() {
            word.extend((!self.is_tight(joint)).then_some(Letter(u32::MAX)));
            word.extend(self.letters.get(joint));
        }
        let is_same_factor = (&self.letters, self.tight) == (&other.letters, other.tight);
        (is_same_factor && other.times <= self.times) || other.feature().occurs_in(&word)
    }
}

/// The joints between so many letters.
fn inner(letters: usize) -> u64 {
    ((1 << letters) - 1) & !1
}
