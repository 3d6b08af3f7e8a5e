//! Predicting for files of any size, a batch at a time.

use itertools::Itertools;
use linsep_kernels::bounded_runs;

use super::definition::Model;
use super::foreign::ForeignLetters;
use crate::prediction::Evaluator;
use crate::{
    Context, Dataset, DatasetOptions, Details, Error, Evaluation, Explain, Input, Message,
    Prediction, Predictions, Result, Setting, message, show,
};

/// Explanations are large, so they are made for at most this many items at a time.
const EXPLAINED_AT_ONCE: usize = 4096;
/// The memory for a letter of a word whose explanation is made, and then laid out as text.
const BYTES_PER_EXPLAINED_LETTER: usize = 64;

/// What is known once every item of some files has its class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Predicted<E> {
    /// How the classes agree with the labels.
    pub evaluation: E,
    /// One line on what was read, as [`Dataset::summary`] gives it.
    pub read: String,
    /// What the user should know of how the model and the files were read.
    pub notes: Vec<Message>,
}

impl Model {
    /// Gives `receive` the prediction for each item of a file or a list of files, with the
    /// [`Details`] that are wanted. Several files are labelled as by
    /// [`Dataset::parse`]. There is an evaluation, without the AUC, if the items have labels.
    ///
    /// Beside the texts it holds a bounded number of items at a time. What the model knows of its
    /// items is added to `options`.
    ///
    /// ```
    /// use linsep::{Context, Input, Language, Model};
    ///
    /// let model = Model::from("pt:ab".parse::<Language>()?);
    /// let (input, mut classes) = (Input::new("words", "aab\nba\n".to_owned()), Vec::new());
    /// model.predict_file(&input, &Default::default(), false, &Context::default(), |one| {
    ///     Ok(classes.push(one.class.to_owned()))
    /// })?;
    /// assert_eq!(classes, ["TRUE", "FALSE"]);
    /// # Ok::<(), linsep::Error>(())
    /// ```
    pub fn predict_file(
        &self,
        inputs: impl AsRef<[Input]>,
        options: &DatasetOptions,
        details: impl Into<Details>,
        context: &Context,
        mut receive: impl FnMut(Prediction) -> Result<()>,
    ) -> Result<Predicted<Option<Evaluation>>> {
        let (inputs, evaluator) = (inputs.as_ref(), Evaluator::new(self.classes(), false));
        let details: Details = details.into();
        if details.probabilities {
            self.required_calibration()?;
        }
        if details.explanations {
            self.expect_explanations()?;
        }
        let judge = |batch: &Dataset, context: &Context| {
            let predictions = match details.probabilities {
                true => self.probabilities(batch, context)?,
                false => self.judge(batch, details.scores || details.explanations, context)?,
            };
            self.hand_out(batch, &predictions, details, context, &mut receive)?;
            Ok(predictions)
        };
        let Predicted {
            evaluation: evaluator,
            read,
            mut notes,
        } = self.stream(inputs, options, judge, evaluator, context)?;
        let mut evaluation = None;
        if evaluator.has_labels() {
            match evaluator.finish() {
                Ok(finished) => evaluation = Some(finished),
                Err(error) => notes.push(error.named(&names(inputs)).message()),
            }
        }
        Ok(Predicted {
            evaluation,
            read,
            notes,
        })
    }

    /// [`Model::evaluate`] for a file or a list of files, read as by [`Model::predict_file`]. For
    /// the AUC it holds a number for each example.
    pub fn evaluate_file(
        &self,
        inputs: impl AsRef<[Input]>,
        options: &DatasetOptions,
        context: &Context,
    ) -> Result<Predicted<Evaluation>> {
        let (inputs, evaluator) = (inputs.as_ref(), Evaluator::new(self.classes(), true));
        let judge = |batch: &Dataset, context: &Context| self.rank(batch, context);
        let streamed = self.stream(inputs, options, judge, evaluator, context)?;
        let evaluation = streamed.evaluation.finish();
        Ok(Predicted {
            evaluation: evaluation.map_err(|error| error.named(&names(inputs)))?,
            read: streamed.read,
            notes: streamed.notes,
        })
    }

    /// Gives `receive` each prediction of a batch, with the details that are wanted.
    fn hand_out(
        &self,
        dataset: &Dataset,
        predictions: &Predictions,
        details: Details,
        context: &Context,
        mut receive: impl FnMut(Prediction) -> Result<()>,
    ) -> Result<()> {
        let classes = self.classes();
        let length = |position| dataset.words().map_or(0, |words| words.get(position).len());
        let most_letters = context.max_reserved() / BYTES_PER_EXPLAINED_LETTER;
        let lengths = (0..dataset.len()).map(length);
        for positions in bounded_runs(lengths, EXPLAINED_AT_ONCE, most_letters) {
            let (first, mut explanations) = (positions.start, Vec::new());
            if details.explanations {
                // Only a word that is explained by itself can have too many letters.
                let bytes = length(first).saturating_mul(BYTES_PER_EXPLAINED_LETTER);
                let reserved = context.reserve(bytes, "explaining so long a word");
                reserved.map_err(|error| error.named(dataset.name()))?;
                explanations =
                    self.explain_some(dataset, predictions, positions.clone(), context)?;
            }
            for position in positions {
                receive(Prediction {
                    class: classes[predictions.classes[position]],
                    class_names: self.class_names(),
                    scores: match details.scores {
                        true => predictions.scores_of(position),
                        false => &[],
                    },
                    probabilities: predictions.probabilities_of(position),
                    explanation: explanations.get(position - first),
                    dataset,
                    position,
                })?;
            }
        }
        Ok(())
    }

    /// Gives `judge` each batch, and `evaluator` its predictions.
    fn stream<'a>(
        &self,
        inputs: &[Input],
        options: &DatasetOptions,
        mut judge: impl FnMut(&Dataset, &Context) -> Result<Predictions>,
        mut evaluator: Evaluator<'a>,
        context: &Context,
    ) -> Result<Predicted<Evaluator<'a>>> {
        if let (Some(_), Some(names)) = (&options.positive, self.class_names()) {
            let classes = show::clipped(&names.join(", "));
            return Err(Error::new(message![
                Setting::Positive,
                format!(
                    " is for a model of TRUE and FALSE, and this one has the classes {classes}"
                )
            ]));
        }
        let options = self.dataset_options(inputs, options, context)?;
        let text_bytes: usize = inputs.iter().map(|input| input.text.len()).sum();
        let mut foreign: Option<ForeignLetters> = None;
        let at_once = self.items_at_once(context);
        let read = Dataset::batches_of(at_once, inputs, &options, context, |dataset| {
            let remaining = holding(text_bytes + bytes_to_judge(&dataset), context)
                .map_err(|error| error.named(dataset.name()))?;
            let predictions = judge(&dataset, &remaining)?;
            evaluator.add_dataset(&dataset, &predictions);
            let so_far = foreign
                .take()
                .into_iter()
                .chain(self.foreign_letters(&dataset));
            foreign = so_far.reduce(ForeignLetters::merged);
            Ok(())
        })?;

        let of_language = self.body.as_language().map(|language| language.notes());
        let mut notes = of_language.unwrap_or_default().to_vec();
        notes.extend(foreign.as_ref().map(Explain::explain));
        Ok(Predicted {
            evaluation: evaluator,
            read,
            notes,
        })
    }
}

fn names(inputs: &[Input]) -> String {
    inputs.iter().map(|input| &input.name).join(", ")
}

/// The memory for the words of a batch, of which one may be a chromosome. Each is held twice as
/// letters (as read, and renumbered for the model) and once as text. The longest is also held in its
/// line of output.
fn bytes_to_judge(batch: &Dataset) -> usize {
    let Some(words) = batch.words() else { return 0 };
    let (mut bytes, mut longest) = (0, 0);
    for position in 0..words.len() {
        let text = batch.text(position).len();
        bytes += 2 * size_of_val(words.get(position)) + text;
        longest = longest.max(text);
    }
    bytes + longest
}

/// Admits `bytes` of input, and returns the context for the work on it. A context keeps a quarter of
/// its memory back for the input. Whatever the input takes beyond that is taken from the work.
fn holding(bytes: usize, context: &Context) -> Result<Context> {
    context.reserve(bytes, "predicting for so long a word")?;
    let for_work = context.max_reserved();
    let excess = bytes.saturating_sub(for_work / 3);
    Ok(context.clone().with_max_memory((for_work - excess) / 3 * 4))
}
