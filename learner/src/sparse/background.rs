//! Chooses among the rules that fit by how likely they make the sample.
//!
//! Labels alone cannot tell `abc` from `ab` when no word of the other label has `ab`. But if `ab`
//! were the rule, it would be a coincidence that `c` always follows. So the sample is compared with
//! a background: random words of the same lengths that the rule puts on the same sides. A rule that
//! moves many background words and no example to the other side is tighter, and is rewarded by the
//! odds against chance.

use itertools::Itertools;
use linsep_automata::{Letter, Word};
use rand::{Rng, RngExt};

use super::constants::{
    BACKGROUND_PER_WORD, MAX_WALKED_LENGTH, MAX_WALKED_LETTERS, NEAR_MISS_TRIES, NOT_UNIFORM,
    SWEEPS,
};
use super::data::{Data, Row, Space, Steps};
use super::pricing::Pricing;
use super::rule::Rule;

/// A rule's verdicts on words outside the sample: all its features are matched at once, each as a
/// run of bits through which marks move. It has a bit for its start and one for each letter, then
/// one for each occurrence that it must count.
struct Matcher<'a> {
    rule: &'a Rule,
    /// For each letter, the bits of the positions that hold it.
    positions: Vec<u128>,
    starts: u128,
    /// The bits that stay set: those before a gap, and the counters.
    kept: u128,
    /// For each repeated factor, the bit of its last letter and those of its counter.
    counters: Vec<(u128, u128)>,
    /// For each term, the last bits of its literals, and those of them that must be set.
    terms: Vec<(u128, u128)>,
}

impl<'a> Matcher<'a> {
    /// None if the features need more than 128 bits in all.
    fn new(rule: &'a Rule, letters: usize) -> Option<Self> {
        let features = rule.features();
        let (mut positions, mut starts, mut kept) = (vec![0; letters], 0, 0);
        let (mut counters, mut lasts) = (Vec::new(), Vec::new());
        let mut bits = (0..128).map(|bit| 1u128 << bit);
        for pattern in features.iter().map(|feature| &feature.pattern) {
            let mut last = bits.next()?;
            starts |= last;
            for (joint, letter) in pattern.letters.iter().enumerate() {
                kept |= if pattern.is_tight(joint) { 0 } else { last };
                last = bits.next()?;
                positions[letter.index()] |= last;
            }
            if pattern.times > 1 {
                let trigger = last;
                last = bits.nth(pattern.times as usize - 1)?;
                let counter = (last - trigger) << 1;
                counters.push((trigger, counter));
                kept |= counter;
            } else if !pattern.anchors().end {
                kept |= last;
            }
            lasts.push(last);
        }
        let terms = rule.terms.iter().map(|term| {
            term.literals.iter().fold((0, 0), |(tested, set), literal| {
                let own = (features.iter().zip(&lasts)).find(|(f, _)| literal.is_on(&f.pattern));
                let last = own.map_or(0, |(_, &last)| last);
                (tested | last, if literal.occurs { set | last } else { set })
            })
        });
        Some(Self {
            rule,
            positions,
            starts,
            kept,
            counters,
            terms: terms.collect(),
        })
    }

    fn step(&self, marks: u128, letter: Letter) -> u128 {
        let marks = marks & self.kept | marks << 1 & self.positions[letter.index()];
        let count = |marks: u128, &(trigger, counter): &(u128, u128)| match marks & trigger {
            0 => marks,
            _ => marks | marks << 1 & counter,
        };
        self.counters.iter().fold(marks, count)
    }

    fn is_accepting(&self, marks: u128) -> bool {
        let terms = self.terms.iter().zip(&self.rule.terms);
        let met = terms.filter(|((tested, set), _)| marks & tested == *set);
        met.map(|(_, term)| term.weight).sum::<f64>() > 0.0
    }

    fn accepts(&self, word: &[Letter]) -> bool {
        let step = |marks, &letter| self.step(marks, letter);
        self.is_accepting(word.iter().fold(self.starts, step))
    }

    /// Where a random walk from `row` ends that changes one letter at a time and stays on its side.
    /// Each step keeps the uniform distribution on that side.
    fn walk(&self, row: &Row, rng: &mut impl Rng) -> Word {
        let mut word = row.word.to_vec();
        let mut run = vec![self.starts];
        (0..word.len()).for_each(|place| run.push(self.step(run[place], word[place])));
        let mut detour = Vec::new();
        for place in (0..SWEEPS).flat_map(|_| 0..row.word.len()) {
            let new = Letter(rng.random_range(0..self.positions.len() as u32));
            // The marks after the change, until they meet those of the word as it is.
            detour.clear();
            let (mut at, mut marks) = (place + 1, self.step(run[place], new));
            let stays = loop {
                if marks == run[at] {
                    break true;
                }
                detour.push(marks);
                let Some(&letter) = word.get(at) else {
                    break self.is_accepting(marks) == row.label;
                };
                (at, marks) = (at + 1, self.step(marks, letter));
            };
            if stays {
                word[place] = new;
                run[place + 1..][..detour.len()].copy_from_slice(&detour);
            }
        }
        word
    }
}

/// The background for the next search: new words that `rule` puts on their examples' side, and so
/// that it does not loosen elsewhere in exchange, near misses and those of `earlier` that it has moved.
///
/// None if the examples of both labels are unlike their background. One side of any rule holds half
/// of all words and cannot be much too large, so then the sample is not uniform, and a tighter rule
/// would describe its source and not its labels.
pub(super) fn draw<'a>(
    rule: &Rule,
    rows: &[Row<'a>],
    space: Space,
    steps: &Steps,
    mut earlier: Vec<(Word, bool)>,
    rng: &mut impl Rng,
) -> Option<Vec<(Word, bool)>> {
    let letters = space.letters;
    let matcher = Matcher::new(rule, letters)?;
    let keeps = |word: &[Letter], label| matcher.accepts(word) == label;
    let sources = rows
        .iter()
        .filter(|row| row.word.len() <= MAX_WALKED_LENGTH && keeps(row.word, row.label));
    let within_room = |room: &mut usize, row: &Row<'a>| {
        *room = room.checked_sub(row.word.len() + 1)?;
        Some(*row)
    };
    let sources = sources.scan(MAX_WALKED_LETTERS, within_room).collect_vec();
    let origins = sources.iter().flat_map(|row| [row; BACKGROUND_PER_WORD]);
    let mut background = (origins.take_while(|_| !steps.are_spent()))
        .map(|row| (matcher.walk(row, rng), row.label))
        .collect_vec();

    let data = Data::new(with_background(&sources, &background), space, steps);
    let features = rule.features();
    let seeds = features
        .iter()
        .map(|feature| &feature.pattern)
        .collect_vec();
    let unlike_background = |label: bool| {
        let gain = |row: &Row| match (row.label == label, row.is_background) {
            (false, _) => 0.0,
            (true, false) => BACKGROUND_PER_WORD as f64,
            (true, true) => -1.0,
        };
        let found =
            Pricing::new(&data, rule, &data.rows.iter().map(gain).collect_vec()).search(&seeds, 1);
        found.first().is_some_and(|found| found.merit > NOT_UNIFORM)
    };
    if unlike_background(false) && unlike_background(true) {
        return None;
    }
    for row in sources.iter().filter(|row| !row.word.is_empty()) {
        for _ in 0..NEAR_MISS_TRIES {
            let mut word = row.word.to_vec();
            word[rng.random_range(0..row.word.len())] = Letter(rng.random_range(0..letters as u32));
            earlier.push((word, row.label));
        }
    }
    earlier.retain(|(word, label)| !keeps(word, *label));
    background.append(&mut earlier);
    Some(background)
}

pub(super) fn with_background<'a>(
    rows: &[Row<'a>],
    background: &'a [(Word, bool)],
) -> Vec<Row<'a>> {
    let background = background.iter().map(|(word, label)| Row {
        word,
        label: *label,
        is_background: true,
    });
    rows.iter().copied().chain(background).collect()
}
