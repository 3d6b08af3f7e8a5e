//! The pricing problem: which features occur in the rows that want a new column?
//!
//! A feature's merit is its information gain: the nats that it saves in telling the rows that
//! gain from those that lose, less its own code length. Parts of a good feature have some merit
//! too, so it can lead a search from afar.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::code::Estimate;
use super::constants::{BEAM_WIDTH, MAX_LENGTH, MAX_TIMES, PATIENCE, PRICED_ROWS, SATURATED};
use super::data::Data;
use super::factors::{Node, Text};
use super::index::{Edits, Index};
use super::pattern::Pattern;
use super::rule::Rule;

/// A feature and its merit in nats, less its code length.
#[derive(Clone)]
pub(super) struct Found {
    pub pattern: Pattern,
    pub merit: f64,
}

/// Rows with a gain for each, which may be negative.
pub(super) struct Pricing<'a> {
    data: &'a Data<'a>,
    code: Estimate,
    index: Index<'a>,
    /// The same rows, if factors are wanted, and the gain of each.
    text: Option<Text>,
    gains: Vec<f64>,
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
        let text = (data.has_factors()).then(|| Text::new(words.iter().copied(), data.letters));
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
            code: Estimate::new(data, &rule.features()),
            index,
            text,
            gains: kept.iter().map(|row| row.1).collect(),
            sums,
            total,
            entropy: entropy([0, 1].map(|side| total[side] * density[side])),
            density,
        }
    }

    /// The best features, best first: [`Pricing::climb`] from the best subsequences and from `seeds`.
    pub fn search(&self, seeds: &[&Pattern], count: usize) -> Vec<Found> {
        let starts = self
            .subsequences(count + 2)
            .map(|found| found.pattern)
            .collect_vec();
        self.climb(starts.iter().chain(seeds.iter().copied()), count)
    }

    /// A beam search that inserts a letter anywhere at each step.
    fn subsequences(&self, count: usize) -> impl Iterator<Item = Found> {
        let mut beam = vec![Pattern::subsequence(Vec::new())];
        let mut best = Best::new(count);
        let mut best_length = 0;
        for length in 1..=MAX_LENGTH {
            let mut longer = Best::new(BEAM_WIDTH);
            let mut most_covered = 0.0f64;
            for pattern in &beam {
                self.visit(pattern, Edits::Insertions, |pattern, rows| {
                    let sums = self.sum(rows);
                    most_covered = most_covered.max(sums[0] + sums[1]);
                    if sums != [0.0; 2] {
                        longer.offer(pattern, rows, self.merit(pattern, sums));
                    }
                });
            }
            let record = best.top();
            for (key, found) in &longer.kept {
                best.offer(&found.pattern, &[*key], found.merit);
            }
            // In long words every short subsequence occurs, and nothing shows until that ends.
            if best.top() > record || most_covered > SATURATED * (self.total[0] + self.total[1]) {
                best_length = length;
            }
            beam = longer.into_iter().map(|found| found.pattern).collect();
            if length >= best_length + 2 {
                break;
            }
        }
        best.into_iter()
    }

    /// The best single factors of positive merit, by branch and bound. Information gain is convex,
    /// so a part of the rows of one sign saves at most its share of the whole entropy.
    fn factors(&self, count: usize) -> impl Iterator<Item = Found> {
        let mut best = Best::new(count);
        let rate = self
            .total
            .map(|total| self.entropy / total.max(f64::MIN_POSITIVE));
        let mut visit = |node: &Node| {
            let mut by_times = [[0.0; 2]; MAX_TIMES];
            for (row, earlier) in node.occurrences() {
                let gain = self.gains[row];
                by_times[earlier][usize::from(gain > 0.0)] += gain.abs();
            }
            let needed = best.floor().max(0.0) + self.code.of_letters(node.letters);
            let has_hope = |sums: &[f64; 2]| (sums[0] * rate[0]).max(sums[1] * rate[1]) > needed;
            for (times, &sums) in (1..).zip(by_times.iter().take_while(|sums| has_hope(sums))) {
                if self.information(sums) > needed {
                    let pattern = node.pattern(times);
                    best.offer(
                        &pattern,
                        &sums.map(f64::to_bits),
                        self.merit(&pattern, sums),
                    );
                }
            }
            has_hope(&by_times[0]) && !self.data.is_spent()
        };
        if let Some(text) = &self.text {
            self.data.spend(8 * text.walk(1, &mut visit));
        }
        best.into_iter()
    }

    /// The best features near `starts` and near the best factors, best first: edits the best one
    /// not yet edited, until that brings nothing for a while.
    pub fn climb<'p>(
        &self,
        starts: impl IntoIterator<Item = &'p Pattern>,
        count: usize,
    ) -> Vec<Found> {
        let mut best = Best::new(count + 2 * PATIENCE);
        let mut queue = starts.into_iter().cloned().collect_vec();
        for Found { pattern, merit } in self.factors(count + 1) {
            best.offer(&pattern, &self.index.matches(&pattern), merit);
            queue.push(pattern);
        }
        let edits = if self.data.has_factors() {
            Edits::Joints
        } else {
            Edits::Letters
        };
        let mut edited = FxHashSet::default();
        let mut idle = 0;
        while !queue.is_empty() && idle < PATIENCE {
            let record = best.top();
            for pattern in queue
                .drain(..)
                .filter(|pattern| edited.insert(pattern.clone()))
            {
                self.visit(&pattern, edits, |pattern, rows| {
                    if (1..=MAX_LENGTH).contains(&pattern.letters.len()) {
                        best.offer(pattern, rows, self.merit(pattern, self.sum(rows)));
                    }
                });
            }
            idle = if best.top() > record { 0 } else { idle + 1 };
            let mut patterns = best.kept.iter().map(|(_, found)| &found.pattern);
            queue.extend(patterns.find(|pattern| !edited.contains(*pattern)).cloned());
        }
        best.into_iter().take(count).collect()
    }

    /// The merit of a feature before its code length, and whether its rows gain more than the rest.
    pub fn contrast(&self, pattern: &Pattern) -> (f64, bool) {
        let sums = self.sum(&self.index.matches(pattern));
        (
            self.information(sums),
            sums[1] * self.total[0] > self.total[1] * sums[0],
        )
    }

    fn visit(&self, pattern: &Pattern, edits: Edits, mut visit: impl FnMut(&Pattern, &[u64])) {
        if self.index.entries > 0 && !self.data.is_spent() {
            self.data
                .spend(self.index.neighbours(pattern, edits, &mut visit));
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

    fn merit(&self, pattern: &Pattern, inside: [f64; 2]) -> f64 {
        self.information(inside) - self.code.of(pattern)
    }

    fn information(&self, inside: [f64; 2]) -> f64 {
        let counts = |sums: [f64; 2]| [0, 1].map(|side| sums[side] * self.density[side]);
        let outside = [0, 1].map(|side| (self.total[side] - inside[side]).max(0.0));
        self.entropy - entropy(counts(inside)) - entropy(counts(outside))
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

/// The best few features, no two of them in the same rows.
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

    /// The merit that a newcomer must beat.
    fn floor(&self) -> f64 {
        (self.kept.get(self.room - 1)).map_or(f64::MIN, |(_, found)| found.merit)
    }

    fn offer(&mut self, pattern: &Pattern, rows: &[u64], merit: f64) {
        let beats = |(_, found): &(u64, Found)| merit > found.merit;
        if merit <= self.floor() {
            return;
        }
        let key = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, rows);
        match self.kept.iter().position(|&(other, _)| other == key) {
            Some(twin) if beats(&self.kept[twin]) => drop(self.kept.remove(twin)),
            Some(_) => return,
            None => self.kept.truncate(self.room - 1),
        }
        let place = self.kept.partition_point(|kept| !beats(kept));
        let pattern = pattern.clone();
        self.kept.insert(place, (key, Found { pattern, merit }));
    }

    fn into_iter(self) -> impl Iterator<Item = Found> {
        self.kept.into_iter().map(|(_, found)| found)
    }
}
