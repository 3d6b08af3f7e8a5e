//! `verify predict`.

use std::path::PathBuf;

use linsep::{Details, Error, Explain, Input, ListFormat, ListWriter, Model, Result};

use crate::cli::dataset_args::DatasetArgs;
use crate::cli::language::LanguageArgs;
use crate::cli::{Global, Status, error, output, wildcards};

/// Label each word or tree of some files, and give the accuracy if they have labels
#[derive(clap::Args)]
#[command(after_help = "Examples:
  verify predict model.json test.tsv
  verify predict model.json bound.fasta unbound.fasta --summary
  verify predict model.json words.fasta --probabilities --explain
  verify predict 'pt:ab & !cc' words.txt --json")]
pub struct Args {
    /// A model that `learn` wrote, or any LANG
    #[arg(value_name = "LANG|MODEL")]
    model: String,
    /// The words, or trees for a model of trees; - for standard input. Several files without labels
    /// are a class each, as for `learn`
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Add a column with the score, which for a planar model is the squared distance
    #[arg(long)]
    scores: bool,
    /// Add the probability of TRUE, or of each named class, for a learned rule or SVM
    #[arg(long)]
    probabilities: bool,
    /// Show each score in parts: the terms of a rule that the word has, or the share of each letter
    /// under an SVM on factors or windows
    #[arg(long)]
    explain: bool,
    /// Give only the evaluation: accuracy, balanced accuracy, AUC, how well any probabilities fit,
    /// and the confusion matrix
    #[arg(long, conflicts_with_all = ["scores", "explain"])]
    summary: bool,
    /// The file to write, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The most steps of work for one kernel value, or for a planar model's algebra
    /// [default: 10000000000]
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
    #[command(flatten)]
    dataset: DatasetArgs,
    #[command(flatten)]
    reading: LanguageArgs,
}

pub fn run(mut args: Args, global: &Global) -> Result<Status> {
    args.files = wildcards::expanded(&args.files);
    if args.model == "-" && args.files.iter().any(|file| file == "-") {
        return Err(Error::new(
            "standard input can be the model or the words, but not both",
        ));
    }
    let path = args.output.as_deref();
    output::refuse_replacing(path, [&args.model])?;
    output::refuse_replacing(path, &args.files)?;
    if (args.summary || args.explain) && !global.json {
        output::refuse_other_formats(path, &["txt"])?;
    } else {
        output::refuse_other_than_lines(path, global.json)?;
    }
    let (context, reading) = (
        args.reading.context(global, args.budget),
        args.reading.options()?,
    );
    let model = Model::read(&args.model, &reading, &context)?;
    if args.probabilities
        && let Err(error) = model.required_calibration()
    {
        let help = "use --scores; only --method sparse and --method svm learn probabilities, \
                    and only from enough examples";
        return Err(if model.has_scores() {
            error.with_help(help)
        } else {
            error
        });
    }
    let inputs = Input::read_all(&args.files, &context)?;
    let options = args.dataset.options(reading.spelling(), None);
    if args.summary {
        let predicted = model.evaluate_file(&inputs, &options, &context)?;
        predicted.notes.into_iter().for_each(error::note);
        let mut text = output::rendered(&predicted.evaluation, global);
        if !global.json {
            text = format!("{text}\n{}", linsep_base::printable(&predicted.read));
        }
        output::write_to(path, |out| Ok(writeln!(out, "{text}")?))?;
        return Ok(Status::Yes);
    }
    let details = Details {
        scores: args.scores || global.json,
        probabilities: args.probabilities,
        explanations: args.explain,
    };
    let predicted = output::write_to(path, |out| {
        if global.json {
            return model.predict_file(&inputs, &options, details, &context, |prediction| {
                serde_json::to_writer(&mut *out, &prediction).map_err(std::io::Error::from)?;
                Ok(writeln!(out)?)
            });
        }
        let (mut list, mut is_first) = (ListWriter::new(out, ListFormat::of_path(path)), true);
        model.predict_file(&inputs, &options, details, &context, |prediction| {
            if std::mem::take(&mut is_first)
                && (args.probabilities || model.has_class_names() || prediction.dataset.has_ids())
            {
                list.row(prediction.heading())?;
            }
            list.row(prediction.cells())?;
            if let Some(explanation) = prediction.explanation {
                writeln!(
                    list.get_mut(),
                    "{}\n",
                    error::worded(&explanation.explain())
                )?;
            }
            Ok(())
        })
    })?;
    predicted.notes.into_iter().for_each(error::note);
    if let Some(evaluation) = predicted.evaluation {
        // The labels may be those of whole files, which the user did not type.
        if inputs.len() > 1 {
            error::tell(linsep_base::printable(&predicted.read));
        }
        error::tell(evaluation.headline());
    }
    Ok(Status::Yes)
}
