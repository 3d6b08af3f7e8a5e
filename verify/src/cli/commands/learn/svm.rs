//! `learn --method svm`.

use anyhow::Context as _;
use itertools::Itertools;
use linsep_kernels::Domain;
use linsep_learner::model::{self, Classifier, Model, letter_ids};
use linsep_learner::svm::{self, Options, Progress, Trained};
use serde_json::json;

use super::{Args, Learned, training};
use crate::cli::show;
use linsep::Input;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "SVM (what is left out is chosen by cross-validation)")]
pub struct SvmArgs {
    /// C, the price of violating the margin
    #[arg(long, short = 'C', value_name = "C", allow_hyphen_values = true)]
    cost: Option<f64>,
    /// Divide K(x, y) by √(K(x, x)·K(y, y))
    #[arg(long, conflicts_with = "no_normalize")]
    normalize: bool,
    /// Use the raw kernel
    #[arg(long)]
    no_normalize: bool,
    /// Fit a bias, as LIBSVM does [default, except under the normalised subsequence kernel]
    #[arg(long, conflicts_with = "no_bias")]
    bias: bool,
    /// Fit no bias
    #[arg(long)]
    no_bias: bool,
    /// Leave a length or λ that is not given at the kernel's default: no bound, and 1
    #[arg(long)]
    no_tune: bool,
}

impl SvmArgs {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }
}

pub fn learn(args: &Args, input: &Input, seed: u64) -> anyhow::Result<Learned> {
    let choice = |yes: bool, no: bool| (yes || no).then_some(yes);
    let options = Options {
        kernel: args.kernel.clone().unwrap_or(Options::default().kernel),
        params: args.params.params(),
        tune_kernel: !args.svm.no_tune,
        normalize: choice(args.svm.normalize, args.svm.no_normalize),
        bias: choice(args.svm.bias, args.svm.no_bias),
        cost: args.svm.cost,
        seed,
        context: args.context(),
    };
    match options.domain()? {
        Domain::Trees => {
            let bank = args.examples.trees(input, args.spelling())?;
            train(input, (&bank.trees, &bank.labels), &options, Model::Trees)
        }
        Domain::Words => {
            let sample = training::words(args, input)?;
            let words = letter_ids(&sample.alphabet, &sample.alphabet, &sample.words);
            train(
                input,
                (&words, &sample.labels),
                &options,
                training::word_model(&sample),
            )
        }
    }
}

fn train<T: model::Input>(
    input: &Input,
    (items, labels): (&[T], &[Option<bool>]),
    options: &Options,
    model: impl FnOnce(Classifier<T>) -> Model,
) -> anyhow::Result<Learned> {
    let known = training::labelled(input, labels)?.into_iter();
    let (items, labels): (Vec<T>, Vec<bool>) = known
        .map(|(index, label)| (items[index].clone(), label))
        .unzip();
    let report = |_: Progress| ();
    let trained = svm::learn(&items, &labels, options, &report);
    let Trained {
        svm,
        wrong,
        validated,
    } = trained.with_context(|| input.name.clone())?;

    let settings = &svm.settings;
    let flag = |name: &str, is_on: bool| format!("--{}{name}", if is_on { "" } else { "no-" });
    let flags = [
        flag("normalize", settings.normalize),
        flag("bias", settings.bias),
    ];
    let mut lines = vec![
        format!(
            "{}: an SVM with {}, wrong on {wrong} of {}",
            input.name,
            show::count(svm.support.len(), "support vector"),
            show::count(items.len(), "example")
        ),
        format!(
            "  --kernel {} --cost {} {}",
            crate::cli::error::worded(&linsep::Explain::explain(&settings.kernel)),
            json!(settings.cost),
            flags.iter().format(" ")
        ),
    ];
    lines.extend(
        validated.map(|right| format!("  Chosen by cross-validation, with accuracy {right:.3}.")),
    );
    let summary = json!({
        "method": "svm", "examples": items.len(), "kernel": settings.kernel, "normalize": settings.normalize,
        "cost": settings.cost, "bias": settings.bias.then_some(svm.bias), "support_vectors": svm.support.len(),
        "errors": wrong, "cross_validation": validated,
    });
    let file = model(Classifier::Svm(svm)).to_json()?;
    Ok(Learned {
        file,
        lines,
        summary,
    })
}
