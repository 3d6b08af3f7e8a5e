//! Decides when to sum the weights, and keeps them.
//!
//! Summing can take longer than a few kernel values do, so it waits until it would have paid for all
//! the inputs so far. Each time that the total size of the inputs has doubled, the
//! choice is made again. So the time in all is within a small factor of the best in hindsight.

use std::fmt;
use std::mem::{Discriminant, discriminant};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use linsep_base::{Context, Result, catch_limit};

use super::chunks::{chunks, with_room};
use super::definition::Expansion;
use super::forecast::{Forecast, Output, Requirements, WeightLayout, forecasts};
use super::inputs::{TermInputs, terms_of, total_size};
use super::summed::{SummedWeights, TermPlan};
use crate::gram::compute::Gram;
use crate::kernel::Kernel;

/// A size of inputs that no real calls reach, and that any weights are summed for.
const AMPLE_SIZE: f64 = 1e18;

/// The weights of one [`Expansion`], once they have been summed. It starts empty.
///
/// Every call that it is given to must have the same support vectors, coefficients and settings,
/// and a kernel that reads their letters alike. [`Expansion`] has an example.
#[derive(Default)]
pub struct KeptWeights {
    for_values: Mutex<CachedWeights>,
    for_shares: Mutex<CachedWeights>,
}

#[derive(Clone, Default)]
struct CachedWeights {
    weights: Option<Arc<SummedWeights>>,
    /// The layout of each term of `weights`.
    layouts: Vec<Discriminant<WeightLayout>>,
    /// The [total size](total_size) of the inputs of all calls so far.
    input_size: f64,
    /// The size at which to choose again.
    next_choice: f64,
}

/// No lock is held while weights are summed, since that thread may take up other callers' work.
fn lock(cached: &Mutex<CachedWeights>) -> MutexGuard<'_, CachedWeights> {
    cached.lock().unwrap_or_else(PoisonError::into_inner)
}

impl KeptWeights {
    /// One that sums the weights at its first call whatever that costs, in the layout that is then the
    /// quickest to use. They may take half of the memory.
    pub fn eager() -> Self {
        let cached = || CachedWeights {
            input_size: AMPLE_SIZE,
            ..CachedWeights::default()
        };
        Self {
            for_values: Mutex::new(cached()),
            for_shares: Mutex::new(cached()),
        }
    }

    /// About the memory that the weights take. It is 0 until they are summed.
    pub fn bytes(&self) -> usize {
        let bytes = |cached| lock(cached).weights.as_ref().map_or(0, |all| all.bytes);
        bytes(&self.for_values) + bytes(&self.for_shares)
    }

    /// `context` with the memory that the weights leave, but at least a quarter of it.
    pub(super) fn rest_of(&self, context: &Context) -> Context {
        let all = context.max_reserved();
        let rest = all.saturating_sub(self.bytes()).max(all / 4);
        with_room(context, rest)
    }

    /// Whether values come from weights.
    pub(super) fn serves_values(&self) -> bool {
        lock(&self.for_values).weights.is_some()
    }

    /// The weights to use for `items`, which count as inputs of this `size`. Values without idf
    /// get none if kernel values are quicker or the weights would pass a limit.
    pub(super) fn weights<K: Kernel>(
        &self,
        expansion: &Expansion<K>,
        items: &[&K::Item],
        size: f64,
        output: Output,
        context: &Context,
    ) -> Result<Option<Arc<SummedWeights>>> {
        let for_values = lock(&self.for_values).weights.clone();
        if output == Output::Shares && for_values.as_ref().is_some_and(|all| all.are_stencils) {
            return Ok(for_values);
        }
        let place = match output {
            Output::Shares => &self.for_shares,
            Output::Values => &self.for_values,
        };
        let mut cached = {
            let mut cached = lock(place);
            cached.input_size += size;
            if cached.input_size < cached.next_choice {
                return Ok(cached.weights.clone());
            }
            cached.clone()
        };
        let required = Requirements {
            width: expansion.coefficients.len(),
            idf: expansion.idf,
            output,
        };
        cached.next_choice = 2.0 * cached.input_size;
        let outcome = cached.choose(expansion, items, required, &self.rest_of(context));
        if let Err(limit) = catch_limit(outcome)?
            && cached.weights.is_none()
            && required.needs_weights()
        {
            return Err(limit);
        }
        if cached.weights.is_some() || !required.needs_weights() {
            *lock(place) = cached.clone();
        }
        Ok(cached.weights)
    }
}

impl CachedWeights {
    /// Sums the weights in the layouts that are best for the inputs so far, unless it has them so already or
    /// kernel values are better.
    fn choose<K: Kernel>(
        &mut self,
        expansion: &Expansion<K>,
        items: &[&K::Item],
        required: Requirements,
        context: &Context,
    ) -> Result<()> {
        let (mut plans, mut is_final) = (Vec::new(), true);
        let mut room = (context.max_reserved() / 2) as f64;
        for kernel in terms_of(expansion.kernel) {
            let (support, digits) = TermInputs::of_support(kernel, expansion.support, context)?;
            let all = forecasts(&support, &digits, required, context)?;
            let quickest = all.iter().map(|one| one.to_use).fold(f64::MAX, f64::min);
            // A forecast of memory errs on the high side, so weights that are needed are still tried.
            let (fitting, others): (Vec<_>, _) = all.into_iter().partition(|one| one.bytes <= room);
            let cycles = |one: &Forecast| one.cycles(self.input_size);
            let best = (fitting.into_iter()).min_by(|a, b| cycles(a).total_cmp(&cycles(b)));
            let last_resort = others.into_iter().find(|_| required.needs_weights());
            let Some(forecast) = best.or(last_resort) else {
                return Ok(());
            };
            is_final &= forecast.to_use <= quickest;
            room -= forecast.bytes;
            plans.push(TermPlan {
                support,
                digits,
                forecast,
            });
        }
        let layouts = plans.iter().map(|plan| discriminant(&plan.forecast.layout));
        let layouts = layouts.collect_vec();
        if self.weights.is_none() && !required.needs_weights() && self.input_size < AMPLE_SIZE {
            let cycles = plans
                .iter()
                .map(|plan| plan.forecast.cycles(self.input_size));
            if cycles.sum::<f64>() > self.kernel_value_cycles(expansion, items, context)? {
                return Ok(());
            }
        }
        if self.weights.is_none() || layouts != self.layouts {
            let Some(weights) = SummedWeights::new(expansion, plans, required.output, context)?
            else {
                // Trying again would fail in the same way, and is not cheap.
                self.next_choice = f64::INFINITY;
                return Ok(());
            };
            (self.weights, self.layouts) = (Some(Arc::new(weights)), layouts);
        }
        if is_final {
            self.next_choice = f64::INFINITY;
        }
        Ok(())
    }

    /// The cycles of kernel values for all inputs so far, if they come in calls like this one.
    fn kernel_value_cycles<K: Kernel>(
        &self,
        expansion: &Expansion<K>,
        items: &[&K::Item],
        context: &Context,
    ) -> Result<f64> {
        let sample = &items[chunks(expansion.kernel, items).swap_remove(0)];
        let gram = Gram::new(expansion.kernel).context(context);
        let values = catch_limit(gram.cross_cycles(sample, expansion.support))?;
        let sums = sample.len() * expansion.support.len() * (10 + expansion.coefficients.len());
        let cycles = values.unwrap_or(f64::MAX) + sums as f64;
        Ok(cycles * (self.input_size / total_size(expansion.kernel, sample)))
    }
}

impl fmt::Debug for KeptWeights {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "KeptWeights of {} bytes", self.bytes())
    }
}
