//! Constraints from a lexicon with exceptions: pieces that are rarer than chance would make them.
//!
//! O is the number of words that have a piece. E is the number expected among words of the same
//! lengths from the lexicon's own bigram model of letters, which accounts for what adjacent letters
//! do. The piece weighs
//!
//! ```text
//! min(0, ln((O + 1) / (E + 1)))
//! ```
//!
//! The bigram model predicts every pair of adjacent letters perfectly. So for a factor of two
//! symbols, unless a tier deletes some letter of the lexicon, E comes from the unigram model.
//!
//! A piece is rare whenever a part of it is. So it gets its weight only if that is lower than the
//! weight of every piece within it.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_automata::{Alphabet, Feature, Letter, Word};
use linsep_base::{Context, Error, Meter, Result};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::bias::{SCALE, best_bias};
use super::chain::{MarkovChain, Order};
use super::counting::{TASK, visit_pieces};
use super::lexicon::Lexicon;
use super::pieces::Pieces;
use crate::Hyperplane;

/// Random words are drawn until there are this many, or they have this many letters.
const RANDOM_WORDS: usize = 10_000;
const RANDOM_LETTERS: usize = 1_000_000;

/// A piece that fewer words have than expected. [`learn_with_exceptions`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Constraint {
    /// The piece.
    pub feature: Feature,
    /// O, the number of words that have it.
    pub observed: usize,
    /// E, the number that are expected to.
    pub expected: f64,
    /// ln((O + 1) / (E + 1)), to three decimals. It is below 0.
    pub weight: RBig,
}

/// What [`learn_with_exceptions`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WeightedConstraints {
    /// The constraints, the lowest weight first.
    pub constraints: Vec<Constraint>,
    /// The score of a word that breaks none. It is above 0.
    pub bias: RBig,
    /// The weights of the constraints, and the bias on ε. A letter that pieces may have but no word
    /// has weighs minus the bias, which rejects.
    pub hyperplane: Hyperplane,
}

/// Weighs the pieces that are rarer in `words` than their letters predict: by ln((O + 1) / (E + 1))
/// for O observed and E expected words. The bias best tells `words` from random ones, which are
/// drawn by `seed`. A letter outside the alphabet matches nothing.
///
/// The time is linear in the pieces of the words, at most cubic in the alphabet, and at most quadratic in the length
/// of the longest word.
///
/// # Errors
/// If there is no word, or the work passes a limit.
///
/// # Panics
/// If the tier has a letter outside the alphabet.
///
/// ```
/// use linsep_automata::{Alphabet, Context};
/// use linsep_learner::forbidden::{Pieces, learn_with_exceptions};
///
/// // a and b keep apart, but for one word.
/// let letters = Alphabet::latin(3);
/// let word = |text| letters.word(text).unwrap();
/// let mut words = Vec::from_iter(["acaca", "bcbcb"].repeat(50).into_iter().map(word));
/// words.push(word("acb"));
/// let pieces = Pieces { tier: letters.word("ab"), ..Pieces::subsequences(2) };
/// let found = learn_with_exceptions(&letters, &words, &pieces, 1, &Context::default())?;
/// assert_eq!(found.constraints[1].feature, word("ab").into());
/// assert_eq!(found.constraints[1].observed, 1);
/// assert!(found.hyperplane.accepts(&word("aca")) && !found.hyperplane.accepts(&word("acb")));
/// # Ok::<(), linsep_automata::Error>(())
/// ```
pub fn learn_with_exceptions(
    alphabet: &Alphabet,
    words: &[Word],
    pieces: &Pieces,
    seed: u64,
    context: &Context,
) -> Result<WeightedConstraints> {
    if words.is_empty() {
        return Err(Error::new("there is no word to learn from"));
    }
    let meter = &mut context.meter(TASK);
    let lexicon = &Lexicon::new(alphabet, words, pieces);
    let mut bigrams = MarkovChain::new(lexicon, words, Order::Bigram, context)?;
    let deletes_nothing =
        || (words.iter()).all(|word| lexicon.symbols(word).all(|one| lexicon.keeps(one)));
    let mut unigrams = (lexicon.has_factors() && deletes_nothing())
        .then(|| MarkovChain::new(lexicon, words, Order::Unigram, context))
        .transpose()?;

    let (mut constraints, mut unseen) = (Vec::new(), Vec::new());
    // For each piece, the greatest penalty of it and of the pieces within it.
    let mut greatest: FxHashMap<Word, u64> = FxHashMap::default();
    visit_pieces(lexicon, meter, |piece, observed| {
        if piece.len() == 1 {
            unseen.extend((observed == 0).then(|| piece.to_vec()));
            return Ok(observed > 0);
        }
        let for_pair = unigrams.as_mut().filter(|_| piece.len() == 2);
        let expected = for_pair.unwrap_or(&mut bigrams).expected(piece)?;
        let own = penalty(observed, expected);
        let parts = lexicon.parts(piece);
        let within = parts.iter().filter_map(|part| greatest.get(part)).max();
        let within = within.copied().unwrap_or(0);
        if own > within {
            constraints.push(Constraint {
                feature: lexicon.feature(piece.to_vec()),
                observed,
                expected,
                weight: -unscaled(own),
            });
        }
        if piece.len() < pieces.length {
            greatest.insert(piece.to_vec(), own.max(within));
        }
        Ok(observed > 0)
    })?;
    constraints.sort_by(|x, y| x.weight.cmp(&y.weight));

    let weights = (constraints.iter()).map(|one| (one.feature.clone(), one.weight.clone()));
    let without_bias = Hyperplane::new(alphabet.clone(), weights.clone());
    let for_pairs = unigrams.as_ref().unwrap_or(&bigrams);
    let bias = unscaled(bias(
        &without_bias,
        (words, lexicon),
        for_pairs,
        seed,
        meter,
    )?);
    let unseen = unseen
        .into_iter()
        .map(|letter| (letter.into(), -bias.clone()));
    let terms = itertools::chain!([(Feature::default(), bias.clone())], unseen, weights);
    Ok(WeightedConstraints {
        hyperplane: Hyperplane::new(alphabet.clone(), terms),
        constraints,
        bias,
    })
}

/// Minus the weight, times [`SCALE`].
fn penalty(observed: usize, expected: f64) -> u64 {
    let ratio = (expected + 1.0) / (observed as f64 + 1.0);
    (SCALE as f64 * ratio.ln().max(0.0)).round() as u64
}

fn unscaled(number: u64) -> RBig {
    RBig::from_parts(number.into(), SCALE.into())
}

/// The bias for `weights`, times [`SCALE`].
fn bias(
    weights: &Hyperplane,
    (words, lexicon): (&[Word], &Lexicon),
    chain: &MarkovChain,
    seed: u64,
    meter: &Meter,
) -> Result<u64> {
    let penalty = |word: &[Letter]| {
        meter.context().check()?;
        Ok((-weights.score(word).to_f64().value() * SCALE as f64).round() as u64)
    };
    let of_word = |(word, &copies): (&Word, &usize)| {
        penalty(lexicon.unmarked(word).0).map(|one| (one, copies))
    };
    let of_lexicon: Result<Vec<_>> = lexicon.words.iter().map(of_word).try_collect();

    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut of_random, mut letters) = (Vec::new(), 0);
    while of_random.len() < RANDOM_WORDS && letters < RANDOM_LETTERS {
        let length = words.choose(&mut random).map_or(0, Vec::len);
        letters += length;
        of_random.push(penalty(&chain.draw(length, &mut random))?);
    }
    Ok(best_bias(&of_lexicon?, &of_random))
}
