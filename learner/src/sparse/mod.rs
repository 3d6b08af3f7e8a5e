//! The sparse learner: a short hyperplane with small integer weights, by column generation.
//!
//! It looks for the rule that describes the labels in the fewest nats, those of the rule included.
//! A master problem weighs the terms at hand, and its duals lead a beam search over subsequences to
//! the next term. Among the rules that fit, the one that makes the sample most likely wins.

mod background;
mod code;
mod compound;
mod constants;
mod data;
mod formula;
mod index;
mod master;
mod moves;
mod pricing;
mod round;
mod rule;
mod search;
mod stages;

use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Error, Letter};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::Hyperplane;
use constants::{MAX_LETTERS, MAX_WORDS, READABLE_LITERALS};
use data::Row;
use rule::Rule;
use stages::Stages;

/// The choices of [`learn`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The seed of its random choices.
    pub seed: u64,
    /// The positions of the examples that [`Learned::trial`] is found without.
    pub held_out: &'a [usize],
}

/// What the sparse learner found.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The rule, with integer weights.
    pub hyperplane: Hyperplane,
    /// The same language in the syntax of [`linsep_automata::Formula`], if that is short.
    pub formula: Option<String>,
    /// The positions of the examples whose labels the rule contradicts. They are never more than
    /// the rarer label has.
    pub wrong: Vec<usize>,
    /// The rule as it stood before the search saw the held-out examples, if there are any.
    pub trial: Option<Hyperplane>,
}

/// Learns a short hyperplane from labelled words, a few per cent of which may be mislabelled.
///
/// The work is bounded and at most linear in the sample's total length. The same input and seed
/// give the same result. It fails if it is cancelled, or if a word is too long for the memory.
///
/// # Panics
/// If a letter is outside the alphabet, or a held-out position is outside the examples.
///
/// ```
/// use linsep_automata::{Context, Formula};
/// use linsep_learner::sparse::{Options, learn};
///
/// let context = Context::default();
/// let target = Formula::parse("ab & !cc")?.to_dfa(&context)?;
/// let labelled = |word: Vec<_>| (word.clone(), target.accepts(&word));
/// let examples: Vec<_> = target.alphabet().words().take(300).map(labelled).collect();
///
/// let learned = learn(target.alphabet(), &examples, &Options::default(), &context)?;
/// assert_eq!(learned.formula.unwrap().to_string(), "ab & !cc");
/// assert_eq!(learned.hyperplane.to_dfa(&context)?, target);
/// # Ok::<(), linsep_automata::Error>(())
/// ```
pub fn learn<W: AsRef<[Letter]>>(
    alphabet: &Alphabet,
    examples: &[(W, bool)],
    options: &Options,
    context: &Context,
) -> Result<Learned, Error> {
    let row = |position: usize| Row {
        word: examples[position].0.as_ref(),
        label: examples[position].1,
        is_background: false,
    };
    let mut rng = ChaCha8Rng::seed_from_u64(options.seed);
    let drawn = rand::seq::index::sample(&mut rng, examples.len(), MAX_WORDS.min(examples.len()));
    let within_room = |letters: &mut usize, position: usize| {
        let has_room = *letters < MAX_LETTERS;
        *letters += row(position).word.len();
        has_room.then_some(position)
    };
    let mut is_held_out = vec![false; examples.len()];
    (options.held_out.iter()).for_each(|&position| is_held_out[position] = true);
    let (late, early): (Vec<_>, Vec<_>) =
        (drawn.iter().scan(0, within_room)).partition(|&position| is_held_out[position]);
    let wrong = |rule: &Rule| rule.wrong((0..examples.len()).map(row), context);

    for conjunctions in [true, false] {
        let mut stages = Stages::new(alphabet.len(), conjunctions, rng.clone(), context);
        let mut rows = early.iter().copied().map(row).collect_vec();
        let mut rule = stages.fit(&rows)?;
        let mut trial = None;
        if !options.held_out.is_empty() {
            let Some(plane) = rule.hyperplane(alphabet, context)? else {
                continue;
            };
            trial = Some(plane);
            rows.extend(late.iter().copied().map(row));
            rule = stages.fit(&rows)?;
        }
        let mut errors = wrong(&rule)?;
        // A case may be too rare for the part that was drawn.
        if rows.len() < examples.len() && (1..=rows.len() / 100).contains(&errors.len()) {
            rows.extend(errors.iter().copied().map(row));
            rule = stages.fit(&rows)?;
            errors = wrong(&rule)?;
        }
        let (constant, its_errors) = Rule::majority(examples.iter().map(|example| example.1));
        if errors.len() >= its_errors {
            errors = wrong(&constant)?;
            rule = constant;
        }
        if let Some(hyperplane) = rule.hyperplane(alphabet, context)? {
            return Ok(Learned {
                hyperplane,
                formula: (rule.formula(alphabet, READABLE_LITERALS)).map(|one| one.to_string()),
                wrong: errors,
                trial,
            });
        }
    }
    unreachable!("a rule without conjunctions is a hyperplane as it stands")
}
