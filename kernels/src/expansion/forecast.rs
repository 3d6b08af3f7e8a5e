//! The ways to hold the weights of one term of a kernel, and what each would cost.
//!
//! Costs are in processor cycles. They only choose between ways, and change no result beyond
//! rounding.

use linsep_base::{Context, Numbering, Result, catch_limit};

use super::dictionary::{Dictionary, allowing, exact_features, short_words};
use super::digits::Digits;
use super::inputs::{TASK, TermInputs, total_size};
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

/// What the weights are for.
#[derive(Clone, Copy)]
pub(super) struct Purpose {
    /// The number of functions.
    pub width: usize,
    pub idf: bool,
    /// Whether values are to be shared out among letters.
    pub shares: bool,
}

/// A way to hold the weights of one term.
pub(super) enum Way {
    /// A weight for each feature of these dictionaries.
    Listed(Vec<Dictionary>),
    /// The same for the masks of a kernel that leaves out windows with unknown letters. Those
    /// windows have to be compared one by one.
    Masks(Vec<Dictionary>),
    WindowTable(WindowShape),
    WindowPairs,
}

pub(super) struct Forecast {
    pub way: Way,
    /// The cycles of summing.
    pub to_sum: f64,
    /// The cycles of using the weights, for each unit of [`total_size`].
    pub to_use: f64,
    /// The memory while it is summed.
    pub bytes: f64,
}

impl Forecast {
    /// The cycles in all, for inputs of this size. Fresh memory takes time too.
    pub fn cycles(&self, demand: f64) -> f64 {
        self.to_sum + self.bytes + self.to_use * demand
    }
}

/// Every way that suits the term and the purpose.
pub(super) fn forecasts<I: ?Sized + Sync>(
    support: &TermInputs<I>,
    digits: &Digits,
    purpose: Purpose,
    context: &Context,
) -> Result<Vec<Forecast>> {
    let mut all = Vec::new();
    if let Some(term) = support.term {
        all.extend(of_stencils(term, support, digits, purpose, context)?);
        match term.as_window_kernel().filter(|_| !purpose.idf) {
            Some(_) if purpose.shares => all.push(of_window_pairs(support)),
            Some(kernel) => all.extend(of_window_table(kernel.shape(), support, digits, purpose)),
            None => {}
        }
    }
    if all.is_empty() && !purpose.shares {
        all.extend(of_labels(support, purpose));
        all.extend(of_short_words(support, digits, purpose, context)?);
    }
    if all.is_empty() && !purpose.shares {
        all.extend(of_exact_features(support, purpose, context)?);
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
            catch_limit(kernel.masks(&mut context.numeric_meter(TASK)))?.unwrap_or(None)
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
    purpose: Purpose,
    context: &Context,
) -> Result<Option<Forecast>> {
    let (words, width) = (&support.words, purpose.width as f64);
    let (longest, windows) = (words.longest(), words.total_length() as f64);
    let Some(stencils) = stencils_of(term, longest, context)? else {
        return Ok(None);
    };
    let skips_unknown = stencils.iter().any(|stencil| stencil.skips_unknown);
    // Such masks are not the kernel's own features, and only shares have a way to add the rest.
    if skips_unknown && (purpose.idf || words.has_unknown() && !purpose.shares) {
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
        way: match skips_unknown {
            true => Way::Masks(dictionaries),
            false => Way::Listed(dictionaries),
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
    purpose: Purpose,
) -> Option<Forecast> {
    let (words, width) = (&support.words, purpose.width as f64);
    let windows = f64::from(digits.common).powf(shape.length as f64);
    // Each number of outside letters in a window takes a pass of its own.
    let has_outsiders = words.has_unknown() || digits.common < digits.count();
    let passes = 1 + shape.radius * usize::from(has_outsiders);
    let per_window = MISS_CYCLES * f64::from(windows * width > CACHED_NUMBERS) + 4.0 + width;
    (digits.common >= 2 && windows < f64::from(u32::MAX / 2)).then(|| Forecast {
        way: Way::WindowTable(shape),
        to_sum: 4.0 * windows * width * (shape.length * passes) as f64
            + words.total_length() as f64 * per_window,
        to_use: per_window,
        bytes: 8.0 * windows * width * passes.min(2) as f64,
    })
}

fn of_window_pairs<I: ?Sized>(support: &TermInputs<I>) -> Forecast {
    let letters = support.words.total_length() as f64;
    Forecast {
        way: Way::WindowPairs,
        to_sum: 0.0,
        to_use: 2.0 * letters,
        bytes: 4.0 * letters,
    }
}

fn of_labels<I: ?Sized + Sync>(support: &TermInputs<I>, purpose: Purpose) -> Option<Forecast> {
    let weight = support.kernel.labels(support.items.first()?, &mut |_| {})?;
    let (nodes, width) = (
        total_size(support.kernel, support.items),
        purpose.width as f64,
    );
    let labels = Numbering::default();
    Some(Forecast {
        way: Way::Listed(vec![Dictionary::Labels { labels, weight }]),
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
    purpose: Purpose,
    context: &Context,
) -> Result<Option<Forecast>> {
    let size = |input: usize| support.kernel.size(support.items[input]);
    let Some(longest) = (0..support.items.len()).max_by_key(|&input| size(input)) else {
        return Ok(None);
    };
    let (letters, width) = (digits.count(), purpose.width as f64);
    let most = match purpose.idf {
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
        way: Way::Listed(vec![Dictionary::ShortWords { letters, dimension }]),
        to_sum: to_use * total_size(support.kernel, support.items),
        to_use,
        bytes: 8.0 * dimension as f64 * width,
    }))
}

/// Lists the features of a few support vectors, and takes the others to be like them.
fn of_exact_features<I: ?Sized + Sync>(
    support: &TermInputs<I>,
    purpose: Purpose,
    context: &Context,
) -> Result<Option<Forecast>> {
    const FEATURE_CYCLES: f64 = 2000.0;
    let steps = if purpose.idf { u64::MAX } else { EXACT_STEPS };
    let (count, width) = (support.items.len(), purpose.width as f64);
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
        way: Way::Listed(vec![dictionary]),
    }))
}
