//! Running the library without the GIL, under the caller's limits, so that Ctrl-C stops it.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use linsep::Context;
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::arguments::Arguments;
use crate::error::raised;

/// How often Python gets to handle signals and show progress.
const TURN: Duration = Duration::from_millis(50);
/// The clock is read at one of this many checks, which come as often as every few nanoseconds.
const CHECKS_PER_LOOK: u32 = 16;
const LIMITS: [&str; 5] = ["budget", "max_states", "max_memory", "progress", "threads"];

thread_local! {
    static CHECKS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
}

/// What the working threads and the calling thread share.
struct Watch {
    caller: ThreadId,
    listener: Option<Py<PyAny>>,
    latest: Mutex<Option<(String, u64, Option<u64>)>>,
    last_turn: Mutex<Instant>,
    is_cancelled: AtomicBool,
    exception: OnceLock<PyErr>,
}

impl Watch {
    /// Lets Python run. Only the calling thread may, since only the main thread gets signals.
    fn give_turn(&self) {
        let latest = self.latest.lock().ok().and_then(|mut latest| latest.take());
        let outcome = Python::attach(|py| {
            py.check_signals()?;
            let mut calls = self.listener.iter().zip(latest);
            calls.try_for_each(|(listener, progress)| listener.call1(py, progress).map(drop))
        });
        if let Err(exception) = outcome {
            self.exception.get_or_init(|| exception);
            self.is_cancelled.store(true, Ordering::Relaxed);
        }
    }

    fn is_cancelled(&self) -> bool {
        let checks = CHECKS.replace(CHECKS.get().wrapping_add(1));
        if checks.is_multiple_of(CHECKS_PER_LOOK)
            && thread::current().id() == self.caller
            && let Ok(mut last) = self.last_turn.try_lock()
            && last.elapsed() > TURN
        {
            self.give_turn();
            *last = Instant::now();
        }
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// One call into the library.
pub struct Call<'py> {
    py: Python<'py>,
    context: Context,
    watch: Arc<Watch>,
    threads: Option<NonZeroUsize>,
}

impl<'a, 'py> FromPyObject<'a, 'py> for Call<'py> {
    type Error = PyErr;

    /// From the keyword arguments that set limits.
    fn extract(limits: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        let limits: Arguments = limits.extract()?;
        let (mut context, mut listener, mut threads) = (Context::new(), None, None);
        if !limits.0.is_empty() {
            if let Some(name) =
                (limits.0.keys().iter()).find(|name| !LIMITS.contains(&&*name.to_string()))
            {
                return Err(PyTypeError::new_err(format!(
                    "unexpected keyword argument {name:?}"
                )));
            }
            let bytes = limits
                .get("max_memory")?
                .map(|megabytes: usize| megabytes.saturating_mul(1 << 20));
            context = bytes.into_iter().fold(context, Context::with_max_memory);
            context = limits
                .get("budget")?
                .into_iter()
                .fold(context, Context::with_budget);
            context = limits
                .get("max_states")?
                .into_iter()
                .fold(context, Context::with_max_states);
            threads = limits.get("threads")?;
            listener = match limits.object("progress")? {
                Some(listener) if listener.is_callable() => Some(listener),
                _ if limits.flag("progress")? => Some(
                    limits
                        .py()
                        .import("linsep._limits")?
                        .call_method0("ProgressLine")?,
                ),
                _ => None,
            };
        }
        let watch = Arc::new(Watch {
            caller: thread::current().id(),
            listener: listener.map(Bound::unbind),
            latest: Mutex::new(None),
            last_turn: Mutex::new(Instant::now()),
            is_cancelled: AtomicBool::new(false),
            exception: OnceLock::new(),
        });
        if watch.listener.is_some() {
            let watch = watch.clone();
            context = context.with_progress(move |now| {
                if let Ok(mut latest) = watch.latest.try_lock() {
                    *latest = Some((now.task.into(), now.done, now.total));
                }
            });
        }
        let (py, shared) = (limits.py(), watch.clone());
        let context = context.with_cancel(move || shared.is_cancelled());
        Ok(Self {
            py,
            context,
            watch,
            threads,
        })
    }
}

impl<'py> Call<'py> {
    pub fn py(&self) -> Python<'py> {
        self.py
    }

    /// Runs work that needs one thread, on this one.
    pub fn run<T: Send>(
        &self,
        work: impl FnOnce(&Context) -> linsep::Result<T> + Send,
    ) -> PyResult<T> {
        let context = &self.context;
        self.finish(
            self.py
                .detach(|| catch_unwind(AssertUnwindSafe(|| work(context)))),
        )
    }

    /// Runs work that may use every core. This thread only waits, so it stays free for Python.
    pub fn run_parallel<T: Send>(
        &self,
        work: impl FnOnce(&Context) -> linsep::Result<T> + Send,
    ) -> PyResult<T> {
        let (context, watch, pool) = (&self.context, &self.watch, pool(self.threads)?);
        let outcome = self.py.detach(|| {
            let (sender, receiver) = mpsc::sync_channel(1);
            pool.in_place_scope(|scope| {
                scope
                    .spawn(|_| drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(context))))));
                loop {
                    match receiver.recv_timeout(TURN) {
                        Ok(outcome) => break outcome,
                        Err(_) => watch.give_turn(),
                    }
                }
            })
        });
        self.finish(outcome)
    }

    fn finish<T>(&self, outcome: thread::Result<linsep::Result<T>>) -> PyResult<T> {
        if let Some(exception) = self.watch.exception.get() {
            return Err(exception.clone_ref(self.py));
        }
        // A Ctrl-C that came after the last check outranks whatever the work ended with.
        self.py.check_signals()?;
        let fault =
            |_| PyRuntimeError::new_err("an internal check failed, which is a fault in linsep");
        outcome.map_err(fault)?.map_err(raised)
    }
}

/// This process's pool of that many threads. Rayon's global pool would hang in a forked child.
fn pool(threads: Option<NonZeroUsize>) -> PyResult<&'static ThreadPool> {
    type Key = (u32, Option<NonZeroUsize>);
    static POOLS: Mutex<Vec<(Key, &ThreadPool)>> = Mutex::new(Vec::new());
    let key = (std::process::id(), threads);
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = pools.iter().find(|(known, _)| *known == key) {
        return Ok(pool);
    }
    let built = ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, NonZeroUsize::get))
        .build();
    let pool = &*Box::leak(Box::new(
        built.map_err(|error| PyRuntimeError::new_err(error.to_string()))?,
    ));
    pools.push((key, pool));
    Ok(pool)
}
