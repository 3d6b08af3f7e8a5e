//! Features that are the letters at some places of a window, listed for all words at once.
//!
//! A *stencil* is a choice of those places. `spectrum` has one for each length, with all places,
//! and `gapped-kmer` and `mismatch` have one for each way to mask a window.

use fearless_simd::dispatch;
use itertools::Itertools;
use linsep_base::{Error, Numbering, Result};

use crate::letter::BLANK_X;
use crate::on_words::corpus::Corpus;
use crate::plan::interface::Plan;
use crate::plan::job::Job;
use crate::plan::sparse::{CountForecast, CountedPlan, FeatureOccurrences};

/// A feature for each choice of letters at `places`, which counts the windows that have them.
pub(crate) struct Stencil {
    pub length: usize,
    pub places: Vec<usize>,
    /// Whether where the window starts is part of the feature.
    pub anchored: bool,
    /// Whether an unknown letter anywhere in a window leaves it out, and not only one at `places`.
    pub skips_unknown: bool,
    pub weight: f64,
}

/// The stencils of a kernel. They are made one at a time, since they may be too many to hold.
pub(crate) type Stencils<'a> = Box<dyn Iterator<Item = Stencil> + 'a>;

impl Stencil {
    /// All the places of a window.
    pub fn factor(length: usize) -> Self {
        Self {
            length,
            places: (0..length).collect(),
            anchored: false,
            skips_unknown: false,
            weight: 1.0,
        }
    }

    /// Whether a window counts, given the letter that stands for all unknown ones.
    pub fn counts<L: PartialEq>(&self, window: &[L], unknown: L) -> bool {
        match self.skips_unknown {
            true => !window.contains(&unknown),
            false => self.places.iter().all(|&place| window[place] != unknown),
        }
    }

    /// What listing its features will find, if the letters are independent and any two are equal
    /// with probability `coincidence`.
    pub fn forecast(&self, corpus: &Corpus, coincidence: f64, job: Job<'_>) -> CountForecast {
        let windows =
            |input: usize| corpus.words[input].windows(self.length).len() * corpus.strand_count();
        let (kept, starts) = (self.places.len() as f64, self.starts(corpus) as f64);
        CountForecast {
            occurrences: (0..job.inputs()).map(windows).sum::<usize>() as f64,
            dimension: (corpus.letters as f64).powf(kept).min(1e30) * starts,
            products: job.cells(windows) * coincidence.powf(kept) / starts,
        }
    }

    /// How many starting places of a window the features tell apart.
    fn starts(&self, corpus: &Corpus) -> usize {
        if self.anchored {
            corpus.longest.max(1)
        } else {
            1
        }
    }

    /// Gives each window the number of its feature.
    ///
    /// The letters at `places` are read as the digits of a number, as many at a time as 32 bits
    /// hold. When there could be far more numbers than windows, those that occur are renumbered
    /// from 0.
    fn list(&self, corpus: &Corpus, job: Job<'_>) -> Result<FeatureOccurrences> {
        let mut starts = vec![0];
        for word in &corpus.words {
            starts.push(
                starts[starts.len() - 1] + corpus.strand_count() * word.windows(self.length).len(),
            );
        }
        let total = starts[corpus.words.len()];
        let counts = self.forecast(corpus, 0.0, job).nonzeros(job) as usize;
        // Each window takes four ids: its letter in the data set, in the input and in the corpus,
        // and its feature.
        let bytes = total * 4 * size_of::<u32>() + counts * FeatureOccurrences::COUNT_BYTES;
        let reserve = |more: usize| job.context.reserve(bytes + more, "counting features");
        reserve(0)?;
        if u32::try_from(total).is_err() {
            return Err(Error::new("the words have more than 2³² windows"));
        }
        let strands = || (0..corpus.words.len()).flat_map(|input| corpus.strands(input));
        let mut features = vec![0; total];
        if self.anchored {
            let places = strands().flat_map(|word| 0..word.windows(self.length).len() as u32);
            features.iter_mut().set_from(places);
        }
        let (letters, mut dimension) = (corpus.letters.max(2) as u32, self.starts(corpus));
        let mut digits = Vec::new();
        for places in self.places.chunks(u32::MAX.ilog(letters) as usize) {
            let range = letters.pow(places.len() as u32);
            let is_direct = dimension.saturating_mul(range as usize)
                <= (2 * total).clamp(256, u32::MAX as usize);
            let mut rest = &mut features[..];
            let mut numbers = Numbering::default();
            for word in strands() {
                let windows = word.windows(self.length).len();
                let own = rest.split_off_mut(..windows).unwrap_or_default();
                for (first, own) in (0..).step_by(BATCH).zip(own.chunks_mut(BATCH)) {
                    reserve(32 * numbers.len())?;
                    let (level, word) = (job.tuning.simd, &word[first..]);
                    if is_direct {
                        dispatch!(level, _ => append(own, word, places, letters));
                        continue;
                    }
                    digits.clear();
                    digits.resize(own.len(), 0);
                    dispatch!(level, _ => append(&mut digits, word, places, letters));
                    for (feature, &digits) in own.iter_mut().zip(&digits) {
                        *feature = numbers.number((*feature, digits));
                    }
                }
            }
            dimension = if is_direct {
                dimension * range as usize
            } else {
                numbers.len()
            };
        }
        if (0..corpus.words.len()).any(|input| corpus.has_unknown(input)) {
            self.drop_unknown(corpus, &mut starts, &mut features);
        }
        let weight = self.weight / corpus.strand_count() as f64;
        Ok(FeatureOccurrences {
            starts,
            features,
            dimension,
            weight,
        })
    }

    /// Removes the windows that an unknown letter leaves out.
    fn drop_unknown(&self, corpus: &Corpus, starts: &mut [usize], features: &mut Vec<u32>) {
        let mut kept = 0;
        for input in 0..corpus.words.len() {
            let own = starts[input]..starts[input + 1];
            starts[input] = kept;
            if !corpus.has_unknown(input) {
                features.copy_within(own.clone(), kept);
                kept += own.len();
                continue;
            }
            let strands = corpus.strands(input);
            for (index, window) in own.zip(strands.flat_map(|word| word.windows(self.length))) {
                features[kept] = features[index];
                kept += usize::from(self.counts(window, BLANK_X));
            }
        }
        starts[corpus.words.len()] = kept;
        features.truncate(kept);
    }
}

/// The windows that are numbered at a time, so that they stay in the first-level cache.
const BATCH: usize = 2048;

/// Appends to the number of each window its letters at `places`, as digits.
#[inline(always)]
pub(crate) fn append(numbers: &mut [u32], word: &[u32], places: &[usize], letters: u32) {
    for &place in places {
        for (number, &letter) in numbers.iter_mut().zip(&word[place..]) {
            *number = number.wrapping_mul(letters).wrapping_add(letter);
        }
    }
}

/// The probability that two letters of the corpus are equal.
pub(crate) fn coincidence(corpus: &Corpus) -> f64 {
    let mut counts = vec![0usize; corpus.letters];
    for &letter in corpus.words.iter().flatten() {
        if letter != BLANK_X {
            counts[letter as usize] += 1;
        }
    }
    let total = counts.iter().sum::<usize>().max(1) as f64;
    counts
        .iter()
        .map(|&count| (count as f64 / total).powi(2))
        .sum()
}

/// The plan that counts the features of all `stencils`.
pub(crate) fn stencil_plan<'a>(
    corpus: Corpus,
    stencils: impl Iterator<Item = Stencil>,
    job: Job<'a>,
) -> Result<Box<dyn Plan + 'a>> {
    let (mut meter, coincidence) = (job.meter(), coincidence(&corpus));
    let charged = stencils.map(|stencil| {
        let windows = (corpus.longest + 1).saturating_sub(stencil.length);
        meter.work([2, windows, stencil.places.len()])?;
        meter.hold([size_of::<Stencil>() + size_of_val(&stencil.places[..])])?;
        job.context.check()?;
        Result::<_>::Ok((stencil.forecast(&corpus, coincidence, job), stencil))
    });
    let (forecasts, stencils): (Vec<_>, Vec<_>) = charged.collect::<Result<_>>()?;
    Ok(CountedPlan::plan(job, forecasts, move |part| {
        stencils[part].list(&corpus, job)
    }))
}
