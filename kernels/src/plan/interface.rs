//! What every way of filling a Gram matrix provides.

use linsep_base::Result;

use super::partial::PartialMatrix;
use super::vectors::Vectors;
use crate::number::wide::Wide;
use crate::rows::interface::FeatureRows;

/// One way to compute a kernel, or a part of it, on the inputs of a job.
#[expect(
    unnameable_types,
    reason = "only hidden methods of `Kernel` lead to it"
)]
pub trait Plan: Sync {
    /// K(x, x) for every input.
    fn diagonal(&self) -> Result<Vec<Wide>>;

    /// Adds the term to the matrix.
    fn fill(&self, partial: &mut PartialMatrix<'_>) -> Result<()>;

    /// About the cycles that it takes. The figure is the same on every machine.
    fn cycles(&self) -> f64;

    /// The features of the inputs, in parts, if they are explicit and have at most `most`
    /// non-zeros.
    fn vectors(&self, _most: usize) -> Result<Option<Vec<Vectors>>> {
        Ok(None)
    }

    /// The features of the inputs, if it has them densely and they are at most `most`.
    fn rows(&self, _most: usize) -> Result<Option<Box<dyn FeatureRows>>> {
        Ok(None)
    }

    /// Whether its values may be negative, and so cancel those of another term.
    fn is_signed(&self) -> bool {
        false
    }

    /// How often `fill` goes over the matrix, for reporting progress.
    fn sweeps(&self) -> usize {
        1
    }
}

/// A plan whose vectors are not the kernel's features, and so are not given out.
pub(crate) struct WithoutVectors<'a>(pub Box<dyn Plan + 'a>);

impl Plan for WithoutVectors<'_> {
    fn diagonal(&self) -> Result<Vec<Wide>> {
        self.0.diagonal()
    }

    fn fill(&self, partial: &mut PartialMatrix<'_>) -> Result<()> {
        self.0.fill(partial)
    }

    fn cycles(&self) -> f64 {
        self.0.cycles()
    }

    fn sweeps(&self) -> usize {
        self.0.sweeps()
    }
}

/// Plans whose values add up to a kernel's.
pub type Plans<'a> = Vec<Box<dyn Plan + 'a>>;
