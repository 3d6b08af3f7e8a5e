//! Models: their files, and their predictions.

use std::path::PathBuf;

use linsep::{Context, Dataset, Explain, Explanation, Predictions, Score};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::answer::{Answer, number};
use crate::call::Call;
use crate::error::{raised, warn};
use crate::items::GivenItems;
use crate::labels::GivenLabels;
use crate::language::Language;
use crate::letter_case::refuse_other_case;
use crate::reading::{ReadingKeywords, language_options};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(frozen, module = "linsep._native")]
pub struct Model(pub linsep::Model);

impl Model {
    /// Reads the items as the model spells its words, and runs `question` on them. It warns of
    /// letters that the model lacks.
    fn ask<T: Send>(
        &self,
        items: &Bound<PyList>,
        call: &Call,
        question: impl FnOnce(Dataset, &Context) -> linsep::Result<T> + Send,
    ) -> PyResult<T> {
        let given = GivenItems::new("X", items)?;
        let (note, answer) = call.run_parallel(|context| {
            let dataset = match &given {
                GivenItems::Texts(texts) => self.0.dataset_of(texts),
                GivenItems::Tokens(words) => Dataset::from_tokens(words),
            };
            let dataset = dataset.map_err(|error| error.named("X"))?.named("X");
            refuse_other_case(&dataset, self.0.alphabet())?;
            let note = self
                .0
                .foreign_letters(&dataset)
                .map(|foreign| foreign.explain());
            Ok((note, question(dataset, context)?))
        })?;
        warn(call.py(), &note)?;
        Ok(answer)
    }

    fn scored(&self, items: &Bound<PyList>, call: &Call) -> PyResult<Predictions> {
        self.ask(items, call, |dataset, context| {
            self.0.score(&dataset, context)
        })
    }
}

#[pymethods]
impl Model {
    /// The model in a file, or any language as a model.
    #[staticmethod]
    #[pyo3(signature = (source, call, **keywords))]
    fn read(source: &str, call: Call, keywords: Option<ReadingKeywords>) -> PyResult<Self> {
        let options = language_options(keywords)?;
        call.run_parallel(|context| linsep::Model::read(source, &options, context))
            .map(Self)
    }

    #[staticmethod]
    fn from_language(language: &Language) -> Self {
        Self(language.0.clone().into())
    }

    #[staticmethod]
    fn from_json(text: &str, call: Call) -> PyResult<Self> {
        call.run_parallel(|_| linsep::Model::from_json(text))
            .map(Self)
    }

    fn to_json(&self) -> PyResult<String> {
        self.0.to_json().map_err(raised)
    }

    fn save(&self, path: PathBuf, call: Call) -> PyResult<()> {
        call.run(|_| self.0.save(path))
    }

    fn language(&self, call: Call) -> PyResult<Language> {
        call.run_parallel(|context| self.0.language(context))
            .map(Language)
    }

    /// The names of its classes, or `None` if they are FALSE and TRUE.
    fn class_names(&self) -> Option<Vec<&str>> {
        self.0.has_class_names().then(|| self.0.classes())
    }

    /// The class of each item, as a position among the model's classes.
    fn predict<'py>(&self, items: &Bound<PyList>, call: Call<'py>) -> PyResult<Array<'py, usize>> {
        let predictions = self.ask(items, &call, |dataset, context| {
            self.0.predict(&dataset, context)
        })?;
        Ok(PyArray1::from_vec(call.py(), predictions.classes))
    }

    /// The class of each item, and the scores as floats. A member of a planar language scores 1,
    /// since scikit-learn takes a score of 0 for a rejection.
    fn decisions<'py>(
        &self,
        items: &Bound<PyList>,
        call: Call<'py>,
    ) -> PyResult<(Array<'py, usize>, Array<'py, f64>)> {
        let predictions = self.scored(items, &call)?;
        let mut decisions = predictions.decisions();
        for (decision, score) in decisions.iter_mut().zip(&predictions.scores) {
            if matches!(score, Score::SquaredDistance(distance) if distance.is_zero()) {
                *decision = 1.0;
            }
        }
        let decisions = PyArray1::from_vec(call.py(), decisions);
        let classes = PyArray1::from_vec(call.py(), predictions.classes);
        Ok((classes, decisions))
    }

    /// The scores, exact where the model's are, and whether they are squared distances.
    fn scores<'py>(
        &self,
        items: &Bound<PyList>,
        call: Call<'py>,
    ) -> PyResult<(Vec<Bound<'py, PyAny>>, bool)> {
        let py = call.py();
        let convert = |score: &Score| match score {
            Score::Float(score) => Ok(score.into_pyobject(py)?.into_any()),
            Score::Exact(score) | Score::SquaredDistance(score) => number(py, score),
        };
        let scores = self.scored(items, &call)?.scores;
        let are_distances = matches!(scores.first(), Some(Score::SquaredDistance(_)));
        let numbers = scores.iter().map(convert).collect::<PyResult<_>>()?;
        Ok((numbers, are_distances))
    }

    /// Raises the reason why it gives no probabilities, if there is one.
    fn require_calibration(&self) -> PyResult<()> {
        self.0.required_calibration().map(drop).map_err(raised)
    }

    /// The probability of each of the model's classes, item by item.
    fn probabilities<'py>(
        &self,
        items: &Bound<PyList>,
        call: Call<'py>,
    ) -> PyResult<Array<'py, f64>> {
        let predictions = self.ask(items, &call, |dataset, context| {
            self.0.probabilities(&dataset, context)
        })?;
        Ok(PyArray1::from_vec(call.py(), predictions.probabilities))
    }

    /// Each explanation, after the class that it speaks for as a position among the model's classes.
    fn explain(&self, items: &Bound<PyList>, call: Call) -> PyResult<Vec<(Option<usize>, Answer)>> {
        let explanations = self.ask(items, &call, |dataset, context| {
            self.0.explain(&dataset, context)
        })?;
        let classes = self.0.classes();
        let with_class = |explanation: Explanation| {
            let class = classes
                .iter()
                .position(|&name| name == explanation.speaks_for);
            (class, Answer::new(explanation))
        };
        Ok(explanations.into_iter().map(with_class).collect())
    }

    fn evaluate(&self, items: &Bound<PyList>, labels: GivenLabels, call: Call) -> PyResult<Answer> {
        let evaluation = self.ask(items, &call, |dataset, context| {
            let labelled = dataset.with_labels(labels.into())?;
            self.0.evaluate(&labelled, context)
        })?;
        Ok(Answer::new(evaluation))
    }
}
