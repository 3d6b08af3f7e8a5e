//! What training takes, and what it returns.

use super::machine::Svm;

/// How to train. Whatever is `None` is chosen for the data. The [module](super) has an example.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Whether to divide K(x, y) by √(K(x, x)·K(y, y)).
    pub normalize: Option<bool>,
    /// Whether there is a bias. By default there is, except under a normalised kernel that
    /// [is a language](Candidate::is_language), whose machines would not be regular with one.
    pub bias: Option<bool>,
    /// C, the price of violating the margin.
    pub cost: Option<f64>,
    /// Whether to favour rare classes: half of all weight is spread evenly over the classes, and
    /// the bias of a small class is raised as far as cross-validation finds best. By default it is
    /// on if `cost` is `None` and some class has under a third of an even share.
    pub balance: Option<bool>,
    /// The seed for the folds.
    pub seed: u64,
    /// The positions of examples that take no part in any choice, and so can test the result. The
    /// machine is fitted to them too, afterwards.
    pub held_out: Vec<usize>,
    /// For each example a positive number, which multiplies the cost of its errors. If it is empty,
    /// all are 1. A class counts as rare only if it is so by weight too.
    pub weights: Vec<f64>,
    /// The positions of the candidates that are usual for such data. The best of them wins unless
    /// it makes clearly more errors in cross-validation, of two classes each under its best bias.
    pub usual: Vec<usize>,
}

/// A kernel that [`choose`](super::choose) may pick.
#[derive(Clone, Debug)]
pub struct Candidate<'a, K> {
    /// The kernel.
    pub kernel: &'a K,
    /// Whether it is normalised, unless [`Options::normalize`] says.
    pub normalize: bool,
    /// Whether its features are weighed by rarity; see [`Settings::idf`](super::Settings::idf).
    pub idf: bool,
    /// Whether its machines are regular languages. Such a kernel wins a tie, and if normalised it
    /// has no bias unless [`Options::bias`] asks for one.
    pub is_language: bool,
}

/// A machine with how well it did.
#[derive(Clone, Debug)]
pub struct Trained<T> {
    /// The machine.
    pub svm: Svm<T>,
    /// The position of its kernel among the candidates.
    pub candidate: usize,
    /// The positions of the examples that have a coefficient in some function, in ascending order.
    pub support: Vec<usize>,
    /// The number of examples that the machine was fitted to. That is all of them, unless the
    /// chosen kernel would take over half an hour on all.
    pub fitted_to: usize,
    /// The positions of the examples to which [`Svm::classes`] gives another class.
    pub wrong: Vec<usize>,
    /// Whether rare classes were favoured.
    pub balanced: bool,
    /// The share right in cross-validation, unless there was nothing to choose, or time
    /// for only some of the classes.
    pub validated: Option<f64>,
    /// The scores of [`Options::held_out`] before the machine was fitted to them: for each example,
    /// in the order of `items`, the value of each function.
    pub held_out_scores: Vec<f64>,
}
