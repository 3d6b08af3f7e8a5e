//! The claims of the report *Learning Linearly Separable Languages*.

mod cases;
mod conjecture;
mod covers;
mod eta;
mod eta_proof;
mod kernel;
mod layers;
mod learning;
mod representer;
mod simon;
mod testability;
mod xor;

use super::Paper;

pub(super) const PAPER: Paper = Paper {
    title: "Learning Linearly Separable Languages",
    name: "the report",
    source: "Leonid Kontorovich, Carnegie Mellon University, CMU-CALD-04-105, 13 May 2004. This is the version checked. It was later published with Corinna Cortes and Mehryar Mohri, at ALT 2006 (LNAI 4264, 288–303) and as “Kernel methods for learning languages”, Theoretical Computer Science 405 (2008), 223–236. We have not read those. Their abstracts describe a proof by combinatorics on subsequences, so η was probably replaced there.",
    parts: &[
        covers::CLAIMS,
        representer::CLAIMS,
        learning::CLAIMS,
        testability::CLAIMS,
        simon::CLAIMS,
        eta::CLAIMS,
        eta_proof::CLAIMS,
        layers::CLAIMS,
        xor::CLAIMS,
        kernel::CLAIMS,
        conjecture::CLAIMS,
    ],
};
