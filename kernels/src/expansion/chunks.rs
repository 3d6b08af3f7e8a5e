//! Cuts items into chunks, and works on as many chunks at a time as the memory allows.
//!
//! Neither the chunks nor their parts of the memory depend on the number of threads, and so no
//! result does.

use std::ops::Range;

use linsep_base::{Context, Error, ErrorKind, Limit, Result};
use rayon::prelude::*;

use super::inputs::PREDICTING;
use crate::kernel::Kernel;

/// The most items in a chunk. They all go through one table before the next table is read.
const MOST_ITEMS: usize = 512;
/// The most letters or nodes in a chunk of several items.
const MOST_LETTERS: usize = 1 << 17;
/// The most chunks that are worked on at a time. Progress is reported between such groups.
const MOST_CHUNKS: usize = 16;
/// The working memory that is set aside for each letter or node.
pub(super) const BYTES_PER_LETTER: usize = 64;

/// Cuts a list, whose entries have these `sizes`, into consecutive runs. A run has at most
/// `most_entries` entries, and a total size of at most `most_size` unless it has only one entry.
///
/// ```
/// assert_eq!(linsep_kernels::bounded_runs([1, 1, 1, 9, 2, 3], 2, 5), [0..2, 2..3, 3..4, 4..6]);
/// ```
pub fn bounded_runs(
    sizes: impl IntoIterator<Item = usize>,
    most_entries: usize,
    most_size: usize,
) -> Vec<Range<usize>> {
    let (mut runs, mut total) = (Vec::<Range<usize>>::new(), 0_usize);
    for (position, size) in sizes.into_iter().enumerate() {
        total = total.saturating_add(size);
        match runs.last_mut() {
            Some(run) if run.len() < most_entries && total <= most_size => run.end += 1,
            _ => {
                runs.push(position..position + 1);
                total = size;
            }
        }
    }
    runs
}

/// The positions of the items of each chunk.
pub(super) fn chunks<K: Kernel>(kernel: &K, items: &[&K::Item]) -> Vec<Range<usize>> {
    let sizes = items.iter().map(|item| kernel.size(item));
    bounded_runs(sizes, MOST_ITEMS, MOST_LETTERS)
}

/// The results of `work` on the positions of each chunk.
///
/// Chunks that run in parallel divide the memory of `context` among them. A chunk that outgrows its
/// part is tried again alone.
pub(super) fn map_chunks<K: Kernel, T: Send>(
    kernel: &K,
    items: &[&K::Item],
    context: &Context,
    work: impl Fn(Range<usize>, &Context) -> Result<T> + Sync,
) -> Result<Vec<Result<T>>> {
    let (chunks, quiet) = (chunks(kernel, items), context.quiet());
    // Only an item that is a chunk by itself can have more letters than the bound.
    let bytes = |chunk: &Range<usize>| {
        let letters = kernel.size(items[chunk.start]).max(MOST_LETTERS);
        letters.saturating_mul(BYTES_PER_LETTER)
    };
    let (room, mut results) = (context.max_reserved(), Vec::new());
    for group in bounded_runs(chunks.iter().map(bytes), MOST_CHUNKS, room) {
        let group = &chunks[group];
        context.report(PREDICTING, group[0].start as u64, Some(items.len() as u64))?;
        if let [only] = group {
            results.push(only_memory_fails(work(only.clone(), &quiet))?);
            continue;
        }
        let spare = (room - group.iter().map(bytes).sum::<usize>()) / group.len();
        let in_part =
            |chunk: &Range<usize>| work(chunk.clone(), &with_room(&quiet, bytes(chunk) + spare));
        let first_tries: Vec<_> = group.par_iter().map(in_part).collect();
        for (chunk, first_try) in group.iter().zip(first_tries) {
            let result = only_memory_fails(first_try)?.or_else(|_| work(chunk.clone(), &quiet));
            results.push(only_memory_fails(result)?);
        }
    }
    Ok(results)
}

/// Puts a lack of memory into the inner result, and any other error into the outer.
pub(super) fn only_memory_fails<T>(result: Result<T>) -> Result<Result<T>> {
    let is_memory = |error: &Error| matches!(error.kind, ErrorKind::Limit(Limit::Memory(_)));
    match result {
        Err(error) if !is_memory(&error) => Err(error),
        other => Ok(other),
    }
}

/// `context` with a limit under which just `bytes` can be reserved.
pub(super) fn with_room(context: &Context, bytes: usize) -> Context {
    context.clone().with_max_memory(bytes / 3 * 4)
}
