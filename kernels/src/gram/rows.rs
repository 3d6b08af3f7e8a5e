//! The features of the inputs in place of their matrix, for a linear learner.

use std::borrow::Borrow;

use itertools::Itertools;
use linsep_base::{Result, catch_limit};

use super::compute::Gram;
use crate::kernel::Kernel;
use crate::rows::interface::FeatureRows;

impl<K: Kernel + ?Sized> Gram<'_, K> {
    /// The raw features of `items`, if a product with one takes at most `most_steps` on average and
    /// they need far less memory than [`vectors`](Self::vectors). That is so for factors and other
    /// windows over a small alphabet, which are not stored at all, and for short subsequences over
    /// a small alphabet. [`FeatureRows`] has an example.
    ///
    /// It is `None` for any other kernel, and if they would pass the memory that the context
    /// allows.
    ///
    /// # Errors
    /// If an input is unfit for the kernel, or the work is cancelled.
    pub fn rows<T: Borrow<K::Item>>(
        &self,
        items: &[T],
        most_steps: usize,
    ) -> Result<Option<Box<dyn FeatureRows>>> {
        if items.is_empty() {
            return Ok(None);
        }
        let items = items.iter().map(Borrow::borrow).collect_vec();
        // The order of the inputs matters only for filling a matrix, so they are not sorted.
        let mut job = self.job(items.len(), items.len(), 0);
        job.tuning.dense = Some(true);
        let rows = catch_limit(self.kernel.rows(&items, most_steps, job))?;
        Ok(rows.ok().flatten())
    }
}
