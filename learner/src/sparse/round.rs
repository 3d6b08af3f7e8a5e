//! From real weights to small integers.

use itertools::Itertools;

use super::constants::{CASE_WEIGHT, DIGIT_NATS, MAX_SCALE, MAX_TABULATED};
use super::data::{Data, Tally};
use super::index::ones;
use super::pattern::Pattern;
use super::rule::{Group, Literal, Rule};

/// Integer weights, judged by their verdicts alone.
struct Rounding<'a> {
    groups: &'a [Group],
    data: &'a Data<'a>,
    error_cost: f64,
}

impl Rounding<'_> {
    /// Sets the best bias, and returns the cost in nats of the verdicts and of the weights' digits.
    fn settle(&self, weights: &mut [f64]) -> f64 {
        weights[0] = 0.0;
        let score = |group: &Group| group.terms().map(|term| weights[term]).sum::<f64>() as i64;
        let costs = |group: &Group| {
            let [rejected, accepted, low, high] = group.tally;
            let background = self.data.background_cost;
            let if_rejected = accepted * self.error_cost + low * background;
            (
                score(group),
                if_rejected,
                rejected * self.error_cost + high * background,
            )
        };
        let levels = self
            .groups
            .iter()
            .map(costs)
            .sorted_unstable_by_key(|level| level.0);
        let levels = levels.collect_vec();
        let mut cost: f64 = levels.iter().map(|level| level.2).sum();
        let mut best = (cost, 1 - levels[0].0);
        for level in levels.chunk_by(|a, b| a.0 == b.0) {
            cost += level.iter().map(|level| level.1 - level.2).sum::<f64>();
            if cost < best.0 {
                best = (cost, -level[0].0);
            }
        }
        let digits: f64 = weights.iter().map(|weight| weight.abs().ln_1p()).sum();
        weights[0] = best.1 as f64;
        best.0 + DIGIT_NATS * self.data.penalty * digits
    }
}

impl Rule {
    /// The rule with the smallest integer weights that give about the same verdicts.
    pub fn rounded(self, data: &Data) -> Self {
        let (groups, _) = self.groups(data);
        let mut rule = self.rounded_to(&groups, data);
        rule.terms
            .retain(|term| term.literals.is_empty() || term.weight != 0.0);
        rule.without_conjunctions(data).unwrap_or(rule)
    }

    /// A rule with the same verdict on every word and one term for each feature, if the fit to
    /// its truth table is one.
    fn without_conjunctions(&self, data: &Data) -> Option<Self> {
        let features = self.features();
        if self.is_linear() || features.len() > MAX_TABULATED {
            return None;
        }
        let case = |case: u64| {
            let present = ones(case)
                .map(|feature| &features[feature].pattern)
                .collect_vec();
            let occurs = |part: &Pattern| present.iter().any(|whole| whole.implies(part));
            // A word that has one feature has all of its parts too.
            let is_possible =
                features.iter().filter(|one| occurs(&one.pattern)).count() == present.len();
            let mut tally = Tally::default();
            tally[usize::from(self.accepts_given(occurs))] = CASE_WEIGHT;
            is_possible.then_some(Group {
                terms: case << 1 | 1,
                tally,
            })
        };
        let table = (0..1 << features.len()).filter_map(case).collect_vec();
        let add = |rule: Rule, feature| rule.with(vec![Literal::new(feature, true)], 0.0);
        let linear = features.iter().fold(Rule::constant(), add);
        let linear = linear.fitted_to(&table, data).rounded_to(&table, data);
        let agrees = |case: &Group| (linear.score(case) > 0.0) == (case.tally[1] > 0.0);
        table.iter().all(agrees).then_some(linear)
    }

    fn rounded_to(mut self, groups: &[Group], data: &Data) -> Self {
        let rounding = Rounding {
            groups,
            data,
            error_cost: (1.0 / self.noise - 1.0).ln() + data.surcharge,
        };
        let real = self.weights();
        let largest = real[1..]
            .iter()
            .fold(1e-9f64, |most, weight| most.max(weight.abs()));
        let scaled = |scale: u32| {
            let round = |weight: &f64| (weight / largest * f64::from(scale)).round();
            let mut weights = real.iter().map(round).collect_vec();
            (rounding.settle(&mut weights), weights)
        };
        let roundings = (1..=MAX_SCALE).map(scaled);
        if let Some((_, weights)) = roundings.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.set_weights(&weights);
        }
        self
    }
}
