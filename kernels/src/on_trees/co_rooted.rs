//! The patterns that occur at both roots, each node with all its children or none.

use linsep_base::{Meter, Result};

use super::{FeatureValue, LEVELS, Occurrences, TreeTerm, Trees, build};
use crate::number::Scalar;
use crate::spec::{Build, Definition};

pub(crate) const DEFINITION: Definition = Definition {
    name: "co-rooted",
    settings: LEVELS,
    build: Build::Trees(|params| build(CoRooted, params)),
};

struct CoRooted;

impl TreeTerm for CoRooted {
    const OCCURRENCES: Occurrences = Occurrences::Whole;
    const CYCLES: f64 = 0.1;
    const TALLY: FeatureValue = FeatureValue::AtRoot;

    /// Takes linear time.
    fn proper_patterns<A: Scalar>(
        &self,
        a: &A,
        (x, y): Trees<'_>,
        levels: Option<usize>,
        meter: &mut Meter,
    ) -> Result<A::Number> {
        let deep_enough = |u: usize| levels.is_none_or(|levels| x.depths[u] + 2 <= levels);
        let expands = |u, v| x.same_production(u, y, v) && deep_enough(u);
        if !expands(0, 0) {
            return Ok(a.zero());
        }
        // Each open pair has the child to look at next and the product over those before it.
        let mut open = vec![(0, 0, 0, a.one())];
        let mut finished = a.zero();
        while let Some((u, v, next, product)) = open.pop() {
            let product = a.mul_add(&product, &finished, &product);
            meter.spend(a.take_steps())?;
            let Some(&c) = x.children(u).get(next) else {
                finished = product;
                continue;
            };
            let d = y.children(v)[next];
            finished = a.zero();
            open.push((u, v, next + 1, product));
            if expands(c, d) {
                open.push((c, d, 0, a.one()));
            }
        }
        Ok(finished)
    }

    fn single_nodes<A: Scalar>(&self, a: &A, (x, y): Trees<'_>) -> A::Number {
        a.count(u64::from(x.labels[0] == y.labels[0]))
    }
}
