//! The layouts for the weights of one term of a kernel, and what each would cost.
//!
//! Costs are in processor cycles. They only choose between layouts, and change no result beyond
//! rounding.

use linsep_base::{Context, Numbering, Result, catch_limit};

use super::dictionary::{Dictionary, allowing, exact_features, short_words};
use super::digits::Digits;
use super::inputs::{SUMMING, TermInputs, total_size};
use super::stencil_index::StencilIndex;
use crate::on_words::routes::stencils::Stencil;
use crate::on_words::term::WordTerm;
use crate::on_words::window_distances::WindowShape;

/// The cycles of a read from a table that is larger than the processor's cache.
const MISS_CYCLES: f64 = 25.0;
/// A table of more numbers than this is taken to be larger than the cache.
const CACHED_NUMBERS: f64 = 2e5;
/// The cycles of a look-up in a hash table.
const HASH_CYCLES: f64 = 40.0;
/// The stencils of one term may have this many places in all.
const MOST_PLACES: usize = 1 << 22;
/// The support vectors whose exact features are listed as a trial.
const TRIALS: usize = 4;
/// The steps for the exact features of one input, which allow a few thousand.
const EXACT_STEPS: u64 = 10_000_000;
/// The most coordinates of short words, unless idf needs them whatever they cost.
const MOST_SHORT_WORDS: usize = 1 << 18;

/// What is computed from the weights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    /// The values of the functions.
    Values,
    /// Each letter's share of a value.
    Shares,
}

/// What the weights must provide.
#[derive(Clone, Copy)]
pub(super) struct Requirements {
    /// The number of functions.
    pub width: usize,
    pub idf: bool,
    pub output: Output,
}

impl Requirements {
    pub fn has_shares(self) -> bool {
        self.output == Output::Shares
    }

    /// Whether kernel values cannot stand in for weights.
    pub fn needs_weights(self) -> bool {
        self.idf || self.has_shares()
    }
}

/// How the weights of one term are stored.
pub(super) enum WeightLayout {
    /// A weight for each feature of these dictionaries.
    Listed(Vec<Dictionary>),
    /// The same for the masks of a kernel that leaves out windows with unknown letters. Those
    /// windows are left to [`unknown_pairs`](super::unknown_pairs).
    Masks(Vec<Dictionary>),
    /// A weight for every possible window.
    WindowTable(WindowShape),
    /// No weights: the windows are compared pair by pair.
    WindowPairs,
}

pub(super) struct Forecast {
    pub layout: WeightLayout,
    /// The cycles of summing.
    pub to_sum: f64,
    /// The cycles of using the weights, for each unit of [`total_size`].
    pub to_use: f64,
    /// The memory while it is summed.
    pub bytes: f64,
}

impl Forecast {
    /// The cycles in all, for inputs of this size. Fresh memory takes time too.
    pub fn cycles(&self, input_size: f64) -> f64 {
        self.to_sum + self.bytes + self.to_use * input_size
    }
}

/// Every layout that suits the term and the requirements.
pub(super) fn forecasts<I: ?Sized + Sync>(
    support: &TermInputs<I>,
    digits: &Digits,
    required: Requirements,
    context: &Context,
) -> Result<Vec<Forecast>> {
    let mut all = Vec::new();
    if let Some(term) = support.term {
        all.extend(of_stencils(term, support, digits, required, context)?);
        match term.as_window_kernel().filter(|_| !required.idf) {
            Some(_) if required.has_shares() => all.push(of_window_pairs(support)),
            Some(kernel) => all.extend(of_window_table(kernel.shape(), support, digits, required)),
            None => {}
        }
    }
    if all.is_empty() && !required.has_shares() {
        all.extend(of_labels(support, required));
        all.extend(of_short_words(support, digits, required, context)?);
    }
    if all.is_empty() && !required.has_shares() {
        all.extend(of_exact_features(support, required, context)?);
    }
    Ok(all)
}

/// The stencils of a term, unless it has none or too many.
fn stencils_of(
    term: &dyn WordTerm,
    longest: usize,
    context: &Context,
) -> Result<Option<Vec<Stencil>>> {
    let masks = match term.as_window_kernel() {
        Some(kernel) if kernel.shape().length > longest => return Ok(Some(Vec::new())),
        Some(kernel) => {
            catch_limit(kernel.masks(&mut context.numeric_meter(SUMMING)))?.unwrap_or(None)
        }
        None => None,
    };
    let stencils = match &masks {
        Some(masks) => Some(masks.stencils()),
        None => term.stencils(longest),
    };
    let mut places = 0;
    let within_bound = |stencil: Stencil| {
        places += stencil.places.len();
        (places <= MOST_PLACES).then_some(stencil)
    };
    Ok(stencils.and_then(|stencils| stencils.map(within_bound).collect()))
}

fn of_stencils<I: ?Sized>(
    term: &dyn WordTerm,
    support: &TermInputs<I>,
    digits: &Digits,
    required: Requirements,
    context: &Context,
) -> Result<Option<Forecast>> {
    let (words, width) = (&support.words, required.width as f64);
    let (longest, windows) = (words.longest(), words.total_length() as f64);
    let Some(stencils) = stencils_of(term, longest, context)? else {
        return Ok(None);
    };
    let skips_unknown = stencils.iter().any(|stencil| stencil.skips_unknown);
    // Masks that skip unknown letters (`mismatch`) give the right products, but are not the features
    // that idf must count. They also miss the support vectors' windows with an unknown letter, which
    // are searched for only when shares are computed.
    if skips_unknown && (required.idf || words.has_unknown() && !required.has_shares()) {
        return Ok(None);
    }
    let (mut to_sum, mut to_use, mut bytes) = (0.0, 0.0, 0.0);
    let mut dictionaries = Vec::new();
    for stencil in stencils {
        let index = StencilIndex::new(stencil, digits.count(), longest, 256.0 + 2.0 * windows);
        let look_ups = index.look_ups() as f64;
        let rows = match index.look_ups() {
            0 => index.possible_features(),
            _ => look_ups * index.possible_features().min(windows),
        };
        let per_window = 2.0
            + 0.5 * index.stencil.places.len() as f64
            + width
            + HASH_CYCLES * look_ups
            + MISS_CYCLES * f64::from(rows * width > CACHED_NUMBERS) * (1.0 + look_ups);
        to_use += per_window;
        // A hash table is filled in a pass of its own.
        to_sum += windows * per_window * (1.0 + look_ups.min(1.0));
        let dictionary = Dictionary::Stencil(index);
        bytes += rows * (8.0 * width + dictionary.bytes_per_feature() as f64);
        dictionaries.push(dictionary);
    }
    Ok(Some(Forecast {
        layout: match skips_unknown {
            true => WeightLayout::Masks(dictionaries),
            false => WeightLayout::Listed(dictionaries),
        },
        to_sum,
        to_use,
        bytes,
    }))
}

fn of_window_table<I: ?Sized>(
    shape: WindowShape,
    support: &TermInputs<I>,
    digits: &Digits,
    required: Requirements,
) -> Option<Forecast> {
    let (words, width) = (&support.words, required.width as f64);
    let windows = f64::from(digits.common).powf(shape.length as f64);
    // Each number of outside letters in a window takes a pass of its own.
    let has_outsiders = words.has_unknown() || digits.common < digits.count();
    let passes = 1 + shape.radius * usize::from(has_outsiders);
    let per_window = MISS_CYCLES * f64::from(windows * width > CACHED_NUMBERS) + 4.0 + width;
    (digits.common >= 2 && windows < f64::from(u32::MAX / 2)).then(|| Forecast {
        layout: WeightLayout::WindowTable(shape),
        to_sum: 4.0 * windows * width * (shape.length * passes) as f64
            + words.total_length() as f64 * per_window,
        to_use: per_window,
        bytes: 8.0 * windows * width * passes.min(2) as f64,
    })
}

fn of_window_pairs<I: ?Sized>(support: &TermInputs<I>) -> Forecast {
    let letters = support.words.total_length() as f64;
    Forecast {
        layout: WeightLayout::WindowPairs,
        to_sum: 0.0,
        to_use: 2.0 * letters,
        bytes: 4.0 * letters,
    }
}

fn of_labels<I: ?Sized + Sync>(
    support: &TermInputs<I>,
    required: Requirements,
) -> Option<Forecast> {
    let weight = support.kernel.labels(support.items.first()?, &mut |_| {})?;
    let (nodes, width) = (
        total_size(support.kernel, support.items),
        required.width as f64,
    );
    let labels = Numbering::default();
    Some(Forecast {
        layout: WeightLayout::Listed(vec![Dictionary::Labels { labels, weight }]),
        to_sum: nodes * (2.0 * HASH_CYCLES + width),
        to_use: HASH_CYCLES + width,
        // Labels repeat, so they are taken to be a tenth of the nodes.
        bytes: 0.1 * nodes * (128.0 + 8.0 * width),
    })
}

/// The longest support vector has the most coordinates, and so it gives the layout.
fn of_short_words<I: ?Sized + Sync>(
    support: &TermInputs<I>,
    digits: &Digits,
    required: Requirements,
    context: &Context,
) -> Result<Option<Forecast>> {
    let size = |input: usize| support.kernel.size(support.items[input]);
    let Some(longest) = (0..support.items.len()).max_by_key(|&input| size(input)) else {
        return Ok(None);
    };
    let (letters, width) = (digits.count(), required.width as f64);
    let most = match required.idf {
        true => usize::MAX,
        false => MOST_SHORT_WORDS,
    };
    let Some(vector) = short_words(support, longest, letters, most, context)? else {
        return Ok(None);
    };
    let (dimension, nonzeros) = (vector.dimension, vector.listing.numbers.len() as f64);
    let per_word = 3000.0 + dimension as f64 + nonzeros * (10.0 + width);
    let to_use = per_word / (1 + size(longest)) as f64 + nonzeros / f64::from(letters.max(2)) / 2.0;
    Ok(Some(Forecast {
        layout: WeightLayout::Listed(vec![Dictionary::ShortWords { letters, dimension }]),
        to_sum: to_use * total_size(support.kernel, support.items),
        to_use,
        bytes: 8.0 * dimension as f64 * width,
    }))
}

/// Lists the features of a few support vectors, and takes the others to be like them.
fn of_exact_features<I: ?Sized + Sync>(
    support: &TermInputs<I>,
    required: Requirements,
    context: &Context,
) -> Result<Option<Forecast>> {
    const FEATURE_CYCLES: f64 = 2000.0;
    let steps = if required.idf { u64::MAX } else { EXACT_STEPS };
    let (count, width) = (support.items.len(), required.width as f64);
    let (mut size, mut cycles, mut features) = (1.0, 0.0, 0.0);
    for input in (0..count).step_by(count.div_ceil(TRIALS).max(1)) {
        let mut meter = allowing(steps, context);
        let Some(found) = exact_features(support, input, &mut meter)? else {
            return Ok(None);
        };
        size += total_size(support.kernel, &support.items[input..=input]);
        cycles += (meter.spent() as f64).max(found.len() as f64 * (FEATURE_CYCLES + width));
        features += found.len() as f64;
    }
    let dictionary = Dictionary::Exact {
        features: Numbering::default(),
        steps,
    };
    let scale = total_size(support.kernel, support.items) / size;
    Ok(Some(Forecast {
        to_sum: 2.0 * cycles * scale,
        to_use: cycles / size,
        bytes: features * scale * (8.0 * width + dictionary.bytes_per_feature() as f64),
        layout: WeightLayout::Listed(vec![dictionary]),
    }))
}
