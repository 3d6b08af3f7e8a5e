//! The sparse learner: a short hyperplane with small integer weights, by column generation.
//!
//! It looks for the rule that describes the labels in the fewest nats, those of the rule included.
//! A master problem weighs the terms at hand, and its duals lead a beam search over subsequences to
//! the next term. Among the rules that fit, the one that makes the sample most likely wins.

mod data;
mod formula;
mod index;
mod leaps;
mod master;
mod moves;
mod price;
mod pricing;
mod round;
mod rule;
mod search;
mod shadows;

use itertools::Itertools;
use linsep_automata::{Alphabet, Word};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::Hyperplane;
use data::{Allowance, Data, Row};
use rule::Rule;
use search::Search;

/// A large sample is learned in stages, from this many words up, each starting from the last rule.
const FIRST_STAGE: usize = 1500;
const STAGE_GROWTH: usize = 8;
/// How often the rule may be tightened against new shadows.
const TIGHTENINGS: usize = 8;
/// A formula with more literals is harder to read than the weights.
const READABLE_LITERALS: usize = 60;
/// The greatest share of wrong labels that is put down to noise.
const MAX_WRONG_SHARE: f64 = 0.1;
/// See [`Fit::Tower`].
const MAX_TOWER: usize = 5;

/// What the sparse learner found.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The rule, with integer weights.
    pub hyperplane: Hyperplane,
    /// The same language in the syntax of [`linsep_automata::Formula`], if that is short.
    pub formula: Option<String>,
    /// The positions of the examples whose labels the rule contradicts.
    pub wrong: Vec<usize>,
    /// Whether the rule explains the sample.
    pub fit: Fit,
}

/// Whether a short hyperplane fits a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// One does, but for labels few enough to be noise: at most a tenth of them, and fewer than the
    /// rarer label has.
    Good,
    /// The best rule found gets more wrong.
    Poor,
    /// The rule is not short: it counts, with this many subsequences, each within the next, whose
    /// weights alternate in sign. A language that is not piecewise testable has such towers of
    /// every height, so the rule may fail on longer words.
    Tower(usize),
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The examples in use so far.
    pub words: usize,
    /// The terms of the best rule so far.
    pub terms: usize,
    /// The examples in use that it gets wrong.
    pub wrong: usize,
}

/// Learns a short hyperplane from labelled words, a few per cent of which may be mislabelled.
///
/// The work is bounded and about linear in the sample's total length. The same input and `seed`
/// give the same result.
///
/// # Panics
/// If a letter is outside the alphabet.
///
/// ```
/// use linsep_automata::{Formula, Context};
/// let target = Formula::parse("ab & !cc")?.to_dfa(&Context::default())?;
/// let labelled = |word: Vec<_>| (word.clone(), target.accepts(&word));
/// let examples: Vec<_> = target.alphabet().words().take(300).map(labelled).collect();
///
/// let learned = linsep_learner::sparse::learn(target.alphabet(), &examples, 0, |_| ());
/// assert_eq!(learned.formula.as_deref(), Some("ab & !cc"));
/// assert_eq!(learned.hyperplane.to_dfa(&Context::default())?, target);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn learn(
    alphabet: &Alphabet,
    examples: &[(Word, bool)],
    seed: u64,
    mut progress: impl FnMut(Progress),
) -> Learned {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let rows = examples.iter().map(|(word, label)| Row {
        word,
        label: *label,
        shadow: false,
    });
    let mut rows = rows.collect_vec();
    rows.shuffle(&mut rng);

    let mut attempt = |conjunctions| {
        let rule = find_rule(&rows, alphabet.len(), conjunctions, &mut rng, &mut progress);
        Some((rule.hyperplane(alphabet)?, rule))
    };
    let (hyperplane, rule) = (attempt(true).or_else(|| attempt(false)))
        .expect("a rule without conjunctions is a hyperplane as it stands");
    let wrong = examples
        .iter()
        .positions(|(word, label)| rule.accepts(word) != *label);
    let wrong = wrong.collect_vec();
    let accepted = examples.iter().filter(|(_, label)| *label).count();
    let rarer = accepted.min(examples.len() - accepted).max(1);
    let is_noise =
        wrong.len() < rarer && wrong.len() as f64 <= MAX_WRONG_SHARE * examples.len() as f64;
    Learned {
        hyperplane,
        formula: rule.formula(alphabet, READABLE_LITERALS),
        fit: match rule.tallest_tower() {
            _ if !is_noise => Fit::Poor,
            height if height > MAX_TOWER => Fit::Tower(height),
            _ => Fit::Good,
        },
        wrong,
    }
}

fn find_rule(
    rows: &[Row],
    letters: usize,
    conjunctions: bool,
    rng: &mut ChaCha8Rng,
    progress: &mut dyn FnMut(Progress),
) -> Rule {
    let mut rule = Rule::constant();
    if rows.is_empty() {
        return rule;
    }
    let mut search = |rule: &Rule, data: &Data| {
        let mut report = |rule: &Rule| {
            progress(Progress {
                words: data.words as usize,
                terms: rule.terms.len() - 1,
                wrong: rule.errors(data),
            })
        };
        Search { data, conjunctions }.run(rule.moved_to(data), &mut report)
    };
    let smaller =
        |&size: &usize| (size > 2 * FIRST_STAGE).then(|| FIRST_STAGE.max(size / STAGE_GROWTH));
    let sizes = std::iter::successors(Some(rows.len()), smaller).collect_vec();
    let (mut best, mut errors) = (rule.clone(), 0);
    for &size in sizes.iter().rev() {
        let allowance = Allowance::for_rows(&rows[..size]);
        let data = Data::new(rows[..size].to_vec(), letters, &allowance);
        rule = search(&rule, &data);
        best = rule.clone().rounded(&data);
        errors = best.errors(&data);
    }

    let allowance = Allowance::for_rows(rows);
    let (mut rounded, mut shadows) = (best.clone(), Vec::new());
    for _ in 0..TIGHTENINGS {
        let Some(cast) = shadows::cast(&rounded, rows, letters, &allowance, shadows, rng) else {
            break;
        };
        shadows = cast;
        let data = Data::new(shadows::with_shadows(rows, &shadows), letters, &allowance);
        let tighter = search(&rule, &data);
        if tighter.cost > rule.moved_to(&data).fitted(&data).cost - data.thrift {
            break;
        }
        rounded = tighter.clone().rounded(&data);
        rule = tighter;
        // Shadows choose among rules that fit. They may undo a fit to noise, but never an exact one.
        if rounded.errors(&data) <= errors + errors / 4 {
            best = rounded.clone();
        }
    }
    best
}
