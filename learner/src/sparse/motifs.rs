//! For labels that no short rule explains: a list of motifs, weighed by logistic regression.
//!
//! Motifs join the list one by one, each the one that saves the most nats to second order, so one
//! run gives a list of every size. The size is chosen by cross-validation.

use itertools::Itertools;
use linsep_automata::{Context, Error};

use super::constants::{
    FOLDS, GRADES, MAX_MOTIF_ENTRIES, MAX_MOTIFS, MOTIF_NATS, MOTIF_PATIENCE, MOTIF_RIDGES,
    MOTIF_SUPPORT, MOTIF_SWEEPS, SHORTLIST,
};
use super::data::{Column, Data};
use super::factors::Text;
use super::index::members;
use super::master::sigmoid;
use super::pattern::Pattern;
use super::rule::{Literal, Rule};

/// What a motif asks of a word.
enum Motif {
    Factor(Pattern),
    /// A term of the best rule, which may have gaps and conjunctions.
    Term(Vec<Literal>),
}

/// The motifs to choose from, each with the rows that have it.
pub(super) struct Candidates<'a> {
    data: &'a Data<'a>,
    motifs: Vec<(Motif, Vec<u32>)>,
    context: &'a Context,
}

/// What cross-validation chose, and how lists of that kind did on held-out rows.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    size: usize,
    ridge: f64,
    cost: f64,
    pub errors: usize,
}

impl<'a> Candidates<'a> {
    /// The terms of `rule`, and the factors that are not too rare.
    pub fn new(data: &'a Data<'a>, rule: &Rule, context: &'a Context) -> Result<Self, Error> {
        let text = Text::new(data.rows.iter().map(|row| row.word), data.letters);
        let mut support = MOTIF_SUPPORT.max(data.rows.len() / MAX_MOTIFS / 2);
        loop {
            let (mut motifs, mut entries) = (Vec::new(), 0);
            text.walk(support, &mut |node| {
                let mut by_times: Vec<Vec<u32>> = Vec::new();
                for (row, earlier) in node.occurrences() {
                    by_times.resize(by_times.len().max(earlier + 1), Vec::new());
                    by_times[earlier].push(row as u32);
                }
                let goes_on = data.has_factors() && by_times[0].len() >= support;
                for (times, rows) in (1..).zip(by_times) {
                    let pattern = node.pattern(times);
                    let is_allowed = data.has_factors() || pattern.is_subsequence();
                    if is_allowed && (support..data.rows.len()).contains(&rows.len()) {
                        entries += rows.len() + 8 * size_of::<Motif>() / size_of::<u32>();
                        motifs.push((Motif::Factor(pattern), rows));
                    }
                }
                goes_on && entries < MAX_MOTIF_ENTRIES && context.check().is_ok()
            });
            context.check()?;
            if entries < MAX_MOTIF_ENTRIES {
                for term in &rule.moved_to(data).terms[1..] {
                    let rows = members(&term.rows(data)).map(|row| row as u32).collect();
                    motifs.push((Motif::Term(term.literals.clone()), rows));
                }
                return Ok(Self {
                    data,
                    motifs,
                    context,
                });
            }
            support *= 4;
        }
    }

    /// The size and the ridge at which the loss on held-out rows, with [`MOTIF_NATS`] for each
    /// motif, is least.
    pub fn choose(&self) -> Result<Choice, Error> {
        let mut best = Choice {
            size: 0,
            ridge: MOTIF_RIDGES[0],
            cost: f64::MAX,
            errors: 0,
        };
        for ridge in MOTIF_RIDGES {
            let mut folds = (0..FOLDS)
                .map(|fold| List::new(self, ridge, Some(fold)))
                .collect_vec();
            let mut record = (f64::MAX, 0);
            for size in sizes(MAX_MOTIFS) {
                if size > record.1 * 3 / 2 + MOTIF_PATIENCE {
                    break;
                }
                self.context.report("motifs", size as u64, None)?;
                let (mut cost, mut errors) = (MOTIF_NATS * size as f64, 0);
                for list in &mut folds {
                    list.grow_to(size);
                    for margin in list.held_out_margins() {
                        cost -= sigmoid(margin).ln();
                        errors += usize::from(margin <= 0.0);
                    }
                }
                if cost < record.0 {
                    record = (cost, size);
                }
                if cost < best.cost {
                    best = Choice {
                        size,
                        ridge,
                        cost,
                        errors,
                    };
                }
            }
        }
        Ok(best)
    }

    /// The list for all the rows, with weights in units of 1/[`GRADES`] nats.
    pub fn rule(&self, choice: Choice) -> Result<Rule, Error> {
        let mut list = List::new(self, choice.ridge, None);
        for size in sizes(choice.size) {
            self.context.check()?;
            list.grow_to(size);
        }
        list.descend(4 * MOTIF_SWEEPS);
        let mut rule = Rule::constant();
        rule.terms[0].weight = (list.bias * GRADES).round();
        for &(motif, weight) in &list.weights {
            let literals = match &self.motifs[motif].0 {
                Motif::Term(literals) => literals.clone(),
                Motif::Factor(pattern) => vec![Literal::new(&Column::unmatched(pattern), true)],
            };
            rule = rule.with(literals, (weight * GRADES).round());
        }
        Ok(rule.tidied())
    }
}

/// 0, 1, 2, …, in steps of about a tenth.
fn sizes(most: usize) -> impl Iterator<Item = usize> {
    let next = move |&size: &usize| (size < most).then(|| most.min(size + 1 + size / 10));
    std::iter::successors(Some(0), next)
}

/// A logistic regression on some of the candidates.
struct List<'a> {
    candidates: &'a Candidates<'a>,
    ridge: f64,
    bias: f64,
    weights: Vec<(usize, f64)>,
    /// By row: its label and its share in the loss, 0 or 1.
    targets: Vec<[f32; 2]>,
    /// By row: e to the minus its score.
    odds: Vec<f32>,
}

impl<'a> List<'a> {
    /// An empty list, which is not fitted to the rows of `fold`.
    fn new(candidates: &'a Candidates<'a>, ridge: f64, fold: Option<usize>) -> Self {
        let rows = &candidates.data.rows;
        // Copies of a word share a fold.
        let hash = |word| std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, word);
        let is_used = |word| Some((hash(word) >> 8) as usize % FOLDS) != fold;
        let targets = rows
            .iter()
            .map(|row| [row.label, is_used(row.word)].map(f32::from));
        let mut list = Self {
            candidates,
            ridge,
            bias: 0.0,
            weights: Vec::new(),
            targets: targets.collect(),
            odds: vec![1.0; rows.len()],
        };
        list.descend(MOTIF_SWEEPS);
        list
    }

    /// For each row of the fold, the log odds of its own label.
    fn held_out_margins(&self) -> impl Iterator<Item = f64> {
        let rows = (self.targets.iter().zip(&self.odds)).filter(|([_, share], _)| *share == 0.0);
        rows.map(|([label, _], odds)| f64::from((1.0 - 2.0 * label) * odds.ln()))
    }

    /// The first two derivatives of a row's log likelihood by its score, the second negated.
    fn slopes(&self, row: usize) -> [f32; 2] {
        let ([label, share], chance) = (self.targets[row], 1.0 / (1.0 + self.odds[row]));
        [share * (label - chance), share * chance * (1.0 - chance)]
    }

    /// Newton's step for a weight on `rows`, kept to where the quadratic model holds.
    fn step(&self, rows: impl Iterator<Item = u32>, weight: f64, ridge: f64) -> f64 {
        let [pull, bend] = total(rows.map(|row| self.slopes(row as usize)));
        ((pull - ridge * weight) / (bend + ridge)).clamp(-1.5, 1.5)
    }

    fn shift(&mut self, rows: impl Iterator<Item = u32>, step: f64) {
        let factor = (-step).exp() as f32;
        rows.for_each(|row| self.odds[row as usize] *= factor);
    }

    fn refit(&mut self, position: usize) {
        let (motif, weight) = self.weights[position];
        let rows = self.candidates.motifs[motif].1.iter().copied();
        let step = self.step(rows.clone(), weight, self.ridge);
        self.weights[position].1 += step;
        self.shift(rows, step);
    }

    fn refit_bias(&mut self) {
        let all = 0..self.odds.len() as u32;
        let step = self.step(all.clone(), self.bias, 0.01);
        self.bias += step;
        self.shift(all, step);
    }

    /// Coordinate descent.
    fn descend(&mut self, sweeps: usize) {
        for _ in 0..sweeps {
            (0..self.weights.len()).for_each(|position| self.refit(position));
            self.refit_bias();
        }
    }

    /// Adds the best motifs. One pass over the candidates gives a shortlist for them all.
    fn grow_to(&mut self, size: usize) {
        let (motifs, ridge) = (&self.candidates.motifs, self.ridge);
        let slopes = (0..self.odds.len())
            .map(|row| self.slopes(row))
            .collect_vec();
        let all = total(slopes.iter().copied());
        // The nats that a new weight saves, g²/2h, if the bias moves with it.
        let saving = |[pull, bend]: [f64; 2]| {
            let share = bend / all[1];
            (pull - share * all[0]).powi(2) / (2.0 * (bend * (1.0 - share) + ridge))
        };
        let first_look = |(_, rows): &(Motif, Vec<u32>)| {
            saving(total(rows.iter().map(|&row| slopes[row as usize])))
        };
        let wanted = size.saturating_sub(self.weights.len());
        let ranked = motifs.iter().map(first_look).enumerate();
        let ranked = ranked.k_largest_by(SHORTLIST * wanted, |a, b| a.1.total_cmp(&b.1));
        let is_new = |motif: &usize| self.weights.iter().all(|listed| listed.0 != *motif);
        let mut shortlist = ranked.map(|(motif, _)| motif).filter(is_new).collect_vec();
        for _ in 0..wanted {
            let now = |&motif: &usize| {
                saving(total(
                    motifs[motif].1.iter().map(|&row| self.slopes(row as usize)),
                ))
            };
            let Some(best) = shortlist.iter().map(now).position_max_by(f64::total_cmp) else {
                break;
            };
            self.weights.push((shortlist.swap_remove(best), 0.0));
            for _ in 0..2 {
                self.refit(self.weights.len() - 1);
                self.refit_bias();
            }
        }
        self.descend(MOTIF_SWEEPS);
    }
}

fn total(pairs: impl Iterator<Item = [f32; 2]>) -> [f64; 2] {
    let add = |[a, b]: [f64; 2], [x, y]: [f32; 2]| [a + f64::from(x), b + f64::from(y)];
    pairs.fold([0.0; 2], add)
}
