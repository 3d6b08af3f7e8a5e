//! Learning the forbidden pieces, with or without exceptions, and the summary.

use itertools::Itertools;
use linsep_automata::{Feature, FeatureGroup, FeatureParts};
use linsep_learner::Hyperplane;
use linsep_learner::forbidden::{self, Pieces, WeightedConstraints};

use super::constraints::{self, LexiconConstraint};
use super::examples::Examples;
use super::held_out::HeldOut;
use super::options::ForbiddenOptions;
use super::summary::{Found, Learned};
use crate::classify::{END_MARKER, START_MARKER};
use crate::{
    Alphabet, Context, Error, Features, Letter, Model, Predictions, RBig, Result, Score, Setting,
    Word, message, show,
};

const MOST_SHOWN: usize = 200;
const SHOWN_ON_A_LINE: usize = 10;
/// Of a longer list only this many are grouped, since few of the groups could be shown.
const MOST_GROUPED: usize = 10_000;

/// The examples' words in the letters of the model, and what may be forbidden in them.
struct Task<'a> {
    examples: &'a Examples<'a>,
    alphabet: Alphabet,
    /// Each letter of the data set in `alphabet`. An unknown base has a number past it.
    letters: Vec<Letter>,
    pieces: Pieces,
    has_exceptions: bool,
    /// Whether a letter outside `alphabet` is one that no example had. It is not if it is off the
    /// tier, or may be an unknown base.
    forbids_other_letters: bool,
}

pub fn learn(
    options: &ForbiddenOptions,
    examples: &Examples,
    context: &Context,
) -> Result<Learned> {
    let task = Task::new(options, examples)?;
    let alphabet = &task.alphabet;
    let [positive, negative] = examples.positive_and_negative()?;
    let (plane, weighted) = task.fit(&positive, context)?;
    let with_verdict = |positions: &[usize], verdict: bool| -> Result<Vec<usize>> {
        let classes = task.predict(&plane, positions, context)?.classes;
        let found = classes
            .iter()
            .positions(|&class| class == usize::from(verdict));
        Ok(found.map(|at| positions[at]).collect())
    };
    let accepted = with_verdict(&negative, true)?.len();
    let exceptions = match options.exceptions {
        true => with_verdict(&positive, false)?,
        false => Vec::new(),
    };
    let test = HeldOut::draw(examples).test_from_positives(examples, |kept, held| {
        task.predict(&task.fit(kept, context)?.0, held, context)
    })?;

    let forbidden = forbidden_alone(&plane);
    let tier = task
        .pieces
        .tier
        .as_ref()
        .map(|tier| Alphabet::new(alphabet.spell(tier)));
    let found = Found::Forbidden {
        alphabet: alphabet.names().to_vec(),
        tier: tier.as_ref().map(|tier| tier.names().to_vec()),
        length: options.length,
        forbidden: forbidden.iter().map(|one| spelt(one, alphabet)).collect(),
        constraints: weighted.as_ref().map(LexiconConstraint::all),
        bias: weighted.as_ref().map(|found| found.bias.to_f64().value()),
        exception_lines: examples.lines(&exceptions),
    };
    let noun = match options.features {
        Features::Subsequences => "subsequence",
        Features::Factors => "factor",
    };
    let count = match &weighted {
        Some(found) => show::count(found.constraints.len(), &format!("weighted {noun}")),
        None => show::count(forbidden.len(), &format!("forbidden {noun}")),
    };
    let from = show::count(positive.len(), "word");
    let headline = format!("{count} of length up to {}, from {from}", options.length);
    let (model, errors) = (Model::from(plane), accepted + exceptions.len());
    let mut learned = Learned::new(examples, model, found, errors, headline, test);
    learned.say(format!("alphabet {}", show::alphabet(alphabet)));
    if let Some(tier) = &tier {
        learned.say(format!(
            "On the tier {}, with all other letters deleted.",
            show::alphabet(tier)
        ));
    }
    match &weighted {
        Some(found) => {
            learned.say(constraints::explain(found));
            learned.say(exceptions_line(&exceptions, positive.len(), examples));
        }
        None if forbidden.is_empty() && options.length > 1 => learned.say(message![
            format!("Every {noun} occurs, if only in one word. To find the rare ones, give "),
            Setting::Exceptions.on(),
            "."
        ]),
        None => say_forbidden(&mut learned, &forbidden),
    }
    learned.leave_out_negatives(negative.len(), accepted);
    Ok(learned)
}

impl<'a> Task<'a> {
    fn new(options: &ForbiddenOptions, examples: &'a Examples) -> Result<Self> {
        let (setting, least) = match options.exceptions {
            true => (Setting::Exceptions.on(), 2),
            false => (Setting::Method.is("forbidden"), 1),
        };
        if options.length < least {
            let bound = format!(" of at least {least}");
            return Err(Error::new(message![
                setting,
                " needs a ",
                Setting::Length,
                bound
            ]));
        }
        let (words, alphabet) = (examples.words()?, examples.rule_alphabet()?);
        let names = words.alphabet().names().iter();
        let has_all_letters = names.clone().all(|name| alphabet.letter(name).is_some());
        let is_closed = examples.given_alphabet.is_some() && has_all_letters || !words.is_dna();
        let letters = names.map(|name| alphabet.letter(name).unwrap_or(Letter(u32::MAX)));
        let tier = options
            .tier
            .as_ref()
            .map(|tier| examples.tier_letters(tier, &alphabet));
        Ok(Self {
            examples,
            letters: letters.collect(),
            pieces: Pieces {
                features: options.features,
                length: options.length,
                tier: tier.transpose()?,
            },
            alphabet,
            has_exceptions: options.exceptions,
            forbids_other_letters: options.tier.is_none() && is_closed,
        })
    }

    /// The words at these positions of the data set.
    fn words(&self, positions: &[usize]) -> Result<impl Iterator<Item = Word>> {
        let words = self.examples.words()?;
        let renumbered = |letter: &Letter| self.letters[letter.index()];
        Ok((positions.iter()).map(move |&at| words.get(at).iter().map(renumbered).collect()))
    }

    fn fit(
        &self,
        positions: &[usize],
        context: &Context,
    ) -> Result<(Hyperplane, Option<WeightedConstraints>)> {
        let (alphabet, pieces, seed) = (&self.alphabet, &self.pieces, self.examples.seed);
        let words = self.words(positions)?.collect_vec();
        let spelling = self.examples.words()?.spelling();
        let finished = |plane: Hyperplane| match self.forbids_other_letters {
            true => plane.with_spelling(spelling).rejecting_other_letters(),
            false => plane.with_spelling(spelling),
        };
        if !self.has_exceptions {
            let plane = forbidden::learn(alphabet, &words, pieces, context);
            return Ok((finished(plane.map_err(suggest_lower_length)?), None));
        }
        let found = forbidden::learn_with_exceptions(alphabet, &words, pieces, seed, context);
        let mut found = found.map_err(suggest_lower_length)?;
        found.hyperplane = finished(found.hyperplane);
        Ok((found.hyperplane.clone(), Some(found)))
    }

    fn predict(
        &self,
        plane: &Hyperplane,
        positions: &[usize],
        context: &Context,
    ) -> Result<Predictions> {
        let score = |word: Word| context.check().map(|()| plane.score(&word));
        let scores = self.words(positions)?.map(score).try_collect()?;
        Ok(Predictions::of_scores(scores, 1, Score::Exact))
    }
}

fn suggest_lower_length(error: Error) -> Error {
    match error.help.clone() {
        Some(help) => error.with_help(message![help, ", or lower ", Setting::Length]),
        None => error,
    }
}

/// The pieces each of which is enough to reject a word, without their tier.
fn forbidden_alone(plane: &Hyperplane) -> Vec<Feature> {
    let bias = plane.subsequences().find(|(word, _)| word.is_empty());
    let most = bias.map_or(RBig::ZERO, |(_, bias)| -bias);
    let terms = plane.terms().iter().filter(|(_, weight)| *weight <= most);
    let features = terms.flat_map(|(term, _)| term.features());
    features
        .map(|feature| feature.clone().without_tier())
        .collect()
}

/// The letters of a piece, with a marker for each end of the word that it includes.
fn spelt(piece: &Feature, alphabet: &Alphabet) -> Vec<String> {
    let anchors = match piece.parts() {
        FeatureParts::Factors { anchors, .. } => anchors,
        _ => Default::default(),
    };
    let (start, end) = (
        anchors.start.then_some(START_MARKER),
        anchors.end.then_some(END_MARKER),
    );
    itertools::chain!(start, alphabet.spell(piece.letters()), end)
        .map(String::from)
        .collect()
}

fn say_forbidden(learned: &mut Learned, forbidden: &[Feature]) {
    let (alphabet, spelling) = (learned.model.alphabet().clone(), learned.model.spelling());
    let groups = FeatureGroup::partition(forbidden.iter().take(MOST_GROUPED));
    for row in groups[..groups.len().min(MOST_SHOWN)].chunks(SHOWN_ON_A_LINE) {
        let row = row
            .iter()
            .map(|group| group.show(&alphabet, spelling))
            .join(", ");
        learned.say(format!("  {row}"));
    }
    if groups.len() > MOST_SHOWN || forbidden.len() > MOST_GROUPED {
        learned.say("  …; the model has them all");
    }
}

fn exceptions_line(exceptions: &[usize], words: usize, examples: &Examples) -> String {
    let all = show::count(words, "word");
    if exceptions.is_empty() {
        return format!("It rejects none of the {all}.");
    }
    let percent = 100.0 * exceptions.len() as f64 / words as f64;
    let (count, places) = (
        show::grouped(exceptions.len() as u64),
        examples.places(exceptions),
    );
    format!("It rejects {count} of the {all} ({percent:.1}%): {places}")
}
