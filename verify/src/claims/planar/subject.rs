//! Words and trees as one type of input, and a kernel by both routes: definition and library.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use dashu_ratio::RBig;
use itertools::Either;
use linsep::{Explain, Mention};
use linsep_kernels::{
    Domain, Error, Feature, Features, Kernel, KernelSpec, Meter, Params, Pattern, Tree, TreeKernel,
    WordKernel,
};
use linsep_learner::planar::PlanarLanguage;

use crate::claims::{Counterexample, Failure, Invocation, limits, meter};
use crate::truth::kernels::{Term, named};

/// A word, whose letters are characters, or a tree.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Input {
    Word(String),
    Tree(Term),
}

pub fn word(text: impl Into<String>) -> Input {
    Input::Word(text.into())
}

pub fn tree(literal: &'static str) -> Input {
    Input::Tree(Term::of(literal))
}

fn letters(word: &str) -> Vec<u32> {
    word.chars().map(u32::from).collect()
}

impl Input {
    pub fn text(&self) -> &str {
        match self {
            Self::Word(text) => text,
            Self::Tree(term) => panic!("{term} is not a word"),
        }
    }

    pub fn term(&self) -> &Term {
        match self {
            Self::Word(text) => panic!("{text} is not a tree"),
            Self::Tree(term) => term,
        }
    }

    pub fn mirrored(&self) -> Self {
        match self {
            Self::Word(text) => Self::Word(text.chars().rev().collect()),
            Self::Tree(term) => Self::Tree(term.mirrored()),
        }
    }

    /// The feature that looks for this word or tree.
    pub fn as_feature(&self) -> Feature {
        match self {
            Self::Word(text) => Pattern::Word(letters(text)).into(),
            Self::Tree(term) => Pattern::Tree(named::tree(term)).into(),
        }
    }

    /// A counterexample that shows this input.
    pub fn shows(&self, summary: impl Into<String>) -> Counterexample {
        let key = if matches!(self, Self::Word(_)) {
            "word"
        } else {
            "tree"
        };
        self.added_to(Counterexample::new(summary), key)
    }

    pub fn added_to(&self, counterexample: Counterexample, key: &'static str) -> Counterexample {
        match self {
            Self::Word(text) => counterexample.typed_word(key, text),
            Self::Tree(term) => counterexample.tree(key, term),
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(text) if text.is_empty() => out.write_str("ε"),
            Self::Word(text) => out.write_str(text),
            Self::Tree(term) => term.fmt(out),
        }
    }
}

/// A kernel under examination. As a [`Kernel`] it is the library's.
#[derive(Debug)]
pub struct Subject {
    pub spec: KernelSpec,
    library: Either<WordKernel, TreeKernel>,
    lists_features: bool,
    values_given: AtomicUsize,
}

pub type Language<'a> = PlanarLanguage<&'a Subject, Input>;

/// The kernel with its default parameters.
pub fn kernel(name: &str) -> Subject {
    Subject::new(name, Params::default())
}

/// The kernel on patterns of exactly `levels` levels, which the paper calls the k-kernel.
pub fn at_levels(name: &str, levels: usize) -> Subject {
    Subject::new(name, between_levels(levels, levels))
}

pub fn between_levels(least: usize, most: usize) -> Params {
    Params {
        min_levels: Some(least),
        max_levels: Some(most),
        ..Params::default()
    }
}

pub fn of_length(length: usize) -> Params {
    Params {
        length: Some(length),
        ..Params::default()
    }
}

pub fn with_lambda(params: Params, lambda: &RBig) -> Params {
    Params {
        lambda: Some(lambda.clone()),
        ..params
    }
}

pub fn fraction(numerator: i32, denominator: u32) -> RBig {
    RBig::from_parts(numerator.into(), denominator.into())
}

impl Subject {
    /// Panics if there is no such kernel, which the runner reports as a broken check.
    pub fn new(name: &str, params: Params) -> Self {
        let spec = KernelSpec::new(name, params).expect("the claims name real kernels");
        let library = match spec.domain() {
            Domain::Words => spec.on_words().map(Either::Left),
            Domain::Trees => spec.on_trees().map(Either::Right),
        };
        Self {
            library: library.expect("the domain is the kernel's own"),
            spec,
            lists_features: true,
            values_given: AtomicUsize::new(0),
        }
    }

    /// The same kernel, but the learner gets nothing of it except values.
    pub fn by_values_alone(&self) -> Self {
        let copy = Self::new(&self.spec.name(), self.spec.params().clone());
        Self {
            lists_features: false,
            ..copy
        }
    }

    pub fn values_given(&self) -> usize {
        self.values_given.load(Ordering::Relaxed)
    }

    /// The features by the definition.
    pub fn defined(&self, x: &Input) -> Features {
        match x {
            Input::Word(text) => named::word_features(&self.spec, &letters(text)),
            Input::Tree(term) => named::tree_features(&self.spec, term),
        }
    }

    /// The features by the library.
    pub fn listed(&self, x: &Input) -> Result<Features, Error> {
        self.features(x, &mut meter())
    }

    /// The value by the library.
    pub fn computed(&self, x: &Input, y: &Input) -> Result<RBig, Error> {
        self.value(x, y, &mut meter())
    }

    pub fn learn(&self, sample: &[Input]) -> Result<Language<'_>, Failure> {
        Ok(PlanarLanguage::fit(self, sample, limits())?)
    }

    /// Whether each of `inputs` is in the language learned from `sample`.
    pub fn members(&self, sample: &[Input], inputs: &[Input]) -> Result<Vec<bool>, Failure> {
        Ok(self.learn(sample)?.members(inputs, limits())?)
    }

    /// The command that prints K(x, y).
    pub fn command(&self, x: &Input, y: &Input) -> Result<Invocation, Failure> {
        let spec = self.to_string();
        let start = [
            "kernel".into(),
            self.spec.name(),
            x.to_string(),
            y.to_string(),
        ];
        let flags = spec.split(' ').skip(1).map(String::from);
        Ok(Invocation::new(
            start.into_iter().chain(flags),
            self.computed(x, y)?,
        ))
    }

    /// The command that learns from `sample`, and prints the rank, the features and their equations.
    pub fn learning_command<'a>(
        &self,
        sample: impl IntoIterator<Item = &'a Input>,
        prints: impl fmt::Display,
    ) -> Invocation {
        let line = format!("learn - --method planar --kernel {self}");
        Invocation::new(line.split(' '), prints).reading(sample)
    }
}

fn held(x: &Input) -> Tree {
    named::tree(x.term())
}

impl Kernel for &Subject {
    type Item = Input;

    fn features(&self, x: &Input, meter: &mut Meter) -> Result<Features, Error> {
        if !self.lists_features {
            return Err(Error::new("the features are withheld"));
        }
        match &self.library {
            Either::Left(kernel) => kernel.features(&letters(x.text()), meter),
            Either::Right(kernel) => kernel.features(&held(x), meter),
        }
    }

    fn value(&self, x: &Input, y: &Input, meter: &mut Meter) -> Result<RBig, Error> {
        let value = match &self.library {
            Either::Left(kernel) => kernel.value(&letters(x.text()), &letters(y.text()), meter),
            Either::Right(kernel) => kernel.value(&held(x), &held(y), meter),
        };
        value.inspect(|_| _ = self.values_given.fetch_add(1, Ordering::Relaxed))
    }

    fn weight(&self, feature: &Feature) -> RBig {
        self.library
            .as_ref()
            .either(|k| k.weight(feature), |k| k.weight(feature))
    }
}

/// As typed on the command line.
impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spec = self.spec.explain().worded(|mention| match mention {
            Mention::Is(setting, value) => {
                format!("--{} {value}", setting.name().replace('_', "-"))
            }
            Mention::Name(setting) | Mention::Switch(setting, _) => format!("--{}", setting.name()),
        });
        out.write_str(&spec)
    }
}
