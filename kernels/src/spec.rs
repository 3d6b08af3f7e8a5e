//! Kernels by name: what users type and what model files store.

use std::fmt;

use itertools::Itertools;
use linsep_base::{Error, Explain, Message, Result, Setting, message};
use serde::{Deserialize, Serialize};

use crate::builtin::KernelName;
use crate::definition::{Build, Domain};
use crate::kernel::Kernel;
use crate::on_words::kernel::OnWords;
use crate::on_words::letters::LetterReading;
use crate::params::Params;
use crate::sharing::{expect_taken, share_out, share_out_stored};
use crate::sum::{TreeKernel, WordKernel};

/// A built-in kernel or a sum of them, with checked parameters. Each term has its own.
///
/// In JSON it is `{"name": "parikh+gap-weighted", "params": {"length": 2, "lambda": "1/2"}}`, where
/// each term has those of the parameters that it takes. A sum that this form cannot hold has
/// `"term_params"` in place of `"params"`, with a list of the parameters of each term.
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
#[serde(try_from = "StoredSpec", into = "StoredSpec")]
pub struct KernelSpec {
    terms: Vec<KernelName>,
    /// For each term, its parameters.
    term_params: Vec<Params>,
    /// The parameters of all terms together.
    params: Params,
}

impl KernelSpec {
    /// The kernel `name`, which may be several names joined by `+`. Each term gets those of the
    /// parameters that it takes.
    ///
    /// A term such as `spectrum` takes `length` or `max_length`, but not both. If both are given
    /// and other terms need just one of them, it gets the other.
    ///
    /// # Errors
    /// If a name is unknown, if words and trees are mixed, or if a parameter is missing, out
    /// of range, or taken by no term.
    pub fn new(name: &str, params: Params) -> Result<Self> {
        let terms = KernelName::parse_sum(name)?;
        expect_taken(&terms, &params)?;
        let term_params = share_out(&terms, &params);
        Self::unchecked(terms, term_params).checked()
    }

    /// The sum of the two kernels, in which each term keeps its own parameters.
    ///
    /// ```
    /// use linsep_kernels::{KernelSpec, Params};
    ///
    /// let spectrum = |length| KernelSpec::new("spectrum", Params { length, ..Params::default() });
    /// let sum = spectrum(Some(2))?.plus(spectrum(Some(5))?)?;
    /// assert_eq!(sum.to_string(), "spectrum `length = 2` + spectrum `length = 5`");
    /// # Ok::<(), linsep_kernels::Error>(())
    /// ```
    ///
    /// # Errors
    /// If one compares words and the other trees.
    pub fn plus(self, other: Self) -> Result<Self> {
        let terms = [self.terms, other.terms].concat();
        let term_params = [self.term_params, other.term_params].concat();
        Self::unchecked(terms, term_params).checked()
    }

    fn unchecked(terms: Vec<KernelName>, term_params: Vec<Params>) -> Self {
        let params = term_params.iter().rev().flat_map(Params::values).collect();
        Self {
            terms,
            term_params,
            params,
        }
    }

    /// A kernel checks its own parameters as it is built.
    fn checked(self) -> Result<Self> {
        match self.domain() {
            Domain::Words => drop(self.on_words_over::<&str>(&[])?),
            Domain::Trees => drop(self.on_trees()?),
        }
        Ok(self)
    }

    /// The names of the terms, joined by `+`.
    pub fn name(&self) -> String {
        self.terms.iter().join("+")
    }

    /// The terms of the sum; there is at least one.
    pub fn terms(&self) -> &[KernelName] {
        &self.terms
    }

    /// Each term with its own parameters.
    pub fn terms_with_params(&self) -> impl Iterator<Item = (KernelName, &Params)> {
        self.terms.iter().copied().zip(&self.term_params)
    }

    /// The parameters of all terms together. Where terms differ, it has the first one's value.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// Whether the kernel compares words or trees.
    pub fn domain(&self) -> Domain {
        self.terms[0].domain()
    }

    /// Whether its values depend on the names of the letters, and not only on which are equal. That
    /// is so for `mismatch`, for both strands, and with unknown letters.
    pub fn reads_letter_names(&self) -> bool {
        self.terms_with_params()
            .any(|(term, params)| reads_letter_names(term, params))
    }

    /// Whether its JSON has a key that came with version 3 of the model file: `unknown` or
    /// `term_params`.
    pub fn needs_format_3(&self) -> bool {
        self.params.unknown.is_some() || !self.is_stored_as_shared()
    }

    fn is_stored_as_shared(&self) -> bool {
        share_out_stored(&self.terms, &self.params) == self.term_params
    }

    /// The same kernel, in which a term that takes an alphabet and has none gets the known letters
    /// among `names`. Its values then do not depend on the letters that later inputs have.
    #[must_use]
    pub fn with_alphabet<S: AsRef<str>>(&self, names: &[S]) -> Self {
        self.with_changes(|term, params| {
            if term.takes(Setting::Alphabet)
                && params.alphabet.is_none()
                && let Ok(letters) = LetterReading::by_name(names, params)
            {
                params.alphabet = Some(letters.known_names());
            }
        })
    }

    /// The letters that it knows of beside `names`: the rest of a given alphabet, and complements.
    ///
    /// [`on_words_over`](Self::on_words_over) gives those the ids after `names`. So once they are
    /// among the names, further names change the id of no letter.
    pub fn implied_letters<S: AsRef<str>>(&self, names: &[S]) -> Vec<String> {
        let terms = self.terms_with_params();
        let terms = terms.filter(|&(term, params)| reads_letter_names(term, params));
        let readings = terms.filter_map(|(_, params)| LetterReading::by_name(names, params).ok());
        let implied = readings.flat_map(|reading| reading.names()[names.len()..].to_vec());
        implied.unique().collect()
    }

    /// The same kernel, in which `names` are the unknown letters of each term on words that has no
    /// list of them and that `applies` accepts. A letter of a term's given alphabet stays known.
    ///
    /// ```
    /// use linsep_kernels::{Kernel, KernelSpec, Meter, Params};
    ///
    /// let spec = KernelSpec::new("parikh", Params::default())?.with_unknown(&["N"], |_| true);
    /// let kernel = spec.on_words_over(&["A", "N"])?;
    /// assert_eq!(kernel.value(&[0, 1], &[0, 1], &mut Meter::default())?, 1.into());
    /// # Ok::<(), linsep_kernels::Error>(())
    /// ```
    #[must_use]
    pub fn with_unknown<S: AsRef<str>>(
        &self,
        names: &[S],
        applies: impl Fn(&Params) -> bool,
    ) -> Self {
        self.with_changes(|term, params| {
            if !term.takes(Setting::Unknown) || params.unknown.is_some() || !applies(params) {
                return;
            }
            let alphabet = params.alphabet.as_deref().unwrap_or_default();
            let names = names.iter().map(|name| name.as_ref().to_owned());
            let unknown = names.filter(|name| !alphabet.contains(name)).collect_vec();
            params.unknown = (!unknown.is_empty()).then_some(unknown);
        })
    }

    fn with_changes(&self, change: impl Fn(KernelName, &mut Params)) -> Self {
        let mut term_params = self.term_params.clone();
        for (&term, params) in self.terms.iter().zip(&mut term_params) {
            change(term, params);
        }
        Self::unchecked(self.terms.clone(), term_params)
    }

    /// Builds the kernel, for words over any letter ids, or over its own alphabet if it has one.
    ///
    /// # Errors
    /// If it is a kernel on trees, or needs [the names of the letters](Self::on_words_over).
    pub fn on_words(&self) -> Result<WordKernel> {
        match &self.params.alphabet {
            Some(names) => self.on_words_over(names),
            None if self.reads_letter_names() => Err(Error::new(message![
                self.explain(),
                " needs the names of the letters"
            ])),
            None => self.on_words_over::<&str>(&[]),
        }
    }

    /// Builds the kernel, for words in which the id i stands for the letter `names[i]`. Without an
    /// alphabet of its own, `mismatch` has the known letters among `names`.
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
    /// If it is a kernel on trees.
    pub fn on_words_over<S: AsRef<str>>(&self, names: &[S]) -> Result<WordKernel> {
        let mut sum = WordKernel::default();
        for (name, params) in self.terms_with_params() {
            let Build::Words(build) = name.definition().build else {
                return Err(Error::new(format!("{name} compares trees, not words")));
            };
            let letters = if reads_letter_names(name, params) {
                LetterReading::by_name(names, params)?
            } else {
                LetterReading::default()
            };
            sum = sum.plus(OnWords {
                term: build(params, &letters.known()).map_err(|need| needs(name, need))?,
                mark: params.mark,
                letters,
            });
        }
        Ok(sum)
    }

    /// Builds the kernel, for trees.
    ///
    /// # Errors
    /// If it is a kernel on words.
    pub fn on_trees(&self) -> Result<TreeKernel> {
        let term = |(name, params): (KernelName, &Params)| -> Result<Box<dyn Kernel<Item = _>>> {
            let Build::Trees(build) = name.definition().build else {
                return Err(Error::new(format!("{name} compares words, not trees")));
            };
            build(params).map_err(|need| needs(name, need))
        };
        self.terms_with_params().map(term).collect()
    }
}

fn reads_letter_names(term: KernelName, params: &Params) -> bool {
    let has_unknown = params.unknown.as_ref().is_some_and(|all| !all.is_empty());
    term.takes(Setting::Alphabet) || params.both_strands || has_unknown
}

fn needs(kernel: KernelName, need: Message) -> Error {
    Error::new(message![kernel.as_str(), " needs ", need])
}

/// The name and the parameters: those of the sum, or where the terms differ, those of each term.
impl Explain for KernelSpec {
    fn explain(&self) -> Message {
        let with_params = |name: String, params: &Params| {
            let mut text = Message::from(name);
            for (_, mention) in params.given() {
                text.push(message![" ", mention]);
            }
            text
        };
        if share_out(&self.terms, &self.params) == self.term_params {
            return with_params(self.name(), &self.params);
        }
        let terms = self.terms_with_params();
        let terms = terms.map(|(term, params)| with_params(term.to_string(), params));
        let sum = terms.reduce(|sum, term| message![sum, " + ", term]);
        sum.unwrap_or_default()
    }
}

impl fmt::Display for KernelSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}

/// The JSON form, which has `params` or `term_params`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSpec {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    params: Option<Params>,
    #[serde(skip_serializing_if = "Option::is_none")]
    term_params: Option<Vec<Params>>,
}

impl TryFrom<StoredSpec> for KernelSpec {
    type Error = Error;

    fn try_from(stored: StoredSpec) -> Result<Self> {
        let terms = KernelName::parse_sum(&stored.name)?;
        let term_params = match (stored.params, stored.term_params) {
            (params, None) => {
                let params = params.unwrap_or_default();
                expect_taken(&terms, &params)?;
                share_out_stored(&terms, &params)
            }
            (None, Some(term_params)) if term_params.len() == terms.len() => {
                for (&term, params) in terms.iter().zip(&term_params) {
                    expect_taken(&[term], params)?;
                }
                term_params
            }
            _ => {
                return Err(Error::new(
                    "a kernel has \"params\", or else \"term_params\" with an entry for each term",
                ));
            }
        };
        Self::unchecked(terms, term_params).checked()
    }
}

impl From<KernelSpec> for StoredSpec {
    fn from(spec: KernelSpec) -> Self {
        let is_shared = spec.is_stored_as_shared();
        Self {
            name: spec.name(),
            params: is_shared.then_some(spec.params),
            term_params: (!is_shared).then_some(spec.term_params),
        }
    }
}
