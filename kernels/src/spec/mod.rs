//! Kernels by name: what users type and what model files store.

mod name;
mod params;

use std::fmt;

use itertools::Itertools;
use linsep_base::{Error, Explain, Message, Result, message};
use serde::{Deserialize, Serialize};

pub(crate) use name::{Build, Built, Definition};
pub use name::{Domain, KernelName};
pub(crate) use params::positive;
pub use params::{Params, parse_exact};

use crate::on_words::OnWords;
use crate::{Kernel, TreeKernel, WordKernel};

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
/// assert_eq!(spec.on_words()?.value(&[0, 1], &[0, 1], &mut Meter::default())?, 3.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct KernelSpec {
    terms: Vec<KernelName>,
    params: Params,
}

impl KernelSpec {
    /// The kernel `name`, which may be several names joined by `+`.
    ///
    /// # Errors
    /// If a name is unknown, if words and trees are mixed, or if a parameter is missing, out
    /// of range, or taken by no term.
    pub fn new(name: &str, params: Params) -> Result<Self> {
        let terms = name.split('+').map(str::parse).try_collect()?;
        let spec = Self { terms, params };
        let settings = spec.terms.iter().flat_map(|term| term.settings());
        let taken = settings.unique_by(|setting| setting.name()).collect_vec();
        let stray = (spec.params.given()).find(|(setting, _)| !taken.contains(&setting));
        if let Some((setting, _)) = stray {
            let mut help = message!["it takes ", *taken[0]];
            (taken[1..].iter()).for_each(|&&setting| help.push(message![", ", setting]));
            let cause = message![spec.name(), " does not take ", setting];
            return Err(Error::new(cause).with_help(help));
        }
        // A kernel checks its own parameters as it is built.
        match spec.domain() {
            Domain::Words => drop(spec.on_words()?),
            Domain::Trees => drop(spec.on_trees()?),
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
    pub fn on_words(&self) -> Result<WordKernel> {
        let term = |&name: &KernelName| -> Result<Box<dyn Kernel<Item = [u32]>>> {
            let Build::Words(build) = name.definition().build else {
                return Err(Error::new(format!("{name} compares trees, not words")));
            };
            let term = build(&self.params).map_err(|need| needs(name, need))?;
            let mark = self.params.mark;
            Ok(Box::new(OnWords { term, mark }))
        };
        self.terms.iter().map(term).collect()
    }

    /// Builds the kernel, for trees.
    ///
    /// # Errors
    /// If it is a kernel on words.
    pub fn on_trees(&self) -> Result<TreeKernel> {
        let term = |&name: &KernelName| match name.definition().build {
            Build::Trees(build) => build(&self.params).map_err(|need| needs(name, need)),
            Build::Words(_) => Err(Error::new(format!("{name} compares words, not trees"))),
        };
        self.terms.iter().map(term).collect()
    }
}

fn needs(kernel: KernelName, need: Message) -> Error {
    Error::new(message![kernel.as_str(), " needs ", need])
}

/// The name and the parameters.
impl Explain for KernelSpec {
    fn explain(&self) -> Message {
        let given = self.params.given();
        given.fold(self.name().into(), |text, (_, value)| {
            message![text, " ", value]
        })
    }
}

impl fmt::Display for KernelSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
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
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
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
