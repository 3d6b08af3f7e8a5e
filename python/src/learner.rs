//! Learning a model.

use linsep::{
    Features, ForbiddenOptions, Found, KernelChoice, Labels, Learner, MethodOptions, PlanarOptions,
    SparseOptions, SvmOptions,
};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::answer::Answer;
use crate::call::Call;
use crate::error::{Error, raised, warn};
use crate::items::GivenItems;
use crate::keywords::{GivenAlphabet, Parsed, keywords, spelling};
use crate::labels::GivenLabels;
use crate::letter_case::in_one_case;
use crate::model::Model;
use crate::params::KernelParams;

keywords! {
    struct SparseKeywords {
        features: Parsed<Features>,
        tier: GivenAlphabet,
    }
}

keywords! {
    struct SvmKeywords {
        kernel: String,
        tune: bool,
        normalize: bool,
        bias: bool,
        balance: bool,
        idf: bool,
        cost: f64,
    }
}

keywords! {
    struct PlanarKeywords {
        kernel: String,
        outliers: f64,
    }
}

keywords! {
    struct ForbiddenKeywords {
        length: usize,
        features: Parsed<Features>,
        tier: GivenAlphabet,
        exceptions: bool,
    }
}

keywords! {
    /// What every method takes.
    pub struct LearnerKeywords {
        tokens: bool,
        alphabet: GivenAlphabet,
        seed: u64,
    }
}

/// A method with its options. Each constructor takes only the keywords of its own method.
#[pyclass(frozen, module = "linsep._native")]
pub struct Method(MethodOptions);

#[pymethods]
impl Method {
    #[staticmethod]
    #[pyo3(signature = (tokens, **keywords))]
    fn sparse(tokens: Option<bool>, keywords: Option<SparseKeywords>) -> PyResult<Self> {
        let keywords = keywords.unwrap_or_default();
        let options = SparseOptions {
            features: keywords.features.map(Parsed::value),
            tier: GivenAlphabet::read(keywords.tier, "tier", spelling(tokens))?,
        };
        Ok(Self(options.into()))
    }

    #[staticmethod]
    #[pyo3(signature = (params, **keywords))]
    fn svm(params: &KernelParams, keywords: Option<SvmKeywords>) -> PyResult<Self> {
        let keywords = keywords.unwrap_or_default();
        let tune = keywords.tune.unwrap_or(true);
        let kernel = KernelChoice::new(keywords.kernel.as_deref(), params.0.clone(), tune);
        let options = SvmOptions {
            kernel: kernel.map_err(raised)?,
            normalize: keywords.normalize,
            bias: keywords.bias,
            balance: keywords.balance,
            idf: keywords.idf,
            cost: keywords.cost,
        };
        Ok(Self(options.into()))
    }

    #[staticmethod]
    #[pyo3(signature = (params, **keywords))]
    fn planar(params: &KernelParams, keywords: Option<PlanarKeywords>) -> PyResult<Self> {
        let keywords = keywords.unwrap_or_default();
        let Some(kernel) = keywords.kernel else {
            return Err(Error::new_err(
                "PlanarClassifier needs `kernel`, such as \"parikh\"",
            ));
        };
        let options = PlanarOptions {
            outliers: keywords.outliers.unwrap_or_default(),
            ..PlanarOptions::new(&kernel, params.0.clone()).map_err(raised)?
        };
        Ok(Self(options.into()))
    }

    #[staticmethod]
    #[pyo3(signature = (tokens, **keywords))]
    fn forbidden(tokens: Option<bool>, keywords: Option<ForbiddenKeywords>) -> PyResult<Self> {
        let keywords = keywords.unwrap_or_default();
        let Some(length) = keywords.length else {
            return Err(Error::new_err(
                "ForbiddenClassifier needs `length`, that of the longest piece to forbid",
            ));
        };
        let options = ForbiddenOptions {
            length,
            features: keywords
                .features
                .map_or(Features::Subsequences, Parsed::value),
            tier: GivenAlphabet::read(keywords.tier, "tier", spelling(tokens))?,
            exceptions: keywords.exceptions.unwrap_or(false),
        };
        Ok(Self(options.into()))
    }
}

/// The model, the summary of how learning it went, and the positions of an SVM's support vectors.
#[pyfunction]
#[pyo3(signature = (method, items, labels, weights, call, **keywords))]
pub fn learn(
    method: &Method,
    items: &Bound<PyList>,
    labels: Option<GivenLabels>,
    weights: Option<Vec<f64>>,
    call: Call,
    keywords: Option<LearnerKeywords>,
) -> PyResult<(Model, Answer, Vec<usize>)> {
    let keywords = keywords.unwrap_or_default();
    let spelling = spelling(keywords.tokens);
    let learner = Learner {
        method: method.0.clone(),
        alphabet: GivenAlphabet::read(keywords.alphabet, "alphabet", spelling)?,
        seed: keywords.seed.unwrap_or(Learner::default().seed),
    };
    let items = GivenItems::new("X", items)?;
    let learned = call.run_parallel(|context| {
        let dataset = items.dataset("X", spelling, learner.domain())?;
        let dataset = in_one_case(dataset, learner.alphabet.as_ref());
        let dataset = dataset.with_labels(labels.map_or(Labels::None, Labels::from))?;
        match &weights {
            Some(weights) => learner.fit_weighted(&dataset, weights, context),
            None => learner.fit(&dataset, context),
        }
    })?;
    warn(call.py(), &learned.notes)?;
    let support = match &learned.found {
        Found::Svm { support, .. } => support.clone(),
        _ => Vec::new(),
    };
    Ok((Model(learned.model.clone()), Answer::new(learned), support))
}
