//! The words that a rule is fitted to, and what its choices cost.

use std::cell::Cell;
use std::rc::Rc;

use linsep_automata::{Context, Error, Letter, Word};

use super::index::{Bits, Index};

/// Below this many words the prices fall: a few examples are meant to be fitted, not doubted.
const FULL_PRICE_WORDS: f64 = 150.0;

const LEAST_STEPS: u64 = 1_400_000_000;
const STEPS_PER_LETTER: u64 = 3000;
/// What a search holds for each row beside the index: its group, its gains and their copies.
const ROW_BYTES: usize = 200;
/// See [`Data::anchor`].
const ANCHOR: f64 = 1.5;

/// A labelled word, or a random word that the rule so far gave this label (see `shadows`).
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub word: &'a [Letter],
    pub label: bool,
    pub shadow: bool,
}

impl Row<'_> {
    /// Its place in a [`Tally`].
    pub fn kind(&self) -> usize {
        usize::from(self.label) + 2 * usize::from(self.shadow)
    }
}

/// Numbers of rejected and accepted words, then of the shadows of each.
pub(super) type Tally = [f64; 4];

/// A subsequence with the rows that have it.
pub(super) struct Feature {
    pub word: Word,
    pub rows: Bits,
}

pub(super) struct Data<'a> {
    pub rows: Vec<Row<'a>>,
    pub index: Index<'a>,
    pub letters: usize,
    /// The number of rows that are no shadows.
    pub words: f64,
    /// What a shadow costs, in nats, while it keeps its label.
    pub shadow_cost: f64,
    /// What a wrong label costs beside its loss. It outweighs the word's own shadows, so that giving
    /// up a set of words together with its fair share of shadows never pays.
    pub anchor: f64,
    /// The factor on every price.
    pub thrift: f64,
    allowance: &'a Allowance<'a>,
}

impl<'a> Data<'a> {
    pub fn new(mut rows: Vec<Row<'a>>, letters: usize, allowance: &'a Allowance) -> Self {
        rows.sort_by_key(|row| (row.word.len(), row.kind()));
        let words: Vec<_> = rows.iter().map(|row| row.word).collect();
        let shadows = rows.iter().filter(|row| row.shadow).count() as f64;
        let real = rows.len() as f64 - shadows;
        let thrift = (real / FULL_PRICE_WORDS).powi(2).clamp(0.01, 1.0);
        Self {
            index: Index::new(words, letters),
            rows,
            letters,
            words: real,
            // The odds that s shadows and no word fall in a set by chance are (1 + words/shadows)^-s.
            shadow_cost: thrift * 0.85 * (real / shadows.max(1.0)).ln_1p(),
            anchor: if shadows > 0.0 { ANCHOR } else { 0.0 },
            thrift,
            allowance,
        }
    }

    pub fn feature(&self, word: &[Letter]) -> Rc<Feature> {
        Rc::new(Feature {
            rows: self.index.matches(word),
            word: word.to_vec(),
        })
    }

    pub fn spend(&self, steps: usize) {
        let left = &self.allowance.left;
        left.set(left.get().saturating_sub(steps as u64));
    }

    /// Whether the search must wind up: it has no steps left, or is cancelled.
    pub fn is_spent(&self) -> bool {
        self.allowance.left.get() == 0 || self.allowance.context.check().is_err()
    }
}

/// The steps that searches may still take, each about a nanosecond. Counting steps and not time
/// makes the result the same on any machine.
pub(super) struct Allowance<'a> {
    left: Cell<u64>,
    context: &'a Context,
}

impl<'a> Allowance<'a> {
    /// Fails if a search on these rows could pass the limit on memory.
    pub fn for_rows(rows: &[Row], context: &'a Context) -> Result<Self, Error> {
        let lengths = rows.iter().map(|row| row.word.len() + 1);
        let (letters, longest) = (lengths.clone().sum(), lengths.max().unwrap_or(0));
        let bytes = 2 * Index::bytes(letters, longest) + ROW_BYTES * rows.len();
        context.reserve(bytes, "the search for a rule")?;
        let left = Cell::new(LEAST_STEPS + STEPS_PER_LETTER * letters as u64);
        Ok(Self { left, context })
    }
}
