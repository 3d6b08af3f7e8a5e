//! A sample under one kernel: what cross-validation and the final fit both start from.

use linsep_base::{Context, Error, ErrorKind, Limit, Result, Setting, message};
use linsep_kernels::Kernel;

use super::options::{Candidate, Options};
use super::sample::{Membership, WeightedSample};
use super::solver::Solver;
use super::space::{self, FeatureScaling, FeatureSpace};

pub const TASK: &str = "solving the SVM";

pub struct KernelProblem<'a, I: ?Sized> {
    pub sample: &'a WeightedSample<'a, I>,
    /// The points of all the examples, the held-out ones too.
    pub space: Box<dyn FeatureSpace + 'a>,
    pub has_bias: bool,
    pub scaling: FeatureScaling,
    /// How many solvers may hold their vector w at once.
    pub most_vectors: usize,
}

impl<'a, I: ?Sized + Sync> KernelProblem<'a, I> {
    pub fn new<K: Kernel<Item = I>>(
        candidate: &Candidate<'a, K>,
        sample: &'a WeightedSample<'a, I>,
        options: &Options,
        context: &'a Context,
    ) -> Result<Self> {
        let scaling = FeatureScaling {
            normalize: options.normalize.unwrap_or(candidate.normalize),
            idf: candidate.idf,
        };
        // Dividing a score by |φ(x)| keeps its sign only if there is no bias. With one, a
        // normalised machine would be no hyperplane over the raw features, and so no regular
        // language.
        let bias_would_spoil_language = scaling.normalize && candidate.is_language;
        let space = space::cheapest(candidate.kernel, &sample.items, scaling, context)?;
        Ok(Self {
            sample,
            most_vectors: space::most_vectors(space.width(), context),
            space,
            has_bias: options.bias.unwrap_or(!bias_would_spoil_language),
            scaling,
        })
    }

    /// The fewest of so many solvers that one thread runs. Solvers that share a cache must all run
    /// on one, and others must leave memory for a spare vector each.
    pub fn solvers_per_thread(&self, solvers: usize) -> usize {
        match self.space.is_cache() {
            true => usize::MAX,
            false => solvers.div_ceil((self.most_vectors / 2).max(1)),
        }
    }

    /// A solver that parts the class `target` from the rest, on the examples that `is_used` admits.
    pub fn solver(&self, target: usize, is_used: impl Fn(Membership) -> bool) -> Solver<'_> {
        let weights = self.sample.signed_weights(target, is_used);
        Solver::new(&*self.space, self.has_bias, weights)
    }
}

/// Adds advice to the error of a solver that ran out of steps.
pub fn with_advice(error: Error) -> Error {
    if !matches!(error.kind, ErrorKind::Limit(Limit::Steps(_))) {
        return error;
    }
    let (cost, normalize) = (Setting::Cost, Setting::Normalize.on());
    error.with_help(message![
        "lower ",
        cost,
        ", use ",
        normalize,
        ", or raise ",
        Setting::Budget
    ])
}
