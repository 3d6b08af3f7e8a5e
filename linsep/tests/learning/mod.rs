//! Learners and models, through the library.

mod choosing;
mod explaining;
mod fitting;
mod held_out;
mod letters;
mod lexicons;
mod many_classes;
mod outliers;
mod probabilities;
mod stored;
mod tiers;

use linsep::{Context, Dataset, KernelChoice, Labels, Language, Params, Spelling};

const CONTEXT: &Context = &Context::new();

fn words(texts: impl IntoIterator<Item: AsRef<str>>) -> Dataset {
    Dataset::from_strings(texts, Spelling::Graphemes)
}

fn trees(texts: &[&str]) -> Dataset {
    Dataset::from_trees(texts.iter().map(|text| text.parse().unwrap()).collect())
}

fn labelled(examples: impl IntoIterator<Item = (String, bool)>) -> Dataset {
    let (texts, labels): (Vec<_>, Vec<_>) = examples.into_iter().unzip();
    words(texts)
        .with_labels(Labels::from_bools(labels))
        .unwrap()
}

/// The spectrum kernel of one length.
fn spectrum(length: usize) -> KernelChoice {
    let params = Params {
        length: Some(length),
        ..Params::default()
    };
    KernelChoice::new(Some("spectrum"), params, true).unwrap()
}

fn is_language(found: &Language, expression: &str) -> bool {
    let wanted = expression.parse().unwrap();
    found.equiv(&wanted, CONTEXT).unwrap().is_equivalent()
}
