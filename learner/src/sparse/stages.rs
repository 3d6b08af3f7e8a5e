//! Fits a rule to ever more words, then tightens it.

use itertools::Itertools;
use linsep_automata::{Context, Error, Word};
use rand_chacha::ChaCha8Rng;

use super::data::{Allowance, Data, Row};
use super::rule::Rule;
use super::search::Search;
use super::shadows;

/// A large sample is learned in stages, from this many words up, each starting from the last rule.
const FIRST_STAGE: usize = 1500;
const STAGE_GROWTH: usize = 8;
/// How often the rule may be tightened against new shadows.
const TIGHTENINGS: usize = 8;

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
    shadows: Vec<(Word, bool)>,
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
            shadows: Vec::new(),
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
                let allowance = Allowance::for_rows(rows, self.context)?;
                let data = Data::new(rows.to_vec(), self.letters, &allowance);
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
        // Shadows choose among rules that fit. They may undo a fit to noise, but never an exact one.
        let errors = self.errors(&self.best, rows)?;
        let (_, majority_errors) = Rule::majority(rows.iter().map(|row| row.label));
        let tolerated = errors.max((errors + errors / 4).min(majority_errors));
        let allowance = Allowance::for_rows(rows, self.context)?;
        let mut rounded = self.best.clone();
        for _ in 0..TIGHTENINGS {
            let (earlier, rng) = (std::mem::take(&mut self.shadows), &mut self.rng);
            let Some(cast) = shadows::cast(&rounded, rows, self.letters, &allowance, earlier, rng)
            else {
                break;
            };
            self.shadows = cast;
            let all = shadows::with_shadows(rows, &self.shadows);
            let data = Data::new(all, self.letters, &allowance);
            let tighter = self.search(&data)?;
            if tighter.cost > self.rule.moved_to(&data).fitted(&data).cost - data.thrift {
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
