//! Every number that steers the sparse learner. `docs/rules.md` says what each move buys.

// Code lengths, in nats.

/// For a term, beside its subsequences.
pub const TERM_NATS: f64 = 3.5;
/// For each further literal of a term. A conjunction is many words of the hyperplane, so it must
/// cost more than a term of its own would.
pub const CONJUNCTION_NATS: f64 = 5.0;
/// For saying after each letter that the word goes on.
pub const LENGTH_NATS: f64 = 0.25;
/// α, the weight of the uniform distribution against the letters seen so far, in letters.
pub const CONCENTRATION: f64 = 3.0;
/// For each nat of the digits of an integer weight w, ln(1 + |w|).
pub const DIGIT_NATS: f64 = 3.0;
/// Below this many words the penalty falls: a few examples are meant to be fitted, not doubted.
pub const FULL_PENALTY_WORDS: f64 = 150.0;

// The loss.

/// The penalty on half the square of each weight, which keeps a perfect fit finite.
pub const RIDGE: f64 = 0.006;
/// The fewest labels that are taken to be wrong, which bounds the loss of one.
pub const LEAST_WRONG_LABELS: f64 = 0.1;
/// The greatest share of them. With more, a bad rule could pass its errors off as noise.
pub const MAX_NOISE: f64 = 0.08;

// Moves.

/// The nats that a move must save.
pub const LEAST_GAIN: f64 = 0.2;
/// If a new term saves fewer nats, conjunctions are tried too.
pub const SMALL_GAIN: f64 = 5.0;
/// The factor on the weights that a fit starts from, so that it can still move every word.
pub const SHRINKAGE: f64 = 0.3;
/// The least weight of a term that is to overrule the others.
pub const SURE_WEIGHT: f64 = 6.0;

// Pricing.

/// The columns that one search proposes.
pub const COLUMNS: usize = 3;
/// More rows of one sign are thinned out, so that a search costs the same on any sample.
pub const PRICED_ROWS: usize = 768;
/// The subsequences of each length that the beam keeps.
pub const BEAM_WIDTH: usize = 6;
/// The beam goes on while one of its subsequences occurs in this share of the rows.
pub const SATURATED: f64 = 0.9;
/// The rounds of edits in a row that may bring nothing.
pub const PATIENCE: usize = 2;

// The background.

/// How often the rule may be tightened against a new one.
pub const TIGHTENINGS: usize = 8;
/// Its words for each example.
pub const BACKGROUND_PER_WORD: usize = 2;
/// The edits of one letter that are tried on each example, in case they change its side.
pub const NEAR_MISS_TRIES: usize = 2;
/// How often, on average, a walk tries to change each letter.
pub const SWEEPS: usize = 3;
/// The share of the odds against chance that is believed.
pub const BACKGROUND_DISCOUNT: f64 = 0.85;
/// The nats that a wrong label costs beside its loss. They outweigh the example's own background
/// words, so that giving up some examples together with their fair share of those never pays.
pub const SURCHARGE: f64 = 1.5;
/// The contrast with their background, in nats, beyond which examples are plainly not uniform.
pub const NOT_UNIFORM: f64 = 12.0;
/// The letters of all the examples that walks start from.
pub const MAX_WALKED_LETTERS: usize = 120_000;
/// A walk can take time quadratic in the length, so none starts from a longer word.
pub const MAX_WALKED_LENGTH: usize = 2000;

// Bounds on the search.

/// A rule with more terms is not short.
pub const MAX_TERMS: usize = 48;
/// No feature has more letters.
pub const MAX_LENGTH: usize = 32;
/// Of a sample with more words or letters, the search sees a random part.
pub const MAX_WORDS: usize = 1 << 20;
pub const MAX_LETTERS: usize = 1 << 23;
/// A large sample is learned in stages, from this many words up, each starting from the last rule.
pub const FIRST_STAGE: usize = 1500;
pub const STAGE_GROWTH: usize = 8;
/// The steps of a stage, and the further ones for each of its letters.
pub const LEAST_STEPS: u64 = 1_400_000_000;
pub const STEPS_PER_LETTER: u64 = 3000;

// Bounds on writing the rule out.

/// The greatest size that the largest integer weight is scaled to.
pub const MAX_SCALE: u32 = 40;
/// A rule with more features keeps its conjunctions, and is not fitted to its truth table.
pub const MAX_TABULATED: usize = 10;
/// The words that each line of that table counts as.
pub const CASE_WEIGHT: f64 = 10.0;
/// A formula with more literals is harder to read than the weights.
pub const READABLE_LITERALS: usize = 60;
/// Limits on the layered construction for a rule with conjunctions; past them it is not short.
pub const MAX_LITERALS: usize = 400;
pub const MAX_STATES: usize = 50_000;
pub const MAX_LAYER_STEPS: u64 = 150_000_000;
pub const MAX_WEIGHTS: usize = 5_000;
