//! The words that a rule is fitted to, and what its choices cost.

use std::cell::Cell;
use std::rc::Rc;

use linsep_automata::{Context, Error, Letter, Word};

use super::constants::{
    BACKGROUND_DISCOUNT, FULL_PENALTY_WORDS, LEAST_STEPS, STEPS_PER_LETTER, SURCHARGE,
};
use super::index::{Bits, Index};

/// What a search holds for each row beside the index: its group, its gains and their copies.
const ROW_BYTES: usize = 200;

/// An example, or a random word that the rule so far gave this label (see `background`).
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub word: &'a [Letter],
    pub label: bool,
    pub is_background: bool,
}

impl Row<'_> {
    /// Its place in a [`Tally`].
    pub fn kind(&self) -> usize {
        usize::from(self.label) + 2 * usize::from(self.is_background)
    }
}

/// Numbers of rejected and accepted words, then of the background words of each side.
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
    /// n, the number of rows that are examples.
    pub words: f64,
    /// The nats that each of b background words costs while it keeps its label: about ln(1 + n/b),
    /// as the odds that s of them and no example fall in a set by chance are (1 + n/b)^-s.
    pub background_cost: f64,
    /// The nats that a wrong label costs beside its loss, when there is a background.
    pub surcharge: f64,
    /// λ in cost = loss + λ·(code length): min(1, n/150)², and at least 0.01.
    pub penalty: f64,
    steps_left: &'a Steps<'a>,
}

impl<'a> Data<'a> {
    pub fn new(mut rows: Vec<Row<'a>>, letters: usize, steps_left: &'a Steps) -> Self {
        rows.sort_by_key(|row| (row.word.len(), row.kind()));
        let words: Vec<_> = rows.iter().map(|row| row.word).collect();
        let background = rows.iter().filter(|row| row.is_background).count() as f64;
        let real = rows.len() as f64 - background;
        let penalty = (real / FULL_PENALTY_WORDS).powi(2).clamp(0.01, 1.0);
        Self {
            index: Index::new(words, letters),
            rows,
            letters,
            words: real,
            background_cost: penalty * BACKGROUND_DISCOUNT * (real / background.max(1.0)).ln_1p(),
            surcharge: if background > 0.0 { SURCHARGE } else { 0.0 },
            penalty,
            steps_left,
        }
    }

    pub fn feature(&self, word: &[Letter]) -> Rc<Feature> {
        Rc::new(Feature {
            rows: self.index.matches(word),
            word: word.to_vec(),
        })
    }

    pub fn spend(&self, steps: usize) {
        let left = &self.steps_left.left;
        left.set(left.get().saturating_sub(steps as u64));
    }

    /// Whether the search must wind up: it has no steps left, or is cancelled.
    pub fn is_spent(&self) -> bool {
        self.steps_left.left.get() == 0 || self.steps_left.context.check().is_err()
    }
}

/// The steps that searches may still take, each about a nanosecond. Counting steps and not time
/// makes the result the same on any machine.
pub(super) struct Steps<'a> {
    left: Cell<u64>,
    context: &'a Context,
}

impl<'a> Steps<'a> {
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
