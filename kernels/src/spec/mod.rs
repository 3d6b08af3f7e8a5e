//! Kernels by name: what users type and what model files store.

mod name;
mod params;

use std::fmt;

use dashu_ratio::RBig;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use name::{Domain, KernelName};
pub use params::{Params, parse_exact};

use crate::on_trees::TreeTerm;
use crate::on_words::WordTerm;
use crate::{Kernel, Sum, TreeKernel, WordKernel};

/// A built-in kernel or a sum of them, with checked parameters.
///
/// In JSON it is `{"name": "parikh+gap-weighted", "params": {"length": 2, "lambda": "1/2"}}`.
/// Each term of a sum uses those of the parameters that it takes.
///
/// ```
/// use linsep_kernels::{Meter, Kernel, KernelSpec, Params};
///
/// let params = Params { length: Some(2), ..Params::default() };
/// let spec = KernelSpec::new("parikh+gap-weighted", params)?;
/// assert_eq!(spec.to_string(), "parikh+gap-weighted --length 2");
/// assert_eq!(spec.on_words()?.value(&[0, 1], &[0, 1], &mut Meter::default())?, 3.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct KernelSpec {
    terms: Vec<KernelName>,
    params: Params,
}

/// What is wrong with a kernel's name or parameters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpecError {
    /// No kernel has this name.
    #[error("there is no kernel {:?}; the kernels are {}", .0, KernelName::ALL.iter().join(", "))]
    UnknownKernel(String),
    /// A kernel on words is used for trees, or the other way round.
    #[error("{kernel} compares {}, not {wanted}", kernel.domain())]
    WrongDomain {
        /// The kernel that does not fit.
        kernel: KernelName,
        /// What it was to compare.
        wanted: Domain,
    },
    /// No term of the kernel takes this parameter.
    #[error("{kernel} does not take {flag}; it takes {taken}")]
    NotTaken {
        /// The kernel's name.
        kernel: String,
        /// The parameter.
        flag: &'static str,
        /// The parameters that it does take.
        taken: String,
    },
    /// A parameter is missing or out of range.
    #[error("{kernel} needs {need}")]
    Needs {
        /// The kernel that needs it.
        kernel: KernelName,
        /// What would work.
        need: &'static str,
    },
    /// A number could not be read.
    #[error("{0:?} is not a number; write it as 2, 1/2 or 0.5")]
    NotANumber(String),
}

impl KernelSpec {
    /// The kernel `name`, which may be several names joined by `+`.
    ///
    /// # Errors
    /// If a name is unknown, if words and trees are mixed, or if a parameter is missing, out
    /// of range, or taken by no term.
    pub fn new(name: &str, params: Params) -> Result<Self, SpecError> {
        let terms = name.split('+').map(str::parse).try_collect()?;
        let spec = Self { terms, params };
        spec.expect(spec.domain())?;
        let flags = spec.terms.iter().flat_map(|term| term.flags());
        let taken = flags.copied().unique().collect_vec();
        if let Some((flag, _)) = spec.params.given().find(|(flag, _)| !taken.contains(flag)) {
            return Err(SpecError::NotTaken {
                kernel: spec.name(),
                flag,
                taken: taken.join(", "),
            });
        }
        for &kernel in &spec.terms {
            if let Some(need) = unmet_need(kernel, &spec.params) {
                return Err(SpecError::Needs { kernel, need });
            }
        }
        Ok(spec)
    }

    /// The names of the terms, joined by `+`.
    pub fn name(&self) -> String {
        self.terms.iter().join("+")
    }

    /// The terms of the sum; there is at least one.
    pub fn terms(&self) -> &[KernelName] {
        &self.terms
    }

    /// The parameters, as given.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// Whether the kernel compares words or trees.
    pub fn domain(&self) -> Domain {
        self.terms[0].domain()
    }

    /// Builds the kernel, for words.
    ///
    /// # Errors
    /// If it is a kernel on trees.
    pub fn on_words(&self) -> Result<WordKernel, SpecError> {
        self.build(Domain::Words, WordTerm::new)
    }

    /// Builds the kernel, for trees.
    ///
    /// # Errors
    /// If it is a kernel on words.
    pub fn on_trees(&self) -> Result<TreeKernel, SpecError> {
        self.build(Domain::Trees, TreeTerm::new)
    }

    fn build<K: Kernel + 'static>(
        &self,
        domain: Domain,
        term: fn(KernelName, &Params) -> K,
    ) -> Result<Sum<K::Item>, SpecError> {
        self.expect(domain)?;
        let terms = self.terms.iter().map(|&name| term(name, &self.params));
        Ok(terms.fold(Sum::default(), Sum::plus))
    }

    fn expect(&self, wanted: Domain) -> Result<(), SpecError> {
        match self.terms.iter().find(|term| term.domain() != wanted) {
            Some(&kernel) => Err(SpecError::WrongDomain { kernel, wanted }),
            None => Ok(()),
        }
    }
}

fn unmet_need(kernel: KernelName, params: &Params) -> Option<&'static str> {
    let takes = |flag| kernel.flags().contains(&flag);
    let lambda = params.lambda.clone().unwrap_or(RBig::ONE);
    let min_levels = params.min_levels.unwrap_or(2);
    Some(match kernel {
        KernelName::Spectrum if params.length.is_none() => "--length",
        KernelName::GapWeighted if params.length.is_some() == params.max_length.is_some() => {
            "either --length (exactly that length) or --max-length (all lengths up to it)"
        }
        KernelName::GapWeighted if params.max_length == Some(0) => "a --max-length of at least 1",
        // A negative weight would not give an inner product.
        KernelName::SubtreeCount if lambda <= RBig::ZERO => "a --lambda above 0",
        _ if takes("--length") && params.length == Some(0) => "a --length of at least 1",
        _ if takes("--lambda") && lambda.is_zero() => "a --lambda other than 0",
        _ if takes("--min-levels") && min_levels == 0 => "a --min-levels of at least 1",
        _ if takes("--max-levels") && params.max_levels.is_some_and(|max| max < min_levels) => {
            "a --max-levels of at least --min-levels, which is 2 unless given"
        }
        _ => return None,
    })
}

/// The name and the parameters, as on the command line.
impl fmt::Display for KernelSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())?;
        let mut given = self.params.given();
        given.try_for_each(|(flag, value)| f.write_str(format!(" {flag} {value}").trim_end()))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    name: String,
    #[serde(default)]
    params: Params,
}

impl TryFrom<Stored> for KernelSpec {
    type Error = SpecError;

    fn try_from(stored: Stored) -> Result<Self, SpecError> {
        Self::new(&stored.name, stored.params)
    }
}

impl From<KernelSpec> for Stored {
    fn from(spec: KernelSpec) -> Self {
        Self {
            name: spec.name(),
            params: spec.params,
        }
    }
}
