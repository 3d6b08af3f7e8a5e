//! Data sets, from files and from Python's lists, and back.

use std::path::PathBuf;

use linsep::{DatasetOptions, Domain, Items, Labels, Spelling};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyList, PyString};

use crate::arguments::Arguments;
use crate::call::Call;

/// The letters of one word: strings, or integers, which stand for their digits.
pub fn letters(word: &Bound<PyAny>) -> PyResult<Vec<PyBackedStr>> {
    if word.is_instance_of::<PyBytes>() {
        return Err(PyTypeError::new_err("bytes must be decoded first"));
    }
    let letter = |item: PyResult<Bound<PyAny>>| {
        let item = item?;
        match item.is_instance_of::<PyString>() {
            true => item.extract(),
            false => item
                .extract::<i128>()?
                .into_pyobject(word.py())?
                .str()?
                .extract(),
        }
    };
    word.try_iter()?.map(letter).collect()
}

/// Items as Python gave them: all strings, or all lists of letters.
pub enum Given {
    Texts(Vec<PyBackedStr>),
    Tokens(Vec<Vec<PyBackedStr>>),
}

impl Given {
    pub fn new(name: &str, items: &Bound<PyList>) -> PyResult<Self> {
        let are_texts = items
            .iter()
            .next()
            .is_none_or(|first| first.is_instance_of::<PyString>());
        let unfit = |position: usize, item: &Bound<PyAny>| {
            let (shown, rule) = (
                linsep::show::clipped(&format!("{item:?}")),
                "give strings, or lists of strings or integers, and not a mix",
            );
            PyTypeError::new_err(format!("{name}[{position}] is {shown}; {rule}"))
        };
        let items = items.iter().enumerate();
        if are_texts {
            let texts = items.map(|(at, item)| item.extract().map_err(|_| unfit(at, &item)));
            return texts.collect::<PyResult<_>>().map(Self::Texts);
        }
        let words = items.map(|(at, item)| {
            let word = (!item.is_instance_of::<PyString>()).then(|| letters(&item).ok());
            word.flatten().ok_or_else(|| unfit(at, &item))
        });
        words.collect::<PyResult<_>>().map(Self::Tokens)
    }

    pub fn dataset(
        &self,
        name: &str,
        spelling: Spelling,
        domain: Option<Domain>,
    ) -> linsep::Result<linsep::Dataset> {
        let dataset = match self {
            Self::Texts(texts) => linsep::Dataset::from_texts(texts, spelling, domain),
            Self::Tokens(words) => linsep::Dataset::from_tokens(words),
        };
        dataset
            .map(|dataset| dataset.named(name))
            .map_err(|error| error.named(name))
    }
}

/// Labels as Python gave them.
#[derive(FromPyObject)]
pub enum GivenLabels {
    Truths(Vec<bool>),
    Names(Vec<PyBackedStr>),
}

impl GivenLabels {
    pub fn labels(self) -> Labels {
        match self {
            Self::Truths(truths) => Labels::from_bools(truths),
            Self::Names(names) => Labels::from_names(names),
        }
    }
}

#[pyclass(frozen, module = "linsep._native")]
pub struct Dataset(pub linsep::Dataset);

#[pymethods]
impl Dataset {
    #[staticmethod]
    fn read(paths: Vec<PathBuf>, arguments: Arguments, call: Call) -> PyResult<Self> {
        let options = DatasetOptions {
            format: arguments.parse("sample_format")?,
            word_column: arguments.parse("word_column")?,
            label_column: arguments.parse("label_column")?,
            spelling: arguments.spelling()?,
            letters: arguments.alphabet("alphabet")?,
            ..Default::default()
        };
        call.run_parallel(|context| linsep::Dataset::read_all(&paths, &options, context))
            .map(Self)
    }

    /// Strings, or lists of tokens.
    fn items<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let words = match self.0.items() {
            Items::Words(words) => words,
            Items::Trees(trees) => return PyList::new(py, trees.iter().map(ToString::to_string)),
        };
        let alphabet = words.alphabet();
        if words.spelling() == Spelling::Graphemes {
            let text = |word: &[linsep::Letter]| {
                String::from_iter(word.iter().map(|&letter| alphabet.name(letter)))
            };
            return PyList::new(py, words.iter().map(text));
        }
        let names: Vec<_> = alphabet
            .names()
            .iter()
            .map(|name| PyString::new(py, name))
            .collect();
        let tokens = |word: &[linsep::Letter]| {
            PyList::new(py, word.iter().map(|letter| &names[letter.index()]))
        };
        PyList::new(py, words.iter().map(tokens).collect::<PyResult<Vec<_>>>()?)
    }

    /// Booleans or names, with `None` for an unknown one.
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        Ok(match self.0.labels() {
            Labels::None => None,
            Labels::Boolean(truths) => Some(PyList::new(py, truths)?),
            labels => Some(PyList::new(
                py,
                (0..self.0.len()).map(|at| labels.name(at)),
            )?),
        })
    }

    fn ids(&self) -> Option<Vec<Option<&str>>> {
        (self.0.has_ids()).then(|| (0..self.0.len()).map(|at| self.0.id(at)).collect())
    }
}
