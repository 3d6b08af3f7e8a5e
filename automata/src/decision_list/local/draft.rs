//! A list of "has" cases that is being changed, and its verdicts on a sample.

use fixedbitset::FixedBitSet;
use itertools::izip;
use linsep_base::Result;

use super::sample::{Cursor, Sample};
use crate::decision_list::list::Case;
use crate::{Meter, Word};

const BLOCK: usize = usize::BITS as usize;
/// When a word's weight passes this, all weights are halved.
const HEAVIEST: u32 = 1 << 24;

/// The list rejects the words that meet no case.
pub(super) struct Draft {
    pub(super) sample: Sample,
    pub(super) cases: Vec<Case>,
    /// For each case, the words of the sample that have its subsequence.
    met: Vec<FixedBitSet>,
    /// For each place in the list, its end included, the words that the cases from there on misjudge.
    wrong_from: Vec<FixedBitSet>,
}

impl Draft {
    /// No cases and no words.
    pub(super) fn new(letter_count: usize) -> Self {
        Self {
            sample: Sample::new(letter_count),
            cases: Vec::new(),
            met: Vec::new(),
            wrong_from: vec![FixedBitSet::new()],
        }
    }

    /// The words of the sample that the list misjudges.
    pub(super) fn wrong(&self) -> &FixedBitSet {
        &self.wrong_from[0]
    }

    /// Adds words with their verdicts to the sample. They get the mean weight of its words.
    pub(super) fn add_words(&mut self, words: Vec<(Word, bool)>, meter: &mut Meter) -> Result<()> {
        let first = self.sample.len();
        let mean = Cursor::total_weight(&self.sample.starts) / first.max(1) as i64;
        for (word, accepts) in words {
            self.sample.add(word, accepts, mean.max(1) as u32, meter)?;
        }
        for (case, met) in self.cases.iter().zip(&mut self.met) {
            self.sample.find(&case.word, first, met, meter)?;
        }
        self.wrong_from.fill(self.sample.accepted.clone());
        self.judge_before(self.cases.len(), meter)
    }

    pub(super) fn insert(&mut self, place: usize, case: Case, meter: &mut Meter) -> Result<()> {
        let mut met = FixedBitSet::new();
        self.sample.find(&case.word, 0, &mut met, meter)?;
        self.wrong_from.insert(place, met.clone());
        self.met.insert(place, met);
        self.cases.insert(place, case);
        self.judge_before(place + 1, meter)
    }

    pub(super) fn remove(&mut self, place: usize, meter: &mut Meter) -> Result<()> {
        self.wrong_from.remove(place);
        self.met.remove(place);
        self.cases.remove(place);
        self.judge_before(place, meter)
    }

    /// Works out `wrong_from` for the places before `end`.
    fn judge_before(&mut self, end: usize, meter: &mut Meter) -> Result<()> {
        meter.work([end + 1, 8 + self.sample.len() / BLOCK])?;
        for place in (0..end).rev() {
            let (here, later) = self.wrong_from.split_at_mut(place + 1);
            let verdicts = if self.cases[place].accepts { !0 } else { 0 };
            for (wrong, later, met, accepted) in izip!(
                here[place].as_mut_slice(),
                later[0].as_slice(),
                self.met[place].as_slice(),
                self.sample.accepted.as_slice()
            ) {
                *wrong = met & (verdicts ^ accepted) | !met & later;
            }
        }
        Ok(())
    }

    /// For each case, by how much the weight of the misjudged words would rise without it.
    pub(super) fn losses(&self, meter: &mut Meter) -> Result<Vec<i64>> {
        let word_count = self.sample.len();
        meter.work([word_count + self.cases.len() * (8 + word_count / BLOCK), 3])?;
        let mut decided = FixedBitSet::with_capacity(word_count);
        let loss = |(met, wrong_from): (&FixedBitSet, &[FixedBitSet])| {
            let [with, without] = [0, 1].map(|later| wrong_from[later].as_slice());
            let mut loss = 0;
            for (block, decided, with, without) in izip!(0.., decided.as_slice(), with, without) {
                let mut changed = !decided & (with ^ without);
                while changed != 0 {
                    let bit = changed.trailing_zeros() as usize;
                    let weight = i64::from(self.sample.starts[block * BLOCK + bit].weight);
                    loss += if without >> bit & 1 == 1 {
                        weight
                    } else {
                        -weight
                    };
                    changed &= changed - 1;
                }
            }
            decided.union_with(met);
            loss
        };
        let cases = self.met.iter().zip(self.wrong_from.windows(2));
        Ok(cases.map(loss).collect())
    }

    /// The place of the case that decides the word with this number, or the end of the list.
    pub(super) fn place_deciding(&self, word: usize) -> usize {
        self.met.iter().take_while(|met| !met[word]).count()
    }

    /// The words whose verdict a new case at `place` would change, if they met it: those that it would
    /// put right, and those that it would put wrong.
    pub(super) fn at_stake(
        &self,
        place: usize,
        accepts: bool,
        meter: &mut Meter,
    ) -> Result<[Vec<Cursor>; 2]> {
        meter.work([self.sample.len(), 2])?;
        let mut open = self.wrong() ^ &self.sample.accepted;
        if accepts {
            open.toggle_range(..);
        }
        (self.met[..place].iter()).for_each(|met| open.difference_with(met));
        let cursors = |words: FixedBitSet| {
            let mut cursors = Vec::with_capacity(words.count_ones(..));
            cursors.extend(words.ones().map(|word| self.sample.starts[word]));
            cursors
        };
        let mended = &open & self.wrong();
        open.difference_with(&mended);
        Ok([mended, open].map(cursors))
    }

    /// Raises the weight of each misjudged word by `percent`, and by at least 1.
    pub(super) fn raise_wrong(&mut self, percent: u32) {
        let (starts, mut heaviest) = (&mut self.sample.starts, 0);
        for word in self.wrong_from[0].ones() {
            starts[word].weight += (starts[word].weight * percent / 100).max(1);
            heaviest = heaviest.max(starts[word].weight);
        }
        if heaviest > HEAVIEST {
            (starts.iter_mut()).for_each(|start| start.weight = start.weight.div_ceil(2));
        }
    }
}
