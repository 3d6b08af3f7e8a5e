//! A Markov chain on the letters of a sample, and the exact number of its words that are expected to
//! have a piece, if they are as long as the sample's.
//!
//! The chain runs from the start marker to the end marker. Left to itself it gives far more short and
//! long words than a lexicon has, and long words have more pieces. So every chance here is a power
//! series, whose term in zᵗ is the part that takes t steps. With n(t) words of t steps in the sample,
//!
//! ```text
//! E = Σₜ n(t) · (the chance of t steps and the piece) / (the chance of t steps)
//! ```
//!
//! Let P(x, y) be the chance that y is the next symbol on the tier after x, and G(x, y) the expected
//! number of y's anywhere after x. Both are sums over paths: P allows only letters off the tier inside
//! a path, and G allows all. Once a piece has occurred, the chain goes on from its last letter,
//! whatever came before. So
//!
//! ```text
//! the chance of a first occurrence = the expected occurrences / (1 + the expected ones after one)
//! ```
//!
//! For the letter y after x that is G(x, y) / (1 + G(y, y)), and for a subsequence it is the product
//! of these. For a factor u₁…uₖ, let Tᵢ = P(uᵢ, uᵢ₊₁) ⋯ P(uₖ₋₁, uₖ). It occurs G(start, u₁)·T₁ times.
//! After one occurrence, G(uₖ, u₁)·T₁ more are expected that do not overlap it, and Tᵢ more for each
//! i < k such that u ends with u₁…uᵢ. The rest of the word multiplies the chance by G(uₖ, end).

use itertools::Itertools;
use linsep_automata::{Letter, Word};
use linsep_base::{Context, Meter, Result};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::lexicon::Lexicon;
use super::series::Series;

const TASK: &str = "the model of letters";
/// A product of two series of n terms takes n²/2 multiplications, of which SIMD does two in a step.
const PAIRS_OF_TERMS_PER_STEP: usize = 4;
/// A length less likely than this is left out of E, which only makes a piece look common.
const LEAST_CHANCE: f64 = 1e-280;

/// What the chance of a letter depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Nothing.
    Unigram,
    /// The letter before it, on the tier or not.
    Bigram,
}

pub struct MarkovChain<'a> {
    lexicon: &'a Lexicon<'a>,
    /// The chance of each symbol right after each, on the tier or not.
    step: Vec<Vec<f64>>,
    /// P.
    next: Vec<Vec<Series>>,
    /// G.
    later: Vec<Vec<Series>>,
    /// For each symbol, the part of E that comes from reaching it in t steps with certainty.
    endings: Vec<Series>,
    /// The same for the last but one letter of a subsequence, by its last two letters.
    last_pairs: FxHashMap<[Letter; 2], Series>,
    /// The last subsequence without its last letter, and the chance of its first occurrence.
    prefix: (Word, Series),
    meter: Meter<'a>,
}

impl<'a> MarkovChain<'a> {
    /// The chain of greatest likelihood for `words`, from which `lexicon` was made. It takes time
    /// linear in the words, and the product of the longest word, the letters and the different bigrams.
    pub fn new(
        lexicon: &'a Lexicon,
        words: &[Word],
        order: Order,
        context: &'a Context,
    ) -> Result<Self> {
        let mut meter = context.numeric_meter(TASK);
        let size = lexicon.unknown.index() + 1;
        let terms = words.iter().map(Vec::len).max().unwrap_or(0) + 2;
        let series_bytes = size_of::<Series>() + terms * size_of::<f64>();
        context.reserve((3 * size * size).saturating_mul(series_bytes), TASK)?;

        let (mut step, mut words_by_steps) = (vec![vec![0.0; size]; size], vec![0.0; terms]);
        for word in words {
            words_by_steps[word.len() + 1] += 1.0;
            let marked = itertools::chain!([lexicon.start], lexicon.symbols(word), [lexicon.end]);
            for (from, to) in marked.tuple_windows() {
                step[from.index()][to.index()] += 1.0;
            }
        }
        if order == Order::Unigram {
            let count = |to: usize| step.iter().map(|row| row[to]).sum();
            step = vec![(0..size).map(count).collect(); size];
            step[lexicon.end.index()].fill(0.0);
        }
        for row in &mut step {
            let total = row.iter().sum::<f64>().max(1.0);
            row.iter_mut().for_each(|count| *count /= total);
        }

        let is_off_tier = |symbol: usize| !lexicon.keeps(Letter(symbol as u32));
        let next = paths(&step, terms, is_off_tier, &mut meter)?;
        let later = paths(&step, terms, |_| true, &mut meter)?;

        let end = lexicon.end.index();
        let lengths = words_by_steps
            .iter()
            .zip(&later[lexicon.start.index()][end].0);
        let weight = |(&words, &chance)| {
            if chance > LEAST_CHANCE {
                words / chance
            } else {
                0.0
            }
        };
        let weights = Series(lengths.map(weight).collect());
        meter.work([size, terms, terms.div_ceil(PAIRS_OF_TERMS_PER_STEP)])?;
        let mut endings = later
            .iter()
            .map(|row| row[end].folded_into(&weights))
            .collect_vec();
        endings[end] = weights;
        Ok(Self {
            lexicon,
            step,
            next,
            later,
            endings,
            last_pairs: FxHashMap::default(),
            prefix: (Word::new(), Series::one(terms)),
            meter,
        })
    }

    /// E for `piece`, which has two symbols or more. It takes time quadratic in the longest word, but
    /// only linear for a subsequence whose prefix and last pair of letters have been seen.
    pub fn expected(&mut self, piece: &[Letter]) -> Result<f64> {
        let (&last, prefix) = piece.split_last().expect("it is not empty");
        if self.lexicon.has_factors() {
            self.charge_products(2)?;
            let first = self.first_factor(piece);
            return Ok(first.dot(&self.endings[last.index()]).max(0.0));
        }
        if self.prefix.0 != prefix {
            self.charge_products(2 * prefix.len())?;
            self.prefix = (prefix.to_vec(), self.first_subsequence(prefix));
        }
        let pair = [prefix[prefix.len() - 1], last];
        if !self.last_pairs.contains_key(&pair) {
            self.charge_products(2)?;
            let first = (self.later(pair[0], last).clone()).over_one_plus(self.later(last, last));
            (self.last_pairs).insert(pair, first.folded_into(&self.endings[last.index()]));
        }
        self.meter.work([self.terms()])?;
        Ok(self.prefix.1.dot(&self.last_pairs[&pair]).max(0.0))
    }

    fn terms(&self) -> usize {
        self.endings[0].0.len()
    }

    fn charge_products(&mut self, count: usize) -> Result<()> {
        let terms = self.terms();
        (self.meter).work([count, terms, terms.div_ceil(PAIRS_OF_TERMS_PER_STEP)])
    }

    fn later(&self, from: Letter, to: Letter) -> &Series {
        &self.later[from.index()][to.index()]
    }

    fn first_subsequence(&self, piece: &[Letter]) -> Series {
        let mut chance = Series::one(self.terms());
        for (&x, &y) in itertools::chain([&self.lexicon.start], piece).tuple_windows() {
            chance = (chance.times(self.later(x, y))).over_one_plus(self.later(y, y));
        }
        chance
    }

    fn first_factor(&self, piece: &[Letter]) -> Series {
        let terms = self.terms();
        // Tᵢ, from the last i to the first.
        let (mut tail, mut overlapping) = (Series::one(terms), Series::zero(terms));
        for i in (1..piece.len()).rev() {
            tail = tail.times(&self.next[piece[i - 1].index()][piece[i].index()]);
            if piece.ends_with(&piece[..i]) {
                overlapping = overlapping.plus(&tail);
            }
        }
        let (start, first, last) = (self.lexicon.start, piece[0], piece[piece.len() - 1]);
        let after_one = overlapping.plus(&tail.times(self.later(last, first)));
        let occurrences = match first == start {
            true => tail,
            false => tail.times(self.later(start, first)),
        };
        occurrences.over_one_plus(&after_one)
    }

    /// A random word that has `length` letters before it is put on the tier. It has no markers.
    pub fn draw(&self, length: usize, random: &mut ChaCha8Rng) -> Word {
        let (end, mut from) = (self.lexicon.end, self.lexicon.start);
        let mut word = Word::new();
        for steps_left in (1..=length).rev() {
            // A letter's chance, times that of ending in the steps that are left after it.
            let mut rest = random.random::<f64>() * self.later(from, end).0[steps_left + 1];
            let is_drawn = |(chance, later): (&f64, &Vec<Series>)| {
                rest -= chance * later[end.index()].0[steps_left];
                rest < 0.0
            };
            let mut letters = self.step[from.index()].iter().zip(&self.later);
            // If rounding leaves a little of the whole chance over, the word ends.
            let Some(to) = letters.position(is_drawn) else {
                break;
            };
            from = Letter(to as u32);
            word.extend(self.lexicon.keeps(from).then_some(from));
        }
        word
    }
}

/// For each two symbols, the chance of the paths between them whose inner symbols are allowed.
fn paths(
    step: &[Vec<f64>],
    terms: usize,
    is_allowed: impl Fn(usize) -> bool,
    meter: &mut Meter,
) -> Result<Vec<Vec<Series>>> {
    let inner = (0..step.len()).filter(|&one| is_allowed(one));
    let arcs = inner.cartesian_product(0..step.len());
    let arcs = arcs.map(|(from, to)| (from, to, step[from][to]));
    let arcs = arcs.filter(|&(.., chance)| chance > 0.0).collect_vec();
    meter.work([terms, step.len(), step.len() + arcs.len()])?;
    let from_symbol = |first_step: &Vec<f64>| {
        let mut paths = vec![Series::zero(terms); step.len()];
        let mut chances = first_step.clone();
        for steps in 1..terms {
            meter.context().check()?;
            for (series, &chance) in paths.iter_mut().zip(&chances) {
                series.0[steps] = chance;
            }
            let before = std::mem::replace(&mut chances, vec![0.0; step.len()]);
            for &(from, to, chance) in &arcs {
                chances[to] += before[from] * chance;
            }
        }
        Ok(paths)
    };
    step.iter().map(from_symbol).collect()
}
