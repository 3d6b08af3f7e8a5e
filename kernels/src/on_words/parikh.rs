//! The counts of the letters, which are the factors of length 1.

use linsep_base::Setting;

use super::spectrum::Spectrum;
use crate::spec::{Build, Definition};

pub(crate) const DEFINITION: Definition = Definition {
    name: "parikh",
    settings: &[Setting::Mark],
    build: Build::Words(|_| Ok(Box::new(Spectrum { length: 1 }))),
};
