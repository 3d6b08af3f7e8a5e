//! The sparse learner on any number of classes, and the summary.

use itertools::Itertools;
use linsep_learner::{Hyperplane, sparse};

use super::examples::Examples;
use super::held_out::{HeldOut, HeldOutTest};
use super::motifs;
use super::options::SparseOptions;
use super::summary::{Found, Learned};
use crate::model::Rules;
use crate::{Alphabet, CalibrationInput, Context, Model, Predictions, Result, Score, show};

const PLACES_SHOWN: usize = 10;
/// With a formula to read, more weights than this are left to the file.
const WEIGHTS_SHOWN: usize = 20;
/// The search for the rule of a class starts from so many other examples for each of its own, or
/// for each of an average class. So the work on all classes is about linear in the examples.
const NEGATIVES_PER_EXAMPLE: usize = 32;

pub fn learn(options: &SparseOptions, examples: &Examples, context: &Context) -> Result<Learned> {
    let (words, alphabet) = (examples.words()?, &examples.rule_alphabet()?);
    examples.expect_two_classes()?;
    // A given tier may have letters that no word has.
    let words = &*words.with_letters(options.tier.as_ref().unwrap_or(words.alphabet()));
    let letters_of = |tier| examples.tier_letters(tier, words.alphabet());
    let given_tier = options.tier.as_ref().map(letters_of).transpose()?;
    let (dataset, names) = (examples.dataset, examples.names());
    let held = HeldOut::draw(examples);
    let is_unknown = |&letter: &_| alphabet.letter(words.alphabet().name(letter)).is_none();
    let unknown = words.alphabet().letters().filter(is_unknown).collect_vec();
    let sparse_options = sparse::Options {
        seed: examples.seed,
        held_out: &held.examples,
        features: options.features,
        graded: names.len() > 2,
        unknown: &unknown,
        tier: given_tier.as_deref(),
        most_negatives: None,
    };
    // Two classes need one rule, for the second. More need one for each class against the rest.
    let targets = usize::from(names.len() == 2)..names.len();
    let (sizes, quiet) = (examples.class_sizes(), context.quiet());
    let against_the_rest = |target: usize| {
        // The search for a single rule reports its own progress.
        let context = if targets.len() > 1 {
            context.report("classes", target as u64, Some(names.len() as u64))?;
            &quiet
        } else {
            context
        };
        let size = sizes[target].max(examples.len().div_ceil(names.len()));
        let sparse_options = sparse::Options {
            most_negatives: Some(NEGATIVES_PER_EXAMPLE * size),
            ..sparse_options
        };
        let labelled = examples
            .pairs()
            .map(|(at, class)| (words.get(at), class == target));
        sparse::learn(
            words.alphabet(),
            &labelled.collect_vec(),
            &sparse_options,
            context,
        )
    };
    let rules: Vec<_> = targets.clone().map(against_the_rest).try_collect()?;

    let trials = rules.iter().flat_map(|rule| &rule.trial);
    let trial_scores = held.positions(examples).flat_map(|position| {
        trials
            .clone()
            .map(move |trial| trial.score(words.get(position)))
    });
    let predictions = Predictions::of_scores(trial_scores.collect(), rules.len(), Score::Exact);
    let test = held.test(examples, &predictions)?;

    let over_alphabet = |rule: &sparse::Learned| {
        let plane = rule
            .hyperplane
            .over(alphabet)
            .expect("a rule has only known letters");
        plane.with_spelling(words.spelling())
    };
    let planes = rules.iter().map(over_alphabet).collect_vec();
    let input = match sparse_options.graded || rules[0].has_log_odds {
        true => CalibrationInput::Score,
        false => CalibrationInput::Verdict,
    };
    let calibration = held.calibrate(examples, &predictions, input);
    let model = model_of(&planes, examples).with_calibration(calibration);
    let predicted = model.predict(dataset, context)?.classes;
    let is_wrong = |&(position, class): &(usize, usize)| predicted[position] != class;
    let wrong = examples
        .pairs()
        .filter(is_wrong)
        .map(|(position, _)| position);
    let wrong = wrong.collect_vec();

    let is_list = sparse_options.graded || rules[0].is_motif_list;
    let motifs_of = |(class, rule): (_, &sparse::Learned)| {
        motifs::of(&rule.hyperplane, class, words, examples, context)
    };
    let lists = is_list.then(|| {
        targets
            .zip(&rules)
            .map(motifs_of)
            .collect::<Result<Vec<_>>>()
    });
    let lists = lists.transpose()?;
    let formula = rules[0].formula.as_ref().filter(|_| !is_list);
    let formula = formula.map(|formula| formula.show(words.spelling()));
    // With several rules, a tier is that of the model only if all have it.
    let tier = rules
        .iter()
        .map(|rule| rule.tier.as_deref())
        .all_equal_value();
    let tier = (tier.ok().flatten()).map(|tier| Alphabet::new(words.alphabet().spell(tier)));
    let line = |&position: &usize| dataset.line(position).unwrap_or(position + 1);
    let found = Found::Sparse {
        alphabet: alphabet.names().to_vec(),
        tier: tier.as_ref().map(|tier| tier.names().to_vec()),
        features: planes.iter().map(|plane| plane.terms().len()).sum(),
        formula: formula.clone(),
        error_lines: wrong.iter().map(line).collect(),
        motifs: lists.as_ref().map(|lists| lists.concat()),
    };
    let headline = match is_list {
        true => list_headline(&planes, wrong.len(), examples),
        false => rule_headline(wrong.len(), test.as_ref(), examples),
    };
    let mut learned = Learned::new(examples, model, found, wrong.len(), headline, test);
    learned.say(format!("alphabet {}", show::alphabet(alphabet)));
    if let Some(tier) = &tier {
        let tier = show::alphabet(tier);
        learned.say(format!("tier {tier}; the other letters are skipped"));
    }
    match lists {
        Some(lists) => learned.say(motifs::explain(&lists, examples)),
        None => say_rule(&mut learned, &planes[0], formula, &wrong, examples),
    }
    Ok(learned)
}

fn model_of(planes: &[Hyperplane], examples: &Examples) -> Model {
    match examples.class_names() {
        Some(names) => {
            let rules = Rules(planes.to_vec());
            Model::new(rules.letters(), Some(names), rules)
        }
        None => Model::from(planes[0].clone()),
    }
}

/// Whether the errors are at most a tenth of the examples, and fewer than the rarest class has.
fn are_few(errors: usize, examples: &Examples) -> bool {
    let rarest = examples
        .class_sizes()
        .into_iter()
        .filter(|&size| size > 0)
        .min();
    10 * errors <= examples.len() && Some(errors) < rarest
}

/// `3 of 300 words (1.0%)`.
fn part_of_all(errors: usize, examples: &Examples) -> String {
    let percent = 100.0 * errors as f64 / examples.len() as f64;
    let part = show::out_of(errors, examples.len(), "word");
    format!("{part} ({percent:.1}%)")
}

fn list_headline(planes: &[Hyperplane], errors: usize, examples: &Examples) -> String {
    let terms = planes.iter().flat_map(|plane| plane.terms());
    // The weight of ε is the bias, and no motif.
    let motifs = terms.filter(|(term, _)| term.as_subsequence() != Some(&[]));
    let motifs = show::count(motifs.count(), "weighted motif");
    format!(
        "a list of {motifs}, wrong on {}",
        part_of_all(errors, examples)
    )
}

fn rule_headline(errors: usize, test: Option<&HeldOutTest>, examples: &Examples) -> String {
    let wrong = part_of_all(errors, examples);
    let fitted = match errors {
        0 => format!("all {}", show::count(examples.len(), "word")),
        _ => format!("all but {wrong}"),
    };
    if !are_few(errors, examples) {
        format!("no short hyperplane fits; the best found is wrong on {wrong}")
    } else if test.is_some_and(|test| !test.beats_baseline) {
        format!(
            "no rule found beats the baseline on held-out words, though one agrees with {fitted}"
        )
    } else {
        format!("this rule fits {fitted}")
    }
}

/// The formula, the weights, and the places of the examples that it gets wrong if they are few.
fn say_rule(
    learned: &mut Learned,
    plane: &Hyperplane,
    formula: Option<String>,
    wrong: &[usize],
    examples: &Examples,
) {
    let in_class = examples
        .class_names()
        .map(|names| format!("in the class {}", names[1]));
    if let Some(formula) = &formula {
        learned.say(match &in_class {
            Some(in_class) => format!("Words {in_class}: pt:{formula}"),
            None => format!("pt:{formula}"),
        });
    }
    if formula.is_some() && plane.terms().len() > WEIGHTS_SHOWN {
        let weights = show::count(plane.terms().len(), "weight");
        learned.say(format!("As a hyperplane it has {weights}."));
    } else {
        learned.say(weights(plane, in_class.as_deref().unwrap_or("accepted")));
    }
    if !wrong.is_empty() && are_few(wrong.len(), examples) {
        let places = wrong
            .iter()
            .map(|&position| examples.dataset.place(position));
        let places = places.take(PLACES_SHOWN).join("; ");
        let more = if wrong.len() > PLACES_SHOWN {
            "; …"
        } else {
            ""
        };
        learned.say(format!("It is wrong on {places}{more}"));
    }
}

fn weights(plane: &Hyperplane, verdict: &str) -> String {
    let noun = if plane.is_over_subsequences() {
        "subsequence"
    } else {
        "feature"
    };
    let table = show::weights(
        plane.alphabet(),
        plane.spelling(),
        ["weight", noun],
        plane.terms(),
    );
    format!("A word is {verdict} if the weights of its {noun}s add up to more than 0:\n{table}")
}
