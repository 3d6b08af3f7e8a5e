//! A hyperplane between two languages, or the reason why there is none.

use std::borrow::Cow;

use itertools::Itertools;
use linsep_automata::separation::{self, LoopBranch, SeparationWitness, WitnessPart};
use linsep_automata::{Dfa, Formula};
use linsep_base::catch_limit;
use linsep_learner::Hyperplane;
use linsep_learner::hyperplane::layers_between;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::unchecked::{UncheckedWeights, with_share};
use super::weights::formula_line;
use crate::{Alphabet, Context, Error, Explain, Language, Letter, Message, Result, message, show};

/// The length of subsequences up to which the two example words agree.
const EXAMPLE_LENGTH: usize = 2;
const MOST_PARTS: usize = 12;
/// If there is no decision list within the budget, the layers get one part in so many of it.
const LAST_TRY: u64 = 20;

/// The answer of [`separate`].
#[derive(Clone, Debug)]
pub struct Separation {
    names: [String; 2],
    alphabet: Alphabet,
    outcome: Separability,
}

#[derive(Clone, Debug)]
enum Separability {
    Separated(Box<(Hyperplane, Formula)>),
    /// Separable, but the weights passed this limit.
    TooLarge(Error),
    Inseparable(SeparationWitness),
}

/// Decides whether a hyperplane over subsequences accepts all of `first` and none of `second`, over
/// [all their letters](Language::over_joint_alphabet). Either answer comes with evidence that has
/// been checked.
///
/// Deciding takes polynomial time. The weights are the shorter of a decision list and the layers.
/// They may be exponentially many; past the budget the answer has none.
///
/// ```
/// use linsep::{Language, separate};
/// let (first, second): (Language, Language) = ("re:a(aa)*b".parse()?, "re:b(aa)*".parse()?);
/// let answer = separate(&first, &second, &Default::default())?;
/// assert_eq!(answer.formula().unwrap().to_string(), "ab");
/// # Ok::<(), linsep::Error>(())
/// ```
pub fn separate(first: &Language, second: &Language, context: &Context) -> Result<Separation> {
    let dfas = Language::over_joint_alphabet(&[first, second], context)?;
    let [own, other] = [0, 1].map(|side| Cow::as_ref(&dfas[side]).minimize());
    let outcome = match separation::witness(&own, &other, context)? {
        Some(witness) if witness.holds_for(&own, &other) => Separability::Inseparable(witness),
        Some(_) => return Err(failed_check("witness")),
        None => match catch_limit(separator(&own, &other, context))? {
            Ok((plane, formula)) => {
                let mut spellings = [first.spelling(), second.spelling()].into_iter();
                let spelling = spellings.find(|&one| one != Default::default());
                let spelling = spelling.unwrap_or(plane.spelling());
                Separability::Separated((plane.with_spelling(spelling), formula).into())
            }
            Err(limit) => Separability::TooLarge(limit),
        },
    };
    Ok(Separation {
        names: [first.name().into(), second.name().into()],
        alphabet: own.alphabet().clone(),
        outcome,
    })
}

fn failed_check(what: &str) -> Error {
    Error::new(format!(
        "the {what} failed its own check, which is a fault in linsep"
    ))
}

/// The shorter of a decision list and the layers, checked.
fn separator(first: &Dfa, second: &Dfa, context: &Context) -> Result<(Hyperplane, Formula)> {
    let best = match catch_limit(UncheckedWeights::list(first, second, context))? {
        Ok(list) => list.or_layers(first, second, context)?,
        Err(limit) => {
            let layers = layers_between(first, second, &with_share(context, LAST_TRY));
            UncheckedWeights::of_layers(catch_limit(layers)?.or(Err(limit))?)
        }
    };
    if !best.plane.separates(first, second, context)? {
        return Err(failed_check("hyperplane"));
    }
    Ok((
        best.plane,
        best.formula.expect("both constructions give one"),
    ))
}

impl Separation {
    /// The verdict.
    pub fn is_separable(&self) -> bool {
        self.witness().is_none()
    }

    /// The letters of both languages.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// For a "yes", the hyperplane, or the limit that its weights passed.
    pub fn hyperplane(&self) -> Option<Result<&Hyperplane>> {
        match &self.outcome {
            Separability::Separated(separator) => Some(Ok(&separator.0)),
            Separability::TooLarge(limit) => Some(Err(limit.clone())),
            Separability::Inseparable(_) => None,
        }
    }

    /// The hyperplane's language, if there are weights.
    pub fn formula(&self) -> Option<&Formula> {
        match &self.outcome {
            Separability::Separated(separator) => Some(&separator.1),
            _ => None,
        }
    }

    /// For a "no", words of the two languages that no subsequences tell apart.
    pub fn witness(&self) -> Option<&SeparationWitness> {
        match &self.outcome {
            Separability::Inseparable(witness) => Some(witness),
            _ => None,
        }
    }

    fn reason(&self, witness: &SeparationWitness) -> String {
        let word = |word: &[Letter]| show::word(&self.alphabet, word);
        let [first, second] = witness.words(EXAMPLE_LENGTH).map(|one| word(&one));
        if (witness.parts.iter()).all(|part| matches!(part, WitnessPart::Word(_))) {
            return format!("  Both have the word {first}.");
        }
        let pattern = |side: usize| {
            let pieces = witness
                .parts
                .iter()
                .take(MOST_PARTS)
                .flat_map(|part| match part {
                    WitnessPart::Word(common) => vec![word(common)],
                    WitnessPart::Loops(branches) => {
                        let LoopBranch {
                            lead,
                            repeat,
                            trail,
                        } = &branches[side];
                        let [lead, trail] =
                            [lead, trail].map(|one| (!one.is_empty()).then(|| word(one)));
                        lead.into_iter()
                            .chain([format!("({})^k", word(repeat))])
                            .chain(trail)
                            .collect()
                    }
                });
            let more = (witness.parts.len() > MOST_PARTS).then(|| "…".into());
            pieces.chain(more).join(" · ")
        };
        let width = first.chars().count().max(second.chars().count());
        format!(
            "  These words have the same subsequences up to length k = {EXAMPLE_LENGTH}, and so it goes for every k:\n    \
             in the first   {first:width$}  = {}\n    in the second  {second:width$}  = {}",
            pattern(0),
            pattern(1),
        )
    }
}

/// With weights, it is a hyperplane file too.
impl Serialize for Separation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Separated<'a> {
            separable: bool,
            #[serde(flatten)]
            plane: &'a Hyperplane,
            formula: String,
        }
        let spell = |word| self.alphabet.spell(word);
        let branch = |branch: &LoopBranch| {
            let [lead, repeat, trail] =
                [&branch.lead, &branch.repeat, &branch.trail].map(|word| self.alphabet.spell(word));
            json!({"lead": lead, "loop": repeat, "trail": trail})
        };
        let alphabet = self.alphabet.names();
        match &self.outcome {
            Separability::Separated(separator) => Separated {
                separable: true,
                plane: &separator.0,
                formula: separator.1.show(separator.0.spelling()),
            }
            .serialize(serializer),
            Separability::TooLarge(limit) => {
                json!({"separable": true, "alphabet": alphabet, "limit": limit.cause.to_string()})
                    .serialize(serializer)
            }
            Separability::Inseparable(witness) => {
                let parts = witness.parts.iter().map(|part| match part {
                    WitnessPart::Word(word) => json!({"word": spell(word)}),
                    WitnessPart::Loops([first, second]) => {
                        json!({"first": branch(first), "second": branch(second)})
                    }
                });
                json!({"separable": false, "alphabet": alphabet, "witness": parts.collect_vec()})
                    .serialize(serializer)
            }
        }
    }
}

impl Explain for Separation {
    fn explain(&self) -> Message {
        let [first, second] = &self.names;
        let (not, some) = if self.is_separable() {
            ("", "a")
        } else {
            ("not ", "no")
        };
        let mut text = message![format!(
            "{not}separable: {some} hyperplane accepts all of {first} and none of {second}"
        )];
        text.line(format!("  alphabet {}", show::alphabet(&self.alphabet)));
        match &self.outcome {
            Separability::Separated(separator) => {
                let (plane, formula) = &**separator;
                text.line("  These weights do, by an exact check:\n");
                text.line(show::weights(
                    &self.alphabet,
                    plane.spelling(),
                    ["weight", "subsequence"],
                    plane.terms(),
                ));
                text.line(format!("\n  {}", formula_line(formula, plane.spelling())));
            }
            Separability::TooLarge(limit) => text.line(message![
                "  Its weights are not listed: ",
                limit.message(),
                "."
            ]),
            Separability::Inseparable(witness) => text.line(self.reason(witness)),
        }
        text
    }
}
