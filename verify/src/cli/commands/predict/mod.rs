//! `verify predict`.

mod write;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_automata::sample::Sample;
use linsep_automata::{Alphabet, Foreign, Spelling, Word};
use linsep_kernels::Context;
use linsep_learner::model::{self, Classifier, Model, Score, letter_ids};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::cli::examples::ExampleArgs;
use crate::cli::language::LanguageArgs;
use crate::cli::{Global, Status, error, letters, output, show};
use linsep::Input;
use linsep::{FileKind, Language, LanguageOptions};

/// Label each word or tree of a file, and give the accuracy if the file has labels
#[derive(clap::Args)]
#[command(after_help = "Examples:
  verify predict model.json test.tsv
  verify predict 'pt:ab & !cc' words.txt --json")]
pub struct Args {
    /// A model that `learn` wrote, or any LANG
    #[arg(value_name = "LANG|MODEL")]
    model: String,
    /// The words, or trees for a model of trees; - for standard input
    file: PathBuf,
    /// Add a column with the score, which for a planar model is the squared distance
    #[arg(long)]
    scores: bool,
    /// The file to write, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The most steps of work for one kernel value, or for a planar model's algebra
    #[arg(long, value_name = "STEPS", default_value_t = Context::NUMERIC_STEPS)]
    budget: u64,
    #[command(flatten)]
    examples: ExampleArgs,
    #[command(flatten)]
    reading: LanguageArgs,
}

/// Whether an item is accepted, and its score if it has one and that is wanted.
type Verdict = (bool, Value);

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    ensure!(
        args.model != "-" || args.file != Path::new("-"),
        "standard input can be the model or the words, but not both"
    );
    output::refuse_replacing(args.output.as_deref(), [Path::new(&args.model), &args.file])?;
    output::refuse_other_than_lines(args.output.as_deref(), global.json)?;
    let (context, options) = (&args.reading.context(global, None), args.reading.options()?);
    let command = Predict {
        args: &args,
        json: global.json,
        context,
    };
    if LanguageOptions::is_expression(&args.model) {
        return command.by_language(&args.reading.read(&args.model, context)?);
    }
    let input = Input::read(Path::new(&args.model))?;
    if options.kind_of(&input) == FileKind::Model {
        ensure!(
            options.alphabet.is_none(),
            "{}: a model has its own letters; leave out --alphabet",
            input.name
        );
        return command
            .by_model(&Model::from_json(&input.text).map_err(|fault| input.error(fault))?);
    }
    let language = Language::from_input(&input, &options, context)?;
    language.notes().iter().cloned().for_each(error::note);
    command.by_language(&language)
}

struct Predict<'a> {
    args: &'a Args,
    json: bool,
    context: &'a Context,
}

impl Predict<'_> {
    fn wants_scores(&self) -> bool {
        self.json || self.args.scores
    }

    fn by_language(&self, language: &Language) -> anyhow::Result<Status> {
        let fate = match language.foreign() {
            Foreign::Rejects => "such words are rejected",
            Foreign::Skips => "such letters are passed over",
        };
        let alphabet = language.alphabet();
        let sample = self.read_words(alphabet, language.spelling(), fate)?;
        let verdicts = if let Some(plane) = language.as_hyperplane() {
            judge(&sample, alphabet, |word, _| {
                let score = plane.score(word);
                (
                    score > RBig::ZERO,
                    self.wants_scores().then(|| score.to_string()).into(),
                )
            })
        } else if let Some(formula) = language.as_formula() {
            judge(&sample, alphabet, |word, _| {
                (formula.accepts(word), Value::Null)
            })
        } else {
            let dfa = language.dfa(self.context)?;
            judge(&sample, alphabet, |word, is_whole| {
                (is_whole && dfa.accepts(word), Value::Null)
            })
        };
        self.write_words(&sample, &verdicts)
    }

    fn by_model(&self, model: &Model) -> anyhow::Result<Status> {
        match model {
            Model::Words {
                alphabet,
                spelling,
                classifier,
            } => {
                let spelling = letters::spelling(self.args.reading.tokens, *spelling);
                let sample =
                    self.read_words(alphabet, spelling, "the kernel takes them as new letters")?;
                let words = letter_ids(alphabet, &sample.alphabet, &sample.words);
                self.write_words(&sample, &self.classify(classifier, &words)?)
            }
            Model::Trees(classifier) => {
                let input = Input::read(&self.args.file)?;
                let bank = self
                    .args
                    .examples
                    .trees(&input, self.args.reading.options()?.spelling())?;
                let verdicts = self.classify(classifier, &bank.trees)?;
                let text = |index: usize| bank.trees[index].to_string();
                self.write(&verdicts, &bank.labels, "tree", text, |index| {
                    text(index).into()
                })
            }
        }
    }

    fn classify<T: model::Input>(
        &self,
        classifier: &Classifier<T>,
        items: &[T],
    ) -> anyhow::Result<Vec<Verdict>> {
        let budget = &Context::new().with_budget(self.args.budget);
        let scored = |score: Score| match &score {
            Score::Margin(margin) => (score.accepts(), json!(margin)),
            Score::SquaredDistance(distance) => (score.accepts(), distance.to_string().into()),
        };
        let verdicts = if self.wants_scores() {
            classifier
                .scores(items, budget)
                .map(|all| all.into_iter().map(scored).collect())
        } else {
            let bare = |accepted| (accepted, Value::Null);
            classifier
                .accepts(items, budget)
                .map(|all| all.into_iter().map(bare).collect())
        };
        verdicts.with_context(|| format!("{} on {}", self.args.model, self.args.file.display()))
    }

    /// Reads the words, and says how many have letters outside `alphabet` and what their `fate` is.
    fn read_words(
        &self,
        alphabet: &Alphabet,
        spelling: Spelling,
        fate: &str,
    ) -> anyhow::Result<Sample> {
        let input = Input::read(&self.args.file)?;
        let mut sample = self.args.examples.words(&input, spelling)?;
        let is_known = |name: &str| alphabet.letter(name).is_some();
        // A model from an Abbadingo file is in tokens, though its letters can be typed side by side.
        let are_run_together = spelling == Spelling::Tokens
            && !self.args.reading.tokens
            && alphabet.spelling() == Spelling::Graphemes
            && sample.words.iter().all(|word| word.len() <= 1)
            && (sample.alphabet.names().iter())
                .all(|name| Spelling::Graphemes.split(name).into_iter().all(is_known));
        if are_run_together {
            sample = self.args.examples.words(&input, Spelling::Graphemes)?;
        }
        let is_foreign = sample
            .alphabet
            .names()
            .iter()
            .map(|name| !is_known(name))
            .collect_vec();
        if is_foreign.contains(&true) {
            let has_foreign = |word: &&Word| word.iter().any(|letter| is_foreign[letter.index()]);
            let foreign = Alphabet::new(
                sample
                    .alphabet
                    .names()
                    .iter()
                    .filter(|name| !is_known(name)),
            );
            error::note(format!(
                "{}: {} with letters outside the alphabet, namely {}; {fate}",
                input.name,
                show::count(sample.words.iter().filter(has_foreign).count(), "word"),
                show::alphabet(&foreign),
            ));
        }
        Ok(sample)
    }
}

/// The verdict on each word, given without its letters outside `alphabet`, and whether it had none.
fn judge(
    sample: &Sample,
    alphabet: &Alphabet,
    verdict: impl Fn(&Word, bool) -> Verdict + Sync,
) -> Vec<Verdict> {
    let letters = sample
        .alphabet
        .names()
        .iter()
        .map(|name| alphabet.letter(name))
        .collect_vec();
    let verdict = |word: &Word| {
        let known: Word = word
            .iter()
            .filter_map(|letter| letters[letter.index()])
            .collect();
        verdict(&known, known.len() == word.len())
    };
    sample
        .words
        .par_iter()
        .with_min_len(1000)
        .map(verdict)
        .collect()
}
