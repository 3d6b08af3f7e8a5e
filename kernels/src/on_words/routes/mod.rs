//! The fast ways to fill a Gram matrix of words. None of them knows the kernels that use it.
//!
//! | Route | Used by |
//! |---|---|
//! | [`recurrence_lanes`] | `subsequence`, `subsequence-count`, `gap-weighted` |
//! | [`short_words`] | `subsequence` and `gap-weighted`, over few letters |
//! | [`stencils`] | `parikh`, `spectrum`, `gapped-kmer`, `mismatch`, and the vectors of `weighted-degree` |
//! | [`window_lanes`] | `gapped-kmer`, `mismatch` |
//! | [`tuple_lanes`] | `gapped-factor` |
//! | [`place_lanes`] | `weighted-degree` |

pub(crate) mod place_lanes;
pub(crate) mod recurrence_lanes;
pub(crate) mod short_words;
pub(crate) mod stencils;
pub(crate) mod tuple_lanes;
pub(crate) mod window_lanes;
pub(crate) mod window_strip;
