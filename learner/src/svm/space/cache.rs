//! Rows of a Gram matrix that is too large to hold, kept in the form of [`Whole`](super::matrix).
//!
//! The solver works on the rows that are held, and on a block of new ones for the examples that
//! violate their conditions most. The row of an example that is never among those is never computed.

use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use linsep_base::{Context, Result};
use linsep_kernels::{Gram, Kernel};

use super::Space;
use super::matrix::{BLOCK, add_row, inverse, to_cosines};

const TASK: &str = "rows of the Gram matrix";
/// With fewer rows than this the solver would get nowhere.
const LEAST_ROWS: usize = 128;
const DIAGONAL_BLOCK: usize = 32;

pub struct Cached<'a, K: Kernel> {
    kernel: &'a K,
    items: &'a [&'a K::Item],
    normalize: bool,
    context: &'a Context,
    lengths: Vec<f64>,
    capacity: usize,
    rows: Mutex<Rows>,
}

struct Rows {
    /// Empty for a row that is not held.
    cosines: Vec<Box<[f32]>>,
    /// The rows that are held, from the most recently wanted.
    held: Vec<usize>,
    computed: u64,
}

impl<'a, K: Kernel> Cached<'a, K> {
    pub fn new(
        kernel: &'a K,
        items: &'a [&'a K::Item],
        normalize: bool,
        bytes: usize,
        context: &'a Context,
    ) -> Result<Self> {
        let capacity = LEAST_ROWS.max(bytes / 4 / items.len());
        context.reserve(items.len().saturating_mul(5 * capacity), TASK)?;
        let quiet = context.quiet();
        let gram = Gram::new(kernel).normalize(normalize).context(&quiet);
        let mut lengths = Vec::with_capacity(items.len());
        for few in items.chunks(DIAGONAL_BLOCK) {
            let square = gram.square(few)?;
            lengths.extend((0..few.len()).map(|row| square[(row, row)].sqrt()));
        }
        Ok(Self {
            kernel,
            items,
            normalize,
            context,
            lengths,
            capacity,
            rows: Mutex::new(Rows {
                cosines: vec![Box::default(); items.len()],
                held: Vec::new(),
                computed: 0,
            }),
        })
    }

    fn rows(&self) -> MutexGuard<'_, Rows> {
        self.rows.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Kernel> Space for Cached<'_, K> {
    fn len(&self) -> usize {
        self.lengths.len()
    }

    fn width(&self) -> usize {
        self.len()
    }

    fn square(&self, point: usize) -> f64 {
        self.lengths[point].powi(2)
    }

    fn product(&self, first: usize, second: usize) -> f64 {
        f64::from(self.rows().cosines[first][second]) * self.lengths[first] * self.lengths[second]
    }

    fn dot(&self, sum: &[f64], point: usize) -> f64 {
        sum[point] * self.lengths[point]
    }

    fn add(&self, sum: &mut [f64], point: usize, step: f64) {
        add_row(sum, &self.rows().cosines[point], step * self.lengths[point]);
    }

    fn steps(&self) -> [u64; 2] {
        [0, self.len() as u64]
    }

    fn is_cache(&self) -> bool {
        true
    }

    fn focus(&self, urges: &mut Vec<(f64, usize)>) -> Result<()> {
        let Rows {
            cosines,
            held,
            computed,
        } = &mut *self.rows();
        urges.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut room = BLOCK.min(self.capacity / 2);
        urges.retain(|&(urge, point)| {
            let is_new = cosines[point].is_empty() && urge > 0.0 && room > 0;
            room -= usize::from(is_new);
            is_new || !cosines[point].is_empty()
        });
        urges.truncate(self.capacity);
        let wanted = urges.iter().map(|&(_, point)| point);
        *held = wanted.chain(held.iter().copied()).unique().collect();
        for point in held.drain(self.capacity.min(held.len())..) {
            cosines[point] = Box::default();
        }
        let new = held
            .iter()
            .copied()
            .filter(|&point| cosines[point].is_empty());
        let inverses = self.lengths.iter().copied().map(inverse).collect_vec();
        let quiet = self.context.quiet();
        let gram = Gram::new(self.kernel)
            .normalize(self.normalize)
            .context(&quiet);
        for block in new.collect_vec().chunks(self.capacity / 8) {
            self.context.report(TASK, *computed, None)?;
            *computed += block.len() as u64;
            let items = block.iter().map(|&point| self.items[point]).collect_vec();
            let matrix = gram.cross(&items, self.items)?;
            for (row, &point) in block.iter().enumerate() {
                cosines[point] = vec![0.0; self.len()].into();
                to_cosines(
                    matrix.row(row),
                    inverses[point],
                    &inverses,
                    &mut cosines[point],
                );
            }
        }
        Ok(())
    }
}
