//! Upward-closed languages as the states of one growing minimal automaton.
//!
//! A language is *upward closed* if inserting letters into its words never leads out of it. Its
//! *residual* by a letter a is a⁻¹L = {w : aw ∈ L}. That is upward closed too, and includes L. So
//! the minimal automaton has no cycle but loops, and only the language of all words has ε.
//!
//! Any other such language is thus determined by its *row*: its residual by each letter, which is
//! either itself or a larger language. Each row is stored once, as in a binary decision diagram. So
//! equal languages have equal numbers, and unions can be remembered. They are computed by
//!
//! > a⁻¹(K ∪ L) = a⁻¹K ∪ a⁻¹L,
//!
//! and intersections likewise.

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

use crate::groups::Groups;
use crate::{Context, Error, Letter, Meter};

pub(super) const TASK: &str = "the upward closure";

/// A language in a [`LanguageStore`]. Its other residuals have lower numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct LanguageId(u32);

pub(super) const EMPTY: LanguageId = LanguageId(0);
pub(super) const ALL: LanguageId = LanguageId(1);
/// In a row, the language itself, which has no number yet while its row is made.
pub(super) const LOOP: LanguageId = LanguageId(u32::MAX);
/// What a remembered union counts for in the limit, beside the row that was made for it.
const CELLS_PER_UNION: usize = 6;
/// The steps charged for each entry of the automata that are built.
const STEPS_PER_CELL: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct LanguageStore {
    /// The row of each language, by number.
    rows: Groups<LanguageId>,
    by_row: HashTable<u32>,
    /// The unions that have been computed, with the lower number first.
    unions: FxHashMap<(LanguageId, LanguageId), LanguageId>,
    intersections: FxHashMap<(LanguageId, LanguageId), LanguageId>,
    /// The row that is being made.
    new_row: Vec<LanguageId>,
    pub(super) context: Context,
    /// The cells that a budget leaves room for, and the error for passing them.
    allowance: Option<(usize, Error)>,
}

impl LanguageStore {
    /// A store that holds [`EMPTY`] and [`ALL`].
    pub(super) fn new(letter_count: usize, context: &Context) -> Self {
        let only_loops = vec![LOOP; letter_count];
        let mut rows = Groups::default();
        for _ in [EMPTY, ALL] {
            rows.push(only_loops.iter().copied());
        }
        Self {
            rows,
            by_row: HashTable::new(),
            unions: FxHashMap::default(),
            intersections: FxHashMap::default(),
            new_row: only_loops,
            context: context.clone(),
            allowance: None,
        }
    }

    /// A store that may grow as far as `meter` can pay for. [`charge`](Self::charge) pays.
    pub(super) fn within(letter_count: usize, meter: &Meter) -> Self {
        let mut store = Self::new(letter_count, meter.context());
        store.allow(meter);
        store
    }

    /// Lets the store grow by as much as `meter` can pay for, and no more.
    pub(super) fn allow(&mut self, meter: &Meter) {
        let more = meter.left() as usize / STEPS_PER_CELL;
        self.allowance = Some((self.cell_count() + more, meter.exhausted()));
    }

    /// Spends the steps for all that has been stored.
    pub(super) fn charge(&self, meter: &mut Meter) -> Result<(), Error> {
        meter.work([self.cell_count(), STEPS_PER_CELL])
    }

    /// The language without ε that has these residuals, each of which includes it.
    pub(super) fn with_row(&mut self, row: &[LanguageId]) -> Result<LanguageId, Error> {
        self.new_row.copy_from_slice(row);
        self.number_new_row()
    }

    /// The words w with `letter`·w in `language`.
    #[inline]
    pub(super) fn residual(&self, language: LanguageId, letter: Letter) -> LanguageId {
        match self.row(language)[letter.index()] {
            LOOP => language,
            residual => residual,
        }
    }

    /// `language` ∪ A*·`letter`·`rest`, where A is the alphabet.
    pub(super) fn add(
        &mut self,
        language: LanguageId,
        letter: Letter,
        rest: LanguageId,
    ) -> Result<LanguageId, Error> {
        if rest == EMPTY {
            return Ok(language);
        }
        self.new_row.fill(LOOP);
        self.new_row[letter.index()] = rest;
        let added = self.number_new_row()?;
        self.union(language, added)
    }

    pub(super) fn union(
        &mut self,
        left: LanguageId,
        right: LanguageId,
    ) -> Result<LanguageId, Error> {
        self.combine::<true>(left, right)
    }

    pub(super) fn intersection(
        &mut self,
        left: LanguageId,
        right: LanguageId,
    ) -> Result<LanguageId, Error> {
        self.combine::<false>(left, right)
    }

    /// The union or the intersection. It may need one for each pair of their residuals, and keeps
    /// those on a stack.
    fn combine<const IS_UNION: bool>(
        &mut self,
        left: LanguageId,
        right: LanguageId,
    ) -> Result<LanguageId, Error> {
        if let Some(known) = self.known::<IS_UNION>(left, right) {
            return Ok(known);
        }
        // The rows that are being made lie end to end. Each waits for the result of the next one.
        let width = self.new_row.len();
        let (mut pending, mut rows) = (Vec::new(), Vec::with_capacity(4 * width));
        let (mut pair, mut start) = ((left, right), 0);
        loop {
            while rows.len() < start + width {
                let letter = Letter((rows.len() - start) as u32);
                let next = (self.residual(pair.0, letter), self.residual(pair.1, letter));
                if next == pair {
                    rows.push(LOOP);
                } else if let Some(known) = self.known::<IS_UNION>(next.0, next.1) {
                    rows.push(known);
                } else {
                    pending.push((pair, start));
                    (pair, start) = (next, rows.len());
                }
            }
            let result = self.with_row(&rows[start..])?;
            let results = match IS_UNION {
                true => &mut self.unions,
                false => &mut self.intersections,
            };
            results.insert(ordered(pair.0, pair.1), result);
            rows.truncate(start);
            rows.push(result);
            match pending.pop() {
                Some(waiting) => (pair, start) = waiting,
                None => return Ok(result),
            }
        }
    }

    /// The size of the store, in entries of a transition table.
    fn cell_count(&self) -> usize {
        let remembered = self.unions.len() + self.intersections.len();
        self.rows.item_count() + remembered * (self.new_row.len() + CELLS_PER_UNION)
    }

    #[inline]
    fn row(&self, language: LanguageId) -> &[LanguageId] {
        self.rows.get(language.0 as usize)
    }

    /// The result, if it is remembered or one language plainly includes the other.
    #[inline]
    fn known<const IS_UNION: bool>(
        &self,
        left: LanguageId,
        right: LanguageId,
    ) -> Option<LanguageId> {
        let (smaller, larger) = match ordered(left, right) {
            (EMPTY, other) => (EMPTY, other),
            // A language is included in its residuals.
            (low, high) if low == ALL || low == high || self.row(high).contains(&low) => {
                (high, low)
            }
            pair if IS_UNION => return self.unions.get(&pair).copied(),
            pair => return self.intersections.get(&pair).copied(),
        };
        Some(if IS_UNION { larger } else { smaller })
    }

    /// The language without ε whose residuals are `self.new_row`.
    fn number_new_row(&mut self) -> Result<LanguageId, Error> {
        self.context.admit(0, self.cell_count(), TASK)?;
        if let Some((most_cells, error)) = &self.allowance
            && self.cell_count() > *most_cells
        {
            return Err(error.clone());
        }
        // The language may equal one of the residuals that the row names by number. That one then
        // has the others as its own residuals, so it is the one with the highest number.
        let row = || self.new_row.iter().copied();
        let highest = row().filter(|&it| it != LOOP).max().unwrap_or(EMPTY);
        let row_if_equal = row().map(|it| if it == highest { LOOP } else { it });
        if highest != ALL && row_if_equal.eq(self.row(highest).iter().copied()) {
            return Ok(highest);
        }
        Ok(LanguageId(
            self.rows.intern(&mut self.by_row, &self.new_row),
        ))
    }
}

fn ordered(left: LanguageId, right: LanguageId) -> (LanguageId, LanguageId) {
    (left.min(right), left.max(right))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_new_union_counts_towards_the_limit() {
        let mut store = LanguageStore::new(4, &Context::default());
        let [a, b] = [0, 1].map(|letter| store.add(EMPTY, Letter(letter), ALL).unwrap());
        let aa = store.add(EMPTY, Letter(0), a).unwrap();
        for (other, union) in [(aa, a), (a, a), (ALL, ALL), (EMPTY, a)] {
            assert_eq!(store.union(a, other), Ok(union));
        }
        assert_eq!(store.cell_count(), 5 * 4);
        assert_eq!(store.union(a, b), store.union(b, a));
        assert_eq!(store.cell_count(), 6 * 4 + (4 + CELLS_PER_UNION));
    }
}
