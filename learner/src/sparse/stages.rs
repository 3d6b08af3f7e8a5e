//! Fits a rule to ever more words, then tightens it.

use itertools::Itertools;
use linsep_automata::{Context, Error, Word};
use rand_chacha::ChaCha8Rng;

use super::background;
use super::constants::{FIRST_STAGE, STAGE_GROWTH, TIGHTENINGS};
use super::data::{Data, Row, Steps};
use super::rule::Rule;
use super::search::Search;

/// A search that can be resumed with more words.
pub(super) struct Stages<'a> {
    letters: usize,
    conjunctions: bool,
    rng: ChaCha8Rng,
    context: &'a Context,
    /// Where the search stands, with real weights.
    rule: Rule,
    /// The best rule so far, with integer weights.
    best: Rule,
    /// The number of rows that it has seen.
    seen: usize,
    background: Vec<(Word, bool)>,
}

impl<'a> Stages<'a> {
    pub fn new(letters: usize, conjunctions: bool, rng: ChaCha8Rng, context: &'a Context) -> Self {
        Self {
            letters,
            conjunctions,
            rng,
            context,
            rule: Rule::constant(),
            best: Rule::constant(),
            seen: 0,
            background: Vec::new(),
        }
    }

    /// The best rule for `rows`, which are in random order and start with those of the last call.
    pub fn fit(&mut self, rows: &[Row]) -> Result<Rule, Error> {
        let smaller =
            |&size: &usize| (size > 2 * FIRST_STAGE).then(|| FIRST_STAGE.max(size / STAGE_GROWTH));
        let sizes = std::iter::successors(Some(rows.len()), smaller);
        let sizes = sizes.take_while(|&size| size > self.seen).collect_vec();
        for &size in sizes.iter().rev() {
            let rows = &rows[..size];
            if self.errors(&self.best, rows)? > 0 {
                let steps_left = Steps::for_rows(rows, self.context)?;
                let data = Data::new(rows.to_vec(), self.letters, &steps_left);
                self.rule = self.search(&data)?;
                self.best = self.rule.clone().rounded(&data);
            }
            self.seen = size;
        }
        if !sizes.is_empty() {
            self.tighten(rows)?;
        }
        Ok(self.best.clone())
    }

    fn errors(&self, rule: &Rule, rows: &[Row]) -> Result<usize, Error> {
        Ok(rule.wrong(rows.iter().copied(), self.context)?.len())
    }

    fn search(&self, data: &Data) -> Result<Rule, Error> {
        let conjunctions = self.conjunctions;
        Search { data, conjunctions }.run(self.rule.moved_to(data), self.context)
    }

    fn tighten(&mut self, rows: &[Row]) -> Result<(), Error> {
        // The background chooses among rules that fit. It may undo a fit to noise, but never an exact one.
        let errors = self.errors(&self.best, rows)?;
        let (_, majority_errors) = Rule::majority(rows.iter().map(|row| row.label));
        let tolerated = errors.max((errors + errors / 4).min(majority_errors));
        let steps_left = Steps::for_rows(rows, self.context)?;
        let mut rounded = self.best.clone();
        for _ in 0..TIGHTENINGS {
            let (earlier, rng) = (std::mem::take(&mut self.background), &mut self.rng);
            let Some(drawn) =
                background::draw(&rounded, rows, self.letters, &steps_left, earlier, rng)
            else {
                break;
            };
            self.background = drawn;
            let all = background::with_background(rows, &self.background);
            let data = Data::new(all, self.letters, &steps_left);
            let tighter = self.search(&data)?;
            if tighter.cost > self.rule.moved_to(&data).fitted(&data).cost - data.penalty {
                break;
            }
            rounded = tighter.clone().rounded(&data);
            self.rule = tighter;
            if rounded.errors(&data) <= tolerated {
                self.best = rounded.clone();
            }
        }
        self.context.check()
    }
}
