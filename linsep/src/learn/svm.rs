//! Learning an SVM on the built-in kernels, and the summary.

use itertools::Itertools;
use linsep_kernels::{KernelName, KernelSpec};
use linsep_learner::svm::{self, Candidate, Settings};
use serde_json::json;

use super::candidates::{self, KernelCandidate};
use super::examples::Examples;
use super::held_out::HeldOut;
use super::kernel_choice::tuned;
use super::options::SvmOptions;
use super::summary::{Found, Learned};
use crate::model::{Item, ModelLetters, SvmBody};
use crate::{
    CalibrationInput, Context, Domain, Explain, Mention, Message, Model, Predictions, Result,
    Score, Setting, Tree, message, show,
};

pub fn learn(options: &SvmOptions, examples: &Examples, context: &Context) -> Result<Learned> {
    examples.expect_two_classes()?;
    let letters = examples.kernel_letters();
    let (items, alphabet) = (examples.dataset.items(), &letters.alphabet);
    match examples.dataset.domain() {
        Domain::Words => <[u32]>::with_items(items, alphabet, |items, _| {
            learn_from(items, &letters, options, examples, context)
        }),
        Domain::Trees => Tree::with_items(items, alphabet, |items, _| {
            learn_from(items, &letters, options, examples, context)
        }),
    }
}

/// `items` are those of the whole data set.
fn learn_from<I: Item + ?Sized>(
    items: &[&I],
    letters: &ModelLetters,
    options: &SvmOptions,
    examples: &Examples,
    context: &Context,
) -> Result<Learned> {
    let held = HeldOut::draw(examples);
    let build = |candidate: KernelCandidate| {
        let fitted = examples.fitted_kernel(&candidate.spec)?;
        let kernel = I::kernel(&fitted, letters.alphabet.names())?;
        Ok((candidate, fitted, kernel))
    };
    let built = candidates::of(options, examples, &held)?
        .into_iter()
        .map(build);
    let built: Vec<_> = built.collect::<Result<_>>()?;
    let candidates = built.iter().map(|(candidate, _, kernel)| Candidate {
        kernel,
        normalize: candidate.normalize,
        idf: candidate.idf,
        is_language: candidate.spec.terms() == [KernelName::Subsequence]
            && !candidate.idf
            && !examples.has_class_names(),
    });
    let svm_options = svm::Options {
        normalize: options.normalize,
        bias: options.bias,
        cost: options.cost,
        balance: options.balance,
        seed: examples.seed,
        held_out: held.examples.clone(),
        weights: examples.weights.clone(),
        usual: built.iter().positions(|(one, ..)| one.is_usual).collect(),
    };
    let items = examples.positions.iter().map(|&at| items[at]).collect_vec();
    let (candidates, classes) = (candidates.collect_vec(), &examples.classes);
    let trained = svm::choose(&candidates, &items, classes, &svm_options, context)?;
    let (chosen, kernel, _) = &built[trained.candidate];
    let svm = trained.svm.map(I::to_owned);

    let width = svm.functions.len();
    let predictions = Predictions::of_scores(trained.held_out_scores, width, Score::Float);
    let test = held.test(examples, &predictions)?;

    let (settings, errors) = (svm.settings, trained.wrong.len());
    let support_vectors = trained.support.len();
    let support = trained.support.iter().map(|&at| examples.positions[at]);
    let biases = svm.functions.iter().map(|function| function.bias);
    let found = Found::Svm {
        kernel: kernel.clone(),
        normalize: settings.normalize,
        idf: settings.idf,
        balance: trained.balanced,
        cost: settings.cost,
        bias: biases.exactly_one().ok().filter(|_| settings.bias),
        support_vectors,
        support: support.collect(),
        fitted_to: trained.fitted_to,
        cross_validation: trained.validated,
    };
    let headline = format!(
        "an SVM with {}, wrong on {}",
        show::count(support_vectors, "support vector"),
        show::out_of(errors, items.len(), "example")
    );
    let kernel = kernel.clone();
    let body = SvmBody::<I>::new(kernel, svm);
    let calibration = held.calibrate(examples, &predictions, CalibrationInput::Score);
    let model =
        Model::new(letters.clone(), examples.class_names(), body).with_calibration(calibration);
    let mut learned = Learned::new(examples, model, found, errors, headline, test);
    let spec = examples.with_given_alphabet(&chosen.spec);
    learned.say(settings_to_repeat(
        &spec,
        settings,
        trained.balanced,
        examples.seed,
    )?);
    if let Some(accuracy) = trained.validated {
        learned.say(format!(
            "Chosen by cross-validation, with accuracy {}.",
            show::share(accuracy, 3)
        ));
    }
    if trained.fitted_to < items.len() {
        learned.say(format!(
            "Fitted to {} drawn at random, as this kernel would take too long on all. \
             With the flags above it is fitted to all.",
            show::count(trained.fitted_to, "example")
        ));
    }
    Ok(learned)
}

/// The settings that give the same machine, with nothing left to choose.
fn settings_to_repeat(
    spec: &KernelSpec,
    settings: Settings,
    is_balanced: bool,
    seed: u64,
) -> Result<Message> {
    let cost = Setting::Cost.is(json!(settings.cost));
    let mut text = message![Setting::Kernel, " ", spec.explain(), " ", cost];
    let would_be_tuned = tuned(spec.terms(), spec.params())?.len() > 1;
    let switches = [
        Some(Mention::Switch(Setting::Normalize, settings.normalize)),
        Some(Mention::Switch(Setting::Bias, settings.bias)),
        settings.idf.then(|| Setting::Idf.on()),
        is_balanced.then(|| Setting::Balance.on()),
        (is_balanced && seed != 1).then(|| Setting::Seed.is(seed)),
        would_be_tuned.then(|| Setting::Tune.off()),
    ];
    for switch in switches.into_iter().flatten() {
        text.push(message![" ", switch]);
    }
    Ok(text)
}
