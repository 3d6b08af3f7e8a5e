//! The sparse learner's model of named classes.

use itertools::Itertools;
use linsep_learner::{Hyperplane, stored};
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

use crate::kernel_model::{FORMAT_VERSION, functions_for};
use crate::{Error, Result};

#[derive(Debug)]
pub struct Rules {
    pub classes: Vec<String>,
    /// Over one alphabet. Of two classes one, for the second; else one for each class.
    pub planes: Vec<Hyperplane>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    #[serde(rename = "format_version")]
    _version: u64,
    #[serde(rename = "model")]
    _kind: String,
    classes: Vec<String>,
    #[serde(borrow)]
    rules: Vec<&'a RawValue>,
}

impl Rules {
    pub fn from_json(text: &str) -> Result<Self> {
        let File { classes, rules, .. } = stored::parse(text, FORMAT_VERSION)?;
        let wanted = functions_for(&classes)?;
        let plane = |(rule, number): (&&RawValue, usize)| {
            Hyperplane::from_json(rule.get()).map_err(|mut error| {
                error.span = None;
                error.during(format!("entry {number} of \"rules\""))
            })
        };
        let planes: Vec<_> = rules.iter().zip(1..).map(plane).try_collect()?;
        let letters = planes
            .iter()
            .map(|plane| (plane.alphabet(), plane.spelling()));
        if planes.len() != wanted || !letters.into_iter().all_equal() {
            return Err(Error::new(format!(
                "\"rules\" needs {wanted}, over the same letters"
            )));
        }
        Ok(Self { classes, planes })
    }

    pub fn to_json(&self) -> String {
        let rules = self.planes.iter().map(Hyperplane::to_json).join(",");
        format!(
            "{{\"format_version\": {FORMAT_VERSION},\n \"model\": \"rules\",\n \"classes\": {},\n \"rules\": [\n{rules}]}}\n",
            json!(self.classes)
        )
    }
}
