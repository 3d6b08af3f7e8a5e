//! Keyword arguments, with errors that name them.

use std::fmt::Display;
use std::str::FromStr;

use linsep::{Alphabet, Params, Spelling};
use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::{Error, worded};

/// A dictionary in which `None` stands for an argument that was left out.
#[derive(FromPyObject)]
pub struct Arguments<'py>(pub Bound<'py, PyDict>);

impl<'py> Arguments<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub fn object(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(self.0.get_item(name)?.filter(|value| !value.is_none()))
    }

    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        let extract = |value: Bound<'py, PyAny>| {
            value.extract::<T>().map_err(|error| {
                let error: PyErr = error.into();
                let text = format!("`{name}` cannot be {value:?}: {}", error.value(self.py()));
                match error.is_instance_of::<PyTypeError>(self.py()) {
                    true => PyTypeError::new_err(text),
                    false => Error::new_err(text),
                }
            })
        };
        self.object(name)?.map(extract).transpose()
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.get(name)?.unwrap_or_default())
    }

    /// The argument's `str`, read by `parse`.
    fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> linsep::Result<T>,
    ) -> PyResult<Option<T>> {
        let read = |value: Bound<PyAny>| {
            parse(value.str()?.to_str()?).map_err(|error| invalid(name, worded(&error.message())))
        };
        self.object(name)?.map(read).transpose()
    }

    pub fn parse<T: FromStr<Err = linsep::Error>>(&self, name: &str) -> PyResult<Option<T>> {
        self.read(name, str::parse)
    }

    pub fn spelling(&self) -> PyResult<Spelling> {
        self.flag("tokens").map(Spelling::of)
    }

    /// Letters, as the command takes them or as a collection.
    pub fn alphabet(&self, name: &str) -> PyResult<Option<Alphabet>> {
        let spelling = self.spelling()?;
        match self.object(name)? {
            Some(letters) if !letters.is_instance_of::<PyString>() => {
                let names = crate::data::letters(&letters).map_err(|error| invalid(name, error))?;
                if names.iter().any(|letter| letter.is_empty()) {
                    return Err(invalid(name, "a letter cannot be empty"));
                }
                Ok(Some(Alphabet::new(names)))
            }
            _ => self.read(name, |text| Alphabet::parse(text, spelling)),
        }
    }

    /// A kernel's parameters, but for its alphabet.
    pub fn params(&self) -> PyResult<Params> {
        Ok(Params {
            length: self.get("length")?,
            max_length: self.get("max_length")?,
            gaps: self.get("gaps")?,
            mismatches: self.get("mismatches")?,
            alphabet: None,
            lambda: self.read("lam", linsep::kernels::parse_exact)?,
            min_levels: self.get("min_levels")?,
            max_levels: self.get("max_levels")?,
            mark: self.flag("mark")?,
            both_strands: self.flag("both_strands")?,
        })
    }
}

pub fn invalid(name: &str, cause: impl Display) -> PyErr {
    Error::new_err(format!("`{name}`: {cause}"))
}
