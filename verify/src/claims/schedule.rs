//! Checking many claims side by side.

use std::sync::mpsc;
use std::time::Duration;

use linsep::{Context, Error};

use super::{Claim, Outcome, Settings};

const TICK: Duration = Duration::from_millis(50);

/// Checks claims on as many threads as rayon has. The outcomes are in the order of `claims`, and do
/// not depend on the number of threads. `context` hears of progress and can cancel the work; the
/// checks have limits of their own.
pub fn check_all(
    claims: &[&Claim],
    settings: Settings,
    context: &Context,
) -> Result<Vec<Outcome>, Error> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads())
        .build()
        .map_err(|error| Error::new(error.to_string()))?;
    let (sender, finished) = mpsc::channel();
    for (index, &&claim) in claims.iter().enumerate() {
        let (sender, context) = (sender.clone(), context.clone());
        pool.spawn_fifo(move || _ = sender.send((index, claim.check_within(settings, &context))));
    }
    let (mut outcomes, mut done) = (vec![None; claims.len()], 0);
    while done < claims.len() {
        if let Ok((index, outcome)) = finished.recv_timeout(TICK) {
            (outcomes[index], done) = (Some(outcome), done + 1);
        }
        context.report("claims", done as u64, Some(claims.len() as u64))?;
    }
    Ok(outcomes.into_iter().flatten().collect())
}
