//! The papers' claims, and the census.

use std::path::PathBuf;

use linsep_verify::claims::Effort;
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::arguments::{Arguments, invalid};
use crate::call::Call;

#[pyclass(frozen, module = "linsep._native")]
pub struct Report(linsep_verify::report::Report);

#[pymethods]
impl Report {
    #[new]
    fn new(arguments: Arguments, call: Call) -> PyResult<Self> {
        let effort = match arguments.get::<String>("effort")?.as_deref() {
            Some("quick") => Effort::Quick,
            Some("default") | None => Effort::Default,
            Some("thorough") => Effort::Thorough,
            Some(_) => return Err(invalid("effort", "expected quick, default or thorough")),
        };
        let options = linsep_verify::Options {
            ids: arguments.get("ids")?.unwrap_or_default(),
            seed: arguments.get("seed")?.unwrap_or(1),
            effort,
        };
        call.run_parallel(|context| linsep_verify::theorems(&options, context))
            .map(Self)
    }

    fn whole(&self) -> Answer {
        Answer::new(self.0.clone(), |report| Some(report.as_recorded()))
    }

    fn outcomes(&self) -> Vec<Answer> {
        let outcomes = self.0.outcomes.iter().cloned();
        (outcomes.map(|outcome| Answer::new(outcome, |outcome| Some(outcome.as_recorded()))))
            .collect()
    }

    fn save(&self, path: PathBuf, call: Call) -> PyResult<()> {
        call.run_parallel(|_| self.0.save(&path))
    }
}

#[pyfunction]
pub fn census(arguments: Arguments, call: Call) -> PyResult<Answer> {
    let (letters, states) = (arguments.get("letters")?, arguments.get("states")?);
    let (letters, states) = (letters.unwrap_or_default(), states.unwrap_or_default());
    let census = call.run_parallel(|context| linsep::census(letters, states, context))?;
    Ok(Answer::new(census, |census| {
        Some(census.counts.layered_wrong == 0)
    }))
}
