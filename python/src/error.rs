//! Errors and messages, in Python's words.

use std::ffi::CString;

use linsep::{ErrorKind, Mention, Message, Setting};
use pyo3::create_exception;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;

create_exception!(
    linsep,
    Error,
    PyValueError,
    "An input or an argument is malformed, ambiguous or unfit."
);
create_exception!(
    linsep,
    LimitError,
    Error,
    "The work would pass a limit. The message names the argument that raises it."
);

/// A message with its settings as Python's arguments.
pub fn worded(message: &Message) -> String {
    let name = |setting: &Setting| match setting {
        Setting::Lambda => "lam",
        other => other.name(),
    };
    message.worded(|mention| match mention {
        Mention::Is(Setting::Method, method) if estimator(method).is_some() => {
            estimator(method).unwrap_or_default().into()
        }
        Mention::Name(setting) => format!("`{}`", name(setting)),
        Mention::Switch(setting, true) => format!("{}=True", name(setting)),
        Mention::Switch(setting, false) => format!("{}=False", name(setting)),
        Mention::Is(setting, value) => {
            let takes_text = matches!(
                setting,
                Setting::Alphabet | Setting::Epsilon | Setting::Wildcard
            );
            match value.parse::<f64>() {
                Ok(number) if number.is_finite() && !takes_text => {
                    format!("{}={value}", name(setting))
                }
                _ => format!("{}={value:?}", name(setting)),
            }
        }
    })
}

fn estimator(method: &str) -> Option<&'static str> {
    match method {
        "sparse" => Some("SparseClassifier"),
        "svm" => Some("KernelSVC"),
        "planar" => Some("PlanarClassifier"),
        "forbidden" => Some("ForbiddenClassifier"),
        _ => None,
    }
}

pub fn raised(error: linsep::Error) -> PyErr {
    let text = worded(&error.message());
    match error.kind {
        ErrorKind::Io(kind) => std::io::Error::new(kind, text).into(),
        ErrorKind::Limit(_) => LimitError::new_err(text),
        _ => Error::new_err(text),
    }
}

/// Gives each note as a warning.
pub fn warn<'a>(py: Python, notes: impl IntoIterator<Item = &'a Message>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| {
        // The second frame is the caller of the package's own function.
        PyErr::warn(
            py,
            &py.get_type::<PyUserWarning>(),
            &CString::new(worded(note))?,
            2,
        )
    })
}
