//! The sparse learner: a short rule over subsequences and gapped factors, by column generation.
//!
//! It looks for the rule that describes the labels in the fewest nats, those of the rule included.
//! A master problem weighs the terms at hand, and its duals lead a search over features to the next
//! term. Among the rules that fit, the one that makes the sample most likely wins. Where none comes
//! close, the result is a list of motifs with graded scores.

mod background;
mod code;
mod compound;
mod constants;
mod data;
mod factors;
mod formula;
mod index;
mod master;
mod motifs;
mod moves;
mod pattern;
mod pricing;
mod round;
mod rule;
mod search;
mod stages;

use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Error, Formula, Letter};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::Hyperplane;
use constants::{GRADES, MAX_LETTERS, MAX_WORDS, READABLE_LITERALS};
use data::{Row, Space};
use rule::Rule;
use stages::Stages;

/// What a rule may ask of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Features {
    /// Only subsequences, so that the rule is piecewise testable.
    Subsequences,
    /// Any [`Feature`](linsep_automata::Feature).
    Factors,
}

impl std::str::FromStr for Features {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &*text.to_ascii_lowercase() {
            "subsequences" => Ok(Self::Subsequences),
            "factors" => Ok(Self::Factors),
            _ => Err(Error::new("the features are subsequences or factors")),
        }
    }
}

/// The choices of [`learn`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The seed of its random choices.
    pub seed: u64,
    /// The positions of the examples that [`Learned::trial`] is found without.
    pub held_out: &'a [usize],
    /// Left out, factors are used only where they do clearly better than subsequences.
    pub features: Option<Features>,
    /// Whether the scores must be log odds, as those of a list of motifs are, even if a rule fits.
    pub graded: bool,
}

/// What the sparse learner found.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The rule, with small integer weights unless its scores are log odds.
    pub hyperplane: Hyperplane,
    /// The same language as a formula, if that is short. A list of motifs has none.
    pub formula: Option<Formula>,
    /// Whether no short rule came close, so that this is a list of motifs.
    pub is_motif_list: bool,
    /// The positions of the examples whose labels the rule contradicts. They are never more than
    /// the rarer label has.
    pub wrong: Vec<usize>,
    /// The rule as it stood before the search saw the held-out examples, if there are any.
    pub trial: Option<Hyperplane>,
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

    let space = Space {
        letters: alphabet.len(),
        features: options.features,
    };
    let mut stages = Stages::new(space, options.graded, rng, context);
    let write = |rule: &Rule, is_graded: bool| match is_graded {
        true => Ok(rule.products(alphabet, GRADES)),
        false => rule.hyperplane(alphabet, context),
    };
    let mut fit = |rows: &[Row]| -> Result<_, Error> {
        let rule = stages.fit(rows)?;
        let is_motif_list = stages.motifs.is_some();
        Ok((
            write(&rule, is_motif_list || options.graded)?,
            rule,
            is_motif_list,
        ))
    };
    let mut rows = early.into_iter().map(row).collect_vec();
    let trial = (!options.held_out.is_empty())
        .then(|| fit(&rows))
        .transpose()?;
    rows.extend(late.into_iter().map(row));
    let (mut hyperplane, mut rule, mut is_motif_list) = fit(&rows)?;
    let mut wrong = errors(&hyperplane, examples, context)?;
    // A case may be too rare for the part that was drawn.
    if rows.len() < examples.len() && (1..=rows.len() / 100).contains(&wrong.len()) {
        rows.extend(wrong.iter().copied().map(row));
        (hyperplane, rule, is_motif_list) = fit(&rows)?;
        wrong = errors(&hyperplane, examples, context)?;
    }
    let (constant, rarer) = Rule::majority(examples.iter().map(|example| example.1));
    if wrong.len() > rarer {
        (hyperplane, rule, is_motif_list) = (constant.products(alphabet, 1.0), constant, false);
        wrong = errors(&hyperplane, examples, context)?;
    }
    let is_motif_list = is_motif_list && rule.terms.len() > 1;
    Ok(Learned {
        hyperplane,
        formula: (!is_motif_list)
            .then(|| rule.formula(alphabet, READABLE_LITERALS))
            .flatten(),
        is_motif_list,
        wrong,
        trial: trial.map(|(hyperplane, ..)| hyperplane),
    })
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
