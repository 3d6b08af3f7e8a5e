//! What hyperplane files and model files share.

use linsep_automata::Error;
use serde::Deserialize;

/// Parses a JSON file. Its version is read first, since a later one may have any other layout.
/// Linear.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str, known: u64) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Header {
        format_version: Option<u64>,
    }
    let located = |error| Error::of_json(text, &error);
    match serde_json::from_str::<Header>(text)
        .map_err(located)?
        .format_version
    {
        Some(found) if found > known => Err(Error::newer_version(found, known)),
        _ => serde_json::from_str(text).map_err(located),
    }
}
