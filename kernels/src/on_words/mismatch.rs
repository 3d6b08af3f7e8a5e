//! For each word of one length, the windows that differ from it in few places (Leslie et al. 2004).

use dashu_int::UBig;
use dashu_ratio::RBig;
use linsep_base::{Meter, Result, Setting};

use super::windows::{WindowKernel, binomial};
use super::{Corpus, WordTerm, Words};
use crate::feature::ENTRY_BYTES;
use crate::gram::{Job, Plan};
use crate::spec::{Build, Definition};
use crate::{Features, Pattern};

pub(crate) const DEFINITION: Definition = Definition {
    name: "mismatch",
    settings: &[
        Setting::Length,
        Setting::Mismatches,
        Setting::Alphabet,
        Setting::BothStrands,
    ],
    build: Build::Words(|params, letters| {
        let (length, mismatches) = params.window(Setting::Mismatches, params.mismatches)?;
        Ok(Box::new(Mismatch {
            length,
            mismatches,
            letters,
        }))
    }),
};

struct Mismatch {
    length: usize,
    mismatches: usize,
    /// The alphabet is the ids below this.
    letters: usize,
}

impl WindowKernel for Mismatch {
    fn length(&self) -> usize {
        self.length
    }

    fn radius(&self) -> usize {
        self.mismatches.saturating_mul(2).min(self.length)
    }

    /// The words that are near both windows. Such a word changes some places where the windows
    /// agree, has a third letter at some where they differ, and at the rest sides with one or the other.
    fn pair_weight(&self, distance: usize, meter: &mut Meter) -> Result<UBig> {
        let others = |taken: usize, places: usize| {
            UBig::from(self.letters.saturating_sub(taken)).pow(places)
        };
        let mut words = UBig::ZERO;
        for changed in 0..=self.mismatches {
            let agreeing = binomial(self.length - distance, changed, meter)? * others(1, changed);
            for third in 0..=distance.min(self.mismatches - changed) {
                let (left, rest) = (self.mismatches - changed - third, distance - third);
                let mut sides = UBig::ZERO;
                for first in rest.saturating_sub(left)..=left.min(rest) {
                    sides += binomial(rest, first, meter)?;
                }
                meter.work([self.mismatches + 1, self.mismatches + 1])?;
                words += &agreeing * binomial(distance, third, meter)? * others(2, third) * sides;
            }
        }
        Ok(words)
    }
}

impl WordTerm for Mismatch {
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        let mut features = Features::new();
        for window in x.windows(self.length) {
            // A word, the first place that may still change, and the changes that are left.
            let mut pending = vec![(window.to_vec(), 0, self.mismatches)];
            while let Some((word, next, left)) = pending.pop() {
                let places = if left == 0 { 0..0 } else { next..self.length };
                let children = places.len() * self.letters;
                meter.work([64, self.length, 1 + children])?;
                (meter.clone())
                    .hold([pending.len() + children, ENTRY_BYTES + size_of_val(window)])?;
                for place in places {
                    for letter in (0..self.letters as u32).filter(|&letter| letter != window[place])
                    {
                        let mut changed = word.clone();
                        changed[place] = letter;
                        pending.push((changed, place + 1, left - 1));
                    }
                }
                let count = features.entry(Pattern::Word(word).into()).or_default();
                if count.is_zero() {
                    meter.hold([ENTRY_BYTES + size_of_val(window)])?;
                }
                *count += RBig::ONE;
            }
        }
        Ok(features)
    }

    fn value(&self, words: Words<'_>, meter: &mut Meter) -> Result<RBig> {
        self.exact(words, meter)
    }

    fn plan<'a>(&'a self, corpus: Corpus, job: Job<'a>) -> Result<Box<dyn Plan + 'a>> {
        self.compare_windows(corpus, job)
    }
}
