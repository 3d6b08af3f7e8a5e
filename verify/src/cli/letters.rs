//! `--tokens` and `--alphabet`: how typed text falls into letters.

use linsep::Setting;
use linsep_automata::{Alphabet, Spelling};

/// Tokens if `--tokens` was given, else `usual`.
pub fn spelling(tokens: bool, usual: Spelling) -> Spelling {
    if tokens { Spelling::Tokens } else { usual }
}

pub fn parse_alphabet(text: &str, spelling: Spelling) -> anyhow::Result<Alphabet> {
    Ok(Alphabet::parse(text, spelling).map_err(|error| error.during(Setting::Alphabet))?)
}
