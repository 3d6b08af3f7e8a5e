//! What `verify theorems --quick` does, and nothing else: the one test that mutants are run against.

use linsep::{Context, Explain};
use linsep_verify::claims::Effort;
use linsep_verify::{Options, theorems};

#[test]
fn every_claim_comes_out_as_recorded() {
    let options = Options {
        effort: Effort::Quick,
        ..Options::default()
    };
    for outcome in theorems(&options, &Context::default()).unwrap().outcomes {
        assert!(outcome.as_recorded(), "{}", outcome.explain());
    }
}
