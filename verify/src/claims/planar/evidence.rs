//! The shapes of argument that several claims share.

use std::collections::BTreeMap;

use itertools::Itertools;
use linsep_kernels::Features;

use super::ranges::Range;
use super::subject::{Input, Subject};
use crate::claims::{Checked, Counterexample, Failure, Run, ensure};
use crate::truth::kernels::named;

pub fn listed(inputs: &[Input]) -> String {
    format!("{{{}}}", inputs.iter().format(", "))
}

/// That the language learned from `sample` is the wrong one, as `input` shows.
pub fn misjudged(
    subject: &Subject,
    sample: &[Input],
    input: &Input,
    accepted: bool,
) -> Counterexample {
    let verb = if accepted { "holds" } else { "lacks" };
    let sample = listed(sample);
    input.shows(format!(
        "Under {subject}, the language learned from {sample} {verb} {input}."
    ))
}

/// Checks that `sample` gives the language whose members among `range` are those `expected`.
pub fn has_members(
    subject: &Subject,
    sample: &[Input],
    range: &Range,
    expected: &[bool],
) -> Checked {
    let found = subject.members(sample, &range.inputs)?;
    itertools::izip!(&range.inputs, found, expected).try_for_each(|(input, found, &expected)| {
        ensure(found == expected, || {
            misjudged(subject, sample, input, found)
        })
    })
}

/// Records that `sample` gives the language of `is_member`, as far as `range` goes.
pub fn learns(
    run: &mut Run,
    subject: &Subject,
    sample: &[Input],
    range: &Range,
    is_member: impl Fn(&Input) -> bool,
) -> Checked {
    let name = format!(
        "{}, learning from {} examples under {subject}",
        range.name,
        sample.len()
    );
    let cases = range
        .inputs
        .iter()
        .zip(subject.members(sample, &range.inputs)?);
    run.exhaustive(name, cases, |(input, found)| {
        ensure(found == is_member(input), || {
            misjudged(subject, sample, input, found)
        })
    })
}

/// Records that the library's kernel has the values of `definition` on all pairs of `range`.
pub fn same_values(
    run: &mut Run,
    definition: &Subject,
    library: &Subject,
    range: &Range,
) -> Checked {
    let points = range
        .inputs
        .iter()
        .map(|x| (x, definition.defined(x)))
        .collect_vec();
    let pairs = (0..points.len()).flat_map(|i| (0..=i).rev().map(move |j| (i, j)));
    run.exhaustive(format!("pairs of {}", range.name), pairs, |(i, j)| {
        let ((x, of_x), (y, of_y)) = (&points[i], &points[j]);
        let defined = named::inner_product(&definition.spec, of_x, of_y);
        let computed = library.computed(x, y)?;
        if defined == computed {
            return Ok(());
        }
        let summary = format!("K({x}, {y}) is {defined} by the definition of {definition}, and {computed} by the recurrence of {library}.");
        let shown = if x == y { x.shows(summary) } else { pair(x, y, summary) };
        Err(shown.command(definition.command(x, y)?).command(library.command(x, y)?).into())
    })
}

/// A counterexample that shows two inputs.
pub fn pair(first: &Input, second: &Input, summary: impl Into<String>) -> Counterexample {
    second.added_to(
        first.added_to(Counterexample::new(summary), "first"),
        "second",
    )
}

/// Fails with `example` and the values K(x, x), K(x, y) and K(y, y), which are equal iff the two
/// have the same features. The library must agree with the ground truth on whether they do.
pub fn with_values(
    mut example: Counterexample,
    subject: &Subject,
    [x, y]: [&Input; 2],
    are_alike: bool,
) -> Checked {
    for (x, y) in [(x, x), (x, y), (y, y)] {
        example = example.command(subject.command(x, y)?);
    }
    if example.commands.iter().map(|own| &own.prints).all_equal() != are_alike {
        return Err(Failure::Error(format!(
            "{subject} departs from its definition on {x} and {y}"
        )));
    }
    Err(example.into())
}

/// Fails with two inputs that have the same features.
pub fn collision(subject: &Subject, x: &Input, y: &Input, remark: &str) -> Checked {
    let summary = format!("{x} and {y} have the same features under {subject}.{remark}");
    with_values(pair(x, y, summary), subject, [x, y], true)
}

/// Records that no two inputs of `range` have the same `point`.
pub fn injective<P: Ord>(
    run: &mut Run,
    name: String,
    range: &Range,
    point: impl Fn(&Input) -> P,
    clash: impl Fn(&Input, &Input) -> Checked,
) -> Checked {
    let mut seen = BTreeMap::new();
    run.exhaustive(name, &range.inputs, |input| {
        match seen.entry(point(input)).or_insert(input) {
            earlier if *earlier == input => Ok(()),
            earlier => clash(earlier, input),
        }
    })
}

/// Records that the features of the definition tell all of `range` apart.
pub fn separates(run: &mut Run, subject: &Subject, range: &Range) -> Checked {
    let name = format!("{}, under {subject}", range.name);
    let clash = |x: &Input, y: &Input| collision(subject, x, y, "");
    injective(run, name, range, |x| subject.defined(x), clash)
}

/// The value of the feature that looks for `pattern`.
pub fn value_of(features: &Features, pattern: &Input) -> dashu_ratio::RBig {
    features
        .get(&pattern.as_feature())
        .cloned()
        .unwrap_or_default()
}
