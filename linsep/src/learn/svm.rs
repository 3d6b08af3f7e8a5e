//! The SVM on the built-in kernels, and its summary.

use itertools::Itertools;
use linsep_kernels::KernelName;
use linsep_learner::svm::{self, Candidate, Options};
use serde_json::json;

use super::{Examples, Found, Learned, Learner, candidates};
use crate::kernel_model::{Classifier, Ids, Item, KernelModel, Letters};
use crate::{Context, Explain, Items, Mention, Result, Setting, message, show};

pub fn learn(learner: &Learner, examples: &Examples, context: &Context) -> Result<Learned> {
    examples.need_two_classes()?;
    match examples.dataset.items() {
        Items::Words(words) => Ids::new(words, words.alphabet())
            .lend(|items| fit(learner, Letters::of(words), items, examples, context)),
        Items::Trees(trees) => fit(
            learner,
            Letters::default(),
            &trees.iter().collect_vec(),
            examples,
            context,
        ),
    }
}

fn fit<I: Item + ?Sized>(
    learner: &Learner,
    letters: Letters,
    items: &[&I],
    examples: &Examples,
    context: &Context,
) -> Result<Learned> {
    let specs = candidates::of(learner)?;
    let kernels = specs
        .iter()
        .map(|spec| I::kernel(spec, letters.alphabet.names()));
    let kernels: Vec<_> = kernels.try_collect()?;
    let ways = learner
        .normalize
        .map_or(vec![true, false], |given| vec![given]);
    let entries = (0..specs.len()).cartesian_product(ways).collect_vec();
    let candidate = |&(at, normalize): &(usize, bool)| Candidate {
        kernel: &kernels[at],
        normalize,
        is_language: specs[at].terms() == [KernelName::Subsequence],
    };
    let held = examples.held_out(learner.seed);
    let options = Options {
        normalize: learner.normalize,
        bias: learner.bias,
        cost: learner.cost,
        seed: learner.seed,
        held_out: held.examples.clone(),
    };
    let items = examples.positions.iter().map(|&at| items[at]).collect_vec();
    let candidates = entries.iter().map(candidate).collect_vec();
    let trained = svm::choose(&candidates, &items, &examples.classes, &options, context)?;
    let (spec, svm) = (
        &specs[entries[trained.candidate].0],
        trained.svm.map(I::to_owned),
    );

    let (settings, errors) = (svm.settings, trained.wrong.len());
    let found = Found::Svm {
        kernel: spec.clone(),
        normalize: settings.normalize,
        cost: settings.cost,
        bias: settings.bias.then_some(svm.functions[0].bias),
        support_vectors: svm.support.len(),
        cross_validation: trained.validated,
    };
    let headline = format!(
        "an SVM with {}, wrong on {errors} of {}",
        show::count(svm.support.len(), "support vector"),
        show::count(items.len(), "example")
    );
    let model = KernelModel::new(spec.clone(), letters, Classifier::<I>::Svm(svm)).into();
    let mut learned = Learned::new(examples, model, found, errors, headline);
    learned.tested(&held, trained.held_out_right);
    let mut choice = message![
        Setting::Kernel,
        " ",
        spec.explain(),
        " ",
        Setting::Cost.is(json!(settings.cost))
    ];
    for (switch, is_on) in [
        (Setting::Normalize, settings.normalize),
        (Setting::Bias, settings.bias),
    ] {
        choice.push(message![" ", Mention::Switch(switch, is_on)]);
    }
    learned.say(choice);
    if let Some(right) = trained.validated {
        learned.say(format!(
            "Chosen by cross-validation, with accuracy {right:.3}."
        ));
    }
    Ok(learned)
}
