//! What `verify theorems --quick` does, and nothing else: the one test that mutants are run against.

use itertools::Itertools;
use linsep::{Context, Explain};
use linsep_verify::claims::{self, Effort};
use linsep_verify::{Options, theorems};

#[test]
fn every_claim_comes_out_as_recorded() {
    // One at a time, and the checks of the library first, so that a mutant ends the test early.
    for claim in claims::all().sorted_by_key(|claim| !claim.is_ours) {
        let options = Options {
            ids: vec![claim.id.into()],
            effort: Effort::Quick,
            ..Options::default()
        };
        let report = theorems(&options, &Context::default()).unwrap();
        assert!(report.as_recorded(), "{}", report.explain());
    }
}
