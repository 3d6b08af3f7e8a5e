//! Learning and predicting.

use std::path::PathBuf;

use linsep::{Context, Learner, Method};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::answer::{Answer, number};
use crate::arguments::Arguments;
use crate::call::Call;
use crate::data::{Given, GivenLabels};
use crate::error::{raised, warn};
use crate::language::Language;

#[pyclass(frozen, module = "linsep._native")]
pub struct Model(linsep::Model);

fn learner(arguments: &Arguments) -> PyResult<Learner> {
    let mut learner = Learner::new(arguments.parse::<Method>("method")?.unwrap_or_default());
    learner.kernel = arguments.get("kernel")?;
    learner.params = arguments.params()?;
    learner.alphabet = arguments.alphabet("alphabet")?;
    learner.features = arguments.parse("features")?;
    learner.tune = arguments.get("tune")?.unwrap_or(learner.tune);
    learner.normalize = arguments.get("normalize")?;
    learner.bias = arguments.get("bias")?;
    learner.balance = arguments.get("balance")?;
    learner.idf = arguments.get("idf")?;
    learner.cost = arguments.get("cost")?;
    learner.seed = arguments.get("seed")?.unwrap_or(learner.seed);
    Ok(learner)
}

impl Model {
    /// Asks about some items, and warns of letters that the model lacks.
    fn ask<T: Send>(
        &self,
        items: &Bound<PyList>,
        call: &Call,
        question: impl FnOnce(linsep::Dataset, &Context) -> linsep::Result<T> + Send,
    ) -> PyResult<T> {
        let given = Given::new("X", items)?;
        let (note, answer) = call.run_parallel(|context| {
            let dataset = match &given {
                Given::Texts(texts) => self.0.dataset_of(texts),
                Given::Tokens(words) => linsep::Dataset::from_tokens(words),
            };
            let dataset = dataset.map_err(|error| error.named("X"))?.named("X");
            Ok((self.0.note_on(&dataset), question(dataset, context)?))
        })?;
        warn(call.py(), &note)?;
        Ok(answer)
    }

    fn scored(&self, items: &Bound<PyList>, call: &Call) -> PyResult<linsep::Predictions> {
        self.ask(items, call, |dataset, context| {
            self.0.score(&dataset, context)
        })
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn fit(
        items: &Bound<PyList>,
        labels: Option<GivenLabels>,
        arguments: Arguments,
        call: Call,
    ) -> PyResult<(Self, Answer)> {
        let (items, learner, spelling) = (
            Given::new("X", items)?,
            learner(&arguments)?,
            arguments.spelling()?,
        );
        let learned = call.run_parallel(|context| {
            let dataset = items.dataset("X", spelling, learner.domain()?)?;
            let labels = labels.map_or(linsep::Labels::None, GivenLabels::labels);
            learner.fit(&dataset.with_labels(labels)?, context)
        })?;
        warn(call.py(), &learned.notes)?;
        Ok((
            Self(learned.model.clone()),
            Answer::new(learned, |learned| Some(learned.fits)),
        ))
    }

    #[staticmethod]
    fn read(source: &str, call: Call) -> PyResult<Self> {
        call.run_parallel(|context| linsep::Model::read(source, &Default::default(), context))
            .map(Self)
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

    /// `None` if they are the two Booleans.
    fn class_names(&self) -> Option<Vec<&str>> {
        self.0.has_class_names().then(|| self.0.classes())
    }

    fn predict<'py>(
        &self,
        items: &Bound<PyList>,
        call: Call<'py>,
    ) -> PyResult<Bound<'py, PyArray1<usize>>> {
        let found = self.ask(items, &call, |dataset, context| {
            self.0.predict(&dataset, context)
        })?;
        Ok(PyArray1::from_vec(call.py(), found.classes))
    }

    fn decisions<'py>(
        &self,
        items: &Bound<PyList>,
        call: Call<'py>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        Ok(PyArray1::from_vec(
            call.py(),
            self.scored(items, &call)?.decisions(),
        ))
    }

    fn scores<'py>(
        &self,
        items: &Bound<PyList>,
        call: Call<'py>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let convert = |score: &linsep::Score| match score {
            linsep::Score::Float(score) => Ok(score.into_pyobject(call.py())?.into_any()),
            linsep::Score::Exact(score) | linsep::Score::SquaredDistance(score) => {
                number(call.py(), score)
            }
        };
        self.scored(items, &call)?
            .scores
            .iter()
            .map(convert)
            .collect()
    }

    fn evaluate(&self, items: &Bound<PyList>, labels: GivenLabels, call: Call) -> PyResult<Answer> {
        let evaluation = self.ask(items, &call, |dataset, context| {
            self.0
                .evaluate(&dataset.with_labels(labels.labels())?, context)
        })?;
        Ok(Answer::new(evaluation, |_| Some(true)))
    }
}
