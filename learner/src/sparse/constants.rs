//! The numbers that steer the sparse learner. They are tuned and not derived, and `CONTRIBUTING.md`
//! says how much the accuracy depends on them.
//!
//! A *rule* is a weighted sum of *terms*, and a term is a conjunction of *literals*: features of a
//! word or their negations. A local search changes the rule by *moves*, to minimise its cost in
//! nats: the loss on the *rows* (labelled words) plus λ times the rule's code length. *Pricing* is
//! the search for a new feature. The *background* is a set of random words that favours the more
//! specific rule. A *list of motifs* is a logistic regression on factors, for labels that no short
//! rule explains.

// Code lengths, in nats.

/// For each term, beside its features.
pub const TERM_NATS: f64 = 3.5;
/// For each further literal of a term. A conjunction is many words of the hyperplane, so it must
/// cost more than a term of its own would.
pub const CONJUNCTION_NATS: f64 = 5.0;
/// For saying after each letter that the word goes on.
pub const LENGTH_NATS: f64 = 0.25;
/// For each anchor, count or gap of a feature that is no subsequence.
pub const SHAPE_NATS: f64 = 1.5;
/// For each occurrence after the first that a counted factor asks for. It makes the factor `abab`
/// cheaper than "`ab` at two places".
pub const COUNT_NATS: f64 = 2.0;
/// Once, for a rule with a feature that is no subsequence, so that subsequences win a near tie.
pub const FACTORS_NATS: f64 = 8.0;
/// In the code for a rule's letters, the uniform distribution weighs as much as so many letters
/// that the rule has already used.
pub const CONCENTRATION: f64 = 3.0;
/// An integer weight w costs this times ln(1 + |w|).
pub const DIGIT_NATS: f64 = 3.0;
/// λ is 1 from this many examples on. Below that it falls, so that a small sample is still fitted.
pub const FULL_PENALTY_WORDS: f64 = 150.0;
/// The least λ.
pub const LEAST_PENALTY: f64 = 0.01;

// The loss.

/// The penalty on half the square of each weight, which keeps a perfect fit finite.
pub const RIDGE: f64 = 0.006;
/// The bias has only this share of the ridge. "All of k features" needs a bias that grows with k,
/// and "any of them" does not, yet neither should be favoured.
pub const BIAS_RIDGE_SHARE: f64 = 0.01;
/// The least expected number of wrong labels. It bounds the loss of any one example.
pub const LEAST_WRONG_LABELS: f64 = 0.1;
/// The greatest share of wrong labels. With more, a bad rule could pass its errors off as noise.
pub const MAX_NOISE: f64 = 0.08;

// Moves.

/// The nats that a move must save.
pub const LEAST_GAIN: f64 = 0.2;
/// If a new term saves fewer nats, conjunctions are tried too.
pub const SMALL_GAIN: f64 = 5.0;
/// The terms that may be added without paying, when no move does.
pub const LOOK_AHEAD: usize = 4;
/// The factor on the weights that a fit starts from. At large weights the loss is too flat to
/// descend.
pub const SHRINKAGE: f64 = 0.3;
/// The least weight of a term that is to overrule the others.
pub const DECISIVE_WEIGHT: f64 = 6.0;

// Pricing.

/// The new features that one search proposes.
pub const COLUMNS: usize = 3;
/// Pricing samples this many of the rows that want a higher score, and as many of those that want a
/// lower one, so that it costs the same on any sample.
pub const PRICED_ROWS: usize = 768;
/// The subsequences of each length that the beam keeps.
pub const BEAM_WIDTH: usize = 6;
/// The lengths in a row at which the beam may find nothing better.
pub const BEAM_PATIENCE: usize = 2;
/// The beam goes on all the same while one of its features occurs in this share of the rows.
pub const SATURATED: f64 = 0.9;
/// The rounds of edits in a row that may bring nothing.
pub const PATIENCE: usize = 2;

// The background.

/// How often a new background may be drawn, and the search resumed.
pub const TIGHTENINGS: usize = 8;
/// The background words for each example.
pub const BACKGROUND_PER_WORD: usize = 2;
/// The edits of one letter that are tried on each example, in case they change its side.
pub const NEAR_MISS_TRIES: usize = 2;
/// How often the random walk from an example to a background word tries to change each letter.
pub const SWEEPS: usize = 3;
/// The factor on the reward for giving a background word the other label. The walks are short, so
/// the background is only roughly uniform.
pub const BACKGROUND_DISCOUNT: f64 = 0.85;
/// With a background, the nats that an example on the wrong side costs beside its loss. It is more
/// than the reward for that example's own background words, so misplacing them together never pays.
pub const SURCHARGE: f64 = 1.5;
/// If a feature saves so many nats in telling examples from their background, they are not uniform.
pub const NOT_UNIFORM: f64 = 12.0;
/// The letters of all the examples that walks start from.
pub const MAX_WALKED_LETTERS: usize = 120_000;
/// A walk can take time quadratic in the length, so none starts from a longer word.
pub const MAX_WALKED_LENGTH: usize = 2000;

// Motif lists.

/// No list is tried against a rule with at most so many errors.
pub const FEW_ERRORS: usize = 3;
/// Nor if its errors are at most this share of the examples with the rarer label.
pub const FEW_ERRORS_SHARE: f64 = 0.05;
/// The list replaces a rule that is wrong on more than this share of the examples.
pub const MAX_WRONG_SHARE: f64 = 0.1;
/// Or whose errors pass this share of the examples with the rarer label.
pub const MAX_WRONG_OF_RARER: f64 = 0.5;
/// Or whose errors pass so many times those of the list in cross-validation.
pub const MOTIF_LEAD: f64 = 1.33;
/// The nats that each motif must save on held-out examples.
pub const MOTIF_NATS: f64 = 0.3;
/// The folds of the cross-validation.
pub const FOLDS: usize = 4;
/// The penalties on half the square of each weight that are tried.
pub const MOTIF_RIDGES: [f64; 2] = [1.0, 10.0];
/// Sizes are tried up to half as much again as the best one, and so many more.
pub const MOTIF_PATIENCE: usize = 8;
/// The passes of coordinate descent after motifs are added.
pub const MOTIF_SWEEPS: usize = 3;
/// The fewest examples that a motif occurs in.
pub const MOTIF_SUPPORT: usize = 4;
/// The length of the shortlist of candidates, for each motif that is to be added.
pub const SHORTLIST: usize = 4;
/// A list with more motifs is not short.
pub const MAX_MOTIFS: usize = 500;
/// The most pairs of a candidate and an example that has it. With more, rare candidates are left
/// out.
pub const MAX_MOTIF_ENTRIES: usize = 1 << 25;

// Tiers.

/// The search for a tier sees at most so many of the examples, and of their letters.
pub const TIER_SAMPLE_WORDS: usize = 1000;
pub const TIER_SAMPLE_LETTERS: usize = 40_000;
/// It may take so many steps, and this share of those that the rule on whole words took.
pub const LEAST_TIER_STEPS: u64 = 100_000_000;
pub const TIER_STEP_SHARE: f64 = 0.125;
/// The decision tree that scores a tier asks a word at most so many questions.
pub const TREE_DEPTH: usize = 8;
/// Its factors have at most so many letters.
pub const TREE_FACTOR_LENGTH: usize = 8;
/// The least share of the words that have such a factor.
pub const TREE_SUPPORT: f64 = 0.02;
/// The nats for each of its letters. They do not depend on the tier, so that no tier wins by size.
pub const TREE_LETTER_NATS: f64 = 1.5;
/// The factor on what a tree earns for asking about factors that random words seldom have.
pub const RARITY_WEIGHT: f64 = 0.02;
/// No tier is sought if the tree on all letters takes fewer nats, as a tier could not save its name.
pub const SHORT_TREE_NATS: f64 = 30.0;
/// A rule is learned on a tier only if its tree takes less than this share of the tree on all
/// letters.
pub const TIER_LEAD: f64 = 0.8;
/// And only if that tree takes less than so many times the cost of the rule on whole words.
pub const TREE_SLACK: f64 = 2.0;

// Bounds on the search.

/// A rule with more terms is not short.
pub const MAX_TERMS: usize = 48;
/// No feature has more letters.
pub const MAX_LENGTH: usize = 32;
/// No factor is counted further.
pub const MAX_TIMES: usize = 16;
/// No term has more literals. Each negated one doubles the term's weights in the hyperplane.
pub const MAX_CONJUNCTS: usize = 8;
/// After so many steps, a rule that is wrong on more than [`MAX_NOISE`] is given up at the first
/// move that saves less than this share of its cost.
pub const HOPELESS_STEPS: u64 = 250_000_000;
pub const HOPELESS_SHARE: f64 = 0.025;
/// Of a sample with more words or letters, the search sees a random part.
pub const MAX_WORDS: usize = 1 << 20;
pub const MAX_LETTERS: usize = 1 << 23;
/// It then sees the examples that its rule gets wrong too, if it has seen so many times more.
pub const EXAMPLES_PER_MISSED_CASE: usize = 100;
/// How often a search that sees few of the negative examples resumes with those that it got wrong.
pub const MINING_ROUNDS: usize = 2;
/// On a sample of at most this many letters, a rule that new words contradict is also sought from
/// the start. So few words often mislead a search, and a second one takes little time.
pub const RESTART_LETTERS: usize = 16_000;
/// A large sample is learned in stages, from this many words up, each starting from the last rule.
pub const FIRST_STAGE: usize = 1500;
/// Each stage has up to so many times the words of the last.
pub const STAGE_GROWTH: usize = 8;
/// The steps of a stage, and the further ones for each of its letters. A stage that resumes from
/// most of its words has the share of them that is new.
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
/// Limits on the layered construction for a rule with conjunctions; past them it keeps those.
pub const MAX_LITERALS: usize = 400;
pub const MAX_STATES: usize = 50_000;
pub const MAX_LAYER_STEPS: u64 = 150_000_000;
pub const MAX_WEIGHTS: usize = 5_000;
