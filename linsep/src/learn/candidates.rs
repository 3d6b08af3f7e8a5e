//! The kernels that the SVM chooses among.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_kernels::{KernelName, KernelSpec, Params};

use super::Learner;
use crate::Result;

const LENGTHS: [usize; 9] = [1, 2, 3, 4, 5, 6, 8, 10, 12];

/// The kernel under each bound and λ that is open to choice, from short features to unbounded.
pub fn of(learner: &Learner) -> Result<Vec<KernelSpec>> {
    let name = learner.kernel.as_deref();
    let (name, given) = (
        name.unwrap_or(KernelName::Subsequence.as_str()),
        &learner.params,
    );
    let as_given = KernelSpec::new(name, given.clone());
    if !learner.tune {
        return Ok(vec![as_given?]);
    }
    let with = |params: &Params, change: &dyn Fn(&mut Params)| {
        let mut params = params.clone();
        change(&mut params);
        KernelSpec::new(name, params).ok()
    };
    let is_open = [given.length, given.max_length, given.max_levels] == [None; 3];
    let bounded = |bound| {
        with(given, &|params| params.max_length = Some(bound))
            .or_else(|| with(given, &|params| params.length = Some(bound)))
            .or_else(|| with(given, &|params| params.max_levels = Some(bound)))
    };
    let mut kernels = LENGTHS
        .into_iter()
        .filter(|_| is_open)
        .filter_map(bounded)
        .collect_vec();
    match as_given {
        Err(error) if kernels.is_empty() => return Err(error),
        as_given => kernels.extend(as_given),
    }
    let quarters = [3, 2, 1].into_iter().filter(|_| given.lambda.is_none());
    let decayed = quarters
        .cartesian_product(&kernels)
        .filter_map(|(quarters, kernel)| {
            with(kernel.params(), &|params| {
                params.lambda = Some(RBig::from(quarters) / RBig::from(4))
            })
        });
    Ok(kernels.iter().cloned().chain(decayed).collect())
}
