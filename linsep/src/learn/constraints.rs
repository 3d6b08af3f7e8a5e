//! The constraints of a lexicon with exceptions, for a program and for a person.

use itertools::Itertools;
use linsep_automata::{Feature, FeatureGroup};
use linsep_learner::forbidden::WeightedConstraints;
use linsep_learner::hyperplane::decimal;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::table::{Align, aligned};

const ROWS_SHOWN: usize = 15;
/// A piece is shown only if at most this share of the expected words have it.
const MOST_OBSERVED: f64 = 0.5;
/// A group is shown only if its [`evidence`](Row::evidence) is at least this.
const LEAST_EVIDENCE: f64 = 3.0;

/// A piece that fewer words of a lexicon have than its letters predict.
///
/// ```
/// use linsep::{Context, Dataset, ForbiddenOptions, Found, Learner};
///
/// let lexicon = Dataset::from_strings(["sasas", "zazaz"].repeat(20), Default::default());
/// let learner = Learner::new(ForbiddenOptions { exceptions: true, ..Default::default() });
/// let found = learner.fit(&lexicon, &Context::default())?.found;
/// let Found::Forbidden { constraints: Some(constraints), .. } = found else { unreachable!() };
/// assert_eq!((&*constraints[0].feature, constraints[0].observed), ("sz", 0));
/// # Ok::<(), linsep::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LexiconConstraint {
    /// The piece, as in a `pt:` formula.
    pub feature: String,
    /// The number of words that have it.
    pub observed: usize,
    /// The number that are expected to.
    pub expected: f64,
    /// What it adds to the score: ln((observed + 1) / (expected + 1)), to three decimals.
    pub weight: f64,
}

impl LexiconConstraint {
    pub(super) fn all(found: &WeightedConstraints) -> Vec<Self> {
        let plane = &found.hyperplane;
        let written = found.constraints.iter().map(|one| Self {
            feature: one.feature.show(plane.alphabet(), plane.spelling()),
            observed: one.observed,
            expected: one.expected,
            weight: one.weight.to_f64().value(),
        });
        written.collect()
    }
}

/// A group of pieces, with the sums of their counts.
struct Row {
    group: FeatureGroup,
    observed: usize,
    expected: f64,
}

impl Row {
    /// The log of how much likelier the count O is under a Poisson law of mean O than of mean E, less
    /// the log of the number of groups with as many of the `letters` at each place. The group was
    /// picked for being rare, but chance gives any of those groups the evidence e with probability at
    /// most exp(−e), by Chernoff's bound and the union bound.
    fn evidence(&self, letters: usize) -> f64 {
        let (observed, expected) = (self.observed as f64, self.expected);
        // The logs of the factors of C(letters, size).
        let choices = |size| (1..=size).map(move |i| ((letters + 1 - i) as f64 / i as f64).ln());
        let groups: f64 = (self.group.places().iter())
            .flat_map(|set| choices(set.len()))
            .sum();
        expected - observed + observed * (observed.max(1.0) / expected).ln() - groups
    }
}

/// The groups of rare pieces, the strongest evidence first.
fn rows(found: &WeightedConstraints) -> Vec<Row> {
    let rare = found
        .constraints
        .iter()
        .filter(|one| one.observed as f64 <= MOST_OBSERVED * one.expected);
    let counts: FxHashMap<Feature, _> = rare
        .map(|one| {
            (
                one.feature.clone().without_tier(),
                (one.observed, one.expected),
            )
        })
        .collect();
    let row = |group: FeatureGroup| Row {
        observed: group.features().map(|one| counts[&one].0).sum(),
        expected: group.features().map(|one| counts[&one].1).sum(),
        group,
    };
    let letters = (found.constraints.iter()).flat_map(|one| one.feature.letters());
    let letters = letters.unique().count();
    let rows = FeatureGroup::partition(counts.keys().sorted())
        .into_iter()
        .map(row);
    rows.filter(|row| row.evidence(letters) >= LEAST_EVIDENCE)
        .sorted_by(|x, y| y.evidence(letters).total_cmp(&x.evidence(letters)))
        .collect()
}

/// A table of the strongest constraints, and how they make a score.
pub fn explain(found: &WeightedConstraints) -> String {
    let bias = decimal(&found.bias);
    let score = format!(
        "A word starts at {bias}, adds ln((O + 1)/(E + 1)) for each rare piece, and is accepted above 0."
    );
    let (rows, plane) = (rows(found), &found.hyperplane);
    if rows.is_empty() {
        return format!("No piece is clearly rarer than expected.\n  {score}");
    }
    let mut table = vec![["observed", "expected", "O/E", "avoided"].map(String::from)];
    table.extend(rows.iter().take(ROWS_SHOWN).map(|row| {
        [
            row.observed.to_string(),
            format!("{:.1}", row.expected),
            format!("{:.2}", row.observed as f64 / row.expected),
            row.group.show(plane.alphabet(), plane.spelling()),
        ]
    }));
    let alignments = [Align::Right, Align::Right, Align::Right, Align::Left];
    let mut table = aligned(&table, &alignments, "    ");
    if rows.len() > ROWS_SHOWN {
        table += &format!("\n    … and {} more", rows.len() - ROWS_SHOWN);
    }
    format!("The strongest constraints:\n{table}\n  {score}")
}
