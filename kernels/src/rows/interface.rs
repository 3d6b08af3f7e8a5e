//! What every form of the features provides.

/// The feature vectors φᵢ of some inputs, from [`Gram::rows`](crate::Gram::rows).
///
/// A sum w = Σ cᵢφᵢ is held as a slice of [`width`](Self::width) numbers, whose meaning only the
/// rows know. That form is linear: zeros are w = 0, and scaling the numbers scales w. Adding a
/// vector to zeros and subtracting it again gives exactly zeros.
///
/// ```
/// use linsep_kernels::{Gram, KernelSpec, Params};
///
/// let params = Params { length: Some(2), ..Params::default() };
/// let kernel = KernelSpec::new("spectrum", params)?.on_words()?;
/// let rows = Gram::new(&kernel).rows(&[vec![0, 1, 0, 1], vec![0, 1]], 1000)?.expect("rows");
/// let mut w = vec![0.0; rows.width()];
/// rows.add(&mut w, 0, 10.0);
/// assert_eq!(rows.dot(&w, 1), 20.0);
/// # Ok::<(), linsep_kernels::Error>(())
/// ```
pub trait FeatureRows: Send + Sync {
    /// The number of numbers that hold w.
    fn width(&self) -> usize;

    /// ⟨w, φᵢ⟩.
    fn dot(&self, w: &[f64], row: usize) -> f64;

    /// Adds `step`·φᵢ to w.
    fn add(&self, w: &mut [f64], row: usize, step: f64);

    /// The mean steps of a budget for one [`dot`](Self::dot).
    fn steps(&self) -> usize;

    /// The bytes that it holds.
    fn bytes(&self) -> usize;

    /// A bound on the error of ⟨φᵢ, φⱼ⟩, as a share of |φᵢ|·|φⱼ|.
    fn precision(&self) -> f64;
}
