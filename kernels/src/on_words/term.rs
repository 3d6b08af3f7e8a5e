//! The trait that a built-in kernel on words implements.

use dashu_ratio::RBig;
use linsep_base::{Meter, Result};

use super::corpus::{Corpus, Strands};
use super::routes::stencils::{Stencils, stencil_plan};
use super::windows::WindowKernel;
use crate::feature::{Features, Pattern, inner_product};
use crate::letter::WordPair;
use crate::plan::interface::Plans;
use crate::plan::job::Job;

/// A built-in kernel on words. Only `features` is required: the defaults of the other methods give
/// exact values and Gram matrices from it.
///
/// The words are marked already, if marks were asked for. An unknown letter has an id that differs
/// from every letter of the other word, so a term that only tests letters for equality needs no
/// case for it.
pub(crate) trait WordTerm: Send + Sync {
    /// The features of `x` that are not zero. It charges its steps and its memory to `meter`.
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features>;

    /// The weight of a feature in the inner product. It must be positive.
    fn weight(&self, _pattern: &Pattern) -> RBig {
        RBig::ONE
    }

    /// The exact value, for which a recurrence is often faster than listing the features.
    fn value(&self, (x, y): WordPair<'_>, meter: &mut Meter) -> Result<RBig> {
        let (x, y) = (self.features(x, meter)?, self.features(y, meter)?);
        Ok(inner_product(&x, &y, |feature| {
            self.weight(&feature.pattern)
        }))
    }

    /// If each of its features counts the windows that have given letters at some places: those
    /// choices of places, for windows of up to `longest` letters. Quick Gram matrices, tables of
    /// weights and explanations follow from them.
    ///
    /// If the kernel takes both strands, the mirror image of each stencil must be among them.
    fn stencils(&self, _longest: usize) -> Option<Stencils<'_>> {
        None
    }

    /// The kernel again, if it weighs pairs of windows by their distance. Tables of weights and
    /// explanations follow from that too.
    fn as_window_kernel(&self) -> Option<&dyn WindowKernel> {
        None
    }

    /// Whether it may have a plan on the vectors of [`short_words`](super::routes::short_words).
    fn has_short_word_features(&self) -> bool {
        false
    }

    /// Ways to fill a Gram matrix that are faster than rounding exact values, if it has any. If the
    /// kernel takes both strands, they must sum over the [strands](Corpus::strands) of each row.
    fn fast_plans<'a>(&'a self, corpus: Corpus, job: Job<'a>) -> Result<Option<Plans<'a>>> {
        let Some(stencils) = self.stencils(corpus.longest) else {
            return Ok(None);
        };
        Ok(Some(vec![stencil_plan(corpus, stencils, job)?]))
    }
}

/// Some words as a [`WordTerm`] gets them.
#[expect(
    unnameable_types,
    reason = "only hidden methods of `Kernel` lead to it"
)]
pub struct TermWords<'a> {
    pub(crate) term: &'a dyn WordTerm,
    pub(crate) words: Vec<Strands<'a>>,
    /// Whether each strand has a mark at both ends.
    pub(crate) is_marked: bool,
}
