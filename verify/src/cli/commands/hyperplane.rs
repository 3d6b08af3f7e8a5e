//! `verify hyperplane`.

use std::path::PathBuf;

use anyhow::Context as _;
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep::{Language, Testability};
use linsep_automata::{Context, MinimalDfa, Spelling, Word};
use linsep_learner::Hyperplane;
use linsep_learner::hyperplane::{eta, layered};
use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::language::LanguageArgs;
use crate::cli::{Global, Status, error, output, show};

/// Build a separating hyperplane, and check it exactly
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  verify hyperplane 'pt:a ^ b' -o xor-weights.json\n  verify hyperplane 'pt:a | bb' --method eta"
)]
pub struct Args {
    /// A file, - for standard input, or a re:, tre: or pt: expression
    #[arg(value_name = "LANG")]
    language: String,
    /// The construction
    #[arg(long, value_enum, default_value_t = Method::Layered)]
    method: Method,
    /// Also give it as weights α on words, for the subsequence kernel (Theorem 2.2)
    #[arg(long)]
    dual: bool,
    /// The hyperplane file to write; with --method eta, even if the weights are wrong
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The steps that the construction may take
    #[arg(long, value_name = "STEPS", default_value_t = Context::STEPS)]
    budget: u64,
    #[command(flatten)]
    reading: LanguageArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// The repair of Theorem 4.3
    Layered,
    /// Equations (10) and (11) as printed, which are wrong for most languages
    Eta,
}

/// A hyperplane with the outcome of its exact check.
struct Built {
    plane: Hyperplane,
    formula: Option<String>,
    counterexample: Option<Word>,
    dual: Option<Vec<(Word, RBig)>>,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    output::refuse_replacing(args.output.as_deref(), [&args.language])?;
    output::refuse_other_formats(args.output.as_deref(), &["json"])?;
    let context = &args.reading.context(global, Some(args.budget));
    let language = args.reading.read(&args.language, context)?;
    let dfa = language.dfa(context)?;
    let testability = language.check_pt(context)?;
    if !testability.is_piecewise_testable() {
        return refuse(&testability, &language, dfa, global);
    }
    let built = build(dfa, language.spelling(), &args, context)
        .with_context(|| language.name().to_owned())?;
    let summary = if global.json {
        built.json()?
    } else {
        built.text(&language, dfa, args.method)
    };
    output::save_and_print(args.output.as_deref(), || built.plane.to_json(), summary)?;
    if let Some(path) = args
        .output
        .filter(|path| path != "-" && built.counterexample.is_some())
    {
        error::note(format!("{} holds these wrong weights", path.display()));
    }
    Ok(built.counterexample.is_none().into())
}

fn build(
    dfa: &MinimalDfa,
    spelling: Spelling,
    args: &Args,
    context: &Context,
) -> linsep::Result<Built> {
    let (plane, formula) = match args.method {
        Method::Layered => layered(dfa, context)
            .map(|layers| (layers.hyperplane(), Some(layers.formula().to_string())))?,
        Method::Eta => (eta(dfa, context)?, None),
    };
    let counterexample = plane.first_error(dfa, context)?;
    let dual = args.dual.then(|| plane.dual(context)).transpose()?;
    Ok(Built {
        plane: plane.with_spelling(spelling),
        formula,
        counterexample,
        dual,
    })
}

fn refuse(
    answer: &Testability,
    language: &Language,
    dfa: &MinimalDfa,
    global: &Global,
) -> anyhow::Result<Status> {
    output::print(if global.json {
        json!({"piecewise_testable": false, "correct": false, "witness": answer.witness_json()})
            .to_string()
    } else {
        format!(
            "{}: not piecewise testable, so no hyperplane separates it\n{}\n{}",
            language.name(),
            show::language(dfa),
            answer.reason().unwrap_or_default()
        )
    })?;
    Ok(Status::No)
}

impl Built {
    fn json(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Object<'a> {
            #[serde(flatten)]
            plane: &'a Hyperplane,
            correct: bool,
            counterexample: Option<Vec<&'a str>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            formula: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            dual: Option<Value>,
        }
        let alphabet = self.plane.alphabet();
        let alpha = |(word, alpha): &(Word, RBig)| json!({"word": alphabet.spell(word), "alpha": alpha.to_string()});
        serde_json::to_string(&Object {
            plane: &self.plane,
            correct: self.counterexample.is_none(),
            counterexample: self
                .counterexample
                .as_ref()
                .map(|word| alphabet.spell(word)),
            formula: self.formula.as_deref(),
            dual: self
                .dual
                .as_ref()
                .map(|dual| dual.iter().map(alpha).collect()),
        })
    }

    fn text(&self, language: &Language, dfa: &MinimalDfa, method: Method) -> String {
        let method = match method {
            Method::Layered => "layered",
            Method::Eta => "η",
        };
        let verdict = if self.counterexample.is_some() {
            "wrong"
        } else {
            "correct, by an exact check"
        };
        let mut parts = vec![
            format!(
                "{}: the {method} weights are {verdict}\n{}",
                language.name(),
                show::language(dfa)
            ),
            show::weights(
                dfa.alphabet(),
                ["weight", "subsequence"],
                self.plane.terms(),
            ),
        ];
        parts.extend(self.formula.iter().map(|formula| format!("  pt:{formula}")));
        parts.extend(self.dual.iter().map(|dual| {
            format!(
                "  The same score as Σ α·K(word, x):\n{}",
                show::weights(dfa.alphabet(), ["α", "word"], dual)
            )
        }));
        parts.extend(
            self.counterexample
                .iter()
                .map(|word| self.misjudged(word, dfa)),
        );
        parts.join("\n\n")
    }

    fn misjudged(&self, word: &Word, dfa: &MinimalDfa) -> String {
        let terms = self.plane.terms_in(word).cloned().collect_vec();
        format!(
            "  {} is {}in the language, but scores {}:\n{}\n  --method layered gives correct weights.",
            show::word(dfa.alphabet(), word),
            if dfa.accepts(word) { "" } else { "not " },
            self.plane.score(word),
            show::weights(dfa.alphabet(), ["weight", "subsequence"], &terms),
        )
    }
}
