//! `learn --method planar`.

use anyhow::Context as _;
use itertools::Itertools;
use linsep_automata::{Alphabet, Letter};
use linsep_kernels::{Context, Domain, KernelSpec, Tree};
use linsep_learner::model::{self, Classifier, Model, letter_ids};
use linsep_learner::planar::{Equation, Equations, PlanarLanguage};
use serde_json::{Value, json};

use super::{Args, Learned, training};
use crate::cli::show;
use linsep::Input;

/// The equations get this part of the budget: they are for reading, and the model does not need them.
const EQUATIONS_SHARE: u64 = 100;
const BASIS_SHOWN: usize = 10;
const EQUATIONS_SHOWN: usize = 40;

/// How an example is shown to a person and to a script.
trait Example: model::Input {
    fn text(&self, alphabet: &Alphabet) -> String;
    fn json(&self, alphabet: &Alphabet) -> Value;
}

impl Example for Vec<u32> {
    fn text(&self, alphabet: &Alphabet) -> String {
        show::word(alphabet, &self.iter().copied().map(Letter).collect_vec())
    }

    fn json(&self, alphabet: &Alphabet) -> Value {
        self.iter().map(|&id| alphabet.name(Letter(id))).collect()
    }
}

impl Example for Tree {
    fn text(&self, _: &Alphabet) -> String {
        show::clipped(&self.to_string())
    }

    fn json(&self, _: &Alphabet) -> Value {
        self.to_string().into()
    }
}

pub fn learn(args: &Args, input: &Input) -> anyhow::Result<Learned> {
    let name = args
        .kernel
        .as_deref()
        .context("--method planar needs --kernel NAME, such as parikh")?;
    let mut learner = Learner {
        input,
        kernel: args.params.kernel(name)?.spec,
        context: args.context(),
        alphabet: Alphabet::default(),
    };
    match learner.kernel.domain() {
        Domain::Trees => {
            let bank = args.examples.trees(input, args.spelling())?;
            learner.learn(&bank.trees, &bank.labels, Model::Trees)
        }
        Domain::Words => {
            let sample = training::words(args, input)?;
            learner.alphabet = sample.alphabet.clone();
            let words = letter_ids(&sample.alphabet, &sample.alphabet, &sample.words);
            learner.learn(&words, &sample.labels, training::word_model(&sample))
        }
    }
}

struct Learner<'a> {
    input: &'a Input,
    kernel: KernelSpec,
    context: Context,
    /// Empty for trees.
    alphabet: Alphabet,
}

impl Learner<'_> {
    fn learn<T: Example>(
        self,
        items: &[T],
        labels: &[Option<bool>],
        model: impl FnOnce(Classifier<T>) -> Model,
    ) -> anyhow::Result<Learned> {
        let [positive, negative] = training::by_label(self.input, items, labels)?;
        let name = || self.input.name.clone();
        let report = |done, total| drop(self.context.report("planar", done, Some(total)));
        let language =
            PlanarLanguage::learn(T::kernel(&self.kernel)?, &positive, &self.context, report)
                .with_context(name)?;
        let members = language
            .members(&negative, &self.context)
            .with_context(name)?;
        let accepted = members.iter().filter(|&&member| member).count();
        let system = language
            .equations(&self.context.clone().with_budget(
                self.context.budget().unwrap_or(Context::NUMERIC_STEPS) / EQUATIONS_SHARE,
            ))
            .ok();
        let basis = language.basis().cloned().collect_vec();

        let examples = show::count(positive.len(), "example");
        let mut lines = vec![
            format!(
                "{}: a planar language of rank {}, from {examples}",
                name(),
                basis.len()
            ),
            format!(
                "  --kernel {}",
                crate::cli::error::worded(&linsep::Explain::explain(&self.kernel))
            ),
            "  Basis:".into(),
        ];
        lines.extend(listed(&basis, BASIS_SHOWN, |example| {
            example.text(&self.alphabet)
        }));
        lines.extend(self.equation_lines(system.as_ref()));
        lines.extend(training::negatives_line(accepted, negative.len()));
        let letter = |id| self.alphabet.name(Letter(id));
        let equation = |equation: &Equation| {
            let term = |(feature, coefficient): &(linsep_kernels::Feature, dashu_int::IBig)| json!({"feature": feature.show(letter), "coefficient": coefficient.to_string()});
            let terms = equation.terms.iter().map(term).collect_vec();
            json!({"text": equation.show(letter), "terms": terms, "constant": equation.constant.to_string()})
        };
        let summary = json!({
            "method": "planar", "examples": positive.len(), "kernel": self.kernel, "rank": basis.len(),
            "basis": basis.iter().map(|example| example.json(&self.alphabet)).collect_vec(),
            "features": system.as_ref().map(|system| system.features.iter().map(|feature| feature.show(letter)).collect_vec()),
            "equations": system.as_ref().map(|system| system.equations.iter().map(equation).collect_vec()),
            "errors": accepted,
        });
        let file = model(Classifier::Planar {
            kernel: self.kernel,
            basis,
        })
        .to_json()?;
        Ok(Learned {
            file,
            lines,
            summary,
        })
    }

    fn equation_lines(&self, system: Option<&Equations>) -> Vec<String> {
        let Some(Equations {
            features,
            equations,
        }) = system
        else {
            return vec![
                "  The equations are too large to list; a higher --budget may allow them.".into(),
            ];
        };
        let letter = |id| self.alphabet.name(Letter(id));
        let names = features
            .iter()
            .map(|feature| feature.show(letter))
            .join(", ");
        let mut lines = vec![
            format!(
                "  Members have only {}: {}",
                show::count(features.len(), "feature"),
                show::clipped(&names)
            ),
            match equations.len() {
                0 => "  No equation ties their values.".into(),
                count => format!("  Their values meet {}:", show::count(count, "equation")),
            },
        ];
        lines.extend(listed(equations, EQUATIONS_SHOWN, |equation| {
            show::clipped(&equation.show(letter))
        }));
        lines
    }
}

/// A line for each of the first few items.
fn listed<T>(items: &[T], most: usize, text: impl Fn(&T) -> String) -> Vec<String> {
    let shown = items
        .iter()
        .take(most)
        .map(|item| format!("    {}", text(item)));
    let rest = (items.len() > most)
        .then(|| format!("    … and {} more; --json has them all", items.len() - most));
    shown.chain(rest).collect()
}
