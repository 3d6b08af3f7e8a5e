//! Kernels and Gram matrices.

use linsep::Spelling;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::answer::number;
use crate::arguments::Arguments;
use crate::call::Call;
use crate::data::Given;
use crate::error::raised;

#[pyclass(frozen, module = "linsep._native")]
pub struct Kernel {
    kernel: linsep::Kernel,
    spelling: Spelling,
}

impl Kernel {
    fn dataset(&self, name: &str, given: &Given) -> linsep::Result<linsep::Dataset> {
        given.dataset(name, self.spelling, Some(self.kernel.domain()))
    }
}

#[pymethods]
impl Kernel {
    #[new]
    fn new(name: &str, arguments: Arguments) -> PyResult<Self> {
        let params = linsep::Params {
            alphabet: arguments
                .alphabet("alphabet")?
                .map(|letters| letters.names().into()),
            ..arguments.params()?
        };
        let kernel = linsep::Kernel::new(name, params).map_err(raised)?;
        Ok(Self {
            kernel: kernel.normalized(arguments.flag("normalize")?),
            spelling: arguments.spelling()?,
        })
    }

    /// The array owns the library's own vector, so nothing is copied.
    fn gram<'py>(
        &self,
        rows: &Bound<PyList>,
        columns: Option<&Bound<PyList>>,
        call: Call<'py>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let rows = Given::new("X", rows)?;
        let columns = columns
            .map(|columns| Given::new("Y", columns))
            .transpose()?;
        let matrix = call.run_parallel(|context| {
            let columns = columns
                .as_ref()
                .map(|columns| self.dataset("Y", columns))
                .transpose()?;
            self.kernel
                .gram(&self.dataset("X", &rows)?, columns.as_ref(), context)
        })?;
        let shape = [matrix.rows(), matrix.columns()];
        PyArray1::from_vec(call.py(), matrix.into_values()).reshape(shape)
    }

    fn exact<'py>(&self, pair: &Bound<PyList>, call: Call<'py>) -> PyResult<Bound<'py, PyAny>> {
        let pair = Given::new("(x, y)", pair)?;
        let found = call.run(|context| {
            self.kernel
                .exact(&self.dataset("(x, y)", &pair)?, [0, 1], context)
        })?;
        number(call.py(), &found.value)
    }
}
