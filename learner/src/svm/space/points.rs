//! What the SVM's solver needs of the examples' points φᵢ in feature space.
//!
//! The solver changes one coefficient of w = Σ cᵢφᵢ at a time, and reads the products ⟨w, φᵢ⟩. It
//! holds w as a list of numbers whose meaning only the space knows. That form is linear: zeros are
//! w = 0, and scaling the numbers scales w.

use linsep_base::Result;

/// How the kernel's features are changed before the SVM sees them.
#[derive(Clone, Copy, Default)]
pub struct FeatureScaling {
    /// Whether each point is scaled to length 1.
    pub normalize: bool,
    /// Whether rare features get more weight, by inverse document frequency.
    pub idf: bool,
}

/// By how much an example violates the conditions for an optimum. It is negative if it meets them.
#[derive(Clone, Copy)]
pub struct KktViolation {
    pub example: usize,
    pub size: f64,
}

pub trait FeatureSpace: Sync {
    /// The number of points.
    fn len(&self) -> usize;

    /// The number of numbers that hold w.
    fn width(&self) -> usize;

    /// ⟨φᵢ, φᵢ⟩.
    fn squared_norm(&self, point: usize) -> f64;

    /// ⟨φᵢ, φⱼ⟩, or a lower bound on it, which only shortens the solver's steps. In a cache, the
    /// first point must be loaded.
    fn product(&self, first: usize, second: usize) -> f64;

    /// ⟨w, φᵢ⟩.
    fn dot(&self, w: &[f64], point: usize) -> f64;

    /// Adds `step`·φᵢ to w. In a cache, the point must be loaded.
    fn add(&self, w: &mut [f64], point: usize, step: f64);

    /// The mean steps of the budget for a [`dot`](Self::dot), beyond a constant.
    fn dot_steps(&self) -> u64;

    /// The mean steps of the budget for an [`add`](Self::add).
    fn add_steps(&self) -> u64;

    /// A bound on the error of ⟨φᵢ, φⱼ⟩, as a share of |φᵢ|·|φⱼ|.
    fn precision(&self) -> f64;

    /// Whether only some points are loaded at a time. Two solvers cannot share such a space at
    /// once.
    fn is_cache(&self) -> bool {
        false
    }

    /// Loads the worst of `violations`, and returns those of their examples that are then loaded.
    fn load(&self, violations: Vec<KktViolation>) -> Result<Vec<usize>> {
        Ok(violations.iter().map(|one| one.example).collect())
    }
}
