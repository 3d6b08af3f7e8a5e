//! The words that a rule is fitted to, and what its choices cost.

use std::cell::Cell;
use std::rc::Rc;

use linsep_automata::{Context, Error, Letter};

use super::Features;
use super::constants::{
    BACKGROUND_DISCOUNT, FULL_PENALTY_WORDS, LEAST_STEPS, STEPS_PER_LETTER, SURCHARGE,
};
use super::factors::Text;
use super::index::{Bits, Index};
use super::pattern::Pattern;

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

/// A feature with the rows that have it.
pub(super) struct Column {
    pub pattern: Pattern,
    pub rows: Bits,
}

impl Column {
    /// For a rule that will not be fitted again.
    pub fn unmatched(pattern: &Pattern) -> Rc<Self> {
        Rc::new(Self {
            pattern: pattern.clone(),
            rows: Bits::new(),
        })
    }
}

/// The features that a search ranges over.
#[derive(Clone, Copy)]
pub(super) struct Space {
    /// The size of the alphabet.
    pub letters: usize,
    pub features: Option<Features>,
}

pub(super) struct Data<'a> {
    pub rows: Vec<Row<'a>>,
    pub index: Index<'a>,
    pub letters: usize,
    pub features: Option<Features>,
    /// n, the number of rows that are examples.
    pub words: f64,
    /// The nats that each of b background words costs while it keeps its label: about ln(1 + n/b),
    /// as the odds that s of them and no example fall in a set by chance are (1 + n/b)^-s.
    pub background_cost: f64,
    /// The nats that a wrong label costs beside its loss, when there is a background.
    pub surcharge: f64,
    /// λ in cost = loss + λ·(code length): min(1, n/150)², and at least 0.01.
    pub penalty: f64,
    steps: &'a Steps<'a>,
}

impl<'a> Data<'a> {
    pub fn new(mut rows: Vec<Row<'a>>, space: Space, steps: &'a Steps) -> Self {
        let Space { letters, features } = space;
        rows.sort_by_key(|row| (row.word.len(), row.kind()));
        let words: Vec<_> = rows.iter().map(|row| row.word).collect();
        let background = rows.iter().filter(|row| row.is_background).count() as f64;
        let real = rows.len() as f64 - background;
        let penalty = (real / FULL_PENALTY_WORDS).powi(2).clamp(0.01, 1.0);
        Self {
            index: Index::new(words, letters),
            rows,
            letters,
            features,
            words: real,
            background_cost: penalty * BACKGROUND_DISCOUNT * (real / background.max(1.0)).ln_1p(),
            surcharge: if background > 0.0 { SURCHARGE } else { 0.0 },
            penalty,
            steps,
        }
    }

    /// Whether there are more features than the subsequences.
    pub fn has_factors(&self) -> bool {
        self.features != Some(Features::Subsequences)
    }

    pub fn column(&self, pattern: &Pattern) -> Rc<Column> {
        Rc::new(Column {
            rows: self.index.matches(pattern),
            pattern: pattern.clone(),
        })
    }

    pub fn spend(&self, steps: usize) {
        self.steps.spent.update(|spent| spent + steps as u64);
    }

    pub fn spent(&self) -> u64 {
        self.steps.spent.get()
    }

    /// Whether the search must wind up: it has no steps left, or is cancelled.
    pub fn is_spent(&self) -> bool {
        self.steps.are_spent()
    }
}

/// The steps that searches may still take, each about a nanosecond. Counting steps and not time
/// makes the result the same on any machine.
pub(super) struct Steps<'a> {
    spent: Cell<u64>,
    allowed: u64,
    context: &'a Context,
}

impl<'a> Steps<'a> {
    pub fn are_spent(&self) -> bool {
        self.spent.get() >= self.allowed || self.context.check().is_err()
    }

    /// For a search on `rows`, of which the first `seen` are not new. Fails if it could pass the limit on memory.
    pub fn for_rows(rows: &[Row], seen: usize, context: &'a Context) -> Result<Self, Error> {
        let lengths = rows.iter().map(|row| row.word.len() + 1);
        let (letters, longest) = (lengths.clone().sum(), lengths.max().unwrap_or(0));
        let bytes = Index::bytes(letters, longest)
            + Text::BYTES_PER_LETTER * letters
            + ROW_BYTES * rows.len();
        context.reserve(bytes, "the search for a rule")?;
        let share = 1.0 - seen as f64 / rows.len().max(1) as f64;
        let allowed = share.max(0.25) * (LEAST_STEPS + STEPS_PER_LETTER * letters as u64) as f64;
        Ok(Self {
            spent: Cell::new(0),
            allowed: allowed as u64,
            context,
        })
    }
}
