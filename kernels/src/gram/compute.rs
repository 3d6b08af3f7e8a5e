//! Sorts the inputs, asks the kernel for its plans, and runs them.

use std::borrow::Borrow;

use itertools::Itertools;
use linsep_base::{Context, Error, Result};

use super::matrix::{Degeneracy, Matrix};
use crate::kernel::Kernel;
use crate::memory::WorkingMemory;
use crate::number::wide::Wide;
use crate::plan::interface::Plans;
use crate::plan::job::{Job, Tuning};
use crate::plan::partial::PartialMatrix;
use crate::plan::vectors::Vectors;

static DEFAULT_CONTEXT: Context = Context::new();

/// Computes the Gram matrices of a kernel, on the threads of the current rayon pool.
///
/// The result does not depend on the number of threads. Entries are within 10⁻⁹ of the exact
/// value, relatively, except that one below 10⁻³⁰⁰ may be 0. None is NaN or infinite.
///
/// ```
/// use linsep_kernels::{Gram, KernelSpec, Params};
///
/// let kernel = KernelSpec::new("parikh", Params::default())?.on_words()?;
/// let (test, train) = ([vec![0, 0]], [vec![0], vec![1], vec![]]);
/// let matrix = Gram::new(&kernel).normalize(true).cross(&test, &train)?;
/// assert_eq!(matrix.row(0), [1.0, 0.0, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Gram<'a, K: ?Sized> {
    pub(super) kernel: &'a K,
    pub(super) normalize: bool,
    pub(super) context: &'a Context,
    pub(super) tuning: Tuning,
}

impl<'a, K: Kernel + ?Sized> Gram<'a, K> {
    /// Raw values of `kernel`, with the default budget.
    pub fn new(kernel: &'a K) -> Self {
        Self {
            kernel,
            normalize: false,
            context: &DEFAULT_CONTEXT,
            tuning: Tuning::default(),
        }
    }

    /// Whether to divide each entry by √(K(x, x)·K(y, y)). An input without features gives 0.
    #[must_use]
    pub fn normalize(self, normalize: bool) -> Self {
        Self { normalize, ..self }
    }

    /// The budget for each entry, and who hears of progress or cancels.
    #[must_use]
    pub fn context(self, context: &'a Context) -> Self {
        Self { context, ..self }
    }

    /// Where a kernel has both routes, whether to multiply explicit features or to compare the
    /// inputs directly. By default the cheaper is taken. This is for checking each route: it
    /// changes no result beyond rounding.
    #[doc(hidden)]
    #[must_use]
    pub fn explicit_features(mut self, explicit: bool) -> Self {
        self.tuning.dense = Some(explicit);
        self
    }

    /// The SIMD instructions to use, in place of the best that the processor has. This too is for
    /// checking each.
    #[doc(hidden)]
    #[must_use]
    pub fn instruction_set(mut self, level: fearless_simd::Level) -> Self {
        self.tuning.simd = level;
        self
    }

    /// The symmetric matrix of `items` against themselves.
    ///
    /// # Errors
    /// If an entry passes the budget, if raw values do not fit in `f64`, or if the matrix does
    /// not fit in the memory that the context allows.
    pub fn square<T: Borrow<K::Item>>(&self, items: &[T]) -> Result<Matrix> {
        self.matrix(None, self.sorted(items))
    }

    /// The matrix with a row for each of `rows` (the test set) and a column for each of
    /// `columns` (the training set).
    ///
    /// # Errors
    /// As for [`square`](Self::square).
    pub fn cross<R: Borrow<K::Item>, C: Borrow<K::Item>>(
        &self,
        rows: &[R],
        columns: &[C],
    ) -> Result<Matrix> {
        self.matrix(Some(self.sorted(rows)), self.sorted(columns))
    }

    /// The features of `items`, if the kernel has few enough: those that count factors, windows or
    /// labels, and those on short subsequences over a small alphabet. They are numbered anew in
    /// each call. Takes time linear in the result.
    ///
    /// It is `None` for any other kernel, and if they would pass the memory that the context
    /// allows.
    ///
    /// # Errors
    /// If an input is unfit for the kernel, or the work is cancelled.
    pub fn vectors<T: Borrow<K::Item>>(&self, items: &[T]) -> Result<Option<Vectors>> {
        /// A value and its feature, both in its part and in the result, and its share of the
        /// numbering.
        const NONZERO_BYTES: usize = 32;
        let SortedInputs { places, items } = self.sorted(items);
        let mut job = self.job(items.len(), items.len(), 0);
        job.tuning.dense = Some(true);
        let list = || {
            let mut most = (self.context.max_reserved() / NONZERO_BYTES).min(u32::MAX as usize);
            let mut parts = Vec::new();
            for plan in self.kernel.plans(&items, job)? {
                let Some(more) = plan.vectors(most)? else {
                    return Ok(None);
                };
                most = most.saturating_sub(more.iter().map(Vectors::nonzeros).sum());
                parts.extend(more);
            }
            let rows = (0..places.len())
                .sorted_by_key(|&row| places[row])
                .collect_vec();
            Ok(Some(Vectors::join(&parts, &rows, self.normalize)))
        };
        if items.is_empty() {
            return Ok(Some(Vectors::empty(0)));
        }
        list().or_else(|error: Error| {
            if error.is_limit() {
                Ok(None)
            } else {
                Err(error)
            }
        })
    }

    /// The raw K(x, x) of each item.
    pub(crate) fn diagonal(&self, items: &[&K::Item]) -> Result<Vec<Wide>> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        // With a single column, plans are chosen by what their diagonal costs.
        let (sorted, job) = (self.sorted::<&K::Item>(items), self.job(1, items.len(), 0));
        let plans = self.kernel.plans(&sorted.items, job)?;
        let mut values = vec![Wide::ZERO; items.len()];
        for (&place, value) in sorted.places.iter().zip(diagonal(&plans, job)?) {
            values[place] = value;
        }
        Ok(values)
    }

    /// Roughly the cycles that [`cross`](Self::cross) takes.
    pub(crate) fn cross_cycles(&self, rows: &[&K::Item], columns: &[&K::Item]) -> Result<f64> {
        if rows.is_empty() || columns.is_empty() {
            return Ok(0.0);
        }
        let [rows, mut items] = [rows, columns].map(|all| self.sorted::<&K::Item>(all).items);
        items.extend(rows);
        let plans = (self.kernel).plans(&items, self.job(columns.len(), items.len(), 0))?;
        Ok(plans.iter().map(|plan| plan.cycles()).sum())
    }

    /// Roughly the seconds that [`square`](Self::square) takes on one thread. The figure is the
    /// same on every machine, and takes about linear time.
    ///
    /// # Errors
    /// If an input is unfit for the kernel or plainly too costly.
    pub fn estimate<T: Borrow<K::Item>>(&self, items: &[T]) -> Result<f64> {
        const CYCLES_PER_SECOND: f64 = 3e9;
        /// For clearing, mirroring and reordering.
        const ENTRY_CYCLES: f64 = 20.0;
        if items.is_empty() {
            return Ok(0.0);
        }
        let (items, job) = (
            self.sorted(items).items,
            self.job(items.len(), items.len(), 0),
        );
        let plans = self.kernel.plans(&items, job)?;
        let cycles: f64 = plans.iter().map(|plan| plan.cycles()).sum();
        Ok((cycles + ENTRY_CYCLES * (items.len() as f64).powi(2)) / CYCLES_PER_SECOND)
    }

    pub(super) fn job(&self, columns: usize, inputs: usize, matrix_bytes: usize) -> Job<'a> {
        Job {
            columns,
            inputs,
            context: self.context,
            tuning: self.tuning,
            memory: WorkingMemory::new(self.context, matrix_bytes),
        }
    }

    fn sorted<'i, T: Borrow<K::Item>>(&self, items: &'i [T]) -> SortedInputs<'i, K::Item> {
        let items = items.iter().map(Borrow::borrow).enumerate();
        let (places, items) = items
            .sorted_by_cached_key(|(_, item)| self.kernel.size(item))
            .unzip();
        SortedInputs { places, items }
    }

    fn matrix(
        &self,
        rows: Option<SortedInputs<'_, K::Item>>,
        columns: SortedInputs<'_, K::Item>,
    ) -> Result<Matrix> {
        let row_places = &rows.as_ref().unwrap_or(&columns).places;
        let mut matrix = zeros(row_places.len(), columns.places.len(), self.context)?;
        if matrix.values.is_empty() {
            return Ok(matrix);
        }
        let row_items = rows.iter().flat_map(|rows| &rows.items);
        let items = columns.items.iter().chain(row_items).copied().collect_vec();
        let job = self.job(matrix.columns, items.len(), size_of_val(matrix.values()));
        let plans = self.kernel.plans(&items, job)?;
        let diagonal = diagonal(&plans, job)?;
        let norms = diagonal
            .iter()
            .map(|value| value.inverse_root())
            .collect_vec();
        let ones = vec![Wide::ONE; job.inputs];
        // The test for a degenerate matrix needs normalised entries even if the matrix is raw.
        let (scales, still_to_apply) = if self.normalize {
            (&norms, &ones)
        } else {
            check_range(&diagonal, job)?;
            (&ones, &norms)
        };
        let mut lines = matrix.values.chunks_mut(matrix.columns).collect_vec();
        let lines = row_places
            .iter()
            .map(|&place| std::mem::take(&mut lines[place]));
        let sweeps = plans.iter().map(|plan| plan.sweeps()).sum();
        let mut partial = PartialMatrix::new(lines.collect(), job, scales.clone(), sweeps);
        for plan in &plans {
            plan.fill(&mut partial)?;
        }
        partial.finish(&columns.places, self.normalize)?;
        matrix.degeneracy = Degeneracy::of(job, |row, column| {
            let place = (row_places[row - job.rows().start], columns.places[column]);
            Wide::from(matrix[place]) * still_to_apply[row] * still_to_apply[column]
        });
        Ok(matrix)
    }
}

/// K(x, x) for every input. It is here, before the long part of the work, that an input which
/// is too costly is refused.
fn diagonal(plans: &Plans<'_>, job: Job) -> Result<Vec<Wide>> {
    let mut diagonal = vec![Wide::ZERO; job.inputs];
    for plan in plans {
        for (sum, term) in diagonal.iter_mut().zip(plan.diagonal()?) {
            *sum = *sum + term;
        }
    }
    Ok(diagonal)
}

/// Refuses raw values that the diagonal already shows to be out of range.
fn check_range(diagonal: &[Wide], job: Job) -> Result<()> {
    let vanishes = |value: &Wide| !value.is_zero() && value.to_f64() == 0.0;
    let overflows = |value: &Wide| job.is_square() && value.to_f64().is_infinite();
    if diagonal
        .iter()
        .any(|value| vanishes(value) || overflows(value))
    {
        return Err(Error::out_of_range());
    }
    Ok(())
}

/// Inputs from short to long, with the place that each came from.
struct SortedInputs<'a, I: ?Sized> {
    places: Vec<usize>,
    items: Vec<&'a I>,
}

fn zeros(rows: usize, columns: usize, context: &Context) -> Result<Matrix> {
    let entries = rows.saturating_mul(columns);
    let task = format!("a matrix of {rows} × {columns} entries");
    context.reserve(entries.saturating_mul(size_of::<f64>()), &task)?;
    // `vec!` gets zero pages without touching them, but aborts if it fails. So first try an
    // allocation of that size that can fail.
    let mut probe = Vec::<f64>::new();
    let fits = probe.try_reserve_exact(entries).is_ok();
    // An allocation that is never looked at may be optimised away.
    drop(std::hint::black_box(probe));
    if !fits {
        return Err(Error::new(task + " does not fit in memory"));
    }
    Ok(Matrix {
        rows,
        columns,
        values: vec![0.0; entries],
        degeneracy: None,
    })
}
