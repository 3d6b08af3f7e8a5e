//! Kernels by name: what users type and what model files store.

mod letters;
mod name;
mod params;

use std::fmt;

use itertools::Itertools;
use linsep_base::{Error, Explain, Message, Result, Setting, message};
use serde::{Deserialize, Serialize};

pub(crate) use name::{Build, Built, Definition};
pub use name::{Domain, KernelName};
pub(crate) use params::positive;
pub use params::{Params, parse_exact};

use crate::on_words::OnWords;
use crate::{Kernel, TreeKernel, WordKernel};
use letters::Letters;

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
        // Both lengths may be given only if a term needs the second for itself.
        let only_bounded =
            |term: &KernelName| term.takes(Setting::MaxLength) && !term.takes(Setting::Length);
        if spec.params.max_length.is_some() && !spec.terms.iter().any(only_bounded) {
            spec.params
                .lengths()
                .map_err(|need| needs(&spec.name(), need))?;
        }
        // A kernel checks its own parameters as it is built.
        match spec.domain() {
            Domain::Words => drop(spec.on_words_over::<&str>(&[])?),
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

    /// The same kernel, with these letters as its alphabet if it takes one and has none. Its
    /// values then do not depend on the letters that later inputs happen to have.
    #[must_use]
    pub fn with_alphabet<S: AsRef<str>>(&self, names: &[S]) -> Self {
        let mut spec = self.clone();
        if self.terms.iter().any(|term| term.takes(Setting::Alphabet))
            && let Ok(letters) = Letters::new(names, &self.params)
        {
            spec.params.alphabet.get_or_insert(letters.names);
        }
        spec
    }

    /// Builds the kernel, for words over any letter ids, or over its own alphabet if it has one.
    ///
    /// # Errors
    /// If it is a kernel on trees, or needs [the names of the letters](Self::on_words_over).
    pub fn on_words(&self) -> Result<WordKernel> {
        match &self.params.alphabet {
            Some(names) => self.on_words_over(names),
            None if self.terms.iter().any(|&term| self.reads_names(term)) => {
                Err(Error::new(message![
                    self.explain(),
                    " needs the names of the letters"
                ]))
            }
            None => self.on_words_over::<&str>(&[]),
        }
    }

    /// Builds the kernel, for words in which the id i stands for the letter `names[i]`. Only
    /// `mismatch` and both strands depend on that. O(letters).
    ///
    /// ```
    /// use linsep_kernels::{Kernel, KernelSpec, Meter, Params};
    ///
    /// let params = Params { length: Some(2), both_strands: true, ..Params::default() };
    /// let kernel = KernelSpec::new("spectrum", params)?.on_words_over(&["A", "C", "G", "T"])?;
    /// assert_eq!(kernel.value(&[0, 1], &[2, 3], &mut Meter::default())?, 1.into());
    /// # Ok::<(), linsep_kernels::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is a kernel on trees, or a letter is outside its alphabet or has no complement.
    pub fn on_words_over<S: AsRef<str>>(&self, names: &[S]) -> Result<WordKernel> {
        let term = |&name: &KernelName| -> Result<Box<dyn Kernel<Item = [u32]>>> {
            let Build::Words(build) = name.definition().build else {
                return Err(Error::new(format!("{name} compares trees, not words")));
            };
            let letters = self
                .reads_names(name)
                .then(|| Letters::new(names, &self.params))
                .transpose()?;
            let count = letters.as_ref().map(|letters| letters.names.len());
            let complements = letters.and_then(|letters| letters.complements);
            Ok(Box::new(OnWords {
                term: build(&self.params, count.unwrap_or(0))
                    .map_err(|need| needs(name.as_str(), need))?,
                mark: self.params.mark && name.takes(Setting::Mark),
                letters: count,
                complements: complements.filter(|_| name.takes(Setting::BothStrands)),
            }))
        };
        self.terms.iter().map(term).collect()
    }

    fn reads_names(&self, term: KernelName) -> bool {
        term.takes(Setting::Alphabet)
            || self.params.both_strands && term.takes(Setting::BothStrands)
    }

    /// Builds the kernel, for trees.
    ///
    /// # Errors
    /// If it is a kernel on words.
    pub fn on_trees(&self) -> Result<TreeKernel> {
        let term = |&name: &KernelName| {
            let Build::Trees(build) = name.definition().build else {
                return Err(Error::new(format!("{name} compares words, not trees")));
            };
            let mut params = self.params.clone();
            // Stored models hold such sums, with a λ that is the other term's alone.
            let other = |&term: &KernelName| term != name && term.takes(Setting::Lambda);
            if name == KernelName::ChildSubsetCount && self.terms.iter().any(other) {
                params.lambda = None;
            }
            build(&params).map_err(|need| needs(name.as_str(), need))
        };
        self.terms.iter().map(term).collect()
    }
}

fn needs(kernel: &str, need: Message) -> Error {
    Error::new(message![kernel, " needs ", need])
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
