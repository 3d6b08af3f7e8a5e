//! Languages, and the questions about them.

use std::path::PathBuf;

use linsep::draw::{DrawOptions, Picture};
use linsep::{
    ClassifyOptions, HyperplaneOptions, Input, LanguageOptions, Operation, SampleOptions,
};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::answer::Answer;
use crate::arguments::{Arguments, invalid};
use crate::call::Call;
use crate::data::{Dataset, letters};
use crate::error::{Error, raised, warn, worded};

#[pyclass(frozen, module = "linsep._native")]
pub struct Language(pub linsep::Language);

fn options(arguments: &Arguments) -> PyResult<LanguageOptions> {
    if arguments.0.is_empty() {
        return Ok(LanguageOptions::default());
    }
    Ok(LanguageOptions {
        alphabet: arguments.alphabet("alphabet")?,
        tokens: arguments.flag("tokens")?,
        format: arguments.parse("format")?,
        epsilon: arguments.parse("epsilon")?,
        commas: arguments.parse("commas")?,
        wildcard: arguments.alphabet("wildcard")?,
    })
}

#[pymethods]
impl Language {
    #[staticmethod]
    fn read(source: &str, arguments: Arguments, call: Call) -> PyResult<Self> {
        let options = options(&arguments)?;
        options.check_apply_to(&[source]).map_err(raised)?;
        let read = |context: &_| linsep::Language::read(source, &options, context);
        // A file may be a model, whose hyperplane takes kernel values.
        let is_expression = linsep::Language::is_expression(source);
        let language = if is_expression {
            call.run(read)
        } else {
            call.run_parallel(read)
        }?;
        warn(call.py(), language.notes())?;
        Ok(Self(language))
    }

    #[staticmethod]
    fn from_text(name: &str, text: String, arguments: Arguments, call: Call) -> PyResult<Self> {
        let (input, options) = (Input::new(name, text), options(&arguments)?);
        let language =
            call.run(|context| linsep::Language::from_input(&input, &options, context))?;
        warn(call.py(), language.notes())?;
        Ok(Self(language))
    }

    #[staticmethod]
    fn restore(stored: &str) -> PyResult<Self> {
        serde_json::from_str(stored)
            .map(Self)
            .map_err(|error| Error::new_err(error.to_string()))
    }

    fn store(&self, call: Call) -> PyResult<String> {
        call.run(|context| {
            // An automaton is stored as its minimal DFA, which the caller's limits must govern.
            if self.0.as_automaton().is_some() {
                self.0.dfa(context)?;
            }
            serde_json::to_string(&self.0).map_err(|error| linsep::Error::new(error.to_string()))
        })
    }

    #[staticmethod]
    fn combine(languages: Vec<PyRef<Self>>, arguments: Arguments, call: Call) -> PyResult<Self> {
        let operation = arguments.parse("operation")?.unwrap_or(Operation::And);
        let operation = operation
            .with_length(arguments.get("length")?)
            .map_err(raised)?;
        let languages: Vec<_> = languages.iter().map(|language| &language.0).collect();
        call.run(|context| linsep::Language::combine(operation, &languages, context))
            .map(Self)
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn alphabet(&self) -> Vec<String> {
        self.0.alphabet().names().into()
    }

    fn states(&self, call: Call) -> PyResult<usize> {
        call.run(|context| Ok(self.0.dfa(context)?.state_count()))
    }

    fn accepts(&self, word: &Bound<PyAny>, call: Call) -> PyResult<bool> {
        if let Ok(text) = word.cast::<PyString>() {
            let text = text.to_str()?;
            return call.run(|context| self.0.accepts(text, context));
        }
        let letters = letters(word)?;
        call.run(|context| self.0.accepts_letters(&letters, context))
    }

    fn check_pt(&self, level: bool, call: Call) -> PyResult<Answer> {
        let answer = call.run(|context| {
            let answer = self.0.check_pt(context)?;
            if level {
                answer.with_level(context)
            } else {
                Ok(answer)
            }
        })?;
        Ok(Answer::new(answer, |answer| {
            Some(answer.is_piecewise_testable())
        }))
    }

    fn classify(&self, classes: Vec<String>, all: bool, call: Call) -> PyResult<Answer> {
        let classes = classes
            .iter()
            .map(|name| name.parse())
            .collect::<linsep::Result<_>>();
        let classes = classes.map_err(|error| invalid("classes", worded(&error.message())))?;
        let options = ClassifyOptions { classes, all };
        let answer = call.run(|context| self.0.classify(&options, context))?;
        let asks_none = options.classes.is_empty();
        Ok(Answer::new(answer, |answer| {
            if asks_none {
                Some(true)
            } else {
                answer.is_in_all()
            }
        }))
    }

    fn hyperplane(&self, arguments: Arguments, call: Call) -> PyResult<(Answer, Option<Self>)> {
        let options = HyperplaneOptions {
            method: arguments.parse("method")?,
            dual: arguments.flag("dual")?,
        };
        let answer = call.run(|context| self.0.hyperplane(&options, context))?;
        let plane = answer
            .weights()
            .map(|weights| Self(weights.hyperplane.clone().into()));
        Ok((
            Answer::new(answer, |answer| Some(answer.is_correct())),
            plane,
        ))
    }

    fn separate(&self, other: &Self, call: Call) -> PyResult<(Answer, Option<Self>)> {
        let answer = call.run(|context| linsep::separate(&self.0, &other.0, context))?;
        let plane = answer
            .hyperplane()
            .and_then(Result::ok)
            .map(|plane| Self(plane.clone().into()));
        Ok((
            Answer::new(answer, |answer| Some(answer.is_separable())),
            plane,
        ))
    }

    fn equiv(&self, other: &Self, call: Call) -> PyResult<Answer> {
        let answer = call.run(|context| self.0.equiv(&other.0, context))?;
        Ok(Answer::new(answer, |answer| Some(answer.is_equivalent())))
    }

    fn subset(&self, other: &Self, call: Call) -> PyResult<Answer> {
        let answer = call.run(|context| self.0.subset(&other.0, context))?;
        Ok(Answer::new(answer, |answer| Some(answer.is_subset())))
    }

    fn sample(&self, arguments: Arguments, call: Call) -> PyResult<Dataset> {
        let usual = SampleOptions::default();
        let options = SampleOptions {
            count: arguments.get("count")?.unwrap_or(usual.count),
            lengths: (arguments.get("lengths")?)
                .map_or(usual.lengths, |[least, most]: [usize; 2]| least..=most),
            adversarial: arguments.flag("adversarial")?,
            seed: arguments.get("seed")?.unwrap_or(usual.seed),
        };
        let (dataset, notes) = call.run(|context| {
            let sample = self.0.sample(&options, context)?;
            Ok((sample.to_dataset(context)?, Vec::from_iter(sample.notes())))
        })?;
        warn(call.py(), &notes)?;
        Ok(Dataset(dataset))
    }

    /// The picture, which is also written to `path` if there is one.
    fn draw(&self, path: Option<PathBuf>, arguments: Arguments, call: Call) -> PyResult<String> {
        let named = || {
            path.as_deref()
                .map_or(Ok(Picture::Svg), Picture::for_path)
                .map_err(raised)
        };
        let options = DrawOptions {
            to: arguments.parse("to")?.map_or_else(named, Ok)?,
            plain: arguments.flag("plain")?,
            numbered: arguments.flag("numbered")?,
            dead: arguments.flag("dead")?,
            max_edges: arguments
                .get("max_edges")?
                .unwrap_or(linsep::draw::MAX_EDGES),
        };
        call.run(|context| {
            let text = self.0.draw(&options, context)?.text;
            if let Some(path) = &path {
                linsep::output::write_file(path, |out| Ok(out.write_all(text.as_bytes())?))?;
            }
            Ok(text)
        })
    }

    fn to_text(&self, arguments: Arguments, call: Call) -> PyResult<String> {
        let (format, mut bytes) = (
            arguments.parse("to")?.unwrap_or(linsep::Format::Json),
            Vec::new(),
        );
        warn(
            call.py(),
            &call.run(|context| self.0.write(format, &mut bytes, context))?,
        )?;
        Ok(String::from_utf8(bytes)?)
    }

    fn save(&self, path: PathBuf, call: Call) -> PyResult<()> {
        warn(call.py(), &call.run(|context| self.0.save(&path, context))?)
    }

    /// Writes its weights if it has some, and else its automaton.
    fn save_as_model(&self, path: PathBuf, call: Call) -> PyResult<()> {
        call.run(|_| linsep::Model::from(self.0.clone()).save(path))
    }
}
