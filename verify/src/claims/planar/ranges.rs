//! The inputs that the checks go through, smallest first.

use itertools::Itertools;
use linsep_kernels::{Domain, Params};
use proptest::prelude::{Strategy, any};
use proptest::sample::Index;

use super::subject::{
    Input, Subject, at_levels, between_levels, fraction, kernel, of_length, with_lambda,
};
use crate::claims::{Checked, Run};
use crate::truth::kernels::Term;

/// Inputs, with a noun phrase for them.
pub struct Range {
    pub name: String,
    pub inputs: Vec<Input>,
}

impl Range {
    pub fn words(letters: &str, max_length: usize) -> Self {
        let of_length = |n| itertools::repeat_n(letters.chars(), n).multi_cartesian_product();
        let words = (0..=max_length).flat_map(of_length).map(String::from_iter);
        Self {
            name: format!(
                "words over {} letters up to length {max_length}",
                letters.len()
            ),
            inputs: words.map(Input::Word).collect(),
        }
    }

    /// The trees over a and b that have an edge.
    pub fn proper_trees(max_size: usize) -> Self {
        let all = Term::all(&["a", "b"], max_size).into_iter();
        Self {
            name: format!("proper trees over 2 labels up to {max_size} nodes"),
            inputs: all
                .filter(|term| !term.is_leaf())
                .map(Input::Tree)
                .collect(),
        }
    }

    pub fn pick(&self, choices: &[Index]) -> Vec<Input> {
        choices
            .iter()
            .map(|choice| choice.get(&self.inputs).clone())
            .collect()
    }

    /// The inputs whose flag is set.
    pub fn those(&self, flags: &[bool]) -> Vec<Input> {
        let flagged = self.inputs.iter().zip_eq(flags).filter(|(_, flag)| **flag);
        flagged.map(|(input, _)| input.clone()).collect()
    }
}

/// The tree whose one path spells `word`, which is over a and b and not empty.
pub fn chain(word: &str) -> Input {
    let labels = word.chars().rev().map(|c| if c == 'a' { "a" } else { "b" });
    let top = labels.fold(None, |below, label| Some(Term::node(label, below)));
    Input::Tree(top.expect("the word is not empty"))
}

/// The paths of the first 2ᵏ letters of the Thue–Morse word and of its complement. They have the
/// same subsequences of up to k letters, equally often.
pub fn thue_morse(k: usize) -> [Input; 2] {
    let letter = |n: u32, flip| ['a', 'b'][(n.count_ones() as usize + flip) % 2];
    [0, 1].map(|flip| chain(&String::from_iter((0..1 << k).map(|n| letter(n, flip)))))
}

/// The choices for a sample of 1 to 5 inputs.
pub fn samples() -> impl Strategy<Value = Vec<Index>> {
    proptest::collection::vec(any::<Index>(), 1..=5)
}

/// Kernels with few features, so that a small sample gives a language larger than itself.
fn small_kernels() -> [Subject; 11] {
    let half = fraction(1, 2);
    let short = Params {
        max_length: Some(2),
        ..Params::default()
    };
    [
        kernel("parikh"),
        Subject::new("spectrum", of_length(2)),
        Subject::new("parikh+gap-weighted", of_length(2)),
        Subject::new("gap-weighted", with_lambda(of_length(2), &half)),
        Subject::new("subsequence", short),
        kernel("bag-of-labels"),
        at_levels("co-rooted", 2),
        at_levels("subtree-set", 2),
        Subject::new("subtree-count", between_levels(1, 2)),
        at_levels("elastic", 2),
        Subject::new(
            "gap-weighted-subtree",
            with_lambda(between_levels(2, 2), &half),
        ),
    ]
}

/// Tries `property` on random choices of samples, each under eleven kernels, with a range of
/// inputs that suits the kernel.
pub fn for_random_samples<S: Strategy>(
    run: &mut Run,
    choices: S,
    property: impl Fn(&Subject, &Range, &S::Value) -> Checked,
) -> Checked {
    let (kernels, words, trees) = (
        small_kernels(),
        Range::words("ab", 5),
        Range::proper_trees(4),
    );
    let name = format!(
        "samples, each under {} kernels, on all {} or {}",
        kernels.len(),
        words.name,
        trees.name
    );
    run.random(name, run.pick(2, 12, 200), choices, |choice| {
        kernels
            .iter()
            .try_for_each(|subject| match subject.spec.domain() {
                Domain::Words => property(subject, &words, &choice),
                Domain::Trees => property(subject, &trees, &choice),
            })
    })
}
