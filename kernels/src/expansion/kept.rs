//! Decides when to sum the weights, and keeps them.
//!
//! Summing can take longer than a few kernel values do, so it waits until it would have paid for all
//! the inputs so far. The *demand* is the total size of those. Each time that it has doubled, the
//! choice is made again. So the time in all is within a small factor of the best in hindsight.

use std::fmt;
use std::mem::{Discriminant, discriminant};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use linsep_base::{Context, Result, catch_limit};

use super::definition::Expansion;
use super::forecast::{Forecast, Purpose, Way, forecasts};
use super::inputs::{TermInputs, terms_of, total_size};
use super::summed::{CHUNK, SummedWeights, TermPlan};
use crate::gram::compute::Gram;
use crate::kernel::Kernel;

/// A demand that no real calls reach, and that any weights are summed for.
const AMPLE_DEMAND: f64 = 1e18;

/// The weights of one [`Expansion`], once they have been summed. It starts empty.
///
/// Every call that it is given to must have the same support vectors, coefficients and settings,
/// and a kernel that reads their letters alike. [`Expansion`] has an example.
#[derive(Default)]
pub struct KeptWeights {
    for_values: Mutex<Slot>,
    for_shares: Mutex<Slot>,
}

#[derive(Clone, Default)]
struct Slot {
    weights: Option<Arc<SummedWeights>>,
    /// The way of each term of `weights`.
    ways: Vec<Discriminant<Way>>,
    demand: f64,
    /// The demand at which to choose again.
    next_choice: f64,
}

/// No lock is held while weights are summed, since that thread may take up other callers' work.
fn lock(slot: &Mutex<Slot>) -> MutexGuard<'_, Slot> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

impl KeptWeights {
    /// One that sums the weights at its first call whatever that costs, in the way that is then the
    /// quickest to use. Weights bound their rounding errors more tightly than kernel values do.
    pub fn eager() -> Self {
        let slot = || Slot {
            demand: AMPLE_DEMAND,
            ..Slot::default()
        };
        Self {
            for_values: Mutex::new(slot()),
            for_shares: Mutex::new(slot()),
        }
    }

    /// About the memory that the weights take. It is 0 until they are summed.
    pub fn bytes(&self) -> usize {
        let bytes = |slot| lock(slot).weights.as_ref().map_or(0, |all| all.bytes);
        bytes(&self.for_values) + bytes(&self.for_shares)
    }

    /// `context` with the memory that the weights leave, but at least a quarter of it.
    pub(super) fn rest_of(&self, context: &Context) -> Context {
        let all = context.max_reserved();
        let rest = all.saturating_sub(self.bytes()).max(all / 4);
        context.clone().with_max_memory(rest / 3 * 4)
    }

    /// The weights to use for `items`. Values without idf can do without, and get none if kernel
    /// values are quicker or the weights would pass a limit.
    pub(super) fn weights<K: Kernel>(
        &self,
        expansion: &Expansion<K>,
        items: &[&K::Item],
        shares: bool,
        context: &Context,
    ) -> Result<Option<Arc<SummedWeights>>> {
        let for_values = lock(&self.for_values).weights.clone();
        if shares && for_values.as_ref().is_some_and(|all| all.are_stencils) {
            return Ok(for_values);
        }
        let place = match shares {
            true => &self.for_shares,
            false => &self.for_values,
        };
        let mut slot = {
            let mut slot = lock(place);
            slot.demand += total_size(expansion.kernel, items);
            if slot.demand < slot.next_choice {
                return Ok(slot.weights.clone());
            }
            slot.clone()
        };
        let purpose = Purpose {
            width: expansion.coefficients.len(),
            idf: expansion.idf,
            shares,
        };
        slot.next_choice = 2.0 * slot.demand;
        let outcome = slot.choose(expansion, items, purpose, &self.rest_of(context));
        if let Err(limit) = catch_limit(outcome)?
            && slot.weights.is_none()
            && purpose.needs_weights()
        {
            return Err(limit);
        }
        if slot.weights.is_some() || !purpose.needs_weights() {
            *lock(place) = slot.clone();
        }
        Ok(slot.weights)
    }
}

impl Purpose {
    fn needs_weights(self) -> bool {
        self.idf || self.shares
    }
}

impl Slot {
    /// Sums the weights in the ways that are best for the demand, unless it has them so already or
    /// kernel values are better.
    fn choose<K: Kernel>(
        &mut self,
        expansion: &Expansion<K>,
        items: &[&K::Item],
        purpose: Purpose,
        context: &Context,
    ) -> Result<()> {
        let (mut plans, mut is_final) = (Vec::new(), true);
        let mut room = (context.max_reserved() / 2) as f64;
        for kernel in terms_of(expansion.kernel) {
            let (support, digits) = TermInputs::of_support(kernel, expansion.support, context)?;
            let all = forecasts(&support, &digits, purpose, context)?;
            let quickest = all.iter().map(|one| one.to_use).fold(f64::MAX, f64::min);
            // A forecast of memory errs on the high side, so weights that are needed are still tried.
            let (fitting, others): (Vec<_>, _) = all.into_iter().partition(|one| one.bytes <= room);
            let cycles = |one: &Forecast| one.cycles(self.demand);
            let best = (fitting.into_iter()).min_by(|a, b| cycles(a).total_cmp(&cycles(b)));
            let last_resort = others.into_iter().find(|_| purpose.needs_weights());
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
        let ways = plans.iter().map(|plan| discriminant(&plan.forecast.way));
        let ways = ways.collect_vec();
        if self.weights.is_none() && !purpose.needs_weights() && self.demand < AMPLE_DEMAND {
            let cycles = plans.iter().map(|plan| plan.forecast.cycles(self.demand));
            if cycles.sum::<f64>() > self.kernel_value_cycles(expansion, items, context)? {
                return Ok(());
            }
        }
        if self.weights.is_none() || ways != self.ways {
            let Some(weights) = SummedWeights::new(expansion, plans, purpose.shares, context)?
            else {
                // Trying again would fail in the same way, and is not cheap.
                self.next_choice = f64::INFINITY;
                return Ok(());
            };
            (self.weights, self.ways) = (Some(Arc::new(weights)), ways);
        }
        if is_final {
            self.next_choice = f64::INFINITY;
        }
        Ok(())
    }

    /// The cycles of kernel values for the whole demand, if it comes in calls like this one.
    fn kernel_value_cycles<K: Kernel>(
        &self,
        expansion: &Expansion<K>,
        items: &[&K::Item],
        context: &Context,
    ) -> Result<f64> {
        let sample = &items[..items.len().min(CHUNK)];
        let gram = Gram::new(expansion.kernel).context(context);
        let values = catch_limit(gram.cross_cycles(sample, expansion.support))?;
        let sums = sample.len() * expansion.support.len() * (10 + expansion.coefficients.len());
        let cycles = values.unwrap_or(f64::MAX) + sums as f64;
        Ok(cycles * (self.demand / total_size(expansion.kernel, sample)))
    }
}

impl fmt::Debug for KeptWeights {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "KeptWeights of {} bytes", self.bytes())
    }
}
