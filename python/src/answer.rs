//! A result of the library, which becomes JSON or text only when asked.

use dashu_ratio::RBig;
use linsep::{Explain, Message};
use pyo3::prelude::*;
use pyo3::types::PyInt;
use serde::Serialize;

use crate::error::{raised, worded};

trait Shown: Send + Sync {
    fn json(&self) -> String;
    fn text(&self) -> Message;
}

impl<T: Serialize + Explain + Send + Sync> Shown for T {
    fn json(&self) -> String {
        to_json(self)
    }

    fn text(&self) -> Message {
        self.explain()
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have string keys")
}

#[pyclass(frozen, module = "linsep._native")]
pub struct Answer {
    result: Box<dyn Shown>,
    /// Whether the command's status would be "yes"; `None` if that is undecided.
    #[pyo3(get)]
    verdict: Option<bool>,
}

impl Answer {
    pub fn new<T: Serialize + Explain + Send + Sync + 'static>(
        result: T,
        verdict: impl FnOnce(&T) -> Option<bool>,
    ) -> Self {
        let verdict = verdict(&result);
        Self {
            result: Box::new(result),
            verdict,
        }
    }
}

#[pymethods]
impl Answer {
    fn json(&self, py: Python) -> String {
        py.detach(|| self.result.json())
    }

    fn text(&self, py: Python) -> String {
        py.detach(|| worded(&self.result.text()))
    }
}

/// An `int` or a `Fraction`. It goes through hexadecimal, since Python limits decimal digits.
pub fn number<'py>(py: Python<'py>, value: &RBig) -> PyResult<Bound<'py, PyAny>> {
    let integer = |digits: String| py.get_type::<PyInt>().call1((digits, 16));
    let numerator = integer(format!("{:x}", value.numerator()))?;
    if value.is_int() {
        return Ok(numerator);
    }
    let denominator = integer(format!("{:x}", value.denominator()))?;
    py.import("fractions")?
        .call_method1("Fraction", (numerator, denominator))
}

/// The number that the JSON gives as text.
#[pyfunction]
pub fn exact<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    number(py, &linsep::kernels::parse_exact(text).map_err(raised)?)
}
