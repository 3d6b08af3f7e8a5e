//! The type [`Expansion`], and what it returns.

use crate::kernel::Kernel;

/// Functions f(x) = Σ cᵢ·K(xᵢ, x) that share their support vectors xᵢ.
///
/// ```
/// use linsep_kernels::{Context, Expansion, KeptWeights, KernelSpec, Params};
///
/// let expansion = Expansion {
///     kernel: &KernelSpec::new("parikh", Params::default())?.on_words()?,
///     support: &[&[0, 0][..], &[1]],
///     coefficients: &[&[1.0, -3.0]],
///     normalize: false,
///     idf: false,
/// };
/// let (kept, context) = (KeptWeights::default(), Context::default());
/// assert_eq!(expansion.values(&[&[0, 1]], &kept, &context)?[0].value, -1.0);
/// let shares = expansion.shares(&[&[0, 1]], &[0], &kept, &context)?;
/// assert_eq!(shares[0].by_letter, [2.0, -3.0]);
/// # Ok::<(), linsep_kernels::Error>(())
/// ```
pub struct Expansion<'a, K: Kernel> {
    /// K.
    pub kernel: &'a K,
    /// The xᵢ.
    pub support: &'a [&'a K::Item],
    /// For each function, its cᵢ. There is at least one function.
    pub coefficients: &'a [&'a [f64]],
    /// Whether each φ(x) is scaled to length 1.
    pub normalize: bool,
    /// Whether each feature is first multiplied by its [`rarity`](crate::rarity) among the xᵢ.
    pub idf: bool,
}

/// A value of an [`Expansion`] in floating point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rounded {
    /// The value.
    pub value: f64,
    /// How far rounding may have taken it from the exact value.
    pub error: f64,
}

/// A value of an [`Expansion`], shared out among the letters of the word.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LetterShares {
    /// The share of each letter.
    pub by_letter: Vec<f64>,
    /// The share of the marks at the ends of the word. It is 0 unless the kernel adds marks.
    pub rest: f64,
}
