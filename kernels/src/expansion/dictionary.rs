//! Numbers for the features of the support vectors, and the features of any input by those numbers.

use itertools::Itertools;
use linsep_base::{Context, Meter, Numbering, Result, catch_limit};

use super::inputs::TermInputs;
use super::stencil_index::{ABSENT, StencilIndex};
use crate::feature::{ENTRY_BYTES, Feature};
use crate::letter::BLANK_X;
use crate::memory::WorkingMemory;
use crate::number::wide::Wide;
use crate::on_words::corpus::Corpus;
use crate::plan::job::{Job, Tuning};

/// The binary logarithm of an exact feature must be within this, so that floats hold all products.
const MOST_BITS: f64 = 300.0;

/// The ways in which a kernel lists its features.
pub(super) enum Dictionary {
    /// The windows under one stencil.
    Stencil(StencilIndex),
    /// A coordinate for every short word over so many letters, as the kernel's Gram matrices lay
    /// them out. Longer words come later, so those past `dimension` are in no support vector.
    ShortWords { letters: u32, dimension: usize },
    /// The labels of a tree, each of which has this weight.
    Labels {
        labels: Numbering<Box<str>>,
        weight: f64,
    },
    /// What [`Kernel::features`](crate::Kernel::features) gives within so many steps for an input.
    /// This is slow, but serves any kernel.
    Exact {
        features: Numbering<Feature>,
        steps: u64,
    },
}

/// The features of one input. The value of a number that repeats is the sum of its entries.
#[derive(Default)]
pub(super) struct Listing {
    /// It may have [`ABSENT`].
    pub numbers: Vec<u32>,
    /// Empty if all are 1.
    pub values: Vec<f64>,
}

impl Listing {
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = (u32, f64)> {
        let values = self.values.iter().copied().chain(std::iter::repeat(1.0));
        self.numbers.iter().copied().zip(values)
    }

    /// Calls `visit` once with each feature that has a number, and its value.
    pub fn for_each_distinct(&mut self, mut visit: impl FnMut(usize, f64)) {
        let mut visit = |(number, value)| {
            if number != ABSENT {
                visit(number as usize, value);
            }
        };
        if !self.values.is_empty() {
            return self.entries().for_each(visit);
        }
        self.numbers.sort_unstable();
        for (count, &number) in self.numbers.iter().dedup_with_count() {
            visit((number, count as f64));
        }
    }

    /// The sum of the magnitudes of the values.
    pub fn magnitude(&self) -> f64 {
        match &self.values[..] {
            [] => self.numbers.len() as f64,
            values => values.iter().map(|value| value.abs()).sum(),
        }
    }
}

impl Dictionary {
    /// Every number but [`ABSENT`] is below this.
    pub fn dimension(&self) -> usize {
        match self {
            Self::Stencil(index) => index.dimension(),
            Self::ShortWords { dimension, .. } => *dimension,
            Self::Labels { labels, .. } => labels.len(),
            Self::Exact { features, .. } => features.len(),
        }
    }

    /// About the memory that it takes for each number.
    pub fn bytes_per_feature(&self) -> usize {
        match self {
            Self::Stencil(index) if index.look_ups() > 0 => 32,
            Self::Stencil(_) | Self::ShortWords { .. } => 0,
            Self::Labels { .. } => 128,
            Self::Exact { .. } => 4 * ENTRY_BYTES,
        }
    }

    /// Numbers the features of one support vector. One that cannot be listed is passed over.
    pub fn insert<I: ?Sized + Sync>(
        &mut self,
        inputs: &TermInputs<I>,
        input: usize,
        scratch: &mut Vec<u32>,
        context: &Context,
    ) -> Result<()> {
        match self {
            Self::Stencil(index) => {
                (inputs.words.strands(input)).for_each(|strand| index.insert(strand, scratch));
            }
            Self::ShortWords { .. } => {}
            Self::Labels { labels, .. } => {
                inputs.kernel.labels(inputs.items[input], &mut |label| {
                    if labels.get(label).is_none() {
                        labels.number(label.into());
                    }
                });
            }
            Self::Exact { features, steps } => {
                let found = exact_features(inputs, input, &mut allowing(*steps, context))?;
                for (feature, _) in found.into_iter().flatten() {
                    features.number(feature);
                }
            }
        }
        Ok(())
    }

    /// Sets `listing` to the features of one input, unless they cannot be listed.
    pub fn list<I: ?Sized + Sync>(
        &self,
        inputs: &TermInputs<I>,
        input: usize,
        listing: &mut Listing,
        context: &Context,
    ) -> Result<bool> {
        let Listing { numbers, values } = listing;
        numbers.clear();
        values.clear();
        match self {
            Self::Stencil(index) => {
                (inputs.words.strands(input)).for_each(|strand| index.look_up(strand, numbers));
            }
            Self::ShortWords { letters, dimension } => {
                let Some(found) = short_words(inputs, input, *letters, usize::MAX, context)? else {
                    return Ok(false);
                };
                *listing = found.listing;
                for number in &mut listing.numbers {
                    if *number as usize >= *dimension {
                        *number = ABSENT;
                    }
                }
            }
            Self::Labels { labels, .. } => {
                let mut push = |label: &str| numbers.push(labels.get(label).unwrap_or(ABSENT));
                inputs.kernel.labels(inputs.items[input], &mut push);
            }
            Self::Exact { features, steps } => {
                let Some(found) = exact_features(inputs, input, &mut allowing(*steps, context))?
                else {
                    return Ok(false);
                };
                for (feature, value) in found {
                    numbers.push(features.get(&feature).unwrap_or(ABSENT));
                    values.push(value);
                }
            }
        }
        Ok(true)
    }
}

/// A meter for listing the features of one input. Each thread has a share of the memory.
pub(super) fn allowing(steps: u64, context: &Context) -> Meter<'_> {
    let meter = context.numeric_meter("listing features");
    let mut meter = meter.allowing(steps.min(meter.left()));
    meter.limit_memory(Some(context.max_reserved() / 16));
    meter
}

/// The features of one input, each times the root of its weight. It is `None` if they are too many,
/// or outside the range of floats.
pub(super) fn exact_features<I: ?Sized + Sync>(
    inputs: &TermInputs<I>,
    input: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<(Feature, f64)>>> {
    let Ok(features) = catch_limit(inputs.kernel.features(inputs.items[input], meter))? else {
        return Ok(None);
    };
    let in_floats = |(feature, value)| {
        let factors = [value, inputs.kernel.weight(&feature)].map(|exact| Wide::from_exact(&exact));
        let fits = |factor: &Wide| factor.is_zero() || factor.log2().abs() < MOST_BITS;
        let value = factors[0].to_f64() * factors[1].to_f64().sqrt();
        factors.iter().all(fits).then_some((feature, value))
    };
    Ok(features.into_iter().map(in_floats).collect())
}

/// The features of one word under a kernel on short subsequences.
pub(super) struct ShortWordVector {
    pub listing: Listing,
    pub dimension: usize,
}

/// It is `None` if the kernel has no such layout for this word, or one of more than `most`
/// coordinates.
pub(super) fn short_words<I: ?Sized>(
    inputs: &TermInputs<I>,
    input: usize,
    letters: u32,
    most: usize,
    context: &Context,
) -> Result<Option<ShortWordVector>> {
    let Some(term) = inputs.term.filter(|term| term.has_short_word_features()) else {
        return Ok(None);
    };
    let job = Job {
        columns: 1,
        inputs: 1,
        context,
        tuning: Tuning {
            dense: Some(true),
            ..Tuning::default()
        },
        memory: WorkingMemory::new(context, 0),
    };
    // A letter that no support vector has is in no feature with a weight.
    let digits = inputs.words.forward(input).digits.iter();
    let word = digits.map(|&digit| if digit < letters { digit } else { BLANK_X });
    let corpus = Corpus::of_one(word.collect(), letters as usize);
    let plan = term.fast_plans(corpus, job)?.and_then(|mut all| all.pop());
    let most = most.min(context.max_reserved() / size_of::<(u32, f64)>());
    let parts = plan.map(|plan| plan.vectors(most)).transpose()?.flatten();
    let vectors = parts.and_then(|mut parts| parts.pop());
    Ok(vectors.map(|vectors| ShortWordVector {
        dimension: vectors.dimension,
        listing: Listing {
            numbers: vectors.features,
            values: vectors.values,
        },
    }))
}
