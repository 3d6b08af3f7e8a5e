//! The sparse learner: a short rule over subsequences and gapped factors, by column generation.
//!
//! A rule is a weighted sum of *terms*, each a conjunction of features or their negations. It
//! accepts the words whose score is above zero. The learner looks for the rule of least
//!
//! ```text
//! cost = (nats for the labels, given the rule) + λ·(nats for the rule)
//! ```
//!
//! which is the principle of minimum description length. There are far too many features to list,
//! so it alternates between two problems. The *master problem* fits the weights of the terms at
//! hand. Its residuals say which examples the rule fails on, and the *pricing problem* searches for
//! a feature that picks those out. A change is kept only if the cost falls.
//!
//! Among the rules that fit, the most specific one wins. Where none comes close, the result is a
//! list of motifs, whose scores are log odds. A rule may be on a *tier*: it then sees only some
//! letters of a word, the others being deleted. The search is a heuristic, and may miss the best
//! rule. What it reports is exact: [`Learned::wrong`] comes from running the final hyperplane on
//! every example.

// In the order of reading:
//
// - what is searched: `chain` (a feature), `view` (its public form), `rule`, `rows`,
//   `training_set`;
// - the cost: `master` (the loss and its fit), `code` (the code length), `background`;
// - new features: `pricing`, with `information`, `ranking` and `matching`;
// - the search: `stages`, `search`, `moves`, `compound`, within `budget` and `constants`;
// - whether to delete some letters first: `tier`, and which examples to see: `screening`;
// - the result: `round` and `final_rule`, or else `motifs` and `regression`.
mod background;
mod budget;
mod chain;
mod code;
mod compound;
mod constants;
mod final_rule;
mod information;
mod master;
mod matching;
mod motifs;
mod moves;
mod options;
mod pricing;
mod ranking;
mod regression;
mod round;
mod rows;
mod rule;
mod screening;
mod search;
mod stages;
mod tier;
mod training_set;
mod view;

use linsep_automata::{Alphabet, Context, Error, Formula, Letter};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Hyperplane;
use constants::{EXAMPLES_PER_MISSED_CASE, MAX_LETTERS, MAX_WORDS, READABLE_LITERALS};
use final_rule::FinalRule;
use rows::majority;
use screening::Screening;
use tier::TierChoice;

pub use options::{Features, Options};

/// What [`learn`] found.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The rule, with small integer weights unless its scores are log odds.
    pub hyperplane: Hyperplane,
    /// The same language as a formula, if that is short. A list of motifs has none.
    pub formula: Option<Formula>,
    /// The letters of the tier that was given or found, in order.
    pub tier: Option<Vec<Letter>>,
    /// Whether no short rule came close, so that this is a list of motifs.
    pub is_motif_list: bool,
    /// The positions of the examples whose labels the rule contradicts. Unless it is graded, they
    /// are never more than the rarer label has.
    pub wrong: Vec<usize>,
    /// The rule as it stood before the search saw the held-out examples, if there are any.
    pub trial: Option<Hyperplane>,
    /// Whether the scores of the rule and of the trial are both log odds. Otherwise only their signs
    /// can be compared.
    pub has_log_odds: bool,
}

/// Learns a short rule from labelled words, a few per cent of which may be mislabelled, or else a
/// list of motifs.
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
/// let target = Formula::parse("starts(a) & !bc")?.to_dfa(&context)?;
/// let labelled = |word: Vec<_>| (word.clone(), target.accepts(&word));
/// let examples: Vec<_> = target.alphabet().words().take(300).map(labelled).collect();
///
/// let learned = learn(target.alphabet(), &examples, &Options::default(), &context)?;
/// assert_eq!(learned.formula.unwrap().to_string(), "starts(a) & !bc");
/// assert_eq!(learned.hyperplane.to_dfa(&context)?, target);
/// # Ok::<(), linsep_automata::Error>(())
/// ```
pub fn learn<W: AsRef<[Letter]>>(
    alphabet: &Alphabet,
    examples: &[(W, bool)],
    options: &Options,
    context: &Context,
) -> Result<Learned, Error> {
    let mut rng = ChaCha8Rng::seed_from_u64(options.seed);
    let mut is_held_out = vec![false; examples.len()];
    for &position in options.held_out {
        is_held_out[position] = true;
    }
    let (held_out, mut used): (Vec<usize>, Vec<usize>) =
        (draw(examples, &mut rng).into_iter()).partition(|&position| is_held_out[position]);

    let mut screening = Screening::new(examples, options);
    let options = &Options {
        most_negatives: screening.most_negatives(),
        ..*options
    };
    let mut learner = TierChoice::new(alphabet, options, rng, context);
    // Each call resumes the search, so its positions start with those of the last call.
    let mut fit = |positions: &[usize]| screening.fit(&mut learner, positions, alphabet, context);

    let (trial_rule, mut trial) = match options.held_out {
        [] => (None, None),
        _ => Some(fit(&used)?).unzip(),
    };
    used.extend(held_out);
    let (mut rule, mut hyperplane) = fit(&used)?;
    let mut wrong = errors(&hyperplane, examples, context)?;

    // A few errors may be a case that was too rare to be drawn, so the search sees them too.
    let few = 1..=used.len() / EXAMPLES_PER_MISSED_CASE;
    if used.len() < examples.len() && few.contains(&wrong.len()) {
        used.extend(wrong);
        (rule, hyperplane) = fit(&used)?;
        wrong = errors(&hyperplane, examples, context)?;
    }

    // Graded scores are compared with those of other rules, so they must stay log odds.
    let (commoner_label, rarer) = majority(examples.iter().map(|(_, label)| *label));
    if wrong.len() > rarer && !options.graded {
        rule = FinalRule::constant(commoner_label);
        hyperplane = rule.hyperplane(alphabet, context)?;
        wrong = errors(&hyperplane, examples, context)?;
        // The trial stands for the result, and must not promise more than a constant can do.
        trial = trial.map(|_| hyperplane.clone());
    }

    let stages = learner.chosen();
    let has_tier = options.tier.is_some() || rule.has_tier();
    let tier = stages.view().tier().filter(|_| has_tier);
    let is_motif_list = stages.gives_motifs() && !rule.is_constant();
    let formula = match is_motif_list {
        true => None,
        false => rule.formula(alphabet, READABLE_LITERALS),
    };
    Ok(Learned {
        hyperplane,
        formula,
        tier: tier.map(<[Letter]>::to_vec),
        is_motif_list,
        wrong,
        trial,
        has_log_odds: trial_rule
            .iter()
            .chain([&rule])
            .all(FinalRule::has_log_odds),
    })
}

/// The positions of the examples that the search sees, in random order. They are all of them,
/// unless those pass [`MAX_WORDS`] or [`MAX_LETTERS`].
fn draw<W: AsRef<[Letter]>>(examples: &[(W, bool)], rng: &mut impl Rng) -> Vec<usize> {
    let shuffled = rand::seq::index::sample(rng, examples.len(), MAX_WORDS.min(examples.len()));
    let mut letters = 0;
    let has_room = |&position: &usize| {
        let letters_before = letters;
        letters += examples[position].0.as_ref().len();
        letters_before < MAX_LETTERS
    };
    shuffled.iter().take_while(has_room).collect()
}

/// The positions of the examples whose labels `plane` contradicts.
fn errors<W: AsRef<[Letter]>>(
    plane: &Hyperplane,
    examples: &[(W, bool)],
    context: &Context,
) -> Result<Vec<usize>, Error> {
    let mut meter = context.meter("checking the rule").allowing(u64::MAX);
    let mut wrong = Vec::new();
    for (position, (word, label)) in examples.iter().enumerate() {
        meter.work([word.as_ref().len() + 1, plane.terms().len() + 1])?;
        if plane.accepts(word.as_ref()) != *label {
            wrong.push(position);
        }
    }
    Ok(wrong)
}
