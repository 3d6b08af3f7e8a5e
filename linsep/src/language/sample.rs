//! Labelled words drawn from a language.

use std::ops::RangeInclusive;

use itertools::{Either, Itertools};
use linsep_automata::Word;
use linsep_automata::sample::Sampler;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Language;
use crate::{Context, Message, Result, show};

/// What [`Language::sample`] draws.
#[derive(Clone, Debug)]
pub struct SampleOptions {
    /// The number of words, half of each label.
    pub count: usize,
    /// The least and the greatest length.
    pub lengths: RangeInclusive<usize>,
    /// Whether each accepted word is followed by a rejected one that is one edit away.
    pub adversarial: bool,
    /// One seed gives the same words.
    pub seed: u64,
}

impl Default for SampleOptions {
    fn default() -> Self {
        Self {
            count: 1000,
            lengths: 20..=29,
            adversarial: false,
            seed: 1,
        }
    }
}

/// A balanced sample, whose words are drawn as they are asked for.
#[derive(Clone, Debug)]
pub struct Sample<'a> {
    language: &'a Language,
    sampler: Sampler<'a>,
    options: SampleOptions,
}

impl Language {
    /// Accepted and rejected words in turn, uniform for each length and label. Counting the words
    /// takes O(n·k·ℓ²) bit operations for lengths up to ℓ, and each word O(ℓ²).
    ///
    /// ```
    /// use linsep::{Context, Language, SampleOptions};
    /// let (language, context): (Language, _) = ("pt:ab".parse()?, &Context::default());
    /// let options = SampleOptions { count: 10, lengths: 3..=5, ..Default::default() };
    /// for (word, label) in language.sample(&options, context)?.words() {
    ///     assert_eq!(language.accepts_word(&word, context)?, label);
    /// }
    /// # Ok::<(), linsep::Error>(())
    /// ```
    pub fn sample(&self, options: &SampleOptions, context: &Context) -> Result<Sample<'_>> {
        let dfa = self.dfa(context)?;
        let sampler = Sampler::new(dfa, options.lengths.clone(), context).map_err(|error| {
            error.named(&format!(
                "{} over {}",
                self.name(),
                show::alphabet(dfa.alphabet())
            ))
        })?;
        Ok(Sample {
            language: self,
            sampler,
            options: options.clone(),
        })
    }
}

impl Sample<'_> {
    /// The words, in the language's alphabet, with their labels. Every call gives the same.
    pub fn words(&self) -> impl Iterator<Item = (Word, bool)> {
        let rng = ChaCha8Rng::seed_from_u64(self.options.seed);
        let words = match self.options.adversarial {
            true => Either::Left(self.sampler.adversarial(rng)),
            false => Either::Right(self.sampler.balanced(rng)),
        };
        words.take(self.options.count)
    }

    /// The wanted lengths at which a label has no word, so that the others are used. O(ℓ log ℓ).
    pub fn notes(&self) -> impl Iterator<Item = Message> {
        let labels = [(true, "accepts"), (false, "rejects")].into_iter();
        labels.filter_map(|(label, verb)| {
            let present = self.sampler.lengths_with(label);
            let lengths = self.options.lengths.clone();
            let missing =
                (lengths.filter(|length| present.binary_search(length).is_err())).join(", ");
            let note = format!(
                "{} {verb} no word of length {}; the {} words have the other lengths",
                self.language.name(),
                show::clipped(&missing),
                show::label(label),
            );
            (!missing.is_empty()).then(|| note.into())
        })
    }
}
