//! The pricing problem: which subsequences occur in the rows that want a new column?
//!
//! A subsequence's merit is its information gain: the nats that it saves in telling the rows that
//! gain from those that lose, less its own code length. Parts of a good subsequence have some merit
//! too, so it can lead a search from afar.

use itertools::Itertools;
use linsep_automata::{Letter, Word};
use rustc_hash::FxHashSet;

use super::code::Estimate;
use super::constants::{BEAM_WIDTH, MAX_LENGTH, PATIENCE, PRICED_ROWS, SATURATED};
use super::data::Data;
use super::index::Index;
use super::rule::Rule;

/// A subsequence and its merit in nats, less its code length.
#[derive(Clone)]
pub(super) struct Found {
    pub word: Word,
    pub merit: f64,
}

/// Rows with a gain for each, which may be negative.
pub(super) struct Pricing<'a> {
    data: &'a Data<'a>,
    code: Estimate,
    index: Index<'a>,
    /// For every four rows and every subset of them, the losses and the gains, each summed.
    sums: Vec<[[[f32; 2]; 16]; 16]>,
    total: [f64; 2],
    /// How many independent observations a unit of loss, and of gain, stands for.
    density: [f64; 2],
    entropy: f64,
}

impl<'a> Pricing<'a> {
    pub fn new(data: &'a Data<'a>, rule: &Rule, gains: &[f64]) -> Self {
        let [losing, gaining] = [-1.0, 1.0].map(|sign| thin(gains, sign));
        let sum = |side: &[(usize, f64)], power| {
            side.iter().map(|row| row.1.abs().powi(power)).sum::<f64>()
        };
        let total = [&losing, &gaining].map(|side| sum(side, 1));
        let density =
            [&losing, &gaining].map(|side| sum(side, 1) / sum(side, 2).max(f64::MIN_POSITIVE));
        let kept = losing
            .into_iter()
            .merge_by(gaining, |a, b| a.0 < b.0)
            .collect_vec();
        let words = kept
            .iter()
            .map(|&(row, _)| data.rows[row].word)
            .collect_vec();
        data.spend(10 * gains.len() + 8 * words.iter().map(|word| word.len()).sum::<usize>());
        let index = Index::new(words, data.letters);
        let mut sums = vec![[[[0.0; 2]; 16]; 16]; index.all.len()];
        for (table, four) in sums.as_flattened_mut().iter_mut().zip(kept.chunks(4)) {
            for subset in 1..1usize << four.len() {
                let gain = four[subset.trailing_zeros() as usize].1 as f32;
                table[subset] = table[subset & (subset - 1)];
                table[subset][usize::from(gain > 0.0)] += gain.abs();
            }
        }
        Self {
            data,
            code: Estimate::new(data, rule.letters()),
            index,
            sums,
            total,
            entropy: entropy([0, 1].map(|side| total[side] * density[side])),
            density,
        }
    }

    /// The best subsequences by merit, best first: a beam search that inserts a letter
    /// anywhere at each step, then [`Pricing::climb`] from its best words and from `seeds`.
    pub fn search(&self, seeds: &[&[Letter]], count: usize) -> Vec<Found> {
        let mut beam = vec![Word::new()];
        let mut starts = Best::new(count + 2);
        let mut best_length = 0;
        for length in 1..=MAX_LENGTH {
            let mut longer = Best::new(BEAM_WIDTH);
            let mut most_covered = 0.0f64;
            for word in &beam {
                self.visit(word, false, |word, rows| {
                    let sums = self.sum(rows);
                    most_covered = most_covered.max(sums[0] + sums[1]);
                    if sums != [0.0; 2] {
                        longer.offer(word, rows, self.merit(word, sums));
                    }
                });
            }
            let record = starts.top();
            for (key, found) in &longer.kept {
                starts.offer(&found.word, &[*key], found.merit);
            }
            // In long words every short subsequence occurs, and nothing shows until that ends.
            if starts.top() > record || most_covered > SATURATED * (self.total[0] + self.total[1]) {
                best_length = length;
            }
            beam = longer.into_iter().map(|found| found.word).collect();
            if length >= best_length + 2 {
                break;
            }
        }
        let starts = starts.into_iter().map(|found| found.word).collect_vec();
        let starts = starts
            .iter()
            .map(Vec::as_slice)
            .chain(seeds.iter().copied());
        self.climb(starts, count)
    }

    /// The best subsequences near `starts`, best first: edits the best word not yet edited, until
    /// that brings nothing for a while.
    pub fn climb<'w>(
        &self,
        starts: impl IntoIterator<Item = &'w [Letter]>,
        count: usize,
    ) -> Vec<Found> {
        let mut best = Best::new(count + 2 * PATIENCE);
        let mut edited = FxHashSet::default();
        let mut queue = starts.into_iter().map(<[Letter]>::to_vec).collect_vec();
        let mut idle = 0;
        while !queue.is_empty() && idle < PATIENCE {
            let record = best.top();
            for word in queue.drain(..) {
                self.visit(&word, true, |word, rows| {
                    if (1..=MAX_LENGTH).contains(&word.len()) {
                        best.offer(word, rows, self.merit(word, self.sum(rows)));
                    }
                });
                edited.insert(word);
            }
            idle = if best.top() > record { 0 } else { idle + 1 };
            let mut words = best.kept.iter().map(|(_, found)| &found.word);
            queue.extend(words.find(|word| !edited.contains(*word)).cloned());
        }
        best.into_iter().take(count).collect()
    }

    /// The merit of a subsequence before its code length, and whether its rows gain more than the rest.
    pub fn contrast(&self, word: &[Letter]) -> (f64, bool) {
        let sums = self.sum(&self.index.matches(word));
        let merit = self.merit(&[], sums);
        (merit, sums[1] * self.total[0] > self.total[1] * sums[0])
    }

    fn visit(&self, word: &[Letter], all_edits: bool, mut visit: impl FnMut(&[Letter], &[u64])) {
        if self.index.entries > 0 && !self.data.is_spent() {
            self.data
                .spend(self.index.neighbours(word, all_edits, &mut visit));
        }
    }

    fn sum(&self, rows: &[u64]) -> [f64; 2] {
        // Four running sums, so that the additions overlap.
        let mut lanes = [[0.0f32; 2]; 4];
        for (&block, tables) in rows
            .iter()
            .zip(&self.sums)
            .filter(|(block, _)| **block != 0)
        {
            for (four, table) in tables.iter().enumerate() {
                let [loss, gain] = table[(block >> (4 * four) & 15) as usize];
                lanes[four % 4] = [lanes[four % 4][0] + loss, lanes[four % 4][1] + gain];
            }
        }
        [0, 1].map(|part| lanes.iter().map(|lane| f64::from(lane[part])).sum())
    }

    fn merit(&self, word: &[Letter], inside: [f64; 2]) -> f64 {
        let counts = |sums: [f64; 2]| [0, 1].map(|side| sums[side] * self.density[side]);
        let outside = [0, 1].map(|side| (self.total[side] - inside[side]).max(0.0));
        self.entropy - entropy(counts(inside)) - entropy(counts(outside)) - self.code.of(word)
    }
}

/// The nats that it takes to tell apart the members of two sets of these sizes.
fn entropy([some, others]: [f64; 2]) -> f64 {
    let all = some + others;
    let part = |size: f64| {
        if size > 1e-9 {
            size * (all / size).ln()
        } else {
            0.0
        }
    };
    part(some) + part(others)
}

/// At most [`PRICED_ROWS`] rows that stand for all those whose gain has this sign: heavy rows stay as
/// they are, and light ones are taken at even steps of their summed size.
fn thin(gains: &[f64], sign: f64) -> Vec<(usize, f64)> {
    let sizes = gains.iter().map(|gain| gain * sign).enumerate();
    let sizes = sizes.filter(|&(_, size)| size > 1e-6).collect_vec();
    let mut step = sizes.iter().map(|row| row.1).sum::<f64>() / (2 * PRICED_ROWS) as f64;
    let taken = |step: f64| sizes.iter().map(|row| (row.1 / step).min(1.0)).sum::<f64>();
    while taken(step) > PRICED_ROWS as f64 {
        step *= 1.25;
    }
    let mut owed = step / 2.0;
    let keep = |&(row, size): &(usize, f64)| {
        if size >= step {
            return Some((row, sign * size));
        }
        owed += size;
        (owed >= step).then(|| {
            owed -= step;
            (row, sign * step)
        })
    };
    sizes.iter().filter_map(keep).collect()
}

/// The best few subsequences, no two of them in the same rows.
struct Best {
    room: usize,
    kept: Vec<(u64, Found)>,
}

impl Best {
    fn new(room: usize) -> Self {
        let kept = Vec::new();
        Self { room, kept }
    }

    fn top(&self) -> f64 {
        self.kept.first().map_or(f64::MIN, |(_, found)| found.merit)
    }

    fn offer(&mut self, word: &[Letter], rows: &[u64], merit: f64) {
        let beats = |(_, found): &(u64, Found)| merit > found.merit;
        if !self.kept.get(self.room - 1).is_none_or(beats) {
            return;
        }
        let key = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, rows);
        match self.kept.iter().position(|&(other, _)| other == key) {
            Some(twin) if beats(&self.kept[twin]) => drop(self.kept.remove(twin)),
            Some(_) => return,
            None => self.kept.truncate(self.room - 1),
        }
        let place = self.kept.partition_point(|kept| !beats(kept));
        let word = word.to_vec();
        self.kept.insert(place, (key, Found { word, merit }));
    }

    fn into_iter(self) -> impl Iterator<Item = Found> {
        self.kept.into_iter().map(|(_, found)| found)
    }
}
