//! The order of the sparse learner's work on a sample, which can be resumed with more examples.
//!
//! 1. **Fit.** A local search looks for the rule of least loss plus code length, and the rule is
//!    rounded to integer weights. A large sample is taken in *stages*: growing prefixes of it, each
//!    of which starts from the rule of the last. Most of the searching is then done on few
//!    examples, and a stage on which the rule makes no error needs no search at all.
//! 2. **Motifs.** If the rule makes more errors than wrong labels can explain, or clearly more than
//!    a logistic regression on factors does, that *list of motifs* takes its place for good.
//! 3. **Tighten.** Otherwise many rules may fit equally well. The search resumes with a
//!    *background* of random words, which rewards the rule that is more specific.

use std::borrow::Cow;

use linsep_automata::{Context, Error, Letter};
use rand_chacha::ChaCha8Rng;

use super::background::Background;
use super::budget::StepBudget;
use super::constants::{
    FEW_ERRORS, FEW_ERRORS_SHARE, FIRST_STAGE, MAX_WRONG_OF_RARER, MAX_WRONG_SHARE, MOTIF_LEAD,
    RESTART_LETTERS, STAGE_GROWTH, TIGHTENINGS,
};
use super::final_rule::FinalRule;
use super::master::{self, FittedRule};
use super::motifs::{ListSettings, MotifPool};
use super::options::Options;
use super::round::to_integers;
use super::rows::{TrainingRow, majority};
use super::rule::Rule;
use super::search::best_rule;
use super::training_set::{SearchScope, TrainingSet};
use super::view::WordView;

pub struct Stages<'a> {
    view: WordView,
    scope: SearchScope,
    /// Whether a rule's scores must be log odds, as those of a list of motifs are.
    wants_log_odds: bool,
    /// How often a background may be drawn.
    tightenings: usize,
    rng: ChaCha8Rng,
    context: &'a Context,
    /// Where the search stands, and resumes from.
    current: Rule<f64>,
    /// The rule to return: the last one, rounded, that did not make too many errors.
    best: Rule<i64>,
    /// The number of examples in the last call of [`Stages::fit`].
    seen: usize,
    background: Background,
    /// Set once a list of motifs has taken the rule's place.
    list_settings: Option<ListSettings>,
    /// The examples that the last result gets wrong. For a list, that is in cross-validation.
    errors: usize,
    /// The steps of all searches so far.
    steps: u64,
}

impl<'a> Stages<'a> {
    pub fn new(view: WordView, options: &Options, rng: ChaCha8Rng, context: &'a Context) -> Self {
        Self {
            scope: SearchScope {
                alphabet_size: view.alphabet_size(),
                features: options.features,
                most_examples: options.most_negatives.unwrap_or(usize::MAX),
            },
            view,
            wants_log_odds: options.graded,
            tightenings: options.most_negatives.map_or(TIGHTENINGS, |_| 0),
            rng,
            context,
            current: Rule::constant(0.0),
            best: Rule::constant(0),
            seen: 0,
            background: Background::default(),
            list_settings: None,
            errors: 0,
            steps: 0,
        }
    }

    pub fn view(&self) -> &WordView {
        &self.view
    }

    /// The examples that the last result gets wrong. For a list, that is in cross-validation.
    pub fn errors(&self) -> usize {
        self.errors
    }

    /// The steps of all searches so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The user's letters that the best rule has, some more than once.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        let features = self.best.features().into_iter();
        features.flat_map(|feature| self.view.original(feature.chain.letters()))
    }

    /// Whether [`Stages::fit`] gives a list of motifs.
    pub fn gives_motifs(&self) -> bool {
        self.list_settings.is_some()
    }

    /// The best rule for `examples`, which are in random order and start with those of the last
    /// call.
    pub fn fit(&mut self, examples: &[(&[Letter], bool)]) -> Result<FinalRule, Error> {
        if examples.is_empty() {
            return Ok(FinalRule::constant(false));
        }
        let words = self.viewed(examples);
        let examples = &example_rows(&words)[..];
        let seen = std::mem::replace(&mut self.seen, examples.len());
        for size in earlier_stages(examples.len(), seen) {
            let prefix = &examples[..size];
            let budget = StepBudget::for_rows(prefix, seen, self.context)?;
            self.fit_stage(&TrainingSet::new(prefix.to_vec(), self.scope, &budget))?;
            self.steps += budget.spent();
        }
        let budget = StepBudget::for_rows(examples, seen, self.context)?;
        let data = TrainingSet::new(examples.to_vec(), self.scope, &budget);
        let errors = self.fit_stage(&data)?;
        self.steps += budget.spent();

        let (_, rarer) = majority(examples.iter().map(TrainingRow::label));
        if let Some(list) = self.list_of_motifs(&data, errors, rarer)? {
            return Ok(FinalRule::of_log_odds(&list, &self.view));
        }

        // Tightening may undo a fit to wrong labels, at the price of a quarter more errors. It
        // never gives up an exact fit, and never passes the errors of the commoner label by doing
        // so.
        let most_errors = errors.max((errors + errors / 4).min(rarer));
        let budget = StepBudget::for_rows(examples, seen, self.context)?;
        self.tighten(examples, &budget, most_errors)?;
        self.steps += budget.spent();
        self.errors = self.best.matched_to(&data).errors(&data);

        if !self.wants_log_odds {
            return Ok(FinalRule::of_verdicts(&self.best, &self.view));
        }
        Ok(FinalRule::of_log_odds(
            &self.refitted(&data).rule,
            &self.view,
        ))
    }

    /// The last result, with weights that are log odds on other examples. It takes no search.
    pub fn log_odds_on(&self, examples: &[(&[Letter], bool)]) -> Result<FinalRule, Error> {
        let words = self.viewed(examples);
        let rows = example_rows(&words);
        let budget = StepBudget::for_rows(&rows, 0, self.context)?;
        let data = TrainingSet::new(rows, self.scope, &budget);
        let rule = match self.list_settings {
            Some(settings) => MotifPool::new(&data, &self.best, self.context)?.fit(settings)?,
            None => self.refitted(&data).rule,
        };
        Ok(FinalRule::of_log_odds(&rule, &self.view))
    }

    /// The cost of the best rule on these examples, and on the last background of `judge` if there
    /// is one. That must be a search on whole words, which may be this one.
    pub fn cost(&self, examples: &[(&[Letter], bool)], judge: Option<&Self>) -> Result<f64, Error> {
        let words = self.viewed(examples);
        let background = judge.map_or_else(Background::default, |judge| {
            judge.background.mapped(|word| match self.view.tier() {
                Some(_) => self.view.word(&judge.view.original(word)).into_owned(),
                None => word.to_vec(),
            })
        });
        let rows = background.rows_with(&example_rows(&words));
        let budget = StepBudget::for_rows(&rows, 0, self.context)?;
        Ok(self
            .refitted(&TrainingSet::new(rows, self.scope, &budget))
            .cost)
    }

    fn viewed<'w>(&self, examples: &[(&'w [Letter], bool)]) -> Vec<(Cow<'w, [Letter]>, bool)> {
        let viewed = |&(word, label): &(&'w [Letter], bool)| (self.view.word(word), label);
        examples.iter().map(viewed).collect()
    }

    /// The terms of the best rule, with weights that are fitted to `data`.
    fn refitted(&self, data: &TrainingSet) -> FittedRule {
        let weights = self.best.weights().map(|weight| weight as f64);
        master::fit(self.best.with_weights(weights).matched_to(data), data)
    }

    /// Resumes the search on `data`, unless the best rule makes no error there or has been given up
    /// for motifs. Returns the errors of the best rule.
    fn fit_stage(&mut self, data: &TrainingSet) -> Result<usize, Error> {
        self.best = self.best.matched_to(data);
        if !self.gives_motifs() && self.best.errors(data) > 0 {
            let mut found = self.search(data)?;
            // A rule from fewer examples may lead the search astray. On a small sample there is
            // time to search from the start as well.
            let is_resumed = self.current.terms.len() > 1;
            let letters: usize = data.rows.iter().map(|row| row.word.len()).sum();
            if is_resumed && letters <= RESTART_LETTERS {
                let restarted = best_rule(Rule::constant(0.0), data, self.context)?;
                if restarted.cost < found.cost {
                    found = restarted;
                }
            }
            self.current = found.rule;
            self.best = to_integers(&self.current, data);
        }
        Ok(self.best.errors(data))
    }

    fn search(&self, data: &TrainingSet) -> Result<FittedRule, Error> {
        best_rule(self.current.matched_to(data), data, self.context)
    }

    /// The list of motifs, if it is to replace a rule with so many `errors`. `rarer` is the number
    /// of examples with the rarer label.
    fn list_of_motifs(
        &mut self,
        data: &TrainingSet,
        errors: usize,
        rarer: usize,
    ) -> Result<Option<Rule<f64>>, Error> {
        let errors_exceed = |factor: f64, count: usize| errors as f64 > factor * count as f64;
        let has_few_errors = errors <= FEW_ERRORS || !errors_exceed(FEW_ERRORS_SHARE, rarer);
        if has_few_errors && !self.gives_motifs() {
            return Ok(None);
        }
        let pool = MotifPool::new(data, &self.best, self.context)?;
        if !self.gives_motifs() {
            let settings = pool.cross_validate()?;
            let is_more_than_noise = errors_exceed(MAX_WRONG_OF_RARER, rarer)
                || errors_exceed(MAX_WRONG_SHARE, data.rows.len());
            if is_more_than_noise || errors_exceed(MOTIF_LEAD, settings.errors) {
                self.list_settings = Some(settings);
                self.errors = settings.errors;
            }
        }
        let list = self.list_settings.map(|settings| pool.fit(settings));
        list.transpose()
    }

    /// Draws a background from the rule and searches against it, for as long as that changes the
    /// rule. A new rule becomes the best one only if it makes at most `most_errors` errors.
    fn tighten(
        &mut self,
        examples: &[TrainingRow],
        budget: &StepBudget,
        most_errors: usize,
    ) -> Result<(), Error> {
        let mut rounded = self.best.clone();
        for _ in 0..self.tightenings {
            let old = std::mem::take(&mut self.background);
            let Some(new) = old.redrawn(&rounded, examples, self.scope, budget, &mut self.rng)
            else {
                break;
            };
            self.background = new;
            let data = TrainingSet::new(self.background.rows_with(examples), self.scope, budget);
            let tighter = self.search(&data)?;
            let unchanged = master::fit(self.current.matched_to(&data), &data);
            if tighter.cost > unchanged.cost - data.penalty {
                break;
            }
            self.current = tighter.rule;
            rounded = to_integers(&self.current, &data);
            if rounded.errors(&data) <= most_errors {
                self.best = rounded.clone();
            }
        }
        self.context.check()
    }
}

fn example_rows<'a>(words: &'a [(Cow<[Letter]>, bool)]) -> Vec<TrainingRow<'a>> {
    let rows = words.iter();
    rows.map(|(word, label)| TrainingRow::example(word, *label))
        .collect()
}

/// The sizes of the stages before one of `size` examples that are larger than `seen`, ascending.
fn earlier_stages(size: usize, seen: usize) -> Vec<usize> {
    let smaller =
        |&size: &usize| (size > 2 * FIRST_STAGE).then(|| FIRST_STAGE.max(size / STAGE_GROWTH));
    let sizes = std::iter::successors(smaller(&size), smaller);
    let mut sizes: Vec<usize> = sizes.take_while(|&size| size > seen).collect();
    sizes.reverse();
    sizes
}
